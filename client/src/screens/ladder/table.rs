//! The ladder's standings, as large as they fit. A long table turns its pages by itself.

use std::{ops::Range, time::Duration};

use eframe::egui::{Align, Label, Layout, Rect, RichText, Ui, vec2};
use web_time::Instant;

use crate::{
    connection::model::{self, LadderRow, Seat},
    text::{digits, format},
    ui::{
        Palette, big_text,
        widgets::{Edge, Form, button, fit, fit_line, from_right, read_as, row, seat_badge},
    },
};

const PAGE_TIME: Duration = Duration::from_secs(8);
const ROW_HEIGHTS: Range<f32> = 28.0..54.0;
const PHONE_ROW_HEIGHT: f32 = 46.0;
const TITLES_HEIGHT: f32 = 20.0;
const PAGER_HEIGHT: f32 = 30.0;
const RATING_WIDTH: f32 = 104.0;
const COLUMN_WIDTH: f32 = 50.0;
/// For the rank, the badge and the name. The last columns give way to it.
const LEAST_NAME_WIDTH: f32 = 170.0;

pub struct Pages {
    first_row: usize,
    turned_at: Instant,
}

impl Pages {
    pub fn new(now: Instant) -> Self {
        Self { first_row: 0, turned_at: now }
    }

    /// Shows the button that turns the page before its time. Gives the rows on the present one.
    fn show(
        &mut self,
        ui: &mut Ui,
        line: Rect,
        fit: usize,
        rows: usize,
        now: Instant,
    ) -> Range<usize> {
        if now - self.turned_at >= PAGE_TIME {
            self.turn(fit, now);
        }
        if self.first_row >= rows {
            self.first_row = 0;
        }
        let page = self.first_row..rows.min(self.first_row + fit);
        let label = tr!("ladder-page", first = page.start + 1, last = page.end, count = rows);
        if row(ui, line, |ui| button(ui, &label, line.size())).clicked() {
            self.turn(fit, now);
        }
        ui.ctx().request_repaint_after(PAGE_TIME.saturating_sub(now - self.turned_at));
        page
    }

    fn turn(&mut self, fit: usize, now: Instant) {
        (self.first_row, self.turned_at) = (self.first_row + fit, now);
    }
}

/// The figures beside the rating, with their titles, the most telling first.
fn figures(bot: &LadderRow) -> [(&'static str, String); 6] {
    let time = bot.answer_p50.map(|time| format::milliseconds(model::duration(Some(time))));
    [
        (tr!("ladder-played"), digits(&bot.matches.to_string())),
        (tr!("ladder-won"), digits(&bot.wins.to_string())),
        (tr!("ladder-late"), digits(&bot.timeouts.to_string())),
        (tr!("ladder-errors"), digits(&bot.errors.to_string())),
        (tr!("ladder-drawn"), digits(&bot.draws.to_string())),
        (tr!("time"), time.unwrap_or_default()),
    ]
}

/// Fills the rest of a card. Those who are on `seats` wear their badges.
pub fn show(ui: &mut Ui, bots: &[LadderRow], seats: &[Seat], pages: &mut Pages, now: Instant) {
    if Form::of(ui.ctx()).is_phone() {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, bot) in bots.iter().enumerate() {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), PHONE_ROW_HEIGHT));
            let (upper, lower) = stripe(ui, line, index).split_top_bottom_at_fraction(0.58);
            name_and_rating(ui, upper, index, bot, seats, 17.0);
            let figures =
                figures(bot).map(|(title, value)| tr!("named-value", name = title, value));
            let text = RichText::new(figures[..4].join("   ")).size(12.0).weak();
            row(ui, lower, |ui| ui.add(Label::new(text).truncate()));
        }
        return;
    }
    let mut area = ui.available_rect_before_wrap();
    let mut titles = area.with_max_y(area.top() + TITLES_HEIGHT).shrink2(vec2(6.0, 0.0));
    area.min.y += TITLES_HEIGHT + 2.0;
    let count = ((titles.width() - LEAST_NAME_WIDTH - RATING_WIDTH) / COLUMN_WIDTH) as usize;
    let title = |ui: &Ui, text, width| fit(ui, text, 14.0, vec2(width - 4.0, 0.0)).weak().text();
    for (text, _) in figures(&LadderRow::default()).iter().take(count).rev() {
        figure(ui, &mut titles, title(ui, text, COLUMN_WIDTH));
    }
    figure(ui, &mut titles, title(ui, tr!("ladder-rating"), RATING_WIDTH));

    let mut page = 0..bots.len();
    if area.height() < ROW_HEIGHTS.start * bots.len() as f32 {
        let pager = Form::Desktop.cut(&mut area, Edge::Bottom, PAGER_HEIGHT);
        let fit = ((area.height() / ROW_HEIGHTS.start) as usize).max(1);
        page =
            pages.show(ui, pager, bots.len().div_ceil(bots.len().div_ceil(fit)), bots.len(), now);
    }
    let height = (area.height() / page.len().max(1) as f32).floor().min(ROW_HEIGHTS.end);
    for (position, index) in page.enumerate() {
        let corner = area.min + vec2(0.0, height * position as f32);
        let mut line = stripe(ui, Rect::from_min_size(corner, vec2(area.width(), height)), index);
        for (_, value) in figures(&bots[index]).iter().take(count).rev() {
            figure(
                ui,
                &mut line,
                RichText::new(value).size(if value.chars().count() > 4 { 13.0 } else { 17.0 }),
            );
        }
        name_and_rating(ui, line, index, &bots[index], seats, (height * 0.6).min(25.0).floor());
    }
}

/// Shades every other row, and gives the part for its content.
fn stripe(ui: &Ui, line: Rect, index: usize) -> Rect {
    if index.is_multiple_of(2) {
        ui.painter().rect_filled(line, 8, ui.visuals().faint_bg_color);
    }
    line.shrink2(vec2(6.0, 0.0))
}

/// Takes a column off the right of `line`.
fn figure(ui: &mut Ui, line: &mut Rect, text: RichText) {
    from_right(ui, *line).add(Label::new(text).extend());
    line.max.x -= COLUMN_WIDTH;
}

fn name_and_rating(
    ui: &mut Ui,
    line: Rect,
    index: usize,
    bot: &LadderRow,
    seats: &[Seat],
    size: f32,
) {
    let (palette, rank) = (Palette::of(ui.ctx()), index + 1);
    let medal = if rank <= 3 { palette.accent } else { palette.weak };
    let (rank_cell, rest) = line.split_left_right_at_x(line.left() + size * 1.2);
    big_text(&mut from_right(ui, rank_cell), &rank.to_string(), size - 2.0, medal);

    let ui = &mut from_right(ui, rest.with_min_x(rest.left() + 8.0));
    ui.spacing_mut().item_spacing.x = 5.0;
    let mut rating = "–".to_owned();
    if bot.matches > 0 {
        rating = digits(&format!("{:.1}", bot.rating));
        let doubt = format!("±{}", digits(&format!("{:.1}", bot.uncertainty)));
        ui.label(RichText::new(&doubt).size(14.0).weak());
    }
    let shown = big_text(ui, &rating, size, palette.text);
    read_as(&shown, &tr!("ladder-row", rank, name = bot.name, rating));
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        match seats.iter().find(|seat| seat.player_name == bot.name) {
            Some(seat) => _ = seat_badge(ui, seat.seat),
            None => ui.add_space(25.0),
        }
        fit_line(ui, &bot.name, size).show(ui);
    });
}
