//! The daily game: today's or an earlier one, with its top 10.

use jiff::{ToSpan, civil::Date};

use super::{
    Go, Intent, Place,
    achievements::{challenge_button, row_intent},
};
use crate::{
    connection::{
        Modes, Queries, calls, chosen,
        model::{DailyGame, History, Medal, Mode, TableMedals, TableView},
    },
    profile::{Login, Profile},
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
        profile: &Profile,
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
                profile.player_key(),
            ));
            let history = queries.value(calls::history(profile.player_key(), setup.clone()));
            let progress = queries.value(calls::progress(profile.player_key()));
            let is_secret = table.iter().flatten().any(|table| table.replays_are_secret);
            columns(ui, 0.38, |columns| {
                let own = card(columns.left(), |ui| {
                    self.choose_day(ui, &game);
                    let streak =
                        progress.map(|own| own.daily_streak).filter(|_| game.day == game.today);
                    let go = history.and_then(|history| {
                        own_day(ui, &game, &history, streak, is_secret, profile)
                    });
                    describe(ui, &game, mode);
                    go
                });
                let picked = card(columns.right(), |ui| {
                    loaded(ui, table).and_then(|table| leaderboard(ui, &table, mode))
                });
                picked.map(|row| row_intent(row, setup).into()).or(own)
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

/// The player's medal and best of the day. `streak` is present for today's game.
fn own_day(
    ui: &mut Ui,
    game: &DailyGame,
    history: &History,
    streak: Option<u32>,
    is_secret: bool,
    profile: &Profile,
) -> Option<Go> {
    ui.separator();
    let best = history.best.as_ref();
    history.medals.iter().for_each(|medals| medal_line(ui, medals, best.map(|best| best.score)));
    streak.into_iter().for_each(|streak| streak_line(ui, streak));
    let best = best?;
    figure(ui, tr!("daily-best"), &format::number(best.score));
    let medal = history.medals.as_ref().map(TableMedals::medal).unwrap_or_default();
    if buttons(ui, [button(tr!("daily-copy"), ())]).is_some() {
        copy(
            ui.ctx(),
            line_for_friends(game.day, best.score, medal, streak.unwrap_or(0), &profile.login),
        );
    }
    buttons(ui, (!is_secret).then(|| challenge_button(best.id, |go| go)))
}

pub fn streak_line(ui: &mut Ui, count: u32) {
    let palette = Palette::of(ui.ctx());
    match count {
        0 => icon_line(ui, Icon::Medal, palette.weak, tr!("daily-no-streak"), palette.text),
        _ => icon_line(ui, Icon::Tick, palette.good, &tr!("daily-streak", count), palette.text),
    }
}

/// A result as one line to paste into a chat. It says nothing of the day's options or moves.
pub fn line_for_friends(
    day: Date,
    points: u32,
    medal: Medal,
    streak: u32,
    login: &Login,
) -> String {
    let streak = if streak > 0 { tr!("daily-streak", count = streak) } else { String::new() };
    let link = login.address_for_friends().map(|address| address.link(&Place::Daily.path()));
    let title = tr!("daily-line", date = format::date(day), points);
    dotted([&title, medal_name(medal), &streak, &link.unwrap_or_default()]).replace("  ", " ")
}

pub fn copy(ctx: &Context, line: String) {
    notices::info(ctx, tr!("daily-copied", line));
    ctx.copy_text(line);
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
