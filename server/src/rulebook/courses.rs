//! The courses on offer: those built in, and those in folders, which may change at any time.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use anyhow::{Context, ensure};
use parking_lot::{Mutex, RwLock};
use snakepit_rules::{Course, MAIN_COURSE, SetupError};

use crate::{
    error::Result,
    map_files::{self, Content, Faults, Listing, Stamp},
};

/// Each is kept in memory, and sent with every list of modes.
const MAX_SUBFOLDERS: usize = 64;
/// The id of the maps in the player's folder. Those of its subfolders begin with it.
const OWN_COURSE: &str = "own";

pub struct Courses {
    /// Its maps take the place of the main course.
    host_folder: Option<PathBuf>,
    /// The launcher's player draws in this, so a faulty map is only left out.
    own_folder: OnceLock<PathBuf>,
    all: RwLock<Arc<[Course]>>,
    /// Locked for the whole of a reading.
    reading: Mutex<Reading>,
}

#[derive(Default)]
struct Reading {
    read: Stamp,
    last_seen: Stamp,
    host_courses: Vec<Course>,
}

impl Courses {
    pub fn open(host_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let (own_folder, reading) = Default::default();
        let all = RwLock::new(Course::built_in().into());
        let courses = Self { host_folder, own_folder, all, reading };
        courses.read().map(|()| courses)
    }

    pub fn add_own_folder(&self, folder: PathBuf) -> anyhow::Result<()> {
        self.own_folder.get_or_init(|| folder);
        self.read()
    }

    /// The main course comes first.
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

    /// Whether the folders differ from what was read, and have stood still since the last call, so
    /// that a copy in progress is not taken up.
    pub fn have_changed(&self) -> bool {
        let (mut reading, now) = (self.reading.lock(), Stamp::of(self.folders()));
        std::mem::replace(&mut reading.last_seen, now.clone()) == now && now != reading.read
    }

    /// Takes up the folders for new games. What is at fault stays as it was, and the rest is taken
    /// up even if this fails.
    pub fn read(&self) -> anyhow::Result<()> {
        let mut reading = self.reading.lock();
        reading.read = Stamp::of(self.folders());
        let mut all = Course::built_in().to_vec();
        let outcome = (self.host_folder.as_ref())
            .map_or(Ok(()), |folder| self.read_host_folder(folder, &mut reading.host_courses));
        for course in reading.host_courses.iter().cloned() {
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

    /// A subfolder may hold anything, so its faults are only logged.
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
            let (maps, faults) = sort_out(&listing);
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

fn subfolders(listing: &Listing) -> impl Iterator<Item = (String, &Path)> {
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

/// Fails with every fault of every map.
fn whole_course(id: &str, label: &str, listing: &Listing) -> anyhow::Result<Option<Course>> {
    let (maps, faults) = sort_out(listing);
    ensure!(faults.0.is_empty(), faults);
    course(id, label, maps)
}

fn course(id: &str, label: &str, maps: Vec<String>) -> anyhow::Result<Option<Course>> {
    let course = (!maps.is_empty()).then(|| Course::new(id, label, maps.into())).transpose();
    course.context("The folder of maps can't be played")
}

fn sort_out(listing: &Listing) -> (Vec<String>, Faults) {
    for path in &listing.leftovers {
        let file = path.to_string_lossy();
        tracing::info!(file = &*file, "Skipped a backup, temporary or hidden file");
    }
    let (mut maps, mut faults) = (Vec::new(), Vec::new());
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
    let (folder, error) = (folder.to_string_lossy(), format!("{error:#}"));
    tracing::warn!(folder = &*folder, error, "Could not take up a course");
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_players_folder_adds_courses_once_it_stands_still_and_loses_only_its_faulty_maps() {
        let (home, built_in) = (tempfile::tempdir().unwrap(), Course::built_in());
        let (courses, folder) = (Courses::open(None).unwrap(), home.path().join("maps"));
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
