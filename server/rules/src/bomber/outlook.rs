//! Where the built-in player can get to before any enemy or fire.

use std::collections::VecDeque;

use super::{
    position::{CELL, HITBOX, Position, position_of},
    settings::Pace,
    world::blast,
};
use crate::{Board, Cell, Direction, Entity, EntityKind, Input, Scene, Tile};

pub const FAR: i32 = 1_000_000;
/// Enemies will be elsewhere by the time the bot has walked further than this.
const FORESIGHT: i32 = 300;
/// A corridor that ends within this many cells is a dead end.
const DEAD_END: u32 = 3;

pub fn all(scene: &Scene, kind: EntityKind) -> impl Iterator<Item = &Entity> {
    scene.entities.iter().filter(move |entity| entity.kind == kind)
}

/// Distances are along the corridors, in hundredths of a cell.
pub struct Outlook<'a> {
    board: &'a Board,
    at: Position,
    speed: i32,
    /// Floor without a bomb or a friend.
    open: Vec<bool>,
    /// Ticks until each cell burns.
    fire_in: Vec<i32>,
    enemy: Vec<i32>,
    /// How far it is to each cell that can be reached safely, and the first step of the way.
    walk: Vec<i32>,
    first_step: Vec<Option<Direction>>,
    /// Those cells, nearest first.
    reached: Vec<Cell>,
}

impl<'a> Outlook<'a> {
    /// `new_bomb` is a bomb that the bot thinks of dropping.
    pub fn new(scene: &'a Scene, me: &Entity, pace: Pace, new_bomb: Option<Cell>) -> Self {
        let (board, grid) = (&*scene.board, scene.board.grid);
        let area = grid.area() as usize;
        let mut open: Vec<bool> = board.tiles.iter().map(|&tile| tile == Tile::Floor).collect();
        let mut fire_in = vec![FAR; area];
        let bombs = all(scene, EntityKind::Bomb).map(|bomb| (bomb.cell, bomb.turns_left));
        for (bomb, fuse) in bombs.chain(new_bomb.map(|cell| (cell, pace.fuse))) {
            open[bomb as usize] = false;
            let due = fire_in[bomb as usize].min(fuse as i32);
            for (_, cell) in blast(board, bomb) {
                fire_in[cell as usize] = fire_in[cell as usize].min(due);
            }
        }
        for flame in all(scene, EntityKind::Fire) {
            fire_in[flame.cell as usize] = 0;
        }
        let enemy = enemy_distances(scene, &open);
        for friend in all(scene, EntityKind::Character) {
            open[friend.cell as usize] &= friend.id == me.id;
        }
        let mut outlook = Self {
            board,
            at: position_of(grid, me),
            speed: pace.player_speed,
            open,
            fire_in,
            enemy,
            walk: vec![FAR; area],
            first_step: vec![None; area],
            reached: vec![me.cell],
        };
        outlook.explore(pace);
        outlook
    }

    fn explore(&mut self, pace: Pace) {
        let here = self.reached[0];
        self.walk[here as usize] = 0;
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            done += 1;
            for (way, next) in self.board.grid.neighbours(cell) {
                let index = next as usize;
                let head_start = if cell == here { self.at.lead(way) } else { 0 };
                let walk = self.walk[cell as usize] + CELL - head_start;
                let enemy_walk = walk.min(FORESIGHT) * pace.enemy_speed / pace.player_speed;
                if self.open[index]
                    && self.walk[index] == FAR
                    && self.fire_in[index] > (walk + CELL) / pace.player_speed
                    && self.enemy[index] > enemy_walk + HITBOX + CELL / 4
                {
                    self.walk[index] = walk;
                    self.first_step[index] = self.first_step[cell as usize].or(Some(way));
                    self.reached.push(next);
                }
            }
        }
    }

    pub fn enemy_distance(&self, cell: Cell) -> i32 {
        self.enemy[cell as usize]
    }

    pub fn walk_to(&self, cell: Cell) -> i32 {
        self.walk[cell as usize]
    }

    /// Whether a cell is among the last few of a corridor with one way out.
    pub fn is_dead_end(&self, cell: Cell) -> bool {
        let ways_on = self.open_beside(cell).filter(|&next| self.leads_on(cell, next, DEAD_END));
        ways_on.count() < 2
    }

    fn leads_on(&self, from: Cell, cell: Cell, steps: u32) -> bool {
        let mut onward = self.open_beside(cell).filter(|&next| next != from);
        steps == 0 || onward.any(|next| self.leads_on(cell, next, steps - 1))
    }

    fn open_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.board
            .grid
            .neighbours(cell)
            .map(|(_, next)| next)
            .filter(|&next| self.open[next as usize])
    }

    pub fn will_burn(&self, cell: Cell) -> bool {
        self.fire_in[cell as usize] < FAR
    }

    /// The cells that the bot can reach and stay on, nearest first.
    pub fn havens(&self) -> impl Iterator<Item = Cell> {
        self.reached.iter().copied().filter(|&cell| !self.will_burn(cell))
    }

    /// The first step to a cell, or once there, to its centre.
    pub fn keys_to(&self, cell: Cell) -> Input {
        let to_centre =
            || Direction::ALL.into_iter().find(|&way| 2 * self.at.lead(way) < -self.speed);
        self.first_step[cell as usize].or_else(to_centre).into()
    }
}

fn enemy_distances(scene: &Scene, open: &[bool]) -> Vec<i32> {
    let grid = scene.board.grid;
    let mut distances = vec![FAR; open.len()];
    let mut queue = VecDeque::new();
    for enemy in all(scene, EntityKind::Enemy) {
        let at = position_of(grid, enemy);
        queue.push_back((enemy.cell, at.gap(Position::centre_of(grid, enemy.cell))));
        let beside = grid.neighbours(enemy.cell).filter(|&(_, next)| open[next as usize]);
        queue.extend(beside.map(|(way, next)| (next, CELL - at.lead(way))));
    }
    while let Some((cell, distance)) = queue.pop_front() {
        if distance < distances[cell as usize] {
            distances[cell as usize] = distance;
            let beside = grid.neighbours(cell).filter(|&(_, next)| open[next as usize]);
            queue.extend(beside.map(|(_, next)| (next, distance + CELL)));
        }
    }
    distances
}
