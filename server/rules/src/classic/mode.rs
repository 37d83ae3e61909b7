//! Classic's row in the table of modes.

use std::time::Duration;

use super::{Classic, bot::Forager};
use crate::{Choice, Clock, Keys, Mode, ModeOption, Seats, Setup, sketch};

const SPEED: ModeOption = ModeOption::speed("normal");
const OFF_OR_ON: &[Choice] =
    &[Choice { id: "off", label: "Off" }, Choice { id: "on", label: "On" }];
const OBSTACLES: ModeOption = ModeOption {
    id: "obstacles",
    label: "Obstacles",
    choices: OFF_OR_ON,
    default: "off",
    original: "off",
    splits_tables: true,
};
const TASKS: ModeOption = ModeOption { id: "tasks", label: "Tasks", ..OBSTACLES };

const HELP: &str = "\
Steer the snake to the fruit. Nothing moves until you choose a direction, and after that the \
snake never stops. It can't turn straight back.

Each fruit makes you one cell longer. It is worth 100 points when it appears and 2 less each \
turn, down to 10, so be quick. Up to three lie on the field at once.

The game ends when you leave the field or run into yourself. Fill the whole field to win. You \
may also finish early, and your score counts.

With obstacles on, blocks stand on the field, and running into one ends the game.

With tasks on, marks appear from time to time. Cross a single mark, or follow a path from its \
first mark to its last without leaving it, before the turns run out. That earns points and \
growth. Missing a task costs nothing.";

const PICTURE: &str = "
    .........
    .....>>A.
    .>>v.^...
    ...v.^.*.
    ...>>^...
    .*.......
    .........";

pub static MODE: Mode = Mode {
    id: "classic",
    title: "Classic",
    summary: "Eat fruit, grow long and keep clear of your tail.",
    help: HELP,
    guide: "The sooner you eat a fruit, the more it pays. Avoid the edge and your own body.",
    rules_version: 1,
    options: &[SPEED, OBSTACLES, TASKS],
    tunables: &[],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 1, max: 1, default: 1 },
    clock: Clock::Client,
    keys: Keys::Tapped,
    length_label: "Length",
    length_is_shown: false,
    action_label: "",
    restart_label: "",
    play_on_guide: "",
    contest: false,
    can_save: false,
    can_race: true,
    centred_view: false,
    bold_ending: false,
    max_turns: 200_000,
    picture: || sketch::scene(PICTURE),
    bot: |_, seed| Box::new(Forager::new(seed)),
    interval,
    prepare: |_| {},
    create: |setup| {
        let is_on = |option| setup.choice(option) == "on";
        Ok(Box::new(Classic::new(setup.seed, is_on(&OBSTACLES), is_on(&TASKS))))
    },
};

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "slow" => 250,
        "fast" => 90,
        _ => 150,
    })
}
