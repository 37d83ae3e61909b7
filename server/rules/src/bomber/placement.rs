//! Makes a map from a seed, and finds safe cells to put a player on.

use std::cmp::Reverse;

use super::{game::Bomber, settings::Settings};
use crate::{Board, Cell, Grid, Tile, rng::Rng};

/// No enemy or friend is fewer steps than this from a start, and where there is room, than `AFAR`.
pub const APART: u32 = 3;
const AFAR: u32 = 6;
/// At most this many open cells are nearer to one start than `APART`.
pub const CELLS_NEAR_A_START: u32 = 11;
pub const CELLS_KEPT_CLEAR: u32 = 3;

/// A start, and the two cells over which to get away from a bomb dropped there.
type Refuge = [Cell; CELLS_KEPT_CLEAR as usize];

pub fn generate(settings: &Settings, seed: u64) -> Bomber {
    let (grid, mut rng) = (settings.grid, Rng::new(seed, 0));
    let mut board = pillars(grid);
    let (mut starts, mut kept_clear) = (Vec::new(), Vec::new());
    for _ in 0..settings.seats {
        if let Some(refuge) = find_refuge(&board, &starts, |_| true, &mut rng) {
            starts.push(refuge[0]);
            kept_clear.extend(refuge);
        }
    }

    let mut cells: Vec<Cell> = (0..grid.area())
        .filter(|cell| board.is_floor(*cell) && !kept_clear.contains(cell))
        .collect();
    rng.shuffle(&mut cells);
    let distances = distances_to(grid, &starts);
    cells.sort_by_key(|&cell| Reverse(distances[cell as usize]));
    let enemies: Vec<Cell> = cells.drain(..settings.enemies as usize).collect();

    // Boxes go last where they would leave an enemy no step to take.
    let first_steps: Vec<Cell> = enemies
        .iter()
        .filter_map(|&enemy| rng.pick(&floor_beside(&board, enemy).collect::<Vec<_>>()))
        .collect();
    rng.shuffle(&mut cells);
    cells.sort_by_cached_key(|cell| first_steps.contains(cell));
    cells.truncate(settings.boxes as usize);
    for &cell in &cells {
        board.tiles[cell as usize] = Tile::Box;
    }
    let exit = rng.pick(&cells).unwrap_or_default();
    Bomber::new(board, exit, &starts, &enemies, settings.pace, rng)
}

fn pillars(grid: Grid) -> Board {
    let mut board = Board::open(grid);
    for cell in 0..grid.area() {
        let (x, y) = grid.xy(cell);
        let border = x == 0 || y == 0 || x == grid.width - 1 || y == grid.height - 1;
        if border || (x % 2 == 0 && y % 2 == 0) {
            board.tiles[cell as usize] = Tile::Solid;
        }
    }
    board
}

fn floor_beside(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    board.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| board.is_floor(next))
}

/// A random refuge on `usable` cells, away from the `others`. It takes in boxes, which then have
/// to go, only if there is no refuge without.
pub fn find_refuge(
    board: &Board,
    others: &[Cell],
    usable: impl Fn(Cell) -> bool,
    rng: &mut Rng,
) -> Option<Refuge> {
    let grid = board.grid;
    let distances = distances_to(grid, others);
    let usable: Vec<bool> =
        (0..grid.area()).map(|cell| board.tile(cell) != Tile::Solid && usable(cell)).collect();
    let beside = |cell| grid.neighbours(cell).map(|it| it.1).filter(|&it| usable[it as usize]);
    let mut starts: Vec<Cell> = (0..grid.area())
        .filter(|&cell| usable[cell as usize] && distances[cell as usize] >= APART)
        .collect();
    rng.shuffle(&mut starts);
    let refuges = || {
        let steps = starts.iter().flat_map(|&start| beside(start).map(move |step| (start, step)));
        let walks = steps.flat_map(|(start, step)| beside(step).map(move |end| [start, step, end]));
        walks.filter(|[start, _, end]| start != end)
    };
    let flaws = |refuge: &Refuge| {
        let boxes = refuge.iter().filter(|&&cell| !board.is_floor(cell)).count();
        (boxes, AFAR - distances[refuge[0] as usize])
    };
    refuges().find(|refuge| flaws(refuge) == (0, 0)).or_else(|| refuges().min_by_key(flaws))
}

/// Each cell's distance to the nearest of some cells, as if nothing were in the way, up to `AFAR`.
fn distances_to(grid: Grid, cells: &[Cell]) -> Vec<u32> {
    let mut distances = vec![AFAR; grid.area() as usize];
    let mut ring = cells.to_vec();
    for distance in 0..AFAR {
        ring.retain(|&cell| {
            let known = &mut distances[cell as usize];
            std::mem::replace(known, distance.min(*known)) > distance
        });
        ring = ring.iter().flat_map(|&cell| grid.neighbours(cell)).map(|it| it.1).collect();
    }
    distances
}
