//! Determines where the snake starts on a map.

use std::cmp::Reverse;

use super::{
    MapError, Regions,
    text::{ParsedMap, Sign},
};
use crate::{
    Board, Cell, Direction, SnakeView,
    stages::{SHORTEST, START_LENGTH},
};

/// When starts are compared, at most this many free cells ahead of the snake are counted.
const RUN_UP: usize = 6;
/// The headings to try. If several are equally good, the last of them is chosen.
const HEADINGS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Returns the snake that is drawn in the map file, if any. A head without a body gets a straight
/// body.
pub fn drawn(board: &Board, parsed: &ParsedMap) -> Result<Option<SnakeView>, MapError> {
    let wrong = |cell, cause| parsed.error(cell, cause);
    let mut heads = parsed.cells_with(Sign::Head);
    let mut cells = Vec::from_iter(heads.next());
    if let Some(second) = heads.next() {
        return Err(wrong(
            second,
            phrase!("map_second_start", "this is a second start; a map has at most one"),
        ));
    }

    let mut unjoined: Vec<bool> = parsed.signs.iter().map(|&sign| sign == Sign::Body).collect();
    let mut heading = None;
    while let Some(&last) = cells.last() {
        let mut onward = board.grid.neighbours(last).filter(|&(_, next)| unjoined[next as usize]);
        let Some((way, next)) = onward.next() else { break };
        if onward.next().is_some() {
            return Err(wrong(
                last,
                phrase!("map_forked_body", "the snake's body could go on in two ways from here"),
            ));
        }
        heading.get_or_insert(way.opposite());
        unjoined[next as usize] = false;
        cells.push(next);
    }
    if let Some(stray) = unjoined.iter().position(|&is_stray| is_stray) {
        return Err(wrong(
            stray as Cell,
            phrase!("map_loose_body", "this piece of the snake's body isn't joined to the start"),
        ));
    }

    let Some(&head) = cells.first() else { return Ok(None) };
    let snake = match heading {
        Some(_) if cells.len() < SHORTEST as usize => {
            return Err(wrong(
                head,
                phrase!(
                    "map_short_snake",
                    "the snake needs at least {least} cells",
                    least = SHORTEST
                ),
            ));
        }
        Some(heading) => SnakeView { seat: 0, heading, cells },
        None => {
            let (_, heading) = best_heading(board, head).ok_or_else(|| {
                wrong(
                    head,
                    phrase!(
                        "map_tight_start",
                        "a straight snake of {length} cells doesn't fit here",
                        length = START_LENGTH
                    ),
                )
            })?;
            SnakeView::straight(0, board.grid, head, heading, START_LENGTH)
        }
    };
    let is_free = |(_, cell)| board.is_floor(cell) && !snake.cells.contains(&cell);
    if !board.grid.neighbours(head).any(is_free) {
        return Err(wrong(head, phrase!("map_no_way_on", "the snake has no free cell to move to")));
    }
    Ok(Some(snake))
}

/// Chooses a start for a map that has none. It prefers the largest region, then a clear run ahead,
/// and then a cell near the middle.
pub fn chosen(board: &Board, regions: &Regions) -> Option<SnakeView> {
    let grid = board.grid;
    let middle = grid.cell(grid.width / 2, grid.height / 2);
    let rated = (0..grid.area()).filter(|&cell| board.is_floor(cell)).filter_map(|head| {
        let (run, heading) = best_heading(board, head).filter(|&(run, _)| run > 0)?;
        Some((regions.around(head).space, run, Reverse(grid.distance(head, middle)), head, heading))
    });
    let (.., head, heading) = rated.max()?;
    Some(SnakeView::straight(0, grid, head, heading, START_LENGTH))
}

/// Returns the longest clear run ahead and its heading, among the headings that leave room for the
/// body.
fn best_heading(board: &Board, head: Cell) -> Option<(usize, Direction)> {
    let run = |way| {
        let line = std::iter::successors(Some(head), |&cell| board.grid.neighbour(cell, way));
        line.skip(1).take(RUN_UP).take_while(|&cell| board.is_floor(cell)).count()
    };
    let fitting =
        HEADINGS.into_iter().filter(|way| run(way.opposite()) + 1 >= START_LENGTH as usize);
    fitting.map(|way| (run(way), way)).max_by_key(|&(run, _)| run)
}
