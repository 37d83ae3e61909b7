//! The entry for Stages in the table of modes.

use std::time::Duration;

use super::{MAIN_COURSE, Stages, bot::StagesBot, built_in, course, goals};
use crate::{
    Clock, Game, Keys, Medals, Mode, ModeOption, Seats, Setup, SetupError, Strength,
    open_option::{self, MAP, PRACTICE, SHARED_MAP},
    sketch,
};

const SPEED: ModeOption = ModeOption::speed("slow").featured();
/// The course option names the setup's maps, but does not select them. The server puts the maps
/// into the setup, and may offer more courses than are listed here.
const COURSE: ModeOption = ModeOption {
    offered: "meadows",
    ..ModeOption::new(open_option::COURSE, "Course", &built_in::CHOICES, MAIN_COURSE).featured()
};

const HELP: &str = "\
Each stage has a mission with four goals: reach a length, eat growth items, eat poison and pass \
through gates. Once complete, a goal stays complete. Finish all four to clear the stage, and \
clear every stage to win.

Green growth items make you one cell longer, and red poison makes you one cell shorter. Items \
move to a new spot after 5 seconds.

At length 8, two gates open in the walls. Enter one to come out of the other. From an outer wall \
you head inwards, and from an inner wall you carry straight on if the way is clear. The gates \
move every 10 seconds and after you use them, but never while you're inside.

The game ends if you hit a wall or yourself, if you reverse, or if poison shrinks you below \
length 3.

Items and gates earn points until their goal is complete. The faster you clear a stage, the more \
points you get.

Each stage has three stars to earn, and you can play any stage you've reached by itself. Courses \
and single stages have their own leaderboards. You can also draw a map in the editor and share it.";

const PICTURE: &str = "
    %#####0#%
    #.+.A<<.#
    #.......#
    0<<<..-.#
    %#######%";

pub static MODE: Mode = Mode {
    id: "stages",
    title: "Stages",
    summary: "Grow, eat poison and pass through gates to clear each map.",
    help: HELP,
    guide: "Meet every goal. A plus makes you grow. Gates open at length 8. Don't reverse.",
    rules_version: 1,
    options: &[SPEED, COURSE],
    number_options: &[],
    tunables: &[],
    maps: &built_in::ORIGINAL,
    original_maps: &built_in::ORIGINAL,
    seats: Seats { min: 1, max: 1, default: 1 },
    clock: Clock::Client,
    keys: Keys::Tapped,
    filters_reversals: false,
    warns_of_reversal: true,
    length_label: "Length",
    length_is_shown: true,
    action_label: "",
    action_needs: None,
    restart_label: "",
    play_on_guide: "",
    contest: false,
    campaign: None,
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
    strongest_bot: Strength::Hard,
    medals,
    interval,
    create,
};

fn create(setup: &Setup) -> Result<Box<dyn Game>, SetupError> {
    let course = course::load(setup.played_maps())?;
    let played = setup.practised()?.map_or(0..course.len(), |index| index..index + 1);
    Ok(Box::new(Stages::new(course, played, setup.seed, interval(setup))))
}

/// Only a whole course has medals.
fn medals(setup: &Setup) -> Option<Medals> {
    let is_one_map = [MAP, PRACTICE, SHARED_MAP].iter().any(|&id| setup.options.contains_key(id));
    let course = (!is_one_map).then(|| course::load(&setup.maps))?.ok()?;
    Some(goals::medals(&course, interval(setup)))
}

fn interval(setup: &Setup) -> Duration {
    Duration::from_millis(match setup.choice(&SPEED) {
        "normal" => 250,
        "fast" => 150,
        _ => 500,
    })
}
