//! Finds the last turn at which a snake that lost could still have escaped.
//!
//! The review walks back from the snake's death. At each turn it tries the snake's other moves against
//! what the rivals really played. While all of them are proven to lose, the loss was already forced.
//! The proofs take the real game's food and hazards as given, and assume that no more appear once the
//! snake leaves its real path.

use super::{
    LAST_TURN, expert,
    field::{Field, LeagueSnake},
};
use crate::{Cause, Direction, Replay, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    /// The turn of the first scene without the snake.
    pub died_at: u32,
    /// It is `None` if the loss was forced from the start.
    pub escape: Option<Escape>,
}

/// A move that no search could prove to lose, at a turn after which the loss was forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    /// The turn of the scene in which the snake had the choice.
    pub turn: u32,
    pub played: Direction,
    pub better: Direction,
    /// True if the better move escapes what the rivals played, but loses to another reply.
    pub is_guess: bool,
}

/// Reviews how a seat lost a League match. Returns `None` if the seat's snake did not lose by dying,
/// or as soon as `keep_going` returns false.
pub fn review_loss(
    replay: &Replay,
    seat: Seat,
    mut keep_going: impl FnMut() -> bool,
) -> Option<Review> {
    let last_scene = replay.seek(u32::MAX).game().scene();
    let ruleset = last_scene.ruleset?;
    let player = last_scene.players.get(usize::from(seat))?;
    let is_solo = last_scene.players.len() == 1;
    let died_at = player.fate.filter(|fate| is_death(fate.cause))?.turn;
    if player.place == 1 && !is_solo {
        return None;
    }
    for turn in (0..died_at).rev() {
        let playback = replay.seek(turn);
        let mut field = Field::shown(&playback.game().scene(), ruleset);
        for snake in &mut field.snakes {
            let input = playback.inputs[usize::from(snake.seat)];
            snake.heading = input.direction().unwrap_or(snake.heading);
        }
        let played = field.snake(seat)?.heading;
        let escape =
            Choice { field, seat, turn, is_solo, keep_going: &mut keep_going }.escape(played);
        // A proof that was given up looks like an escape.
        keep_going().then_some(())?;
        if escape.is_some() {
            return Some(Review { died_at, escape });
        }
    }
    Some(Review { died_at, escape: None })
}

fn is_death(cause: Cause) -> bool {
    use Cause::*;
    matches!(cause, LeftField | HitSelf | HitSnake | HeadOn | Starved | Hazard)
}

/// One turn of the match. Each snake's heading is the move that it really played.
struct Choice<'a> {
    field: Field,
    seat: Seat,
    turn: u32,
    is_solo: bool,
    keep_going: &'a mut dyn FnMut() -> bool,
}

impl Choice<'_> {
    /// Returns the best move other than `played` that is not proven to lose. A move that is safe
    /// against every reply is better than a guess.
    fn escape(&mut self, played: Direction) -> Option<Escape> {
        let others = Direction::ALL.into_iter().filter(|&way| way != played);
        let mut others = Vec::from_iter(others.map(|way| (way, self.after(&[(self.seat, way)]))));
        others.sort_by_cached_key(|(_, after)| {
            // A snake that dies with all its rivals has drawn, which comes after any other escape.
            expert::assess(after, self.seat)
                .map_or(i32::MAX, |thought| (-100.0 * thought.log_odds) as i32)
        });
        let mut guess = None;
        for (better, after) in others {
            if !self.is_lost(&after) {
                let escape = Escape {
                    turn: self.turn,
                    played,
                    better,
                    is_guess: self.has_refutation(better),
                };
                if !escape.is_guess {
                    return Some(escape);
                }
                guess = guess.or(Some(escape));
            }
        }
        guess
    }

    /// Returns the field after the turn, with some of the moves changed.
    fn after(&self, changes: &[(Seat, Direction)]) -> Field {
        let mut field = self.field.clone();
        for snake in &mut field.snakes {
            let change = changes.iter().find(|&&(seat, _)| seat == snake.seat);
            snake.heading = change.map_or(snake.heading, |&(_, way)| way);
        }
        field.advance();
        field
    }

    fn is_lost(&mut self, after: &Field) -> bool {
        let has_rivals = after.snakes.iter().any(|snake| snake.seat != self.seat);
        let turns_left = LAST_TURN.saturating_sub(self.turn + 1);
        (has_rivals || self.is_solo)
            && (after.snake(self.seat).is_none()
                || expert::is_lost(after, self.seat, turns_left, self.keep_going))
    }

    /// Returns whether `way` is proven to lose if one of the two nearest rivals had moved differently.
    fn has_refutation(&mut self, way: Direction) -> bool {
        let Self { field, seat, .. } = &*self;
        let Some(head) = field.snake(*seat).map(LeagueSnake::head) else { return false };
        let mut rivals = Vec::from_iter(field.snakes.iter().filter(|snake| snake.seat != *seat));
        rivals.sort_by_key(|rival| field.grid.distance(head, rival.head()));
        let mut outcomes = Vec::new();
        for rival in rivals.into_iter().take(2) {
            let replies = Direction::ALL.into_iter().filter(|&reply| reply != rival.heading);
            let afters = replies.map(|reply| self.after(&[(*seat, way), (rival.seat, reply)]));
            outcomes.extend(afters.filter(|after| after.snake(rival.seat).is_some()));
        }
        outcomes.iter().any(|after| self.is_lost(after))
    }
}
