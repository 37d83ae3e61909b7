//! Finds the cells that Bomber's bot can reach before any enemy or fire does.

use std::collections::VecDeque;

use super::{
    enemy::EnemyKind,
    position::{CELL, HITBOX, Position, position_of},
    settings::Timing,
    world::REACH,
};
use crate::{
    Cell, Direction, Entity, EntityKind, Input, Scene,
    forecast::{BombModel, Forecast, PendingBomb},
    search::Search,
};

/// The distance to a cell that can't be reached.
pub const FAR: i32 = 1_000_000;
/// The bot allows for approaching enemies only over this first part of its walk, in hundredths of a
/// cell. After that, an enemy has probably changed direction.
const PREDICTED_WALK: i32 = 300;
/// A corridor that ends within this many cells is a dead end.
const DEAD_END: u32 = 3;

/// The bot's safe routes. Distances follow the corridors, and are in hundredths of a cell.
pub struct Outlook<'a> {
    at: Position,
    speed: i32,
    /// The forecast of the bombs. The cells on which other players stand are marked as blocked.
    forecast: Forecast<'a>,
    /// Each cell's distance to the nearest enemy.
    enemy_distances: Vec<i32>,
    /// The cells that the bot can reach safely, with the distance to each.
    routes: Search<i32>,
}

impl<'a> Outlook<'a> {
    /// Finds the safe routes of the character `me`. `new_bomb` is the cell of a bomb that the bot
    /// is thinking of dropping.
    pub fn new(scene: &'a Scene, me: &Entity, timing: Timing, new_bomb: Option<Cell>) -> Self {
        let grid = scene.board.grid;
        let lit = scene.entities_of(EntityKind::Bomb).map(|bomb| PendingBomb {
            cell: bomb.cell,
            reach: REACH.max(bomb.value as u8),
            due: bomb.turns_left,
        });
        let powers = me.seat.and_then(|seat| scene.players.get(usize::from(seat))?.powers);
        let reach = powers.map_or(REACH, |powers| powers.reach);
        let bombs = lit.chain(new_bomb.map(|cell| PendingBomb { cell, reach, due: timing.fuse }));
        let model = BombModel { fire_ticks: timing.fire, chain_reactions: true };
        let mut forecast = Forecast::new(scene, bombs.collect(), model);
        let enemy_distances = enemy_distances(scene, &forecast);
        let is_in_the_way = |other: &&Entity| other.id != me.id && other.value == 0;
        for friend in scene.entities_of(EntityKind::Character).filter(is_in_the_way) {
            forecast.block(friend.cell);
        }

        let at = position_of(grid, me);
        let routes = Search::run(grid, me.cell, 0, |from, way, to| {
            if !forecast.is_open(to) {
                return None;
            }
            let head_start = if from.steps == 0 { at.lead(way) } else { 0 };
            let walk = from.data + CELL - head_start;
            let leaving_tick = (walk + CELL) / timing.player_speed;
            let enemy_walk = walk.min(PREDICTED_WALK) * timing.enemy_speed / timing.player_speed;
            let is_safe = forecast.is_safe_during(to, 0, leaving_tick as u32)
                && enemy_distances[to as usize] > enemy_walk + HITBOX + CELL / 4;
            is_safe.then_some(walk)
        });
        Self { at, speed: timing.player_speed, forecast, enemy_distances, routes }
    }

    pub fn enemy_distance(&self, cell: Cell) -> i32 {
        self.enemy_distances[cell as usize]
    }

    pub fn walk_to(&self, cell: Cell) -> i32 {
        self.routes.get(cell).map_or(FAR, |visit| visit.data)
    }

    /// Returns whether a cell is one of the last few in a corridor that has only one exit.
    pub fn is_dead_end(&self, cell: Cell) -> bool {
        let neighbours = self.forecast.open_neighbours(cell);
        neighbours.filter(|&next| self.leads_on(cell, next, DEAD_END)).count() < 2
    }

    fn leads_on(&self, from: Cell, cell: Cell, steps: u32) -> bool {
        let mut onward = self.forecast.open_neighbours(cell).filter(|&next| next != from);
        steps == 0 || onward.any(|next| self.leads_on(cell, next, steps - 1))
    }

    pub fn will_burn(&self, cell: Cell) -> bool {
        !self.forecast.is_safe_from(cell, 0)
    }

    /// Returns the reachable cells that no fire will touch, nearest first.
    pub fn safe_cells(&self) -> impl Iterator<Item = Cell> {
        self.routes.cells().filter(|&cell| !self.will_burn(cell))
    }

    /// Returns the key for the first step towards `cell`. If the bot is already on that cell, the
    /// key moves it towards the cell's centre.
    pub fn keys_to(&self, cell: Cell) -> Input {
        let to_centre =
            || Direction::ALL.into_iter().find(|&way| 2 * self.at.lead(way) < -self.speed);
        self.routes.first_key(cell).or_else(to_centre).into()
    }
}

/// Returns each cell's walking distance to the nearest enemy. Enemies stand between cell centres,
/// so the search starts from unequal distances. Unlike a plain breadth-first search, it must
/// therefore update a cell when a shorter route to that cell turns up.
fn enemy_distances(scene: &Scene, forecast: &Forecast) -> Vec<i32> {
    let grid = scene.board.grid;
    let mut distances = vec![FAR; grid.area() as usize];
    let mut queue = VecDeque::new();
    for enemy in scene.entities_of(EntityKind::Enemy) {
        let at = position_of(grid, enemy);
        queue.push_back((enemy.cell, at.gap(Position::centre_of(grid, enemy.cell))));
        let beside = grid.neighbours(enemy.cell).filter(|&(_, next)| forecast.is_open(next));
        queue.extend(beside.map(|(way, next)| (next, CELL - at.lead(way))));
        if enemy.value == EnemyKind::Ghost as u32 {
            let near = (0..grid.area()).map(|cell| (cell, grid.distance(enemy.cell, cell) as i32));
            let near =
                near.filter(|&(cell, steps)| (2..=3).contains(&steps) && forecast.is_open(cell));
            queue.extend(near.map(|(cell, steps)| (cell, steps * CELL)));
        }
    }
    while let Some((cell, distance)) = queue.pop_front() {
        if distance < distances[cell as usize] {
            distances[cell as usize] = distance;
            queue.extend(forecast.open_neighbours(cell).map(|next| (next, distance + CELL)));
        }
    }
    distances
}
