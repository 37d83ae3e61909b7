//! Arena: many snakes share one field, and the last snake alive wins.

mod bot;
mod brawl;
mod field;
mod game;
mod rings;
mod survey;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::{
    Choice, Clock, Condition, Keys, Medals, Mode, ModeOption, Scene, Seats, Setup, Strength, sketch,
};

const LAST_TURN: u32 = 2000;

const PLAIN_OR_BRAWL: &[Choice] =
    &[Choice { id: "brawl", label: "Brawl" }, Choice { id: "plain", label: "Plain" }];
const STYLE: ModeOption = ModeOption {
    offered: "brawl",
    ..ModeOption::new("style", "Style", PLAIN_OR_BRAWL, "plain").featured()
};
const IS_BRAWL: Option<Condition> = Some(Condition { option: &STYLE, choice: "brawl" });

const SPEED: ModeOption = ModeOption::new(
    "speed",
    "Speed",
    &[
        Choice { id: "normal", label: "Normal" },
        Choice { id: "fast", label: "Fast" },
        Choice { id: "turbo", label: "Turbo" },
    ],
    "normal",
)
.only_with(&STYLE, "plain");

const AUTO_ON_OR_OFF: &[Choice] = &[
    Choice { id: "auto", label: "Auto" },
    Choice { id: "on", label: "On" },
    Choice { id: "off", label: "Off" },
];
const COMPACT: ModeOption = ModeOption {
    splits_tables: false,
    ..ModeOption::new("compact", "Compact field", AUTO_ON_OR_OFF, "auto").only_with(&STYLE, "plain")
};

const CLOSING_OR_FIXED: &[Choice] =
    &[Choice { id: "closing", label: "Closing" }, Choice { id: "fixed", label: "Fixed" }];
const FIELD: ModeOption = ModeOption {
    offered: "closing",
    ..ModeOption::new("field", "Field", CLOSING_OR_FIXED, "fixed").only_with(&STYLE, "plain")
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

Brawl is a fast match on a small field that soon closes in. Dash to move two cells at once and cut \
others off. A dash costs one length, and you can't dash at length 3. Dead snakes turn into fruit, \
and the longer snake survives a head-on collision. Fruit scores 10, each snake that runs into you \
50, and the win 100.

If you win, you can keep playing to grow longer. Bots fill any empty slots, and spectators can \
bet play points on who will win.";

pub(crate) static MODE: Mode = Mode {
    id: "arena",
    title: "Arena",
    summary: "Outlast friends and bots on one field.",
    help: HELP,
    guide: "Be the last snake alive. Keep eating and avoid head-on collisions.",
    rules_version: 1,
    options: &[STYLE, SPEED, FIELD, COMPACT],
    number_options: &[],
    tunables: &[],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 2, max: 26, default: 4 },
    clock: Clock::Server,
    keys: Keys::Tapped,
    filters_reversals: false,
    warns_of_reversal: false,
    length_label: "Length",
    length_is_shown: true,
    action_label: "Dash",
    action_needs: IS_BRAWL,
    restart_label: "",
    play_on_guide: "Keep playing to grow longer.",
    contest: true,
    campaign: None,
    can_save: false,
    can_race: false,
    centred_view: false,
    bold_ending: false,
    max_turns: LAST_TURN,
    picture,
    bot: |strength, seed| Box::new(bot::ArenaBot::new(strength, seed)),
    strongest_bot: Strength::Hard,
    medals: |_| Some(Medals::Wins),
    interval,
    create: |setup| {
        if setup.meets(IS_BRAWL) {
            return Ok(Box::new(brawl::lay_out(setup.seats, setup.seed)));
        }
        let mut arena = field::lay_out(setup.seats, is_compact(setup), setup.seed);
        let closes = setup.choice(&FIELD) == "closing";
        arena.rings = closes.then(|| rings::Rings::new(interval(setup)));
        Ok(Box::new(arena))
    },
};

fn interval(setup: &Setup) -> Duration {
    if setup.meets(IS_BRAWL) {
        return brawl::INTERVAL;
    }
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
