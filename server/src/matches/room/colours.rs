//! Gives each player a colour of their own, which they keep for as long as they are in the room.

use super::{member::Member, state::Room};
use crate::identity::LAST_COLOUR;

/// Gives a colour to each player who has none. A wish is granted unless another player has wished
/// for that colour first. A player who only happened to have that colour gets another.
pub fn share_out(room: &mut Room) {
    let mut players = Vec::from_iter(room.members.iter_mut().filter(|member| !member.spectator));
    let granted = |own: &Member| own.identity.colour.filter(|_| own.identity.colour == own.colour);
    let new_wish = |own: &Member| own.identity.colour.filter(|_| own.colour.is_none());
    let claims = [granted, new_wish, |own: &Member| own.colour]
        .map(|claim| Vec::from_iter(players.iter().map(|player| claim(player))));
    let colours = assign(players.len(), &claims);
    players.iter_mut().zip(colours).for_each(|(player, colour)| player.colour = colour);
}

impl Room {
    /// Returns the colour of each seat, if the next match has this many. Bots take the colours of
    /// absent players only if no others are left.
    pub(super) fn next_colours(&self, seats: usize) -> Vec<u8> {
        let own = Vec::from_iter(self.next_players().iter().map(|player| player.colour));
        let unused = (1..=LAST_COLOUR).map(Some);
        let unused = unused.filter(|&colour| self.players().all(|player| player.colour != colour));
        let claims = Vec::from_iter(own.into_iter().chain(unused));
        assign(seats, &[claims]).into_iter().map(Option::unwrap_or_default).collect()
    }
}

/// Returns different colours for `count` players. Each list of `claims` has a colour for each
/// player, and earlier lists go first. A player who is left gets the first free colour.
fn assign(count: usize, claims: &[Vec<Option<u8>>]) -> Vec<Option<u8>> {
    let mut colours = vec![None; count];
    let claims = claims.iter().flat_map(|list| list.iter().copied().zip(0..count));
    let any = (0..count).flat_map(|index| (1..=LAST_COLOUR).map(move |any| (Some(any), index)));
    for (colour, index) in claims.chain(any) {
        if colours[index].is_none() && !colours.contains(&colour) {
            colours[index] = colour;
        }
    }
    colours
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn all_players_differ_whatever_they_claim(
            count in 0..=usize::from(LAST_COLOUR),
            claims in vec(vec(option::of(1..=LAST_COLOUR), 0..30), 0..3),
        ) {
            let colours = BTreeSet::from_iter(assign(count, &claims).into_iter().flatten());
            prop_assert_eq!(colours.len(), count);
        }
    }
}
