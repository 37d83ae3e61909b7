//! Generates the map for a round of Versus.

use super::spiral::ring;
use crate::{
    Board, Cell,
    EntityKind::{self, ExtraBomb, ExtraReach, ExtraSpeed, Kick},
    Grid, Tile,
    rng::Rng,
};

const BOX_PERCENT: u32 = 70;
const BOXES_PER_POWER_UP: usize = 3;
/// Power-ups are assigned by cycling through this list, so that every map has the same mix.
const DECK: [EntityKind; 9] = [
    ExtraBomb, ExtraReach, ExtraSpeed, ExtraBomb, ExtraReach, Kick, ExtraBomb, ExtraReach,
    ExtraSpeed,
];

pub struct Layout {
    pub board: Board,
    /// The start cell of each seat.
    pub starts: Vec<Cell>,
    /// The power-ups under the boxes.
    pub hidden: Vec<(Cell, EntityKind)>,
}

/// Generates a map, given each seat's team. The random boxes and power-ups are symmetric about the
/// centre.
pub fn generate(teams: &[u8], rng: &mut Rng) -> Layout {
    let grid = if teams.len() > 4 { Grid::new(19, 15) } else { Grid::new(15, 13) };
    let mut board = Board::pillared(grid);
    let pairs = (0..=grid.area() / 2).map(|cell| [cell, grid.area() - 1 - cell]);
    let mut pairs: Vec<[Cell; 2]> = pairs.filter(|&[cell, _]| board.is_floor(cell)).collect();
    for pair in pairs.iter().filter(|_| rng.below(100) < BOX_PERCENT) {
        pair.iter().for_each(|&cell| board.tiles[cell as usize] = Tile::Box);
    }
    let start_areas = start_areas(&board, teams.len());
    // Each start area is enclosed by boxes, so that no fighter begins with more room than another.
    for (_, cell) in start_areas.iter().flatten().flat_map(|&cell| grid.neighbours(cell)) {
        if board.is_floor(cell) {
            board.tiles[cell as usize] = Tile::Box;
        }
    }
    start_areas.iter().flatten().for_each(|&cell| board.tiles[cell as usize] = Tile::Floor);

    let is_box = |cell: Cell| board.tile(cell) == Tile::Box;
    pairs.retain(|&[one, other]| one != other && (is_box(one) || is_box(other)));
    rng.shuffle(&mut pairs);
    pairs.truncate(pairs.len().div_ceil(BOXES_PER_POWER_UP));
    let dealt = pairs.iter().zip(DECK.into_iter().cycle());
    let hidden = dealt.flat_map(|(pair, kind)| pair.map(|cell| (cell, kind)));
    let hidden = hidden.filter(|&(cell, _)| is_box(cell)).collect();
    let starts = deal(teams, rng).into_iter().map(|area| start_areas[area][0]).collect();
    Layout { board, starts, hidden }
}

/// Returns the free cells of each start area. The first cell is the start, and the last cell is out
/// of reach of a bomb dropped on the start.
fn start_areas(board: &Board, count: usize) -> Vec<[Cell; 5]> {
    let edge = ring(board.grid, 1);
    let along = |steps: usize| edge[steps % edge.len()];
    // Up to four fighters start in the corners. With more fighters, the first start is moved four
    // cells along the edge, which spaces the starts better.
    let first = if count > 4 { 4 } else { 0 };
    let area = |index: usize| {
        // The start's index in `edge` is even, since only every second cell along the edge is a
        // junction.
        let start = first + 2 * (index * edge.len() / 2).div_ceil(count);
        let inward = board.grid.neighbours(along(start + 2)).map(|(_, cell)| cell);
        let mut inward =
            inward.filter(|cell| board.tile(*cell) != Tile::Solid && !edge.contains(cell));
        let shelter = inward.next().unwrap_or(along(start + 3));
        [along(start), along(start + edge.len() - 1), along(start + 1), along(start + 2), shelter]
    };
    (0..count).map(area).collect()
}

/// Assigns a random start area to each seat, with team-mates next to each other.
fn deal(teams: &[u8], rng: &mut Rng) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..teams.len()).collect();
    rng.shuffle(&mut seats);
    seats.sort_by_key(|&seat| teams[seat]);
    seats.rotate_left(rng.below(teams.len() as u32) as usize);
    let mut start_areas: Vec<usize> = (0..teams.len()).collect();
    start_areas.sort_by_key(|&area| seats[area]);
    start_areas
}
