//! A room as plain state: who is in it, and where it stands.

use std::{collections::BTreeMap, sync::Arc};

use snakepit_proto::v1::{self, BotStrength};
use snakepit_rules::{Input, Intervention, Mode, Seat, Seats, Setup};
use tokio::{sync::Notify, time::Instant};
use tonic::Status;

use super::{controls::Controls, play::Play, purse::Purse};
use crate::{
    config::RoomConfig,
    entrant::Entrant,
    keeper::{Ending, Keeper},
    quota::Permit,
    secret::Hashed,
    wire,
};

/// Counts up in the order of arrival.
pub type MemberId = u64;

/// What is fixed when a room opens.
pub struct Charter {
    pub mode: &'static Mode,
    pub setup: Setup,
    pub wanted_players: u8,
    pub max_players: u8,
    pub private: bool,
    pub alone: bool,
    pub bot_strength: BotStrength,
    pub seed: Option<u64>,
}

pub struct Member {
    pub entrant: Entrant,
    pub token: Hashed,
    pub spectator: bool,
    /// In the present match.
    pub seat: Option<Seat>,
    pub presence: Presence,
    pub controls: Controls,
    pub purse: Purse,
    /// The newest that the stream has not sent; an older one is dropped.
    pub refusal: Option<v1::Refusal>,
    pub ending: Option<Arc<Ending>>,
    _permit: Permit,
}

pub enum Presence {
    /// Wakes the member's stream.
    Attending(Arc<Notify>),
    AwaySince(Instant),
}

impl Member {
    pub fn new(entrant: Entrant, token: Hashed, spectator: bool, permit: Permit) -> Self {
        Self {
            entrant,
            token,
            spectator,
            seat: None,
            presence: Presence::AwaySince(Instant::now()),
            controls: Controls::default(),
            purse: Purse::default(),
            refusal: None,
            ending: None,
            _permit: permit,
        }
    }

    pub fn is_attending(&self) -> bool {
        matches!(self.presence, Presence::Attending(_))
    }

    pub fn attends_through(&self, stream: &Arc<Notify>) -> bool {
        matches!(&self.presence, Presence::Attending(own) if Arc::ptr_eq(own, stream))
    }

