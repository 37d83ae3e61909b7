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
    sketch::assert_shows_bombs,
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
    game.field.light_bomb(owner, game.field.board.grid.cell(x, y), &mut game.state);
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

/// `!` is the shadow of a wall, and a power-up is its small letter.
#[track_caller]
fn assert_shows(game: &Versus, drawing: &str) {
    assert_shows_bombs(&game.scene(), drawing, |entity| match entity.kind {
        EntityKind::Warning => b'!',
        kind => POWER_UPS.iter().find(|known| known.1 == kind).unwrap().0,
    });
}
