//! The bots that connect to a tournament. To each it is one room, whose matches follow each other.
//! An entrant may join several times, and then plays as many games at once.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use snakepit_battlesnake::{Fault, FaultKind};
use snakepit_rules::{Input, Participant, Scene, Seat};
use tokio::{
    sync::watch,
    time::{timeout, timeout_at},
};

use crate::{
    entrant::{Entrant, Program, roster_of},
    error::{Error, Result},
    matches::View,
    secret,
};

const MAX_VISITORS: usize = 256;
/// A visitor without a stream is waited for this long, as in a room.
const SEAT_HOLD: Duration = Duration::from_secs(15);

/// With `None` the seat keeps going.
type Pressed = std::result::Result<Option<Input>, Fault>;

#[derive(Default)]
pub struct Visitors {
    names: Vec<String>,
    /// By token.
    present: watch::Sender<BTreeMap<String, Visitor>>,
}

struct Visitor {
    shown: Shown,
    name: String,
    /// Counts its streams. Only the newest is served.
    stream: u64,
    away_since: Option<Instant>,
    /// It has a seat in a match, whose first scene may be yet to come.
    is_taken: bool,
    pressed: Option<Pressed>,
}

/// What a visitor sees of its room.
#[derive(Clone, Default)]
pub struct Shown {
    /// Rises with each change.
    pub revision: u64,
    pub match_number: u32,
    /// `None` while it waits for a match.
    pub view: Option<Arc<View>>,
    /// Its game is over, and it has not yet asked for the next.
    pub stopped: bool,
}

impl Visitor {
    fn is_free(&self) -> bool {
        !self.is_taken && !self.shown.stopped && self.away_since.is_none()
    }

    fn is_gone(&self) -> bool {
        self.away_since.is_some_and(|since| since.elapsed() > SEAT_HOLD)
    }

    fn show(&mut self, view: Option<View>, stopped: bool) {
        let Shown { revision, match_number, .. } = self.shown;
        self.shown =
            Shown { revision: revision + 1, match_number, view: view.map(Arc::new), stopped };
        self.pressed = None;
    }
}

impl Visitors {
    pub fn expecting(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Gives the token.
    pub fn join(&self, name: &str) -> Result<String> {
        if !self.names.iter().any(|expected| expected == name) {
            return Err(Error::NotAnEntrant { names: self.names.join(", ") });
        }
        let (token, mut has_room) = (secret::new_token(), false);
        self.present.send_modify(|present| {
            present.retain(|_, visitor| !visitor.is_gone());
            has_room = present.len() < MAX_VISITORS;
            let (shown, stream, is_taken, pressed) = Default::default();
            let (name, away_since) = (name.into(), Some(Instant::now()));
            let visitor = Visitor { shown, name, stream, away_since, is_taken, pressed };
            present.extend(has_room.then(|| (token.clone(), visitor)));
        });
        if has_room { Ok(token) } else { Err(Error::TooManyVisitors { limit: MAX_VISITORS }) }
    }

    pub fn attend(self: &Arc<Self>, token: &str) -> Result<Visit> {
        let stream = self.change(token, |visitor| {
            (visitor.stream, visitor.away_since) = (visitor.stream + 1, None);
            visitor.stream
        })?;
        Ok(Visit { visitors: self.clone(), token: token.into(), stream })
    }

    pub fn play_again(&self, token: &str) -> Result<()> {
        self.change(token, |visitor| {
            if visitor.shown.stopped {
                visitor.show(None, false);
            }
        })
    }

    pub fn leave(&self, token: &str) {
        self.present.send_modify(|present| drop(present.remove(token)));
    }

    /// Takes a free visitor for each of a game's gRPC entrants. It takes all at once, so that no two
    /// games each hold one that the other waits for.
    ///
    /// Fails with the name of an entrant that has had no visitor, free or playing, for `patience`.
    pub async fn seat(
        self: &Arc<Self>,
        entrants: &[Entrant],
        patience: Duration,
    ) -> std::result::Result<Vec<Seated>, String> {
        let roster = roster_of(entrants);
        let remote =
            entrants.iter().zip(0..).filter(|(own, _)| matches!(own.program, Program::Grpc));
        let seats: Vec<Seat> = remote.map(|(_, seat)| seat).collect();
        let (mut changes, mut seated) = (self.present.subscribe(), Vec::new());
        let mut take_all = |present: &mut BTreeMap<String, Visitor>| {
            let free = seats.iter().map(|&seat| {
                let name = &roster[usize::from(seat)].name;
                let found = present.iter().find(|(_, own)| own.name == *name && own.is_free());
                found.map(|(token, _)| (token.clone(), seat))
            });
            let Some(free) = free.collect::<Option<Vec<_>>>() else { return false };
            for (token, seat) in free {
                present.entry(token.clone()).and_modify(|visitor| visitor.is_taken = true);
                seated.push(Seated {
                    visitors: self.clone(),
                    token: Some(token),
                    roster: roster.clone(),
                    seat,
                });
            }
            true
        };
        let mut deadlines = BTreeMap::new();
        while !self.present.send_if_modified(&mut take_all) {
            for &seat in &seats {
                let name = &roster[usize::from(seat)].name;
                if self.has_visitor(name) {
                    deadlines.remove(name);
                } else {
                    deadlines.entry(name).or_insert_with(|| Instant::now() + patience);
                }
            }
            match deadlines.iter().min_by_key(|&(_, deadline)| deadline) {
                Some((&name, &deadline)) => {
                    let changed = timeout_at(deadline.into(), changes.changed()).await;
                    let _ = changed.map_err(|_| name.clone())?;
                }
                None => _ = changes.changed().await,
            }
        }
        Ok(seated)
    }

    fn has_visitor(&self, name: &str) -> bool {
        let present = self.present.borrow();
        present.values().any(|own| own.name == name && (own.is_taken || own.is_free()))
    }

    fn change<T>(&self, token: &str, change: impl FnOnce(&mut Visitor) -> T) -> Result<T> {
        let mut outcome = None;
        self.present.send_if_modified(|present| {
            outcome = present.get_mut(token).filter(|visitor| !visitor.is_gone()).map(change);
            outcome.is_some()
        });
        outcome.ok_or(Error::UnknownRoomToken)
    }

    /// Waits until the visitor is ready or has left, but no longer than `patience`, and then looks.
    async fn wait_for<T>(
        &self,
        token: &str,
        patience: Duration,
        is_ready: impl Fn(&Visitor) -> bool,
        look: impl FnOnce(&Visitor) -> T,
    ) -> Result<T> {
        let mut changes = self.present.subscribe();
        let ready = changes.wait_for(|present| present.get(token).is_none_or(&is_ready));
        drop(timeout(patience, ready).await);
        self.present.borrow().get(token).map(look).ok_or(Error::UnknownRoomToken)
    }
}

/// A visitor's stream.
pub struct Visit {
    visitors: Arc<Visitors>,
    token: String,
    stream: u64,
}

impl Visit {
    /// The room once it is not at the `known` revision, or as it is after `patience`.
    pub async fn next(&self, known: Option<u64>, patience: Duration) -> Result<Shown> {
        let is_ours = |visitor: &Visitor| visitor.stream == self.stream;
        let has_news =
            |visitor: &Visitor| Some(visitor.shown.revision) != known || !is_ours(visitor);
        let look = |visitor: &Visitor| is_ours(visitor).then(|| visitor.shown.clone());
        self.visitors
            .wait_for(&self.token, patience, has_news, look)
            .await?
            .ok_or(Error::StreamReplaced)
    }

