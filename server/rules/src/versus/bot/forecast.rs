//! Which cells will be deadly, and when.

use crate::{
    Board, Cell, Entity, EntityKind, Scene, Tile,
    position::CELL,
    search::Search,
    versus::{
        bomb::{FIRE, FUSE, SLIDE, blast},
        spiral,
    },
};

/// A bomb as a bot reckons with it.
#[derive(Clone, Copy)]
pub struct Charge {
    pub cell: Cell,
    pub reach: u8,
    /// In ticks from now.
    pub due: u32,
}

impl Charge {
    /// A bomb that slides counts where it will be when it goes off.
    pub fn of(bomb: &Entity, scene: &Scene) -> Self {
        let is_in_the_way = |cell| {
            let blocks = |kind| matches!(kind, EntityKind::Bomb | EntityKind::Character);
            scene.entities.iter().any(|other| other.cell == cell && blocks(other.kind))
        };
        let onward = |&cell: &Cell| {
            let next = scene.board.grid.neighbour(cell, bomb.heading?)?;
            (scene.board.is_floor(next) && !is_in_the_way(next)).then_some(next)
        };
        let cells = 1 + bomb.turns_left * SLIDE as u32 / CELL as u32;
        let cell = std::iter::successors(Some(bomb.cell), onward).take(cells as usize).last();
        Self { cell: cell.unwrap_or(bomb.cell), reach: bomb.value as u8, due: bomb.turns_left }
    }
}

pub struct Forecast<'a> {
    pub board: &'a Board,
    /// For each cell, a bit for each tick from now on which it kills.
    deadly: Vec<u128>,
    /// The floor that can't be entered.
    barred: Vec<bool>,
}

impl<'a> Forecast<'a> {
    pub fn new(scene: &'a Scene, mut charges: Vec<Charge>, sees_chains: bool) -> Self {
        let board = &*scene.board;
        let mut deadly = vec![0; board.tiles.len()];
        for &Entity { kind, cell, turns_left, .. } in &scene.entities {
            match kind {
                EntityKind::Fire => deadly[cell as usize] |= !from(turns_left),
                EntityKind::Warning => deadly[cell as usize] |= from(turns_left),
                _ => {}
            }
        }
        let mut barred = vec![false; deadly.len()];
        charges.iter().for_each(|charge| barred[charge.cell as usize] = true);
        let mut burning = Vec::new();
        while let Some(soonest) = (0..charges.len()).min_by_key(|&index| charges[index].due) {
            let Charge { cell, reach, due } = charges.swap_remove(soonest);
            // A box that has burnt by then stops nothing.
            let tile = |cell| match board.tile(cell) {
                Tile::Box if deadly[cell as usize] & !from(due) != 0 => Tile::Floor,
                tile => tile,
            };
            burning.extend(blast(board.grid, cell, reach, tile).map(|(_, cell)| cell));
            for cell in burning.drain(..) {
                deadly[cell as usize] |= from(due) & !from(due + FIRE);
                let touched = charges.iter_mut().filter(|other| sees_chains && other.cell == cell);
                touched.for_each(|other| other.due = due);
            }
        }
        Self { board, deadly, barred }
    }

    /// Adds the walls that follow those with a shadow, for as long as a bomb and its fire last.
    pub fn follow_spiral(&mut self, shadow: &Entity) {
        let walls = spiral::walls(self.board);
        let Some(&(_, now)) = walls.iter().find(|&&(cell, _)| cell == shadow.cell) else { return };
        for &(cell, due) in
            walls.iter().filter(|&&(_, due)| (now..now + FUSE + FIRE).contains(&due))
        {
            self.deadly[cell as usize] |= from(shadow.turns_left + due - now);
        }
    }

    /// Bars the cells that a rival can get to first, and so block with a bomb.
    pub fn give_up_to(&mut self, rivals: impl Iterator<Item = Cell>, own: Cell) {
        let flood = |from| Search::flood(self.board.grid, from, |cell| self.board.is_floor(cell));
        let (theirs, mine) = (Vec::from_iter(rivals.map(flood)), flood(own));
        for &cell in mine.reached() {
            let is_sooner = |rival: &Search| {
                rival.steps(cell).zip(mine.steps(cell)).is_some_and(|(theirs, mine)| theirs < mine)
            };
            self.barred[cell as usize] |= theirs.iter().any(is_sooner);
        }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.board.is_floor(cell) && !self.barred[cell as usize]
    }

    pub fn is_safe_during(&self, cell: Cell, first: u32, last: u32) -> bool {
        self.deadly[cell as usize] & from(first) & !from(last + 1) == 0
    }

    pub fn safe_ticks(&self, cell: Cell) -> u32 {
        self.deadly[cell as usize].trailing_zeros()
    }

    pub fn is_safe_from(&self, cell: Cell, tick: u32) -> bool {
        self.deadly[cell as usize] & from(tick) == 0
    }
}

/// The bits of this tick and all later ones. The last bit stands for all that lie beyond it.
fn from(tick: u32) -> u128 {
    u128::MAX << tick.min(u128::BITS - 1)
}
