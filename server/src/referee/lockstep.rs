//! Referees one match among bots. A turn passes as soon as every bot has answered or timed out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use snakepit_battlesnake::{self as http, Fault, FaultKind, Game};
use snakepit_rules::{
    Direction, Input, Keys, Match, Mode, Participant, Scene, Seat, Seats, Setup, with_notes,
};

use super::{
    attendance::{Absence, Attendance},
    game_log::GameLog,
    requests,
    totals::{Conduct, Finish},
};
use crate::{
    config::Config,
    entrant::{Entrant, Program, roster_of},
    error::{Error, Result},
    limits::Peer,
    matches::{
        Command, Context, Driver, NoReply, Room, RoomMatch, RoomSettings, SharedFrame, Time,
        bots::Bots,
    },
    notes::{Heading, NotedAnswer, Notes},
    results::{MatchResults, Unranked},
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
    /// The results of all seats. Their recording holds the bots' answers unless all were built in.
    pub results: MatchResults,
    /// How each seat's game went.
    pub finishes: Vec<Finish>,
    pub log: Option<Vec<u8>>,
}

/// How a match has ended.
pub enum Ruling {
    Counts(Box<Played>),
    /// The match does not count, because these bots were absent.
    Void(Vec<Absence>),
}

enum Contestant {
    BuiltIn,
    Http(Box<http::Bot>),
    /// A member of the match's room.
    Grpc,
}

/// Plays one match: asks the bots for their moves, and passes those to the match's room.
pub struct Referee {
    room: Arc<Driver>,
    keys: Keys,
    frame: Arc<SharedFrame>,
    /// The room's time at which `frame` was shown.
    shown_at: Time,
    players: Vec<Contestant>,
    built_in_bots: Bots,
    /// What each seat presses if its answer fails.
    fallbacks: Vec<Input>,
    conduct: Vec<Conduct>,
    attendance: Attendance,
    notes: Notes,
    /// The match in Battlesnake's terms, in a mode that HTTP bots can play.
    http_game: Option<Game>,
    log: Option<GameLog>,
}

impl Referee {
    /// Opens the match's room at the expense of `payer`, and tells the HTTP bots that the match starts.
    pub async fn start(fixture: Fixture, context: &Arc<Context>, payer: &Peer) -> Result<Self> {
        let Fixture { setup, entrants, number, id, source, timeout, with_log } = fixture;
        let roster = roster_of(&entrants);
        let mut room_match = RoomMatch::new(0, Match::start(&setup, &roster)?, &setup, &roster);
        room_match.unranked = Some(Unranked::Bot);
        let mode = room_match.game.mode();
        let room = Room::refereed(
            room_settings(&setup, timeout, &context.config)?,
            Some(room_match),
            number,
        );
        let room = Driver::refereed(context.clone(), room, Arc::default(), payer)?;
        let frame = room.run_command(Command::Clock)?;

        let built_in =
            entrants.iter().zip(0..).filter_map(|(entrant, seat)| match entrant.program {
                Program::BuiltIn(strength) => Some((seat, strength)),
                _ => None,
            });
        let built_in_bots = Bots::new(mode, setup.seed, built_in);
        let players = entrants.into_iter().map(|entrant| match entrant.program {
            Program::BuiltIn(_) => Contestant::BuiltIn,
            Program::Http(url) => Contestant::Http(http::Bot::new(*url, timeout).into()),
            Program::Grpc => Contestant::Grpc,
        });
        let mut players: Vec<_> = players.collect();
        let appearances = players.iter_mut().zip(0..).map(|(player, seat)| async move {
            match player {
                Contestant::BuiltIn => None,
                Contestant::Http(bot) => Some((seat, bot.info().await.unwrap_or_default())),
                Contestant::Grpc => Some((seat, Default::default())),
            }
        });
        let seats = join_all(appearances).await.into_iter().flatten().collect();
        let heading = Heading { game_id: id, source: source.into(), timeout, seats };
        let http_game = requests::describe(&heading, &roster, &frame.scene);
        if let Some(game) = &http_game {
            join_all(http_bots(&mut players).map(|(seat, bot)| bot.start(game.body(seat)))).await;
        }
        Ok(Self {
            keys: mode.keys,
            shown_at: room.now(),
            fallbacks: vec![Input::NONE; roster.len()],
            conduct: vec![Conduct::default(); roster.len()],
            attendance: Attendance::default(),
            notes: Notes::new(heading),
            log: http_game.as_ref().filter(|_| with_log).map(GameLog::begin),
            room,
            frame,
            players,
            built_in_bots,
            http_game,
        })
    }

    /// Returns the match's room, for the gRPC bots to be seated in.
    pub fn room(&self) -> &Arc<Driver> {
        &self.room
    }

    /// Returns whether every bot has given a move, so that the match will count.
    pub fn has_heard_everyone(&self) -> bool {
        self.attendance.is_complete()
    }

