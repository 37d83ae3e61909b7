//! Spawns the growth and poison items of Stages, and expires them.

use super::mission::Action;
use crate::{Cell, Entity, EntityKind, checksum::Checksum, rng::Rng, search::Search, solo::Solo};

pub const ITEMS: usize = 3;
const TURNS_TO_SPARE: u32 = 2;

#[derive(Clone, Copy)]
struct Item {
    id: u32,
    kind: Action,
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

    pub fn at(&self, cell: Cell) -> Option<Action> {
        self.lying.iter().find(|item| item.cell == cell).map(|item| item.kind)
    }

    pub fn take(&mut self, cell: Cell) -> Option<Action> {
        let index = self.lying.iter().position(|item| item.cell == cell)?;
        Some(self.lying.remove(index).kind)
    }

    pub fn put(&mut self, kind: Action, cell: Cell, solo: &mut Solo) {
        self.lying.push(Item { id: solo.new_id(), kind, cell, due: solo.turn + self.lifetime });
    }

    /// Replaces the items that were eaten or have expired, as long as there are free cells.
    pub fn refresh(&mut self, solo: &mut Solo, rng: &mut Rng) {
        let is_fresh = |item: &Item| item.due > solo.turn;
        if self.lying.len() == ITEMS && self.lying.iter().all(is_fresh) {
            return;
        }
        let mut taken: Vec<Cell> = self.lying.iter().map(|item| item.cell).collect();
        self.lying.retain(is_fresh);

        let grid = solo.board.grid;
        let head = solo.snake.head();
        let within_reach = Search::run(grid, head, (), |from, _, to| {
            let in_time = from.steps + 1 + TURNS_TO_SPARE <= self.lifetime;
            (in_time && solo.is_open(to)).then_some(())
        });
        while self.lying.len() < ITEMS {
            let kind = self.next_kind(rng);
            // Nobody could dodge poison that appears right in front of the head.
            let unfair =
                grid.neighbour(head, solo.snake.heading).filter(|_| kind == Action::Poison);
            let suits = |cell: &Cell| !taken.contains(cell) && unfair != Some(*cell);
            let mut cells: Vec<Cell> = within_reach.reached().filter(suits).collect();
            if cells.is_empty() {
                cells.extend((0..grid.area()).filter(|&cell| solo.is_open(cell)).filter(suits));
            }
            let Some(cell) = rng.pick(&cells) else { return };
            taken.push(cell);
            self.put(kind, cell, solo);
        }
    }

    fn next_kind(&self, rng: &mut Rng) -> Action {
        let kinds = [Action::Growth, Action::Poison];
        let missing =
            kinds.into_iter().find(|&kind| self.lying.iter().all(|item| item.kind != kind));
        missing.unwrap_or_else(|| kinds[rng.below(2) as usize])
    }

    pub fn entities(&self, turn: u32) -> impl Iterator<Item = Entity> {
        self.lying.iter().map(move |item| {
            let kind =
                if item.kind == Action::Poison { EntityKind::Poison } else { EntityKind::Growth };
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
