//! Builds Bomber games from ASCII drawings, for the mode's picture and for tests.

use snakepit_walk::Ground;

use super::{game::Bomber, settings::Timing};
use crate::{Board, Cell, Game, Scene, Tile, rng::Rng, sketch::signs};

/// Builds a game from a drawing. `#` is solid, `+` a box, `X` the box over the exit, `x` the
/// uncovered exit, `e` an enemy, and a digit the character of that seat. White space separates the
/// rows.
pub fn sketch(text: &str, timing: Timing) -> Bomber {
    let (grid, marks) = signs(text);
    let tile = |mark: &u8| match mark {
        b'#' => Tile::Solid,
        b'+' | b'X' => Tile::Box,
        _ => Tile::Floor,
    };
    let board = Board { tiles: marks.iter().map(tile).collect(), ..Board::open(grid) };
    let cells_of = |wanted: &[u8]| -> Vec<Cell> {
        let marked = |&mark| {
            (0..).zip(&marks).filter(move |(_, drawn)| **drawn == mark).map(|(cell, _)| cell)
        };
        wanted.iter().flat_map(marked).collect()
    };
    let exit = cells_of(b"Xx").pop().unwrap_or_default();
    Bomber::new(board, exit, &cells_of(b"0123"), &cells_of(b"e"), timing, Rng::new(0, 0))
}

pub fn picture() -> Scene {
    let text = "
        +++++++++
        +++++.e.+
        +0..+.+x+
        +++++.e.+
        +++++++++";
    let mut game = sketch(text, Timing::DEFAULT);
    let grid = game.world.grid();
    game.light_bomb(0, grid.cell(3, 2));
    Scene { events: Vec::new(), ..game.scene() }
}
