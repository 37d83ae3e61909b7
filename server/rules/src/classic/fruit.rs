//! Spawns Classic's fruit, and works out how many points each fruit is worth.

use super::stream;
use crate::{Cell, Entity, EntityKind, checksum::Checksum, rng::Rng, solo::Solo};

const MAX_FRUIT: usize = 3;
/// With the feast option, this many fruits are always on the field.
const FEAST: usize = 5;
const TURNS_BETWEEN: u32 = 25;
const MAX_POINTS: u32 = 100;
const MIN_POINTS: u32 = 10;
const LOSS_PER_TURN: u32 = 2;
const DECAY_TURNS: u32 = (MAX_POINTS - MIN_POINTS) / LOSS_PER_TURN;
/// How many random cells are tried for a new fruit before choosing from a list of all free cells.
const TRIES: usize = 16;

#[derive(Clone, Copy)]
struct Fruit {
    id: u32,
    cell: Cell,
    appeared: u32,
}

impl Fruit {
    fn turns_left(self, turn: u32) -> u32 {
        DECAY_TURNS.saturating_sub(turn - self.appeared)
    }

    fn worth(self, turn: u32) -> u32 {
        MIN_POINTS + LOSS_PER_TURN * self.turns_left(turn)
    }
}

#[derive(Clone)]
pub struct FruitSpawner {
    seed: u64,
    grown: u32,
    fruit: Vec<Fruit>,
    /// A new fruit spawns at once whenever there are fewer fruits than this.
    least: usize,
}

impl FruitSpawner {
    pub fn new(seed: u64, feast: bool) -> Self {
        let least = if feast { FEAST } else { 1 };
        Self { seed, grown: 0, fruit: Vec::with_capacity(MAX_FRUIT.max(least)), least }
    }

    pub fn has_fruit(&self, cell: Cell) -> bool {
        self.fruit.iter().any(|fruit| fruit.cell == cell)
    }

    /// Removes the fruit on a cell, and returns its points as of `turn`.
    pub fn pick(&mut self, cell: Cell, turn: u32) -> Option<u32> {
        let index = self.fruit.iter().position(|fruit| fruit.cell == cell)?;
        Some(self.fruit.remove(index).worth(turn))
    }

    /// Spawns the fruit that is due on this turn.
    pub fn spawn_due(&mut self, solo: &mut Solo, is_barred: impl Fn(Cell) -> bool) {
        let is_time = solo.turn.is_multiple_of(TURNS_BETWEEN) && self.fruit.len() < MAX_FRUIT;
        let missing = self.least.saturating_sub(self.fruit.len());
        for _ in 0..missing.max(is_time.into()) {
            self.grow(solo, &is_barred);
        }
    }

    /// Spawns one fruit. Each fruit has its own random stream, so the nth fruit lands on the same
    /// cell in every game with this seed, unless that cell is occupied.
    fn grow(&mut self, solo: &mut Solo, is_barred: impl Fn(Cell) -> bool) {
        let mut rng = Rng::new(self.seed, stream::FRUIT + u64::from(self.grown));
        let area = solo.board.grid.area();
        let is_free =
            |&cell: &Cell| solo.is_open(cell) && !self.has_fruit(cell) && !is_barred(cell);
        let tried = (0..TRIES).map(|_| rng.below(area)).find(is_free);
        let cell = tried.or_else(|| {
            let mut free = (0..area).filter(is_free);
            free.nth(rng.below(free.clone().count() as u32) as usize)
        });
        if let Some(cell) = cell {
            self.put(cell, solo);
        }
    }

    pub fn put(&mut self, cell: Cell, solo: &mut Solo) {
        self.grown += 1;
        self.fruit.push(Fruit { id: solo.new_id(), cell, appeared: solo.turn });
    }

    pub fn entities(&self, turn: u32) -> impl Iterator<Item = Entity> {
        self.fruit.iter().map(move |fruit| Entity {
            value: fruit.worth(turn),
            turns_left: fruit.turns_left(turn),
            lifetime: DECAY_TURNS,
            ..Entity::new(fruit.id, EntityKind::Fruit, fruit.cell)
        })
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.seed).add(self.grown);
        checksum
            .add_all(self.fruit.iter().flat_map(|fruit| [fruit.id, fruit.cell, fruit.appeared]));
    }
}