    /// Returns the bots from which nothing came in time when they were last asked for a move.
    pub fn unanswered(&self) -> &[Absence] {
        &self.attendance.unanswered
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
        for chosen in self.built_in_bots.moves(&self.frame.scene) {
            inputs[usize::from(chosen.seat)] = chosen.input;
            self.conduct[usize::from(chosen.seat)].add(micros(chosen.thinking_time), None);
        }
        let mut answers = self.ask_other_bots().await;
        self.attendance.add(&answers);
        for answer in &mut answers {
            if let Ok(input) = answer.input {
                let refusal = |room_match: &RoomMatch| {
                    room_match.game.game().refusal(answer.seat, Input::NONE, input)
                };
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
        let before = std::mem::replace(
            &mut self.frame,
            self.room.run_command(Command::Turn(inputs.clone()))?,
        );
        if !self.absences().is_empty() && !self.is_over() {
            self.frame = self.room.run_command(Command::CutShort)?;
        }
        self.describe_turn(&before.scene, &inputs, &answers);
        for (seat, bot) in http_bots(&mut self.players) {
            if self.frame.scene.players[seat].fate.is_some() {
                bot.hang_up();
            }
        }
        Ok(())
    }

    /// Like `play_turn`, but ends the match as void as soon as a gRPC bot loses its stream.
    pub async fn play_turn_unless_disconnected(&mut self) -> Result<()> {
        let disconnection = self.disconnection();
        let seat = tokio::select! {
            biased;
            seat = disconnection => seat,
            played = self.play_turn() => return played,
        };
        let fault = Fault::new(FaultKind::Connection, "the bot has disconnected");
        self.attendance.disconnected = Some(Absence { seat, fault });
        self.frame = self.room.run_command(Command::CutShort)?;
        Ok(())
    }

    /// Waits until a gRPC bot loses its stream, and returns the bot's seat. An eliminated bot is free
    /// to go, unless its last move was missing: a silent loss of the link takes seconds to notice,
    /// and the bot's snake seldom lives that long.
    fn disconnection(&self) -> impl Future<Output = usize> + use<> {
        let frame = self.frame.clone();
        let is_alive = move |seat: usize| frame.scene.players[seat].fate.is_none();
        let watched = Vec::from_iter((0..self.players.len()).filter(|&seat| {
            let is_unanswered = self.unanswered().iter().any(|bot| bot.seat == seat);
            matches!(self.players[seat], Contestant::Grpc) && (is_alive(seat) || is_unanswered)
        }));
        let find_disconnected = move |room: &Room| {
            watched.iter().copied().find(|&seat| {
                match room.members().iter().find(|member| member.seat == Some(seat as Seat)) {
                    Some(member) => member.has_attended && !member.is_attending(),
                    None => is_alive(seat),
                }
            })
        };
        let room = self.room.clone();
        async move { room.wait_for(find_disconnected).await }
    }

    async fn ask_other_bots(&mut self) -> Vec<NotedAnswer> {
        let Self { room, frame, shown_at, players, fallbacks, notes, http_game, .. } = self;
        let playing = players.iter_mut().zip(0..).zip(&frame.scene.players);
        let playing = playing.filter(|(_, state)| state.fate.is_none());
        let asked = playing.map(async |((player, seat), _): ((_, Seat), _)| match player {
            Contestant::BuiltIn => None,
            Contestant::Http(bot) => Some(ask_http_bot(bot, seat, http_game.as_ref()?).await),
            Contestant::Grpc => {
                let reply = room.reply_of(seat, *shown_at, notes.heading.timeout).await;
                let answered_at = reply.as_ref().map_or_else(|_| room.now(), |reply| reply.at);
                let input = match reply.map(|reply| reply.input) {
                    Ok(Ok(input)) => Ok(input.unwrap_or(fallbacks[usize::from(seat)])),
                    Ok(Err(error)) => Err(Fault::new(FaultKind::BadMove, &error.to_string())),
                    Err(NoReply::TimedOut) => Err(FaultKind::Timeout.into()),
                    Err(NoReply::Gone) => {
                        Err(Fault::new(FaultKind::Connection, "the bot has left"))
                    }
                };
                let micros = micros(answered_at.saturating_sub(*shown_at));
                Some(NotedAnswer { seat, micros, input, shout: String::new() })
            }
        });
        join_all(asked).await.into_iter().flatten().collect()
    }

    /// Brings the game that HTTP bots see up to date after a turn, and logs the turn.
    fn describe_turn(&mut self, before: &Scene, inputs: &[Input], answers: &[NotedAnswer]) {
        let Some(game) = &mut self.http_game else { return };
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
        if let Some(game) = &self.http_game {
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
        let mut results = self.room.inspect(Room::all_results).ok_or(Error::NoSeat)?;
        if !self.notes.heading.seats.is_empty() {
            results.recording = with_notes(&results.recording, self.notes.bytes());
        }
        Ok(Ruling::Counts(Box::new(Played {
            last_scene: scene.clone(),
            results,
            finishes: finishes.collect(),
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

fn http_bots(players: &mut [Contestant]) -> impl Iterator<Item = (usize, &mut http::Bot)> {
    players.iter_mut().enumerate().filter_map(|(seat, player)| match player {
        Contestant::Http(bot) => Some((seat, &mut **bot)),
        _ => None,
    })
}

/// Returns the input without the action key. Directions stay held between turns, but the action key
/// does not.
fn directions_of(input: Input) -> Input {
    Direction::ALL.into_iter().filter(|&key| input.holds(key)).fold(Input::NONE, Input::with)
}

fn micros(time: Duration) -> u32 {
    time.as_micros().try_into().unwrap_or(u32::MAX)
}
