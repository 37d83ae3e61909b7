//! Chooses a replay file to open, or leads on to the bots' matches.

use std::path::PathBuf;

use eframe::egui::{Atom, Button, TextEdit, Ui, vec2};

use super::Go;
use crate::{
    intent::Intent,
    platform::{IN_BROWSER, Pending},
    shared::Shared,
    ui::{
        Palette, big_text,
        widgets::{
            FINGER, Form, button, button_row, caption, card, columns, cut_bottom, cut_right, list,
            placeholder, primary_button, row, slot, text_field, titled_page,
        },
    },
};

pub struct ReplayFiles {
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
    pub fn new(shared: &Shared) -> Self {
        let listing = Pending::of(&shared.platform, shared.platform.list_replays());
        Self { listing, found: None, browsing: None, browsed_in_vain: false, typed: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        self.found = self.listing.take().or(self.found.take());
        let (page, back) = titled_page(ui, tr!("start-replays"));
        let mut files = page;
        let on_server = cut_bottom(&mut files, 70.0);
        let intent = columns(ui, page, 0.5, |columns| {
            let path = if IN_BROWSER {
                card(columns.left(), files, |ui| self.upload(ui, shared))
            } else {
                let other = cut_bottom(&mut files, 100.0);
                let listed = card(columns.left(), files, |ui| {
                    caption(ui, tr!("in-folder", path = shared.platform.replay_folder().display()));
                    self.list(ui)
                });
                card(columns.right(), other, |ui| self.elsewhere(ui, shared)).or(listed)
            };
            card(columns.right(), on_server, offer_bot_matches).or(path.map(Intent::ReplayFile))
        });
        intent.map(Go::from).or(back.then_some(Go::Back))
    }

    /// A page can't look into a folder, so the player picks each file.
    fn upload(&mut self, ui: &mut Ui, shared: &Shared) -> Option<PathBuf> {
        ui.add_space(Form::of(ui.ctx()).pick(ui.available_height() / 2.0 - 80.0, 8.0));
        ui.vertical_centered(|ui| {
            big_text(ui, tr!("replay-open-file"), 19.0, Palette::of(ui.ctx()).text);
            caption(ui, tr!("replay-how-to-get"));
            ui.add_space(8.0);
            if primary_button(ui, tr!("replay-choose"), vec2(200.0, 48.0)).clicked() {
                let choosing = shared.platform.choose_replay();
                self.browsing = Some(Pending::of(&shared.platform, choosing));
            }
        });
        self.browsing.as_ref().and_then(Pending::take).flatten()
    }

    fn elsewhere(&mut self, ui: &mut Ui, shared: &Shared) -> Option<PathBuf> {
        let browsed = self.browsing.as_ref().and_then(Pending::take);
        if let Some(chosen) = &browsed {
            (self.browsing, self.browsed_in_vain) = (None, chosen.is_none());
        }
        let advice = if self.browsed_in_vain {
            tr!("replay-none-chosen")
        } else if shared.platform.takes_drops() {
            tr!("replay-elsewhere")
        } else {
            tr!("replay-elsewhere-no-drop")
        };
        caption(ui, advice);
        let size = vec2(Form::of(ui.ctx()).pick(112.0, 76.0), 34.0);
        let open = ui.horizontal(|ui| {
            if button(ui, tr!("browse"), size).clicked() && self.browsing.is_none() {
                let choosing = shared.platform.choose_replay();
                self.browsing = Some(Pending::of(&shared.platform, choosing));
            }
            let path = TextEdit::singleline(&mut self.typed);
            let (_, entered) =
                text_field(ui, tr!("replay-path"), ui.available_width() - size.x - 8.0, path);
            button(ui, tr!("open"), size).clicked() || entered
        });
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        (open.inner && !typed.is_empty()).then(|| typed.into()).or(browsed.flatten())
    }

    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let found = self.found.as_ref()?;
        let form = Form::of(ui.ctx());
        if found.is_empty() {
            placeholder(ui, tr!("replay-no-files"), tr!("replay-how-to-save"));
        }
        let mut picked = None;
        list(ui, "files", |ui| {
            for path in found {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let line = Button::new((name, Atom::grow())).truncate();
                let response = ui.add_sized(vec2(ui.available_width(), form.target(38.0)), line);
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

fn offer_bot_matches(ui: &mut Ui) -> Option<Intent> {
    let (form, mut text) = (Form::of(ui.ctx()), ui.max_rect());
    let advice = tr!("matches-advice");
    let corner = cut_right(&mut text, 232.0);
    match form {
        Form::Desktop => row(ui, text, |ui| caption(ui, advice)),
        _ => caption(ui, advice),
    };
    let place = slot(ui, corner, FINGER);
    button_row(ui, place, &[(tr!("matches"), Intent::BotMatches)])
}
