//! Who plays, how they stand, and how they died.

use std::cmp::Reverse;

use eframe::egui::{
    Color32, Label, Response, RichText, Role, Sense, Stroke, Vec2, WidgetInfo, vec2,
};

use super::rounds::round_stars;
use crate::{
    connection::{
        model::{Fate, Frame, Player, Seat},
        wording,
    },
    session::Outcome,
    text::format,
    ui::{INK, Lettering, health_gauge, prelude::*, seat_name, team_name},
};

/// With less left of a line, the name needs it all.
const MIN_WIDTH_FOR_TAGS: f32 = 110.0;

/// The players of a frame with their names, as the player on the seat `own` sees them.
#[derive(Clone, Copy)]
pub struct Roster<'a> {
    pub frame: &'a Frame,
    pub seats: &'a [Seat],
    pub own: Option<u32>,
}

impl<'a> Roster<'a> {
    /// All players, the leader first. Team-mates stand together.
    pub fn ranked(self) -> Vec<&'a Player> {
        let all = &self.frame.players;
        let mut players = Vec::from_iter(all);
        if self.frame.round.is_some() {
            let team_wins = |team| {
                all.iter().filter(|mate| mate.team == team).map(|mate| mate.rounds_won).max()
            };
            players.sort_by_key(|player| {
                let own = Reverse((player.rounds_won, player.score));
                (Reverse(team_wins(player.team)), player.team, player.place, own)
            });
        } else {
            players.sort_by_key(|player| {
                let lasted = player.fate.as_ref().map_or(u32::MAX, |fate| fate.turn);
                let length = player.health.map(|_| player.length);
                (!has_won(player), player.place, Reverse((lasted, player.score, length)))
            });
        }
        players
    }

    /// The first `count` of the ranking. The reader is always one of them.
    pub fn leaders(self, count: usize) -> Vec<&'a Player> {
        let mut players = self.ranked();
        let place = players.iter().position(|player| Some(player.seat) == self.own);
        if let Some(place) = place.filter(|&place| count > 0 && place >= count) {
            players.swap(count - 1, place);
        }
        players.truncate(count);
        players
    }

    /// A line for each player, the leader first.
    pub fn standings(self, ui: &mut Ui) {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for team in self.ranked().chunk_by(|one, next| one.team == next.team) {
                team_heading(ui, team[0].team);
                team.iter().for_each(|player| self.standing(ui, player));
            }
        });
    }

    /// One player's name, score and state.
    pub fn standing(self, ui: &mut Ui, player: &Player) {
        let line = &mut line_from_right(ui, size::LINE);
        if !line.is_rect_visible(line.max_rect()) {
            return;
        }
        let palette = Palette::of(ui.ctx());
        let name = seat_name(self.seats, player.seat);
        let is_own = self.own == Some(player.seat);
        let is_out = player.knockout.is_some() || (player.fate.is_some() && !has_won(player));
        let colour = if is_out { palette.weak } else { palette.text };
        if is_own {
            line.painter().rect_filled(line.max_rect(), radius::CONTROL, palette.raised);
        }
        line.spacing_mut().item_spacing.x = space::TIGHT + 2.0;
        line.add_space(space::TIGHT);
        if let Some(round) = &self.frame.round {
            round_stars(line, round, player, &name);
            truncated(line, &format::number(player.score), font::SMALL, colour);
        } else {
            let is_bot = self.seats.get(player.seat as usize).is_some_and(|seat| seat.bot);
            let role = is_own.then(|| tr!("seat-you")).or(is_bot.then(|| tr!("seat-bot")));
            state(line, player, role, colour);
        }
        let left = &mut rest_of(line);
        left.add_space(2.0);
        let badge = seat_badge(left, SeatMark::of(self.seats, player.seat)).rect;
        if player.team > 0 {
            let ring = Stroke::new(3.0, palette.team(player.team));
            left.painter().circle_stroke(badge.center(), size::BADGE / 2.0, ring);
        }
        fitted(left, &name, font::SMALL, colour);
    }

    /// The players whose games have ended, the latest first.
    pub fn latest_fates(self) -> Vec<(u32, &'a Fate)> {
        let players = self.frame.players.iter();
        let mut fates =
            Vec::from_iter(players.filter_map(|player| Some((player.seat, player.fate.as_ref()?))));
        fates.sort_by_key(|(_, fate)| Reverse(fate.turn));
        fates
    }

    /// A line of the feed that tells how each player's game ended.
    pub fn feed_line(self, ui: &mut Ui, seat: u32, fate: &Fate) {
        ui.horizontal_top(|ui| {
            seat_badge(ui, SeatMark::of(self.seats, seat));
            let text = RichText::new(fate_line(self.seats, seat, fate)).size(font::NOTE).weak();
            ui.add(Label::new(text).wrap());
        });
    }

    /// Who has won the contest, once that is settled.
    pub fn outcome(self) -> Option<String> {
        let own = self.frame.players.iter().find(|player| Some(player.seat) == self.own);
        Some(match Outcome::of(self.frame)? {
            Outcome::Nobody => tr!("outcome-nobody").into(),
            Outcome::Draw => tr!("outcome-draw").into(),
            Outcome::Team(team) if own.is_some_and(|own| own.team == team) => {
                tr!("outcome-own-team").into()
            }
            Outcome::Team(team) => tr!("outcome-team", team = team_name(team)),
            Outcome::Seat(seat) if Some(seat) == self.own => tr!("outcome-you").into(),
            Outcome::Seat(seat) => tr!("outcome-player", name = seat_name(self.seats, seat)),
        })
    }
}

