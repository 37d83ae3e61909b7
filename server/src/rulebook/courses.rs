//! The courses that players can choose: the built-in courses, and courses read from map folders.
//! The folders may change while the server runs.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use anyhow::{Context, ensure};
use parking_lot::{Mutex, RwLock};
use snakepit_rules::{Course, MAIN_COURSE, SetupError};

use crate::{
    error::Result,
    map_files::{self, Content, Faults, Fingerprint, FolderListing},
};

/// The most subfolders that are read as courses. The limit exists because every course stays in
/// memory and is named in every list of modes.
const MAX_SUBFOLDERS: usize = 64;
/// The id of the course in the player's own map folder. A subfolder's course has the id `own/NAME`.
pub const OWN_COURSE: &str = "own";

pub struct Courses {
    /// The map folder that the server was started with. Its maps replace the main course.
    host_folder: Option<PathBuf>,
    /// The folder in which a player who runs the launcher keeps their own maps. A map there may be
    /// unfinished, so a faulty map is skipped and the rest of its course is still offered.
    own_folder: OnceLock<PathBuf>,
    all: RwLock<Arc<[Course]>>,
    /// The lock is held while the folders are read, so that only one reload runs at a time.
    state: Mutex<ReloadState>,
}

#[derive(Default)]
struct ReloadState {
    /// The folders as they were at the last reload.
    loaded: Fingerprint,
    /// The folders as they were at the last check for changes.
    last_seen: Fingerprint,
    host_courses: Vec<Course>,
}

impl Courses {
    pub fn open(host_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let courses = Self {
            host_folder,
            own_folder: OnceLock::new(),
            all: RwLock::new(Course::built_in().into()),
            state: Mutex::default(),
        };
        courses.read().map(|()| courses)
    }

    pub fn add_own_folder(&self, folder: PathBuf) -> anyhow::Result<()> {
        self.own_folder.get_or_init(|| folder);
        self.read()
    }

    /// Returns all courses, with the main course first.
    pub fn all(&self) -> Arc<[Course]> {
        self.all.read().clone()
    }

    pub fn find(&self, id: &str) -> Result<Course> {
        let all = self.all();
        let known = all.iter().map(|course| course.id.as_str());
        let found = all.iter().find(|course| course.id == id).cloned();
        Ok(found.ok_or_else(|| SetupError::unknown_choice("course", id, known))?)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.host_folder.iter().chain(self.own_folder.get()).map(PathBuf::as_path)
    }

    /// Returns whether the folders should be reloaded: they differ from what was loaded, and have
    /// not changed since the previous call. The second condition avoids loading files that are
    /// still being copied.
    pub fn have_changed(&self) -> bool {
        let mut state = self.state.lock();
        let now = Fingerprint::of(self.folders());
        let previous = std::mem::replace(&mut state.last_seen, now.clone());
        now == previous && now != state.loaded
    }

    /// Reloads the folders for new games. A course in `host_folder` that has faults keeps its
    /// previous maps. The other courses are updated even if an error is returned.
    pub fn read(&self) -> anyhow::Result<()> {
        let mut state = self.state.lock();
        state.loaded = Fingerprint::of(self.folders());
        let mut all = Course::built_in().to_vec();
        let outcome = (self.host_folder.as_ref())
            .map_or(Ok(()), |folder| self.read_host_folder(folder, &mut state.host_courses));
        for course in state.host_courses.iter().cloned() {
            match all.iter_mut().find(|known| known.id == course.id) {
                Some(known) => *known = course,
                None => all.push(course),
            }
        }
        if let Some(folder) = self.own_folder.get().filter(|folder| folder.exists()) {
            let mut own = own_courses(folder);
            own.retain(|course| all.iter().all(|known| known.id != course.id));
            all.extend(own);
        }
        *self.all.write() = all.into();
        outcome
    }

    /// Reads the courses of `host_folder` into `kept`. Faults in the main course are returned.
    /// Faults in a subfolder are only logged, because a subfolder may not be meant as a course.
    fn read_host_folder(&self, folder: &Path, kept: &mut Vec<Course>) -> anyhow::Result<()> {
        let listing = map_files::list(folder)?;
        let (main, outcome) = match whole_course(MAIN_COURSE, "Main", &listing) {
            Ok(main) => (main, Ok(())),
            Err(error) => (self.find(MAIN_COURSE).ok(), Err(error)),
        };
        let mut courses = Vec::from_iter(main);
        for (name, path) in subfolders(&listing) {
            let read = map_files::list(path).and_then(|listing| {
                ensure!(name != MAIN_COURSE, "The name {MAIN_COURSE} is that of the folder above.");
                whole_course(&name, &name, &listing)
            });
            courses.extend(read.unwrap_or_else(|error| {
                warn(path, &error);
                self.find(&name).ok().filter(|_| name != MAIN_COURSE)
            }));
        }
        ensure!(!courses.is_empty(), "The folder {} holds no map.", folder.display());
        *kept = courses;
        outcome
    }
}

