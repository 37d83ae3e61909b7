//! Snake movement for Classic, Stages and Arena. A turn plans a [`Move`] for each snake, then calls
//! [`find_crashes`] and [`advance`]. The cost of a turn does not depend on the snakes' lengths.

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

    /// Frees a cell, unless another snake has entered it in the meantime.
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
    /// The snake's cells, head first and never empty.
    cells: VecDeque<Cell>,
}

impl Snake {
    /// Puts a snake on the field. The view must have at least one cell.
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

    /// Returns the snake's cells, head first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + '_ {
        self.cells.iter().copied()
    }

    /// Sets the heading to `key`, unless there is no key or the key would reverse the snake.
    pub fn steer(&mut self, key: Option<Direction>) {
        self.heading = key.filter(|&key| key != self.heading.opposite()).unwrap_or(self.heading);
    }

    /// Removes the last cell of the tail. A snake never loses its head.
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
    /// Creates a straight snake that extends backwards from `head`. The field's edge may cut it
    /// short.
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
    /// The head's next cell, or `None` if the move leaves the field.
    pub to: Option<Cell>,
    /// Whether the snake grows, in which case its tail stays where it is.
    pub grows: bool,
    /// The collision that this move causes, which [`find_crashes`] fills in.
    pub crash: Option<Crash>,
}

impl Move {
    /// The snake stays where it is, while others take an extra step. As in a growing snake, its
    /// tail does not move away.
    pub const STAY: Self = Self { to: None, grows: true, crash: None };

    /// Plans a move of one cell along the heading. `feeds` returns whether a cell makes the snake
    /// grow.
    pub fn ahead(snake: &Snake, grid: Grid, feeds: impl FnOnce(Cell) -> bool) -> Self {
        Self::to(grid.neighbour(snake.head(), snake.heading), feeds)
    }

    /// Plans a move to any cell, such as the exit of a gate.
    pub fn to(to: Option<Cell>, feeds: impl FnOnce(Cell) -> bool) -> Self {
        Self { to, grows: to.is_some_and(feeds), crash: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub cause: Cause,
    /// The other snake in the collision, if there is exactly one.
    pub by_seat: Option<Seat>,
}

/// Finds the collisions of all moves at once, so the order of the snakes never matters. `moves[i]`
/// belongs to `snakes[i]`. A tail's cell counts as free unless its snake grows. That holds even if
/// the snake crashes on this turn and so does not move.
pub(crate) fn find_crashes(
    board: &Board,
    occupancy: &Occupancy,
    snakes: &[Snake],
    moves: &mut [Move],
) {
    for index in 0..snakes.len() {
        if moves[index] != Move::STAY {
            moves[index].crash = crash_of(index, board, occupancy, snakes, moves);
        }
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
        // Two heads that swap cells must be checked first. The head of a one-cell snake is also its
        // tail, so the next arm would treat its cell as free.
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

/// Moves every snake that doesn't crash. A crashed snake stays in place until the caller removes
/// it.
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

/// Plays a whole move for the only snake on a field. Returns the cause as an error if the snake
/// crashes.
pub(crate) fn advance_alone(
    board: &Board,
    occupancy: &mut Occupancy,
    snake: &mut Snake,
    planned: Move,
) -> Result<(), Cause> {
    let snakes = std::slice::from_mut(snake);
    let moves = &mut [planned];
    find_crashes(board, occupancy, snakes, moves);
    advance(occupancy, snakes, moves);
    moves[0].crash.map_or(Ok(()), |crash| Err(crash.cause))
}
