//! How members end their games early, leave the room, or time out.

use snakepit_rules::{Intervention, Seat};

use super::{
    absence,
    command::{Effect, MemberId, Time},
    host,
    member::Member,
    running,
    state::Room,
    waiting,
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
};

/// When a seat hold expires, the games of players whose holds would expire within the next
/// `hold / SAME_MOMENT` end too. Players who share a screen lose their streams a moment apart, and
/// the last to time out must not win.
const SAME_MOMENT: u32 = 8;

/// Why a player's game ends early.
#[derive(Clone, Copy)]
pub enum Quit {
    Finish,
    Abandon,
}

impl Quit {
    fn of_seat(self, seat: Seat) -> Intervention {
        match self {
            Self::Finish => Intervention::Finish(seat),
            Self::Abandon => Intervention::Abandon(seat),
        }
    }

    fn of_everyone(self) -> Intervention {
        match self {
            Self::Finish => Intervention::DrawFinished,
            Self::Abandon => Intervention::DrawAbandoned,
        }
    }
}

/// Ends a member's game early. Fails if the member had no game, and so has no result.
pub fn end_game(room: &mut Room, id: MemberId, quit: Quit, now: Time) -> Result<()> {
    let &Member { seat, is_away: was_away, .. } = room.member(id)?;
    if let Some(seat) = seat {
        if waiting::is_decided_without(room, seat) {
            waiting::cancel_match(room, id, quit.of_seat(seat), now);
        } else {
            running::intervene(room, quit.of_seat(seat));
        }
        // A shared room resumes, because the player who paused it may be the one who quit.
        room.paused &= room.settings.alone || was_away;
    }
    if room.member(id)?.has_result { Ok(()) } else { Err(Error::NoSeat) }
}

/// Finishes a member's game together with the games of those who hold these tokens.
pub fn finish_with(room: &mut Room, id: MemberId, tokens: &[Hashed]) {
    end_together(room, |member| member.id == id || tokens.contains(&member.token), Quit::Finish);
}

/// Ends the games of rivals who quit at the same moment, so that none of them wins by being the
/// last to go. Does nothing if the order can't matter; `end_game` then ends each game separately.
fn end_together(room: &mut Room, quits: impl Fn(&Member) -> bool, quit: Quit) {
    let is_contested = room.settings.mode.contest && !room.is_before_the_first_turn();
    let Some(current) =
        room.current_match.as_mut().filter(|current| is_contested && !current.is_over())
    else {
        return;
    };
    let quitters =
        Vec::from_iter(room.members.iter().filter(|&own| quits(own)).map(|own| own.seat));
    let players = (0..).zip(current.scene().players).filter(|(_, player)| player.fate.is_none());
    let (mut leaving, staying): (Vec<_>, Vec<_>) =
        players.partition(|&(seat, _)| quitters.contains(&Some(seat)));
    if leaving.len() < 2 {
        return;
    }
    if staying.is_empty() {
        current.game.intervene(quit.of_everyone());
    }
    // Each quitter gets the worst place that is still free, so the weakest must quit first. Players
    // with a teammate who stays quit before all others. Otherwise their team could win when its last
    // rival quits, and they would share that win.
    leaving.sort_by_key(|(_, player)| {
        let has_team_left = staying.iter().any(|(_, other)| other.team == player.team);
        (!has_team_left, player.length, player.score)
    });
    for (seat, _) in leaving {
        current.game.intervene(quit.of_seat(seat));
    }
    room.paused = false;
    running::after_match_change(room);
}

pub fn leave(room: &mut Room, id: MemberId, quit: Quit, now: Time) {
    let is_player = room.member(id).is_ok_and(|member| !member.spectator);
    // In a refereed room the game does not end, because the referee keeps playing the empty seat.
    if !room.is_refereed {
        // This fails for a spectator, who has no game to end.
        let _ = end_game(room, id, quit, now);
    }
    room.members.retain(|member| member.id != id);
    room.effects.push(Effect::Left(id));
    if room.is_refereed {
        return;
    }
    if is_player {
        waiting::update_lineup(room, now);
    }
    if room.host == id {
        host::choose_new_host(room, now);
    }
    if room.members.is_empty() {
        running::remove_match(room);
        room.closed = Some(room.why_gone(id));
    }
}

/// Ends the games of the members who have been without a stream for too long.
pub fn expire_seats(room: &mut Room, now: Time) {
    let times = room.settings.times;
    let hold = if room.settings.alone { times.idle } else { times.seat_hold };
    let hold_in_match = if room.is_paused_at_leisure() { times.pause.max(hold) } else { hold };
    let is_gone_by = |member: &Member, time| {
        let is_held = member.seat.is_some() && !member.identity.bot;
        let hold = if is_held { hold_in_match } else { hold };
        !member.is_away && member.away_since.is_some_and(|since| since + hold <= time)
    };
    let gone = room.members.iter().filter(|member| is_gone_by(member, now));
    let gone: Vec<_> = gone.map(|member| member.id).collect();
    if gone.is_empty() {
        return;
    }
    if room.settings.alone && room.can_be_restored() && room.players().all(|own| own.may_sleep) {
        // The game waits in the database, where it holds none of its address's permits.
        room.suspend(Error::HeldElsewhere);
        return;
    }
    let soon = now + hold / SAME_MOMENT;
    end_together(room, |member| is_gone_by(member, soon), Quit::Abandon);
    for id in gone {
        if room.member(id).is_ok_and(|member| room.waits_for(member)) {
            absence::go_away(room, id, now);
        } else if room.settings.ticks() {
            leave(room, id, Quit::Abandon, now);
        } else {
            // On the client's clock the member stays, so that the token can still fetch the result.
            let _ = end_game(room, id, Quit::Abandon, now);
        }
    }
}
