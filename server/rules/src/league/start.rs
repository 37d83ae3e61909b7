//! Places League's snakes and first food.

use super::{
    field::{FULL_HEALTH, Field, LeagueSnake},
    food,
};
use crate::{Cell, Direction, Grid, Ruleset, Seat, SetupError, rng::Rng};

pub const START_LENGTH: usize = 3;
/// The shortest side of a roomy field. On a smaller field, starts are never spread by quarters, and
/// each snake gets its own starting food only if there are at most four snakes.
const ROOMY_SIDE: u32 = 11;

/// The shortest side of a square field with fixed starts.
const REGULAR_SIDE: u32 = 7;
/// The number of starts round the edge. A square below [`REGULAR_SIDE`] takes no more snakes.
const EDGE_STARTS: Seat = 8;

pub fn lay_out(
    grid: Grid,
    ruleset: Ruleset,
    seats: Seat,
    rng: &mut Rng,
) -> Result<Field, SetupError> {
    let Grid { width, height, .. } = grid;
    let is_regular = width == height && width >= REGULAR_SIDE;
    let mut spots = match seats {
        ..=EDGE_STARTS if is_regular => round_the_edge(grid, rng),
        _ if is_regular && width >= ROOMY_SIDE => by_quarters(grid, rng),
        _ => anywhere(grid, rng),
    };
    if width == height && !is_regular {
        spots.truncate(EDGE_STARTS.into());
    }
    if spots.len() < seats.into() {
        return Err(SetupError(phrase!(
            "field_too_small",
            "A field of {width} x {height} has room for {max} snakes, not {wanted}.",
            width,
            height,
            max = spots.len(),
            wanted = seats
        )));
    }
    let coiled = |(seat, cell)| LeagueSnake {
        seat,
        heading: Direction::Up,
        health: FULL_HEALTH,
        body: [cell; START_LENGTH].into(),
    };
    let mut field = Field::new(grid, ruleset, (0..seats).zip(spots).map(coiled).collect());
    if ruleset.variant.constricts() {
        return Ok(field);
    }
    if !is_regular {
        field.food = food::scatter(&field, seats.into(), rng);
        return Ok(field);
    }
    if width >= ROOMY_SIDE || seats <= 4 {
        for snake in &field.snakes {
            let free = food_spots(grid, snake.head()).filter(|cell| !field.food.contains(cell));
            let spot = rng.pick(&Vec::from_iter(free));
            field.food.extend(spot);
        }
    }
    field.food.push(centre(grid));
    Ok(field)
}

/// Returns the middle cell. An even side has two, and Battlesnake takes the left or the lower one.
pub fn centre(grid: Grid) -> Cell {
    grid.cell((grid.width - 1) / 2, grid.height / 2)
}

/// Returns eight start cells near the edge: four in the corners, and four in the middle of the
/// sides. Which group of four comes first is random.
pub fn round_the_edge(grid: Grid, rng: &mut Rng) -> Vec<Cell> {
    let (low, high) = (1, grid.width - 2);
    let (middle_x, middle_y) = grid.xy(centre(grid));
    let mut groups = [
        [(low, low), (low, high), (high, low), (high, high)],
        [(low, middle_y), (middle_x, low), (middle_x, high), (high, middle_y)],
    ];
    rng.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| rng.shuffle(group));
    groups.as_flattened().iter().map(|&(x, y)| grid.cell(x, y)).collect()
}

/// Returns four start cells in each quarter of the field, ordered so that the quarters fill evenly.
fn by_quarters(grid: Grid, rng: &mut Rng) -> Vec<Cell> {
    let half = grid.width / 2;
    let (near, far) = (half / 3, half - half / 3);
    let mirrored = |at: u32, mirrors: bool| if mirrors { grid.width - 1 - at } else { at };
    let mut quarters =
        [(false, true), (true, true), (false, false), (true, false)].map(|quarter| {
            let (is_right, is_lower) = quarter;
            let mut spots = [(near, near), (near, far), (far, near), (far, far)];
            rng.shuffle(&mut spots);
            spots.map(|(x, y)| grid.cell(mirrored(x, is_right), mirrored(y, is_lower)))
        });
    quarters.rotate_left(rng.below(4) as usize);
    (0..4).flat_map(|round| quarters.map(|spots| spots[round])).collect()
}

/// Returns random start cells that would all have the same colour on a chessboard. Every move
/// changes a head's colour, so heads on different colours could never meet on one cell.
fn anywhere(grid: Grid, rng: &mut Rng) -> Vec<Cell> {
    // The bottom left cell has that colour.
    let has_colour = |(x, y): (u32, u32)| (x + grid.height - 1 - y).is_multiple_of(2);
    let is_spot = |&cell: &Cell| has_colour(grid.xy(cell)) && cell != centre(grid);
    let mut spots: Vec<_> = (0..grid.area()).filter(is_spot).collect();
    rng.shuffle(&mut spots);
    spots
}

/// Returns the candidates for a snake's first food: the cells diagonal to its head that are further
/// from the centre on at least one axis, except the field's corners.
pub fn food_spots(grid: Grid, head: Cell) -> impl Iterator<Item = Cell> {
    let (head_x, head_y) = grid.xy(head);
    let (middle_x, middle_y) = grid.xy(centre(grid));
    let last = grid.width - 1;
    let is_outward = |at: u32, head: u32, middle: u32| {
        head != middle && at.abs_diff(middle) > head.abs_diff(middle)
    };
    let diagonals = [head_x - 1, head_x + 1].map(|x| [head_y - 1, head_y + 1].map(|y| (x, y)));
    (diagonals.into_iter().flatten())
        .filter(move |&(x, y)| is_outward(x, head_x, middle_x) || is_outward(y, head_y, middle_y))
        .filter(move |&(x, y)| !([0, last].contains(&x) && [0, last].contains(&y)))
        .map(move |(x, y)| grid.cell(x, y))
}
