//! The modes as this server plays them: with the host's tunables, maps and room sizes.

mod courses;
mod days;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use snakepit_rules::{
    Course, MODES, Mode, Seats, Setup,
    open_option::{COURSE, DAY},
};

pub use self::{
    courses::Courses,
    days::{DayPhase, Days, TODAY, today},
};
use crate::{config::Config, error::Result, secret};

/// Choices by option id.
pub type Options = BTreeMap<String, String>;

pub struct Rulebook {
    config: Arc<Config>,
    defaults: BTreeMap<&'static str, Setup>,
    pub courses: Courses,
    pub days: Days,
}

impl Rulebook {
    pub fn new(config: Arc<Config>, map_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let defaults = MODES.iter().map(|mode| {
            let mut setup = Setup::new(mode);
            setup.tunables.extend(config.tunables(mode));
            (mode.id, setup)
        });
        let (defaults, courses) = (defaults.collect(), Courses::open(map_folder)?);
        Ok(Self { config, defaults, courses, days: Days::default() })
    }

    /// Whether a game that ran much faster or slower than its clock is left unranked.
    pub fn unranks_off_pace(&self) -> bool {
        self.config.games.unrank_off_pace
    }

    /// A checked setup, with the mode's default seats, and a new seed or that of its day.
    pub fn setup(&self, mode: &str, options: Options) -> Result<(&'static Mode, Setup)> {
        let mode = Mode::find(mode)?;
        let mut setup = Setup { seed: secret::random_seed(), ..self.defaults[mode.id].clone() };
        setup.options.extend(options);
        setup.check()?;
        if let Some(course) = self.course_of(&setup)? {
            setup.maps = course.maps.to_vec();
        }
        if let Some(day) = setup.options.remove(DAY) {
            self.days.apply(&day, today(), &mut setup)?;
        }
        Ok((mode, setup))
    }

    /// `None` in a mode that has no maps.
    pub fn course_of(&self, setup: &Setup) -> Result<Option<Course>> {
        setup.options.get(COURSE).map(|id| self.courses.find(id)).transpose()
    }

    /// A mode's seats, as the config narrows them for rooms with a lobby.
    pub fn seats(&self, mode: &Mode) -> Seats {
        let (Seats { min, max, default }, rooms) = (&mode.seats, &self.config.rooms);
        let max = rooms.max_players.map_or(*max, |players| players.0.clamp(*min, *max));
        let chosen = rooms.default_players.filter(|_| mode.contest);
        Seats {
            min: *min,
            max,
            default: chosen.map_or(*default, |players| players.0).clamp(*min, max),
        }
    }
}

/// The top 10s of a setup's course, with every choice of the other options.
pub fn tables_of_course(mode: &Mode, setup: &Setup) -> Vec<String> {
    let mut setups = vec![setup.clone()];
    for option in mode.options.iter().filter(|option| option.id != COURSE) {
        for setup in std::mem::take(&mut setups) {
            setups.extend(option.choices.iter().map(|choice| {
                let mut setup = setup.clone();
                setup.options.insert(option.id.into(), choice.id.into());
                setup
            }));
        }
    }
    setups.iter().map(Setup::table).collect()
}
