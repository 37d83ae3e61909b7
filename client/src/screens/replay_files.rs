//! Chooses a replay file to open.

use std::{
    cmp::Reverse,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use eframe::egui::{Atom, Button, ScrollArea, TextEdit, Ui, vec2};

use super::Go;
use crate::{
    intent::Intent,
    session::Session,
    view::{Palette, big_text},
    widgets::{button, caption, card, cut_bottom, text_field, titled_page},
};

const EXTENSION: &str = "snakepit";

pub struct ReplayFiles {
    /// Newest first.
    found: Vec<PathBuf>,
    typed: String,
}

impl ReplayFiles {
    pub fn new(session: &Session) -> Self {
        let entries = fs::read_dir(&session.replay_folder).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.map(|entry| entry.path()).collect();
        found.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        found.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        Self { found, typed: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<Go> {
        let (mut page, back) = titled_page(ui, "Replay files");
        let other = cut_bottom(&mut page, 100.0);
        let listed = card(ui, page, |ui| {
            caption(ui, format!("In {}", session.replay_folder.display()));
            self.list(ui)
        });
        let typed = card(ui, other, |ui| {
            caption(ui, "For a file elsewhere, drop it on this window or give its path.");
            let open = ui.horizontal(|ui| {
                let path = TextEdit::singleline(&mut self.typed);
                let (_, entered) = text_field(ui, "Path", ui.available_width() - 120.0, path);
                button(ui, "Open", vec2(ui.available_width(), 34.0)).clicked() || entered
            });
            let path = self.typed.trim().trim_matches(['"', '\'']);
            (open.inner && !path.is_empty()).then(|| path.into())
        });
        let open = listed.or(typed).map(|path| Go::from(Intent::ReplayFile(path)));
        open.or(back.then_some(Go::Back))
    }

    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        if self.found.is_empty() {
            ui.add_space(150.0);
            ui.vertical_centered(|ui| {
                big_text(ui, "No replay files yet", 19.0, Palette::of(ui.ctx()).text);
                caption(ui, "Watch any result in Achievements, and choose Save to file.");
            });
        }
        let mut picked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for path in &self.found {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let line = Button::new((name, Atom::grow())).truncate();
                let response = ui.add_sized(vec2(ui.available_width(), 38.0), line);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    picked = Some(path.clone());
                }
            }
        });
        picked
    }
}

/// Writes a replay under a name that is not taken, and gives its path.
pub fn save(folder: &Path, title: &str, replay: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let title: String = title.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    let stem = format!("{title}-{}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M"));
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{stem}{suffix}.{EXTENSION}"));
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            created => {
                created?.write_all(replay).inspect_err(|_| drop(fs::remove_file(&path)))?;
                return Ok(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_stays_in_its_folder_and_replaces_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] =
            [b"1", b"2"].map(|replay| save(folder.path(), "../up", replay).unwrap());
        assert_eq!(first.parent(), Some(folder.path()));
        assert_eq!([fs::read(first).unwrap(), fs::read(second).unwrap()], [b"1", b"2"]);
    }
}
