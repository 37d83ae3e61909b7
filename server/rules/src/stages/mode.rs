//! The entry for Stages in the table of modes.

use std::time::Duration;

use super::{MAIN_COURSE, Stages, bot::StagesBot, built_in, course};
use crate::{Clock, Game, Keys, Mode, ModeOption, Seats, Setup, SetupError, open_option, sketch};

const SPEED: ModeOption = ModeOption::speed("slow").featured();
/// The course option names the setup's maps, but does not select them. The server puts the maps
/// into the setup, and may offer more courses than are listed here.
const COURSE: ModeOption =
    ModeOption::new(open_option::COURSE, "Course", &built_in::CHOICES, MAIN_COURSE).featured();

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
were.

Each course has stages and top 10s of its own. You can practise any stage that you have reached, \
and draw your own in the map editor.";

const PICTURE: &str = "
    %#####0#%
    #.+.A<<.#
    #.......#
    0<<<..-.#
    %#######%";

pub static MODE: Mode = Mode {
    id: "stages",
    title: "Stages",
    summary: "Clear each map's mission of growth, poison and gates.",
    help: HELP,
    guide: "Tick all four goals. Gates open at length 8. Steering straight back ends the game.",
    rules_version: 1,
    options: &[SPEED, COURSE],
    tunables: &[],
    maps: &built_in::ORIGINAL,
    original_maps: &built_in::ORIGINAL,
    seats: Seats { min: 1, max: 1, default: 1 },
    clock: Clock::Client,
    keys: Keys::Tapped,
    filters_reversals: false,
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
        // A drawing can't connect a body through gates, so the part behind the gate is added here.
        let mut scene = sketch::scene(PICTURE);
        scene.snakes[0].cells.extend((1..=3).map(|x| scene.board.grid.cell(x, 3)));
        scene
    },
    bot: |_, seed| Box::new(StagesBot::new(seed)),
    interval,
    create,
};

fn create(setup: &Setup) -> Result<Box<dyn Game>, SetupError> {
    let course = course::load(setup.played_maps())?;
    let played = setup.practised()?.map_or(0..course.len(), |index| index..index + 1);
    Ok(Box::new(Stages::new(course, played, setup.seed, interval(setup))))
}

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "normal" => 250,
        "fast" => 150,
        _ => 500,
    })
}
