//! Builds the scenes of the campaign.

use super::{Campaign, DOWN, Floor, READY};
use crate::{Counter, CounterStyle, Entity, EntityKind, Game, Phase, Scene, Seat, versus::view};

pub fn scene(game: &Campaign) -> Scene {
    let turn = game.state.turn;
    Scene {
        turn,
        phase: if game.is_over() { Phase::Over } else { Phase::Running },
        board: game.floor.field.board.clone(),
        snakes: Vec::new(),
        entities: entities(game),
        counters: counters(game),
        events: game.state.events.shown_at(turn),
        players: (0..game.party.len() as Seat).map(|seat| game.player(seat)).collect(),
        tempo: None,
        round: None,
        ruleset: None,
    }
}

fn entities(game: &Campaign) -> Vec<Entity> {
    let Floor { field, enemies, exit, exit_id, begins, .. } = &game.floor;
    let turn = game.state.turn;
    let is_open = enemies.is_empty();
    let exit = match field.board.is_floor(*exit) {
        true => {
            Some(Entity { value: is_open.into(), ..Entity::new(*exit_id, EntityKind::Exit, *exit) })
        }
        false => is_open
            .then(|| Entity { value: 1, ..Entity::new(exit_id + 1, EntityKind::Mark, *exit) }),
    };
    // A player who has just died stays in the scene, to show what happened.
    let characters = (0..).zip(&field.fighters).filter_map(|(seat, fighter)| {
        let (turns_left, lifetime) = match fighter.out {
            Some(fate) => ((fate.turn + DOWN).checked_sub(turn)?, DOWN),
            None if turn < *begins => (begins - turn, READY),
            None => (0, 0),
        };
        Some(Entity { turns_left, lifetime, ..view::character(field, seat, fighter) })
    });
    let enemies = enemies.iter().map(|enemy| enemy.entity(&field.board));
    let standing = exit.into_iter().chain(view::things(field, turn));
    standing.chain(enemies).chain(characters).chain(view::flames(field, turn)).collect()
}

fn counters(game: &Campaign) -> Vec<Counter> {
    let counter = |id, label, value| Counter { id, label, value, ..Counter::default() };
    let has_lost = game.party.iter().all(|own| own.player.fate.is_some_and(|fate| !fate.won));
    let enemies = game.floor.enemies.len() as i32;
    let exit = counter("exit_open", "Exit open", (enemies == 0).into());
    vec![
        counter("lives", "Lives", game.spare_lives as i32 + i32::from(!has_lost)),
        counter("enemies", "Enemies left", enemies),
        Counter { style: CounterStyle::Flag, ..exit },
    ]
}
