mod fruit;
mod moves;
mod options;
mod variants;

use super::{Classic, ClassicOptions};
use crate::{Cause, Entity, EntityKind, Game, sketch, solo::Solo};

/// A running game as drawn, with its fruit fresh.
fn drawn(drawing: &str) -> Classic {
    drawn_as(drawing, ClassicOptions::default())
}

fn drawn_as(drawing: &str, variant: ClassicOptions) -> Classic {
    let mut scene = sketch::scene(drawing);
    std::sync::Arc::make_mut(&mut scene.board).grid.wraps = variant.wraps;
    let mut game = Classic::on(Solo::new(scene.board, scene.snakes.remove(0)), 0, variant);
    game.solo.waiting = false;
    for fruit in scene.entities.iter().filter(|entity| entity.kind == EntityKind::Fruit) {
        game.fruits.put(fruit.cell, &mut game.solo);
    }
    game
}

fn after(drawing: &str, keys: &str) -> Classic {
    let mut game = drawn(drawing);
    sketch::press(&mut game, keys);
    game
}

fn cause(game: &Classic) -> Option<Cause> {
    game.player(0).fate.map(|fate| fate.cause)
}

fn entities(game: &Classic, kind: EntityKind) -> Vec<Entity> {
    game.scene().entities.into_iter().filter(|entity| entity.kind == kind).collect()
}

/// Goes round a square of four cells, which a snake of up to four can do for ever.
fn circle(game: &mut Classic, turns: u32) {
    for _ in 0..turns {
        let phase = game.turn() as usize % 4;
        sketch::press(game, &"v<^>"[phase..=phase]);
    }
}
