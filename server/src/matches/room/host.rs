//! The actions that only a room's host may take, and the choice of the next host.

use snakepit_rules::{Intervention, Strength};

use super::{
    command::{MemberId, OptionChoice, Time},
    entry,
    member::Member,
    restart, running,
    settings::RoomSettings,
    state::{Phase, Room},
    waiting,
};
use crate::{
    error::{Error, Result},
    results::Unranked,
};

/// A host's change to a room's settings. A field that is `None` leaves its setting unchanged.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub locked: Option<bool>,
    pub held: Option<bool>,
    /// Another game, as the settings that a new room for that game would have.
    pub game: Option<RoomSettings>,
    pub options: Option<OptionChoice>,
    pub bots: Option<u32>,
    pub bot_strength: Option<Strength>,
    pub goal: Option<u32>,
    pub reset_points: bool,
}

pub fn change(room: &mut Room, id: MemberId, change: Change, now: Time) -> Result<()> {
    let Change { locked, held, game, options, bots, bot_strength, goal, reset_points } = change;
    let &RoomSettings { mode, max_players: seats, .. } = game.as_ref().unwrap_or(&room.settings);
    let free_seats = usize::from(seats).saturating_sub(room.headcount());
    let is_other_game = game.is_some();
    let alters_the_match =
        is_other_game || options.is_some() || bots.is_some() || bot_strength.is_some();
    let needs_a_break = alters_the_match || goal.is_some() || reset_points;
    let is_between_matches = matches!(room.phase, Phase::Waiting { .. } | Phase::Stopped);
    match bots {
        _ if room.host() != id => return Err(Error::OnlyHostChanges),
        _ if needs_a_break && (room.settings.alone || !is_between_matches) => {
            return Err(Error::OnlyBetweenMatches);
        }
        Some(_) if !mode.contest => return Err(Error::NoBotsInMode { title: mode.title_phrase() }),
        Some(bots) if bots as usize > free_seats => {
            return Err(Error::TooManyBots { seats });
        }
        _ => {}
    }
    room.evening.goal = goal.unwrap_or(room.evening.goal);
    if reset_points {
        room.evening.reset();
    }
    let settings = &mut room.settings;
    if let Some(game) = game {
        settings.switch_to(game);
    }
    let is_released = settings.held && held == Some(false);
    settings.locked = locked.unwrap_or(settings.locked);
    settings.held = held.unwrap_or(settings.held);
    settings.bots = bots.map(|bots| bots as u8).or(settings.bots);
    settings.bot_strength = bot_strength.unwrap_or(settings.bot_strength);
    if let Some(choice) = options {
        settings.options = choice.options;
        settings.interval = choice.interval;
        settings.undecided = choice.undecided;
    }
    if is_other_game {
        // The finished match is removed, because a room's frames must be of the room's game.
        restart::reopen(room, now);
        room.members.iter_mut().for_each(|member| member.is_ready = false);
    }
    // The wait starts again, so that everybody has time to see the new settings.
    if alters_the_match || is_released {
        waiting::restart_wait(room, now);
    }
    Ok(())
}

pub fn remove(room: &mut Room, id: MemberId, other: MemberId, now: Time) -> Result<()> {
    if room.host() != id {
        return Err(Error::OnlyHostRemoves);
    }
    if other == id {
        return Err(Error::HostRemovesSelf);
    }
    // A stand-in must not take the room from a host who is away.
    if other == room.host {
        return Err(Error::OnlyHostRemoves);
    }
    let member = room.member(other).map_err(|_| Error::UnknownMember)?;
    let is_playing =
        !member.has_result && room.current_match().is_some_and(|current| !current.is_over());
    let seat = member.seat.filter(|_| is_playing);
    if let Some(current) = &mut room.current_match {
        current.removed.extend(seat);
    }
    match seat.map(Intervention::Finish) {
        Some(ending) if room.is_before_the_first_turn() => {
            waiting::cancel_match(room, other, ending, now);
        }
        Some(ending) => continue_without(room, other, ending),
        None => {}
    }
    entry::expel(room, other, Error::Removed, now)
}

/// Continues the match without a removed player, who keeps their score. Bets are refunded and the
/// other results are unranked, so that nobody profits from a removal.
fn continue_without(room: &mut Room, removed: MemberId, ending: Intervention) {
    running::end_only(room, removed, ending);
    if let Some(current) = &mut room.current_match {
        current.unranked.get_or_insert(Unranked::AfterRemoval);
    }
    running::after_match_change(room);
}

/// Orders the candidates for host, best first: people before bots, then connected members before
/// disconnected ones, and then players before spectators. Among equals, the first to join is chosen.
fn rank(member: &&Member) -> impl Ord + use<> {
    (member.identity.bot, !member.is_attending(), member.spectator)
}

/// Lends the host's powers to another member for as long as the host is away.
pub fn choose_stand_in(room: &mut Room) {
    let is_needed = room.member(room.host).is_ok_and(|host| host.is_away);
    let candidates = room.members.iter().filter(|member| is_needed && !member.is_away);
    room.stand_in = candidates.min_by_key(rank).map(|member| member.id);
}

/// Chooses a new host after the host has left.
pub fn choose_new_host(room: &mut Room, now: Time) {
    room.host = room.members.iter().min_by_key(rank).map_or(room.host, |heir| heir.id);
    // `held` is cleared so that matches start by the timer again. The new host may be a bot, which
    // would never start a match.
    if std::mem::take(&mut room.settings.held) {
        waiting::restart_wait(room, now);
    }
}
