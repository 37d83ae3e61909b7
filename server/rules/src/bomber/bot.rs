//! The built-in player. Each tick it works out where it can get to before any enemy or fire, and
//! walks to the best of those cells.

use std::collections::VecDeque;

use super::{
    position::{CELL, HITBOX, Position},
    settings::Pace,
    world::blast,
};
use crate::{Board, Bot, Cell, Direction, Entity, EntityKind, Input, Scene, Seat, Tile, rng::Rng};

const FAR: i32 = 1_000_000;
/// It bombs an enemy that is this near by the corridors, and backs away from one within `WARY`.
const IN_RANGE: i32 = 320;
const WARY: i32 = 260;
/// Enemies will be elsewhere by the time it has walked further than this.
const FORESIGHT: i32 = 300;
/// After this many ticks on one cell it tries another, as a friend may be waiting to get by.
const PATIENCE: u32 = 150;

pub struct Sapper {
    rng: Rng,
    /// Starts as the default, and follows what the scenes show.
    pace: Pace,
    last_seen: Vec<(u32, Position)>,
    /// The cell that it is on, and since which turn.
    stay: (Cell, u32),
    detour: Option<Cell>,
}

impl Sapper {
    pub fn new(seed: u64) -> Self {
        let rng = Rng::new(seed, 0);
        Self { rng, pace: Pace::DEFAULT, last_seen: Vec::new(), stay: (0, 0), detour: None }
    }

    fn observe(&mut self, scene: &Scene) {
        let grid = scene.board.grid;
        let fastest = |kind| {
            let moved = all(scene, kind).filter_map(|entity| {
                let (_, was) = self.last_seen.iter().find(|(id, _)| *id == entity.id)?;
                Some(was.gap(Position::of(grid, entity)))
            });
            moved.filter(|distance| (1..CELL / 2).contains(distance)).max()
        };
        self.pace.enemy_speed = fastest(EntityKind::Enemy).unwrap_or(self.pace.enemy_speed);
        if let Some(bomb) = all(scene, EntityKind::Bomb).next() {
            self.pace.fuse = bomb.lifetime;
        }
        self.last_seen =
            all(scene, EntityKind::Enemy).map(|it| (it.id, Position::of(grid, it))).collect();
    }

    /// A random cell to go to instead of the best one, for a while after it has stood still too long.
    fn detour(&mut self, here: Cell, turn: u32, outlook: &Outlook) -> Option<Cell> {
        if self.stay.0 != here {
            self.stay = (here, turn);
        } else if turn.saturating_sub(self.stay.1) > PATIENCE {
            self.stay.1 = turn;
            self.detour = self.rng.pick(&outlook.havens().take(12).collect::<Vec<_>>());
        }
        self.detour = self.detour.filter(|&to| to != here && outlook.havens().any(|it| it == to));
        self.detour
    }
}

impl Bot for Sapper {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(me) = all(scene, EntityKind::Character).find(|it| it.seat == Some(seat)) else {
            return Input::NONE;
        };
        self.observe(scene);
        let outlook = Outlook::new(scene, me, self.pace, None);
        let plan = Plan::new(scene, &outlook);
        let ready = all(scene, EntityKind::Bomb).all(|bomb| bomb.seat != Some(seat));
        if ready && plan.is_worth_a_bomb(me.cell) {
            let after = Outlook::new(scene, me, self.pace, Some(me.cell));
            let refuge = after.havens().find(|&cell| after.enemy_distance(cell) > WARY + CELL);
            if let Some(refuge) = refuge {
                return after.keys_to(refuge).with(Input::ACTION);
            }
        }
        let detour = self.detour(me.cell, scene.turn, &outlook);
        let best = || outlook.havens().min_by_key(|&cell| plan.cost(cell));
        outlook.keys_to(detour.or_else(best).unwrap_or(me.cell))
    }
}

fn all(scene: &Scene, kind: EntityKind) -> impl Iterator<Item = &Entity> {
    scene.entities.iter().filter(move |entity| entity.kind == kind)
}

