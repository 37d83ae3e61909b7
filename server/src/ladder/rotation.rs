//! Knows which of the ladder's bots are online and free, and picks the bots for each match. A bot
//! that was absent from a match is left out for a while, and then tried again.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use snakepit_battlesnake::Fault;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::reachability::wait_for_next_try;
use crate::{
    entrant::{Entrant, Program},
    lobby::Activity,
    secret,
};

/// How long a visitor may take to ask for its next match before it counts as offline.
const VISITOR_GRACE: Duration = Duration::from_secs(2);
/// The longest that a visitor is left out after an absence.
const LONGEST_VISITOR_PAUSE: Duration = Duration::from_secs(60);

/// Why a match is played.
#[derive(Clone, Copy)]
pub enum Purpose {
    Show,
    /// To bring a bot closer to this many rated matches.
    Background {
        enough: u64,
    },
}

pub struct Rotation {
    bots: BTreeMap<String, Bot>,
    players: usize,
    /// How many matches have been drawn. Each match is known by its count.
    drawn: u32,
}

struct Bot {
    entrant: Entrant,
    rated_matches: u64,
    is_free: bool,
    /// When a visitor was last seen waiting or playing.
    seen_at: Option<Instant>,
    last_match: Option<u32>,
    last_shown_match: Option<u32>,
    /// The number of matches in a row from which the bot was absent.
    misses: u32,
    /// After an absence, a task that ends when the bot should be tried again.
    pause: Option<AbortOnDropHandle<()>>,
}

impl Bot {
    fn new(entrant: Entrant) -> Self {
        Self {
            is_free: !matches!(entrant.program, Program::Grpc),
            entrant,
            rated_matches: 0,
            seen_at: None,
            last_match: None,
            last_shown_match: None,
            misses: 0,
            pause: None,
        }
    }

    fn is_visitor(&self) -> bool {
        matches!(self.entrant.program, Program::Grpc)
    }

    /// Returns whether the bot can play now, or once its present match is over.
    fn is_available(&self) -> bool {
        let was_just_seen = self.seen_at.is_some_and(|seen_at| seen_at.elapsed() < VISITOR_GRACE);
        (was_just_seen || !self.is_visitor())
            && self.pause.as_ref().is_none_or(AbortOnDropHandle::is_finished)
    }
}

impl Rotation {
    pub fn new(players: u8) -> Self {
        Self { bots: BTreeMap::new(), players: players.into(), drawn: 0 }
    }

    /// Replaces the list of bots, each of which comes with its number of rated matches. Returns the
    /// names that are no longer on the list.
    pub fn set_bots(&mut self, bots: impl Iterator<Item = (Entrant, u64)>) -> Vec<String> {
        let mut former = std::mem::take(&mut self.bots);
        for (entrant, rated_matches) in bots {
            let name = entrant.name.clone();
            let bot = former.remove(&name).unwrap_or_else(|| Bot::new(entrant));
            self.bots.insert(name, Bot { rated_matches, ..bot });
        }
        former.into_keys().collect()
    }

    /// Takes note of what the visitors are doing.
    pub fn observe(&mut self, activities: &HashMap<String, Activity>) {
        for (name, bot) in self.bots.iter_mut().filter(|(_, bot)| bot.is_visitor()) {
            let activity = activities.get(name);
            bot.is_free = activity == Some(&Activity::Free);
            bot.seen_at = activity.map(|_| Instant::now()).or(bot.seen_at);
        }
    }

    /// Returns whether viewers should see a bot as online. Only a match shows that an HTTP bot is back.
    pub fn is_online(&self, name: &str) -> bool {
        let bot = self.bots.get(name);
        bot.is_some_and(|bot| bot.is_available() && (bot.is_visitor() || bot.misses == 0))
    }