fn own_courses(folder: &Path) -> Vec<Course> {
    let mut courses = Vec::new();
    let mut add = |id: &str, label: &str, path: &Path| {
        let read = map_files::list(path).and_then(|listing| {
            let (maps, faults) = maps_and_faults(&listing);
            for fault in faults.0 {
                tracing::warn!(fault, "Left out a map");
            }
            courses.extend(course(id, label, maps)?);
            Ok(listing)
        });
        read.inspect_err(|error| warn(path, error)).ok()
    };
    if let Some(listing) = add(OWN_COURSE, "My maps", folder) {
        for (name, path) in subfolders(&listing) {
            add(&format!("{OWN_COURSE}/{name}"), &name, path);
        }
    }
    courses
}

fn subfolders(listing: &FolderListing) -> impl Iterator<Item = (String, &Path)> {
    if let Some(first) = listing.folders.get(MAX_SUBFOLDERS) {
        let first = first.to_string_lossy();
        tracing::warn!(first = &*first, "Left out the subfolders of maps beyond {MAX_SUBFOLDERS}");
    }
    listing
        .folders
        .iter()
        .take(MAX_SUBFOLDERS)
        .map(|path| (path.file_name().unwrap_or_default().to_string_lossy().into(), path.as_path()))
}

/// Builds a course from a folder, or returns `None` if the folder has no maps. If any map is
/// faulty, the error lists every fault of every map.
fn whole_course(id: &str, label: &str, listing: &FolderListing) -> anyhow::Result<Option<Course>> {
    let (maps, faults) = maps_and_faults(listing);
    ensure!(faults.0.is_empty(), faults);
    course(id, label, maps)
}

fn course(id: &str, label: &str, maps: Vec<String>) -> anyhow::Result<Option<Course>> {
    let course = (!maps.is_empty()).then(|| Course::new(id, label, maps.into())).transpose();
    course.context("The folder of maps can't be played")
}

fn maps_and_faults(listing: &FolderListing) -> (Vec<String>, Faults) {
    for path in &listing.leftovers {
        let file = path.to_string_lossy();
        tracing::info!(file = &*file, "Skipped a backup, temporary or hidden file");
    }
    let mut maps = Vec::new();
    let mut faults = Vec::new();
    for (path, content) in listing.contents() {
        match content {
            Content::Map(map) => maps.push(map),
            Content::Faulty(Faults(lines)) => faults.extend(lines),
            Content::Notes => {
                tracing::info!(file = &*path.to_string_lossy(), "Skipped a file that is no map");
            }
        }
    }
    (maps, Faults(faults))
}

fn warn(folder: &Path, error: &anyhow::Error) {
    let folder = folder.to_string_lossy();
    let error = format!("{error:#}");
    tracing::warn!(folder = &*folder, error, "Could not take up a course");
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_players_folder_adds_courses_once_it_stands_still_and_loses_only_its_faulty_maps() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("maps");
        let built_in = Course::built_in();
        let courses = Courses::open(None).unwrap();
        courses.add_own_folder(folder.clone()).unwrap();
        assert!(!courses.have_changed());

        fs::create_dir_all(folder.join("Caves")).unwrap();
        let map = &built_in[1].maps[0];
        for (name, text) in [("a", map), ("b", &map.replace("2\n", "\n")), ("Caves/c", map)] {
            fs::write(folder.join(name), text).unwrap();
        }
        assert_eq!([courses.have_changed(), courses.have_changed()], [false, true]);
        courses.read().unwrap();
        assert!(!courses.have_changed());
        let all = courses.all();
        let own = all[built_in.len()..].iter().map(|it| (&*it.id, &*it.label, it.maps.len()));
        assert_eq!(Vec::from_iter(own), [("own", "My maps", 1), ("own/Caves", "Caves", 1)]);
        assert_eq!(all[0].maps, built_in[0].maps);
    }
}
