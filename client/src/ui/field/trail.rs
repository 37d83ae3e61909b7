//! The centre line of a snake: round at its bends, and broken where it goes through gates or
//! over an edge that wraps.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{Pos2, Vec2, lerp};

use crate::session::grid::Grid;

/// Over how many cells the tail grows thin.
pub const TAPER: f32 = 3.0;
const BEND_STEPS: u8 = 5;

/// The gates that a snake may lie in.
#[derive(Default)]
pub struct Gates {
    /// Their cells now, then a turn ago: a pair moves while the tail is still seen leaving it.
    pub pairs: Vec<[u32; 2]>,
    /// Two of the snake's cells that are known to have gates between them.
    pub crossing: Option<[u32; 2]>,
}

impl Gates {
    /// The gate beside each of two cells in a row, if the snake goes through gates between them.
    fn between(&self, grid: &Grid, cells: [u32; 2]) -> Option<[u32; 2]> {
        if grid.are_neighbours(cells[0], cells[1]) && self.crossing != Some(cells) {
            return None;
        }
        self.pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]).find(|gates| {
            grid.are_neighbours(cells[0], gates[0]) && grid.are_neighbours(cells[1], gates[1])
        })
    }
}

/// A point of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub place: Pos2,
    /// Which way the tail lies, as a unit vector; zero in a piece that is a single point.
    pub tailward: Vec2,
    /// How many cells behind the head it is.
    pub along: f32,
}

impl Knot {
    fn towards(self, next: Self, along: f32) -> Self {
        let share = (along - self.along) / (next.along - self.along).max(f32::EPSILON);
        Self { place: self.place.lerp(next.place, share), along, ..self }
    }
}

/// A snake's line as unbroken pieces, none of them empty, from the head to the tail.
pub struct Trail {
    pub pieces: Vec<Vec<Knot>>,
    pub length: f32,
}

impl Trail {
    /// The line through `cells`, between two positions counted in cells from the first.
    pub fn new(grid: &Grid, cells: &[u32], gates: &Gates, head: f32, tail: f32) -> Self {
        let length = (tail - head).max(0.0);
        let pieces = straight_pieces(grid, cells, gates, -head)
            .iter()
            .map(|piece| rounded(&cut(piece, length), length))
            .filter(|piece| !piece.is_empty())
            .collect();
        Self { pieces, length }
    }

    pub fn head(&self) -> Option<Knot> {
        self.pieces.first()?.first().copied()
    }

    pub fn tail(&self) -> Option<Knot> {
        self.pieces.last()?.last().copied()
    }

    /// Points at even distances behind the head, which so travel with the snake.
    pub fn every(&self, spacing: f32) -> impl Iterator<Item = Knot> {
        self.pieces.iter().flat_map(|piece| piece.windows(2)).flat_map(move |pair| {
            let [first, last] = [pair[0], pair[1]].map(|knot| (knot.along / spacing) as u32);
            (first + 1..=last).map(move |count| pair[0].towards(pair[1], count as f32 * spacing))
        })
    }
}

/// A knot for each cell, and one on the edge of each gate and of the field.
fn straight_pieces(grid: &Grid, cells: &[u32], gates: &Gates, start: f32) -> Vec<Vec<Knot>> {
    let knot = |place, along| Knot { place, tailward: Vec2::ZERO, along };
    let edge = |cell, gate| grid.centre(cell).lerp(grid.centre(gate), 0.5);
    let (mut pieces, mut piece) = (Vec::new(), Vec::with_capacity(cells.len()));
    for (index, &cell) in cells.iter().enumerate() {
        let along = start + index as f32;
        piece.push(knot(grid.centre(cell), along));
        let Some(&next) = cells.get(index + 1) else { break };
        if let Some([out, into]) = gates.between(grid, [cell, next]) {
            piece.push(knot(edge(cell, out), along + 0.5));
            pieces.push(std::mem::replace(&mut piece, vec![knot(edge(next, into), along + 0.5)]));
        } else if !grid.are_neighbours(cell, next) {
            let half_step = grid.step_between(cell, next).map(|step| step / 2.0);
            piece.extend(half_step.map(|half| knot(grid.centre(cell) + half, along + 0.5)));
            pieces.push(std::mem::take(&mut piece));
            piece.extend(half_step.map(|half| knot(grid.centre(next) - half, along + 0.5)));
        }
    }
    pieces.push(piece);
    pieces
}

/// The part of a piece between the head, at 0, and the tail, with each knot's direction.
fn cut(piece: &[Knot], length: f32) -> Vec<Knot> {
    let mut kept = Vec::with_capacity(piece.len());
    let mut end = None;
    for pair in piece.windows(2).filter(|pair| pair[1].along > 0.0 && pair[0].along < length) {
        let from = Knot { tailward: (pair[1].place - pair[0].place).normalized(), ..pair[0] };
        kept.push(from.towards(pair[1], from.along.max(0.0)));
        end = Some(from.towards(pair[1], pair[1].along.min(length)));
    }
    let lone = || piece.iter().copied().find(|knot| (0.0..=length).contains(&knot.along));
    kept.extend(end.or_else(lone));
    kept
}

/// Turns corners into arcs, and drops the knots that a straight run of even width doesn't need.
fn rounded(piece: &[Knot], length: f32) -> Vec<Knot> {
    let mut line = Vec::with_capacity(piece.len());
    line.extend(piece.first());
    for run in piece.windows(3) {
        let (before, corner, after) = (run[0], run[1], run[2]);
        let (inward, outward) = (before.tailward, corner.tailward);
        if inward.dot(outward).abs() > 0.5 {
            if corner.along > length - TAPER - 1.0 {
                line.push(corner);
            }
            continue;
        }
        // The arc shrinks as an end of the snake nears it, so the ends keep to the cells' middles.
        let radius = (corner.along - before.along).min(after.along - corner.along).min(0.5);
        let pivot = corner.place + (outward - inward) * radius;
        line.extend((0..=BEND_STEPS).map(|step| {
            let share = f32::from(step) / f32::from(BEND_STEPS);
            let (sin, cos) = (share * FRAC_PI_2).sin_cos();
            Knot {
                place: pivot + (inward * sin - outward * cos) * radius,
                tailward: inward * cos + outward * sin,
                along: lerp(corner.along - radius..=corner.along + radius, share),
            }
        }));
    }
    line.extend(piece.last().filter(|_| piece.len() > 1));
    line
}
