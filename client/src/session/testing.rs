//! Frames for tests.

use crate::connection::model::{
    Board, Direction, Entity, EntityKind, Event, EventKind, Frame, Player, Snake, Tile,
};

/// A board drawn with `#` for wall, `%` for solid and `.` for floor.
pub fn board(rows: &[&str]) -> Board {
    let tile = |letter| match letter {
        '#' => Tile::Wall,
        '%' => Tile::Solid,
        _ => Tile::Floor,
    };
    Board {
        width: rows[0].len() as u32,
        height: rows.len() as u32,
        revision: 1,
        tiles: rows.concat().chars().map(|letter| tile(letter).into()).collect(),
        ..Board::default()
    }
}

/// Ten cells a row, so that cell 34 is in row 3 and column 4.
pub fn open_board(rows: usize) -> Board {
    board(&vec![".........."; rows])
}

pub fn snake(seat: u32, heading: Direction, cells: &[u32]) -> Snake {
    Snake { seat, heading: heading.into(), cells: cells.to_vec(), ghost: false }
}

pub fn entity(id: u32, kind: EntityKind, cell: u32) -> Entity {
    Entity { id, kind: kind.into(), cell, ..Entity::default() }
}

pub fn event(number: u32, turn: u32, kind: EventKind) -> Event {
    Event { number, turn, kind: kind.into(), seat: Some(0), ..Event::default() }
}

/// A frame with a player for each snake.
pub fn frame(turn: u32, board: Board, snakes: Vec<Snake>) -> Frame {
    let players = snakes.iter().map(|snake| Player { seat: snake.seat, ..Player::default() });
    Frame { turn, board: Some(board), players: players.collect(), snakes, ..Frame::default() }
}
