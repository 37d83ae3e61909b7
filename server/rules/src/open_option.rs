//! Options with free-form values. A server or a player supplies the value, so a [`Mode`] can't list
//! the choices.

use crate::{DAILY, Mode, Setup, SetupError, stages::stage_id};

/// The option that names the setup's set of maps.
pub const COURSE: &str = "course";
/// The option that selects a single map to practise, by its number from 1.
pub const PRACTICE: &str = "practice";
/// The option that holds the text of a map to play instead of the setup's maps.
pub const MAP: &str = "map";
/// The option that holds the id of a shared map. The server puts that map into the setup.
pub const SHARED_MAP: &str = "shared_map";
/// The number of hexadecimal digits in the id of a shared map.
pub const SHARED_MAP_DIGITS: usize = 16;
/// The option that holds the date of a daily game. That game's leaderboard depends on no other
/// option.
pub const DAY: &str = "day";
/// The prefix of the first line of a map that has a title.
pub(crate) const TITLE: &str = "title: ";

const MAX_CHOICE_BYTES: usize = 255;

/// The daily game: its mode, and the choices for each option. Every day, one choice per option is
/// picked at random.
pub struct Daily {
    pub mode: &'static Mode,
    pub drawn: &'static [(&'static str, &'static [&'static str])],
}

pub(crate) fn accepts(mode: &Mode, id: &str, choice: &str) -> bool {
    let is_short = choice.len() <= MAX_CHOICE_BYTES;
    match id {
        COURSE | PRACTICE => is_short && !mode.maps.is_empty(),
        MAP | SHARED_MAP => !mode.maps.is_empty(),
        DAY => is_short && mode.id == DAILY.mode.id,
        _ => false,
    }
}

/// Checks a value that becomes a part of a leaderboard key.
pub(crate) fn check_value(id: &str, value: &str) -> Result<(), SetupError> {
    let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    if id != SHARED_MAP || value.len() == SHARED_MAP_DIGITS && value.bytes().all(is_digit) {
        return Ok(());
    }
    Err(SetupError(phrase!(
        "bad_shared_map",
        "The ID of a shared map has {count} digits and letters from a to f. The link may be incomplete.",
        count = SHARED_MAP_DIGITS
    )))
}

/// Returns the date in a leaderboard key from [`Setup::table`], or `None` if the key is not a daily
/// game's.
pub fn day_of_table(key: &str) -> Option<&str> {
    key.split(' ').nth(1)?.strip_prefix(DAY)?.strip_prefix('=')
}

/// Returns a map's text without its title. The title affects neither play nor the choice of
/// leaderboard.
pub fn without_title(map: &str) -> &str {
    map.strip_prefix(TITLE).and_then(|rest| rest.split_once('\n')).map_or(map, |(_, rest)| rest)
}

/// Returns the title in a map's clean form, which is empty if the map has none.
pub fn title_of(map: &str) -> &str {
    map.strip_prefix(TITLE).and_then(|rest| rest.lines().next()).unwrap_or_default()
}

impl Setup {
    /// Returns the maps to play: the map in the [`MAP`] option if there is one, and otherwise the
    /// setup's maps.
    pub(crate) fn played_maps(&self) -> &[String] {
        self.options.get(MAP).map_or(&self.maps, std::slice::from_ref)
    }

    /// Returns the end of the leaderboard key for a shared map, or for one stage by itself. Such a
    /// leaderboard does not depend on the other maps of a course.
    pub(crate) fn single_map_key(&self) -> Option<String> {
        if let Some(id) = self.options.get(SHARED_MAP) {
            return Some(format!(" {SHARED_MAP}={id}"));
        }
        let index = self.practised().ok()??;
        Some(format!(" stage={}", stage_id(&self.played_maps()[index], index)))
    }

    /// Returns the index of the map to practise, or `None` if this is not a practice game.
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
