//! Referees one match among bots. A turn passes as soon as every bot has answered or timed out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use snakepit_battlesnake::{self as http, Fault, FaultKind, Game};
use snakepit_rules::{
    Bot, Direction, Input, Keys, Match, Mode, Participant, Scene, Seat, Seats, Setup, with_notes,
};

use super::{
    attendance::{Absence, Attendance},
    game_log::GameLog,
    requests,
    standing::{Conduct, Finish},
};
use crate::{
    config::Config,
    entrant::{Entrant, Program, roster_of},
    error::{Error, Result},
    limits::Peer,
    matches::{Command, Context, Driver, Room, RoomMatch, RoomSettings, SharedFrame, Time, Waited},
    notes::{Heading, NotedAnswer, Notes},
    results::{Outcome, Unranked, WholeRecording},
};

/// Returns how long a bot may take for a move unless the user says otherwise. That is one turn of the
/// mode, but never too short for a program in another process.
pub fn default_timeout(setup: &Setup) -> Duration {
    setup.interval().max(Duration::from_millis(200))
}

/// Returns the settings of a room in which bots play `setup`, with `timeout` for each move.
pub fn room_settings(setup: &Setup, timeout: Duration, config: &Config) -> Result<RoomSettings> {
    let mode = Mode::find(&setup.mode)?;
    let seats = Seats { default: setup.seats, max: setup.seats, ..mode.seats };
    Ok(RoomSettings { lockstep: Some(timeout), ..RoomSettings::new(mode, setup, &seats, config) })
}

/// A match that is to be played.
pub struct Fixture {
    pub setup: Setup,
    /// The entrant on each seat.
    pub entrants: Vec<Entrant>,
    /// The number that the match's room shows. A gRPC bot tells its matches apart by it.
    pub number: u32,
    /// The game's id in the requests to HTTP bots.
    pub id: String,
    /// The game's source in the requests to HTTP bots.
    pub source: &'static str,
    pub timeout: Duration,
    /// Whether to write the match in Battlesnake's JSON lines too.
    pub with_log: bool,
}

/// A match that has been played to its end.
pub struct Played {
    pub last_scene: Scene,
    pub outcome: Outcome,
    /// How each seat's game went.
    pub finishes: Vec<Finish>,
    /// The recording, which holds the bots' answers unless all the bots were built in.
    pub recording: Vec<u8>,
    pub log: Option<Vec<u8>>,
}

/// How a match has ended.
pub enum Ruling {
    Counts(Box<Played>),
    /// The match does not count, because these bots never gave a move.
    Void(Vec<Absence>),
}

enum Player {
    BuiltIn(Box<dyn Bot>),
    Http(Box<http::Bot>),
    /// A member of the match's room.
    Grpc,
}

pub struct Referee {
    room: Arc<Driver>,
    keys: Keys,
    frame: Arc<SharedFrame>,
    /// The room's time at which `frame` was shown.
    shown_at: Time,
    players: Vec<Player>,
    /// Words the reason why a gRPC bot's input was refused.
    explain: fn(&Error) -> String,
    /// What each seat presses if its answer fails.
    fallbacks: Vec<Input>,
    conduct: Vec<Conduct>,
    attendance: Attendance,
    notes: Notes,
    /// The match in Battlesnake's terms, in a mode that HTTP bots can play.
    described: Option<Game>,
    log: Option<GameLog>,
}

