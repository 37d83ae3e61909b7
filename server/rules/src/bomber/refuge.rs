//! Finds safe cells to put a player on, at the start and when a save is loaded.

use crate::{Board, Cell, Grid, Tile, rng::Rng};

/// Every enemy and friend is at least this many steps from a start.
const APART: u32 = 3;
/// Where there is room, they are at least this many steps away.
const AFAR: u32 = 6;
/// At most this many open cells are nearer to one start than `APART`.
pub const CELLS_NEAR_A_START: u32 = 11;
pub const CELLS_KEPT_CLEAR: u32 = 3;

/// A start, and the two cells over which to get away from a bomb dropped there.
type Refuge = [Cell; CELLS_KEPT_CLEAR as usize];

/// A random refuge on `usable` cells, away from the `others`. It includes boxes only if no
/// refuge is free of them, and the caller must then remove those.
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
    let beside =
        |cell| grid.neighbours(cell).map(|(_, next)| next).filter(|&next| usable[next as usize]);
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
pub fn distances_to(grid: Grid, cells: &[Cell]) -> Vec<u32> {
    let mut distances = vec![AFAR; grid.area() as usize];
    let mut ring = cells.to_vec();
    for distance in 0..AFAR {
        ring.retain(|&cell| {
            let known = &mut distances[cell as usize];
            std::mem::replace(known, distance.min(*known)) > distance
        });
        ring = ring.iter().flat_map(|&cell| grid.neighbours(cell)).map(|(_, next)| next).collect();
    }
    distances
}
