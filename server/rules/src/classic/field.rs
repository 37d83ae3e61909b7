//! Builds Classic's square field, with or without blocks.

use std::sync::{Arc, OnceLock};

use super::stream;
use crate::{Board, Cell, Grid, Tile, rng::Rng};

/// The number of blocks on a field of normal size. On other sizes, the number is scaled by the
/// field's area.
const BLOCKS: u32 = 18;
/// Every block is more than this many steps from the start.
const CLEARING: u32 = 3;

#[derive(Clone, Copy, Default)]
pub enum Size {
    Small,
    #[default]
    Normal,
    Large,
}

impl Size {
    fn grid(self, wraps: bool) -> Grid {
        let side = match self {
            Self::Small => 11,
            Self::Normal => 21,
            Self::Large => 31,
        };
        Grid { wraps, ..Grid::new(side, side) }
    }
}

/// Scales `number` by the ratio of `grid`'s area to the area of a field of normal size.
pub fn scaled(number: u32, grid: Grid) -> u32 {
    let normal = Size::Normal.grid(false).area();
    (number * grid.area() + normal / 2) / normal
}

pub fn middle(grid: Grid) -> Cell {
    grid.area() / 2
}

/// Returns the board without blocks. It is cached, so all games of one size and edge type share it.
pub fn open(size: Size, wraps: bool) -> Arc<Board> {
    static OPEN: [[OnceLock<Arc<Board>>; 2]; 3] = [const { [const { OnceLock::new() }; 2] }; 3];
    let board = &OPEN[size as usize][usize::from(wraps)];
    board.get_or_init(|| Arc::new(Board::open(size.grid(wraps)))).clone()
}

/// Builds a board with random blocks. Blocks touch neither the edge nor each other, even at a
/// corner, so there is a way round each block and every floor cell has at least two exits.
pub fn with_blocks(size: Size, wraps: bool, seed: u64) -> Arc<Board> {
    let grid = size.grid(wraps);
    let inside = |n| (1..grid.width - 1).contains(&n);
    let mut sites: Vec<Cell> = (0..grid.area())
        .filter(|&cell| inside(cell % grid.width) && inside(cell / grid.width))
        .filter(|&cell| !is_in_line_with_start(grid, cell))
        .filter(|&cell| grid.distance(cell, middle(grid)) > CLEARING)
        .collect();
    Rng::new(seed, stream::BLOCKS).shuffle(&mut sites);

    let mut board = Board::open(grid);
    let mut blocks = Vec::<Cell>::new();
    let wanted = scaled(BLOCKS, grid) as usize;
    for site in sites {
        // If the field is coloured like a chessboard, a snake's cells alternate in colour. The
        // snake can therefore fill the field only if the blocks cover both colours equally.
        let balances = site as usize % 2 == blocks.len() % 2;
        if blocks.len() < wanted
            && balances
            && !blocks.iter().any(|&block| touch(grid, block, site))
        {
            blocks.push(site);
            board.tiles[site as usize] = Tile::Block;
        }
    }
    Arc::new(board)
}

/// Returns whether a cell is on the middle row or the middle column.
pub fn is_in_line_with_start(grid: Grid, cell: Cell) -> bool {
    let (x, y) = grid.xy(cell);
    x == grid.width / 2 || y == grid.height / 2
}

fn touch(grid: Grid, one: Cell, other: Cell) -> bool {
    let (x, y) = grid.xy(one);
    let (other_x, other_y) = grid.xy(other);
    x.abs_diff(other_x) <= 1 && y.abs_diff(other_y) <= 1
}
