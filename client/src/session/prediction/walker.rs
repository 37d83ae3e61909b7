//! Predicts where a character's held keys take it, with the same function that the rules use.

use std::time::Duration;

use emath::{Pos2, Vec2, pos2};
use snakepit_walk::{self as walk, CELL, Ground, Keys, Position};

use super::OwnPlayer;
use crate::{
    connection::model::{Direction, Entity, EntityKind, Frame},
    session::{grid::Grid, steering::HoldSchedule},
};

/// A misprediction is smoothed out over about this many seconds.
const EASING_TIME: f32 = 0.08;
/// A correction of fewer cells than this is invisible, and is dropped.
const MIN_CORRECTION: f32 = 0.002;
/// The highest speed that is predicted, in hundredths of a cell per turn.
const MAX_SPEED: u32 = 100;
/// The `value` of a character that others walk through.
const PASSABLE: u32 = 1;

#[derive(Default)]
pub struct WalkerPrediction {
    /// The id of the character's entity.
    id: u32,
    /// The turn of the frame that `steps` starts from.
    turn: u32,
    /// The character's position and heading in the frame, and then after each predicted turn.
    steps: Vec<(Pos2, Direction)>,
    /// The offset from the predicted position at which the character is drawn, to hide a
    /// misprediction.
    correction: Vec2,
    drawn: Pos2,
}

impl WalkerPrediction {
    /// Simulates `turns` turns from a frame, with the keys that the server has not applied yet.
    pub fn replay(
        &mut self,
        frame: &Frame,
        grid: &Grid,
        own: &Entity,
        holds: &HoldSchedule,
        turns: u32,
    ) -> Option<()> {
        let terrain = Terrain { frame, grid };
        let mut at = terrain.position(own).filter(|_| (1..=MAX_SPEED).contains(&own.speed))?;
        if std::mem::replace(&mut self.id, own.id) != own.id {
            // A new round has put a new character elsewhere, which is not a misprediction to
            // smooth.
            *self = Self { id: own.id, ..Self::default() };
        }
        let is_in_the_way = |other: &&Entity| other.id != own.id && other.value != PASSABLE;
        let others = terrain.entities(EntityKind::Character).filter(is_in_the_way);
        let friends: Vec<_> = others.filter_map(|friend| terrain.position(friend)).collect();
        let (mut steps, mut heading) = (vec![(place(at), own.heading())], own.heading());
        for turn in frame.turn..frame.turn.saturating_add(turns) {
            let held = holds.held_on(turn);
            let may_walk = turn - frame.turn >= own.turns_left;
            let keys = Keys::held(|key| may_walk && held.contains(&direction(key)));
            let to = walk::walk(&terrain, &friends, at, keys, own.speed as i32);
            heading = keys.heading(at, to).map_or(heading, direction);
            steps.push((place(to), heading));
            at = to;
        }
        // The old and the new prediction differ by the error on the last turn that they share.
        if let Some(passed) = frame.turn.checked_sub(self.turn)
            && let Some(before) = self.steps.get(passed as usize..)
            && let Some((before, after)) = before.iter().zip(&steps).next_back()
        {
            self.correction += before.0 - after.0;
        }
        (self.turn, self.steps) = (frame.turn, steps);
        Some(())
    }

    /// Returns the character `ahead` turns after its frame. `elapsed` is the time since the last
    /// picture.
    pub fn predict(&mut self, own: &Entity, ahead: f64, elapsed: Duration) -> Option<OwnPlayer> {
        self.correction *= (-elapsed.as_secs_f32() / EASING_TIME).exp();
        if self.correction.length() < MIN_CORRECTION {
            self.correction = Vec2::ZERO;
        }
        let &[(from, _), (to, heading)] = self.steps.get(ahead as usize..)?.first_chunk()?;
        self.drawn = from.lerp(to, ahead.fract() as f32) + self.correction;
        Some(OwnPlayer::Walker { id: own.id, place: self.drawn, heading, is_walking: from != to })
    }

