//! Keeps open replays, so that each address makes room only at its own cost.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

use lru::LruCache;

/// How many bytes all open replays may hold. Over this, the address that holds most gives way.
const BYTES_IN_ALL: usize = 128 << 20;
const KEPT_FOR: Duration = Duration::from_secs(600);

/// `None` stands for all the addresses that are exempt from limits.
type Opener = Option<IpAddr>;

struct Entry<T> {
    replay: T,
    opener: Opener,
    bytes: usize,
    used: Instant,
}

pub struct ReplayCache<T> {
    entries: LruCache<String, Entry<T>>,
    count_each: usize,
    bytes_each: usize,
}

impl<T: Clone> ReplayCache<T> {
    pub fn new(count_each: usize, bytes_each: usize) -> Self {
        Self { entries: LruCache::unbounded(), count_each, bytes_each }
    }

    pub fn get(&mut self, id: &str) -> Option<T> {
        let entry = self.entries.get_mut(id)?;
        entry.used = Instant::now();
        Some(entry.replay.clone())
    }

    /// Closes what has to go for one more replay of this size.
    pub fn make_room(&mut self, opener: Opener, bytes: usize) {
        loop {
            let mut held = HashMap::<Opener, (usize, usize)>::new();
            for (_, entry) in &self.entries {
                let (count, bytes) = held.entry(entry.opener).or_default();
                (*count, *bytes) = (*count + 1, *bytes + entry.bytes);
            }
            let is_over = |&(count, held): &(usize, usize)| {
                count >= self.count_each || (opener.is_some() && held + bytes > self.bytes_each)
            };
            let in_all: usize = held.values().map(|&(_, bytes)| bytes).sum();
            let gives_way = if held.get(&opener).is_some_and(is_over) {
                Some(opener)
            } else {
                let largest = held.iter().max_by_key(|(_, (_, bytes))| bytes);
                largest.filter(|_| in_all + bytes > BYTES_IN_ALL).map(|(&opener, _)| opener)
            };
            let oldest =
                self.entries.iter().rev().find(|(_, entry)| Some(entry.opener) == gives_way);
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
        while self.entries.peek_lru().is_some_and(|(_, entry)| entry.used.elapsed() > KEPT_FOR) {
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
