//! A cache of open replays. An address that needs space evicts its own replays first.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

use lru::LruCache;

/// The most bytes that all open replays may hold. Beyond this, replays are evicted from the address
/// that holds the most.
const MAX_TOTAL_BYTES: usize = 128 << 20;
const IDLE_TIMEOUT: Duration = Duration::from_secs(600);

/// The address that opened a replay. `None` stands for all the addresses that are exempt from
/// limits.
type Opener = Option<IpAddr>;

struct Entry<T> {
    replay: T,
    opener: Opener,
    bytes: usize,
    used: Instant,
}

/// How many replays an address has open, and their total size.
#[derive(Default)]
struct Usage {
    count: usize,
    bytes: usize,
}

pub struct ReplayCache<T> {
    entries: LruCache<String, Entry<T>>,
    /// The most replays that one address may have open.
    max_count: usize,
    /// The most bytes that the replays of one address may hold.
    max_bytes: usize,
}

impl<T: Clone> ReplayCache<T> {
    pub fn new(max_count: usize, max_bytes: usize) -> Self {
        Self { entries: LruCache::unbounded(), max_count, max_bytes }
    }

    pub fn get(&mut self, id: &str) -> Option<T> {
        let entry = self.entries.get_mut(id)?;
        entry.used = Instant::now();
        Some(entry.replay.clone())
    }

    /// Evicts the least recently used replays until `opener` can add a replay of this size.
    pub fn make_room(&mut self, opener: Opener, bytes: usize) {
        loop {
            let mut held = HashMap::<Opener, Usage>::new();
            for (_, entry) in &self.entries {
                let usage = held.entry(entry.opener).or_default();
                usage.count += 1;
                usage.bytes += entry.bytes;
            }
            let is_over = |usage: &Usage| {
                usage.count >= self.max_count
                    || (opener.is_some() && usage.bytes + bytes > self.max_bytes)
            };
            let total: usize = held.values().map(|usage| usage.bytes).sum();
            let victim = if held.get(&opener).is_some_and(is_over) {
                Some(opener)
            } else {
                let largest = held.iter().max_by_key(|(_, usage)| usage.bytes);
                largest.filter(|_| total + bytes > MAX_TOTAL_BYTES).map(|(&opener, _)| opener)
            };
            let oldest = self.entries.iter().rev().find(|(_, entry)| Some(entry.opener) == victim);
            let Some(id) = oldest.map(|(id, _)| id.clone()) else { return };
            self.entries.pop(&id);
        }
    }

    pub fn put(&mut self, id: String, replay: T, opener: Opener, bytes: usize) {
        self.entries.put(id, Entry { replay, opener, bytes, used: Instant::now() });
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn sweep(&mut self) {
        while self.entries.peek_lru().is_some_and(|(_, entry)| entry.used.elapsed() > IDLE_TIMEOUT)
        {
            self.entries.pop_lru();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(cache: &mut ReplayCache<()>, id: &str, host: u8, mib: usize) {
        let opener = Some([192, 0, 2, host].into());
        cache.make_room(opener, mib << 20);
        cache.put(id.into(), (), opener, mib << 20);
    }

    fn still_open(cache: &ReplayCache<()>) -> Vec<&str> {
        cache.entries.iter().rev().map(|(id, _)| id.as_str()).collect()
    }

    #[test]
    fn an_address_closes_only_its_own_longest_unused() {
        let mut cache = ReplayCache::new(2, 10 << 20);
        for (id, host) in [("other", 2), ("a", 1), ("b", 1)] {
            open(&mut cache, id, host, 1);
        }
        cache.get("a");
        open(&mut cache, "c", 1, 1);
        assert_eq!(still_open(&cache), ["other", "a", "c"]);
        open(&mut cache, "large", 1, 10);
        assert_eq!(still_open(&cache), ["other", "large"]);
    }

    #[test]
    fn when_all_is_full_the_address_that_holds_most_gives_way() {
        let mut cache = ReplayCache::new(64, 100 << 20);
        for (id, host, mib) in [("small", 1, 8), ("large", 2, 100), ("new", 3, 30)] {
            open(&mut cache, id, host, mib);
        }
        assert_eq!(still_open(&cache), ["small", "new"]);
    }
}
