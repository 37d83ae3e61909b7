//! Builds Versus rounds from ASCII drawings, for the mode's picture and for tests.

use super::{
    bomb::{FIRE, FUSE},
    field::RoundField,
    game::Versus,
    layout::Layout,
};
use crate::{Board, EntityKind, Game, Scene, Tile, sketch::signs};

pub const POWER_UPS: [(u8, EntityKind); 4] = [
    (b'b', EntityKind::ExtraBomb),
    (b'r', EntityKind::ExtraReach),
    (b's', EntityKind::ExtraSpeed),
    (b'k', EntityKind::Kick),
];

/// Builds a game from a drawing. `#` is solid, `+` a box, and a digit the fighter of that seat. A
/// power-up is its letter in [`POWER_UPS`], in upper case if it is under a box. White space
/// separates the rows.
pub fn sketch(text: &str, in_teams: bool) -> Versus {
    let (grid, marks) = signs(text);
    let tile = |mark: &u8| match mark {
        b'#' => Tile::Solid,
        b'+' | b'A'..=b'Z' => Tile::Box,
        _ => Tile::Floor,
    };
    let power_up = |(cell, mark): (u32, &u8)| {
        let known = POWER_UPS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(mark));
        known.map(|&(_, kind)| (cell, kind))
    };
    let starts = (b'0'..b'8').filter_map(|digit| marks.iter().position(|&mark| mark == digit));
    let layout = Layout {
        board: Board { tiles: marks.iter().map(tile).collect(), ..Board::open(grid) },
        starts: starts.map(|cell| cell as u32).collect(),
        hidden: (0..).zip(&marks).filter_map(power_up).collect(),
    };
    let mut game = Versus::new(layout.starts.len() as u8, 2, in_teams, 0);
    game.field = RoundField::new(layout, &mut game.state);
    game
}

pub fn picture() -> Scene {
    let text = "
        .........
        .0.#.#.1.
        .........
        .2.#.#.3.
        .........";
    let mut game = sketch(text, false);
    let grid = game.field.board.grid;
    game.field.light_bomb(0, grid.cell(4, 2), &mut game.state);
    (0..FUSE + FIRE / 3).for_each(|_| game.step(&[]));
    Scene { events: Vec::new(), ..game.scene() }
}
