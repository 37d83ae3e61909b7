//! The 21 x 21 field, open or with blocks.

use std::sync::{Arc, LazyLock};

use super::stream;
use crate::{Board, Cell, Grid, Tile, rng::Rng};

const SIDE: u32 = 21;
pub const GRID: Grid = Grid { width: SIDE, height: SIDE };
pub const MIDDLE: Cell = SIDE * SIDE / 2;
const BLOCKS: usize = 18;
/// Every block is more than this many steps from the start.
const CLEARING: u32 = 3;

/// One board serves every game without blocks.
pub fn open() -> Arc<Board> {
    static OPEN: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(Board::open(GRID)));
    OPEN.clone()
}

/// Blocks touch neither the edge nor each other, not even at a corner. So there is a way round
/// each, and every floor cell keeps two ways out.
pub fn with_blocks(seed: u64) -> Arc<Board> {
    let inside = |n| (1..SIDE - 1).contains(&n);
    let mut sites: Vec<Cell> = (0..GRID.area())
        .filter(|&cell| inside(cell % SIDE) && inside(cell / SIDE))
        .filter(|&cell| !is_in_line_with_start(cell) && GRID.distance(cell, MIDDLE) > CLEARING)
        .collect();
    Rng::new(seed, stream::BLOCKS).shuffle(&mut sites);

    let mut board = Board::open(GRID);
    let mut blocks: Vec<Cell> = Vec::new();
    for site in sites {
        // A snake alternates the colours of a chessboard, so it can only fill a balanced field.
        let balances = site as usize % 2 == blocks.len() % 2;
        if blocks.len() < BLOCKS && balances && !blocks.iter().any(|&block| touch(block, site)) {
            blocks.push(site);
            board.tiles[site as usize] = Tile::Block;
        }
    }
    Arc::new(board)
}

/// Whether a cell is on the middle row or column.
pub fn is_in_line_with_start(cell: Cell) -> bool {
    cell % SIDE == SIDE / 2 || cell / SIDE == SIDE / 2
}

fn touch(one: Cell, other: Cell) -> bool {
    let ((x, y), (other_x, other_y)) = (GRID.xy(one), GRID.xy(other));
    x.abs_diff(other_x) <= 1 && y.abs_diff(other_y) <= 1
}
