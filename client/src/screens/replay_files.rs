//! Chooses a replay file to open, or leads on to the bots' matches.

use std::{path::PathBuf, sync::Arc};

use eframe::egui::TextEdit;

use super::{Go, Intent, Route};
use crate::{
    platform::{IN_BROWSER, Pending, Platform},
    ui::prelude::*,
};

pub struct ReplayFiles {
    platform: Arc<dyn Platform>,
    listing: Pending<Vec<PathBuf>>,
    /// Newest first. It is `None` until the folder has been read.
    found: Option<Vec<PathBuf>>,
    /// The system's file dialog, while it is open.
    browsing: Option<Pending<Option<PathBuf>>>,
    /// The dialog gave no file. It may have been cancelled, or the system may have none.
    browsed_in_vain: bool,
    typed: String,
}

impl ReplayFiles {
    pub fn new(platform: &Arc<dyn Platform>) -> Self {
        Self {
            platform: platform.clone(),
            listing: Pending::of(platform, platform.list_replays()),
            found: None,
            browsing: None,
            browsed_in_vain: false,
            typed: String::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        self.found = self.listing.take().or(self.found.take());
        let browsed = self.browsing.as_ref().and_then(Pending::take);
        if let Some(chosen) = &browsed {
            self.browsing = None;
            self.browsed_in_vain = chosen.is_none();
        }
        let matches = button(tr!("matches"), Intent::Open(Route::BotMatches).into());
        let page = Page::narrow(ui, tr!("start-replays"), Go::Back);
        let go = page.show(ui, |ui| {
            let path = card(ui, |ui| self.other_file(ui));
            let listed = if IN_BROWSER { None } else { card(ui, |ui| self.list(ui)) };
            let go = card(ui, |ui| {
                caption(ui, tr!("matches-advice"));
                matches.show_wide(ui, ui.available_width())
            });
            go.or(path.or(listed).map(|path| Intent::ReplayFile(path).into()))
        });
        go.or(browsed.flatten().map(|path| Intent::ReplayFile(path).into()))
    }

    /// The ways to a file that is not listed. Gives a path that the player has typed.
    fn other_file(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let advice = match (self.browsed_in_vain, self.platform.takes_drops()) {
            _ if IN_BROWSER => tr!("replay-how-to-get"),
            (true, _) => tr!("replay-none-chosen"),
            (false, true) => tr!("replay-elsewhere"),
            (false, false) => tr!("replay-elsewhere-no-drop"),
        };
        caption(ui, advice);
        let choose = button(tr!("replay-choose"), ()).primary().show_wide(ui, ui.available_width());
        // A browser does not tell when its dialog is cancelled, so there another may always be opened.
        if choose.is_some() && (IN_BROWSER || self.browsing.is_none()) {
            self.browsing = Some(Pending::of(&self.platform, self.platform.choose_replay()));
        }
        if IN_BROWSER {
            return None;
        }
        let line = &mut line_from_right(ui, control_height(ui.ctx()));
        let is_clicked = button(tr!("open"), ()).show(line).is_some();
        let field = TextEdit::singleline(&mut self.typed);
        let field = text_field(&mut rest_of(line), tr!("replay-path"), tr!("replay-path"), field);
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        ((is_clicked || field.is_entered) && !typed.is_empty()).then(|| typed.into())
    }

    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        caption(ui, tr!("in-folder", path = self.platform.replay_folder().display()));
        let found = self.found.as_ref()?;
        if found.is_empty() {
            placeholder(ui, Icon::Play, tr!("replay-no-files"), tr!("replay-how-to-save"));
        }
        let name = |path: &PathBuf| path.file_stem().unwrap_or_default().display().to_string();
        button_list(ui, found.iter().map(|path| (name(path), path))).cloned()
    }
}
