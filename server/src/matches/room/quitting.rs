//! How members end their games early, leave the room, or time out.

use snakepit_rules::{Intervention, Seat};

use super::{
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

/// Players at one screen lose their streams a moment apart. Seats whose holds end within this
/// fraction of a hold time out together.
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

/// Fails unless the member has a result afterwards.
pub fn end_game(
    room: &mut Room,
    id: MemberId,
    quit: Quit,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if let Some(seat) = room.member(id)?.seat {
        if waiting::is_decided_without(room, seat) {
            waiting::call_off(room, id, quit.of_seat(seat), now, effects);
        } else {
            running::intervene(room, quit.of_seat(seat), effects);
        }
        // Nobody may be left to end the pause.
        room.paused &= room.settings.alone;
    }
    if room.member(id)?.has_result { Ok(()) } else { Err(Error::NoSeat) }
}

/// Finishes a member's game together with the games of those who hold these tokens.
pub fn finish_with(room: &mut Room, id: MemberId, tokens: &[Hashed], effects: &mut Vec<Effect>) {
    end_together(
        room,
        |member| member.id == id || tokens.contains(&member.token),
        Quit::Finish,
        effects,
    );
}

/// Ends the games of rivals who quit in one moment, so that none of them wins by being the last to
/// go. It does nothing where the order can't matter, and `end_game` then ends each by itself.
fn end_together(
    room: &mut Room,
    quits: impl Fn(&Member) -> bool,
    quit: Quit,
    effects: &mut Vec<Effect>,
) {
    let is_contested = room.settings.mode.contest && !room.is_before_the_first_turn();
    let Some(play) = room.play.as_mut().filter(|play| is_contested && !play.is_over()) else {
        return;
    };
    let quitters =
        Vec::from_iter(room.members.iter().filter(|&one| quits(one)).map(|one| one.seat));
    let players = (0..).zip(play.scene().players).filter(|(_, player)| player.fate.is_none());
    let (mut leaving, staying): (Vec<_>, Vec<_>) =
        players.partition(|&(seat, _)| quitters.contains(&Some(seat)));
    if leaving.len() < 2 {
        return;
    }
    if staying.is_empty() {
        play.game.intervene(quit.of_everyone());
    }
    // Each takes the last place that is open, so the weakest goes first. Before them go those whose
    // team plays on, since they would share its win once its last rival had left.
    leaving.sort_by_key(|(_, player)| {
        let has_team_left = staying.iter().any(|(_, other)| other.team == player.team);
        (!has_team_left, player.length, player.score)
    });
    for (seat, _) in leaving {
        play.game.intervene(quit.of_seat(seat));
    }
    room.paused = false;
    running::follow_match(room, effects);
}

pub fn leave(room: &mut Room, id: MemberId, quit: Quit, now: Time, effects: &mut Vec<Effect>) {
    let is_player = room.member(id).is_ok_and(|member| !member.spectator);
    // A referee plays on for a seat whose member has left.
    if !room.is_refereed {
        // This fails for a spectator, who has no game to end.
        let _ = end_game(room, id, quit, now, effects);
    }
    room.members.retain(|member| member.id != id);
    effects.push(Effect::Left(id));
    if room.is_refereed {
        return;
    }
    if is_player {
        waiting::regroup(room, now);
    }
    if room.host == id {
        host::pass_on(room, now);
    }
    if room.members.is_empty() {
        running::put_away_match(room, effects);
        room.closed = Some(room.why_gone(id));
    }
}

/// Ends the games of the members who have been without a stream for too long.
pub fn drop_absentees(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    let times = room.settings.times;
    let hold = if room.settings.alone { times.idle } else { times.seat_hold };
    let is_gone_by =
        |member: &Member, time| member.away_since.is_some_and(|since| since + hold <= time);
    let gone = room.members.iter().filter(|member| is_gone_by(member, now));
    let gone: Vec<_> = gone.map(|member| member.id).collect();
    if !gone.is_empty() {
        let soon = now + hold / SAME_MOMENT;
        end_together(room, |member| is_gone_by(member, soon), Quit::Abandon, effects);
    }
    for id in gone {
        if room.settings.ticks() {
            leave(room, id, Quit::Abandon, now, effects);
        } else {
            // On the client's clock a token goes on giving its result.
            let _ = end_game(room, id, Quit::Abandon, now, effects);
        }
    }
}
