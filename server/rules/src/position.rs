//! Helpers for Bomber and Versus, in which characters move smoothly between cells: conversion
//! between positions and scene entities, and collision tests.

pub use snakepit_walk::{CELL, HITBOX, Position};

use crate::{Direction, Entity, EntityKind, Grid};

pub const TICKS_PER_SECOND: u32 = 30;

pub fn position_of(grid: Grid, entity: &Entity) -> Position {
    Position::in_cell(grid, entity.cell, entity.offset)
}

pub fn entity_at(
    grid: Grid,
    at: Position,
    id: u32,
    kind: EntityKind,
    heading: Direction,
) -> Entity {
    Entity {
        offset: at.thousandths(),
        heading: Some(heading),
        ..Entity::new(id, kind, at.cell(grid))
    }
}

/// Returns the numbers that a position adds to a game's checksum.
pub fn digest(at: Position) -> [u32; 2] {
    [at.x as u32, at.y as u32]
}

/// Returns whether two moving hitboxes touch at any moment of a tick, given their start and end
/// positions.
pub fn paths_touch([a_from, a_to]: [Position; 2], [b_from, b_to]: [Position; 2]) -> bool {
    let moments = (a_from.gap(a_to) + b_from.gap(b_to)).max(1);
    let at = |from: Position, to: Position, moment: i32| {
        from.shifted(((to.x - from.x) * moment / moments, (to.y - from.y) * moment / moments))
    };
    a_from.gap(b_from) < HITBOX + moments
        && (1..=moments).any(|moment| at(a_from, a_to, moment).touches(at(b_from, b_to, moment)))
}
