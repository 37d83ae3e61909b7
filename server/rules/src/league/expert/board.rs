//! A copy of League's rules that is fast enough to search with. A property test compares it with
//! [`Field::advance`]. No new food or hazards appear in it.

use std::{array, ops::Range};

use super::bits::{Bits, Shape};
use crate::{
    Cell, Direction, Seat,
    league::field::{FULL_HEALTH, Field, LeagueSnake},
};

/// The most turns that can be played from the first position.
pub const MAX_TURNS: usize = 64;
/// The index of the snake for which the search is made.
pub const ME: usize = 0;

/// The part of a game that changes from turn to turn. It is small, so a search copies it.
#[derive(Clone, Copy)]
pub struct Position<const WORDS: usize, const SNAKES: usize> {
    pub bodies: Bits<WORDS>,
    pub food: Bits<WORDS>,
    pub snakes: [Snake; SNAKES],
}

#[derive(Clone, Copy, Default)]
pub struct Snake {
    pub head: u16,
    /// Where the body begins and ends in the snake's trail.
    tail_at: u16,
    head_at: u16,
    /// How many more segments lie on the tail's cell. The tail stays for that many turns.
    pub stacked: u8,
    /// It is 0 for a dead snake.
    pub health: u8,
}

impl Snake {
    pub fn is_alive(self) -> bool {
        self.health > 0
    }

    pub fn length(self) -> u32 {
        u32::from(self.head_at + 1 - self.tail_at) + u32::from(self.stacked)
    }

    /// Packs the fields that matter for the rest of the game into one number.
    fn packed(self) -> u64 {
        let Self { head, stacked, health, .. } = self;
        u64::from(head) << 32 | u64::from(stacked) << 8 | u64::from(health)
    }
}

/// What is known about a cell in advance.
#[derive(Clone, Copy)]
pub struct Square<const WORDS: usize> {
    pub bit: Bits<WORDS>,
    pub x: u8,
    pub y: u8,
    pub damage: u8,
    /// The next cell in each direction.
    next: [Option<u16>; 4],
}

/// The part of a game that all positions of a search share.
pub struct Board<const WORDS: usize, const SNAKES: usize> {
    pub shape: Shape<WORDS>,
    pub hazards: Bits<WORDS>,
    pub constricts: bool,
    squares: Vec<Square<WORDS>>,
    /// The number of snakes in the first position.
    count: usize,
    /// For each snake, the cells that its head has visited, oldest first. A turn only writes beyond
    /// the head, so the positions that led to the turn stay valid.
    trails: [Vec<Bits<WORDS>>; SNAKES],
}

impl<const WORDS: usize, const SNAKES: usize> Board<WORDS, SNAKES> {
    /// Converts a field. The snake of `seat` gets the index [`ME`], and the others follow in order.
    pub fn new(field: &Field, seat: Seat) -> (Self, Position<WORDS, SNAKES>) {
        let grid = field.grid;
        let square = |cell: Cell| Square {
            bit: Bits::of([cell]),
            x: grid.xy(cell).0 as u8,
            y: grid.xy(cell).1 as u8,
            damage: field.hazards[cell as usize].min(FULL_HEALTH) as u8,
            next: Direction::ALL.map(|way| grid.neighbour(cell, way).map(|next| next as u16)),
        };
        let mut board = Self {
            shape: Shape::new(grid),
            hazards: Bits::of((0..grid.area()).filter(|&cell| field.hazards[cell as usize] > 0)),
            constricts: field.ruleset.variant.constricts(),
            squares: (0..grid.area()).map(square).collect(),
            count: field.snakes.len(),
            trails: array::from_fn(|_| Vec::new()),
        };
        let mut position = Position {
            bodies: Bits::of(field.snakes.iter().flat_map(|snake| snake.body.iter().copied())),
            food: Bits::of(field.food.iter().copied()),
            snakes: [Snake::default(); SNAKES],
        };
        let mut snakes: Vec<&LeagueSnake> = field.snakes.iter().collect();
        snakes.sort_by_key(|snake| snake.seat != seat);
        for (index, snake) in snakes.into_iter().enumerate() {
            let trail = &mut board.trails[index];
            trail.extend(snake.body.iter().rev().map(|&cell| Bits::of([cell])));
            trail.dedup();
            position.snakes[index] = Snake {
                head: snake.head() as u16,
                tail_at: 0,
                head_at: trail.len() as u16 - 1,
                stacked: (snake.body.len() - trail.len()) as u8,
                health: snake.health as u8,
            };
            trail.resize(trail.len() + MAX_TURNS, Bits::EMPTY);
        }
        (board, position)
    }

    /// Returns the indices of the snakes, dead ones included.
    pub fn snakes(&self) -> Range<usize> {
        // In a duel the compiler knows the count, and unrolls the loops.
        0..if SNAKES == 2 { 2 } else { self.count.min(SNAKES) }
    }

    /// Returns whether [`ME`] was alone in the first position.
    pub fn is_solo(&self) -> bool {
        self.snakes().len() == 1
    }

    /// Returns the indices of the living snakes other than [`ME`].
    pub fn rivals(&self, position: &Position<WORDS, SNAKES>) -> impl Iterator<Item = usize> {
        (ME + 1..self.snakes().end).filter(|&index| position.snakes[index].is_alive())
    }

    pub fn square(&self, cell: u16) -> &Square<WORDS> {
        &self.squares[usize::from(cell)]
    }

