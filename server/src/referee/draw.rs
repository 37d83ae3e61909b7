//! The schedule: which entrants play each game, on which seats, and with which seed.

use std::collections::VecDeque;

use crate::secret::Hashed;

/// An endless sequence of games, each a list of entrants by seat. It depends only on the seed.
///
/// The games are generated in batches. For each batch, groups of entrants are picked until every
/// entrant is in the same number of groups. Each group then plays repeatedly with its seats rotated,
/// until every entrant in it has had every seat.
pub struct Draw {
    seed: u64,
    seats: usize,
    /// How often each pair of entrants has been in the same group. The diagonal counts each
    /// entrant's groups.
    met: Vec<Vec<u64>>,
    groups: u64,
    round: VecDeque<Vec<usize>>,
}

impl Draw {
    /// Starts a schedule. `seats` must be at least 1 and at most `entrants`.
    pub fn new(seed: u64, entrants: usize, seats: usize) -> Self {
        Self { seed, seats, met: vec![vec![0; entrants]; entrants], groups: 0, round: [].into() }
    }

    /// Returns a game's seed, which has 53 bits so that any JSON reader keeps it exact. The seed is
    /// a hash, because with `seed + game` two tournaments with nearby seeds would share games.
    pub fn seed_of_game(seed: u64, game: u64) -> u64 {
        mix([seed, game, u64::MAX]) >> 11
    }

    /// Draws a group from the entrants who have played least, preferring those who have met each
    /// other least.
    pub fn group(&mut self) -> Vec<usize> {
        self.groups += 1;
        let mut others: Vec<usize> = (0..self.met.len()).collect();
        others.sort_by_cached_key(|&entrant| mix([self.seed, self.groups, entrant as u64]));
        let mut group: Vec<usize> = Vec::new();
        for _ in 0..self.seats {
            let free = others.iter().copied().filter(|entrant| !group.contains(entrant));
            let next = free.min_by_key(|&entrant| {
                let met = &self.met[entrant];
                (met[entrant], group.iter().map(|&other| met[other]).sum::<u64>())
            });
            group.extend(next);
        }
        for &one in &group {
            group.iter().for_each(|&other| self.met[one][other] += 1);
        }
        group
    }

    fn draw_round(&mut self) {
        let mut groups = vec![self.group()];
        while !(groups.len() * self.seats).is_multiple_of(self.met.len()) {
            groups.push(self.group());
        }
        for _ in 0..self.seats {
            self.round.extend(groups.iter().cloned());
            groups.iter_mut().for_each(|group| group.rotate_left(1));
        }
    }
}

impl Iterator for Draw {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        if self.round.is_empty() {
            self.draw_round();
        }
        self.round.pop_front()
    }
}

fn mix(numbers: [u64; 3]) -> u64 {
    let hash = Hashed::of(numbers.map(u64::to_le_bytes).as_flattened());
    u64::from_le_bytes(*hash.0.first_chunk().unwrap_or(&[0; 8]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(counts: impl Iterator<Item = u64> + Clone) -> u64 {
        counts.clone().max().unwrap() - counts.min().unwrap()
    }

    #[test]
    fn wherever_it_stops_nobody_is_two_games_ahead_and_a_round_evens_the_seats() {
        for (entrants, seats) in (1..=12).flat_map(|all| (1..=all).map(move |seats| (all, seats))) {
            let mut draw = Draw::new(3, entrants, seats);
            let mut taken = vec![vec![0; seats]; entrants];
            for _ in 0..200 {
                let game = draw.next().unwrap();
                assert_eq!(std::collections::BTreeSet::from_iter(&game).len(), seats);
                game.iter().enumerate().for_each(|(seat, &entrant)| taken[entrant][seat] += 1);
                assert!(spread(taken.iter().map(|own| own.iter().sum())) <= 1);
                if draw.round.is_empty() {
                    assert_eq!(spread(taken.iter().flatten().copied()), 0, "{entrants} {seats}");
                }
            }
        }
    }

    #[test]
    fn all_pairs_meet_about_equally_often() {
        for (entrants, seats) in [(3, 2), (6, 2), (8, 4), (9, 4), (30, 4)] {
            let mut draw = Draw::new(5, entrants, seats);
            (0..1500).for_each(|_| drop(draw.group()));
            let met = &draw.met;
            let pairs = (0..entrants).flat_map(|one| (0..one).map(move |other| met[one][other]));
            assert!(spread(pairs.clone()) <= 6, "{entrants} {seats}: {}", spread(pairs));
        }
    }

    #[test]
    fn the_seed_decides() {
        let games = |seed| Draw::new(seed, 9, 4).take(20).collect::<Vec<_>>();
        assert_eq!(games(1), games(1));
        assert_ne!(games(1), games(2));
        assert_ne!(Draw::seed_of_game(1, 2), Draw::seed_of_game(2, 1));
    }
}
