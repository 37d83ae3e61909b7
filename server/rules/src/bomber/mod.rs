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
Destroy every enemy, find the exit under one of the boxes and walk into it. The exit stays shut \
while an enemy lives.

You walk while you hold a direction, and can drop one bomb at a time. Step off it and get two \
cells away, or round a corner: it soon bursts into fire on its own cell and the four beside it. \
Fire destroys boxes, enemies and you. An enemy's touch is deadly too, but no enemy can pass a bomb.

An enemy earns 100 points and a box 10. Getting out earns 500, and up to 1,500 more for being quick.

Alone, you can save at any time. Loading puts you on another safe cell. Up to four friends can \
share a map, with a bomb each, and everyone who gets out wins.";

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
