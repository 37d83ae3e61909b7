//! Options whose choices a server or a player makes up, so that no mode's row can list them.

use crate::{DAILY, Mode, Setup, SetupError};

/// The name of the setup's maps.
pub const COURSE: &str = "course";
/// The number, from 1, of the only one of the setup's maps that is played.
pub const PRACTICE: &str = "practice";
/// The text of a map that is played in place of the setup's maps.
pub const MAP: &str = "map";
/// The date of a daily game, which alone names its top 10.
pub const DAY: &str = "day";
/// Begins the first line of a map that has a title.
pub(crate) const TITLE: &str = "title: ";

const MAX_CHOICE_BYTES: usize = 255;

/// The mode of the daily game, and the choices that each day draws from, by option.
pub struct Daily {
    pub mode: &'static Mode,
    pub drawn: &'static [(&'static str, &'static [&'static str])],
}

pub(crate) fn accepts(mode: &Mode, id: &str, choice: &str) -> bool {
    let is_short = choice.len() <= MAX_CHOICE_BYTES;
    match id {
        COURSE | PRACTICE => is_short && !mode.maps.is_empty(),
        MAP => !mode.maps.is_empty(),
        DAY => is_short && mode.id == DAILY.mode.id,
        _ => false,
    }
}

/// The date in a key from [`Setup::table`], if the key is that of a daily game.
pub fn day_of_table(key: &str) -> Option<&str> {
    key.split(' ').nth(1)?.strip_prefix(DAY)?.strip_prefix('=')
}

/// All of a map that decides how it plays, and so which top 10 it has.
pub fn without_title(map: &str) -> &str {
    map.strip_prefix(TITLE).and_then(|rest| rest.split_once('\n')).map_or(map, |(_, rest)| rest)
}

impl Setup {
    /// The maps that the game is made of.
    pub(crate) fn played_maps(&self) -> &[String] {
        self.options.get(MAP).map_or(&self.maps, std::slice::from_ref)
    }

    /// The index of the map that is practised, if one is.
    pub fn practised(&self) -> Result<Option<usize>, SetupError> {
        let Some(choice) = self.options.get(PRACTICE) else { return Ok(None) };
        let count = self.played_maps().len();
        match choice.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(Some(number - 1)),
            _ => Err(SetupError(phrase!(
                "bad_practice",
                "practice must be a number from 1 to {count}.",
                count
            ))),
        }
    }
}
