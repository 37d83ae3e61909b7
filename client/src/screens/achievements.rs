//! The top 10s, and the player's own results in each.

use eframe::egui::Ui;

use super::Go;
use crate::{
    format,
    intent::Intent,
    net::Polled,
    protocol::{
        calls,
        model::{self, History, ReplaySource, ScoreEntry, Setup},
    },
    shared::{Shared, setup_of},
    view::{Palette, big_text},
    widgets::{
        Form, RowAction, button, caption, card, columns, cut_bottom, cut_left, history_plot,
        leaderboard, list, mode_tabs, option_rows, titled_page,
    },
};

pub struct Achievements {
    setup: Setup,
    leaderboard: Polled<Vec<ScoreEntry>>,
    history: Polled<History>,
}

impl Achievements {
    /// Opens on the setup last played.
    pub fn new(shared: &Shared) -> Self {
        let played = shared.settings.last_played.as_ref();
        let setup = played.map(|played| setup_of(shared.modes.get(&played.mode), &played.options));
        Self::of(shared, setup.unwrap_or_else(|| shared.setup(shared.mode())))
    }

    fn of(shared: &Shared, setup: Setup) -> Self {
        Self {
            leaderboard: shared.server.poll(calls::leaderboard(setup.clone())),
            history: shared.server.poll(calls::history(shared.player_key(), setup.clone())),
            setup,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let (mut page, back) = titled_page(ui, "Achievements");
        let mut setup = self.setup.clone();
        if mode_tabs(ui, &mut page, shared.modes.all(), &mut setup.mode) {
            setup = shared.setup(shared.modes.get(&setup.mode));
        }
        let mode = shared.modes.get(&setup.mode);
        let mut table = page;
        let mut side = cut_left(&mut table, 246.0);
        let own = cut_bottom(&mut side, 290.0);
        let picked = columns(ui, page, 0.4, |columns| {
            let options: Vec<_> =
                mode.options.iter().filter(|option| option.splits_tables).collect();
            if !options.is_empty() || !Form::of(columns.left().ctx()).is_phone() {
                card(columns.left(), side, |ui| {
                    list(ui, "options", |ui| option_rows(ui, options, &mut setup.options))
                });
            }
            if setup != self.setup {
                *self = Self::of(shared, setup.clone());
            }
            let own_best = card(columns.left(), own, |ui| self.own_results(ui));
            let entries = self.leaderboard.get();
            card(columns.right(), table, |ui| leaderboard(ui, entries, Some(mode))).or(own_best)
        });
        let intent = match picked {
            Some(RowAction::Watch(id)) => Intent::Replay(ReplaySource::Result(id)),
            Some(RowAction::Race(id)) => Intent::Start { setup, race: Some(id) },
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
        caption(ui, format::local_date(model::timestamp(best.date)));
        ui.add_space(10.0);
        let scores: Vec<_> = history.results.iter().map(|result| result.score).collect();
        caption(ui, "Your results over time");
        ui.add_space(4.0);
        history_plot(ui, &scores);
        watch.inner.clicked().then_some(RowAction::Watch(best.id))
    }
}
