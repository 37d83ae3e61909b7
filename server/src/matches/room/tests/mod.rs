//! Rooms with no clock, socket or database: the tests pass the time in.

mod absence;
mod any_commands;
mod entry;
mod host;
mod lobby;
mod lockstep;
mod party;
mod restoring;
mod turns;

use snakepit_rules::{Match, Mode, Recording, Setup};

use super::*;
use crate::{
    config::Config,
    error::{Error, Result},
    identity::{Identity, Tag},
    results::Opponents,
    secret::Hashed,
};

/// Returns a player whose key is made from `key`, or who has no key if that is empty. Address 0 is
/// exempt from the limits.
fn newcomer(name: &str, key: &str, address: u8, bot: bool) -> Newcomer {
    Newcomer {
        identity: Identity::new(name, &key.repeat(16), bot).unwrap(),
        token: Hashed::of(""),
        spectator: false,
        address: Some(Tag([address; 6])),
        is_exempt: address == 0,
    }
}

fn person(name: &str, key: &str, address: u8) -> Newcomer {
    newcomer(name, key, address, false)
}

/// A room with a minimal stand-in for its driver.
struct Bench {
    room: Room,
    now: Time,
    results: Vec<Ended>,
    timings: Vec<Timing>,
}

impl Bench {
    fn new(mode: &str, adjust: impl FnOnce(RoomSettings) -> RoomSettings) -> Self {
        let mode = Mode::find(mode).unwrap();
        let settings = RoomSettings::new(mode, &Setup::new(mode), &mode.seats, &Config::default());
        Self {
            room: Room::new(adjust(settings)),
            now: Time::ZERO,
            results: Vec::new(),
            timings: Vec::new(),
        }
    }

    fn from_stored(
        state: &str,
        members: &[(Hashed, String)],
        recording: Option<Vec<u8>>,
    ) -> Result<Self> {
        let current = recording.map(|bytes| {
            let whole = std::sync::Arc::new(Recording::parse(bytes).unwrap());
            RoomMatch::new(0, Match::restore(&whole).unwrap(), &whole.setup, &whole.roster)
        });
        let (room, now) = Room::from_json(state, members, current)?;
        Ok(Self { room, now, results: Vec::new(), timings: Vec::new() })
    }

    /// Returns the room as another process would restore it.
    fn restored(&self) -> Self {
        let state = self.room.to_json(self.now);
        let members = self.room.members_to_json();
        let recording = self.room.storable_match().map(|current| current.game.recording());
        let mut copy = Self::from_stored(&state, &members, recording).unwrap();
        copy.room.resume(copy.now);
        copy
    }

    fn arena() -> Self {
        Self::new("arena", |settings| settings)
    }

    /// Returns a party of connected people, the first of whom is its host.
    fn party<const PEOPLE: usize>(mode: &str) -> (Self, [MemberId; PEOPLE]) {
        let mut bench = Self::new(mode, |settings| RoomSettings {
            private: true,
            party_size: Some(26),
            ..settings
        });
        let names = ["Ann", "Bo", "Cy", "Di", "Ed"];
        let enter = |index: usize| bench.enter(person(names[index], names[index], 0)).unwrap();
        let people = std::array::from_fn(enter);
        (bench, people)
    }

    fn change_as_host(&mut self, change: Change) -> Result<()> {
        self.change(self.room.host(), change)
    }

    /// Returns a solo room whose game has begun, and whose player is member 0.
    fn alone(mode: &str) -> Self {
        let mut bench = Self::new(mode, RoomSettings::into_solo);
        let player = bench.join(false);
        bench.act(player, Action::Start).unwrap();
        bench
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        for effect in self.room.apply(command, self.now)? {
            match effect {
                Effect::NeedsMatch(lineup) => self.apply(self.begin(lineup))?,
                Effect::Ended(results) => self.results.push(*results),
                Effect::Timing(_, timing) => self.timings.push(timing),
                _ => {}
            }
        }
        Ok(())
    }

    fn begin(&self, Lineup { roster, shown, bots, .. }: Lineup) -> Command {
        let number = self.room.match_number();
        let seats = roster.len() as u8;
        let setup = Setup { seats, seed: number.into(), ..Setup::new(self.room.settings().mode) };
        let game = Match::start(&setup, &roster).unwrap();
        let opponents = Opponents { seats, bots, bot_strength: None };
        let mut current = RoomMatch::new(number.into(), game, &setup, &shown);
        current.opponents = opponents;
        Command::Begin(Box::new(current))
    }

    fn act(&mut self, id: MemberId, action: Action) -> Result<()> {
        self.apply(Command::Act(id, action))
    }

    fn join_as(&mut self, spectator: bool, bot: bool) -> Result<MemberId> {
        self.enter(Newcomer { spectator, ..newcomer("", "", 0, bot) })
    }

    /// Joins with a new token, and opens a stream.
    fn enter(&mut self, newcomer: Newcomer) -> Result<MemberId> {
        let id = self.get_ticket(newcomer)?;
        self.act(id, Action::Attach).map(|()| id)
    }

    fn get_ticket(&mut self, newcomer: Newcomer) -> Result<MemberId> {
        let token = match self.room.held_for(&newcomer.identity, newcomer.spectator, self.now) {
            Some(_) => Hashed::of(self.room.revision().to_string()),
            None => Hashed::of(self.room.next_member.to_le_bytes()),
        };
        self.apply(Command::Join(Newcomer { token, ..newcomer }))?;
        Ok(self.room.members().iter().find(|member| member.token == token).unwrap().id)
    }

    fn names(&self) -> Vec<String> {
        self.summary().seats.into_iter().map(|seat| seat.player.name).collect()
    }

    fn join(&mut self, spectator: bool) -> MemberId {
        self.join_as(spectator, false).unwrap()
    }

    /// Lets time pass as the clock's task does, waking for every event.
    fn wait(&mut self, seconds: f64) {
        let end = self.now + Time::from_secs_f64(seconds);
        while self.apply(Command::Clock).is_ok() && self.now < end {
            self.now = self.room.next_event().map_or(end, |event| event.clamp(self.now, end));
        }
    }

    fn seconds_until(&mut self, phase: RoomPhase) -> f64 {
        let began = self.now;
        while self.summary().phase != phase {
            self.now = self.room.next_event().expect("nothing is due");
            self.apply(Command::Clock).unwrap();
        }
        (self.now - began).as_secs_f64()
    }

    fn summary(&self) -> Summary {
        self.room.summary(self.now)
    }

    fn turn(&self) -> u32 {
        self.room.current_match().unwrap().turn()
    }
}
