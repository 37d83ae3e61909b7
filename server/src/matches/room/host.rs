//! What only a room's host may do, and who is the host next.

use std::time::Duration;

use snakepit_rules::{Intervention, Strength};

use super::{
    command::{Effect, MemberId, Time},
    entry,
    member::Member,
    running,
    state::{Phase, Room},
    waiting,
};
use crate::{
    error::{Error, Result},
    results::Unranked,
    rulebook::Options,
};

/// What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub locked: Option<bool>,
    pub held: Option<bool>,
    /// All the options, checked, and the length of a turn with them.
    pub options: Option<(Options, Duration)>,
    pub bots: Option<u32>,
    pub bot_strength: Option<Strength>,
}

pub fn change(room: &mut Room, id: MemberId, change: Change, now: Time) -> Result<()> {
    let Change { locked, held, options, bots, bot_strength } = change;
    let (mode, seats) = (room.settings.mode, room.settings.max_players);
    let alters_the_match = options.is_some() || bots.is_some() || bot_strength.is_some();
    let is_between_matches = matches!(room.phase, Phase::Waiting { .. } | Phase::Stopped);
    match bots {
        _ if room.host != id => return Err(Error::OnlyHostChanges),
        _ if alters_the_match && (room.settings.alone || !is_between_matches) => {
            return Err(Error::OnlyBetweenMatches);
        }
        Some(_) if !mode.contest => return Err(Error::NoBotsInMode { title: mode.title.into() }),
        Some(bots) if bots as usize > usize::from(seats) - room.players().count() => {
            return Err(Error::TooManyBots { seats });
        }
        _ => {}
    }
    let settings = &mut room.settings;
    let is_released = settings.held && held == Some(false);
    settings.locked = locked.unwrap_or(settings.locked);
    settings.held = held.unwrap_or(settings.held);
    settings.bots = bots.map(|bots| bots as u8).or(settings.bots);
    settings.bot_strength = bot_strength.unwrap_or(settings.bot_strength);
    if let Some(options) = options {
        (settings.options, settings.interval) = options;
        settings.undecided.clear();
    }
    // Everybody gets the time to see what they are going to play.
    if alters_the_match || is_released {
        waiting::wait_afresh(room, now);
    }
    Ok(())
}

pub fn remove(
    room: &mut Room,
    id: MemberId,
    other: MemberId,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if room.host != id {
        return Err(Error::OnlyHostRemoves);
    }
    if other == id {
        return Err(Error::HostRemovesSelf);
    }
    let member = room.member(other).map_err(|_| Error::UnknownMember)?;
    let is_playing = !member.has_result && room.play().is_some_and(|play| !play.is_over());
    match member.seat.filter(|_| is_playing).map(Intervention::Finish) {
        Some(ending) if room.is_before_the_first_turn() => {
            waiting::call_off(room, other, ending, now, effects);
        }
        Some(ending) => go_on_without(room, other, ending, effects),
        None => {}
    }
    entry::expel(room, other, Error::Removed, now, effects)
}

/// Nobody may gain a rank or a bet by a removal, and the one who is removed keeps their score.
fn go_on_without(
    room: &mut Room,
    removed: MemberId,
    ending: Intervention,
    effects: &mut Vec<Effect>,
) {
    running::end_only(room, removed, ending, effects);
    if let Some(play) = &mut room.play {
        play.unranked.get_or_insert(Unranked::AfterRemoval);
    }
    running::follow_match(room, effects);
}

/// Gives the room to whoever has been there longest: people before bots, those who are present
/// before those who are away, and players before spectators.
pub fn pass_on(room: &mut Room, now: Time) {
    let rank = |member: &&Member| (member.identity.bot, !member.is_attending(), member.spectator);
    room.host = room.members.iter().min_by_key(rank).map_or(room.host, |heir| heir.id);
    // The heir may be a program that never says "start".
    if std::mem::take(&mut room.settings.held) {
        waiting::wait_afresh(room, now);
    }
}
