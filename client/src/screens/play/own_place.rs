//! Where a player stands whose result has missed the top 10.

use eframe::egui::Ui;

use crate::{
    connection::{
        Polled, calls,
        model::{GameOver, Leaderboard, Setup, TableView, Unranked},
    },
    shared::Shared,
};

#[derive(Default)]
pub struct OwnPlace {
    /// The id of the result, and the table as it was after it.
    asked: Option<(u64, Polled<Leaderboard>)>,
    line: Option<String>,
}

impl OwnPlace {
    /// A failed call only leaves the line out.
    pub fn follow(
        &mut self,
        result: Option<&GameOver>,
        setup: impl Fn() -> Setup,
        shared: &Shared,
    ) {
        let missed = |result: &&GameOver| result.unranked() == Unranked::OutsideTopTen;
        let Some(id) = result.filter(missed).map(|result| result.result_id) else {
            *self = Self::default();
            return;
        };
        self.asked.take_if(|(asked, _)| *asked != id);
        let (_, table) = self.asked.get_or_insert_with(|| {
            let call = calls::leaderboard(setup(), TableView::default(), shared.player_key());
            (id, shared.server.ask(call))
        });
        self.line = table.value().and_then(|table| table.own.as_ref()).map(|(place, best)| {
            if best.id == id {
                tr!("results-place", place)
            } else {
                tr!("results-best-place", place)
            }
        });
    }

    pub fn show(&self, ui: &mut Ui) {
        if let Some(line) = &self.line {
            ui.label(line);
        }
    }
}
