mod bots;
mod chance;
mod logs;
mod places;
mod reviews;
mod turns;

use super::{MODE, field::Field, game::League, ruleset};
use crate::{
    Cause, Direction, EntityKind, Game, Input, Player, Ruleset, Seat, Setup, Variant, rng::Rng,
    sketch,
};

/// A match in which no food appears.
fn drawn_as(variant: Variant, drawing: &str) -> League {
    let defaults = ruleset(&Setup::new(&MODE));
    let ruleset = Ruleset { variant, food_spawn_chance: 0, minimum_food: 0, ..defaults };
    let mut scene = sketch::scene(drawing);
    for hazard in scene.entities.iter_mut().filter(|entity| entity.kind == EntityKind::Hazard) {
        hazard.value = ruleset.hazard_damage;
    }
    League::new(Field::shown(&scene, ruleset), Rng::new(0, 0))
}

fn drawn(drawing: &str) -> League {
    drawn_as(Variant::Standard, drawing)
}

/// Plays turns parted by spaces. In each, a seat has one of `^>v<`, or `.` for no key.
fn play(game: &mut dyn Game, turns: &str) {
    let input = |key| Input::from("^>v<".find(key).map(|index| Direction::ALL[index]));
    for keys in turns.split_whitespace() {
        game.step(&keys.chars().map(input).collect::<Vec<_>>());
    }
}

fn setup(variant: Variant, size: u32, seats: Seat, seed: u64) -> Setup {
    let mut setup = Setup { seats, seed, ..Setup::new(&MODE) };
    setup.options.insert("rules".into(), variant.id().into());
    setup.options.insert("size".into(), size.to_string());
    setup
}

fn each<T>(game: &dyn Game, read: impl Fn(&Player) -> T) -> Vec<T> {
    game.scene().players.iter().map(read).collect()
}

fn fates(game: &dyn Game) -> Vec<Option<(Cause, Option<Seat>)>> {
    each(game, |player| player.fate.map(|fate| (fate.cause, fate.by_seat)))
}
