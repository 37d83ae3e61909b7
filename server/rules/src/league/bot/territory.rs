//! Measures how much of the field League's snakes can reach, and how far they are from food.

use std::cmp::Reverse;

use crate::{
    Cell, Grid, Seat,
    flood_fill::{FloodFill, NEVER, Start},
    league::field::{Field, LeagueSnake},
    search::{Limit, Visit},
};

/// The space that a snake has after a step, if no other head gets in its way.
pub struct StepSpace {
    pub cells: u32,
    /// The health that it costs to get to the nearest food.
    pub food_in: Option<u32>,
}

/// The cells that one snake reaches before any other snake.
#[derive(Clone, Copy, Default)]
pub struct Territory {
    pub cells: u32,
    /// How many of the cells have no hazard.
    pub safe_cells: u32,
    /// The health that it costs to get to the nearest food.
    pub food_in: Option<u32>,
}

/// Which snake a route belongs to, and the health that the route costs. The cost leaves out the
/// hazard on the last cell, since a hazard does no damage to a snake that eats there.
#[derive(Clone, Copy)]
struct Trip {
    seat: Seat,
    cost: u32,
}

impl Trip {
    /// Returns the trip that goes one step further than `from`.
    fn after(from: Visit<Self>, hazards: &[u32]) -> Self {
        let damage = if from.steps == 0 { 0 } else { hazards[from.cell as usize] };
        Self { cost: from.data.cost + damage + 1, ..from.data }
    }
}

/// Measures space on one grid, and reuses its buffers between calls.
pub struct Surveyor {
    pub grid: Grid,
    flood_fill: FloodFill<Trip>,
    territories: Vec<Territory>,
}

impl Surveyor {
    pub fn new(grid: Grid) -> Self {
        Self { grid, flood_fill: FloodFill::new(grid), territories: Vec::new() }
    }

    /// Measures the space after a step to `cell`. Counting may stop once there are `enough` cells.
    pub fn space(&mut self, field: &Field, cell: Cell, enough: u32) -> StepSpace {
        self.place_snakes(field);
        let food = useful_food(field);
        let mut space = StepSpace { cells: 1, food_in: food.contains(&cell).then_some(1) };
        let start = (Start::Reached { cell, turn: 1 }, Trip { seat: 0, cost: 1 });
        self.flood_fill.fill([start], Limit::None, |from, _, to| {
            let trip = Trip::after(from, &field.hazards);
            // Every step costs at least 1 health. Once the steps taken match the cost of the
            // cheapest food so far, no cheaper food can turn up.
            let knows_food =
                food.is_empty() || space.food_in.is_some_and(|cost| cost <= from.steps + 1);
            if space.cells >= enough && knows_food {
                return None;
            }
            space.cells += 1;
            if food.contains(&to) {
                space.food_in = Some(space.food_in.unwrap_or(u32::MAX).min(trip.cost));
            }
            Some(trip)
        });
        space
    }

    /// Returns each seat's territory. A cell that two snakes reach together goes to the longer
    /// snake. Between snakes of equal length, `seat` loses the tie.
    pub fn territories(&mut self, field: &Field, seat: Seat) -> &[Territory] {
        self.place_snakes(field);
        let mut snakes: Vec<&LeagueSnake> = field.snakes.iter().collect();
        snakes.sort_by_key(|snake| (Reverse(snake.length()), snake.seat == seat));
        let starts = snakes
            .iter()
            .map(|snake| (Start::Head(snake.head()), Trip { seat: snake.seat, cost: 0 }));
        let hazards = &field.hazards[..];
        let search = self
            .flood_fill
            .fill(starts, Limit::None, |from, _, _| Some(Trip::after(from, hazards)));

        let seats = field.snakes.last().map_or(1, |snake| usize::from(snake.seat) + 1);
        self.territories.clear();
        self.territories.resize(seats, Territory::default());
        for visit in &search.visits()[snakes.len()..] {
            let territory = &mut self.territories[usize::from(visit.data.seat)];
            territory.cells += 1;
            territory.safe_cells += u32::from(hazards[visit.cell as usize] == 0);
        }
        for visit in useful_food(field).iter().filter_map(|&cell| search.get(cell)) {
            let food_in = &mut self.territories[usize::from(visit.data.seat)].food_in;
            *food_in = Some(food_in.unwrap_or(u32::MAX).min(visit.data.cost));
        }
        &self.territories
    }

    fn place_snakes(&mut self, field: &Field) {
        self.flood_fill.remove_snakes();
        for snake in &field.snakes {
            // In Constrictor a snake grows on every turn, so its tail never moves.
            if field.ruleset.variant.constricts() {
                snake.body.iter().for_each(|&cell| self.flood_fill.occupy(cell, NEVER));
            } else {
                self.flood_fill.add_snake(snake.body.iter());
            }
        }
    }
}

/// Returns the food that is worth eating. In Constrictor snakes never starve, so there is none.
fn useful_food(field: &Field) -> &[Cell] {
    if field.ruleset.variant.constricts() { &[] } else { &field.food }
}
