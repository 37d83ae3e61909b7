//! What a result has earned, what the player can reach next, and the celebration of anything new.

use std::time::Duration;

use eframe::egui::{Event, Id, LayerId, Order};
use web_time::Instant;

use crate::{
    connection::{
        Queries, calls,
        model::{DAY, GameOver, History, MAP, Progress, Star, TableMedals, Unranked},
    },
    profile::Profile,
    screens::daily,
    session::Session,
    text::format,
    ui::{
        prelude::*,
        sound::{self, Cue},
    },
};

const CELEBRATION: Duration = Duration::from_millis(2000);

/// The player's standing after a result.
pub struct Rewards<'a> {
    result: &'a GameOver,
    session: &'a Session,
    history: History,
    progress: Progress,
}

impl<'a> Rewards<'a> {
    /// Asks the server, once the result is stored. Gives `None` until it has answered.
    pub fn ask(session: &'a Session, profile: &Profile, queries: &mut Queries) -> Option<Self> {
        let result = session.result().filter(|result| result.result_id != 0)?;
        if session.is_local_multiplayer() || session.options.contains_key(MAP) {
            return None;
        }
        let history = queries.value(calls::history(profile.player_key(), session.setup()));
        let progress = queries.value(calls::progress(profile.player_key()));
        Some(Self { result, session, history: history?, progress: progress? })
    }

    fn is_new(&self, result_id: u64) -> bool {
        result_id == self.result.result_id
    }

    fn new_medal(&self) -> Option<&TableMedals> {
        self.history.medals.as_ref().filter(|medals| self.is_new(medals.result_id))
    }

    fn new_stars(&self) -> usize {
        let stars = self.history.stages.iter().flat_map(|stage| &stage.stars);
        stars.filter(|star| self.is_new(star.result_id)).count()
    }

    /// Whether there is cause to celebrate. A first game is always a best, so it takes a game to beat.
    pub fn has_news(&self, had_a_best: bool) -> bool {
        let has_beaten_a_game = had_a_best || self.history.results.len() > 1;
        (self.result.personal_best && has_beaten_a_game)
            || self.new_medal().is_some()
            || self.new_stars() > 0
            || self.progress.badges.iter().any(|badge| self.is_new(badge.result_id))
    }

    /// The stars of the stage that was played by itself.
    fn stage_stars(&self) -> Option<&[Star]> {
        let number = self.session.setup().stage()?;
        Some(&self.history.stages.get(number.checked_sub(1)? as usize)?.stars)
    }

    /// The line to paste to friends, after a daily game that has a result.
    pub fn daily_line(&self, profile: &Profile) -> Option<String> {
        let day = self.session.options.get(DAY)?.parse().ok()?;
        let medal = self.history.medals.as_ref()?.medal();
        let score = self.history.best.as_ref()?.score;
        Some(daily::line_for_friends(day, score, medal, self.progress.daily_streak, &profile.login))
    }

    pub fn show(&self, ui: &mut Ui) {
        let palette = Palette::of(ui.ctx());
        let result = self.result;
        self.new_medal().into_iter().for_each(|medals| new_medal_line(ui, medals.medal()));
        let counts = matches!(
            result.unranked(),
            Unranked::Unspecified
                | Unranked::OutsideTopTen
                | Unranked::Outdone
                | Unranked::NoPoints
        );
        if let Some(medals) = self.history.medals.as_ref().filter(|_| counts) {
            medal_line(ui, medals, Some(result.score));
        }
        match (self.stage_stars(), self.new_stars()) {
            (Some(stars), _) => star_lines(ui, stars, Some(result.result_id)),
            (None, 0) => {}
            (None, count) => {
                icon_line(ui, Icon::Star, palette.accent, &tr!("star-new", count), palette.accent)
            }
        }
        if counts && self.session.options.contains_key(DAY) {
            daily::streak_line(ui, self.progress.daily_streak);
        }
        for badge in self.progress.badges.iter().filter(|badge| self.is_new(badge.result_id)) {
            badge_lines(ui, badge, true);
        }
        if let Some(best) = self.history.best.as_ref().filter(|best| !self.is_new(best.id)) {
            figure(ui, tr!("play-your-best"), &format::number(best.score));
        }
    }
}

/// Confetti over the result, which any key or press ends.
#[derive(Default)]
pub struct Celebration {
    ends: Option<Instant>,
}

impl Celebration {
    /// Begins at the first call.
    pub fn show(&mut self, ctx: &Context, now: Instant) {
        let ends = self.ends.get_or_insert_with(|| {
            sound::play(ctx, [Cue::Fanfare]);
            now + CELEBRATION
        });
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
            )
        };
        if ctx.input(|input| input.raw.events.iter().any(is_press)) {
            *ends = now;
        }
        if now < *ends {
            let painter =
                ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("celebration")));
            confetti(
                &painter,
                ctx.content_rect(),
                1.0 - (*ends - now).div_duration_f32(CELEBRATION),
            );
            ctx.request_repaint();
        }
    }
}
