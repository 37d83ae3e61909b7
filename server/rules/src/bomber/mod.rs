//! Bomber: players bomb enemies and look for an exit under one of the boxes.

mod bot;
mod enemy;
mod game;
mod outlook;
mod placement;
mod refuge;
mod settings;
mod sketch;
#[cfg(test)]
mod tests;
mod world;

use std::time::Duration;

use crate::{
    Clock, Keys, Mode, Seats,
    position::{self, TICKS_PER_SECOND},
};

const HELP: &str = "\
Destroy every enemy, then reach the exit hidden under one of the boxes. The exit stays shut until \
all the enemies are gone.

Hold a direction to walk. You can drop one bomb at a time. Move two cells away or hide round a \
corner, because the blast covers the bomb's cell and the four next to it. Fire destroys boxes, \
enemies and you. Touching an enemy is deadly too, but enemies can't get past bombs.

Enemies are worth 100 points and boxes 10. Escaping earns 500, plus a time bonus of up to 1,500.

In single-player, you can save at any time. Loading puts you on a different safe cell. Up to four \
friends can share a map, with one bomb each, and everyone who escapes wins.";

pub(crate) static MODE: Mode = Mode {
    id: "bomber",
    title: "Bomber",
    summary: "Blast the boxes, beat the enemies and find the way out.",
    help: HELP,
    guide: "Bomb every enemy, find the exit under a box, and keep clear of the fire.",
    rules_version: 1,
    options: &[settings::SIZE, settings::DIFFICULTY],
    tunables: settings::TUNABLES,
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 1, max: 4, default: 1 },
    clock: Clock::Server,
    keys: Keys::Held,
    filters_reversals: false,
    length_label: "Destroyed",
    length_is_shown: false,
    action_label: "Bomb",
    restart_label: "New map",
    play_on_guide: "",
    contest: false,
    can_save: true,
    can_race: false,
    centred_view: true,
    bold_ending: true,
    max_turns: 60 * 60 * TICKS_PER_SECOND,
    picture: sketch::picture,
    bot: |_, seed| Box::new(bot::BomberBot::new(seed)),
    interval: |_| Duration::from_secs(1) / TICKS_PER_SECOND,
    create: |setup| {
        Ok(Box::new(placement::generate(&settings::MapSettings::read(setup)?, setup.seed)))
    },
};
