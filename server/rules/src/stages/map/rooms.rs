//! The stretches of floor that walls part from each other, and where gates may open on them.

use crate::{Board, Cell, Direction, Tile};

#[derive(Debug, Default)]
pub struct Room {
    /// Its cells outside dead ends, where a snake can go on for ever.
    pub space: u32,
    pub gate_sites: Vec<Cell>,
}

#[derive(Debug)]
pub struct Rooms {
    /// Room 0 is empty, and stands for every cell that isn't floor.
    rooms: Vec<Room>,
    room_of: Vec<u16>,
}

impl Rooms {
    /// No gate opens beside a room with less than `space_needed`: it could lead into a trap.
    pub fn survey(board: &Board, space_needed: u32) -> Self {
        let grid = board.grid;
        let in_dead_end = dead_ends(board);
        let mut rooms = vec![Room::default()];
        let mut room_of = vec![0; grid.area() as usize];
        let mut pending = Vec::new();
        for first in 0..grid.area() {
            if !board.is_floor(first) || room_of[first as usize] != 0 {
                continue;
            }
            let mut space = 0;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                if room_of[cell as usize] == 0 {
                    room_of[cell as usize] = rooms.len() as u16;
                    space += u32::from(!in_dead_end[cell as usize]);
                    pending.extend(floor_beside(board, cell));
                }
            }
            rooms.push(Room { space, gate_sites: Vec::new() });
        }

        for site in (0..grid.area()).filter(|&cell| is_straight_wall(board, cell)) {
            let beside =
                || floor_beside(board, site).map(|cell| usize::from(room_of[cell as usize]));
            if beside().all(|room| rooms[room].space >= space_needed) {
                for room in beside() {
                    if rooms[room].gate_sites.last() != Some(&site) {
                        rooms[room].gate_sites.push(site);
                    }
                }
            }
        }
        Self { rooms, room_of }
    }

    pub fn around(&self, cell: Cell) -> &Room {
        &self.rooms[usize::from(self.room_of[cell as usize])]
    }
}

fn floor_beside(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    board.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| board.is_floor(next))
}

fn dead_ends(board: &Board) -> Vec<bool> {
    let mut in_dead_end = vec![false; board.tiles.len()];
    let mut pending: Vec<Cell> =
        (0..board.grid.area()).filter(|&cell| board.is_floor(cell)).collect();
    while let Some(cell) = pending.pop() {
        let ways_on = || floor_beside(board, cell).filter(|&next| !in_dead_end[next as usize]);
        if !in_dead_end[cell as usize] && ways_on().count() < 2 {
            pending.extend(ways_on());
            in_dead_end[cell as usize] = true;
        }
    }
    in_dead_end
}

/// An ordinary wall that neither bends nor meets another here. The face of a thick wall counts.
fn is_straight_wall(board: &Board, cell: Cell) -> bool {
    use Direction::{Down, Left, Right, Up};
    let is_wall = |cell, way| board.tile_beside(cell, way).is_wall();
    let runs = |cell, ways: [Direction; 2]| ways.map(|way| is_wall(cell, way));
    let is_face = |behind, along| {
        let backing = board.grid.neighbour(cell, behind).filter(|_| is_wall(cell, behind));
        backing.is_some_and(|behind| {
            runs(cell, along) == [true; 2] && runs(behind, along) == [true; 2]
        })
    };
    board.tile(cell) == Tile::Wall
        && [[Up, Down], [Left, Right]].into_iter().zip([[Left, Right], [Up, Down]]).any(
            |(across, along)| match runs(cell, across) {
                [false, false] => true,
                [true, true] => false,
                _ => across.into_iter().any(|behind| is_face(behind, along)),
            },
        )
}
