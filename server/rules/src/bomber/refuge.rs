//! Finds a safe cell for a player, at the start of a game and when a save is loaded.

use crate::{Board, Cell, Grid, Tile, rng::Rng};

/// Every enemy and every other player is at least this many steps from a player's start.
const MIN_DISTANCE: u32 = 3;
/// If the map has enough room, enemies and other players are at least this many steps from a start.
const PREFERRED_DISTANCE: u32 = 6;
/// At most this many open cells lie less than `MIN_DISTANCE` steps from a start.
pub const CELLS_NEAR_A_START: u32 = 11;
pub const CELLS_KEPT_CLEAR: u32 = 3;

/// A start cell, followed by the two cells along which a player can escape from a bomb dropped
/// there.
type Refuge = [Cell; CELLS_KEPT_CLEAR as usize];

/// Picks a random refuge on `usable` cells, away from the cells in `others`. The refuge includes
/// boxes only if there is no alternative, and the caller must then remove those boxes.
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
        .filter(|&cell| usable[cell as usize] && distances[cell as usize] >= MIN_DISTANCE)
        .collect();
    rng.shuffle(&mut starts);
    let refuges = || {
        let steps = starts.iter().flat_map(|&start| beside(start).map(move |step| (start, step)));
        let walks = steps.flat_map(|(start, step)| beside(step).map(move |end| [start, step, end]));
        walks.filter(|[start, _, end]| start != end)
    };
    let flaws = |refuge: &Refuge| {
        let boxes = refuge.iter().filter(|&&cell| !board.is_floor(cell)).count();
        (boxes, PREFERRED_DISTANCE - distances[refuge[0] as usize])
    };
    refuges().find(|refuge| flaws(refuge) == (0, 0)).or_else(|| refuges().min_by_key(flaws))
}

/// Returns each cell's distance to the nearest of `cells`, ignoring obstacles and capped at
/// `PREFERRED_DISTANCE`.
pub fn distances_to(grid: Grid, cells: &[Cell]) -> Vec<u32> {
    let mut distances = vec![PREFERRED_DISTANCE; grid.area() as usize];
    let mut ring = cells.to_vec();
    for distance in 0..PREFERRED_DISTANCE {
        ring.retain(|&cell| {
            let known = &mut distances[cell as usize];
            std::mem::replace(known, distance.min(*known)) > distance
        });
        ring = ring.iter().flat_map(|&cell| grid.neighbours(cell)).map(|(_, next)| next).collect();
    }
    distances
}