fn has_won(player: &Player) -> bool {
    player.place == 1 || player.fate.as_ref().is_some_and(|fate| fate.won)
}

/// The score and the marks beside it, from right to left.
fn state(line: &mut Ui, player: &Player, role: Option<&str>, colour: Color32) {
    let palette = Palette::of(line.ctx());
    // Where there is health, all who live have the same score, so the length says more.
    let health = player.health.filter(|_| player.fate.is_none());
    health.into_iter().for_each(|health| health_bar(line, health));
    let figure = if health.is_some() { player.length } else { player.score };
    truncated(line, &format::number(figure), font::SMALL, colour);
    if has_won(player) {
        icon(line, Icon::Star, palette.accent);
    } else if player.fate.is_some() {
        icon(line, Icon::Cross, palette.weak);
    }
    let is_starving = player.fate.is_none() && player.starves_in.is_some() && health.is_none();
    let tags = [
        is_starving.then(|| (tr!("seat-starving").to_owned(), palette.danger)),
        (player.kills > 0).then(|| (tr!("seat-kills", kills = player.kills), palette.weak)),
        role.map(|role| (role.to_owned(), palette.accent)),
    ];
    for (text, colour) in tags.into_iter().flatten() {
        if line.available_width() > MIN_WIDTH_FOR_TAGS {
            tag(line, &text, colour);
        }
    }
}

/// A seat's letter on its colour, as its snake wears them.
pub fn seat_badge(ui: &mut Ui, mark: SeatMark) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size::BADGE), Sense::hover());
    let painter = ui.painter();
    painter.circle_filled(rect.center(), size::BADGE / 2.0, mark.colour);
    let letter = Lettering::new(painter, &mark.letter.to_string(), font::NOTE);
    letter.bold(painter, rect.center(), INK);
    response
}

/// A line with a team's colour and name. Team 0 is no team, and shows nothing.
pub fn team_heading(ui: &mut Ui, team: u32) {
    if team > 0 {
        let line = &mut line(ui, size::BADGE);
        let (rect, _) = line.allocate_exact_size(vec2(size::BADGE, space::SMALL), Sense::hover());
        line.painter().rect_filled(rect, 4, Palette::of(ui.ctx()).team(team));
        bold(line, team_name(team), font::NOTE);
    }
}

/// A gauge with its number on it.
fn health_bar(ui: &mut Ui, health: u32) {
    let (rect, response) = ui.allocate_exact_size(vec2(size::FINGER, space::LARGE), Sense::hover());
    let name = tr!("health-is", health);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    response.on_hover_text(name);
    let painter = ui.painter();
    let (share, colour) = health_gauge(health);
    painter.rect_filled(rect, 4, INK.lerp_to_gamma(colour, 0.15));
    let filled = rect.with_max_x(rect.left() + rect.width() * share);
    painter.rect_filled(filled, 4, INK.lerp_to_gamma(colour, 0.6));
    let number = Lettering::new(painter, &health.to_string(), font::NOTE);
    number.bold(painter, rect.center(), Color32::WHITE);
}

/// How a player's game ended, as a sentence with their name.
pub fn fate_line(seats: &[Seat], seat: u32, fate: &Fate) -> String {
    wording::fate(fate, &seat_name(seats, seat), &other_name(seats, fate))
}

pub(super) fn other_name(seats: &[Seat], fate: &Fate) -> String {
    fate.by_seat.map(|other| seat_name(seats, other)).unwrap_or_default()
}
