//! The daily game: today's or an earlier one, with its top 10.

use eframe::egui::{RichText, Ui};
use jiff::{ToSpan, civil::Date};

use super::Go;
use crate::{
    connection::{
        Polled, calls,
        model::{DailyGame, History, Leaderboard, Mode, ReplaySource, TableView},
    },
    intent::Intent,
    shared::{Shared, chosen},
    text::format,
    ui::{
        Palette, big_text,
        widgets::{
            Edge, Form, RowAction, caption, card, columns, cut_left, fit_line, foot, leaderboard,
            primary_button, read_as, row, split_row, stepper, titled_page,
        },
    },
};

pub struct Daily {
    answer: Polled<DailyGame>,
    /// It stays while another day is asked for.
    shown: Option<Day>,
}

struct Day {
    game: DailyGame,
    leaderboard: Polled<Leaderboard>,
    history: Polled<History>,
}

impl Daily {
    pub fn new(shared: &Shared) -> Self {
        Self { answer: shared.server.poll(calls::daily_game(None)), shown: None }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let (form, (mut page, back)) = (Form::of(ui.ctx()), titled_page(ui, tr!("daily")));
        match self.answer.get() {
            Some(Ok(game)) if self.shown.as_ref().is_none_or(|shown| shown.game != *game) => {
                self.shown = Some(Day::new(shared, game.clone()));
            }
            Some(Err(failure)) if self.shown.is_none() => {
                columns(ui, page, 1.0, |to| {
                    card(to.left(), page, |ui| caption(ui, failure.to_string()))
                });
            }
            _ => {}
        }
        let Some(day) = &mut self.shown else { return back.then_some(Go::Back) };
        let (mode, setup) = (shared.modes.get(&day.game.setup.mode), day.game.setup.clone());
        let pinned = form.is_phone().then(|| form.cut(&mut page, Edge::Bottom, 48.0));
        let mut table = page;
        let side = cut_left(&mut table, 260.0);
        let (mut wanted, mut plays) = (None, false);
        let picked = columns(ui, page, 0.4, |columns| {
            card(columns.left(), side, |ui| {
                wanted = day.date(ui);
                day.describe(ui, mode);
                if !form.is_phone() {
                    let place = foot(ui, 54.0);
                    plays = row(ui, place, |ui| primary_button(ui, tr!("play"), place.size()))
                        .clicked();
                }
            });
            card(columns.right(), table, |ui| leaderboard(ui, day.leaderboard.get(), Some(mode)))
        });
        if let Some(place) = pinned {
            plays = row(ui, place, |ui| primary_button(ui, tr!("play"), place.size())).clicked();
        }
        if let Some(wanted) = wanted {
            // Asked for without its date, today's game gives way to the next at midnight.
            let earlier = Some(wanted).filter(|&wanted| wanted < day.game.today);
            self.answer = shared.server.poll(calls::daily_game(earlier));
        }
        let intent = match picked {
            Some(RowAction::Watch(id)) => Intent::Replay(ReplaySource::Result(id)),
            Some(RowAction::Race(id)) => Intent::Start { setup, race: Some(id) },
            // Midnight may have passed since the server last told the date.
            None if plays && day.game.day == day.game.today => {
                Intent::play(mode, setup.for_today())
            }
            None if plays => Intent::play(mode, setup),
            None => return back.then_some(Go::Back),
        };
        Some(intent.into())
    }
}

impl Day {
    fn new(shared: &Shared, game: DailyGame) -> Self {
        Self {
            leaderboard: shared.server.poll(calls::leaderboard(
                game.setup.clone(),
                TableView::default(),
                shared.player_key(),
            )),
            history: shared.server.poll(calls::history(shared.player_key(), game.setup.clone())),
            game,
        }
    }

    /// Gives the day that the player turns to.
    fn date(&self, ui: &mut Ui) -> Option<Date> {
        let DailyGame { day, today, .. } = self.game;
        let name = if day == today { tr!("daily-today").into() } else { format::date(day) };
        let step = ui.horizontal(|ui| stepper(ui, tr!("daily-day"), &name, day < today)).inner;
        caption(ui, if day == today { tr!("daily-open") } else { tr!("daily-over") });
        if day == today {
            caption(ui, tr!("top-secret"));
        }
        day.checked_add(step?.days()).ok()
    }

    fn describe(&mut self, ui: &mut Ui, mode: &Mode) {
        let palette = Palette::of(ui.ctx());
        ui.separator();
        for option in &mode.options {
            let id = chosen(option, &self.game.setup.options);
            let Some(choice) = option.choices.iter().find(|choice| choice.id == id) else {
                continue;
            };
            let colour = if id == option.default_choice { palette.text } else { palette.accent };
            let name = |ui: &mut Ui| _ = fit_line(ui, &option.label, 16.0).weak().show(ui);
            split_row(ui, 20.0, name, |ui| {
                let shown = ui.label(RichText::new(&choice.label).color(colour));
                read_as(&shown, &tr!("named-value", name = option.label, value = choice.label));
            });
        }
        if let Some(best) = self.history.value().and_then(|history| history.best.as_ref()) {
            ui.separator();
            caption(ui, tr!("daily-best"));
            let score = big_text(ui, &format::number(best.score), 34.0, palette.accent);
            read_as(&score, &format::named(tr!("daily-best"), &format::number(best.score)));
        }
    }
}
