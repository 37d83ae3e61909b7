//! Arena: many snakes share one field, and the last snake alive wins.

mod bot;
mod field;
mod game;
mod rings;
mod survey;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::{Choice, Clock, Keys, Mode, ModeOption, Scene, Seats, Setup, sketch};

const LAST_TURN: u32 = 2000;

const SPEED: ModeOption = ModeOption::new(
    "speed",
    "Speed",
    &[
        Choice { id: "normal", label: "Normal" },
        Choice { id: "fast", label: "Fast" },
        Choice { id: "turbo", label: "Turbo" },
    ],
    "normal",
);

const AUTO_ON_OR_OFF: &[Choice] = &[
    Choice { id: "auto", label: "Auto" },
    Choice { id: "on", label: "On" },
    Choice { id: "off", label: "Off" },
];
const COMPACT: ModeOption = ModeOption {
    splits_tables: false,
    ..ModeOption::new("compact", "Compact field", AUTO_ON_OR_OFF, "auto")
};

const CLOSING_OR_FIXED: &[Choice] =
    &[Choice { id: "closing", label: "Closing" }, Choice { id: "fixed", label: "Fixed" }];
const FIELD: ModeOption = ModeOption {
    offered: "closing",
    ..ModeOption::new("field", "Field", CLOSING_OR_FIXED, "fixed")
};

const HELP: &str = "\
Up to 26 snakes share one field and all move at the same time. The last snake alive wins. If the \
last snakes die together, or the match reaches turn 2,000, the longest wins. Equal lengths are a \
draw.

You die if you go off the edge or run into any snake, including yourself. In a head-on collision, \
both snakes die. You can't reverse.

Fruit makes you longer, and your length is your score. Keep eating: go too long without food and \
you'll get a warning, then starve.

With Field set to Closing, the walls close in one ring at a time. Stripes show where they'll \
appear next. A wall that lands on your head kills you. One that lands on your body cuts it short, \
but you lose no points.

If you win, you can keep playing to grow longer. Bots fill any empty slots, and spectators can \
bet play points on who will win.";

pub(crate) static MODE: Mode = Mode {
    id: "arena",
    title: "Arena",
    summary: "Outlast friends and bots on one field.",
    help: HELP,
    guide: "Be the last snake alive. Keep eating and avoid head-on collisions.",
    rules_version: 1,
    options: &[SPEED, FIELD, COMPACT],
    tunables: &[],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 2, max: 26, default: 4 },
    clock: Clock::Server,
    keys: Keys::Tapped,
    filters_reversals: false,
    length_label: "Length",
    length_is_shown: true,
    action_label: "",
    restart_label: "",
    play_on_guide: "Keep playing to grow longer.",
    contest: true,
    can_save: false,
    can_race: false,
    centred_view: false,
    bold_ending: false,
    max_turns: LAST_TURN,
    picture,
    bot: |strength, seed| Box::new(bot::ArenaBot::new(strength, seed)),
    interval,
    create: |setup| {
        let mut arena = field::lay_out(setup.seats, is_compact(setup), setup.seed);
        let closes = setup.choice(&FIELD) == "closing";
        arena.rings = closes.then(|| rings::Rings::new(interval(setup)));
        Ok(Box::new(arena))
    },
};

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "fast" => 180,
        "turbo" => 110,
        _ => 300,
    })
}

fn is_compact(setup: &Setup) -> bool {
    match setup.choice(&COMPACT) {
        "auto" => setup.seats > 8,
        choice => choice == "on",
    }
}

fn picture() -> Scene {
    sketch::scene(
        "
        >>>v.v<<<
        ^..A.B..^
        ....*....
        v..C.D..v
        >>>^.^<<<",
    )
}
