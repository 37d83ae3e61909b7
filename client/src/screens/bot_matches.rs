//! The matches that bots have played on this server, each a click away from its replay.

use eframe::egui::{Label, Rect, RichText, TextEdit, Ui, vec2};

use super::{Go, name_form::NAME_CODE_POINTS};
use crate::{
    connection::{
        Polled, calls,
        model::{self, FinishedMatch, MatchPage, ReplaySource},
    },
    intent::Intent,
    shared::{Shared, describe_options},
    text::format,
    ui::{
        Palette,
        widgets::{
            Edge, FINGER, Form, button, card, columns, cut_top, fit_hint, list, placeholder, row,
            slot, text_field, titled_page,
        },
    },
};

const PAGE_SIZE: u32 = 30;

pub struct BotMatches {
    /// Only this player's matches are listed, unless it is empty.
    name: String,
    /// Where each page before the present one ended.
    cursors: Vec<u64>,
    page: Polled<MatchPage>,
}

impl BotMatches {
    pub fn new(shared: &Shared) -> Self {
        let page = shared.server.poll(calls::bot_matches(String::new(), 0, PAGE_SIZE));
        Self { name: String::new(), cursors: Vec::new(), page }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let (page, back) = titled_page(ui, tr!("matches"));
        let mut matches = page;
        let bar = cut_top(&mut matches, 70.0);
        let picked = columns(ui, page, 0.36, |columns| {
            card(columns.left(), bar, |ui| self.choose_page(ui, shared));
            card(columns.right(), matches, |ui| self.list(ui, shared))
        });
        picked
            .map(|id| Intent::Replay(ReplaySource::Result(id)).into())
            .or(back.then_some(Go::Back))
    }

    fn choose_page(&mut self, ui: &mut Ui, shared: &Shared) {
        let (form, mut field) = (Form::of(ui.ctx()), ui.max_rect());
        let buttons =
            if form.is_phone() { field } else { form.cut(&mut field, Edge::Right, 228.0) };
        let (field, buttons) = (slot(ui, field, FINGER), slot(ui, buttons, FINGER));
        let name = TextEdit::singleline(&mut self.name).char_limit(NAME_CODE_POINTS);
        let width = field.width().min(320.0);
        let name = name.hint_text(fit_hint(ui, tr!("matches-filter-hint"), width));
        let (name, _) = row(ui, field, |ui| text_field(ui, tr!("matches-filter"), width, name));

        let older = self.page.value().and_then(|page| page.next_before);
        let size = vec2(buttons.width() / 2.0 - 4.0, buttons.height());
        let [to_newer, to_older] = row(ui, buttons, |ui| {
            [
                (tr!("matches-newer"), !self.cursors.is_empty()),
                (tr!("matches-older"), older.is_some()),
            ]
            .map(|(label, is_there)| {
                ui.add_enabled_ui(is_there, |ui| button(ui, label, size).clicked()).inner
            })
        });
        match (name.changed(), to_newer, to_older) {
            (true, ..) => self.cursors.clear(),
            (_, true, _) => _ = self.cursors.pop(),
            (.., true) => self.cursors.extend(older),
            _ => return,
        }
        let before = self.cursors.last().copied().unwrap_or(0);
        self.page =
            shared.server.poll(calls::bot_matches(self.name.trim().into(), before, PAGE_SIZE));
    }

    /// Gives the id of the result to watch.
    fn list(&mut self, ui: &mut Ui, shared: &Shared) -> Option<u64> {
        let name = self.name.trim();
        let (title, note) = match self.page.get()? {
            Ok(MatchPage { matches, .. }) if !matches.is_empty() => {
                // Each page starts at its top.
                return list(ui, &format!("{name} {}", self.cursors.len()), |ui| {
                    let watch = |picked, played| match_row(ui, played, name, shared).or(picked);
                    matches.iter().fold(None, watch)
                });
            }
            Ok(_) if name.is_empty() => {
                (tr!("matches-none-yet"), tr!("matches-none-yet-advice").into())
            }
            Ok(_) => (tr!("matches-none"), tr!("matches-none-advice").into()),
            Err(failure) => (tr!("matches-failed"), failure.to_string()),
        };
        placeholder(ui, title, &note);
        None
    }
}

/// The replay follows the player of this name, if there is one.
fn match_row(ui: &mut Ui, played: &FinishedMatch, name: &str, shared: &Shared) -> Option<u64> {
    let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), form.pick(56.0, 72.0)));
    ui.painter().rect_filled(rect, 10, ui.visuals().faint_bg_color);
    let mut line = rect.shrink2(vec2(form.pick(12.0, 8.0), 7.0));
    let size = vec2(form.pick(96.0, 72.0), 34.0);
    let corner = form.cut(&mut line, Edge::Right, size.x);

    let mut standings = Vec::from_iter(&played.standings);
    standings.sort_by_key(|standing| (standing.place == 0, standing.place));
    let (upper, lower) = line.split_top_bottom_at_y(line.top() + 22.0);
    row(ui, upper, |ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        for standing in &standings {
            let text = match standing.place {
                0 => standing.name.clone(),
                place => tr!("numbered-name", number = place, name = standing.name),
            };
            let color = if standing.won { palette.accent } else { palette.text };
            if ui.available_width() > 40.0 {
                ui.add(Label::new(RichText::new(text).color(color)).truncate());
            }
        }
    });
    details(ui, lower, played, shared);

    let watch = row(ui, corner, |ui| button(ui, tr!("watch"), size));
    if watch.gained_focus() {
        ui.scroll_to_rect(rect, None);
    }
    let own = standings.iter().find(|own| own.name == name && own.result_id != 0);
    let id = own.map_or(played.result_id, |own| own.result_id);
    watch.accessible_name(tr!("matches-watch", id)).clicked().then_some(id)
}

fn details(ui: &mut Ui, mut place: Rect, played: &FinishedMatch, shared: &Shared) {
    let mode = shared.modes.get(&played.mode);
    let mut lines = [
        vec![
            format::local_date(model::timestamp(played.date)),
            tr!("matches-turns", turns = played.turns),
        ],
        vec![mode.title.clone(), describe_options(mode, &played.options)],
    ];
    lines[1]
        .extend((!played.room_code.is_empty()).then(|| tr!("play-room", code = played.room_code)));
    let lines = Form::of(ui.ctx()).pick(vec![lines.concat()], lines.into());
    place.set_height(place.height() / lines.len() as f32);
    for mut parts in lines {
        parts.retain(|part| !part.is_empty());
        let text = RichText::new(parts.join("  ·  ")).small().weak();
        row(ui, place, |ui| ui.add(Label::new(text).truncate()));
        place = place.translate(vec2(0.0, place.height()));
    }
}
