//! Stages' row in the table of modes.

use std::time::Duration;

use super::{Stages, bot::Missioner, course};
use crate::{Clock, Keys, Mode, ModeOption, Seats, Setup, sketch};

const SPEED: ModeOption = ModeOption::speed("slow");

const HELP: &str = "\
Each stage has a mission with four goals: a length to reach, growth and poison to eat, and gates \
to pass. A goal stays ticked once you reach it. Tick all four to clear the stage, and clear every \
stage to win.

Green growth makes you one cell longer, and red poison one cell shorter. Each item moves \
elsewhere after 5 seconds.

Once you are longer than 7, two gates open in the walls. Go into one and you come out of the \
other: inward from an outer wall, and straight on from an inner wall if that way is free. The \
gates move every 10 seconds and after you have passed, but never while you are inside.

The game ends if you hit a wall or your own body, if you steer straight back, or if poison \
leaves you shorter than 3.

Items and gates earn points until their goal is met. A cleared stage earns more the quicker you \
were.";

const PICTURE: &str = "
    %#####0#%
    #.....v.#
    #.+.A<<.#
    #.......#
    0<<<<.-.#
    #.......#
    %#######%";

pub static MODE: Mode = Mode {
    id: "stages",
    title: "Stages",
    summary: "Clear each map's mission of growth, poison and gates.",
    help: HELP,
    guide: "Tick all four goals. Gates open at length 8. Steering straight back ends the game.",
    rules_version: 1,
    options: &[SPEED],
    tunables: &[],
    maps: &course::BUILT_IN,
    original_maps: &course::ORIGINAL,
    seats: Seats { min: 1, max: 1, default: 1 },
    clock: Clock::Client,
    keys: Keys::Tapped,
    length_label: "Length",
    length_is_shown: true,
    action_label: "",
    restart_label: "",
    play_on_guide: "",
    contest: false,
    can_save: false,
    can_race: false,
    centred_view: false,
    bold_ending: false,
    max_turns: 100_000,
    picture: || {
        // A drawing can't join a body through gates, so the far half is added here.
        let mut scene = sketch::scene(PICTURE);
        scene.snakes[0].cells.extend((1..=4).map(|x| scene.board.grid.cell(x, 4)));
        scene
    },
    bot: |_, seed| Box::new(Missioner::new(seed)),
    interval,
    prepare: |setup| course::keep(&setup.maps),
    create: |setup| {
        Ok(Box::new(Stages::new(course::load(&setup.maps)?, setup.seed, interval(setup))))
    },
};

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "normal" => 250,
        "fast" => 150,
        _ => 500,
    })
}