    pub fn wake(&self) {
        if let Presence::Attending(stream) = &self.presence {
            stream.notify_one();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// `gathered` is when the wanted number of players was reached.
    Waiting {
        opened: Instant,
        gathered: Option<Instant>,
    },
    Countdown {
        until: Instant,
    },
    /// No tick is due while the clock stands still.
    Running {
        next_tick: Option<Instant>,
    },
    Stopped,
}

pub struct State {
    pub keeper: Arc<Keeper>,
    pub code: String,
    pub charter: Charter,
    pub members: BTreeMap<MemberId, Member>,
    arrivals: MemberId,
    pub stage: Stage,
    pub play: Option<Play>,
    pub match_number: u32,
    pub paused: bool,
    pub stop_reason: String,
    /// Why the room is gone, for its streams to end with.
    pub closed: Option<Status>,
    /// Rises with each change that `v1::Room` or a purse shows.
    pub revision: u64,
    permit: Option<Permit>,
}

/// A mode's seats, as the config narrows them for rooms with a lobby.
pub fn seats_of(mode: &Mode, config: &RoomConfig) -> Seats {
    let Seats { min, max, default } = mode.seats;
    let max = config.max_players.map_or(max, |players| players.0.clamp(min, max));
    let default = config.default_players.filter(|_| mode.contest).map_or(default, |it| it.0);
    Seats { min, max, default: default.clamp(min, max) }
}

pub fn unknown_token() -> Status {
    Status::not_found("No room has this token.")
}

impl State {
    pub fn new(keeper: Arc<Keeper>, code: String, charter: Charter, permit: Permit) -> Self {
        Self {
            keeper,
            code,
            charter,
            members: BTreeMap::new(),
            arrivals: 0,
            stage: Stage::Waiting { opened: Instant::now(), gathered: None },
            play: None,
            match_number: 0,
            paused: false,
            stop_reason: String::new(),
            closed: None,
            revision: 1,
            permit: Some(permit),
        }
    }

    pub fn config(&self) -> &RoomConfig {
        &self.keeper.config.rooms
    }

    pub fn member(&mut self, id: MemberId) -> Result<&mut Member, Status> {
        self.members.get_mut(&id).ok_or_else(unknown_token)
    }

    /// Those who have or want a seat, in the order of arrival.
    pub fn players(&self) -> impl Iterator<Item = (MemberId, &Member)> {
        self.members
            .iter()
            .filter(|(_, member)| !member.spectator)
            .map(|(&id, member)| (id, member))
    }

    pub fn has_free_seat(&self) -> bool {
        self.players().count() < self.charter.max_players.into()
    }

    /// Who opened the room; after that, who has been there longest: people before bots, and
    /// players before spectators.
    pub fn host(&self) -> Option<MemberId> {
        if self.members.contains_key(&0) {
            return Some(0);
        }
        let heir = self.members.iter().min_by_key(|(_, it)| (it.entrant.bot, it.spectator));
        heir.map(|(&id, _)| id)
    }

    pub fn enter(&mut self, member: Member) -> Result<MemberId, Status> {
        let spectators = self.members.len() - self.players().count();
        if member.spectator && spectators >= self.config().max_spectators as usize {
            return Err(Status::resource_exhausted("The room has no place for more spectators."));
        }
        if !member.spectator && !self.has_free_seat() {
            let seats = self.charter.max_players;
            let message = format!("All {seats} seats of the room are taken; you can still watch.");
            return Err(Status::resource_exhausted(message));
        }
        let id = self.arrivals;
        self.arrivals += 1;
        self.members.insert(id, member);
        self.note_gathering();
        Ok(id)
    }

    /// `ending` is what becomes of a game in progress.
    pub fn leave(&mut self, id: MemberId, ending: fn(Seat) -> Intervention) {
        if let Some(seat) = self.members.get(&id).and_then(|member| member.seat) {
            self.intervene(ending(seat));
        }
        if let Some(member) = self.members.remove(&id) {
            member.wake();
        }
        self.note_gathering();
        if self.members.is_empty() {
            self.put_away_match();
            self.close(unknown_token());
        }
    }

    pub fn close(&mut self, reason: Status) {
        self.closed.get_or_insert(reason);
        self.permit = None;
        self.wake_everyone();
    }

    /// Players first, since streams are served in this order and a crowd takes milliseconds.
    pub fn wake_everyone(&self) {
        self.players().for_each(|(_, player)| player.wake());
        self.members.values().filter(|member| member.spectator).for_each(Member::wake);
    }

    /// Makes this the member's only stream.
    pub fn attach(&mut self, id: MemberId, stream: Arc<Notify>) -> Result<(), Status> {
        // A client that comes back may be the first to know that its stream has dropped.
        if let Presence::Attending(older) = &self.member(id)?.presence {
            let older = older.clone();
            self.detach(id, &older);
            older.notify_one();
        }
        let member = self.member(id)?;
        member.presence = Presence::Attending(stream);
        member.wake();
        Ok(())
    }

    pub fn detach(&mut self, id: MemberId, stream: &Arc<Notify>) {
        if let Some(member) = self.members.get_mut(&id).filter(|it| it.attends_through(stream)) {
            member.presence = Presence::AwaySince(Instant::now());
            member.controls.release();
            self.paused = self.charter.alone && self.stage != Stage::Stopped;
        }
    }

    /// Queues an input for the coming turns.
    pub fn press(&mut self, id: MemberId, input: &v1::Input, sequence: u32) -> Result<(), Status> {
        let keys = self.charter.mode.keys;
        let input: Input = wire::input(Some(input), keys)?;
        let member = self.members.get_mut(&id).ok_or_else(unknown_token)?;
        let (Some(play), Some(seat), None) = (&self.play, member.seat, &member.ending) else {
            return Err(Status::failed_precondition("You have nothing to steer just now."));
        };
        let after = member.controls.last_queued();
        if let Some(reason) = play.live.with(|it| it.game().refusal(seat, after, input))? {
            return Err(Status::invalid_argument(reason));
        }
        member.controls.press(keys, input, sequence)
    }

    pub fn place_bet(&mut self, id: MemberId, seat: u32, stake: u32) -> Result<Purse, Status> {
        let seats = match (&self.play, self.stage) {
            _ if !self.charter.mode.contest => {
                return Err(Status::failed_precondition("This mode has no winner to bet on."));
            }
            (Some(play), Stage::Countdown { .. }) => play.live.setup.seats,
            _ => return Err(Status::failed_precondition("Bets are taken only in the countdown.")),
        };
        let member = self.member(id)?;
        if member.seat.is_some() {
            return Err(Status::failed_precondition("Only a spectator may bet."));
        }
        if seat >= seats.into() {
            return Err(Status::invalid_argument(format!("The match has no seat {seat}.")));
        }
        member.purse.stake(seat, stake)?;
        Ok(member.purse)
    }

    pub fn set_paused(&mut self, paused: bool) -> Result<(), Status> {
        if !self.charter.alone {
            return Err(Status::failed_precondition("Only a game played alone can be paused."));
        }
        self.paused = paused && self.stage != Stage::Stopped;
        if paused {
            self.members.values_mut().for_each(|member| member.controls.release());
        }
        Ok(())
    }
}