    /// Picks the bots for a match, and returns the match's count with its entrants by seat. One bot is
    /// the free bot that most needs the match, and its opponents are random. With fewer bots online
    /// than seats, the match has fewer seats.
    pub fn draw(&mut self, purpose: Purpose) -> Option<(u32, Vec<Entrant>)> {
        let mut pool = Vec::from_iter(self.bots.values_mut().filter(|bot| bot.is_available()));
        let available = pool.len();
        let seats = self.players.min(available);
        pool.retain(|bot| bot.is_free);
        if seats < self.players.min(2) || pool.len() < seats {
            return None;
        }
        // Bots that have just played each other wait for more bots to become free. Otherwise the
        // ladder would fall apart into groups that never meet.
        let last_match = pool.first()?.last_match;
        let have_just_met =
            last_match.is_some() && pool.iter().all(|bot| bot.last_match == last_match);
        if have_just_met && pool.len() < available {
            return None;
        }

        let candidates = pool.iter().enumerate();
        let (neediest, _) = match purpose {
            Purpose::Show => candidates.min_by_key(|(_, bot)| bot.last_shown_match)?,
            Purpose::Background { enough } => candidates
                .filter(|(_, bot)| bot.rated_matches < enough)
                .min_by_key(|(_, bot)| bot.rated_matches)?,
        };
        pool.swap(0, neediest);
        shuffle(&mut pool[1..]);
        pool.truncate(seats);
        shuffle(&mut pool);

        self.drawn = self.drawn.wrapping_add(1);
        for bot in &mut pool {
            bot.is_free = false;
            bot.last_match = Some(self.drawn);
            if matches!(purpose, Purpose::Show) {
                bot.last_shown_match = Some(self.drawn);
            }
        }
        Some((self.drawn, pool.iter().map(|bot| bot.entrant.clone()).collect()))
    }

    /// Frees a bot whose match has ended. A visitor frees itself, by asking for its next match.
    pub fn release(&mut self, name: &str) {
        if let Some(bot) = self.bots.get_mut(name).filter(|bot| !bot.is_visitor()) {
            bot.is_free = true;
        }
    }

    /// Records that a bot has played a match that counts.
    pub fn mark_present(&mut self, name: &str) {
        let Some(bot) = self.bots.get_mut(name) else { return };
        bot.rated_matches += 1;
        if std::mem::take(&mut bot.misses) > 0 {
            tracing::info!(bot = name, "A bot is back on the ladder");
        }
    }

    /// Leaves an absent bot out of the next matches, for twice as long with each absence in a row.
    pub fn mark_absent(&mut self, name: &str, fault: &Fault) {
        let Some(bot) = self.bots.get_mut(name) else { return };
        if bot.misses == 0 {
            let cause = fault.to_string();
            tracing::warn!(bot = name, cause, "The ladder skips a bot that gives no move");
        }
        let pause = Duration::from_secs(2_u64.saturating_pow(bot.misses));
        bot.misses = bot.misses.saturating_add(1);
        let program = bot.entrant.program.clone();
        bot.pause = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            match program {
                Program::Http(url) => wait_for_next_try(&url, pause).await,
                _ => sleep(pause.min(LONGEST_VISITOR_PAUSE)).await,
            }
        })));
    }
}

fn shuffle<T>(items: &mut [T]) {
    items.sort_by_cached_key(|_| secret::random_seed());
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, VecDeque};

    use super::*;

    #[test]
    fn concurrent_matches_mix_all_bots_and_stop_once_each_has_enough() {
        let mut rotation = Rotation::new(4);
        let bot = |number: u32| (Entrant::new(&number.to_string(), "easy").unwrap(), 0);
        rotation.set_bots((0..20).map(bot));
        let mut running = VecDeque::new();
        let mut pairs = BTreeSet::new();
        let mut most_at_once = 0;
        loop {
            running.extend(std::iter::from_fn(|| {
                rotation.draw(Purpose::Background { enough: 200 }).map(|(_, entrants)| entrants)
            }));
            most_at_once = most_at_once.max(running.len());
            let Some(entrants) = running.pop_front() else { break };
            for Entrant { name, .. } in &entrants {
                rotation.release(name);
                rotation.mark_present(name);
                pairs.extend(entrants.iter().map(|other| (name.clone(), other.name.clone())));
            }
        }
        assert_eq!((most_at_once, pairs.len()), (5, 20 * 20));
        assert!(rotation.bots.values().all(|bot| (200..260).contains(&bot.rated_matches)));
    }
}
