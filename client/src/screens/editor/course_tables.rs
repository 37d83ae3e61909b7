//! The leaderboards of the player's own courses. Each belongs to its course's exact maps, so that
//! saving a map into a course begins new ones.

use super::file_name::FileName;
use crate::connection::model::{COURSE, Mode, Setup};

/// The id of the course in the player's own folder. That of a subfolder adds `/` and its name.
const OWN_COURSE: &str = "own";

/// A setup for each combination of the options other than the course. It is empty where the server
/// does not offer the player's folder.
#[derive(Default)]
pub struct CourseTables(Vec<Setup>);

impl CourseTables {
    pub fn of(mode: &Mode) -> Self {
        let mut setups = vec![Setup { mode: mode.id.clone(), ..Setup::default() }];
        for option in mode.options.iter().filter(|own| own.splits_tables && own.id != COURSE) {
            let with_each_choice = |setup: &Setup| {
                Vec::from_iter(
                    option.choices.iter().map(|choice| with(setup, &option.id, &choice.id)),
                )
            };
            setups = setups.iter().flat_map(with_each_choice).collect();
        }
        Self(setups)
    }

    /// The leaderboards of the course that a file belongs to.
    pub fn of_course(&self, file: &FileName) -> Vec<Setup> {
        let course = match file.course.trim() {
            "" => OWN_COURSE.into(),
            folder => format!("{OWN_COURSE}/{folder}"),
        };
        self.0.iter().map(|setup| with(setup, COURSE, &course)).collect()
    }
}

fn with(setup: &Setup, option: &str, choice: &str) -> Setup {
    let mut setup = setup.clone();
    setup.options.insert(option.into(), choice.into());
    setup
}
