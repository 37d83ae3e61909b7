//! Plays one match of the ladder, as fast as its bots answer.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use snakepit_rules::{Seat, Setup};
use tokio::{
    sync::mpsc::Sender,
    time::{Instant, sleep},
};

use super::{Entrance, reachability::is_reachable, show::Cue};
use crate::{
    entrant::{Entrant, Program},
    error::{Error, Result},
    limits::Peer,
    matches::{Driver, Room},
    referee::{Absence, Finish, Fixture, Referee, Ruling},
    results::MatchResults,
    secret::{self, Hashed},
    store,
};

/// How long a visitor that missed its last move has to show that it is still online.
const SIGN_OF_LIFE_WAIT: Duration = Duration::from_secs(2);
const SIGN_OF_LIFE_CHECK: Duration = Duration::from_millis(20);

/// A match that is ready to be played.
pub struct Game {
    pub entrance: Arc<Entrance>,
    pub payer: Peer,
    pub setup: Setup,
    pub timeout: Duration,
    /// The number that the match's room shows.
    pub number: u32,
    pub entrants: Vec<Entrant>,
    /// The reserved visitors, each with its seat.
    pub visitors: Vec<(Seat, Hashed)>,
    /// Where the scenes go, if viewers are shown this match.
    pub show: Option<Sender<Cue>>,
}

pub enum Outcome {
    /// The match counts. There is no record here if it has gone to the show, which hands it on once
    /// the viewers have seen the end.
    Counts(Option<Box<Record>>),
    Void(Vec<Absence>),
}

/// What is stored of a match that counts. Both lists are indexed by seat.
pub struct Record {
    pub results: MatchResults,
    pub entrants: Vec<Entrant>,
    pub finishes: Vec<Finish>,
}

impl Game {
    pub async fn play(self) -> Result<Outcome> {
        let context = &self.entrance.lobby.context;
        context.records.admit()?;
        let began = Instant::now();
        let match_id = secret::random_id();
        let fixture = Fixture {
            setup: self.setup.clone(),
            entrants: self.entrants.clone(),
            number: self.number,
            id: format!("{match_id:016x}"),
            source: "arena",
            timeout: self.timeout,
            with_log: false,
        };
        let mut referee = Referee::start(fixture, context, &self.payer).await?;
        // If this future is dropped, nobody else would ever end the room's match.
        let room = scopeguard::guard(referee.room().clone(), |room| {
            if room.inspect(Room::is_running) {
                room.close(Error::ShuttingDown);
            }
        });
        self.entrance.visitors.seat(&room, self.visitors.iter().copied());
        self.play_turns(&mut referee).await?;

        let wall = began.elapsed();
        let show = self.show.as_ref().filter(|_| referee.has_heard_everyone());
        let scene = referee.scene().clone();
        let unanswered = referee.unanswered().to_vec();
        let mut outcome = match referee.finish().await? {
            Ruling::Void(absences) => Outcome::Void(absences),
            Ruling::Counts(played) => match self.offline_among(unanswered, &room).await {
                offline if !offline.is_empty() => Outcome::Void(offline),
                _ => Outcome::Counts(Some(Box::new(Record {
                    results: ladder_results(played.results, match_id, wall),
                    entrants: self.entrants.clone(),
                    finishes: played.finishes,
                }))),
            },
        };
        if let Some(show) = show {
            let record =
                if let Outcome::Counts(record) = &mut outcome { record.take() } else { None };
            let _ = show.send(Cue::End { scene, record }).await;
        }
        Ok(outcome)
    }

    /// Plays the match to its end, and sends the show every scene but the last.
    async fn play_turns(&self, referee: &mut Referee) -> Result<()> {
        let mut unsent = Vec::new();
        while !referee.is_over() {
            let before = self.show.as_ref().map(|_| referee.scene().clone());
            referee.play_turn_unless_disconnected().await?;
            // A match that is cut short ends on the same turn, and a viewer gets one scene a turn.
            unsent.extend(before.filter(|before| before.turn != referee.scene().turn));
            // A match is void unless every bot gives a move, so viewers see nothing of it until then.
            if let Some(show) = self.show.as_ref().filter(|_| referee.has_heard_everyone()) {
                for scene in unsent.drain(..) {
                    let _ = show.send(Cue::Scene(scene)).await;
                }
            }
        }
        Ok(())
    }

    /// Returns those of the bots that missed their last move which are offline, and not just slow.
    async fn offline_among(&self, unanswered: Vec<Absence>, room: &Arc<Driver>) -> Vec<Absence> {
        let checks = unanswered.into_iter().map(|bot| async move {
            let is_online = match &self.entrants[bot.seat].program {
                Program::Http(url) => is_reachable(url).await,
                _ => self.asks_for_next_match(bot.seat, room).await,
            };
            (!is_online).then_some(bot)
        });
        join_all(checks).await.into_iter().flatten().collect()
    }

    async fn asks_for_next_match(&self, seat: usize, room: &Arc<Driver>) -> bool {
        let visitor = self.visitors.iter().find(|(own, _)| usize::from(*own) == seat);
        let has_moved_on =
            || visitor.is_some_and(|&(_, token)| self.entrance.visitors.has_moved_on(token, room));
        let began = Instant::now();
        while !has_moved_on() && began.elapsed() < SIGN_OF_LIFE_WAIT {
            sleep(SIGN_OF_LIFE_CHECK).await;
        }
        has_moved_on()
    }
}

/// Labels a match's results as results of the ladder. `wall` is how long the whole match really took.
fn ladder_results(mut results: MatchResults, match_id: i64, wall: Duration) -> MatchResults {
    results.match_id = match_id;
    results.ended_at = store::now();
    results.listing.room_code = Some(store::LADDER_ROOM_CODE.into());
    results.listing.room_is_public = true;
    let whole_match = results.listing.outcome.duration.max(Duration::from_nanos(1));
    for seat in &mut results.seats {
        seat.wall = wall.mul_f64(seat.duration.div_duration_f64(whole_match));
    }
    results
}
