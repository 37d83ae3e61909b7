//! The scores that a player is up against.

use eframe::egui::Ui;

use super::playfield::figure;
use crate::{
    connection::{
        Polled, calls,
        model::{History, Leaderboard, MAP, PRACTICE, Setup, TableView},
    },
    shared::Shared,
    text::format,
};

/// The record and the player's best, as they stood when the match began.
pub struct ScoresToBeat {
    leaderboard: Polled<Leaderboard>,
    history: Polled<History>,
}

impl ScoresToBeat {
    /// `None` where a single map is played, whose score compares with nothing.
    pub fn of(shared: &Shared, setup: Setup) -> Option<Self> {
        let is_whole = !setup.options.contains_key(PRACTICE) && !setup.options.contains_key(MAP);
        is_whole.then(|| Self {
            leaderboard: shared.server.ask(calls::leaderboard(
                setup.clone(),
                TableView::default(),
                String::new(),
            )),
            history: shared.server.ask(calls::history(shared.player_key(), setup)),
        })
    }

    /// The match is no worse without them, so a failed call only leaves its score out.
    pub fn get(&mut self) -> Vec<(&'static str, u32)> {
        let record = self.leaderboard.value().and_then(|table| table.entries.first());
        let best = self.history.value().and_then(|history| history.best.as_ref());
        let labelled = [(tr!("play-record"), record), (tr!("play-your-best"), best)].into_iter();
        labelled.filter_map(|(label, entry)| Some((label, entry?.score))).collect()
    }
}

pub fn show(ui: &mut Ui, scores: &[(&str, u32)]) {
    if !scores.is_empty() {
        ui.separator();
    }
    for (label, score) in scores {
        figure(ui, label, &format::number(*score));
    }
}
