//! Which cells a head can reach, given that tails move on meanwhile.

use std::cmp::Reverse;

use crate::{
    Cell, Direction, Grid, Seat, Variant,
    league::field::{Field, Snake},
};

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub cells: u32,
    /// Those of the cells that have no hazard.
    pub safe_cells: u32,
    /// The health that it costs to get to the nearest food.
    pub food_in: Option<u32>,
}

#[derive(Clone, Copy)]
struct Arrival {
    cell: Cell,
    seat: Seat,
    turn: u32,
    cost: u32,
}

/// Keeps its buffers from one use to the next.
#[derive(Default)]
pub struct Survey {
    grid: Option<Grid>,
    /// Each cell's neighbours, with the cell itself for an edge.
    beside: Vec<[Cell; 4]>,
    /// The first turn on which each cell can be entered.
    clear_at: Vec<u32>,
    has_food: Vec<bool>,
    queue: Vec<Arrival>,
    reaches: Vec<Reach>,
}

impl Survey {
    /// What a head can reach after a step to this cell, if no other head gets in its way.
    pub fn room(&mut self, field: &Field, cell: Cell) -> Reach {
        self.read(field);
        self.arrive(field, Arrival { cell, seat: 0, turn: 1, cost: 0 });
        self.spread(field)[0]
    }

    /// By seat, what each head reaches before any other. A tie goes to the longer snake, and
    /// between equals against this seat.
    pub fn territories(&mut self, field: &Field, seat: Seat) -> &[Reach] {
        self.read(field);
        let mut snakes: Vec<&Snake> = field.snakes.iter().collect();
        snakes.sort_by_key(|snake| (Reverse(snake.length()), snake.seat == seat));
        let start = |own: &&Snake| Arrival { cell: own.head(), seat: own.seat, turn: 0, cost: 0 };
        self.queue.extend(snakes.iter().map(start));
        self.spread(field)
    }

    fn read(&mut self, field: &Field) {
        let grid = field.grid;
        if self.grid.replace(grid) != Some(grid) {
            let beside = |cell| Direction::ALL.map(|way| grid.neighbour(cell, way).unwrap_or(cell));
            self.beside = (0..grid.area()).map(beside).collect();
        }
        refill(&mut self.clear_at, grid.area(), 0);
        refill(&mut self.has_food, grid.area(), false);
        let seats = field.snakes.last().map_or(1, |snake| u32::from(snake.seat) + 1);
        refill(&mut self.reaches, seats, Reach::default());
        self.queue.clear();

        let tails_stay = field.ruleset.variant == Variant::Constrictor;
        for snake in &field.snakes {
            for (turn, &cell) in (1..).zip(snake.body.iter().rev()) {
                self.clear_at[cell as usize] = if tails_stay { NEVER } else { turn };
            }
        }
        field.food.iter().for_each(|&cell| self.has_food[cell as usize] = !tails_stay);
    }

    fn spread(&mut self, field: &Field) -> &[Reach] {
        let mut next = 0;
        while let Some(&from) = self.queue.get(next) {
            next += 1;
            for cell in self.beside[from.cell as usize] {
                if self.clear_at[cell as usize] <= from.turn + 1 {
                    self.arrive(field, Arrival { cell, turn: from.turn + 1, ..from });
                }
            }
        }
        &self.reaches
    }

    /// The arrival's cost is still that of the cell before.
    fn arrive(&mut self, field: &Field, arrival: Arrival) {
        let index = arrival.cell as usize;
        let (reach, damage) = (&mut self.reaches[usize::from(arrival.seat)], field.hazards[index]);
        reach.cells += 1;
        reach.safe_cells += u32::from(damage == 0);
        if self.has_food[index] {
            reach.food_in = Some(reach.food_in.unwrap_or(NEVER).min(arrival.cost + 1));
        }
        self.clear_at[index] = NEVER;
        self.queue.push(Arrival { cost: arrival.cost + 1 + damage, ..arrival });
    }
}

fn refill<T: Clone>(buffer: &mut Vec<T>, length: u32, value: T) {
    buffer.clear();
    buffer.resize(length as usize, value);
}
