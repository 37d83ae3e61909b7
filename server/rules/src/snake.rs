//! The movement of the three snake games. A turn is: plan a [`Move`] for each snake,
//! [`find_crashes`], then [`advance`]. It costs the same however long the snakes are.

use std::collections::VecDeque;

use crate::{Board, Cause, Cell, Direction, Grid, Seat, SnakeView, Tile, checksum::Checksum};

/// Which seat's snake lies on each cell.
#[derive(Clone, Debug)]
pub(crate) struct Occupancy(Box<[Seat]>);

impl Occupancy {
    const NOBODY: Seat = Seat::MAX;

    pub fn new(grid: Grid) -> Self {
        Self(vec![Self::NOBODY; grid.area() as usize].into())
    }

    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        self.0.get(cell as usize).copied().filter(|&seat| seat != Self::NOBODY)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.owner(cell).is_none()
    }

    fn take(&mut self, cell: Cell, seat: Seat) {
        self.0[cell as usize] = seat;
    }

    /// Leaves alone a cell that another snake has entered since.
    fn release(&mut self, cell: Cell, seat: Seat) {
        if self.owner(cell) == Some(seat) {
            self.0[cell as usize] = Self::NOBODY;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Snake {
    pub seat: Seat,
    pub heading: Direction,
    /// Head first, and never empty.
    cells: VecDeque<Cell>,
}

impl Snake {
    /// Lays a snake on the field. It needs at least one cell.
    pub fn place(view: SnakeView, occupancy: &mut Occupancy) -> Self {
        let SnakeView { seat, heading, cells } = view;
        cells.iter().for_each(|&cell| occupancy.take(cell, seat));
        Self { seat, heading, cells: cells.into() }
    }

    /// Takes the snake off the field.
    pub fn remove(&self, occupancy: &mut Occupancy) {
        self.cells().for_each(|cell| occupancy.release(cell, self.seat));
    }

    pub fn head(&self) -> Cell {
        self.cells[0]
    }

    pub fn tail(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    pub fn length(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Head first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + '_ {
        self.cells.iter().copied()
    }

    /// Turns, unless there is no key or it is the opposite of the heading.
    pub fn steer(&mut self, key: Option<Direction>) {
        self.heading = key.filter(|&key| key != self.heading.opposite()).unwrap_or(self.heading);
    }

    /// Takes one cell from the tail. The head always stays.
    pub fn shrink(&mut self, occupancy: &mut Occupancy) {
        if self.cells.len() > 1 {
            occupancy.release(self.tail(), self.seat);
            self.cells.pop_back();
        }
    }

    pub fn view(&self) -> SnakeView {
        SnakeView { seat: self.seat, heading: self.heading, cells: self.cells().collect() }
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.seat).add(self.heading as u8).add_all(self.cells());
    }
}

impl SnakeView {
    /// A straight snake that trails behind its head, cut short by the edge of the field.
    pub(crate) fn straight(
        seat: Seat,
        grid: Grid,
        head: Cell,
        heading: Direction,
        length: u32,
    ) -> Self {
        let trail =
            std::iter::successors(Some(head), |&cell| grid.neighbour(cell, heading.opposite()));
        Self { seat, heading, cells: trail.take(length as usize).collect() }
    }
}

/// What one snake does in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Move {
    /// Where the head goes, unless that is off the field.
    pub to: Option<Cell>,
    /// The tail stays put.
    pub grows: bool,
    /// Set by [`find_crashes`].
    pub crash: Option<Crash>,
}

impl Move {
    /// One cell along the heading. `feeds` says whether entering a cell makes the snake grow.
    pub fn ahead(snake: &Snake, grid: Grid, feeds: impl FnOnce(Cell) -> bool) -> Self {
        Self::to(grid.neighbour(snake.head(), snake.heading), feeds)
    }

    /// To any cell, as through a gate.
    pub fn to(to: Option<Cell>, feeds: impl FnOnce(Cell) -> bool) -> Self {
        Self { to, grows: to.is_some_and(feeds), crash: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub cause: Cause,
    /// The other snake, where there is exactly one.
    pub by_seat: Option<Seat>,
}

/// Judges all moves at once, so the order of the snakes never matters. `moves[i]` belongs to
/// `snakes[i]`. A tail leaves its cell unless its snake grows, even if that snake crashes.
pub(crate) fn find_crashes(
    board: &Board,
    occupancy: &Occupancy,
    snakes: &[Snake],
    moves: &mut [Move],
) {
    for index in 0..snakes.len() {
        moves[index].crash = crash_of(index, board, occupancy, snakes, moves);
    }
}

fn crash_of(
    index: usize,
    board: &Board,
    occupancy: &Occupancy,
    snakes: &[Snake],
    moves: &[Move],
) -> Option<Crash> {
    let crash = |cause, by_seat| Some(Crash { cause, by_seat });
    let snake = &snakes[index];
    let Some(to) = moves[index].to else { return crash(Cause::LeftField, None) };
    match board.tile(to) {
        Tile::Floor => {}
        Tile::Outside => return crash(Cause::LeftField, None),
        Tile::Block => return crash(Cause::HitBlock, None),
        _ => return crash(Cause::HitWall, None),
    }

    let everyone = || snakes.iter().zip(moves);
    let owner =
        occupancy.owner(to).and_then(|seat| everyone().find(|(other, _)| other.seat == seat));
    match owner {
        // This comes first, since the head of a snake of one cell is also its tail.
        Some((owner, its))
            if owner.seat != snake.seat && owner.head() == to && its.to == Some(snake.head()) =>
        {
            return crash(Cause::HeadOn, Some(owner.seat));
        }
        Some((owner, its)) if owner.tail() == to && !its.grows => {}
        Some((owner, _)) if owner.seat == snake.seat => return crash(Cause::HitSelf, None),
        Some((owner, _)) => return crash(Cause::HitSnake, Some(owner.seat)),
        None => {}
    }

    let mut rivals =
        everyone().filter(|(other, step)| other.seat != snake.seat && step.to == Some(to));
    let (rival, _) = rivals.next()?;
    crash(Cause::HeadOn, rivals.next().is_none().then_some(rival.seat))
}

/// Moves every snake that doesn't crash. One that does stays as it was, until it is removed.
pub(crate) fn advance(occupancy: &mut Occupancy, snakes: &mut [Snake], moves: &[Move]) {
    for (snake, planned) in snakes.iter_mut().zip(moves) {
        let (Some(to), None) = (planned.to, planned.crash) else { continue };
        if !planned.grows {
            occupancy.release(snake.tail(), snake.seat);
            snake.cells.pop_back();
        }
        snake.cells.push_front(to);
        occupancy.take(to, snake.seat);
    }
}

/// A whole turn of a snake that has the field to itself.
pub(crate) fn advance_alone(
    board: &Board,
    occupancy: &mut Occupancy,
    snake: &mut Snake,
    planned: Move,
) -> Result<(), Cause> {
    let (snakes, moves) = (std::slice::from_mut(snake), &mut [planned]);
    find_crashes(board, occupancy, snakes, moves);
    advance(occupancy, snakes, moves);
    moves[0].crash.map_or(Ok(()), |crash| Err(crash.cause))
}
