//! The ten floors of the campaign, and the generator of their maps.

use std::cmp::Reverse;

use crate::{
    Board, Cell, Direction,
    EntityKind::{self, ExtraBomb, ExtraLife, ExtraReach, ExtraSpeed, Kick},
    Grid, Stage, StageGoals,
    Star::{self, AllPowerUps, FewBombs, NoLifeLost},
    Tile,
    bomber::{
        enemy::EnemyKind,
        refuge::distances_to,
        settings::{Difficulty, open_cells},
    },
    rng::Rng,
    versus::layout::Layout,
};

const BOX_PERCENT: u32 = 28;
/// The number of cells that are clear in each direction from the corner in which the players start.
const START_ARM: usize = 2;

pub struct FloorPlan {
    size: (u32, u32),
    /// The numbers of wanderers, chasers and ghosts at normal difficulty.
    enemies: [u32; 3],
    pub hidden: &'static [EntityKind],
    look: &'static str,
    /// The par time in seconds, and the third star.
    pub goals: (u32, Star),
}

const fn floor(
    size: (u32, u32),
    enemies: [u32; 3],
    hidden: &'static [EntityKind],
    look: &'static str,
    goals: (u32, Star),
) -> FloorPlan {
    FloorPlan { size, enemies, hidden, look, goals }
}

pub const FLOORS: [FloorPlan; 10] = [
    floor((11, 9), [2, 0, 0], &[ExtraBomb], "garden", (45, AllPowerUps)),
    floor((13, 9), [3, 0, 0], &[ExtraReach], "garden", (55, NoLifeLost)),
    floor((13, 11), [3, 1, 0], &[ExtraSpeed, ExtraLife], "garden", (70, AllPowerUps)),
    floor((15, 11), [2, 2, 0], &[ExtraBomb], "cave", (75, FewBombs(14))),
    floor((15, 11), [2, 1, 1], &[Kick, ExtraReach], "cave", (75, NoLifeLost)),
    floor((15, 13), [2, 2, 2], &[ExtraSpeed, ExtraLife], "cave", (90, AllPowerUps)),
    floor((17, 13), [3, 3, 1], &[ExtraBomb], "cave", (100, FewBombs(18))),
    floor((17, 13), [2, 3, 3], &[ExtraReach, ExtraBomb], "forge", (110, NoLifeLost)),
    floor((19, 13), [3, 4, 2], &[ExtraSpeed, ExtraLife], "forge", (120, AllPowerUps)),
    floor((19, 15), [3, 5, 3], &[ExtraReach], "forge", (140, NoLifeLost)),
];

/// A generated floor.
pub struct FloorMap {
    pub layout: Layout,
    pub exit: Cell,
    pub enemies: Vec<(EnemyKind, Cell)>,
}

pub fn goals(index: usize) -> StageGoals {
    StageGoals::new(format!("floor-{}", index + 1), FLOORS[index].goals)
}

impl FloorPlan {
    pub fn enemies(&self, difficulty: Difficulty) -> impl Iterator<Item = EnemyKind> {
        let kinds = [EnemyKind::Wanderer, EnemyKind::Chaser, EnemyKind::Ghost];
        let counts = self.enemies.map(|count| (count * difficulty.crowd_percent + 50) / 100);
        kinds.into_iter().zip(counts).flat_map(|(kind, count)| (0..count).map(move |_| kind))
    }
}

/// Generates a floor. The players start together in a corner, with room to hide from a first bomb.
pub fn generate(index: usize, seats: u8, difficulty: Difficulty, rng: &mut Rng) -> FloorMap {
    let plan = &FLOORS[index];
    let grid = Grid::new(plan.size.0, plan.size.1);
    let mut board = Board::pillared(grid);
    board.stage = Some(Stage {
        number: index as u32 + 1,
        count: FLOORS.len() as u32,
        name: String::new(),
        name_id: String::new(),
        is_only: false,
        is_floor: true,
        look: plan.look,
    });

    let corner = grid.cell(1, 1);
    let arm = |way, steps| (0..steps).try_fold(corner, |cell, _| grid.neighbour(cell, way));
    let arms = (1..=START_ARM)
        .flat_map(|steps| [Direction::Right, Direction::Down].map(|way| arm(way, steps)));
    let start_area = Vec::from_iter([corner].into_iter().chain(arms.flatten()));
    // Boxes close the start area, so that no enemy walks in on a player who is still looking round.
    let is_outside = |cell: &Cell| board.is_floor(*cell) && !start_area.contains(cell);
    let beside = start_area.iter().flat_map(|&cell| grid.neighbours(cell)).map(|(_, next)| next);
    let fence = Vec::from_iter(beside.filter(is_outside));

    let mut cells = Vec::from_iter((0..grid.area()).filter(is_outside));
    cells.retain(|cell| !fence.contains(cell));
    rng.shuffle(&mut cells);
    let distances = distances_to(grid, &start_area);
    cells.sort_by_key(|&cell| Reverse(distances[cell as usize]));
    let kinds = Vec::from_iter(plan.enemies(difficulty));
    let enemies = Vec::from_iter(kinds.iter().copied().zip(cells.drain(..kinds.len())));
    cells.retain(|&cell| enemies.iter().all(|&(_, enemy)| grid.distance(cell, enemy) > 1));
    rng.shuffle(&mut cells);
    cells.truncate((open_cells(grid) * BOX_PERCENT / 100) as usize - fence.len());
    let exit = cells[0];
    cells.extend(fence);
    cells.iter().for_each(|&cell| board.tiles[cell as usize] = Tile::Box);
    // The first power-up is in the fence, so that a player soon finds it.
    let hidden = cells[1..].iter().rev().step_by(4).copied().zip(plan.hidden.iter().copied());
    let starts = start_area[..seats.into()].to_vec();
    FloorMap { layout: Layout { board, starts, hidden: hidden.collect() }, exit, enemies }
}
