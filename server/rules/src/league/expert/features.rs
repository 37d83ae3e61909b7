//! Describes a position by a few dozen numbers, which are the inputs of the network.
//!
//! Most come from a flood fill that starts at all heads at once, and frees the bodies' cells as the
//! tails would leave them. The rivals count as one side.

use super::{
    bits::Bits,
    board::{Board, ME, Position, Snake},
};

const PER_SIDE: usize = 19;
const SHARED: usize = 10;
pub const FEATURES: usize = 2 * PER_SIDE + SHARED;
/// The flood fill stops after this many steps, because later ones say little.
const MAX_STEPS: u32 = 32;
/// The steps after which a territory's size is noted.
const MILESTONES: [u32; 4] = [1, 2, 4, 8];

pub type Features = [f32; FEATURES];

/// The cells that one side reaches before the other.
#[derive(Clone, Copy)]
pub struct Territory<const WORDS: usize> {
    /// The heads are not part of it.
    cells: Bits<WORDS>,
    heads: Bits<WORDS>,
    sizes: [u32; MILESTONES.len()],
    /// The steps to the territory's nearest food.
    pub food_in: u32,
    /// The steps to the first cell that a tail leaves to this side.
    tail_in: u32,
    /// The largest share of its cells that the side uses up while it waits for a tail to move.
    tightness: f32,
    /// Whether the side runs out of cells before a tail lets it out.
    pub is_trapped: bool,
}

impl<const WORDS: usize> Territory<WORDS> {
    fn new(heads: Bits<WORDS>) -> Self {
        Self {
            cells: Bits::EMPTY,
            heads,
            sizes: [0; MILESTONES.len()],
            food_in: 1,
            tail_in: 1,
            tightness: 0.0,
            is_trapped: false,
        }
    }

    /// Notes that the side gains no cell in this step.
    fn wait(&mut self, step: u32, length: u32) {
        let size = self.cells.count();
        if size < length && !self.is_trapped {
            self.tightness = self.tightness.max(step as f32 / (size + 1) as f32).min(1.0);
            self.is_trapped = step > size;
        }
    }
}

/// Returns the territory of [`ME`], and that of the rivals. `rival` is the one whose length counts.
#[inline(always)]
pub fn territories<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS, SNAKES>,
    position: &Position<WORDS, SNAKES>,
    rival: Snake,
) -> [Territory<WORDS>; 2] {
    let head = |index: usize| board.square(position.snakes[index].head).bit;
    let rival_heads = board.rivals(position).fold(Bits::EMPTY, |heads, index| heads | head(index));
    let mut sides = [Territory::new(head(ME)), Territory::new(rival_heads)];
    let lengths = [position.snakes[ME].length(), rival.length()];
    let mut bodies = [(&[][..], 0); SNAKES];
    let mut last_tail_step = 0;
    for index in board.snakes() {
        let snake = position.snakes[index];
        if snake.is_alive() && !board.constricts {
            bodies[index] = (board.body(position, index), usize::from(snake.stacked) + 1);
            last_tail_step = last_tail_step.max(snake.length());
        }
    }

    let mut free = board.shape.all - position.bodies;
    for step in 1..=MAX_STEPS {
        for &(cells, first_step) in &bodies[board.snakes()] {
            if let Some(&cell) = cells.get((step as usize).wrapping_sub(first_step)) {
                free |= cell;
            }
        }
        let reach = |side: &Territory<WORDS>| match (side.is_trapped, step) {
            (true, _) => Bits::EMPTY,
            (false, 1) => board.shape.beside(side.heads) & free,
            (false, _) => board.shape.beside(side.cells) & free,
        };
        let reached = [reach(&sides[0]), reach(&sides[1])];
        free = free - (reached[0] | reached[1]);
        for (own, other) in [(0, 1), (1, 0)] {
            let side = &mut sides[own];
            let wins_ties = lengths[own] > lengths[other];
            let gained = if wins_ties { reached[own] } else { reached[own] - reached[other] };
            if gained.is_empty() {
                side.wait(step, lengths[own]);
            }
            side.cells |= gained;
            side.food_in += u32::from(!side.cells.meets(position.food));
            side.tail_in += u32::from(!side.cells.meets(position.bodies));
            if step.is_power_of_two() && step <= MILESTONES[3] {
                side.sizes[step.ilog2() as usize] = side.cells.count();
            }
        }
        let is_settled = step >= last_tail_step && (reached[0] | reached[1]).is_empty();
        if is_settled && step >= MILESTONES[3] {
            break;
        }
    }
    for side in &mut sides {
        if !side.cells.meets(position.food) {
            side.food_in = MAX_STEPS;
        }
        if !side.cells.meets(position.bodies) {
            side.tail_in = MAX_STEPS;
        }
    }
    sides
}

