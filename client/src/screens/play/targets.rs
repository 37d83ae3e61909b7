//! The scores that a player is up against.

use eframe::egui::Ui;
use snakepit_proto::v1::{GetHistoryRequest, TopScoresRequest};

use super::playfield::figure;
use crate::{net::Pending, session::Session, settings::Table};

/// The record and the player's best, as they stood when the game began.
pub struct Targets {
    asking: Pending<[Option<u32>; 2]>,
    scores: [Option<u32>; 2],
}

impl Targets {
    pub fn new(session: &Session, Table { mode, options }: Table) -> Self {
        let table = TopScoresRequest { mode: mode.clone(), options: options.clone() };
        let history = GetHistoryRequest { player_key: session.player_key(), mode, options };
        let asking = session.server.ask(|server| async move {
            let entries = server.call(server.services()?.games().top_scores(table)).await?.entries;
            let best = server.call(server.services()?.players().get_history(history)).await?.best;
            Ok([entries.first(), best.as_ref()].map(|entry| entry.map(|entry| entry.score)))
        });
        Self { asking, scores: [None; 2] }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // The game is no worse without them, so a failure shows nothing.
        if let Some(Ok(scores)) = self.asking.news() {
            self.scores = scores;
        }
        if self.scores != [None; 2] {
            ui.separator();
        }
        for (label, score) in ["Record", "Your best"].into_iter().zip(self.scores) {
            if let Some(score) = score {
                figure(ui, label, &score.to_string());
            }
        }
    }
}
