//! Who plays, how they stand, and how they died.

use std::cmp::Reverse;

use eframe::egui::{
    Color32, Label, Rect, Response, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::{Form, Icon, icons::icon, layout::split_row};
use crate::{
    connection::model::{Fate, Frame, Player, Seat},
    connection::wording,
    text::format,
    ui::{INK, Lettering, Palette, health_gauge, seat_letter, seat_name},
};

const ROW_HEIGHT: f32 = 22.0;
/// With less left of a row, the name needs it all.
const LEAST_WIDTH_FOR_KILLS: f32 = 110.0;
pub const FEED_LINES: usize = 5;

/// A seat's letter on its colour, as its snake wears them.
pub fn seat_badge(ui: &mut Ui, seat: u32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
    let painter = ui.painter();
    painter.circle_filled(rect.center(), 10.0, Palette::of(ui.ctx()).seat(seat));
    Lettering::new(painter, &seat_letter(seat).to_string(), 13.0).bold(painter, rect.center(), INK);
    response
}

/// A row that chooses a seat, with `right` laid out from its right end.
pub fn seat_choice(
    ui: &mut Ui,
    height: f32,
    seat: u32,
    name: &str,
    is_chosen: bool,
    right: impl FnOnce(&mut Ui),
) -> Response {
    let (palette, height) = (Palette::of(ui.ctx()), Form::of(ui.ctx()).target(height));
    let line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
    let response = ui.interact(line, ui.scope_id().with(("seat", seat)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, name));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(line, 8, palette.raised);
    }
    let left = |ui: &mut Ui| {
        ui.add_space(3.0);
        seat_badge(ui, seat);
        ui.add(Label::new(RichText::new(name).size(15.0)).truncate());
    };
    split_row(ui, height, left, |ui| {
        ui.add_space(6.0);
        right(ui);
    });
    response
}

/// Every player with the score, the leader first and the reader's own row marked.
pub fn standings(ui: &mut Ui, frame: &Frame, seats: &[Seat], own: Option<u32>) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for player in ranked(frame) {
            standing(ui, player, seats, own);
        }
    });
}

/// The first `count` of the standings. The reader's own row is always one of them.
pub fn leaders(frame: &Frame, own: Option<u32>, count: usize) -> Vec<&Player> {
    let mut players = ranked(frame);
    let place = players.iter().position(|player| Some(player.seat) == own);
    if let Some(place) = place.filter(|&place| count > 0 && place >= count) {
        players.swap(count - 1, place);
    }
    players.truncate(count);
    players
}

/// One row of the standings.
pub fn standing(ui: &mut Ui, player: &Player, seats: &[Seat], own: Option<u32>) {
    let line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
    if !ui.is_rect_visible(line) {
        ui.allocate_space(line.size());
        return;
    }
    let (name, own) = (seat_name(seats, player.seat), own == Some(player.seat));
    let palette = Palette::of(ui.ctx());
    let won = player.fate.as_ref().is_some_and(|fate| fate.won) || player.place == 1;
    let out = player.fate.is_some() && !won;
    let color = if out { palette.weak } else { palette.text };
    if own {
        ui.painter().rect_filled(line, 11, palette.raised);
    }
    let left = |ui: &mut Ui| {
        seat_badge(ui, player.seat);
        ui.add(Label::new(RichText::new(name).size(15.0).color(color)).truncate());
    };
    split_row(ui, ROW_HEIGHT, left, |ui| {
        ui.add_space(6.0);
        // Where there is health, all who live have the same score.
        let health = player.health.filter(|_| player.fate.is_none());
        if let Some(health) = health {
            health_bar(ui, health);
        }
        let figure = if health.is_some() { player.length } else { player.score };
        ui.label(RichText::new(format::number(figure)).size(15.0).color(color));
        if won {
            icon(ui, Icon::Star, palette.accent);
        } else if out {
            icon(ui, Icon::Cross, palette.weak);
        } else if player.starves_in.is_some() && health.is_none() {
            ui.label(RichText::new(tr!("seat-starving")).small().color(palette.danger));
        }
        if player.kills > 0 && ui.available_width() > LEAST_WIDTH_FOR_KILLS {
            ui.label(RichText::new(tr!("seat-kills", kills = player.kills)).small().weak());
        }
        if own {
            ui.label(RichText::new(tr!("seat-you")).small().color(palette.accent));
        }
    });
}

/// A gauge with its number on it.
fn health_bar(ui: &mut Ui, health: u32) {
    let (rect, response) = ui.allocate_exact_size(vec2(44.0, 16.0), Sense::hover());
    let name = tr!("health-is", health);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    response.on_hover_text(name);
    let (painter, (share, color)) = (ui.painter(), health_gauge(health));
    painter.rect_filled(rect, 4, INK.lerp_to_gamma(color, 0.15));
    let filled = rect.with_max_x(rect.left() + rect.width() * share);
    painter.rect_filled(filled, 4, INK.lerp_to_gamma(color, 0.6));
    Lettering::new(painter, &health.to_string(), 12.0).bold(painter, rect.center(), Color32::WHITE);
}

/// Those who still play come first, by score. The others follow by place, or by how long they lasted.
fn ranked(frame: &Frame) -> Vec<&Player> {
    let mut players: Vec<_> = frame.players.iter().collect();
    players.sort_by_key(|player| {
        let won = player.place == 1 || player.fate.as_ref().is_some_and(|fate| fate.won);
        let lasted = player.fate.as_ref().map_or(u32::MAX, |fate| fate.turn);
        let length = player.health.map(|_| player.length);
        (!won, player.place, Reverse(lasted), Reverse(player.score), Reverse(length))
    });
    players
}

/// The latest ends of players' games with their causes, the newest first.
pub fn death_feed(ui: &mut Ui, frame: &Frame, seats: &[Seat]) {
    let palette = Palette::of(ui.ctx());
    let mut ends: Vec<_> = frame
        .players
        .iter()
        .filter_map(|player| Some((player.seat, player.fate.as_ref()?)))
        .collect();
    ends.sort_by_key(|(_, fate)| Reverse(fate.turn));
    for (seat, fate) in ends.into_iter().take(FEED_LINES) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            seat_badge(ui, seat);
            let text = fate_line(seats, seat, fate);
            ui.add(Label::new(RichText::new(text).size(14.0).color(palette.weak)).wrap());
        });
    }
}

/// How a match ended, as the words that follow the player's name.
pub fn fate_line(seats: &[Seat], seat: u32, fate: &Fate) -> String {
    wording::fate(fate, &seat_name(seats, seat), &other_name(seats, fate))
}

pub(super) fn other_name(seats: &[Seat], fate: &Fate) -> String {
    fate.by_seat.map(|other| seat_name(seats, other)).unwrap_or_default()
}