/// Returns the features of a position in which [`ME`] and at least one rival live. Each is scaled to
/// lie roughly between -1 and 1.
pub fn features<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS, SNAKES>,
    position: &Position<WORDS, SNAKES>,
) -> Features {
    let me = position.snakes[ME];
    let rivals = || board.rivals(position).map(|index| position.snakes[index]);
    let nearest = rivals().min_by_key(|rival| board.distance(me.head, rival.head)).unwrap_or(me);
    let longest = rivals().map(Snake::length).max().unwrap_or(0);
    let [mine, theirs] = territories(board, position, nearest);

    let grid = board.shape.grid;
    let lead = me.length() as f32 - nearest.length() as f32;
    let distance = board.distance(me.head, nearest.head);
    let shared: [f32; SHARED] = [
        lead.clamp(-1.0, 1.0),
        lead.clamp(-3.0, 3.0) / 3.0,
        (me.length() as f32 - longest as f32).clamp(-12.0, 12.0) / 6.0,
        2.0 / (distance + 1) as f32,
        (distance % 2) as f32,
        2.0 * position.bodies.count() as f32 / grid.area() as f32,
        (rivals().count() as f32).sqrt() - 1.0,
        f32::from(u8::from(grid.wraps)),
        f32::from(u8::from(board.constricts)),
        11.0 / (grid.area() as f32).sqrt().max(7.0) - 1.0,
    ];
    let mut features = [0.0; FEATURES];
    features[..PER_SIDE].copy_from_slice(&of_side(board, position, me, &mine));
    features[PER_SIDE..2 * PER_SIDE].copy_from_slice(&of_side(board, position, nearest, &theirs));
    features[2 * PER_SIDE..].copy_from_slice(&shared);
    features
}

#[inline(always)]
fn of_side<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS, SNAKES>,
    position: &Position<WORDS, SNAKES>,
    snake: Snake,
    territory: &Territory<WORDS>,
) -> [f32; PER_SIDE] {
    let grid = board.shape.grid;
    let share = |cells: Bits<WORDS>| cells.count() as f32 * (2.0 / grid.area() as f32);
    let open = territory.cells - position.bodies;
    let head = board.square(snake.head);
    let (x, y) = (u32::from(head.x), u32::from(head.y));
    let to_walls = [x.min(grid.width - 1 - x), y.min(grid.height - 1 - y)];
    let to_walls = if grid.wraps { [5; 2] } else { to_walls.map(|steps| steps.min(5)) };
    let spare_health = f32::from(snake.health) - territory.food_in.min(16) as f32;
    let [one, two, four, eight] = territory.sizes.map(|size| size as f32);
    [
        share(open).sqrt(),
        2.0 * share(territory.cells & position.bodies),
        2.0 * share(open & board.shape.rim),
        2.0 * share(board.shape.squares(open)),
        if board.hazards.is_empty() { 0.0 } else { share(open & board.hazards) },
        one.min(3.0) / 2.0,
        two.min(12.0) / 6.0,
        four.min(40.0) / 16.0,
        eight.min(120.0) / 40.0,
        territory.tightness,
        f32::from(u8::from(territory.is_trapped)),
        4.0 / (territory.tail_in + 3) as f32,
        4.0 / (territory.food_in + 3) as f32,
        (territory.cells & position.food).count().min(6) as f32 / 2.0,
        f32::from(snake.health) / 100.0,
        (1.0 - spare_health / 20.0).max(0.0),
        f32::from(head.damage.min(30)) / 14.0,
        to_walls[0].min(to_walls[1]).min(2) as f32 / 2.0,
        (to_walls[0] + to_walls[1]) as f32 / 6.0,
    ]
}
