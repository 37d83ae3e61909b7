//! The top 10s, and the player's own results in each.

use eframe::egui::{Ui, UiBuilder};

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
        RowAction, button, caption, card, cut_bottom, cut_left, cut_top, history_plot, leaderboard,
        mode_tabs, row, segments, titled_page,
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
        if row(ui, cut_top(&mut page, 34.0), |ui| {
            mode_tabs(ui, shared.modes.all(), &mut setup.mode)
        }) {
            setup = shared.setup(shared.modes.get(&setup.mode));
        }
        let mode = shared.modes.get(&setup.mode);
        let mut side = cut_left(&mut page, 246.0);
        let own = cut_bottom(&mut side, 290.0);
        card(ui, side, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for option in mode.options.iter().filter(|option| option.splits_tables) {
                caption(ui, &option.label);
                let choices = option.choices.iter();
                let choices: Vec<_> =
                    choices.map(|choice| (choice.label.as_str(), choice.id.clone())).collect();
                let value = setup.options.entry(option.id.clone()).or_default();
                ui.horizontal(|ui| segments(ui, &option.label, value, &choices));
                ui.add_space(8.0);
            }
        });
        if setup != self.setup {
            *self = Self::of(shared, setup.clone());
        }
        let own_best = card(ui, own, |ui| self.own_results(ui));
        let intent = match card(ui, page, |ui| leaderboard(ui, self.leaderboard.get(), Some(mode)))
            .or(own_best)
        {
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
        let rest = UiBuilder::new().max_rect(ui.available_rect_before_wrap());
        history_plot(&mut ui.new_child(rest), &scores);
        watch.inner.clicked().then_some(RowAction::Watch(best.id))
    }
}
