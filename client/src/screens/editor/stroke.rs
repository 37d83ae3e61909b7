//! The tools, and what one stroke of them does to a drawing.

use std::collections::HashSet;

use super::drawing::{Drawing, Spot};
use crate::connection::model::MapSign;

/// The cells behind the head of a start that is dragged.
const BODY_CELLS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Pen,
    Line,
    Box,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    /// `Head` places the start, which has no shape or mirror image.
    pub sign: MapSign,
    pub shape: Shape,
    /// Whether it also paints across the upright axis, and across the level one.
    pub mirror: [bool; 2],
}

impl Default for Tool {
    fn default() -> Self {
        Self { sign: MapSign::Wall, shape: Shape::Pen, mirror: [false; 2] }
    }
}

impl Tool {
    /// Whether it needs two places.
    pub fn spans(self) -> bool {
        self.sign == MapSign::Head || matches!(self.shape, Shape::Line | Shape::Box)
    }

    /// A spot, and its mirror images.
    pub fn images(self, [x, y]: Spot, drawing: &Drawing) -> [Spot; 4] {
        let across = |at: i32, axis: usize| {
            let is_mirrored = self.mirror[axis] && self.sign != MapSign::Head;
            if is_mirrored { drawing.size()[axis] as i32 - 1 - at } else { at }
        };
        [[x, y], [across(x, 0), y], [x, across(y, 1)], [across(x, 0), across(y, 1)]]
    }
}

pub struct Stroke {
    tool: Tool,
    from: Spot,
    to: Spot,
    /// Wherever it has been.
    trail: HashSet<Spot>,
}

impl Stroke {
    pub fn begin(tool: Tool, at: Spot) -> Self {
        Self { tool, from: at, to: at, trail: [at].into() }
    }

    pub fn go_to(&mut self, spot: Spot) {
        self.trail.extend(line(self.to, spot));
        self.to = spot;
    }

    pub fn applied_to(&self, before: &Drawing) -> Drawing {
        let (mut after, Self { tool, from, to, .. }) = (before.clone(), self);
        let spots = match tool.shape {
            _ if tool.sign == MapSign::Head => return self.with_start(after),
            Shape::Pen => self.trail.iter().copied().collect(),
            Shape::Line => line(*from, *to).collect(),
            Shape::Box => {
                let corners = [*from, [to[0], from[1]], *to, [from[0], to[1]], *from];
                corners.windows(2).flat_map(|side| line(side[0], side[1])).collect()
            }
            Shape::Fill => patch(before, *to),
        };
        for spot in spots.into_iter().flat_map(|spot| tool.images(spot, before)) {
            after.set(spot, tool.sign);
        }
        after
    }

    /// A drag gives the heading. A click leaves that to the server, or takes the start away.
    fn with_start(&self, mut drawing: Drawing) -> Drawing {
        let ([x, y], was_head) = (self.from, drawing.get(self.from) == Some(MapSign::Head));
        let (right, down) = (self.to[0] - x, self.to[1] - y);
        drawing.remove_start();
        if self.from != self.to {
            let ahead =
                if right.abs() >= down.abs() { [right.signum(), 0] } else { [0, down.signum()] };
            for back in 1..=BODY_CELLS {
                let spot = [x - back * ahead[0], y - back * ahead[1]];
                if drawing.get(spot) != Some(MapSign::Floor) {
                    break;
                }
                drawing.set(spot, MapSign::Body);
            }
        }
        if self.from != self.to || !was_head {
            drawing.set(self.from, MapSign::Head);
        }
        drawing
    }
}

fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
    (0..=steps).map(move |step| {
        let share = step as f32 / steps as f32;
        [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) as f32 * share).round() as i32)
    })
}

/// The cells of one sign that hang together with this one.
fn patch(drawing: &Drawing, start: Spot) -> Vec<Spot> {
    let Some(sign) = drawing.get(start) else { return Vec::new() };
    let (mut found, mut pending) = (HashSet::new(), vec![start]);
    while let Some(spot @ [x, y]) = pending.pop() {
        if drawing.get(spot) == Some(sign) && found.insert(spot) {
            pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    found.into_iter().collect()
}
