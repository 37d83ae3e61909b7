//! Growth and poison: where they appear, and for how long.

use super::mission::Deed;
use crate::{Cell, Entity, EntityKind, checksum::Checksum, rng::Rng, search::Search, solo::Solo};

pub const ITEMS: usize = 3;
const TURNS_TO_SPARE: u32 = 2;

#[derive(Clone, Copy)]
struct Item {
    id: u32,
    kind: Deed,
    cell: Cell,
    due: u32,
}

#[derive(Clone)]
pub struct Items {
    lying: Vec<Item>,
    lifetime: u32,
}

impl Items {
    pub fn new(lifetime: u32) -> Self {
        Self { lying: Vec::with_capacity(ITEMS), lifetime }
    }

    pub fn at(&self, cell: Cell) -> Option<Deed> {
        self.lying.iter().find(|item| item.cell == cell).map(|item| item.kind)
    }

    pub fn take(&mut self, cell: Cell) -> Option<Deed> {
        let index = self.lying.iter().position(|item| item.cell == cell)?;
        Some(self.lying.remove(index).kind)
    }

    pub fn put(&mut self, kind: Deed, cell: Cell, solo: &mut Solo) {
        self.lying.push(Item { id: solo.new_id(), kind, cell, due: solo.turn + self.lifetime });
    }

    /// Replaces what has been eaten or has lain too long, where there is room.
    pub fn tend(&mut self, solo: &mut Solo, rng: &mut Rng) {
        let is_fresh = |item: &Item| item.due > solo.turn;
        if self.lying.len() == ITEMS && self.lying.iter().all(is_fresh) {
            return;
        }
        let mut taken: Vec<Cell> = self.lying.iter().map(|item| item.cell).collect();
        self.lying.retain(is_fresh);

        let (grid, head) = (solo.board.grid, solo.snake.head());
        let within_reach = Search::new(grid, head, |cell, key, step| {
            let in_time = step + TURNS_TO_SPARE <= self.lifetime;
            grid.neighbour(cell, key).filter(|&to| in_time && solo.is_open(to))
        });
        while self.lying.len() < ITEMS {
            let kind = self.next_kind(rng);
            // Nobody could dodge poison that appears right in front of the head.
            let unfair = grid.neighbour(head, solo.snake.heading).filter(|_| kind == Deed::Poison);
            let suits = |cell: &Cell| !taken.contains(cell) && unfair != Some(*cell);
            let mut cells: Vec<Cell> =
                within_reach.reached().iter().copied().filter(suits).collect();
            if cells.is_empty() {
                cells.extend((0..grid.area()).filter(|&cell| solo.is_open(cell)).filter(suits));
            }
            let Some(cell) = rng.pick(&cells) else { return };
            taken.push(cell);
            self.put(kind, cell, solo);
        }
    }

    fn next_kind(&self, rng: &mut Rng) -> Deed {
        let kinds = [Deed::Growth, Deed::Poison];
        let missing =
            kinds.into_iter().find(|&kind| self.lying.iter().all(|item| item.kind != kind));
        missing.unwrap_or_else(|| kinds[rng.below(2) as usize])
    }

    pub fn entities(&self, turn: u32) -> impl Iterator<Item = Entity> {
        self.lying.iter().map(move |item| {
            let kind =
                if item.kind == Deed::Poison { EntityKind::Poison } else { EntityKind::Growth };
            Entity {
                turns_left: item.due.saturating_sub(turn).max(1),
                lifetime: self.lifetime,
                ..Entity::new(item.id, kind, item.cell)
            }
        })
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum
            .add_all(self.lying.iter().flat_map(|item| [item.kind as u32, item.cell, item.due]));
    }
}
