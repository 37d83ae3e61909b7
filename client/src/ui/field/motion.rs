//! Where things are between two frames.

use std::{collections::HashMap, time::Duration};

use eframe::egui::{Pos2, Vec2, lerp};

use super::trail::{Gates, Trail};
use crate::{
    connection::model::{Direction, Entity, EntityKind, EventKind, Frame, Snake},
    session::{
        grid::{Grid, step, unstacked},
        prediction::OwnPlayer,
    },
};

/// A glide from rest is this far along when first painted, so that the first picture shows it.
const HEAD_START: f64 = 1.0 / 60.0;
/// Something that is more cells than this from where it was has been put there, and does not glide.
const LONGEST_GLIDE: f32 = 1.5;
/// A key may miss the turn that is already on its way, so its hint outlives one frame.
const HINT_FRAMES: u8 = 2;

/// The newest frame, and how far the picture has come on the way to it.
#[derive(Default)]
pub struct Motion {
    frame: Option<Frame>,
    before: Frame,
    /// Where each entity was shown when the newest frame came.
    origins: HashMap<u32, Pos2>,
    /// The cells on either side of the gates that a head last went through.
    crossing: Option<[u32; 2]>,
    interval: Duration,
    began: Option<f64>,
    /// When the last picture was painted, if a glide was under way in it.
    last_moved: Option<f64>,
    progress: f32,
    hint: Option<(Direction, u8)>,
    /// The caller sets `progress`, which otherwise follows the time since the frame came.
    is_paced: bool,
    own: Vec<OwnPlayer>,
}

impl Motion {
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// The frame that the glide started from.
    pub fn before(&self) -> &Frame {
        &self.before
    }

    /// From 0 at the frame before to 1 at the newest.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Game time, which drives every looping animation, so that all stop with the game.
    pub fn seconds(&self) -> f32 {
        let turn = self.frame.as_ref().map_or(0, |frame| frame.turn);
        (turn as f32 + self.progress) * self.interval.as_secs_f32()
    }

    pub fn jump_to(&mut self, frame: Frame) {
        *self = Self {
            crossing: newest_crossing(&frame),
            frame: Some(frame),
            interval: self.interval,
            progress: 1.0,
            ..Self::default()
        };
    }

    pub fn glide_to(&mut self, frame: Frame, interval: Duration, grid: &Grid) {
        let Some(before) = self.frame.take_if(|before| before.turn != frame.turn) else {
            // The same turn again, as after a pause or at an early end: nothing starts anew.
            self.frame = Some(frame);
            return;
        };
        if self.is_paced {
            (self.progress, self.own) = (1.0, Vec::new());
        }
        self.origins =
            before.entities.iter().map(|entity| (entity.id, self.place(entity, grid))).collect();
        self.crossing = newest_crossing(&frame).or(self.crossing);
        self.hint = self.hint.and_then(|(key, frames)| (frames > 1).then(|| (key, frames - 1)));
        (self.before, self.frame) = (before, Some(frame));
        (self.interval, self.began, self.progress) = (interval, None, 0.0);
    }

    pub fn pace(&mut self, progress: f32, own: Vec<OwnPlayer>) {
        (self.is_paced, self.progress, self.own) = (true, progress, own);
    }

    pub fn hint(&mut self, direction: Direction) {
        self.hint = Some((direction, HINT_FRAMES));
    }

    pub fn hinted(&self) -> Option<Direction> {
        Some(self.hint?.0)
    }

    /// Moves the picture on to `now`, and says whether it has further to go.
    pub fn advance(&mut self, now: f64, at_once: bool) -> bool {
        if self.is_paced {
            return false;
        }
        if at_once || self.frame.is_none() || self.interval.is_zero() {
            self.progress = 1.0;
        } else if self.progress < 1.0 {
            let began = *self.began.get_or_insert(self.last_moved.unwrap_or(now - HEAD_START));
            self.progress = ((now - began) / self.interval.as_secs_f64()).clamp(0.0, 1.0) as f32;
        }
        self.last_moved = (self.progress < 1.0).then_some(now);
        self.last_moved.is_some()
    }

    pub fn place(&self, entity: &Entity, grid: &Grid) -> Pos2 {
        if let Some((place, ..)) = self.own_walker(entity) {
            return place;
        }
        let goal = grid.place(entity);
        let origin =
            self.origins.get(&entity.id).filter(|from| from.distance(goal) <= LONGEST_GLIDE);
        origin.map_or(goal, |from| from.lerp(goal, self.progress))
    }

    pub fn heading(&self, entity: &Entity) -> Direction {
        self.own_walker(entity).map_or(entity.heading(), |(_, heading, _)| heading)
    }

    fn own_walker(&self, entity: &Entity) -> Option<(Pos2, Direction, bool)> {
        self.own.iter().find_map(|own| match *own {
            OwnPlayer::Walker { id, place, heading, is_walking } if id == entity.id => {
                Some((place, heading, is_walking))
            }
            _ => None,
        })
    }

    fn own_snake(&self, snake: &Snake) -> Option<(&[u32], f32, f32)> {
        self.own.iter().find_map(|own| match own {
            OwnPlayer::Snake { seat, cells, head, tail } if *seat == snake.seat && !snake.ghost => {
                Some((&cells[..], *head, *tail))
            }
            _ => None,
        })
    }