impl Referee {
    /// Opens the match's room at the expense of `payer`, and tells the HTTP bots that the match starts.
    pub async fn start(fixture: Fixture, context: &Arc<Context>, payer: &Peer) -> Result<Self> {
        let Fixture { setup, entrants, number, id, source, timeout, with_log } = fixture;
        let roster = roster_of(&entrants);
        let mut play = RoomMatch::new(0, Match::start(&setup, &roster)?, &setup, &roster);
        play.unranked = Some(Unranked::Bot);
        let mode = play.game.mode();
        let room =
            Room::refereed(room_settings(&setup, timeout, &context.config)?, Some(play), number);
        let room = Driver::refereed(context.clone(), room, Arc::default(), payer)?;
        let frame = room.order(Command::Clock)?;

        let players = entrants.into_iter().zip(0..).map(|(entrant, seat)| match entrant.program {
            Program::BuiltIn(strength) => {
                Player::BuiltIn((mode.bot)(strength, setup.seed.wrapping_add(seat)))
            }
            Program::Http(url) => Player::Http(http::Bot::new(*url, timeout).into()),
            Program::Grpc => Player::Grpc,
        });
        let mut players: Vec<_> = players.collect();
        let looks = players.iter_mut().zip(0..).map(|(player, seat)| async move {
            match player {
                Player::BuiltIn(_) => None,
                Player::Http(bot) => Some((seat, bot.info().await.unwrap_or_default())),
                Player::Grpc => Some((seat, Default::default())),
            }
        });
        let seats = join_all(looks).await.into_iter().flatten().collect();
        let heading = Heading { game_id: id, source: source.into(), timeout, seats };
        let described = requests::describe(&heading, &roster, &frame.scene);
        if let Some(game) = &described {
            join_all(http_bots(&mut players).map(|(seat, bot)| bot.start(game.body(seat)))).await;
        }
        Ok(Self {
            keys: mode.keys,
            shown_at: room.now(),
            explain: |error| format!("{error:?}"),
            fallbacks: vec![Input::NONE; roster.len()],
            conduct: vec![Conduct::default(); roster.len()],
            attendance: Attendance::default(),
            notes: Notes::new(heading),
            log: described.as_ref().filter(|_| with_log).map(GameLog::begin),
            room,
            frame,
            players,
            described,
        })
    }

    /// Returns the room, for the gRPC bots to be seated in. `explain` words their refused inputs.
    pub fn admit_members(&mut self, explain: fn(&Error) -> String) -> &Arc<Driver> {
        self.explain = explain;
        &self.room
    }

    /// Returns whether every bot has given a move, so that the match will count.
    pub fn has_heard_everyone(&self) -> bool {
        self.attendance.is_complete()
    }

    fn absences(&self) -> Vec<Absence> {
        self.attendance.absences(|seat| self.scene().players[seat])
    }

    pub fn scene(&self) -> &Scene {
        &self.frame.scene
    }

    pub fn roster(&self) -> &Arc<[Participant]> {
        &self.frame.roster
    }

    pub fn is_over(&self) -> bool {
        !self.room.inspect(Room::is_running)
    }

    /// Asks every bot for its move and plays the turn. Ends the match if a bot turns out to be absent.
    pub async fn play_turn(&mut self) -> Result<()> {
        let mut inputs = self.fallbacks.clone();
        // The built-in bots go first, so that their thinking is no part of an HTTP bot's time.
        self.ask_built_in_bots(&mut inputs);
        let mut answers = self.ask_other_bots().await;
        self.attendance.add(&answers);
        for answer in &mut answers {
            if let Ok(input) = answer.input {
                let refusal =
                    |play: &RoomMatch| play.game.game().refusal(answer.seat, Input::NONE, input);
                match self.room.inspect_match(refusal)? {
                    Some(problem) => answer.input = Err(Fault::new(FaultKind::BadMove, &problem)),
                    None => inputs[usize::from(answer.seat)] = input,
                }
            }
            self.conduct[usize::from(answer.seat)].add(answer.micros, answer.input.as_ref().err());
        }
        self.notes.push(&mut answers);
        if self.keys == Keys::Held {
            self.fallbacks = inputs.iter().map(|&input| directions_of(input)).collect();
        }

        self.shown_at = self.room.now();
        let before =
            std::mem::replace(&mut self.frame, self.room.order(Command::Turn(inputs.clone()))?);
        if !self.absences().is_empty() && !self.is_over() {
            self.frame = self.room.order(Command::CutShort)?;
        }
        self.describe_turn(&before.scene, &inputs, &answers);
        for (seat, bot) in http_bots(&mut self.players) {
            if self.frame.scene.players[seat].fate.is_some() {
                bot.hang_up();
            }
        }
        Ok(())
    }

