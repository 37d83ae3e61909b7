//! Predicts which cells will be deadly, and when, for the bots of Bomber and Versus. All ticks
//! count from the present.

use crate::{Board, Cell, Entity, EntityKind, Scene, Tile, flame::blast};

/// A bomb that is on the field, or that a player might drop.
#[derive(Clone, Copy)]
pub struct PendingBomb {
    pub cell: Cell,
    /// How many cells its fire travels in each direction.
    pub reach: u8,
    /// The tick on which its fuse runs out.
    pub due: u32,
}

/// How a bot expects bombs to behave.
#[derive(Clone, Copy)]
pub struct BombModel {
    /// How many ticks the fire of a bomb lasts.
    pub fire_ticks: u32,
    /// Whether fire sets off the bombs that it touches.
    pub chain_reactions: bool,
}

pub struct Forecast<'a> {
    pub board: &'a Board,
    /// For each cell, a bit for each tick on which the cell is deadly. The highest bit also stands
    /// for all later ticks.
    deadly: Vec<u128>,
    /// For each cell, whether it is floor that nothing blocks.
    open: Vec<bool>,
}

impl<'a> Forecast<'a> {
    /// Forecasts the scene's flames and wall warnings, and the explosions of `bombs`.
    pub fn new(scene: &'a Scene, mut bombs: Vec<PendingBomb>, model: BombModel) -> Self {
        let board = &*scene.board;
        let mut deadly = vec![0; board.tiles.len()];
        for &Entity { kind, cell, turns_left, .. } in &scene.entities {
            match kind {
                EntityKind::Fire => deadly[cell as usize] |= !ticks_from(turns_left),
                EntityKind::Warning => deadly[cell as usize] |= ticks_from(turns_left),
                _ => {}
            }
        }
        let mut open: Vec<bool> = board.tiles.iter().map(|&tile| tile == Tile::Floor).collect();
        bombs.iter().for_each(|bomb| open[bomb.cell as usize] = false);
        let mut burning = Vec::new();
        while let Some(soonest) = (0..bombs.len()).min_by_key(|&index| bombs[index].due) {
            let PendingBomb { cell, reach, due } = bombs.swap_remove(soonest);
            // A box that an earlier explosion destroys will not stop this bomb's fire.
            let tile = |cell| match board.tile(cell) {
                Tile::Box if deadly[cell as usize] & !ticks_from(due) != 0 => Tile::Floor,
                tile => tile,
            };
            burning.extend(blast(board.grid, cell, reach, tile).map(|(_, cell)| cell));
            // `ticks_from` always sets the highest bit. Starting a tick early and shifting left
            // gives the same mask, except that the mask is empty if the fire outlasts the forecast.
            // The highest bit of `deadly` then gets set, so the late fire is not overlooked.
            let fire_is_out = ticks_from((due + model.fire_ticks).saturating_sub(1)) << 1;
            for cell in burning.drain(..) {
                deadly[cell as usize] |= ticks_from(due) & !fire_is_out;
                if model.chain_reactions {
                    let touched = bombs.iter_mut().filter(|other| other.cell == cell);
                    touched.for_each(|other| other.due = due);
                }
            }
        }
        Self { board, deadly, open }
    }

    /// Makes a cell deadly from `tick` on, because a wall falls on it.
    pub fn add_falling_wall(&mut self, cell: Cell, tick: u32) {
        self.deadly[cell as usize] |= ticks_from(tick);
    }

    /// Marks a cell as impossible to enter.
    pub fn block(&mut self, cell: Cell) {
        self.open[cell as usize] = false;
    }

    /// Returns whether a cell is floor that has no bomb and is not blocked.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open[cell as usize]
    }

    /// Returns the open cells next to a cell.
    pub fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.board.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| self.is_open(next))
    }

    /// Returns whether a cell is safe on all ticks in `first..=last`.
    pub fn is_safe_during(&self, cell: Cell, first: u32, last: u32) -> bool {
        self.deadly[cell as usize] & ticks_from(first) & !ticks_from(last + 1) == 0
    }

    /// Returns whether a cell is safe on `tick` and on every later tick.
    pub fn is_safe_from(&self, cell: Cell, tick: u32) -> bool {
        self.deadly[cell as usize] & ticks_from(tick) == 0
    }

    /// Returns how many ticks pass before a cell becomes deadly, or 128 if it never does.
    pub fn safe_ticks(&self, cell: Cell) -> u32 {
        self.deadly[cell as usize].trailing_zeros()
    }
}

/// Returns a mask with the bits of `tick` and of all later ticks. The highest bit is always set.
fn ticks_from(tick: u32) -> u128 {
    u128::MAX << tick.min(u128::BITS - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch;

    const MODEL: BombModel = BombModel { fire_ticks: 15, chain_reactions: true };

    #[test]
    fn a_chain_reaction_burns_at_the_first_bombs_time() {
        let scene = sketch::scene(".....");
        let bombs = [(1, 60), (0, 20)].map(|(cell, due)| PendingBomb { cell, reach: 1, due });
        let forecast = Forecast::new(&scene, bombs.into(), MODEL);
        assert_eq!(forecast.safe_ticks(2), 20);
        assert!(!forecast.is_safe_from(2, 34) && forecast.is_safe_from(2, 35));
        assert!(forecast.is_safe_from(3, 0));
    }

    /// The server's owner can set Bomber's fuse to 300 ticks, but a forecast has only 128 bits.
    #[test]
    fn a_bomb_with_a_very_long_fuse_is_still_a_danger() {
        let scene = sketch::scene(".....");
        let bomb = PendingBomb { cell: 0, reach: 1, due: 300 };
        let forecast = Forecast::new(&scene, vec![bomb], MODEL);
        assert!(forecast.is_safe_during(1, 0, 100) && !forecast.is_safe_from(1, 0));
    }
}
