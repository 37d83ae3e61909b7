//! Divides a map into regions of connected floor, and finds the wall cells where gates may open.

use crate::{Board, Cell, Direction, Tile};

#[derive(Debug, Default)]
pub struct Region {
    /// The number of the region's cells that are not in dead ends. A snake can move among them for
    /// ever.
    pub space: u32,
    pub gate_sites: Vec<Cell>,
}

#[derive(Debug)]
pub struct Regions {
    /// All regions. Region 0 is an empty placeholder for the cells that are not floor.
    regions: Vec<Region>,
    region_of: Vec<u16>,
}

impl Regions {
    /// Finds a board's regions and their gate sites. A wall next to a region with less space than
    /// `space_needed` is never a gate site, since a gate there could lead into a trap.
    pub fn survey(board: &Board, space_needed: u32) -> Self {
        let grid = board.grid;
        let in_dead_end = dead_ends(board);
        let mut regions = vec![Region::default()];
        let mut region_of = vec![0; grid.area() as usize];
        let mut pending = Vec::new();
        for first in 0..grid.area() {
            if !board.is_floor(first) || region_of[first as usize] != 0 {
                continue;
            }
            let mut space = 0;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                if region_of[cell as usize] == 0 {
                    region_of[cell as usize] = regions.len() as u16;
                    space += u32::from(!in_dead_end[cell as usize]);
                    pending.extend(board.floor_beside(cell));
                }
            }
            regions.push(Region { space, gate_sites: Vec::new() });
        }

        for site in (0..grid.area()).filter(|&cell| is_straight_wall(board, cell)) {
            let beside =
                || board.floor_beside(site).map(|cell| usize::from(region_of[cell as usize]));
            if beside().all(|region| regions[region].space >= space_needed) {
                for region in beside() {
                    if regions[region].gate_sites.last() != Some(&site) {
                        regions[region].gate_sites.push(site);
                    }
                }
            }
        }
        Self { regions, region_of }
    }

    pub fn around(&self, cell: Cell) -> &Region {
        &self.regions[usize::from(self.region_of[cell as usize])]
    }
}

fn dead_ends(board: &Board) -> Vec<bool> {
    let mut in_dead_end = vec![false; board.tiles.len()];
    let mut pending: Vec<Cell> =
        (0..board.grid.area()).filter(|&cell| board.is_floor(cell)).collect();
    while let Some(cell) = pending.pop() {
        let ways_on = || board.floor_beside(cell).filter(|&next| !in_dead_end[next as usize]);
        if !in_dead_end[cell as usize] && ways_on().count() < 2 {
            pending.extend(ways_on());
            in_dead_end[cell as usize] = true;
        }
    }
    in_dead_end
}

/// Returns whether a cell is an ordinary wall that is neither a corner nor a junction. The flat
/// side of a thick wall counts too.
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
