//! The evening's points, which a room keeps across its matches and games.

use std::cmp::Reverse;

use snakepit_rules::{Player, Seat};

use super::{command::MemberId, member::Member, room_match::RoomMatch, state::Room};
use crate::secret::Hashed;

/// What each winner gets in a game that is no contest, such as Bomber.
const COOPERATIVE_POINTS: u32 = 2;
/// The most standings that are kept for players who have left. The lowest are dropped first.
const MAX_ABSENT: usize = 32;

#[derive(Clone, Default)]
pub struct Evening {
    pub standings: Vec<Standing>,
    /// The points that win the evening, or 0 for no goal.
    pub goal: u32,
    /// How many matches have counted.
    pub matches: u32,
}

/// One player's points.
#[derive(Clone, Default)]
pub struct Standing {
    /// This is `None` for a built-in bot, which is recognised by its name.
    pub member: Option<MemberId>,
    pub name: String,
    /// The player key, by which a player who has left is recognised on returning.
    pub key: Option<Hashed>,
    pub bot: bool,
    /// The player's seat in the current match, if that seat can earn points.
    pub seat: Option<Seat>,
    pub points: u32,
    /// The points from the last match that counted.
    pub gained: u32,
}

impl Evening {
    /// Returns whether somebody has reached the goal.
    pub fn is_over(&self) -> bool {
        self.goal > 0 && self.standings.iter().any(|standing| standing.points >= self.goal)
    }

    /// Starts a new evening with the same goal.
    pub(super) fn reset(&mut self) {
        *self = Self { goal: self.goal, ..Self::default() };
    }

    /// Adds the points of a match that has ended.
    pub(super) fn count(&mut self, current: &RoomMatch) {
        let scoring = Vec::from_iter(self.standings.iter().filter_map(|standing| standing.seat));
        if scoring.is_empty() {
            return;
        }
        let seats = 0..current.roster.len() as Seat;
        let players = Vec::from_iter(seats.map(|seat| current.game.game().player(seat)));
        let is_contest = current.game.mode().contest;
        self.matches = self.matches.saturating_add(1);
        for standing in &mut self.standings {
            let seat = standing.seat.take();
            standing.gained = seat.map_or(0, |seat| points(&players, seat, &scoring, is_contest));
            standing.points = standing.points.saturating_add(standing.gained);
        }
    }
}

/// Returns what a seat earns: a point for each of the `scoring` seats that finished behind it, and
/// one more for a win. A team finishes where its best player does.
pub(super) fn points(players: &[Player], seat: Seat, scoring: &[Seat], is_contest: bool) -> u32 {
    let team_of = |seat: Seat| {
        let seat = usize::from(seat);
        let team = players.get(seat).map_or(0, |player| player.team);
        let is_mate = move |&(other, player): &(usize, &Player)| {
            other == seat || team != 0 && player.team == team
        };
        players.iter().enumerate().filter(is_mate).map(|(_, player)| player)
    };
    let has_won = team_of(seat).any(|player| player.fate.is_some_and(|fate| fate.won));
    if !is_contest {
        return if has_won { COOPERATIVE_POINTS } else { 0 };
    }
    let place = |seat| team_of(seat).map(|player| player.place).min();
    let behind = scoring.iter().filter(|&&other| place(other) > place(seat)).count();
    behind as u32 + u32::from(has_won)
}

/// Gives a standing to each seat that can earn points in the match that is beginning.
pub fn enrol(room: &mut Room, current: &RoomMatch) {
    if room.evening.is_over() {
        room.evening.reset();
    }
    let mut standings = std::mem::take(&mut room.evening.standings);
    standings.iter_mut().for_each(|standing| standing.seat = None);
    let people = current.roster.iter().filter(|player| !player.bot).count();
    let seats = (0..).zip(current.roster.iter());
    for (seat, player) in seats.filter(|(_, player)| !player.bot || people == 1) {
        let member = current.members.get(usize::from(seat)).copied().flatten();
        let is_own = |standing: &Standing| {
            standing.member == member && (member.is_some() || standing.name == player.name)
        };
        let earlier = standings.iter().position(is_own).map(|index| standings.remove(index));
        standings.push(Standing {
            member,
            name: player.name.clone(),
            key: member.and_then(|id| room.member(id).ok()?.identity.key),
            bot: player.bot,
            seat: Some(seat),
            ..earlier.unwrap_or_default()
        });
    }
    standings.sort_by_key(|standing| Reverse(standing.points));
    let mut absent = 0;
    standings.retain(|standing| {
        let is_absent = standing.seat.is_none() && !room.has_holder_of(standing);
        absent += usize::from(is_absent);
        !is_absent || standing.points > 0 && absent <= MAX_ABSENT
    });
    room.evening.standings = standings;
}

/// Gives a joining member the points with which the same player has left the room.
pub fn give_back_points(room: &mut Room, member: &Member) {
    let who = &member.identity;
    let is_own = |(_, standing): &(usize, &Standing)| {
        who.key.is_some()
            && (standing.key, standing.bot) == (who.key, who.bot)
            && !room.has_holder_of(standing)
    };
    let own = room.evening.standings.iter().enumerate().filter(is_own);
    let best = own.min_by_key(|(_, standing)| standing.name != who.name()).map(|(index, _)| index);
    if let Some(standing) = best.and_then(|index| room.evening.standings.get_mut(index)) {
        standing.member = Some(member.id);
    }
}

impl Room {
    fn has_holder_of(&self, standing: &Standing) -> bool {
        standing.member.is_some_and(|id| self.member(id).is_ok())
    }

    /// Returns the evening as members see it: with the most points first, with the people who have
    /// not played yet, and without the ids of those who have left.
    pub(super) fn shown_evening(&self) -> Evening {
        let mut evening = self.evening.clone();
        for standing in &mut evening.standings {
            standing.member = standing.member.filter(|&id| self.member(id).is_ok());
        }
        for (seat, person) in self.players().enumerate().filter(|(_, own)| !own.identity.bot) {
            if evening.standings.iter().all(|standing| standing.member != Some(person.id)) {
                let given = person.identity.participant(Some(seat)).name;
                let name = person.numbered_name.clone().unwrap_or(given);
                let member = Some(person.id);
                evening.standings.push(Standing { member, name, ..Standing::default() });
            }
        }
        evening.standings.sort_by_key(|own| (Reverse(own.points), own.bot, own.member));
        evening
    }
}
