//! Predicts the next frame, so that a change only has to carry what the prediction gets wrong.
//!
//! The prediction is a part of the protocol. It must stay the same even if a game's rules change.

use crate::v1::{Direction, EntityKind, Frame};

const FRUIT_LOSS_PER_TURN: u32 = 2;

/// Advances a frame by a turn in which nothing happens: snakes go straight on, and timers run.
pub fn predict_turn(frame: &mut Frame) {
    frame.turn = frame.turn.saturating_add(1);
    if let Some(tempo) = &mut frame.tempo {
        tempo.played_millis = tempo.played_millis.saturating_add(tempo.turn_millis);
    }

    let width = frame.board.as_ref().map_or(0, |board| board.width);
    for snake in &mut frame.snakes {
        let Some(&head) = snake.cells.first() else { continue };
        let next = match snake.heading() {
            Direction::Up => head.saturating_sub(width),
            Direction::Right => head.saturating_add(1),
            Direction::Down => head.saturating_add(width),
            Direction::Left => head.saturating_sub(1),
            Direction::Unspecified => head,
        };
        snake.cells.pop();
        snake.cells.insert(0, next);
    }

    for entity in frame.entities.iter_mut().filter(|entity| entity.turns_left > 0) {
        entity.turns_left -= 1;
        if entity.kind() == EntityKind::Fruit {
            entity.value = entity.value.saturating_sub(FRUIT_LOSS_PER_TURN);
        }
    }
}
