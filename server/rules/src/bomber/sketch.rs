//! Games drawn as text: the mode's picture, and the boards of the tests.

use snakepit_walk::Ground;

use super::{game::Bomber, settings::Pace};
use crate::{Board, Cell, Game, Input, Scene, Tile, rng::Rng, sketch::signs};

/// `#` is solid, `+` a box, `X` the box over the exit, `x` the bare exit, `e` an enemy, and a digit
/// the character of that seat. White space parts the rows.
pub fn sketch(text: &str, pace: Pace) -> Bomber {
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
    Bomber::new(board, exit, &cells_of(b"0123"), &cells_of(b"e"), pace, Rng::new(0, 0))
}

pub fn picture() -> Scene {
    let text = "
        #########
        #0..+.+x#
        #.#+#.#.#
        #.+....e#
        #+#.#.#+#
        #.e.++..#
        #########";
    let mut game = sketch(text, Pace { enemy_speed: 0, ..Pace::DEFAULT });
    let grid = game.world.grid();
    game.light_bomb(0, grid.cell(5, 3));
    for _ in 0..game.pace.fuse + game.pace.fire / 3 {
        game.step(&[Input::NONE]);
    }
    game.light_bomb(0, grid.cell(3, 1));
    Scene { events: Vec::new(), ..game.scene() }
}
