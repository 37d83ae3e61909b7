//! The ladder's standings. A long table turns its pages by itself.

use std::time::Duration;

use web_time::Instant;

use crate::{
    connection::model::{self, LadderRow, Seat},
    text::{digits, format},
    ui::prelude::*,
};

const PAGE_TIME: Duration = Duration::from_secs(8);
const MIN_ROWS: usize = 5;

#[derive(Default)]
pub struct TablePages {
    first_row: usize,
    turned_at: Option<Instant>,
}

impl TablePages {
    /// Shows as many bots as fit in a card of `height`. Those on `seats` wear their badges.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bots: &[LadderRow],
        seats: &[Seat],
        height: f32,
        now: Instant,
    ) {
        if bots.is_empty() {
            caption(ui, tr!("ladder-empty"));
        }
        // The card's caption and the button that turns the page take the height of two rows.
        let row_height = control_height(ui.ctx()) + size::LINE + 4.0;
        let fitting = ((height / row_height) as usize).saturating_sub(2).max(MIN_ROWS);
        let per_page = bots.len().div_ceil(bots.len().div_ceil(fitting).max(1));
        if self.first_row >= bots.len() {
            self.first_row = 0;
        }
        for (rank, bot) in (1..).zip(bots).skip(self.first_row).take(per_page) {
            bot_row(ui, rank, bot, seats);
        }
        if per_page == bots.len() {
            return;
        }
        let last = bots.len().min(self.first_row + per_page);
        let label = tr!("ladder-page", first = self.first_row + 1, last, count = bots.len());
        let is_pressed = button(label, ()).show_wide(ui, ui.available_width()).is_some();
        let left = PAGE_TIME.saturating_sub(now - *self.turned_at.get_or_insert(now));
        if is_pressed || left.is_zero() {
            *self = Self { first_row: last, turned_at: None };
            ui.ctx().request_repaint();
        }
        ui.ctx().request_repaint_after(left);
    }
}

fn bot_row(ui: &mut Ui, rank: u32, bot: &LadderRow, seats: &[Seat]) {
    let palette = Palette::of(ui.ctx());
    let counts = [
        (tr!("ladder-played"), bot.matches),
        (tr!("ladder-won"), bot.wins),
        (tr!("ladder-drawn"), bot.draws),
        (tr!("ladder-late"), bot.timeouts),
        (tr!("ladder-errors"), bot.errors),
    ];
    let counts = counts.map(|(label, count)| format::named(label, &digits(&count.to_string())));
    let time = bot.answer_p50.map(|time| format::milliseconds(model::duration(Some(time))));
    let rating = |ui: &mut Ui| {
        let mut rating = "–".to_owned();
        if bot.matches > 0 {
            let whole = |number: f64| digits(&(number.round() as i64).to_string());
            rating = whole(bot.elo);
            tag(ui, &format!("±{}", whole(bot.elo_margin)), palette.weak);
        }
        read_as(
            &bold(ui, &rating, font::HEADING),
            &tr!("ladder-row", rank, name = bot.name, rating),
        );
        if bot.offline {
            tag(ui, tr!("ladder-offline"), palette.warning);
        }
    };
    list_row(&dotted(counts.into_iter().chain(time))).tall().show(ui, rating, |ui| {
        rank_label(ui, rank);
        seats
            .iter()
            .find(|seat| seat.player_name == bot.name)
            .map(|seat| seat_badge(ui, SeatMark::of(seats, seat.seat)));
        truncated(
            ui,
            &bot.name,
            font::HEADING,
            if bot.offline { palette.weak } else { palette.text },
        );
    });
}
