//! One match among bots. A turn passes as soon as all have answered or timed out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use snakepit_battlesnake::{self as http, Fault, FaultKind, Game};
use snakepit_rules::{
    Bot, Direction, Input, Intervention, Keys, Match, Participant, Scene, Seat, Setup, SetupError,
    with_notes,
};

use super::{
    attendance::{Absence, Attendance},
    game_log::GameLog,
    requests,
    standing::{Conduct, Finish},
    visitors::Seated,
};
use crate::{
    entrant::{Entrant, Program, roster_of},
    matches::bots::retire_winners,
    notes::{Heading, NotedAnswer, Notes},
};

/// One turn of the mode, but enough for a program in another process where turns are ticks.
pub fn default_timeout(setup: &Setup) -> Duration {
    setup.interval().max(Duration::from_millis(200))
}

/// A match that is to be played.
pub struct Fixture {
    pub setup: Setup,
    /// By seat.
    pub entrants: Vec<Entrant>,
    /// These three go into the requests.
    pub id: String,
    pub source: &'static str,
    pub timeout: Duration,
    /// The entrants that speak gRPC, in the order of their seats.
    pub visitors: Vec<Seated>,
    pub with_log: bool,
}

pub struct Played {
    pub last_scene: Scene,
    /// By seat.
    pub finishes: Vec<Finish>,
    /// With notes, unless all the bots were built in.
    pub recording: Vec<u8>,
    pub log: Option<Vec<u8>>,
}

enum Player {
    BuiltIn(Box<dyn Bot>),
    Http(Box<http::Bot>),
    Grpc(Seated),
}

pub struct Referee {
    played: Match,
    scene: Scene,
    roster: Arc<[Participant]>,
    players: Vec<Player>,
    /// What each seat presses if its answer fails.
    fallbacks: Vec<Input>,
    conduct: Vec<Conduct>,
    attendance: Attendance,
    notes: Notes,
    /// In a mode that HTTP bots can play.
    described: Option<Game>,
    log: Option<GameLog>,
}

impl Referee {
    /// Tells the HTTP bots that the match starts.
    pub async fn start(fixture: Fixture) -> Result<Self, SetupError> {
        let Fixture { setup, entrants, id, source, timeout, visitors, with_log } = fixture;
        let roster = roster_of(&entrants);
        let played = Match::start(&setup, &roster)?;

        let mut seated = visitors.into_iter();
        let players = entrants.into_iter().zip(0..).filter_map(|(entrant, seat)| {
            Some(match entrant.program {
                Program::BuiltIn(strength) => {
                    Player::BuiltIn((played.mode().bot)(strength, setup.seed.wrapping_add(seat)))
                }
                Program::Http(url) => Player::Http(http::Bot::new(*url, timeout).into()),
                Program::Grpc => Player::Grpc(seated.next()?),
            })
        });
        let mut players: Vec<_> = players.collect();

        let looks = players.iter_mut().zip(0..).map(|(player, seat)| async move {
            match player {
                Player::BuiltIn(_) => None,
                Player::Http(bot) => Some((seat, bot.info().await.unwrap_or_default())),
                Player::Grpc(_) => Some((seat, Default::default())),
            }
        });
        let seats = join_all(looks).await.into_iter().flatten().collect();
        let heading = Heading { game_id: id, source: source.into(), timeout, seats };
        let scene = played.game().scene();
        let described = requests::describe(&heading, &roster, &scene);
        if let Some(game) = &described {
            join_all(http_bots(&mut players).map(|(seat, bot)| bot.start(game.body(seat)))).await;
        }
        Ok(Self {
            fallbacks: vec![Input::NONE; roster.len()],
            conduct: vec![Conduct::default(); roster.len()],
            attendance: Attendance::default(),
            notes: Notes::new(heading),
            log: described.as_ref().filter(|_| with_log).map(GameLog::begin),
            played,
            scene,
            roster,
            players,
            described,
        })
    }

    /// Whether every bot has given a move, so that the match will count.
    pub fn has_heard_everyone(&self) -> bool {
        self.attendance.is_complete()
    }

    fn absences(&self) -> Vec<Absence> {
        self.attendance.absences(|seat| self.played.game().player(seat as Seat))
    }

