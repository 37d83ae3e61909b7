//! What the server knows of the player's earlier games: the scores and times to beat, and the save.

use std::time::Duration;

use eframe::egui::Context;

use super::splits::Splits;
use crate::{
    connection::{
        Polled, Server, calls,
        model::{Frame, History, KeptGames, Leaderboard, MAP, TableView},
    },
    profile::Profile,
    session::Session,
    text::format,
    ui::prelude::medal_name,
};

/// Each is asked for once, when the screen opens. A call that fails only leaves its figure out.
#[derive(Default)]
pub struct Targets {
    record: Option<Polled<Leaderboard>>,
    history: Option<Polled<History>>,
    kept: Option<Polled<KeptGames>>,
    earns_medals: bool,
    pub has_save: bool,
    pub splits: Option<Splits>,
}

impl Targets {
    pub fn ask(session: &Session, profile: &Profile) -> Self {
        let server = profile.server();
        let kept = session.can_save().then(|| server.ask(calls::profile(profile.player_key())));
        if session.room.is_some() || session.options.contains_key(MAP) {
            return Self { kept, ..Self::default() };
        }
        let table = calls::leaderboard(session.setup(), TableView::default(), String::new());
        Self {
            record: Some(server.ask(table)),
            history: Some(server.ask(calls::history(profile.player_key(), session.setup()))),
            kept,
            earns_medals: session.race.is_none(),
            has_save: false,
            splits: session.mode.has_maps.then(|| Splits::new(session)),
        }
    }

    pub fn update(&mut self, ctx: &Context, server: &Server, board_revision: u32) {
        self.has_save |=
            self.kept.as_mut().and_then(Polled::value).is_some_and(|kept| kept.has_save);
        if let Some(splits) = &mut self.splits {
            splits.update(
                ctx,
                server,
                self.history.as_mut().and_then(Polled::value),
                board_revision,
            );
        }
    }

    /// Whether the player had a result on this leaderboard before the game.
    pub fn had_a_best(&mut self) -> bool {
        self.history.as_mut().and_then(Polled::value).is_some_and(|history| history.best.is_some())
    }

    /// The figures to show beside the field, with their labels.
    pub fn figures(&mut self, frame: &Frame, interval: Duration) -> Vec<(&'static str, String)> {
        let history = self.history.as_mut().and_then(Polled::value);
        let medals = history.and_then(|history| history.medals.as_ref());
        let medal = medals.filter(|medals| self.earns_medals && medals.next_score > 0);
        let medal = medal.map(|own| (medal_name(own.next()), format::number(own.next_score)));
        let best = history.and_then(|history| history.best.as_ref());
        let record =
            self.record.as_mut().and_then(Polled::value).and_then(|table| table.entries.first());
        let scores = [(tr!("play-record"), record), (tr!("play-your-best"), best)].into_iter();
        let scores =
            scores.filter_map(|(label, entry)| Some((label, format::number(entry?.score))));
        let stage = self.splits.as_ref().and_then(|splits| splits.figure(interval * frame.turn));
        stage.into_iter().chain(scores).chain(medal).collect()
    }
}
