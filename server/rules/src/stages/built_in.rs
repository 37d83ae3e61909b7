//! The built-in courses. A leaderboard is tied to its maps, so editing a map starts a new
//! leaderboard.

use super::MAIN_COURSE;
use crate::Choice;

pub const CHOICES: [Choice; 5] = [
    Choice { id: MAIN_COURSE, label: "Original" },
    Choice { id: "meadows", label: "Meadows" },
    Choice { id: "corridors", label: "Corridors" },
    Choice { id: "islands", label: "Islands" },
    Choice { id: "trials", label: "Trials" },
];
/// The maps of each course, in the order of [`CHOICES`].
pub const MAPS: [&[&str]; 5] = [&ORIGINAL, &MEADOWS, &CORRIDORS, &ISLANDS, &TRIALS];

/// The maps of the first release. Their files must never change.
pub const ORIGINAL: [&str; 4] = [
    include_str!("../../maps/1-garden.txt"),
    include_str!("../../maps/2-courtyard.txt"),
    include_str!("../../maps/3-chambers.txt"),
    include_str!("../../maps/4-labyrinth.txt"),
];
pub const ORIGINAL_TITLES: [&str; 4] = ["Garden", "Courtyard", "Chambers", "Labyrinth"];

/// Returns the id of a built-in map's title, such as `two-fields`. Any other map has an empty id,
/// whatever its title is.
pub fn title_id(map: &str, title: &str) -> String {
    let is_built_in = MAPS.iter().any(|course| course.contains(&map));
    if is_built_in { title.to_lowercase().replace(' ', "-") } else { String::new() }
}

/// Returns the look of a map: the id of its built-in course, or nothing for the usual look.
pub fn look(map: &str) -> &'static str {
    let mut courses = CHOICES.iter().zip(MAPS).skip(1);
    courses.find(|(_, maps)| maps.contains(&map)).map_or("", |(choice, _)| choice.id)
}

const MEADOWS: [&str; 6] = [
    include_str!("../../maps/meadows/1-clearing.txt"),
    include_str!("../../maps/meadows/2-pond.txt"),
    include_str!("../../maps/meadows/3-two-fields.txt"),
    include_str!("../../maps/meadows/4-orchard.txt"),
    include_str!("../../maps/meadows/5-crossroads.txt"),
    include_str!("../../maps/meadows/6-windmill.txt"),
];
const CORRIDORS: [&str; 6] = [
    include_str!("../../maps/corridors/1-racetrack.txt"),
    include_str!("../../maps/corridors/2-switchback.txt"),
    include_str!("../../maps/corridors/3-figure-eight.txt"),
    include_str!("../../maps/corridors/4-ribs.txt"),
    include_str!("../../maps/corridors/5-snail.txt"),
    include_str!("../../maps/corridors/6-old-town.txt"),
];
const ISLANDS: [&str; 6] = [
    include_str!("../../maps/islands/1-twins.txt"),
    include_str!("../../maps/islands/2-lagoon.txt"),
    include_str!("../../maps/islands/3-four-winds.txt"),
    include_str!("../../maps/islands/4-stepping-stones.txt"),
    include_str!("../../maps/islands/5-atoll.txt"),
    include_str!("../../maps/islands/6-archipelago.txt"),
];
const TRIALS: [&str; 6] = [
    include_str!("../../maps/trials/1-diet.txt"),
    include_str!("../../maps/trials/2-keyhole.txt"),
    include_str!("../../maps/trials/3-pantry.txt"),
    include_str!("../../maps/trials/4-diamond.txt"),
    include_str!("../../maps/trials/5-thorns.txt"),
    include_str!("../../maps/trials/6-citadel.txt"),
];