    /// Answers the scene of this turn, or without one the newest. A late answer is dropped.
    pub fn press(&self, turn: Option<u32>, pressed: Pressed) {
        let _ = self.visitors.change(&self.token, |visitor| {
            let present = visitor.shown.view.as_ref().map(|view| view.scene.turn);
            if turn.is_none() || turn == present {
                visitor.pressed.get_or_insert(pressed);
            }
        });
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let _ = self.visitors.change(&self.token, |visitor| {
            if visitor.stream == self.stream {
                visitor.away_since = Some(Instant::now());
            }
        });
    }
}

/// A visitor on a seat.
pub struct Seated {
    visitors: Arc<Visitors>,
    /// `None` once it is released.
    token: Option<String>,
    roster: Arc<[Participant]>,
    seat: Seat,
}

impl Seated {
    fn view(&self, scene: &Scene) -> Option<View> {
        Some(View {
            scene: scene.clone(),
            roster: self.roster.clone(),
            seat: self.seat,
            ghost: None,
        })
    }

    pub(super) async fn ask(&self, scene: &Scene, patience: Duration) -> Pressed {
        let gone = |_| Fault::new(FaultKind::Connection, "the bot has left");
        let (token, view) = (self.token.as_deref().unwrap_or_default(), self.view(scene));
        let shown = self.visitors.change(token, |visitor| {
            visitor.shown.match_number += u32::from(visitor.shown.view.is_none());
            visitor.show(view, false);
        });
        shown.map_err(gone)?;
        let has_answered = |visitor: &Visitor| visitor.pressed.is_some();
        let answer =
            self.visitors.wait_for(token, patience, has_answered, |own| own.pressed.clone());
        answer.await.map_err(gone)?.unwrap_or(Err(FaultKind::Timeout.into()))
    }

    /// Shows the scene in which its game ended. It may play elsewhere while the others play on.
    pub(super) fn release(&mut self, scene: &Scene) {
        if let Some(token) = self.token.take() {
            let _ = self.visitors.change(&token, |visitor| {
                visitor.is_taken = false;
                visitor.show(self.view(scene), true);
            });
        }
    }
}
