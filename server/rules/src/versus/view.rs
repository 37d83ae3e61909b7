//! Converts the field of a Versus round to the entities and counters of a scene.

use super::{
    bomb::{FIRE, FUSE},
    field::RoundField,
    game::READY,
    powers,
    spiral::{FIRST_WALL, SHADOW},
};
use crate::{
    Counter, CounterStyle, Entity, EntityKind, Round, RoundPhase,
    position::{TICKS_PER_SECOND, entity_at},
};

pub fn entities(field: &RoundField, round: &Round, turn: u32) -> Vec<Entity> {
    let grid = field.board.grid;
    let shadows = field.shadows().filter(|_| round.phase == RoundPhase::Fight);
    let shadows = shadows.map(|(id, cell, turns_left)| Entity {
        turns_left,
        lifetime: SHADOW,
        ..Entity::new(id, EntityKind::Warning, cell)
    });
    let power_ups = (field.power_ups.iter())
        .filter_map(|power_up| Some(Entity::new(power_up.id?, power_up.kind, power_up.cell)));
    let bombs = field.bombs.iter().map(|bomb| Entity {
        value: bomb.reach.into(),
        offset: bomb.at.thousandths(),
        heading: bomb.sliding,
        seat: Some(bomb.owner),
        turns_left: bomb.due - turn,
        lifetime: FUSE,
        ..Entity::new(bomb.id, EntityKind::Bomb, bomb.at.cell(grid))
    });
    let (turns_left, lifetime) = match round.phase {
        RoundPhase::Ready => (round.since_turn + READY - turn, READY),
        _ => (0, 0),
    };
    let fighters = field.living().map(|(seat, fighter)| Entity {
        // The value 1 tells clients that other characters can walk through this character.
        value: 1,
        seat: Some(seat),
        speed: powers::pace(fighter.powers) as u32,
        turns_left,
        lifetime,
        ..entity_at(grid, fighter.at, fighter.id, EntityKind::Character, fighter.heading)
    });
    let flames = field.flames.iter().map(|flame| flame.entity(turn, FIRE));
    shadows.chain(power_ups).chain(bombs).chain(fighters).chain(flames).collect()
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