/// What there is to do: reach the open exit, or else hunt and dig.
struct Plan<'a> {
    board: &'a Board,
    outlook: &'a Outlook<'a>,
    /// What it digs towards: the open exit or the enemies. Nothing while any box may be the one.
    quarry: Vec<Cell>,
    open_exit: Option<Cell>,
    digs: bool,
}

impl<'a> Plan<'a> {
    fn new(scene: &'a Scene, outlook: &'a Outlook) -> Self {
        let exit = all(scene, EntityKind::Exit).next();
        let open_exit = exit.filter(|exit| exit.value == 1).map(|exit| exit.cell);
        let enemies = all(scene, EntityKind::Enemy).map(|enemy| enemy.cell);
        let quarry = if exit.is_some() { enemies.chain(open_exit).collect() } else { Vec::new() };
        let in_reach = |cell| outlook.enemy_distance(cell) < FAR || Some(cell) == open_exit;
        let digs = exit.is_none() || !outlook.havens().any(in_reach);
        Self { board: &scene.board, outlook, quarry, open_exit, digs }
    }

    fn is_worth_a_bomb(&self, cell: Cell) -> bool {
        self.outlook.enemy_distance(cell) <= IN_RANGE || self.is_dig_site(cell)
    }

    fn is_dig_site(&self, cell: Cell) -> bool {
        let beside = |cell| self.board.grid.neighbours(cell).map(|(_, next)| next);
        let floor_beside = |cell| beside(cell).filter(|&next| self.board.is_floor(next));
        let standing = |next| self.board.tile(next) == Tile::Box && !self.outlook.will_burn(next);
        self.digs
            && beside(cell).any(standing)
            && floor_beside(cell).flat_map(floor_beside).any(|away| away != cell)
    }

    fn cost(&self, cell: Cell) -> i32 {
        let (walk, enemy) = (self.outlook.walk[cell as usize], self.outlook.enemy_distance(cell));
        let errand = if Some(cell) == self.open_exit {
            -FAR
        } else if self.is_dig_site(cell) {
            let distances = self.quarry.iter().map(|&to| self.board.grid.distance(cell, to));
            2 * CELL * distances.min().unwrap_or(0) as i32
        } else if self.digs {
            FAR / 10
        } else {
            2 * enemy.clamp(IN_RANGE - CELL / 2, FAR / 10)
        };
        walk + errand + (WARY - enemy).max(0) * FAR / 100
    }
}

/// Distances are along the corridors, in hundredths of a cell.
struct Outlook<'a> {
    board: &'a Board,
    at: Position,
    speed: i32,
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
    /// `new_bomb` is a bomb that it thinks of dropping.
    fn new(scene: &'a Scene, me: &Entity, pace: Pace, new_bomb: Option<Cell>) -> Self {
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
            open[friend.cell as usize] = false;
        }
        let mut outlook = Self {
            board,
            at: Position::of(grid, me),
            speed: pace.player_speed,
            fire_in,
            enemy,
            walk: vec![FAR; area],
            first_step: vec![None; area],
            reached: vec![me.cell],
        };
        outlook.explore(&open, pace);
        outlook
    }

    fn explore(&mut self, open: &[bool], pace: Pace) {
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
                if open[index]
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

    fn enemy_distance(&self, cell: Cell) -> i32 {
        self.enemy[cell as usize]
    }

    fn will_burn(&self, cell: Cell) -> bool {
        self.fire_in[cell as usize] < FAR
    }

    /// The cells that it can reach and stay on, nearest first.
    fn havens(&self) -> impl Iterator<Item = Cell> {
        self.reached.iter().copied().filter(|&cell| !self.will_burn(cell))
    }

    /// The first step to a cell, or once there, to its centre.
    fn keys_to(&self, cell: Cell) -> Input {
        let to_centre = || Direction::ALL.into_iter().find(|&way| self.at.lead(way) < -self.speed);
        self.first_step[cell as usize].or_else(to_centre).into()
    }
}

fn enemy_distances(scene: &Scene, open: &[bool]) -> Vec<i32> {
    let grid = scene.board.grid;
    let mut distances = vec![FAR; open.len()];
    let mut queue = VecDeque::new();
    for enemy in all(scene, EntityKind::Enemy) {
        let at = Position::of(grid, enemy);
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