    pub fn distance(&self, from: u16, to: u16) -> u32 {
        let (from, to, grid) = (self.square(from), self.square(to), self.shape.grid);
        let shortest = |apart: u8, side: u32| match u32::from(apart) {
            apart if grid.wraps => apart.min(side - apart),
            apart => apart,
        };
        shortest(from.x.abs_diff(to.x), grid.width) + shortest(from.y.abs_diff(to.y), grid.height)
    }

    /// Returns the cells of a living snake, tail first.
    pub fn body(&self, position: &Position<WORDS, SNAKES>, index: usize) -> &[Bits<WORDS>] {
        let Snake { tail_at, head_at, .. } = position.snakes[index];
        &self.trails[index][tail_at.into()..=head_at.into()]
    }

    /// Returns the cells that are still occupied once the tails have moved.
    pub fn blocked(&self, position: &Position<WORDS, SNAKES>) -> Bits<WORDS> {
        let moves = |&index: &usize| {
            position.snakes[index].is_alive() && position.snakes[index].stacked == 0
        };
        let tails = self.snakes().filter(moves).map(|index| self.body(position, index)[0]);
        tails.fold(position.bodies, |blocked, tail| blocked - tail)
    }

    /// Returns the steps from a cell that stay on the field and avoid the `blocked` cells.
    pub fn steps(&self, from: u16, blocked: Bits<WORDS>) -> impl Iterator<Item = (Direction, u16)> {
        let steps = Direction::ALL.into_iter().zip(self.square(from).next);
        let steps = steps.filter_map(|(way, next)| Some((way, next?)));
        steps.filter(move |&(_, cell)| !blocked.meets(self.square(cell).bit))
    }

    /// Returns a plausible move of every snake, for those whose moves a search does not vary. A snake
    /// prefers a cell with food, and then one with many ways onward.
    pub fn likely_moves(&self, position: &Position<WORDS, SNAKES>) -> [Direction; SNAKES] {
        let blocked = self.blocked(position);
        let appeal = |&(_, cell): &(Direction, u16)| {
            let exits = self.steps(cell, blocked).count();
            (exits > 0, position.food.meets(self.square(cell).bit), exits)
        };
        let mut moves = [Direction::Up; SNAKES];
        for index in self.rivals(position) {
            let best = self.steps(position.snakes[index].head, blocked).max_by_key(appeal);
            moves[index] = best.map_or(Direction::Up, |(way, _)| way);
        }
        moves
    }

    /// Plays a turn. This invalidates the positions that were reached from `before` earlier.
    pub fn advance(
        &mut self,
        before: &Position<WORDS, SNAKES>,
        moves: &[Direction; SNAKES],
    ) -> Position<WORDS, SNAKES> {
        let mut next = *before;
        for index in self.snakes().filter(|&index| before.snakes[index].is_alive()) {
            self.move_snake(&mut next, index, moves[index], before.food);
        }
        // The new heads are not yet among the bodies.
        let moved = next;
        for index in self.snakes().filter(|&index| moved.snakes[index].is_alive()) {
            let snake = moved.snakes[index];
            let loses_to = |other: Snake| {
                other.head == snake.head && other.is_alive() && other.length() >= snake.length()
            };
            let head = self.square(snake.head).bit;
            if moved.bodies.meets(head)
                || self.snakes().any(|other| other != index && loses_to(moved.snakes[other]))
            {
                self.remove(&mut next, index);
                continue;
            }
            next.bodies |= head;
            if self.constricts {
                let stacked = snake.stacked.max(1);
                next.snakes[index] = Snake { health: FULL_HEALTH as u8, stacked, ..snake };
                next.food = Bits::EMPTY;
            }
        }
        next
    }

    /// Moves one snake and applies food, hunger and hazards, but not collisions.
    #[inline(always)]
    fn move_snake(
        &mut self,
        position: &mut Position<WORDS, SNAKES>,
        index: usize,
        way: Direction,
        food: Bits<WORDS>,
    ) {
        let snake = &mut position.snakes[index];
        if snake.stacked > 0 {
            snake.stacked -= 1;
        } else {
            position.bodies = position.bodies - self.trails[index][usize::from(snake.tail_at)];
            snake.tail_at += 1;
        }
        snake.head_at += 1;
        let Some(head) = self.square(snake.head).next[way as usize] else {
            return self.remove(position, index);
        };
        let Square { bit, damage, .. } = *self.square(head);
        snake.head = head;
        self.trails[index][usize::from(snake.head_at)] = bit;
        if food.meets(bit) {
            position.food = position.food - bit;
            snake.health = FULL_HEALTH as u8;
            snake.stacked += 1;
        } else {
            snake.health = snake.health.saturating_sub(1 + damage);
        }
        if snake.health == 0 {
            self.remove(position, index);
        }
    }

    /// Removes a snake that has moved, and whose new head is not yet among the bodies.
    fn remove(&self, position: &mut Position<WORDS, SNAKES>, index: usize) {
        let Snake { tail_at, head_at, .. } = std::mem::take(&mut position.snakes[index]);
        for &cell in &self.trails[index][tail_at.into()..head_at.into()] {
            position.bodies = position.bodies - cell;
        }
    }

    /// Returns a hash of a position. It ignores the order of the cells between a head and its tail.
    pub fn hash(&self, position: &Position<WORDS, SNAKES>) -> u64 {
        let mix = |hash: u64, number: u64| {
            let product = u128::from(hash ^ number) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        let words = position.bodies.0.into_iter().chain(position.food.0);
        let hash = words.fold(1, |hash, word| mix(mix(hash, word as u64), (word >> 64) as u64));
        self.snakes().fold(hash, |hash, index| {
            let snake = position.snakes[index];
            mix(hash, snake.packed() | u64::from(snake.tail_at) << 16)
        })
    }
}
