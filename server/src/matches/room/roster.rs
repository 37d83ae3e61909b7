//! Decides who plays the next match, and under which names.

use std::cmp::Reverse;

use snakepit_rules::Participant;

use super::{command::Lineup, member::Member, state::Room};
use crate::{lookalikes::Names, matches::bots};

impl Room {
    /// Returns the players of the next match, in the order of joining. If the game has too few
    /// seats, they go to those who have not played for longest.
    pub(super) fn next_players(&self) -> Vec<&Member> {
        let mut players = Vec::from_iter(self.present_players());
        players.sort_by_key(|player| (player.last_match, Reverse(player.times_benched)));
        players.truncate(self.settings.max_players.into());
        players.sort_by_key(|player| player.id);
        players
    }

    /// Returns how many built-in bots a match would have if it began now.
    pub(super) fn bots(&self) -> usize {
        let settings = &self.settings;
        let players = self.headcount();
        let short_of = |seats: u8| usize::from(seats).saturating_sub(players);
        match settings.bots {
            Some(bots) => short_of(settings.max_players).min(bots.into()),
            None if settings.mode.contest || players == 0 => short_of(settings.wanted_players),
            None => 0,
        }
    }

    pub(super) fn has_enough_players(&self) -> bool {
        self.headcount() + self.bots() >= self.settings.mode.seats.min.into()
    }
}

/// Returns the lineup of the next match: the players in the order of joining, and then the bots.
pub fn lineup(room: &Room) -> Lineup {
    let settings = &room.settings;
    let players = room.next_players().into_iter().enumerate();
    let mut roster: Vec<_> = players
        .map(|(seat, member)| member.identity.participant((!settings.alone).then_some(seat)))
        .collect();
    let bots = room.bots();
    roster.extend((roster.len()..).take(bots).map(bots::participant));
    Lineup {
        shown: if settings.alone { roster.clone() } else { shown(room, &roster) },
        roster,
        bots: bots as u8,
        chosen_seed: settings.seed.map(|seed| seed.wrapping_add(room.match_number.into())),
    }
}

/// Returns the roster with its display names. A name that a player typed is kept, because any clash
/// was resolved when the player joined. A generated name, such as `Diamondback`, gets a number if it
/// clashes with another name.
fn shown(room: &Room, roster: &[Participant]) -> Vec<Participant> {
    let mut names = Names::of(room.players().map(Member::shown_name));
    let mut typed = room.next_players().into_iter().map(Member::shown_name);
    let show = |own: &Participant| {
        let typed = typed.next().filter(|name| !name.is_empty());
        Participant { name: typed.map_or_else(|| names.take(&own.name), Into::into), bot: own.bot }
    };
    roster.iter().map(show).collect()
}
