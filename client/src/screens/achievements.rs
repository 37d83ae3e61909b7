//! The top 10s, and the player's own results in each.

use eframe::egui::{Ui, UiBuilder};
use snakepit_proto::v1::{GetHistoryRequest, GetHistoryResponse, open_replay_request::Source};

use super::Go;
use crate::{
    format,
    intent::Intent,
    net::Live,
    session::{Session, table_of},
    settings::Table,
    view::{Palette, big_text, history_plot},
    widgets::{
        RowAction, TopTen, button, caption, card, cut_bottom, cut_left, cut_top, mode_tabs, row,
        segments, titled_page,
    },
};

pub struct Achievements {
    top_ten: TopTen,
    history: Live<GetHistoryResponse>,
}

impl Achievements {
    /// Opens on the table last played.
    pub fn new(session: &Session) -> Self {
        let played = session.settings.last_played.as_ref();
        let table = played.map(|played| table_of(session.modes.get(&played.mode), &played.options));
        Self::of(session, table.unwrap_or_else(|| session.table(session.mode())))
    }

    fn of(session: &Session, table: Table) -> Self {
        let Table { mode, options } = table.clone();
        let request = GetHistoryRequest { player_key: session.player_key(), mode, options };
        Self {
            top_ten: TopTen::new(&session.server, table),
            history: session.server.keep_asking(request, |server, request| async move {
                server.call(server.services()?.players().get_history(request)).await
            }),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<Go> {
        let (mut page, back) = titled_page(ui, "Achievements");
        let mut table = self.top_ten.table.clone();
        if row(ui, cut_top(&mut page, 34.0), |ui| {
            mode_tabs(ui, session.modes.all(), &mut table.mode)
        }) {
            table = session.table(session.modes.get(&table.mode));
        }
        let mode = session.modes.get(&table.mode);
        let mut side = cut_left(&mut page, 246.0);
        let own = cut_bottom(&mut side, 290.0);
        card(ui, side, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for option in mode.options.iter().filter(|option| option.splits_tables) {
                caption(ui, &option.label);
                let choices = option.choices.iter();
                let choices: Vec<_> =
                    choices.map(|it| (it.label.as_str(), it.id.clone())).collect();
                let value = table.options.entry(option.id.clone()).or_default();
                ui.horizontal(|ui| segments(ui, &option.label, value, &choices));
                ui.add_space(8.0);
            }
        });
        if table != self.top_ten.table {
            *self = Self::of(session, table.clone());
        }
        let own_best = card(ui, own, |ui| self.own_results(ui));
        let intent = match card(ui, page, |ui| self.top_ten.show(ui, Some(mode))).or(own_best) {
            Some(RowAction::Watch(id)) => Intent::Replay(Source::ResultId(id)),
            Some(RowAction::Race(id)) => Intent::Start { table, race: Some(id) },
            None => return back.then_some(Go::Back),
        };
        Some(Go::from(intent))
    }

    fn own_results(&mut self, ui: &mut Ui) -> Option<RowAction> {
        ui.spacing_mut().item_spacing.y = 4.0;
        caption(ui, "Your personal best");
        let history = self.history.value()?;
        let Some(best) = &history.best else {
            ui.label("You have no result in this table yet.");
            return None;
        };
        let watch = ui.horizontal(|ui| {
            big_text(ui, &best.score.to_string(), 34.0, Palette::of(ui.ctx()).accent);
            ui.add_space(ui.available_width() - 84.0);
            button(ui, "Watch", [84.0, 30.0].into()).accessible_name("Watch your best")
        });
        caption(ui, format::local_date(best.date));
        ui.add_space(10.0);
        let scores: Vec<_> = history.results.iter().map(|result| result.score).collect();
        caption(ui, "Your results over time");
        ui.add_space(4.0);
        let rest = UiBuilder::new().max_rect(ui.available_rect_before_wrap());
        history_plot(&mut ui.new_child(rest), &scores);
        watch.inner.clicked().then_some(RowAction::Watch(best.id))
    }
}