    fn ask_built_in_bots(&mut self, inputs: &mut [Input]) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if let (Player::BuiltIn(bot), None) = (player, self.frame.scene.players[seat].fate) {
                let began = Instant::now();
                inputs[seat] = bot.choose(&self.frame.scene, seat as Seat);
                self.conduct[seat].add(micros(began.elapsed()), None);
            }
        }
    }

    async fn ask_other_bots(&mut self) -> Vec<NotedAnswer> {
        let Self { room, frame, shown_at, players, explain, fallbacks, notes, described, .. } =
            self;
        let playing = players.iter_mut().zip(0..).zip(&frame.scene.players);
        let playing = playing.filter(|(_, state)| state.fate.is_none());
        let asked = playing.map(async |((player, seat), _): ((_, Seat), _)| match player {
            Player::BuiltIn(_) => None,
            Player::Http(bot) => Some(ask_http_bot(bot, seat, described.as_ref()?).await),
            Player::Grpc => {
                let waited = room.reply_of(seat, *shown_at, notes.heading.timeout).await;
                let (input, answered_at) = match waited {
                    Waited::Reply(reply) => {
                        let input =
                            reply.input.map(|input| input.unwrap_or(fallbacks[usize::from(seat)]));
                        (
                            input.map_err(|error| Fault::new(FaultKind::BadMove, &explain(&error))),
                            reply.at,
                        )
                    }
                    Waited::TimedOut => (Err(FaultKind::Timeout.into()), room.now()),
                    Waited::Gone => {
                        (Err(Fault::new(FaultKind::Connection, "the bot has left")), room.now())
                    }
                };
                let micros = micros(answered_at.saturating_sub(*shown_at));
                Some(NotedAnswer { seat, micros, input, shout: String::new() })
            }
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
            log.turn(game, &moves, &self.frame.scene);
        }
        requests::set_scene(game, &self.frame.scene, answers);
        for (seat, step) in moves {
            if !game.is_on_board(seat) {
                let player = &self.frame.scene.players[seat];
                game.set_fatal_move(seat, step, player.health.unwrap_or(0), player.length);
            }
        }
    }

    /// Tells the HTTP bots that the match is over, and returns how it has ended.
    pub async fn finish(mut self) -> Result<Ruling> {
        let SharedFrame { scene, roster, .. } = &*self.frame;
        if let Some(game) = &self.described {
            join_all(http_bots(&mut self.players).map(|(seat, bot)| bot.end(game.body(seat))))
                .await;
            self.log.iter_mut().for_each(|log| log.end(game, scene, roster));
        }
        let absences = self.absences();
        if !absences.is_empty() {
            return Ok(Ruling::Void(absences));
        }
        let finishes = scene.players.iter().zip(self.conduct).map(|(player, conduct)| Finish {
            place: player.place,
            won: player.fate.is_some_and(|fate| fate.won),
            turns: player.fate.map_or(scene.turn, |fate| fate.turn),
            conduct,
        });
        let WholeRecording { mut bytes, outcome, .. } =
            self.room.inspect_match(RoomMatch::whole_recording)?;
        if !self.notes.heading.seats.is_empty() {
            bytes = with_notes(&bytes, self.notes.bytes());
        }
        Ok(Ruling::Counts(Box::new(Played {
            last_scene: scene.clone(),
            outcome,
            finishes: finishes.collect(),
            recording: bytes,
            log: self.log.map(|log| log.0),
        })))
    }
}

async fn ask_http_bot(bot: &mut http::Bot, seat: Seat, game: &Game) -> NotedAnswer {
    let began = Instant::now();
    let (input, shout) = match bot.step(game.body(seat.into())).await {
        Ok(reply) => (Ok(requests::to_direction(reply.direction).into()), reply.shout),
        Err(fault) => (Err(fault), String::new()),
    };
    NotedAnswer { seat, micros: micros(began.elapsed()), input, shout }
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

fn micros(time: Duration) -> u32 {
    time.as_micros().try_into().unwrap_or(u32::MAX)
}
