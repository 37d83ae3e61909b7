//! Bomber: players bomb enemies and look for an exit under one of the boxes.

mod bot;
mod campaign;
mod enemy;
mod game;
mod goals;
mod outlook;
mod placement;
mod refuge;
mod settings;
mod sketch;
#[cfg(test)]
mod tests;
mod world;

use std::time::Duration;

pub use self::campaign::floors;
use crate::{
    Clock, Condition, Keys, Medals, Mode, Seats, Setup, Strength,
    position::{self, TICKS_PER_SECOND},
};

const IS_CAMPAIGN: Option<Condition> =
    Some(Condition { option: &settings::FLOORS, choice: "campaign" });

const HELP: &str = "\
Destroy every enemy, then reach the exit hidden under one of the boxes. The exit stays shut until \
all the enemies are gone.

Hold a direction to walk. You can drop one bomb at a time. Move two cells away or hide round a \
corner, because the blast covers the bomb's cell and the four next to it. Fire destroys boxes, \
enemies and you. Touching an enemy is deadly too, but enemies can't get past bombs.

Enemies are worth 100 points and boxes 10. Escaping earns 500, plus a time bonus of up to 1,500.

The campaign has ten floors and three lives, which friends share. Boxes hide power-ups that you \
keep, and every third floor hides an extra life. Losing a life costs your newest power-up. Red \
chasers run at you on sight, and ghosts drift through boxes. When the last enemy is gone, a flag \
marks the box over the exit.

In single-player, you can save at any time. Loading puts you on a different safe cell. Up to four \
friends can share a map, with one bomb each, and everyone who escapes wins.";

pub(crate) static MODE: Mode = Mode {
    id: "bomber",
    title: "Bomber",
    summary: "Blast the boxes, beat the enemies and find the way out.",
    help: HELP,
    guide: "Bomb every enemy, find the exit under a box, and keep clear of the fire.",
    rules_version: 1,
    options: &[settings::FLOORS, settings::SIZE, settings::DIFFICULTY],
    number_options: &[],
    tunables: settings::TUNABLES,
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 1, max: 4, default: 1 },
    clock: Clock::Server,
    keys: Keys::Held,
    filters_reversals: false,
    warns_of_reversal: false,
    length_label: "Destroyed",
    length_is_shown: false,
    action_label: "Bomb",
    action_needs: None,
    restart_label: "New map",
    play_on_guide: "",
    contest: false,
    campaign: IS_CAMPAIGN,
    can_save: true,
    can_race: false,
    centred_view: true,
    bold_ending: true,
    max_turns: 60 * 60 * TICKS_PER_SECOND,
    picture: sketch::picture,
    bot: |_, seed| Box::new(bot::BomberBot::new(seed)),
    strongest_bot: Strength::Hard,
    medals,
    interval: |_| Duration::from_secs(1) / TICKS_PER_SECOND,
    create: |setup| {
        if setup.meets(IS_CAMPAIGN) {
            let difficulty = settings::Difficulty::read(setup);
            return Ok(Box::new(campaign::Campaign::new(setup.seats, difficulty, setup.seed)));
        }
        Ok(Box::new(placement::generate(&settings::MapSettings::read(setup)?, setup.seed)))
    },
};

fn medals(setup: &Setup) -> Option<Medals> {
    if setup.meets(IS_CAMPAIGN) {
        return Some(campaign::medals(settings::Difficulty::read(setup)));
    }
    Some(goals::medals(&settings::MapSettings::read(setup).ok()?))
}