    pub fn game(&self) -> &dyn snakepit_rules::Game {
        self.played.game()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn roster(&self) -> &Arc<[Participant]> {
        &self.roster
    }

    pub fn is_over(&self) -> bool {
        self.played.game().is_over()
    }

    /// Ends the match early if a bot turns out to be absent.
    pub async fn play_turn(&mut self) {
        let mut inputs = self.fallbacks.clone();
        // First, so that their thinking is no part of another bot's time.
        self.ask_built_in_bots(&mut inputs);
        let mut answers = self.ask_other_bots().await;
        self.attendance.add(&answers);
        for answer in &mut answers {
            let (game, seat) = (self.played.game(), usize::from(answer.seat));
            let refusal = |&input| game.refusal(answer.seat, Input::NONE, input);
            if let Some(problem) = answer.input.as_ref().ok().and_then(refusal) {
                answer.input = Err(Fault::new(FaultKind::BadMove, &problem));
            }
            inputs[seat] = *answer.input.as_ref().unwrap_or(&inputs[seat]);
            self.conduct[seat].add(answer.micros, answer.input.as_ref().err());
        }
        self.notes.push(&mut answers);
        if self.played.mode().keys == Keys::Held {
            self.fallbacks = inputs.iter().map(|&input| directions_of(input)).collect();
        }

        if !self.played.step(|seat| inputs[usize::from(seat)]) {
            self.played.intervene(Intervention::TurnLimit);
        }
        retire_winners(&mut self.played, &self.roster);
        if !self.absences().is_empty() {
            self.played.intervene(Intervention::TurnLimit);
        }
        let before = std::mem::replace(&mut self.scene, self.played.game().scene());
        self.describe_turn(&before, &inputs, &answers);
        for (player, own) in self.players.iter_mut().zip(&self.scene.players) {
            match (player, own.fate) {
                (Player::Grpc(seated), Some(_)) => seated.release(&self.scene),
                (Player::Http(bot), Some(_)) => bot.hang_up(),
                _ => {}
            }
        }
    }

    fn ask_built_in_bots(&mut self, inputs: &mut [Input]) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if let (Player::BuiltIn(bot), None) = (player, self.scene.players[seat].fate) {
                let began = Instant::now();
                inputs[seat] = bot.choose(&self.scene, seat as Seat);
                self.conduct[seat].add(micros_since(began), None);
            }
        }
    }

    async fn ask_other_bots(&mut self) -> Vec<NotedAnswer> {
        let (scene, game, timeout) = (&self.scene, &self.described, self.notes.heading.timeout);
        let fallbacks = &self.fallbacks;
        let playing = self.players.iter_mut().enumerate();
        let playing = playing.filter(|&(seat, _)| scene.players[seat].fate.is_none());
        let asked = playing.map(|(seat, player)| async move {
            let began = Instant::now();
            let answer = match player {
                Player::BuiltIn(_) => return None,
                Player::Http(bot) => (bot.step(game.as_ref()?.body(seat)).await)
                    .map(|reply| (requests::to_direction(reply.direction).into(), reply.shout)),
                Player::Grpc(seated) => (seated.ask(scene, timeout).await)
                    .map(|input| (input.unwrap_or(fallbacks[seat]), String::new())),
            };
            let (input, shout) = match answer {
                Ok((input, shout)) => (Ok(input), shout),
                Err(fault) => (Err(fault), String::new()),
            };
            Some(NotedAnswer { seat: seat as Seat, micros: micros_since(began), input, shout })
        });
        join_all(asked).await.into_iter().flatten().collect()
    }

    fn describe_turn(&mut self, before: &Scene, inputs: &[Input], answers: &[NotedAnswer]) {
        let Some(game) = &mut self.described else { return };
        let moves = before.snakes.iter().map(|snake| {
            let seat = usize::from(snake.seat);
            (seat, requests::to_move(inputs[seat].direction().unwrap_or(snake.heading)))
        });
        let moves: Vec<_> = moves.collect();
        if let Some(log) = &mut self.log {
            log.turn(game, &moves, &self.scene);
        }
        requests::set_scene(game, &self.scene, answers);
        for (seat, step) in moves {
            if !game.is_on_board(seat) {
                let player = &self.scene.players[seat];
                game.set_fatal_move(seat, step, player.health.unwrap_or(0), player.length);
            }
        }
    }

    /// Tells the HTTP bots that the match is over. A match in which a bot gave no move has no result.
    pub async fn finish(mut self) -> Result<Played, Vec<Absence>> {
        if let Some(game) = &self.described {
            join_all(http_bots(&mut self.players).map(|(seat, bot)| bot.end(game.body(seat))))
                .await;
            self.log.iter_mut().for_each(|log| log.end(game, &self.scene, &self.roster));
        }
        let absences = self.absences();
        if !absences.is_empty() {
            return Err(absences);
        }
        let finishes =
            self.scene.players.iter().zip(self.conduct).map(|(player, conduct)| Finish {
                place: player.place,
                won: player.fate.is_some_and(|fate| fate.won),
                turns: player.fate.map_or(self.scene.turn, |fate| fate.turn),
                conduct,
            });
        let mut recording = self.played.recording();
        if !self.notes.heading.seats.is_empty() {
            recording = with_notes(&recording, self.notes.bytes());
        }
        let (finishes, log) = (finishes.collect(), self.log.map(|log| log.0));
        Ok(Played { last_scene: self.scene, finishes, recording, log })
    }
}

fn http_bots(players: &mut [Player]) -> impl Iterator<Item = (usize, &mut http::Bot)> {
    players.iter_mut().enumerate().filter_map(|(seat, player)| match player {
        Player::Http(bot) => Some((seat, &mut **bot)),
        _ => None,
    })
}

/// Held keys stay down, but the action key is pressed only once.
fn directions_of(input: Input) -> Input {
    Direction::ALL.into_iter().filter(|&key| input.holds(key)).fold(Input::NONE, Input::with)
}

fn micros_since(began: Instant) -> u32 {
    began.elapsed().as_micros().try_into().unwrap_or(u32::MAX)
}
