//! Who gets into a room: a newcomer, or one whose place is held, but nobody who was put out.

use super::{
    command::{Effect, MemberId, Time},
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

/// A ticket that has not been used for this long is not about to be.
const TIME_TO_ATTEND: Time = Time::from_secs(3);
/// Beyond this many, the first to have been put out is forgotten.
const MAX_EXPELLED: usize = 64;

#[derive(Clone)]
pub struct Entrant {
    pub identity: Identity,
    pub token: Hashed,
    pub spectator: bool,
    pub address: Option<Tag>,
    /// The limits for each address don't apply to this one.
    pub is_exempt: bool,
}

/// A member who was put out.
pub struct Expelled {
    pub id: MemberId,
    pub identity: Identity,
    pub address: Option<Tag>,
    /// `None` in a room that release 0.2.0 stored.
    pub token: Option<Hashed>,
    pub reason: Error,
}

impl Expelled {
    /// A class shares an address, so in a private room that alone keeps nobody out.
    fn is(&self, entrant: &Entrant, is_public: bool) -> bool {
        let (old, new) = (&self.identity, &entrant.identity);
        let has_same_name = || match old.name() {
            "" => new.name().is_empty() && old.key == new.key,
            name => Look::of(name).resembles(&Look::of(new.name())),
        };
        old.key.is_some() && old.key == new.key
            || self.address == entrant.address
                && (is_public && !entrant.is_exempt || has_same_name())
    }
}

impl Room {
    /// The place of a key whose window is gone. One that is in use, or has just been given out, is
    /// somebody else's on the same profile.
    pub fn held_for(&self, who: &Identity, spectator: bool, now: Time) -> Option<MemberId> {
        let has_other_name = |member: &&Member| member.identity.name() != who.name();
        let is_left = |member: &&Member| match member.away_since {
            Some(_) if member.has_attended => true,
            Some(since) => since + TIME_TO_ATTEND <= now && !has_other_name(member),
            None => false,
        };
        let own = self.members.iter().filter(|member| {
            let Identity { key, bot, .. } = member.identity;
            key.is_some() && (key, bot, member.spectator) == (who.key, who.bot, spectator)
        });
        own.filter(is_left).min_by_key(has_other_name).map(|member| member.id)
    }

    /// The members who were put out, each with the token that must go on telling them why.
    pub fn expelled(&self) -> impl Iterator<Item = (MemberId, Hashed)> {
        self.expelled.iter().filter_map(|expelled| Some((expelled.id, expelled.token?)))
    }

    pub fn why_expelled(&self, id: MemberId) -> Option<&Error> {
        self.expelled.iter().find(|expelled| expelled.id == id).map(|expelled| &expelled.reason)
    }

    /// What the stream of one who is no member any more ends with.
    pub fn why_gone(&self, id: MemberId) -> Error {
        self.why_expelled(id).cloned().unwrap_or(Error::UnknownRoomToken)
    }
}

pub fn join(room: &mut Room, entrant: Entrant, now: Time) -> Result<()> {
    if let Some(id) = room.held_for(&entrant.identity, entrant.spectator, now) {
        let member = room.member_mut(id)?;
        (member.token, member.address) = (entrant.token, entrant.address);
        (member.away_since, member.has_attended) = (Some(now), false);
        return Ok(());
    }
    check_admission(room, &entrant)?;
    let stood_still = room.starts_at().is_none();
    let mut member = Member::new(room.next_member, entrant, now);
    let typed = member.identity.name();
    if !member.spectator && !room.settings.alone && !typed.is_empty() {
        let shown = Names::of(room.players().map(Member::shown_name)).take(typed);
        member.numbered_name = (shown != typed).then_some(shown);
    }
    // A program that has inherited the room hands it to the first person.
    let is_stand_in = |host: &Member| host.id > 0 && host.identity.bot && !member.identity.bot;
    if room.member(room.host).ok().is_none_or(is_stand_in) {
        room.host = member.id;
    }
    let is_player = !member.spectator;
    room.members.reserve_exact(usize::from(room.settings.alone));
    room.members.push(member);
    room.next_member += 1;
    if is_player {
        waiting::regroup(room, now);
    }
    if stood_still {
        waiting::wait_afresh(room, now);
    }
    Ok(())
}

fn check_admission(room: &Room, entrant: &Entrant) -> Result<()> {
    let (settings, is_public) = (&room.settings, !room.settings.private);
    let mut removed = room.expelled.iter().filter(|expelled| expelled.reason == Error::Removed);
    if removed.any(|expelled| expelled.is(entrant, is_public)) {
        return Err(Error::Removed);
    }
    if settings.locked {
        return Err(Error::RoomLocked);
    }
    if entrant.spectator {
        let spectators = room.members.len() - room.players().count();
        let has_place = spectators < settings.max_spectators as usize;
        return if has_place { Ok(()) } else { Err(Error::TooManySpectators) };
    }
    if !room.has_free_seat() {
        return Err(Error::SeatsTaken { seats: settings.max_players });
    }
    let neighbours = room.players().filter(|player| player.address == entrant.address).count();
    if is_public && !entrant.is_exempt && neighbours >= settings.seats_per_address as usize {
        return Err(Error::SeatsOfAddress { limit: settings.seats_per_address });
    }
    Ok(())
}

/// Puts a member out, and notes why. A game in progress is finished, and its score counts.
pub fn expel(
    room: &mut Room,
    id: MemberId,
    reason: Error,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    let &Member { ref identity, address, token, .. } = room.member(id)?;
    let expelled = Expelled { id, identity: identity.clone(), address, token: Some(token), reason };
    if room.expelled.len() == MAX_EXPELLED {
        room.expelled.remove(0);
    }
    room.expelled.push(expelled);
    quitting::leave(room, id, Quit::Finish, now, effects);
    Ok(())
}
