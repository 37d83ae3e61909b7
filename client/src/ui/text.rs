//! A frame as letters, for a terminal.

use crate::connection::model::{Entity, EntityKind, Frame, Tile};

use super::seat_letter;
use crate::session::grid::Grid;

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
        let (hazards, things): (Vec<&Entity>, Vec<&Entity>) =
            things.into_iter().partition(|entity| entity.kind() == EntityKind::Hazard);
        for entity in [hazards, things, characters].concat() {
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
        EntityKind::Warning => '!',
        EntityKind::Hazard => '~',
        EntityKind::ExtraBomb
        | EntityKind::ExtraLife
        | EntityKind::ExtraReach
        | EntityKind::ExtraSpeed
        | EntityKind::Kick => '+',
        EntityKind::Unspecified => '?',
    }
}

#[cfg(test)]
mod tests {
    use crate::connection::model::{Board, Direction};

    use super::*;
    use crate::session::testing::{board, entity, frame, snake};

    #[test]
    fn seats_are_letters_and_walls_outlast_frames_without_tiles() {
        let walled = board(&["#....", "#...."]);
        let snakes =
            vec![snake(0, Direction::Right, &[3, 2, 1]), snake(25, Direction::Left, &[7, 8])];
        let mut view = TextView::default();
        let mut shown = frame(0, walled.clone(), snakes);
        shown.entities = vec![entity(1, EntityKind::Fruit, 9), entity(2, EntityKind::Fruit, 999)];
        assert_eq!(view.render(&shown), "#aaA.\n#.Zz*\n");

        let bare = Board { tiles: Vec::new(), ..walled };
        assert_eq!(view.render(&frame(1, bare, Vec::new())), "#....\n#....\n");
    }

    #[test]
    fn an_absurd_board_prints_nothing() {
        let absurd = Board { width: u32::MAX, height: u32::MAX, ..Board::default() };
        assert_eq!(TextView::default().render(&frame(0, absurd, Vec::new())), "");
    }
}
