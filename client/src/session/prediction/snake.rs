//! Predicts where a snake's taps take it.

use std::iter;

use super::OwnPlayer;
use crate::{
    connection::model::{Direction, Frame, Phase, Snake},
    session::grid::{Grid, step, unstacked},
};

/// How many cells behind the tail are remembered, because the drawn tail may still be leaving them.
const CELLS_BEHIND: usize = 2;

/// A snake's inputs that the frame does not show yet.
#[derive(Default)]
pub struct Plan {
    /// A direction for each turn, starting with the frame's turn.
    pub taps: Vec<Direction>,
    /// The index in `taps` of a turn in which the snake dashes, and so moves by two cells.
    pub dash: Option<usize>,
}

impl Plan {
    /// A direction for each cell that the head enters.
    fn steps(&self) -> Vec<Direction> {
        let mut steps = self.taps.clone();
        self.dash.into_iter().for_each(|index| steps.insert(index, Direction::Unspecified));
        steps
    }

    fn cells_after(&self, turns: f64) -> f64 {
        turns + self.dash.map_or(0.0, |index| (turns - index as f64).clamp(0.0, 1.0))
    }

    fn turns_for(&self, cells: f64) -> f64 {
        cells - self.dash.map_or(0.0, |index| ((cells - index as f64) / 2.0).clamp(0.0, 1.0))
    }
}

#[derive(Default)]
pub struct SnakePrediction {
    /// The snake's cells in the last frame, head first, and then those that it has just left.
    track: Vec<u32>,
    turn: u32,
    /// The length that is drawn, which eases towards `length`.
    drawn_length: f32,
    /// The length in the last frame.
    length: f32,
}

impl SnakePrediction {
    /// Predicts the snake `ahead` turns after its frame, or as far as its path is clear, and also
    /// returns the number of turns predicted. The length changes by at most `growth`, so that the
    /// tail never jumps.
    pub fn predict(
        &mut self,
        frame: &Frame,
        grid: &Grid,
        own: &Snake,
        plan: &Plan,
        ahead: f64,
        growth: f32,
    ) -> Option<(OwnPlayer, f64)> {
        self.follow(frame.turn, &own.cells, growth)?;
        let ahead = plan.cells_after(ahead);
        let path = path(frame, grid, own, &plan.steps(), ahead.ceil().max(0.0) as usize);
        let ahead = ahead.min(path.len() as f64);
        let head = (path.len() as f64 - ahead) as f32;
        let cells: Vec<u32> = path.into_iter().rev().chain(self.track.iter().copied()).collect();
        // A tail with segments stacked on it waits on its cell.
        let laid_out = unstacked(&own.cells).len();
        let behind = if laid_out < own.cells.len() { self.track.len() - laid_out } else { 0 };
        let last = (cells.len() - 1 - behind) as f32;
        let (head, tail) = (head.min(last), (head + self.drawn_length - 1.0).min(last));
        Some((OwnPlayer::Snake { seat: own.seat, cells, head, tail }, plan.turns_for(ahead)))
    }

    pub fn is_growing(&self) -> bool {
        self.drawn_length != self.length
    }

    fn follow(&mut self, turn: u32, cells: &[u32], growth: f32) -> Option<()> {
        let (drawn, length) = (self.drawn_length, cells.len() as f32);
        let cells = unstacked(cells);
        cells.first()?;
        // A dash has added one cell more than turns have passed.
        let has_dashed = |turns: usize| turns > 0 && cells.get(turns + 1) == self.track.first();
        let turns = turn.checked_sub(self.turn).map(|turns| turns as usize);
        let new_cells = turns.and_then(|turns| cells.get(..turns + usize::from(has_dashed(turns))));
        let mut track = [new_cells.unwrap_or_default(), &self.track].concat();
        if track.starts_with(cells) {
            track.truncate(cells.len() + CELLS_BEHIND);
            let eased = if (length - drawn).abs() <= growth {
                length
            } else {
                drawn + growth.copysign(length - drawn)
            };
            self.track = track;
            self.drawn_length = eased;
        } else {
            // The snake was put somewhere else, as on a new board.
            self.track = cells.to_vec();
            self.drawn_length = length;
        }
        self.length = length;
        self.turn = turn;
        Some(())
    }
}

