//! A game on the server's clock: the lobby, the match and its end. This file follows the room,
//! `orders` carries out what the player asks, and the others paint.

mod betting;
mod lobby;
mod orders;
mod painting;
mod steering;

use std::time::{Duration, Instant};

use eframe::egui::Context;
use orders::{Order, Orders};
use snakepit_proto::v1::{GameOver, Purse, Room, RoomState, Storage, Ticket};
use steering::Steering;

use super::{
    Go, Problem,
    play::{Pause, Playfield, ending::Curtain},
};
use crate::{
    format,
    intent::Intent,
    net::{Failure, Link, Role, RoomLink, RoomNews},
    session::Session,
    view::FieldView,
};

const REFUSAL_TIME: Duration = Duration::from_millis(1500);

/// An Esc this soon after the end was meant to finish, and not to leave.
const STRAY_ESCAPE_TIME: Duration = Duration::from_millis(500);

pub struct RoomScreen {
    link: RoomLink,
    connection: Link,
    room: Room,
    /// When the wait or the countdown is over.
    starts_at: Instant,
    role: Role,
    /// Came only to watch, unlike a player who has no seat until the next match.
    spectator: bool,
    field: Playfield,
    steering: Steering,
    orders: Orders,
    pause: Pause,
    /// The player's result in this match.
    result: Option<GameOver>,
    /// Present from the moment that the end is to be shown in a dialog.
    curtain: Option<Curtain>,
    /// How the last match came out, for the lobby of the next.
    last_outcome: Option<String>,
    /// Why the room turned down a key, and until when that is shown.
    refusal: Option<(String, Instant)>,
    purse: Option<Purse>,
    stake: u32,
    may_leave_from: Instant,
    leave_when_dropped: bool,
}

impl RoomScreen {
    pub fn new(session: &mut Session, ticket: Ticket, spectator: bool) -> Self {
        let room = ticket.room.unwrap_or_default();
        let mode = session.modes.get(&room.mode);
        let mut screen = Self {
            link: RoomLink::open(&session.server, ticket.token.clone()),
            connection: Link::Up,
            starts_at: Instant::now(),
            role: Role::default(),
            spectator,
            field: Playfield::new(mode, room.options.clone(), format::interval(None), None),
            steering: Steering::new(mode.keys()),
            orders: Orders::new(&session.server, ticket.token, room.paused),
            pause: if room.paused { Pause::On } else { Pause::Off },
            result: None,
            curtain: None,
            last_outcome: None,
            refusal: None,
            purse: None,
            stake: betting::USUAL_STAKE,
            may_leave_from: Instant::now(),
            leave_when_dropped: true,
            room: room.clone(),
        };
        screen.take_room(room);
        screen
    }

    pub fn update(&mut self, ctx: &Context, session: &mut Session) -> Option<Go> {
        let RoomNews { room, role, frame, game_over, purse, caught_up, refusal, link } =
            self.link.news();
        room.into_iter().for_each(|room| self.take_room(room));
        self.role = role.unwrap_or(self.role);
        self.field.seat = self.role.seat;
        if role.is_some_and(|role| role.seat.is_some()) {
            session.settings.last_played = Some(self.field.table());
        }
        self.purse = purse.or(self.purse);
        if let Some(frame) = frame {
            self.field.advance(frame, 1.0, session);
        }
        if caught_up {
            self.steering.caught_up();
        }
        if let Some(refusal) = refusal.filter(|_| self.is_playing()) {
            self.refusal = Some((refusal, Instant::now() + REFUSAL_TIME));
        }
        for result in game_over.into_iter().chain(self.orders.poll(&mut session.toasts)) {
            self.take_result(result);
        }
        if self.room.state() == RoomState::Stopped {
            self.curtain.get_or_insert_with(|| Curtain::new(self.result.as_ref()));
        }
        self.pause.advance(ctx, Instant::now());
        let lost = link.and_then(|link| self.take_link(link));
        self.keep_room_informed();
        lost
    }

    fn take_room(&mut self, room: Room) {
        let reopened =
            room.state() == RoomState::Waiting && self.room.state() != RoomState::Waiting;

        if reopened || room.match_number != self.room.match_number {
            self.last_outcome = self.outcome().or(self.last_outcome.take());
            self.field.view = FieldView::default();
            self.steering.start_afresh();
            self.orders.forget_match();
            (self.result, self.curtain) = (None, None);
            self.pause = if room.paused { Pause::On } else { Pause::Off };
        }
        self.starts_at = Instant::now() + format::duration(room.starts_in);
        self.field.interval = format::interval(room.turn_interval);
        self.field.options.clone_from(&room.options);
        self.field.seats.clone_from(&room.seats);
        self.field.note = match room.spectators {
            _ if room.alone => String::new(),
            0 => format!("Room {}", room.code),
            watching => format!("Room {}, {watching} watching", room.code),
        };
        self.room = room;
    }

