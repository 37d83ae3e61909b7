mod bots;
mod fire;
mod maps;
mod power_ups;
mod rounds;

use super::{
    bomb::{FIRE, FUSE},
    game::Versus,
    sketch::{POWER_UPS, sketch},
};
use crate::{
    Cause,
    Direction::{Down, Left, Right},
    EntityKind, Game, Input, Player, Powers, Seat, Tile,
};

fn drawn(drawing: &str) -> Versus {
    sketch(drawing, false)
}

/// Seat 0 holds keys for some ticks, and the others none.
fn hold(game: &mut Versus, keys: impl Into<Input>, ticks: u32) {
    let inputs = [keys.into()];
    (0..ticks).for_each(|_| game.step(&inputs));
}

fn wait(game: &mut Versus, ticks: u32) {
    hold(game, Input::NONE, ticks);
}

fn bomb_at(game: &mut Versus, owner: Seat, x: u32, y: u32) {
    game.field.light_bomb(owner, game.field.board.grid.cell(x, y), &mut game.ledger);
}

fn each<T>(game: &Versus, part: impl Fn(Player) -> T) -> Vec<T> {
    game.scene().players.into_iter().map(part).collect()
}

fn knockouts(game: &Versus) -> Vec<Option<(Cause, Option<Seat>)>> {
    each(game, |player| player.knockout.map(|fate| (fate.cause, fate.by_seat)))
}

fn count(game: &Versus, kind: EntityKind) -> usize {
    game.scene().entities.iter().filter(|entity| entity.kind == kind).count()
}

/// Draws the scene as `sketch` reads it, with `o` for a bomb, `*` for fire, `%` for a fallen wall
/// and `!` for its shadow.
#[track_caller]
fn assert_shows(game: &Versus, drawing: &str) {
    let scene = game.scene();
    let tile = |tile: &Tile| match tile {
        Tile::Solid => b'#',
        Tile::Box => b'+',
        Tile::Wall => b'%',
        _ => b'.',
    };
    let mut signs: Vec<u8> = scene.board.tiles.iter().map(tile).collect();
    for entity in &scene.entities {
        signs[entity.cell as usize] = match entity.kind {
            EntityKind::Character => b'0' + entity.seat.unwrap(),
            EntityKind::Bomb => b'o',
            EntityKind::Fire => b'*',
            EntityKind::Warning => b'!',
            kind => POWER_UPS.iter().find(|known| known.1 == kind).unwrap().0,
        };
    }
    let rows = signs.chunks(scene.board.grid.width as usize).map(String::from_utf8_lossy);
    let found: Vec<_> = rows.collect();
    assert!(found.iter().eq(drawing.split_whitespace()), "the scene shows\n{}", found.join("\n"));
}
