//! The matches that bots have played on this server, each a click away from its replay.

use eframe::egui::TextEdit;

use super::{Go, Intent, dialogs::MAX_NAME_CODE_POINTS};
use crate::{
    connection::{
        Modes, Queries, calls, describe_options,
        model::{self, FinishedMatch},
    },
    text::format,
    ui::prelude::*,
};

const PAGE_SIZE: u32 = 30;

#[derive(Default)]
pub struct BotMatches {
    /// Only this player's matches are listed, unless it is empty.
    name: String,
    /// Where each page before the present one ended.
    cursors: Vec<u64>,
}

impl BotMatches {
    pub fn show(&mut self, ui: &mut Ui, modes: &Modes, queries: &mut Queries) -> Option<Go> {
        let name = self.name.trim().to_owned();
        let before = self.cursors.last().copied().unwrap_or(0);
        let page = queries.poll(calls::bot_matches(name.clone(), before, PAGE_SIZE));
        let older = page.as_ref().and_then(|page| page.as_ref().ok()?.next_before);
        Page::new(ui, tr!("matches"), Go::Back).show(ui, |ui| {
            card(ui, |ui| self.choose_page(ui, older));
            let id = card(ui, |ui| {
                let matches = loaded(ui, page)?.matches;
                if matches.is_empty() && name.is_empty() {
                    placeholder(
                        ui,
                        Icon::Play,
                        tr!("matches-none-yet"),
                        tr!("matches-none-yet-advice"),
                    );
                } else if matches.is_empty() {
                    placeholder(ui, Icon::Play, tr!("matches-none"), tr!("matches-none-advice"));
                }
                matches.iter().fold(None, |id, played| match_row(ui, played, &name, modes).or(id))
            })?;
            Some(Intent::watch_result(id).into())
        })
    }

    /// `older` is the cursor of the next page, if there is one.
    fn choose_page(&mut self, ui: &mut Ui, older: Option<u64>) {
        columns(ui, 0.6, |columns| {
            let field = TextEdit::singleline(&mut self.name).char_limit(MAX_NAME_CODE_POINTS);
            let field = text_field(
                columns.left(),
                tr!("matches-filter"),
                tr!("matches-filter-hint"),
                field,
            );
            let pages = [
                button(tr!("matches-newer"), None).enabled(!self.cursors.is_empty()),
                button(tr!("matches-older"), older).enabled(older.is_some()),
            ];
            match buttons(columns.right(), pages) {
                Some(Some(cursor)) => self.cursors.push(cursor),
                Some(None) => _ = self.cursors.pop(),
                None if field.response.changed() => self.cursors.clear(),
                None => return,
            }
            columns.left().ctx().request_repaint();
        });
    }
}

/// Gives the id of the result to watch. The replay follows the player of this name, if there is one.
fn match_row(ui: &mut Ui, played: &FinishedMatch, name: &str, modes: &Modes) -> Option<u64> {
    let palette = Palette::of(ui.ctx());
    let mode = modes.get(&played.mode);
    let mut standings = Vec::from_iter(&played.standings);
    standings.sort_by_key(|standing| (standing.place == 0, standing.place));
    let own = standings.iter().find(|own| own.name == name && own.result_id != 0);
    let id = own.map_or(played.result_id, |own| own.result_id);
    let code = &played.room_code;
    let note = dotted([
        format::local_date(model::timestamp(played.date)),
        tr!("matches-turns", turns = played.turns),
        mode.title.clone(),
        describe_options(&mode.options, &played.options),
        if code.is_empty() { String::new() } else { tr!("play-room", code) },
    ]);
    let watch = button(tr!("watch"), id).icon(Icon::Play).named(tr!("matches-watch", id));
    list_row(&note).show(
        ui,
        |ui| watch.show(ui),
        |ui| {
            for standing in standings {
                let text = match standing.place {
                    0 => standing.name.clone(),
                    number => tr!("numbered-name", number, name = standing.name),
                };
                if ui.available_width() > size::FINGER {
                    truncated(
                        ui,
                        &text,
                        font::BODY,
                        if standing.won { palette.accent } else { palette.text },
                    );
                }
            }
        },
    )
}
