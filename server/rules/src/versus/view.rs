//! Converts the field of a Versus round to the entities and counters of a scene.

use super::{
    bomb::{FIRE, FUSE},
    field::{Fighter, RoundField},
    game::READY,
    powers,
    spiral::{FIRST_WALL, SHADOW},
};
use crate::{
    Counter, CounterStyle, Entity, EntityKind, Round, RoundPhase, Seat,
    position::{TICKS_PER_SECOND, entity_at},
};

pub fn entities(field: &RoundField, round: &Round, turn: u32) -> Vec<Entity> {
    let shadows = field.shadows().filter(|_| round.phase == RoundPhase::Fight);
    let shadows = shadows.map(|(id, cell, turns_left)| Entity {
        turns_left,
        lifetime: SHADOW,
        ..Entity::new(id, EntityKind::Warning, cell)
    });
    let (turns_left, lifetime) = match round.phase {
        RoundPhase::Ready => (round.since_turn + READY - turn, READY),
        _ => (0, 0),
    };
    let fighters = field.living().map(|(seat, own)| Entity {
        turns_left,
        lifetime,
        ..character(field, seat, own)
    });
    shadows.chain(things(field, turn)).chain(fighters).chain(flames(field, turn)).collect()
}

/// Returns the uncovered power-ups and the bombs.
pub fn things(field: &RoundField, turn: u32) -> impl Iterator<Item = Entity> {
    let power_ups = (field.power_ups.iter())
        .filter_map(|power_up| Some(Entity::new(power_up.id?, power_up.kind, power_up.cell)));
    power_ups.chain(field.bombs.iter().map(move |bomb| Entity {
        value: bomb.reach.into(),
        offset: bomb.at.thousandths(),
        heading: bomb.sliding,
        seat: Some(bomb.owner),
        turns_left: bomb.due - turn,
        lifetime: FUSE,
        ..Entity::new(bomb.id, EntityKind::Bomb, bomb.at.cell(field.board.grid))
    }))
}

pub fn character(field: &RoundField, seat: Seat, fighter: &Fighter) -> Entity {
    let &Fighter { id, at, heading, powers, .. } = fighter;
    Entity {
        // The value 1 tells clients that other characters can walk through this character.
        value: 1,
        seat: Some(seat),
        speed: powers::pace(powers) as u32,
        ..entity_at(field.board.grid, at, id, EntityKind::Character, heading)
    }
}

pub fn flames(field: &RoundField, turn: u32) -> impl Iterator<Item = Entity> {
    field.flames.iter().map(move |flame| flame.entity(turn, FIRE))
}

pub fn countdown(field: &RoundField) -> Counter {
    Counter {
        id: "walls",
        label: "Walls fall in",
        value: FIRST_WALL.saturating_sub(field.age).div_ceil(TICKS_PER_SECOND) as i32,
        style: CounterStyle::Seconds,
        ..Counter::default()
    }
}
