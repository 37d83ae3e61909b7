//! The game modes with this server's configuration applied: its tunables, maps and room sizes.

mod courses;
mod days;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use snakepit_rules::{
    Clock, Course, MODES, Mode, Seats, Setup,
    open_option::{COURSE, DAY, MAP, PRACTICE, SHARED_MAP},
};

pub use self::{
    courses::{Courses, OWN_COURSE},
    days::{DayPhase, Days, TODAY, today},
};
use crate::{
    config::{Config, with_every_choice},
    error::Result,
    secret,
};

/// A game's options, as a map from each option's id to the id of the chosen value.
pub type Options = BTreeMap<String, String>;

pub struct Rulebook {
    config: Arc<Config>,
    pub courses: Courses,
    pub days: Days,
}

impl Rulebook {
    pub fn new(config: Arc<Config>, map_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        Ok(Self { config, courses: Courses::open(map_folder)?, days: Days::default() })
    }

    /// Returns the mode and a validated setup for a new game, with the mode's default number of
    /// seats. The seed is random, except in a daily game, where the date decides it. The setup
    /// of a shared map has no maps, and can't be played until `records::fetch_shared_map` adds it.
    pub fn setup(&self, mode: &str, options: Options) -> Result<(&'static Mode, Setup)> {
        let mode = Mode::find(mode)?;
        let mut setup = Setup { seed: secret::random_seed(), ..Setup::new(mode) };
        setup.tunables.extend(self.config.tunables(mode));
        setup.options.extend(options);
        setup.check()?;
        if setup.options.contains_key(SHARED_MAP) {
            setup.options.retain(|id, _| ![COURSE, MAP, PRACTICE].contains(&id.as_str()));
            setup.maps.clear();
        }
        if let Some(course) = self.course_of(&setup)? {
            setup.maps = course.maps.to_vec();
        }
        if let Some(day) = setup.options.remove(DAY) {
            self.days.apply(&day, today(), &mut setup)?;
        }
        Ok((mode, setup))
    }

    /// Returns the course that a setup names, or `None` if its mode has no courses.
    pub fn course_of(&self, setup: &Setup) -> Result<Option<Course>> {
        setup.options.get(COURSE).map(|id| self.courses.find(id)).transpose()
    }

    /// Returns the modes that a shared room can play.
    pub fn room_modes() -> impl Iterator<Item = &'static Mode> {
        MODES.iter().copied().filter(|mode| mode.clock == Clock::Server)
    }

    /// Returns the most seats that any game has, within the config's limits.
    pub fn most_seats(&self) -> u8 {
        Self::room_modes().map(|mode| self.seats(mode).max).max().unwrap_or(1)
    }

    /// Returns the range of seats in a multiplayer room of this mode, within the config's limits.
    pub fn seats(&self, mode: &Mode) -> Seats {
        let Seats { min, max, default } = &mode.seats;
        let rooms = &self.config.rooms;
        let max = rooms.max_players.map_or(*max, |players| players.0.clamp(*min, *max));
        let chosen = rooms.default_players.filter(|_| mode.contest);
        Seats {
            min: *min,
            max,
            default: chosen.map_or(*default, |players| players.0).clamp(*min, max),
        }
    }
}

/// Returns the names of all leaderboards of a setup's course: one for each combination of the other
/// options.
pub fn tables_of_course(mode: &Mode, setup: &Setup) -> Vec<String> {
    let other_options = mode.options.iter().filter(|option| option.id != COURSE);
    with_every_choice(vec![whole_course(setup)], other_options).iter().map(Setup::table).collect()
}

/// Returns the setup for the whole course of which `setup` may play only one stage.
pub fn whole_course(setup: &Setup) -> Setup {
    let mut whole = setup.clone();
    whole.options.remove(PRACTICE);
    whole
}
