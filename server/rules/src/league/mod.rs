//! League: a game with the exact rules of Battlesnake, so that bots written for Battlesnake can
//! play it.

mod bot;
pub mod expert;
mod field;
mod food;
mod game;
mod review;
mod safe_area;
mod start;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::review::{Escape, Review, review_loss};
use crate::{
    Choice, Clock, Grid, Keys, Medals, Mode, ModeOption, Ruleset, Scene, Seats, Setup, Strength,
    Tunable, Variant, rng::Rng, sketch,
};

const LAST_TURN: u32 = 5000;

const RULES: ModeOption = ModeOption::new(
    "rules",
    "Rules",
    &[
        Choice { id: Variant::Standard.id(), label: "Standard" },
        Choice { id: Variant::Solo.id(), label: "Solo" },
        Choice { id: Variant::Wrapped.id(), label: "Wrapped" },
        Choice { id: Variant::Constrictor.id(), label: "Constrictor" },
        Choice { id: Variant::Royale.id(), label: "Royale" },
        Choice { id: Variant::WrappedConstrictor.id(), label: "Wrapped constrictor" },
    ],
    Variant::Standard.id(),
);

const SIZE: ModeOption = ModeOption::new(
    "size",
    "Size",
    &[
        Choice { id: "7", label: "7 x 7" },
        Choice { id: "11", label: "11 x 11" },
        Choice { id: "19", label: "19 x 19" },
    ],
    "11",
);

const SPEED: ModeOption = ModeOption::new(
    "speed",
    "Speed",
    &[Choice { id: "normal", label: "Normal" }, Choice { id: "fast", label: "Fast" }],
    "normal",
);

/// Unless it is given, `size` decides the width. The same holds for the height.
const WIDTH: Tunable = Tunable { id: "width", default: 11, original: 11, range: 3..=25 };
const HEIGHT: Tunable = Tunable { id: "height", ..WIDTH };
const FOOD_SPAWN_CHANCE: Tunable =
    Tunable { id: "food_spawn_chance", default: 15, original: 15, range: 0..=100 };
const MINIMUM_FOOD: Tunable =
    Tunable { id: "minimum_food", default: 1, original: 1, range: 0..=100 };
const HAZARD_DAMAGE: Tunable =
    Tunable { id: "hazard_damage", default: 14, original: 14, range: 1..=100 };
const SHRINK_EVERY: Tunable =
    Tunable { id: "shrink_every", default: 25, original: 25, range: 1..=LAST_TURN };

const HELP: &str = "\
Up to 16 snakes share a small field, playing by Battlesnake rules. Everyone moves at the same \
time, and the last snake alive wins. Your score is the number of turns you survive.

You start coiled on one cell and move up unless you pick another direction. You have 100 health \
and lose 1 every turn. Food restores your health and makes you longer.

You die if you run out of health, go off the edge or hit a snake's body. In a head-on collision, \
the longer snake survives. If they're the same length, both die.

In Solo, play continues until no snakes are left. In Wrapped, each edge leads to the opposite \
side. In Constrictor, every snake grows each turn and nobody starves. In Royale, a hazard spreads \
from the edges and drains your health for every turn your head is in it.

Bots fill any empty slots. A match that reaches turn 5,000 is a draw.";

pub(crate) static MODE: Mode = Mode {
    id: "league",
    title: "League",
    summary: "Outwit bots on a small field.",
    help: HELP,
    guide: "Be the last snake alive. Eat to stay healthy. Head to head, the longer snake wins.",
    rules_version: 1,
    options: &[RULES, SIZE, SPEED],
    number_options: &[WIDTH, HEIGHT, FOOD_SPAWN_CHANCE, MINIMUM_FOOD, HAZARD_DAMAGE, SHRINK_EVERY],
    tunables: &[FOOD_SPAWN_CHANCE, MINIMUM_FOOD, HAZARD_DAMAGE, SHRINK_EVERY],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 1, max: 16, default: 4 },
    clock: Clock::Server,
    keys: Keys::Tapped,
    filters_reversals: true,
    warns_of_reversal: false,
    length_label: "Length",
    length_is_shown: false,
    action_label: "",
    action_needs: None,
    restart_label: "",
    play_on_guide: "",
    contest: true,
    campaign: None,
    can_save: false,
    can_race: false,
    centred_view: false,
    bold_ending: false,
    max_turns: LAST_TURN,
    picture,
    bot: |strength, seed| Box::new(bot::LeagueBot::new(strength, seed)),
    strongest_bot: Strength::Expert,
    // On a tiny field, or without food, a win is mostly luck.
    medals: |setup| {
        let is_custom = MODE.number_options.iter().any(|option| setup.number(option).is_some());
        (!is_custom).then_some(Medals::Wins)
    },
    interval: |setup| Duration::from_millis(if setup.choice(&SPEED) == "fast" { 200 } else { 500 }),
    create: |setup| {
        let side = setup.choice(&SIZE).parse().unwrap_or(11);
        let [width, height] = [WIDTH, HEIGHT].map(|option| setup.number(&option).unwrap_or(side));
        let mut rng = Rng::new(setup.seed, 0);
        let field =
            start::lay_out(Grid::new(width, height), ruleset(setup), setup.seats, &mut rng)?;
        Ok(Box::new(game::League::new(field, rng)))
    },
};

fn ruleset(setup: &Setup) -> Ruleset {
    let is_chosen = |variant: &Variant| variant.id() == setup.choice(&RULES);
    let value = |tunable| setup.number(tunable).unwrap_or(setup.value(tunable));
    Ruleset {
        variant: Variant::ALL.into_iter().find(is_chosen).unwrap_or(Variant::Standard),
        food_spawn_chance: value(&FOOD_SPAWN_CHANCE),
        minimum_food: value(&MINIMUM_FOOD),
        hazard_damage: value(&HAZARD_DAMAGE),
        shrink_every: value(&SHRINK_EVERY),
    }
}

fn picture() -> Scene {
    let scene = sketch::scene(
        "
        :::::::::
        :::::::::
        >>>A*B<<:
        :::::::::
        :::::::::",
    );
    Scene { ruleset: Some(ruleset(&Setup::new(&MODE))), ..scene }
}
