//! A random number generator whose output stays the same when dependencies are updated.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng},
};

/// ChaCha8, keyed by the seed. We implement ranges and shuffles ourselves, because the algorithms
/// in `rand` change between versions.
#[derive(Clone, Debug)]
pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    /// Creates a generator. Different streams of the same seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream);
        Self(chacha)
    }

    /// Returns a number below `bound`, or 0 if `bound` is 0. It always consumes one 32-bit word,
    /// and its bias is less than `bound / 2^32`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Returns how many words have been consumed, which identifies the generator's state in a
    /// checksum.
    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the top 16 bits of the first four words, which is what `below(1 << 16)` yields.
    fn top_halves(seed: u64, stream: u64) -> [u32; 4] {
        let mut rng = Rng::new(seed, stream);
        [(); 4].map(|()| rng.below(1 << 16))
    }

    #[test]
    fn draws_are_the_words_of_chacha8() {
        assert_eq!(top_halves(0, 0), [0x2fef, 0xd640, 0xe8b8, 0xa1a5]);
        assert_eq!(top_halves(0x0123_4567_89ab_cdef, 0), [0x515d, 0x14c4, 0xcafb, 0x81be]);
        assert_eq!(top_halves(7, (1 << 32) + 5), [0x368d, 0xdc1e, 0x51bc, 0xda2c]);
    }

    #[test]
    fn shuffles_and_picks_never_change() {
        let mut rng = Rng::new(7, 0);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        assert_eq!(items, [3, 4, 0, 7, 2, 6, 5, 1]);
        assert_eq!(rng.pick(&items), Some(0));
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert_eq!(rng.position(), 9);
    }
}
