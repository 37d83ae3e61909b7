//! The maps of one game, in the order of play.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::map::Map;
use crate::SetupError;

/// The maps of the first release. Their files never change: to alter a map, add a file.
pub const ORIGINAL: [&str; 4] = [
    include_str!("../../maps/1-garden.txt"),
    include_str!("../../maps/2-courtyard.txt"),
    include_str!("../../maps/3-chambers.txt"),
    include_str!("../../maps/4-labyrinth.txt"),
];
/// The maps that a new game gets, unless the host has others.
pub const BUILT_IN: [&str; 4] = ORIGINAL;
const NAMES: [&str; 4] = ["Garden", "Courtyard", "Chambers", "Labyrinth"];

/// A recording brings its own maps, so these bound the work that one can ask for.
const MAX_MAPS: usize = 100;
const MAX_CELLS: u32 = 500_000;

type Course = Arc<[Map]>;

/// The maps of the latest new game that had other ones than the built-in: those of the host.
static KEPT: Mutex<Option<(Vec<String>, Course)>> = Mutex::new(None);

/// The built-in maps and the kept ones are read once, and shared by all their games.
pub fn load(texts: &[String]) -> Result<Course, SetupError> {
    static SHARED: LazyLock<Result<Course, SetupError>> =
        LazyLock::new(|| parse(&BUILT_IN, &NAMES));
    if texts == BUILT_IN {
        return SHARED.clone();
    }
    kept(texts).map_or_else(|| parse(texts, &[]), Ok)
}

/// Keeps these maps ready for `load`, which is left to report a fault in them.
pub fn keep(texts: &[String]) {
    if texts != BUILT_IN
        && kept(texts).is_none()
        && let Ok(course) = parse(texts, &[])
    {
        *KEPT.lock().unwrap_or_else(PoisonError::into_inner) = Some((texts.to_vec(), course));
    }
}

fn kept(texts: &[String]) -> Option<Course> {
    let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.as_ref().filter(|(known, _)| known == texts).map(|(_, course)| course.clone())
}

fn parse(texts: &[impl AsRef<str>], names: &[&str]) -> Result<Course, SetupError> {
    let count = texts.len();
    if count > MAX_MAPS {
        return Err(SetupError(format!("Stages takes at most {MAX_MAPS} maps, not {count}.")));
    }
    let mut cells = 0;
    let maps = texts.iter().enumerate().map(|(position, text)| {
        let number = position + 1;
        let mut map = Map::parse(text.as_ref().as_bytes(), position)
            .map_err(|error| SetupError(format!("Map {number}, {error}.")))?;
        cells += map.board.grid.area();
        if cells > MAX_CELLS {
            return Err(SetupError(format!("The maps have more than {MAX_CELLS} cells in all.")));
        }
        let board = Arc::make_mut(&mut map.board);
        board.revision = number as u32;
        board.title = format!("Stage {number} of {count}");
        board.title.extend(names.get(position).map(|name| format!(": {name}")));
        Ok(map)
    });
    maps.collect()
}
