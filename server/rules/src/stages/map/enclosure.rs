//! Checks that a map's outer wall is closed. It distinguishes harmless floor around the wall from a
//! playing area that leaks through a gap.

use super::{
    MapError,
    text::{ParsedMap, Sign},
};
use crate::{Board, Cell, Direction, Tile, search::Search};

/// Converts floor that no wall encloses to `Tile::Outside`. Fails if that floor looks like a
/// playing area with a gap in its wall.
pub fn mark_outside(board: &mut Board, parsed: &ParsedMap) -> Result<(), MapError> {
    if !board.tiles.contains(&Tile::Floor) {
        return Err(parsed.start().error(phrase!("map_no_floor", "the map has no floor")));
    }
    // Each gap is walled up after it is reported, so that the next gap can be found.
    let gaps = std::iter::from_fn(|| {
        let gap = drain(board, parsed).err()?;
        board.tiles[gap as usize] = Tile::Wall;
        Some(
            parsed
                .error(gap, phrase!("map_gap", "a gap in the outer wall lets the snake out here")),
        )
    });
    MapError::of_all(gaps)
}

/// Converts unenclosed floor to `Tile::Outside`. If the wall has a gap, this leaves the board
/// unchanged and returns the gap's cell as the error.
fn drain(board: &mut Board, parsed: &ParsedMap) -> Result<(), Cell> {
    let floor: Vec<Cell> = (0..board.grid.area()).filter(|&cell| board.is_floor(cell)).collect();
    let mut marked = board.clone();
    let mut loose = Vec::new();
    let mut pending: Vec<Cell> =
        floor.iter().copied().filter(|&cell| is_at_edge(board, cell)).collect();
    while let Some(cell) = pending.pop() {
        if marked.is_floor(cell) {
            marked.tiles[cell as usize] = Tile::Outside;
            loose.push(cell);
            pending.extend(board.grid.neighbours(cell).map(|(_, next)| next));
        }
    }
    if let Some(leak) = find_leak(board, parsed, &loose, floor.len() - loose.len()) {
        return Err(leak);
    }
    *board = marked;
    Ok(())
}

/// Returns whether one step from this cell leaves the map.
fn is_at_edge(board: &Board, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| board.tile_beside(cell, way) == Tile::Outside)
}

/// Returns a gap in the wall if the unenclosed floor, `loose`, appears to be meant for play. That
/// is the case if the snake starts on a loose cell, if a loose cell has walls in all four
/// directions, or if at least `enclosed` loose cells have walls in three directions. `enclosed` is
/// the number of enclosed floor cells.
fn find_leak(board: &Board, parsed: &ParsedMap, loose: &[Cell], enclosed: usize) -> Option<Cell> {
    loose.first()?;
    let walled = walls_in_sight(board);
    let sides = |cell: Cell| walled[cell as usize].iter().filter(|&&is_walled| is_walled).count();
    let start = loose.iter().find(|&&cell| parsed.signs[cell as usize] == Sign::Head);
    let innermost = *start.or(loose.iter().max_by_key(|&&cell| sides(cell)))?;
    let sheltered = loose.iter().filter(|&&cell| sides(cell) == 3).count();
    if start.is_none() && sides(innermost) < 4 && sheltered < enclosed {
        return None;
    }

    // The gap is the last cell on the way out that lies between two walls.
    let search = Search::flood(board.grid, innermost, |cell| board.is_floor(cell));
    let edge = search.cells().find(|&cell| is_at_edge(board, cell))?;
    let is_flanked = |&cell: &Cell| {
        let [up, right, down, left] = walled[cell as usize];
        up && down || left && right
    };
    let way_out = search.route(edge).into_iter().map(|(_, cell)| cell);
    Some(way_out.rev().find(is_flanked).unwrap_or(edge))
}

/// Returns, for each cell and direction, whether there is a wall anywhere in that direction.
fn walls_in_sight(board: &Board) -> Vec<[bool; 4]> {
    let area = board.grid.area();
    let mut walled = vec![[false; 4]; area as usize];
    for way in Direction::ALL {
        for step in 0..area {
            let looks_back = matches!(way, Direction::Up | Direction::Left);
            let cell = if looks_back { step } else { area - 1 - step };
            walled[cell as usize][way as usize] =
                (board.grid.neighbour(cell, way)).is_some_and(|next| {
                    board.tile(next).is_wall() || walled[next as usize][way as usize]
                });
        }
    }
    walled
}