/// Returns the cells that the head enters in the next turns. The path ends before a wall, a gate or
/// a body, because only the server knows what happens there.
fn path(frame: &Frame, grid: &Grid, own: &Snake, taps: &[Direction], turns: usize) -> Vec<u32> {
    let (mut path, mut heading) = (Vec::<u32>::new(), own.heading());
    for tap in taps.iter().copied().chain(iter::repeat(Direction::Unspecified)).take(turns) {
        if is_reversal(heading, tap) && path.is_empty() && frame.phase() == Phase::WaitingForKey {
            // Some modes turn the snake around on this key, and other modes ignore the key.
            break;
        }
        let is_first_step = path.is_empty() && tap != Direction::Unspecified;
        heading = steered(if is_first_step { effective_heading(own) } else { heading }, tap);
        let head = path.last().or(own.cells.first());
        let Some(next) = head.and_then(|&head| grid.floor_beside(head, heading)) else { break };
        // Each tail has moved on by as many cells as turns have passed.
        let stays = |snake: &Snake| snake.cells.len().saturating_sub(path.len() + 1);
        let mut snakes = frame.snakes.iter().filter(|snake| !snake.ghost);
        let hits_a_body = snakes.any(|snake| snake.cells[..stays(snake)].contains(&next));
        let mut own_new_body = path.iter().rev().take(own.cells.len().saturating_sub(1));
        if hits_a_body || own_new_body.any(|&cell| cell == next) {
            break;
        }
        path.push(next);
    }
    path
}

/// Predicts a snake's heading after one turn for each of `taps`. Returns `None` if only the server
/// can tell: the snake has yet to start, or its path is blocked, perhaps by a gate that turns it.
pub fn heading_after(
    frame: &Frame,
    grid: &Grid,
    own: &Snake,
    taps: &[Direction],
) -> Option<Direction> {
    let has_started = frame.phase() != Phase::WaitingForKey || !taps.is_empty();
    let is_clear = path(frame, grid, own, taps, taps.len()).len() == taps.len();
    (has_started && is_clear).then(|| taps.iter().copied().fold(effective_heading(own), steered))
}

/// Returns the snake that a seat steers, and never the ghost that it races.
pub fn snake_of(frame: &Frame, seat: u32) -> Option<&Snake> {
    frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost)
}

/// Returns the heading that a snake can't reverse. A snake that is coiled on one cell can start in
/// any direction, so its heading is `Unspecified`.
pub fn effective_heading(snake: &Snake) -> Direction {
    match snake.cells[..] {
        [head, neck, ..] if head == neck => Direction::Unspecified,
        _ => snake.heading(),
    }
}

pub fn is_reversal(heading: Direction, tap: Direction) -> bool {
    step(tap).is_some_and(|offset| Some(-offset) == step(heading))
}

