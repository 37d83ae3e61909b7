//! What a map is saved as: a name, and perhaps the subfolder that is its course.

use std::path::{Path, PathBuf};

const EXTENSION: &str = "txt";
pub const MAX_CHARACTERS: usize = 60;
/// Some system takes each of these for something other than a letter of a name.
const RESERVED: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileName {
    pub course: String,
    pub name: String,
}

impl FileName {
    /// A file from elsewhere keeps only its name.
    pub fn of(path: &Path, folder: &Path) -> Self {
        let within = path.parent().and_then(|parent| parent.strip_prefix(folder).ok());
        let text =
            |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into();
        Self { course: text(within.and_then(Path::file_name)), name: text(path.file_stem()) }
    }

    /// As much of a title as a name can hold.
    pub fn name_for(title: &str) -> String {
        title.replace(RESERVED, " ").trim_matches([' ', '.']).into()
    }

    /// Its path within the folder of maps, or a sentence that says why it has none.
    pub fn path(&self) -> Result<PathBuf, String> {
        let (course, name) = (self.course.trim(), self.name.trim());
        let name = name.strip_suffix(&format!(".{EXTENSION}")).unwrap_or(name);
        let mut letters = course.chars().chain(name.chars());
        if let Some(letter) =
            letters.find(|letter| RESERVED.contains(letter) || letter.is_control())
        {
            return Err(tr!("editor-name-reserved", mark = format!("{letter:?}")));
        }
        if name.is_empty() {
            return Err(tr!("editor-name-missing").into());
        }
        if course.starts_with('.') || name.starts_with('.') {
            return Err(tr!("editor-name-dot").into());
        }
        Ok(Path::new(course).join(format!("{name}.{EXTENSION}")))
    }
}
