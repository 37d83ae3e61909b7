//! Admits new and returning members to a room, and expels members from it.

use super::{
    absence, colours,
    command::{MemberId, Time},
    evening,
    member::Member,
    quitting::{self, Quit},
    state::Room,
    waiting,
};
use crate::{
    error::{Error, Result},
    identity::{Identity, Tag},
    lookalikes::{Look, Names},
    secret::Hashed,
};

/// A member who has not opened a stream this long after joining is assumed to have crashed.
const CONNECT_TIMEOUT: Time = Time::from_secs(3);
/// The most expelled members that a room remembers. The oldest is forgotten first.
const MAX_EXPELLED: usize = 64;

#[derive(Clone)]
pub struct Newcomer {
    pub identity: Identity,
    pub token: Hashed,
    pub spectator: bool,
    pub address: Option<Tag>,
    /// True if the per-address limits don't apply to this player.
    pub is_exempt: bool,
}

/// A member who was removed by the host, or banned.
pub struct Expelled {
    pub id: MemberId,
    pub identity: Identity,
    pub address: Option<Tag>,
    /// This is `None` in a room that release 0.2.0 stored.
    pub token: Option<Hashed>,
    pub reason: Error,
}

impl Expelled {
    /// Returns whether the newcomer seems to be this expelled member. In a private room a matching
    /// address is not enough, because a whole school class may share an address.
    fn matches(&self, newcomer: &Newcomer, is_public: bool) -> bool {
        let old = &self.identity;
        let new = &newcomer.identity;
        let has_same_name = || match old.name() {
            "" => new.name().is_empty() && old.key == new.key,
            name => Look::of(name).resembles(&Look::of(new.name())),
        };
        old.key.is_some() && old.key == new.key
            || self.address == newcomer.address
                && (is_public && !newcomer.is_exempt || has_same_name())
    }
}

impl Room {
    /// Returns the disconnected member that `who` may rejoin as. A member with the same player key
    /// who is still connected, or has only just joined, is not returned: that is another browser
    /// window or another person.
    pub fn held_for(&self, who: &Identity, spectator: bool, now: Time) -> Option<MemberId> {
        let has_other_name = |member: &&Member| member.identity.name() != who.name();
        let is_disconnected = |member: &&Member| match member.away_since {
            Some(_) if member.has_attended => true,
            Some(since) => since + CONNECT_TIMEOUT <= now && !has_other_name(member),
            None => false,
        };
        let own = self.members.iter().filter(|member| {
            let Identity { key, bot, .. } = member.identity;
            key.is_some() && (key, bot, member.spectator) == (who.key, who.bot, spectator)
        });
        own.filter(is_disconnected).min_by_key(has_other_name).map(|member| member.id)
    }

    /// Returns whether a public room can seat this many more players. `address` is where they come
    /// from, or `None` if the per-address limits don't apply to them.
    pub fn has_seats_for(&self, newcomers: usize, address: Option<Tag>) -> bool {
        let settings = &self.settings;
        let neighbours = self.players().filter(|player| player.address == address).count();
        self.players().count() + newcomers <= settings.max_players.into()
            && (address.is_none() || neighbours + newcomers <= settings.seats_per_address as usize)
    }

    /// Returns the id and token of each expelled member.
    pub fn expelled(&self) -> impl Iterator<Item = (MemberId, Hashed)> {
        self.expelled.iter().filter_map(|expelled| Some((expelled.id, expelled.token?)))
    }

    pub fn why_expelled(&self, id: MemberId) -> Option<&Error> {
        self.expelled.iter().find(|expelled| expelled.id == id).map(|expelled| &expelled.reason)
    }

    /// Returns the error that ends the stream of a former member.
    pub fn why_gone(&self, id: MemberId) -> Error {
        self.why_expelled(id).cloned().unwrap_or(Error::UnknownRoomToken)
    }
}

pub fn join(room: &mut Room, newcomer: Newcomer, now: Time) -> Result<()> {
    if let Some(id) = room.held_for(&newcomer.identity, newcomer.spectator, now) {
        let member = room.member_mut(id)?;
        member.token = newcomer.token;
        member.address = newcomer.address;
        member.away_since = Some(now);
        member.has_attended = false;
        absence::come_back(room, id, now);
        return Ok(());
    }
    check_admission(room, &newcomer)?;
    let had_no_timer = room.starts_at().is_none();
    let mut member = Member::new(room.next_member, newcomer, now);
    let typed = member.identity.name();
    if !member.spectator && !room.settings.alone && !typed.is_empty() {
        let shown = Names::of(room.players().map(Member::shown_name)).take(typed);
        member.numbered_name = (shown != typed).then_some(shown);
    }
    // A bot that has inherited the host's role gives it up to the next person who joins.
    let is_stand_in = |host: &Member| host.id > 0 && host.identity.bot && !member.identity.bot;
    if room.member(room.host).ok().is_none_or(is_stand_in) {
        room.host = member.id;
    }
    let is_player = !member.spectator;
    if is_player {
        evening::give_back_points(room, &member);
    }
    // There can be thousands of solo rooms, and none needs space for a second member.
    room.members.reserve_exact(usize::from(room.settings.alone));
    room.members.push(member);
    room.next_member += 1;
    if is_player {
        colours::share_out(room);
        waiting::update_lineup(room, now);
    }
    if had_no_timer {
        waiting::restart_wait(room, now);
    }
    Ok(())
}

fn check_admission(room: &Room, newcomer: &Newcomer) -> Result<()> {
    let settings = &room.settings;
    let is_public = !settings.private;
    let mut removed = room.expelled.iter().filter(|expelled| expelled.reason == Error::Removed);
    if removed.any(|expelled| expelled.matches(newcomer, is_public)) {
        return Err(Error::Removed);
    }
    if settings.locked {
        return Err(Error::RoomLocked);
    }
    if newcomer.spectator {
        let spectators = room.members.len() - room.players().count();
        let has_place = spectators < settings.max_spectators as usize;
        return if has_place { Ok(()) } else { Err(Error::TooManySpectators) };
    }
    if !room.has_free_seat() {
        return Err(Error::SeatsTaken { seats: settings.capacity() });
    }
    let neighbours = room.players().filter(|player| player.address == newcomer.address).count();
    if is_public && !newcomer.is_exempt && neighbours >= settings.seats_per_address as usize {
        return Err(Error::SeatsOfAddress { limit: settings.seats_per_address });
    }
    Ok(())
}

/// Expels a member, and remembers why. A game in progress is finished, and its score counts.
pub fn expel(room: &mut Room, id: MemberId, reason: Error, now: Time) -> Result<()> {
    let &Member { ref identity, address, token, .. } = room.member(id)?;
    let expelled = Expelled { id, identity: identity.clone(), address, token: Some(token), reason };
    if room.expelled.len() == MAX_EXPELLED {
        room.expelled.remove(0);
    }
    room.expelled.push(expelled);
    quitting::leave(room, id, Quit::Finish, now);
    Ok(())
}
