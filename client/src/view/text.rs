//! A frame as letters, for a terminal.

use snakepit_proto::v1::{Entity, EntityKind, Frame, Tile};

use super::grid::{Grid, seat_letter};

/// Prints frames, and keeps the tiles between those that leave them out.
#[derive(Default)]
pub struct TextView {
    grid: Grid,
}

impl TextView {
    /// The field as a line for each row. A head is `A` + seat and a body `a` + seat.
    pub fn render(&mut self, frame: &Frame) -> String {
        if let Some(board) = &frame.board {
            self.grid.update(board);
        }
        let grid = &self.grid;
        let mut letters: Vec<char> = (0..grid.height as i32)
            .flat_map(|y| (0..grid.width as i32).map(move |x| tile_letter(grid.tile(x, y))))
            .collect();
        let mut put = |cell: u32, letter| {
            if let Some(place) = letters.get_mut(cell as usize) {
                *place = letter;
            }
        };
        let (characters, things): (Vec<&Entity>, Vec<&Entity>) =
            frame.entities.iter().partition(|entity| entity.kind() == EntityKind::Character);
        for entity in things.into_iter().chain(characters) {
            put(entity.cell, entity_letter(entity));
        }
        for snake in frame.snakes.iter().filter(|snake| !snake.ghost) {
            let head = seat_letter(snake.seat);
            for (index, &cell) in snake.cells.iter().enumerate().rev() {
                put(cell, if index == 0 { head } else { head.to_ascii_lowercase() });
            }
        }
        letters
            .chunks(grid.width.max(1) as usize)
            .flat_map(|row| row.iter().chain(&['\n']))
            .collect()
    }
}

fn tile_letter(tile: Tile) -> char {
    match tile {
        Tile::Floor => '.',
        Tile::Outside => ' ',
        Tile::Wall | Tile::ImmuneWall | Tile::Block | Tile::Solid => '#',
        Tile::Box => '=',
        Tile::Unspecified => '?',
    }
}

fn entity_letter(entity: &Entity) -> char {
    match entity.kind() {
        EntityKind::Fruit => '*',
        EntityKind::Growth => '+',
        EntityKind::Poison => '-',
        EntityKind::Gate => '0',
        EntityKind::Mark => ':',
        EntityKind::Character => seat_letter(entity.seat()),
        EntityKind::Enemy => '&',
        EntityKind::Bomb => '@',
        EntityKind::Fire => '%',
        EntityKind::Exit => '>',
        EntityKind::Unspecified => '?',
    }
}
