//! The node that each token's match was last found on, so that a turn costs no query.

use std::{collections::HashMap, num::NonZeroUsize};

use lru::LruCache;

use crate::secret::Hashed;

const REMEMBERED_TOKENS: NonZeroUsize = NonZeroUsize::new(1 << 16).unwrap();

pub struct Sightings {
    /// Each node comes with its generation at the time.
    tokens: LruCache<Hashed, (i64, u64)>,
    /// Every call that waits for a dead node forgets it again and again, so that must not take a
    /// walk through all tokens.
    generations: HashMap<i64, u64>,
}

impl Default for Sightings {
    fn default() -> Self {
        Self { tokens: LruCache::sparse(REMEMBERED_TOKENS), generations: HashMap::new() }
    }
}

impl Sightings {
    pub fn note(&mut self, token: Hashed, node: i64) {
        self.tokens.put(token, (node, self.generation(node)));
    }

    pub fn node_of(&mut self, token: Hashed) -> Option<i64> {
        let (node, generation) = *self.tokens.get(&token)?;
        (generation == self.generation(node)).then_some(node)
    }

    /// Voids what was found on this node.
    pub fn forget(&mut self, node: i64, lives: impl Fn(i64) -> bool) {
        self.generations.retain(|&known, _| known == node || lives(known));
        *self.generations.entry(node).or_default() += 1;
    }

    fn generation(&self, node: i64) -> u64 {
        self.generations.get(&node).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgetting_a_node_spares_the_others_and_what_is_found_there_later() {
        let (mut sightings, [old, other, new]) =
            (Sightings::default(), ["old", "other", "new"].map(Hashed::of));
        sightings.note(old, 1);
        sightings.note(other, 2);
        sightings.forget(1, |_| true);
        sightings.note(new, 1);
        let found = [old, other, new].map(|token| sightings.node_of(token));
        assert_eq!(found, [None, Some(2), Some(1)]);
    }
}
