//! Encodes the differences between two sequences of numbers. Most numbers stay the same, so each
//! difference is a pair: how many numbers to skip, and what to add to the next number.

use super::MalformedChange;

#[derive(Default)]
pub struct CorrectionWriter {
    pairs: Vec<i32>,
    /// How many numbers have been equal since the last pair.
    skipped: i32,
}

impl CorrectionWriter {
    /// Compares the next numbers of the two sequences.
    pub fn compare(&mut self, old: &[i32], new: &[i32]) {
        for (&old, &new) in old.iter().zip(new) {
            if old == new {
                self.skipped += 1;
            } else {
                self.pairs.extend([self.skipped, new.wrapping_sub(old)]);
                self.skipped = 0;
            }
        }
    }

    pub fn finish(self) -> Vec<i32> {
        self.pairs
    }
}

pub struct CorrectionReader<'a> {
    /// The pairs that have not been applied yet.
    pairs: &'a [i32],
    /// How many numbers have been skipped since the last pair.
    skipped: i32,
}

impl<'a> CorrectionReader<'a> {
    pub fn new(pairs: &'a [i32]) -> Self {
        Self { pairs, skipped: 0 }
    }

    /// Corrects the next numbers of the sequence.
    pub fn apply(&mut self, numbers: &mut [i32]) {
        for number in numbers {
            match self.pairs {
                [skip, difference, rest @ ..] if *skip == self.skipped => {
                    *number = number.wrapping_add(*difference);
                    *self = Self::new(rest);
                }
                _ => self.skipped += 1,
            }
        }
    }

    /// Fails if a correction has found no number.
    pub fn finish(self) -> Result<(), MalformedChange> {
        if self.pairs.is_empty() { Ok(()) } else { Err(MalformedChange) }
    }
}
