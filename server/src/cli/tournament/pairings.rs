//! Decides who plays each game of a tournament, on which seats and on which board.

use std::iter;

use crate::referee::Draw;

/// One game of a tournament.
#[derive(Clone)]
pub struct Pairing {
    /// The game's number, counted from 1.
    pub number: u64,
    /// For each seat, the index of its entrant in the plan.
    pub seats: Vec<usize>,
}

/// The settings that decide a tournament's games.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub seed: u64,
    pub entrants: usize,
    pub seats: usize,
    /// Whether all games of a set have the same board.
    pub is_paired: bool,
    /// Whether the first entrant plays every game.
    pub is_gauntlet: bool,
}

impl Format {
    /// Returns the number of games in a set. In a set, one group plays once for each rotation of
    /// its seats. If a game has one seat, every entrant plays once instead.
    pub fn set_size(self) -> u64 {
        (if self.seats == 1 { self.entrants } else { self.seats }) as u64
    }

    pub fn seed_of(self, game: u64) -> u64 {
        let board = if self.is_paired { game.div_ceil(self.set_size()) } else { game };
        Draw::seed_of_game(self.seed, board)
    }

    /// Returns the endless sequence of games.
    pub fn pairings(self) -> impl Iterator<Item = Pairing> {
        let Self { seed, entrants, seats, .. } = self;
        let games: Box<dyn Iterator<Item = Vec<usize>> + Send> =
            if seats == 1 || !self.is_paired && !self.is_gauntlet {
                Box::new(Draw::new(seed, entrants, seats))
            } else {
                let fixed = usize::from(self.is_gauntlet);
                let mut draw = Draw::new(seed, entrants - fixed, seats - fixed);
                let groups = iter::repeat_with(move || {
                    (0..fixed).chain(draw.group().into_iter().map(|drawn| drawn + fixed)).collect()
                });
                let rotations = move |group: Vec<usize>| {
                    (0..seats).map(move |first| [&group[first..], &group[..first]].concat())
                };
                Box::new(groups.flat_map(rotations))
            };
        (1..).zip(games).map(|(number, seats)| Pairing { number, seats })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_paired_set_has_one_board_and_gives_each_of_its_bots_every_seat() {
        for (entrants, seats) in (1..=7).flat_map(|all| (1..=all).map(move |seats| (all, seats))) {
            for is_gauntlet in [false, true] {
                let format = Format { seed: 3, entrants, seats, is_paired: true, is_gauntlet };
                let size = format.set_size() as usize;
                let games = Vec::from_iter(format.pairings().take(20 * size));
                let boards =
                    BTreeSet::from_iter(games.iter().map(|own| format.seed_of(own.number)));
                assert_eq!(boards.len(), 20);
                for set in games.chunks(size) {
                    assert_eq!(format.seed_of(set[0].number), format.seed_of(set[size - 1].number));
                    let on =
                        |seat: usize| BTreeSet::from_iter(set.iter().map(|own| own.seats[seat]));
                    assert!((0..seats).all(|seat| on(seat) == on(0)) && on(0).len() == size);
                    assert!(!is_gauntlet || on(0).contains(&0));
                }
            }
        }
    }
}
