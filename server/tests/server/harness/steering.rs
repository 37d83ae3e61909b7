//! The greedy player of the tests and the load benchmark.

use snakepit_proto::v1::{Direction, EntityKind, Frame};

pub const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// The step that takes a seat's snake closest to a fruit without killing it at once.
/// It knows of no walls, and keeps going if the snake is trapped or gone.
pub fn toward_fruit(frame: &Frame, seat: u32) -> Direction {
    let snake = frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost);
    let (Some(board), Some(&head)) = (&frame.board, snake.and_then(|snake| snake.cells.first()))
    else {
        return Direction::Unspecified;
    };
    let place = |cell: u32| (cell % board.width, cell / board.width);
    let distance = |(x, y): (u32, u32), (u, v): (u32, u32)| x.abs_diff(u) + y.abs_diff(v);
    let (x, y) = place(head);
    let edible = [EntityKind::Fruit, EntityKind::Growth];
    let fruits = frame.entities.iter().filter(|entity| edible.contains(&entity.kind()));
    let fruit = fruits.map(|fruit| place(fruit.cell)).min_by_key(|&at| distance(at, (x, y)));
    let is_free = |(x, y): (u32, u32)| {
        x < board.width
            && y < board.height
            && !frame
                .snakes
                .iter()
                .any(|snake| !snake.ghost && snake.cells.contains(&(y * board.width + x)))
    };
    let steps = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
    let safe = DIRECTIONS.into_iter().zip(steps).filter(|&(_, step)| is_free(step));
    safe.min_by_key(|&(_, step)| fruit.map(|fruit| distance(step, fruit)))
        .map_or(Direction::Unspecified, |(direction, _)| direction)
}