    fn take_result(&mut self, result: GameOver) {
        match &self.result {
            // The answer to Finish may come after the stream has told more.
            Some(known) if known.storage() == Storage::Stored => return,
            Some(_) => {}
            None => self.may_leave_from = Instant::now() + STRAY_ESCAPE_TIME,
        }
        if self.result.is_none() && (self.has_no_company() || self.field.mode.bold_ending) {
            self.curtain = Some(Curtain::new(Some(&result)));
        }
        self.result = Some(result);
        self.pause = Pause::Off;
    }

    fn take_link(&mut self, link: Link) -> Option<Go> {
        match &link {
            // A result on screen needs no server any more.
            Link::Lost(_) if self.is_over() && (self.result.is_some() || !self.room.alone) => {}
            Link::Lost(failure) => return Some(self.lose(failure.clone())),
            Link::Reconnecting { .. } => self.look_away(),
            Link::Up => {
                self.steering.start_afresh();
                self.orders.forget_pause();
            }
        }
        self.connection = link;
        None
    }

    fn lose(&mut self, failure: Failure) -> Go {
        self.leave_when_dropped = false;
        let failure = match self.room.stop_reason.as_str() {
            "" => failure,
            reason => Failure::Unavailable(reason.into()),
        };
        let resumable = self.room.alone && self.result.is_none();
        let room = Room { paused: resumable, stop_reason: String::new(), ..self.room.clone() };
        let way_back = if self.room.alone {
            Intent::Reattend(Ticket { token: self.link.token(), room: Some(room) })
        } else {
            self.rejoin()
        };
        Problem::in_game(way_back, failure, self.room.alone)
    }

    fn rejoin(&self) -> Intent {
        Intent::Join { code: self.room.code.clone(), spectate: self.spectator }
    }

    /// Sends what has changed of the held keys and the pause.
    fn keep_room_informed(&mut self) {
        if self.connection != Link::Up || !self.is_playing() {
            return;
        }
        if let Some(input) = self.steering.held_change(self.pause == Pause::On) {
            self.link.send(input);
        }
        if self.room.alone {
            self.orders.set_paused(self.pause.stops_the_clock());
        }
    }

    pub fn look_away(&mut self) {
        self.steering.release_keys();
        if self.room.alone && self.is_playing() {
            self.pause = Pause::On;
        }
    }

    pub fn keep_for_later(&mut self) {
        self.leave_when_dropped &= !(self.room.alone && self.result.is_none());
    }

    pub fn is_counting_down(&self) -> bool {
        self.room.state() == RoomState::Countdown
    }

    fn is_playing(&self) -> bool {
        let on = matches!(self.room.state(), RoomState::Countdown | RoomState::Running);
        on && self.role.seat.is_some() && self.result.is_none()
    }

    /// Nobody else is in this room, but for bots, so nobody need be waited for.
    fn has_no_company(&self) -> bool {
        let mut others = self.room.seats.iter().filter(|seat| Some(seat.seat) != self.role.seat);
        let unseen = self.room.private && self.room.spectators == 0;
        self.room.alone || (unseen && self.field.mode.contest && others.all(|seat| seat.bot))
    }

    fn is_over(&self) -> bool {
        self.room.state() == RoomState::Stopped
    }

    /// Who won a contest, once that is settled.
    fn outcome(&self) -> Option<String> {
        let players = &self.field.view.frame()?.players;
        let first: Vec<_> = players.iter().filter(|player| player.place == 1).collect();
        match first[..] {
            [] => None,
            [winner] if Some(winner.seat) == self.role.seat => Some("You win!".into()),
            [winner] => {
                let seat = self.field.seats.iter().find(|seat| seat.seat == winner.seat)?;
                Some(format!("{} wins", seat.player_name))
            }
            _ => Some("A draw".into()),
        }
    }

    fn order(&mut self, order: Order, session: &mut Session) -> Option<Go> {
        match order {
            Order::Leave => return Some(Go::Back),
            Order::Open(intent) => return Some(Go::from(*intent)),
            Order::WatchOn => self.curtain = None,
            Order::TogglePause if self.room.alone => self.pause.toggle(Instant::now()),
            Order::TogglePause => session.toasts.warn("A game with others can't be paused."),
            Order::Call(orders::Call::Save) if !self.room.alone => {
                session.toasts.warn("Only a game played alone can be saved.");
            }
            Order::Call(call) => self.orders.call(call),
        }
        self.keep_room_informed();
        None
    }
}

impl Drop for RoomScreen {
    fn drop(&mut self) {
        if self.leave_when_dropped {
            self.link.leave();
        }
    }
}
