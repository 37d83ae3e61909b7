mod bots;
mod brawl;
mod collisions;
mod field;
mod places;
mod rings;

use super::{MODE, game::Arena};
use crate::{
    Cause, Direction, Game, Input, Player, Seat, Setup,
    rng::Rng,
    sketch::{self, assert_shows},
};

/// A match with only the food that is drawn.
fn drawn(drawing: &str) -> Arena {
    let scene = sketch::scene(drawing);
    let mut arena = Arena::new(scene.board.grid, scene.snakes, Rng::new(0, 0));
    arena.food_tries = 0;
    scene.entities.iter().for_each(|food| arena.offer_food(food.cell));
    arena
}

/// Plays turns parted by spaces. In each, a seat has one of `^>v<`, `!` to dash, or `.` for no key.
fn play(arena: &mut Arena, turns: &str) {
    let input = |key| match key {
        '!' => Input::ACTION,
        _ => Input::from("^>v<".find(key).map(|index| Direction::ALL[index])),
    };
    for keys in turns.split_whitespace() {
        arena.step(&keys.chars().map(input).collect::<Vec<_>>());
    }
}

fn setup(seats: Seat, compact: &str, seed: u64) -> Setup {
    let mut setup = Setup { seats, seed, ..Setup::new(&MODE) };
    setup.options.insert("compact".into(), compact.into());
    setup
}

fn each<T>(game: &dyn Game, read: impl Fn(&Player) -> T) -> Vec<T> {
    game.scene().players.iter().map(read).collect()
}

fn deaths(arena: &Arena) -> Vec<Option<(Cause, Option<Seat>)>> {
    each(arena, |player| player.fate.map(|fate| (fate.cause, fate.by_seat)))
}
