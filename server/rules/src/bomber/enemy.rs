//! Moves Bomber's enemies, which keep to the middle of the corridors.

use snakepit_walk::Ground;

use super::position::{CELL, Position, entity_at};
use crate::{Board, Cell, Direction, Entity, EntityKind, Tile, rng::Rng};

/// At the centre of a cell, an enemy that could go straight on picks a random direction instead,
/// with a chance of 1 in this number.
const TURN_ODDS: u32 = 4;

/// A chaser sees this many cells along a corridor.
const SIGHT: usize = 6;
/// A chaser that has seen a player moves at this percentage of the usual speed.
const CHASING_PERCENT: i32 = 150;
const GHOST_PERCENT: i32 = 60;
/// At the centre of a cell, a ghost heads for the nearest player with a chance of 1 in this number.
const HAUNTING_ODDS: u32 = 2;

/// A scene shows the kind as the entity's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyKind {
    Wanderer = 0,
    /// Runs at a player in its line of sight.
    Chaser = 1,
    /// Drifts through boxes.
    Ghost = 2,
}

#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub id: u32,
    pub kind: EnemyKind,
    pub at: Position,
    /// The enemy's position at the start of the last tick.
    pub was: Position,
    pub heading: Direction,
}

/// What enemies move on, and whom they are after.
pub struct Surroundings<'a, G> {
    pub board: &'a Board,
    pub ground: &'a G,
    pub players: &'a [Cell],
}

/// Moves every enemy for one tick.
pub fn wander(
    enemies: &mut [Enemy],
    around: &Surroundings<impl Ground>,
    speed: i32,
    rng: &mut Rng,
) {
    for index in 0..enemies.len() {
        let mut enemy = Enemy { was: enemies[index].at, ..enemies[index] };
        let mut left = match enemy.kind {
            EnemyKind::Chaser if enemy.sees_a_player(enemy.heading, around) => {
                speed * CHASING_PERCENT / 100
            }
            EnemyKind::Ghost => speed * GHOST_PERCENT / 100,
            _ => speed,
        };
        while left > 0 {
            let stride = |way| enemy.stride(way, left, around, enemies);
            let pursuit = enemy.pursue(around, rng).and_then(|way| Some((way, stride(way)?)));
            let Some((way, distance)) = pursuit.or_else(|| choose(&enemy, stride, rng)) else {
                break;
            };
            enemy.heading = way;
            enemy.at = enemy.at.moved(way, distance);
            left -= distance;
        }
        enemies[index] = enemy;
    }
}

/// Chooses an enemy's direction and distance. Returns `None` if every direction is blocked.
fn choose(
    enemy: &Enemy,
    stride: impl Fn(Direction) -> Option<i32>,
    rng: &mut Rng,
) -> Option<(Direction, i32)> {
    let go = |way| Some((way, stride(way)?));
    let back = enemy.heading.opposite();
    if enemy.at.offset() != (0, 0) {
        return go(enemy.heading).or_else(|| go(back));
    }
    if let Some(onward) = go(enemy.heading)
        && rng.below(TURN_ODDS) != 0
    {
        return Some(onward);
    }
    let mut ways = Direction::ALL;
    rng.shuffle(&mut ways);
    ways.into_iter().find_map(go)
}

impl Enemy {
    pub fn new(id: u32, kind: EnemyKind, at: Position, rng: &mut Rng) -> Self {
        Self { id, kind, at, was: at, heading: Direction::ALL[rng.below(4) as usize] }
    }

    pub fn entity(&self, board: &Board) -> Entity {
        let entity = entity_at(board.grid, self.at, self.id, EntityKind::Enemy, self.heading);
        Entity { value: self.kind as u32, ..entity }
    }

    /// Returns the direction in which the enemy goes after a player. It can only do so from the
    /// centre of a cell.
    fn pursue(&self, around: &Surroundings<impl Ground>, rng: &mut Rng) -> Option<Direction> {
        let grid = around.board.grid;
        match self.kind {
            _ if self.at.offset() != (0, 0) => None,
            EnemyKind::Chaser => {
                Direction::ALL.into_iter().find(|&way| self.sees_a_player(way, around))
            }
            EnemyKind::Ghost if rng.below(HAUNTING_ODDS) == 0 => {
                let distance =
                    |cell| around.players.iter().map(|&to| grid.distance(cell, to)).min();
                let steps = grid.neighbours(self.at.cell(grid));
                let open = steps.filter(|&(_, next)| self.can_enter(next, around));
                open.min_by_key(|&(_, next)| distance(next)).map(|(way, _)| way)
            }
            _ => None,
        }
    }

    fn sees_a_player(&self, way: Direction, around: &Surroundings<impl Ground>) -> bool {
        let grid = around.board.grid;
        let line = std::iter::successors(Some(self.at.cell(grid)), |&at| grid.neighbour(at, way));
        let mut seen = line.skip(1).take(SIGHT).take_while(|&cell| around.ground.is_open(cell));
        seen.any(|cell| around.players.contains(&cell))
    }

    fn can_enter(&self, cell: Cell, around: &Surroundings<impl Ground>) -> bool {
        around.ground.is_open(cell)
            || self.kind == EnemyKind::Ghost && around.board.tile(cell) == Tile::Box
    }

    /// Returns how far the enemy can move towards the next cell centre, up to `most`, or `None` if
    /// something is in the way.
    fn stride(
        &self,
        way: Direction,
        most: i32,
        around: &Surroundings<impl Ground>,
        all: &[Self],
    ) -> Option<i32> {
        let to_centre = CELL - self.at.lead(way).rem_euclid(CELL);
        let grid = around.board.grid;
        let distance = to_centre.min(most);
        let next = self.at.moved(way, to_centre).cell(grid);
        let to = self.at.moved(way, distance);
        let free = (next == self.at.cell(grid) || self.can_enter(next, around))
            && all.iter().all(|other| other.id == self.id || !other.at.touches(to));
        free.then_some(distance)
    }
}
