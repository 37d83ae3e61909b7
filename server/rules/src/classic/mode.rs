//! Classic's entry in the table of modes.

use std::time::Duration;

use super::{Classic, ClassicOptions, bot::ClassicBot, field::Size, goals, speed};
use crate::{Choice, Clock, Keys, Mode, ModeOption, Seats, Setup, Strength, sketch};

const SPEEDS: &[Choice] = &[
    Choice { id: "slow", label: "Slow" },
    Choice { id: "normal", label: "Normal" },
    Choice { id: "fast", label: "Fast" },
    Choice { id: "rising", label: "Rising" },
];
const OFF_OR_ON: &[Choice] =
    &[Choice { id: "off", label: "Off" }, Choice { id: "on", label: "On" }];
const DEADLY_OR_WRAP: &[Choice] =
    &[Choice { id: "deadly", label: "Deadly" }, Choice { id: "wrap", label: "Wrap" }];
const SIZES: &[Choice] = &[
    Choice { id: "small", label: "Small" },
    Choice { id: "normal", label: "Normal" },
    Choice { id: "large", label: "Large" },
];
const NORMAL_OR_FEAST: &[Choice] =
    &[Choice { id: "normal", label: "Normal" }, Choice { id: "feast", label: "Feast" }];

const SPEED: ModeOption = ModeOption::new("speed", "Speed", SPEEDS, "normal").featured();
const OBSTACLES: ModeOption = ModeOption::new("obstacles", "Obstacles", OFF_OR_ON, "off");
const TASKS: ModeOption = ModeOption::new("tasks", "Tasks", OFF_OR_ON, "off");
const EDGES: ModeOption = ModeOption::new("edges", "Edges", DEADLY_OR_WRAP, "deadly");
const SIZE: ModeOption = ModeOption::new("size", "Size", SIZES, "normal");
const FRUIT: ModeOption = ModeOption::new("fruit", "Fruit", NORMAL_OR_FEAST, "normal");

const HELP: &str = "\
Steer the snake to the fruit. Press a direction to start. From then on, the snake never stops, \
and it can't reverse.

Each fruit makes you one cell longer. Fruit starts at 100 points and loses 2 every step, down to \
10, so be quick. Up to three can be on the field at once.

The game ends if you go off the edge or run into yourself. Fill the whole field to win. You can \
also end the game early and keep your score.

With Obstacles on, there are blocks on the field. Hitting one ends the game.

With Tasks on, markers appear from time to time. Before the turns run out, cross the single \
marker, or follow the path from start to finish without leaving it. You earn points and grow \
longer. There's no penalty for missing a task.

With Edges set to Wrap, you come back in on the opposite side. Feast keeps five fruits on the \
field at all times. Rising speed starts slow and gets faster as you grow.";

const PICTURE: &str = "
    .........
    ....>>A.*
    >>v.^....
    ..>>^..*.
    .........";

pub static MODE: Mode = Mode {
    id: "classic",
    title: "Classic",
    summary: "Eat fruit, grow long and keep clear of your tail.",
    help: HELP,
    guide: "Eat fruit quickly for more points. Don't hit yourself or a deadly edge.",
    rules_version: 1,
    options: &[SPEED, OBSTACLES, TASKS, EDGES, SIZE, FRUIT],
    number_options: &[],
    tunables: &[],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 1, max: 1, default: 1 },
    clock: Clock::Client,
    keys: Keys::Tapped,
    filters_reversals: false,
    warns_of_reversal: false,
    length_label: "Length",
    length_is_shown: false,
    action_label: "",
    action_needs: None,
    restart_label: "",
    play_on_guide: "",
    contest: false,
    campaign: None,
    can_save: false,
    can_race: true,
    centred_view: false,
    bold_ending: false,
    max_turns: 200_000,
    picture: || sketch::scene(PICTURE),
    bot: |_, seed| Box::new(ClassicBot::new(seed)),
    strongest_bot: Strength::Hard,
    medals: |setup| Some(goals::medals(options(setup), interval(setup))),
    interval,
    create: |setup| Ok(Box::new(Classic::new(setup.seed, options(setup)))),
};

fn options(setup: &Setup) -> ClassicOptions {
    ClassicOptions {
        size: match setup.choice(&SIZE) {
            "small" => Size::Small,
            "large" => Size::Large,
            _ => Size::Normal,
        },
        wraps: setup.choice(&EDGES) == "wrap",
        obstacles: setup.choice(&OBSTACLES) == "on",
        tasks: setup.choice(&TASKS) == "on",
        feast: setup.choice(&FRUIT) == "feast",
        rising: setup.choice(&SPEED) == "rising",
    }
}

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "slow" | "rising" => speed::SLOW,
        "fast" => speed::FAST,
        _ => speed::NORMAL,
    })
}