/// Returns the heading after a turn with this tap. A reversal is never predicted.
pub fn steered(heading: Direction, tap: Direction) -> Direction {
    if tap == Direction::Unspecified || is_reversal(heading, tap) { heading } else { tap }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Unspecified, Up};

    use super::*;
    use crate::session::testing::{board, frame, snake};

    /// The path of the first snake on a board whose row 0 is wall. A row has ten cells.
    fn path_of(snakes: Vec<Snake>, taps: &[Direction]) -> Vec<u32> {
        let board = board(&["##########", "..........", "..........", ".........."]);
        let mut grid = Grid::default();
        grid.update(&board);
        let frame = frame(0, board, snakes);
        path(&frame, &grid, &frame.snakes[0], taps, 4)
    }

    #[test]
    fn the_head_follows_its_taps_and_ignores_a_reversal() {
        let own = snake(0, Right, &[23, 22, 21]);
        assert_eq!(path_of(vec![own], &[Left, Unspecified, Up, Left]), [24, 25, 15, 14]);
    }

    #[test]
    fn the_head_stops_before_a_wall_the_edge_and_a_body() {
        assert_eq!(path_of(vec![snake(0, Up, &[23, 33])], &[]), [13]);
        assert_eq!(path_of(vec![snake(0, Right, &[28, 27])], &[]), [29]);
        let crossing = snake(1, Up, &[15, 25, 35, 36, 37]);
        assert_eq!(path_of(vec![snake(0, Right, &[23, 22]), crossing], &[]), [24]);
    }

    #[test]
    fn a_coiled_snake_sets_off_any_way_and_a_stacked_tail_blocks_for_longer() {
        assert_eq!(path_of(vec![snake(0, Up, &[23; 3])], &[Down, Up]), [33]);
        assert_eq!(path_of(vec![snake(0, Up, &[23; 3])], &[Unspecified, Down]), [13]);
        let past = |cells| path_of(vec![snake(0, Right, &[23, 22]), snake(1, Up, cells)], &[]);
        assert_eq!((past(&[15, 14, 24]), past(&[15, 14, 24, 24])), (vec![24, 25, 26, 27], vec![]));
    }

    #[test]
    fn a_stacked_tail_is_drawn_on_its_cell_until_it_has_unwound() {
        let (board, mut grid) = (board(&[".........."]), Grid::default());
        grid.update(&board);
        let mut prediction = SnakePrediction::default();
        let mut tail_at = |turn, cells: &[u32], ahead| {
            let frame = frame(turn, board.clone(), vec![snake(0, Right, cells)]);
            match prediction.predict(
                &frame,
                &grid,
                &frame.snakes[0],
                &Plan::default(),
                ahead,
                f32::MAX,
            ) {
                Some((OwnPlayer::Snake { cells, tail, .. }, _)) => cells[0] as f32 - tail,
                other => panic!("{other:?}"),
            }
        };
        assert_eq!([0.0, 1.5, 2.5].map(|ahead| tail_at(0, &[0; 3], ahead)), [0.0, 0.0, 0.5]);
        assert_eq!((tail_at(1, &[1, 0, 0], 0.5), tail_at(2, &[2, 1, 0], 0.5)), (0.0, 0.5));
        assert_eq!([0.0, 1.0, 1.5].map(|ahead| tail_at(3, &[3, 2, 1, 1], ahead)), [1.0, 1.0, 1.5]);
    }

    #[test]
    fn a_dash_is_drawn_ahead_at_two_cells_in_its_turn() {
        let (board, mut grid) = (board(&[".........."]), Grid::default());
        grid.update(&board);
        let frame = frame(0, board, vec![snake(0, Right, &[3, 2, 1, 0])]);
        let plan = Plan { taps: vec![Unspecified; 2], dash: Some(1) };
        let head_at = |ahead| match SnakePrediction::default().predict(
            &frame,
            &grid,
            &frame.snakes[0],
            &plan,
            ahead,
            0.0,
        ) {
            Some((OwnPlayer::Snake { cells, head, .. }, turns)) => (cells[0] as f32 - head, turns),
            other => panic!("{other:?}"),
        };
        assert_eq!(
            [1.0, 1.5, 2.0, 3.0].map(head_at),
            [(4.0, 1.0), (5.0, 1.5), (6.0, 2.0), (7.0, 3.0)]
        );
    }

    #[test]
    fn the_head_crosses_an_edge_that_wraps() {
        let board = crate::connection::model::Board { wraps: true, ..board(&[".........."; 4]) };
        let mut grid = Grid::default();
        grid.update(&board);
        let frame = frame(0, board, vec![snake(0, Right, &[9, 8])]);
        let taps = [Unspecified, Up, Left, Down];
        assert_eq!(path(&frame, &grid, &frame.snakes[0], &taps, 4), [0, 30, 39, 9]);
    }

    #[test]
    fn the_head_may_follow_its_tail_round_a_square_at_length_4_but_not_5() {
        let round = [Up, Left, Down, Right];
        assert_eq!(path_of(vec![snake(0, Right, &[24, 23, 22, 21])], &round), [14, 13, 23, 24]);
        assert_eq!(path_of(vec![snake(0, Right, &[24, 23, 22, 21, 20])], &round), [14, 13]);
    }
}