    /// The cells that a snake lies on as it is drawn, from the one that its head is entering.
    pub fn cells<'a>(&'a self, snake: &'a Snake) -> &'a [u32] {
        let own = self.own_snake(snake).and_then(|(cells, head, _)| cells.get(head as usize..));
        own.unwrap_or(unstacked(&snake.cells))
    }

    /// The way that a snake went before its present step, and how much of that step is done.
    pub fn last_step(&self, snake: &Snake, grid: &Grid) -> (Option<Vec2>, f32) {
        let Some((_, head, _)) = self.own_snake(snake) else {
            return (
                self.crawled_from(snake).and_then(|before| step(before.heading())),
                self.progress,
            );
        };
        let behind = self.cells(snake).get(1..3);
        (behind.and_then(|pair| grid.step_between(pair[1], pair[0])), 1.0 - head.fract())
    }

    /// Whether the entity moved in the last turn.
    pub fn is_walking(&self, entity: &Entity, grid: &Grid) -> bool {
        if let Some((.., is_walking)) = self.own_walker(entity) {
            return is_walking;
        }
        let before = self.before.entities.iter().find(|before| before.id == entity.id);
        before.is_some_and(|before| grid.place(before) != grid.place(entity))
    }

    /// How far a thing that came with the newest frame has grown, from 0 to 1.
    pub fn arrival(&self, entity: &Entity) -> f32 {
        if self.origins.contains_key(&entity.id) {
            1.0
        } else {
            (0.3 + self.progress * 1.5).min(1.0)
        }
    }

    /// The share of its time that an entity has left, if it has a timer.
    pub fn time_left(&self, entity: &Entity) -> Option<f32> {
        let turns = entity.turns_left as f32 + 1.0 - self.progress;
        (entity.lifetime > 0).then(|| (turns / entity.lifetime as f32).min(1.0))
    }

    /// The line along which a snake lies now.
    pub fn trail(&self, snake: &Snake, grid: &Grid) -> Trail {
        let frames = self.frame.iter().chain([&self.before]);
        let gates =
            Gates { pairs: frames.filter_map(gate_pair).collect(), crossing: self.crossing };
        if let Some((cells, head, tail)) = self.own_snake(snake) {
            return Trail::new(grid, cells, &gates, head, tail);
        }
        let cells = unstacked(&snake.cells);
        let tail = cells.len().saturating_sub(1) as f32;
        match self.crawled_from(snake) {
            Some(before) if self.progress < 1.0 => {
                let before = unstacked(&before.cells);
                let steps = steps_from(before, cells).unwrap_or(1);
                let cells = [&cells[..steps], before].concat();
                let tail = lerp((before.len() + steps - 1) as f32..=tail, self.progress);
                Trail::new(grid, &cells, &gates, steps as f32 * (1.0 - self.progress), tail)
            }
            _ => Trail::new(grid, cells, &gates, 0.0, tail),
        }
    }

    /// The same snake in the frame before, if it has come from there by one step or by a dash.
    fn crawled_from(&self, snake: &Snake) -> Option<&Snake> {
        self.before.snakes.iter().find(|before| {
            (before.seat, before.ghost) == (snake.seat, snake.ghost)
                && steps_from(&before.cells, unstacked(&snake.cells)).is_some()
        })
    }

    /// Where a seat's head or character is, if it is on the field.
    pub fn position_of(&self, seat: u32, grid: &Grid) -> Option<Pos2> {
        let frame = self.frame.as_ref()?;
        if let Some(snake) = frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost) {
            let (neck, progress) = match self.own_snake(snake) {
                Some((_, head, _)) => (self.cells(snake).get(1), 1.0 - head.fract()),
                None => (
                    self.crawled_from(snake).and_then(|before| before.cells.first()),
                    self.progress,
                ),
            };
            let head = *self.cells(snake).first()?;
            let step = neck.and_then(|&neck| grid.step_between(neck, head)).unwrap_or_default();
            return Some(grid.wrapped(grid.centre(head) - step * (1.0 - progress)));
        }
        Some(self.place(character_of(frame, seat)?, grid))
    }
}

/// How many cells a snake has moved to get from `before` to `now`: one, or two in a dash.
fn steps_from(before: &[u32], now: &[u32]) -> Option<usize> {
    let follows = |steps| now.get(steps..).is_some_and(|body: &[u32]| before.starts_with(body));
    (1..=now.len().saturating_sub(1).clamp(1, 2)).find(|&steps| follows(steps))
}

pub fn character_of(frame: &Frame, seat: u32) -> Option<&Entity> {
    let mut entities = frame.entities.iter();
    entities.find(|entity| entity.kind() == EntityKind::Character && entity.seat() == seat)
}

fn gate_pair(frame: &Frame) -> Option<[u32; 2]> {
    let mut gates = frame.entities.iter().filter(|entity| entity.kind() == EntityKind::Gate);
    Some([gates.next()?.cell, gates.next()?.cell])
}

/// Gates side by side leave no gap in a snake's cells, so only the event tells where it went through.
fn newest_crossing(frame: &Frame) -> Option<[u32; 2]> {
    let event = frame.events.iter().rfind(|event| event.kind() == EventKind::UsedGate)?;
    let snake = frame.snakes.iter().find(|snake| snake.seat == event.seat() && !snake.ghost)?;
    snake.cells.get(frame.turn.checked_sub(event.turn)? as usize..)?.first_chunk().copied()
}
