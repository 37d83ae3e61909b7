mod bombs;
mod bot;
mod enemies;
mod maps;
mod walking;

use snakepit_walk::Ground;

use super::{
    MODE,
    game::Bomber,
    placement::generate,
    settings::{MapSettings, Timing},
    sketch::sketch,
};
use crate::{
    Cause, Entity, EntityKind, EventKind, Game, Input, Setup, Tile, sketch::assert_shows_bombs,
};

const FUSE: u32 = 60;
const FIRE: u32 = 18;

/// A game whose enemies stand still.
fn still(drawing: &str) -> Bomber {
    sketch(drawing, Timing { enemy_speed: 0, ..Timing::DEFAULT })
}

fn setup(seats: u8, options: &[(&str, &str)], tunables: &[(&str, u32)]) -> Setup {
    let mut setup = Setup { seats, ..Setup::new(&MODE) };
    setup.options.extend(options.iter().map(|&(id, choice)| (id.into(), choice.into())));
    setup.tunables.extend(tunables.iter().map(|&(id, value)| (id.into(), value)));
    setup
}

fn random_game(setup: &Setup, seed: u64) -> Bomber {
    generate(&MapSettings::read(setup).unwrap(), seed)
}

/// Seat 0 holds keys for some ticks, and the others none.
fn hold(game: &mut Bomber, keys: impl Into<Input>, ticks: u32) {
    let inputs = [keys.into(), Input::NONE, Input::NONE, Input::NONE];
    for _ in 0..ticks {
        game.step(&inputs[..game.characters.len()]);
    }
}

fn wait(game: &mut Bomber, ticks: u32) {
    hold(game, Input::NONE, ticks);
}

fn bomb_at(game: &mut Bomber, owner: u8, x: u32, y: u32) {
    game.light_bomb(owner, game.world.grid().cell(x, y));
}

/// Where seat 0 is, in hundredths of a cell.
fn place(game: &Bomber) -> (i32, i32) {
    (game.characters[0].at.x, game.characters[0].at.y)
}

fn cause(game: &Bomber, seat: u8) -> Option<Cause> {
    game.player(seat).fate.map(|fate| fate.cause)
}

fn entities(game: &Bomber, kind: EntityKind) -> Vec<Entity> {
    game.scene().entities.into_iter().filter(|entity| entity.kind == kind).collect()
}

fn events(game: &Bomber) -> Vec<EventKind> {
    game.scene().events.iter().map(|event| event.kind).collect()
}

fn counter(game: &Bomber, id: &str) -> i32 {
    game.scene().counters.iter().find(|counter| counter.id == id).unwrap().value
}

/// `e` is an enemy, `x` the shut exit and `O` the open one.
#[track_caller]
fn assert_shows(game: &Bomber, drawing: &str) {
    assert_shows_bombs(&game.scene(), drawing, |entity| match entity.kind {
        EntityKind::Enemy => b'e',
        _ if entity.value == 1 => b'O',
        _ => b'x',
    });
}
