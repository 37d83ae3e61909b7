//! Moves Bomber's enemies, which wander along the middle of the corridors.

use snakepit_walk::Ground;

use super::{
    position::{CELL, Position},
    world::World,
};
use crate::{Direction, rng::Rng};

/// At the centre of a cell, an enemy that could go straight on picks a random direction instead,
/// with a chance of 1 in this number.
const TURN_ODDS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub id: u32,
    pub at: Position,
    /// The enemy's position at the start of the last tick.
    pub was: Position,
    pub heading: Direction,
}

/// Moves every enemy for one tick.
pub fn wander(enemies: &mut [Enemy], world: &World, speed: i32, rng: &mut Rng) {
    for index in 0..enemies.len() {
        let mut enemy = Enemy { was: enemies[index].at, ..enemies[index] };
        let mut left = speed;
        while left > 0 {
            let stride = |way| enemy.stride(way, left, world, enemies);
            let Some((way, distance)) = choose(&enemy, stride, rng) else { break };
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
    /// Returns how far the enemy can move towards the next cell centre, up to `most`, or `None` if
    /// something is in the way.
    fn stride(&self, way: Direction, most: i32, world: &World, all: &[Self]) -> Option<i32> {
        let to_centre = CELL - self.at.lead(way).rem_euclid(CELL);
        let grid = world.grid();
        let distance = to_centre.min(most);
        let next = self.at.moved(way, to_centre).cell(grid);
        let to = self.at.moved(way, distance);
        let free = (next == self.at.cell(grid) || world.is_open(next))
            && all.iter().all(|other| other.id == self.id || !other.at.touches(to));
        free.then_some(distance)
    }
}
