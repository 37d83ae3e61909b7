//! The daily game: today's or an earlier one, with its top 10.

use jiff::{ToSpan, civil::Date};

use super::{Go, Intent, achievements::row_intent};
use crate::{
    connection::{
        Modes, Queries, calls, chosen,
        model::{DailyGame, Mode, TableView},
    },
    text::format,
    ui::prelude::*,
};

#[derive(Default)]
pub struct Daily {
    /// `None` asks for today's game, which gives way to the next at midnight.
    day: Option<Date>,
    /// The last answer. It stays on screen while another day is asked for.
    shown: Option<DailyGame>,
}

impl Daily {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        player_key: &str,
        queries: &mut Queries,
    ) -> Option<Go> {
        let answer = queries.poll(calls::daily_game(self.day));
        self.shown = answer.clone().and_then(Result::ok).or(self.shown.take());
        let play = self.shown.as_ref().map(|game| {
            // Midnight may have passed since the server last told the date.
            let setup = game.setup.clone();
            let setup = if game.day == game.today { setup.for_today() } else { setup };
            Intent::Start { setup, race: None }.into()
        });
        let play = optional_button(tr!("play"), play).icon(Icon::Play);
        Page::new(ui, tr!("daily"), Go::Back).footer([play]).show(ui, |ui| {
            let Some(game) = self.shown.clone() else {
                card(ui, |ui| loaded(ui, answer));
                return None;
            };
            let mode = modes.get(&game.setup.mode);
            let setup = game.setup.clone();
            let table = queries.poll(calls::leaderboard(
                setup.clone(),
                TableView::default(),
                player_key.into(),
            ));
            let history = queries.value(calls::history(player_key.into(), setup.clone()));
            columns(ui, 0.38, |columns| {
                card(columns.left(), |ui| {
                    self.choose_day(ui, &game);
                    describe(ui, &game, mode);
                    if let Some(best) = history.and_then(|history| history.best) {
                        ui.separator();
                        figure(ui, tr!("daily-best"), &format::number(best.score));
                    }
                });
                let picked = card(columns.right(), |ui| {
                    loaded(ui, table).and_then(|table| leaderboard(ui, &table, mode))
                });
                Some(row_intent(picked?, setup).into())
            })
        })
    }

    fn choose_day(&mut self, ui: &mut Ui, &DailyGame { day, today, .. }: &DailyGame) {
        let name = if day == today { tr!("daily-today").into() } else { format::date(day) };
        let line = &mut line(ui, control_height(ui.ctx()));
        if let Some(step) = stepper(line, tr!("daily-day"), &name, [true, day < today]) {
            self.day = day.checked_add(step.days()).ok().filter(|&wanted| wanted < today);
            ui.ctx().request_repaint();
        }
        caption(ui, if day == today { tr!("daily-open") } else { tr!("daily-over") });
    }
}

fn describe(ui: &mut Ui, game: &DailyGame, mode: &Mode) {
    ui.separator();
    ui.spacing_mut().item_spacing.y = 0.0;
    for option in &mode.options {
        let id = chosen(option, &game.setup.options);
        if let Some(choice) = option.choices.iter().find(|choice| choice.id == id) {
            figure(ui, &option.label, &choice.label);
        }
    }
}
