//! Computes a checksum of a game's state that is the same on every machine.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::Player;

/// An FNV-1a hash of little-endian numbers. `std::hash::Hash` is not used, as it depends on the
/// platform.
#[derive(Default)]
pub(crate) struct Checksum(FnvHasher);

impl Checksum {
    pub fn add(&mut self, number: impl Into<u64>) -> &mut Self {
        self.0.write(&number.into().to_le_bytes());
        self
    }

    /// Adds a list of numbers and then its length, so that the boundary between two lists affects
    /// the hash.
    pub fn add_all<N: Into<u64>>(&mut self, numbers: impl IntoIterator<Item = N>) -> &mut Self {
        let mut count = 0_u64;
        for number in numbers {
            self.add(number);
            count += 1;
        }
        self.add(count)
    }

    pub fn add_player(&mut self, player: &Player) -> &mut Self {
        let fate = player.fate.map(|fate| [fate.cause as u32, fate.turn, fate.won.into()]);
        self.add(player.score).add(player.length).add_all(fate.into_iter().flatten())
    }

    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}
