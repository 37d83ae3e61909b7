//! The `check-map` command. Given one file, it prints the map in its clean (normalised) form. Given
//! several files or a folder, it lists the faults of each map.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::ensure;
use snakepit_rules::{Course, open_option::without_title};

use crate::map_files::{self, Content};

pub fn run(paths: &[PathBuf]) -> anyhow::Result<()> {
    if let [file] = paths
        && !file.is_dir()
    {
        let map = map_files::read(file)?;
        let rows = without_title(&map);
        // The title goes to standard error, so that standard output is the same with or without a title.
        let _ = write!(io::stderr(), "{}", &map[..map.len() - rows.len()]);
        return Ok(io::stdout().write_all(rows.as_bytes())?);
    }
    let mut report = MapReport::default();
    for path in paths {
        if path.is_dir() {
            report.courses(path);
        } else if path.exists() && map_files::is_leftover(path) {
            // A shell pattern such as `maps/*` also matches backup files, which a server would
            // skip.
            report_leftover(path);
        } else {
            report.file(path, &map_files::read(path).map_or_else(Content::Faulty, Content::Map));
        }
    }
    let MapReport { sound, faulty } = report;
    ensure!(faulty == 0, "Faulty: {faulty}. Sound: {sound}.");
    ensure!(sound > 0, "Every file was skipped. To check such a file, name it alone.");
    Ok(writeln!(io::stdout(), "Every map is sound: {sound} in all.")?)
}

fn report_leftover(path: &Path) {
    let verdict = "skipped, since it is a backup, temporary or hidden file";
    let _ = writeln!(io::stdout(), "{}: {verdict}", path.display());
}

/// Prints the verdict on each map, and counts the verdicts. Write errors are ignored, so that the
/// exit code is right even if the output has closed.
#[derive(Default)]
struct MapReport {
    sound: usize,
    faulty: usize,
}

impl MapReport {
    /// Checks a folder and its direct subfolders, which are the folders that a server reads.
    fn courses(&mut self, folder: &Path) {
        let before = self.sound + self.faulty;
        for subfolder in self.course(folder) {
            self.course(&subfolder);
        }
        if self.sound + self.faulty == before {
            self.fault(format!("The folder {} holds no map.", folder.display()));
        }
    }

    /// Checks the maps of one folder as a course. Returns the folder's subfolders.
    fn course(&mut self, folder: &Path) -> Vec<PathBuf> {
        let listing = match map_files::list(folder) {
            Ok(listing) => listing,
            Err(error) => {
                self.fault(format!("{error:#}"));
                return Vec::new();
            }
        };
        for path in &listing.leftovers {
            report_leftover(path);
        }
        let mut maps = Vec::new();
        let faulty_before = self.faulty;
        for (path, content) in listing.contents() {
            self.file(path, &content);
            if let Content::Map(map) = content {
                maps.push(map);
            }
        }
        if self.faulty == faulty_before
            && let Err(error) = Course::new("", "", maps.into())
        {
            self.fault(format!("{}: {error}", folder.display()));
        }
        listing.folders
    }

    fn file(&mut self, path: &Path, content: &Content) {
        let verdict = match content {
            Content::Faulty(faults) => return self.fault(faults),
            Content::Notes => "skipped, since it is no map",
            Content::Map(_) => {
                self.sound += 1;
                "sound"
            }
        };
        let _ = writeln!(io::stdout(), "{}: {verdict}", path.display());
    }

    fn fault(&mut self, lines: impl Display) {
        self.faulty += 1;
        let _ = writeln!(io::stderr(), "{lines}");
    }
}
