//! Tells the floor round a map from floor that leaks out through a gap in its wall.

use super::{
    MapError,
    text::{Sheet, Sign},
};
use crate::{Board, Cell, Direction, Tile, search::Search};

/// Turns unenclosed floor into outside, and fails if that floor looks meant for play.
pub fn mark_outside(board: &mut Board, sheet: &Sheet) -> Result<(), MapError> {
    if !board.tiles.contains(&Tile::Floor) {
        return Err(sheet.start().error(phrase!("map_no_floor", "the map has no floor (0)")));
    }
    // Each gap is closed, to find the next.
    let gaps = std::iter::from_fn(|| {
        let gap = drain(board, sheet).err()?;
        board.tiles[gap as usize] = Tile::Wall;
        Some(
            sheet.error(gap, phrase!("map_gap", "a gap in the outer wall lets the snake out here")),
        )
    });
    MapError::of_all(gaps)
}

/// Turns unenclosed floor into outside, or leaves the board alone and gives a gap.
fn drain(board: &mut Board, sheet: &Sheet) -> Result<(), Cell> {
    let floor: Vec<Cell> = (0..board.grid.area()).filter(|&cell| board.is_floor(cell)).collect();
    let mut marked = board.clone();
    let mut loose = Vec::new();
    let mut pending: Vec<Cell> =
        floor.iter().copied().filter(|&cell| is_brink(board, cell)).collect();
    while let Some(cell) = pending.pop() {
        if marked.is_floor(cell) {
            marked.tiles[cell as usize] = Tile::Outside;
            loose.push(cell);
            pending.extend(board.grid.neighbours(cell).map(|(_, next)| next));
        }
    }
    if let Some(leak) = find_leak(board, sheet, &loose, floor.len() - loose.len()) {
        return Err(leak);
    }
    *board = marked;
    Ok(())
}

/// Whether one step from this cell leaves the map.
fn is_brink(board: &Board, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| board.tile_beside(cell, way) == Tile::Outside)
}

/// Loose floor was meant for play if the snake starts on it, if some of it has walls on all four
/// sides, or if more of it has walls on three sides than there is enclosed floor.
fn find_leak(board: &Board, sheet: &Sheet, loose: &[Cell], enclosed: usize) -> Option<Cell> {
    loose.first()?;
    let walled = walls_in_sight(board);
    let sides = |cell: Cell| walled[cell as usize].iter().filter(|&&is_walled| is_walled).count();
    let start = loose.iter().find(|&&cell| sheet.signs[cell as usize] == Sign::Head);
    let innermost = *start.or(loose.iter().max_by_key(|&&cell| sides(cell)))?;
    let sheltered = loose.iter().filter(|&&cell| sides(cell) == 3).count();
    if start.is_none() && sides(innermost) < 4 && sheltered < enclosed {
        return None;
    }

    // The gap is the last cell on the way out that lies between two walls.
    let search = Search::flood(board.grid, innermost, |cell| board.is_floor(cell));
    let mut nearest_first = [innermost].into_iter().chain(search.reached().iter().copied());
    let brink = nearest_first.find(|&cell| is_brink(board, cell))?;
    let is_flanked = |&cell: &Cell| {
        let [up, right, down, left] = walled[cell as usize];
        up && down || left && right
    };
    let way_out = search.route(brink).into_iter().map(|(_, cell)| cell);
    Some(way_out.rev().find(is_flanked).unwrap_or(brink))
}

/// For each cell and direction, whether a wall stands anywhere that way.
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