    pub fn is_correcting(&self) -> bool {
        self.correction != Vec2::ZERO
    }

    pub fn begins_on_drawn_cell(&self, turn: u32) -> bool {
        let step = turn.checked_sub(self.turn).and_then(|index| self.steps.get(index as usize));
        step.is_some_and(|(place, _)| place.floor() == self.drawn.floor())
    }
}

fn direction(key: walk::Direction) -> Direction {
    match key {
        walk::Direction::Up => Direction::Up,
        walk::Direction::Right => Direction::Right,
        walk::Direction::Down => Direction::Down,
        walk::Direction::Left => Direction::Left,
    }
}

/// Converts a position of the rules to cells from the top left corner of the field.
fn place(at: Position) -> Pos2 {
    pos2((at.x + CELL / 2) as f32, (at.y + CELL / 2) as f32) / CELL as f32
}

/// A frame and its tiles, as the walking code sees them.
struct Terrain<'a> {
    frame: &'a Frame,
    grid: &'a Grid,
}

impl Terrain<'_> {
    fn entities(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        self.frame.entities.iter().filter(move |entity| entity.kind() == kind)
    }

    /// Returns `None` for an impossible position, which the walking code can't handle.
    fn position(&self, entity: &Entity) -> Option<Position> {
        let offset = (entity.offset_x, entity.offset_y);
        let is_near = offset.0.unsigned_abs() <= 500 && offset.1.unsigned_abs() <= 500;
        (is_near && self.is_floor(entity.cell))
            .then(|| Position::in_cell(self.grid(), entity.cell, offset))
    }
}

impl Ground for Terrain<'_> {
    fn grid(&self) -> walk::Grid {
        walk::Grid::new(self.grid.width, self.grid.height)
    }

    /// Treats the outermost cells as walls, because the walking code needs a closed border.
    fn is_floor(&self, cell: u32) -> bool {
        let (x, y) = self.grid().xy(cell);
        let is_inside =
            (1..self.grid.width - 1).contains(&x) && (1..self.grid.height - 1).contains(&y);
        is_inside && self.grid.is_floor(x as i32, y as i32)
    }

    fn bombs(&self) -> impl Iterator<Item = u32> {
        let cells = self.entities(EntityKind::Bomb).map(|bomb| bomb.cell);
        cells.filter(|&cell| cell < self.grid().area())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::{board, entity};

    fn character(id: u32, cell: u32) -> Entity {
        Entity { speed: 10, ..entity(id, EntityKind::Character, cell) }
    }

    /// How far along a corridor the first character is drawn, after 20 turns with Right held.
    fn walked(prediction: &mut WalkerPrediction, characters: &[Entity]) -> f32 {
        let (mut grid, mut holds) = (Grid::default(), HoldSchedule::default());
        grid.update(&board(&["%%%%%%%%", "%......%", "%%%%%%%%"]));
        holds.hold(vec![Direction::Right], 0);
        let frame = Frame { entities: characters.to_vec(), ..Frame::default() };
        prediction.replay(&frame, &grid, &characters[0], &holds, 21).unwrap();
        prediction.predict(&characters[0], 20.0, Duration::ZERO).unwrap();
        prediction.drawn.x
    }

    #[test]
    fn another_character_is_in_the_way_unless_it_can_be_walked_through() {
        let past = |value| {
            walked(
                &mut Default::default(),
                &[character(1, 9), Entity { value, ..character(2, 10) }],
            )
        };
        assert_eq!([past(0), past(PASSABLE)], [1.74, 3.5]);
    }

    #[test]
    fn a_new_rounds_character_waits_for_its_start_and_does_not_glide_there() {
        let mut prediction = WalkerPrediction::default();
        assert_eq!(walked(&mut prediction, &[character(1, 12)]), 6.5);
        assert_eq!(walked(&mut prediction, &[Entity { turns_left: 15, ..character(2, 9) }]), 2.0);
    }
}
