//! Gives each seat a colour of its own, and respects the players' wishes where it can.

use super::state::Room;
use crate::identity::LAST_COLOUR;

impl Room {
    /// Returns the colour of each seat, if the next match has this many.
    pub(super) fn next_colours(&self, seats: usize) -> Vec<u8> {
        let mut wishes = Vec::from_iter(self.next_players().iter().map(|own| own.identity.colour));
        wishes.resize(seats, None);
        assign(&wishes)
    }
}

/// Grants the wishes in seat order. A seat that is left gets its usual colour, which is its number
/// plus one, or else the first free colour.
fn assign(wishes: &[Option<u8>]) -> Vec<u8> {
    let mut colours = vec![None; wishes.len()];
    let usual = (1..=LAST_COLOUR).map(Some).zip(0..wishes.len());
    let any =
        (0..wishes.len()).flat_map(|seat| (1..=LAST_COLOUR).map(move |any| (Some(any), seat)));
    for (colour, seat) in wishes.iter().copied().zip(0..).chain(usual).chain(any) {
        if colours[seat].is_none() && !colours.contains(&colour) {
            colours[seat] = colour;
        }
    }
    colours.into_iter().map(Option::unwrap_or_default).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_wish_comes_before_a_usual_colour_and_an_earlier_wish_before_a_later_one() {
        assert_eq!(assign(&[None, None, None]), [1, 2, 3]);
        assert_eq!(assign(&[None, Some(1), None]), [2, 1, 3]);
        assert_eq!(assign(&[Some(5), Some(5), Some(2)]), [5, 1, 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn all_seats_differ(wishes in vec(option::of(1..=LAST_COLOUR), 0..=LAST_COLOUR.into())) {
            let colours = BTreeSet::from_iter(assign(&wishes));
            prop_assert_eq!(colours.len(), wishes.len());
            prop_assert!(!colours.contains(&0));
        }
    }
}
