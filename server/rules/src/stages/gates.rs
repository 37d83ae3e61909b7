//! The pair of gates in Stages: where the gates open, when they move and where they lead.

use crate::{
    Board, Cell,
    Direction::{self, Down, Left, Right, Up},
    Entity, EntityKind, Tile,
    checksum::Checksum,
    rng::Rng,
    solo::Solo,
};

pub const PAIR: usize = 2;
pub const OPEN_FROM_LENGTH: u32 = 8;

/// Returns the cell and heading with which a snake leaves `gate`, after entering the other gate
/// with `heading`.
pub fn exit(board: &Board, gate: Cell, heading: Direction) -> Option<(Cell, Direction)> {
    let choices = match heading {
        Up => [Up, Left, Right, Down],
        Down => [Down, Left, Right, Up],
        Right => [Right, Up, Down, Left],
        Left => [Left, Down, Up, Right],
    };
    let mut to_floor =
        choices.into_iter().filter(|&way| board.tile_beside(gate, way) == Tile::Floor);
    let is_inward = |way: &Direction| board.tile_beside(gate, way.opposite()) == Tile::Outside;
    let way = to_floor.clone().find(is_inward).or_else(|| to_floor.next())?;
    board.grid.neighbour(gate, way).zip(Some(way))
}

#[derive(Clone)]
pub struct Gates {
    /// The entity id and cell of both gates, or `None` until they open.
    pair: Option<[(u32, Cell); PAIR]>,
    due: u32,
    lifetime: u32,
    /// How many of the snake's cells have left the exit gate, or `None` if the snake has not
    /// entered this pair.
    come_out: Option<u32>,
}

impl Gates {
    pub fn new(lifetime: u32) -> Self {
        Self { pair: None, due: 0, lifetime, come_out: None }
    }

    /// Returns the cell of the other gate, if there is a gate on `cell`.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        let [(_, one), (_, other)] = self.pair?;
        (cell == one).then_some(other).or((cell == other).then_some(one))
    }

    /// Tracks the snake's progress through the gates. Call this once for each move.
    pub fn track(&mut self, head_went_in: bool) {
        self.come_out = if head_went_in { Some(1) } else { self.come_out.map(|cells| cells + 1) };
    }

    /// Opens the gates, or moves them if they have expired or been used. They never move while the
    /// snake is inside.
    pub fn refresh(&mut self, sites: &[Cell], solo: &mut Solo, rng: &mut Rng) {
        let is_due = match self.come_out {
            Some(cells) => cells >= solo.snake.length(),
            None => solo.turn >= self.due,
        };
        if !is_due {
            return;
        }
        let is_new = |cell| self.partner(cell).is_none();
        let mut pick = |wishes: &[&dyn Fn(Cell) -> bool]| {
            let granted = |wish: &&dyn Fn(Cell) -> bool| {
                Vec::from_iter(sites.iter().copied().filter(|&cell| wish(cell)))
            };
            rng.pick(&wishes.iter().map(granted).find(|cells| !cells.is_empty())?)
        };
        let pair = pick(&[&is_new, &|_| true]).and_then(|one| {
            // Gates next to the same floor cell would send the head into its own neck.
            let is_apart = |cell| solo.board.grid.distance(one, cell) > 2;
            let other =
                pick(&[&|site| is_new(site) && is_apart(site), &is_apart, &|site| site != one])?;
            Some([one, other])
        });
        // If the snake's region has only one gate site, no new pair can be picked. The old gates
        // then reopen, as they are the snake's only way out of the region.
        if let Some(cells) = pair.or(self.pair.map(|pair| pair.map(|(_, cell)| cell))) {
            self.open(cells, solo);
        }
    }

    pub fn open(&mut self, cells: [Cell; PAIR], solo: &mut Solo) {
        self.pair = Some(cells.map(|cell| (solo.new_id(), cell)));
        self.due = solo.turn + self.lifetime;
        self.come_out = None;
    }

    /// Returns the gates' entities. While the snake is passing through, their timer shows the turns
    /// until its tail has come out.
    pub fn entities(&self, solo: &Solo) -> impl Iterator<Item = Entity> {
        let turns_left = match self.come_out {
            Some(cells) => solo.snake.length().saturating_sub(cells),
            None => self.due.saturating_sub(solo.turn),
        };
        (0..).zip(self.pair.into_iter().flatten()).map(move |(value, (id, cell))| Entity {
            value,
            turns_left: turns_left.clamp(1, self.lifetime),
            lifetime: self.lifetime,
            ..Entity::new(id, EntityKind::Gate, cell)
        })
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add_all(self.pair.into_iter().flatten().map(|(_, cell)| cell));
        checksum.add(self.due).add_all(self.come_out);
    }
}
