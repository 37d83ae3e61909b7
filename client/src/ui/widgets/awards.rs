//! Medals, stars and badges.

use std::time::Duration;

use eframe::egui::{Align, Color32, Label, Layout, Painter, Rect, RichText, Vec2};

use crate::{
    connection::{
        model::{Badge, Medal, Star, StarKind, TableMedals},
        wording,
    },
    text::format,
    ui::{palette::MEDALS, prelude::*},
};

const ALL_MEDALS: [Medal; 3] = [Medal::Bronze, Medal::Silver, Medal::Gold];

/// Such as "Silver medal". Empty for no medal.
pub fn medal_name(medal: Medal) -> &'static str {
    match medal {
        Medal::Unspecified => "",
        Medal::Bronze => tr!("medal-bronze"),
        Medal::Silver => tr!("medal-silver"),
        Medal::Gold => tr!("medal-gold"),
    }
}

/// Paints the three medals side by side into `rect`. Those above `held` are only hinted at.
pub fn paint_medals(painter: &Painter, rect: Rect, held: Medal) {
    let side = rect.height().min(rect.width() / 3.0);
    for (index, (medal, colour)) in ALL_MEDALS.into_iter().zip(MEDALS).enumerate() {
        let centre = rect.left_center() + Vec2::X * side * (index as f32 + 0.5);
        if medal <= held {
            paint_icon(
                painter,
                Rect::from_center_size(centre, Vec2::splat(side)),
                Icon::Medal,
                colour,
            );
        } else {
            painter.circle_stroke(
                centre + Vec2::Y * 0.15 * side,
                0.3 * side,
                (1.0, Palette::of(painter.ctx()).weak),
            );
        }
    }
}

/// What the next medal takes. `score` is what the player has towards it, if anything.
pub fn next_medal(medals: &TableMedals, score: Option<u32>) -> String {
    let points = medals.next_score.saturating_sub(score.unwrap_or(0));
    match (medals.next(), medals.scores.is_empty(), score.is_some() && points > 0) {
        (Medal::Unspecified, ..) => tr!("medal-all").into(),
        (Medal::Bronze, true, _) => tr!("medal-beat-easy").into(),
        (Medal::Silver, true, _) => tr!("medal-beat-medium").into(),
        (Medal::Gold, true, _) => tr!("medal-beat-hard").into(),
        (Medal::Bronze, _, true) => tr!("medal-more-bronze", points),
        (Medal::Silver, _, true) => tr!("medal-more-silver", points),
        (Medal::Gold, _, true) => tr!("medal-more-gold", points),
        (next, ..) => tr!("medal-at", medal = medal_name(next), points = medals.next_score),
    }
}

/// A line with the medals of a table, and what the next takes.
pub fn medal_line(ui: &mut Ui, medals: &TableMedals, score: Option<u32>) {
    let colour = Palette::of(ui.ctx()).text;
    marked_line(ui, 3.0, &next_medal(medals, score), colour, |painter, rect| {
        // A medal hangs low under its ribbon, so this lifts its disc to the text.
        paint_medals(painter, rect.translate(-0.15 * rect.height() * Vec2::Y), medals.medal());
    });
}

/// A line that announces a medal.
pub fn new_medal_line(ui: &mut Ui, medal: Medal) {
    let colour = ALL_MEDALS.into_iter().zip(MEDALS).find(|&(own, _)| own == medal);
    let colour = colour.map_or(Color32::WHITE, |(_, colour)| colour);
    let text = tr!("medal-new", medal = medal_name(medal));
    icon_line(ui, Icon::Medal, colour, &text, Palette::of(ui.ctx()).accent);
}

pub fn paint_stars(painter: &Painter, rect: Rect, stars: &[Star]) {
    let side = rect.height();
    let first = rect.center() - Vec2::X * side * (stars.len() as f32 - 1.0) / 2.0;
    for (index, star) in stars.iter().enumerate() {
        let place =
            Rect::from_center_size(first + Vec2::X * side * index as f32, Vec2::splat(side));
        paint_icon(painter, place, Icon::Star, star_colour(painter.ctx(), star.earned));
    }
}

fn star_colour(ctx: &Context, is_earned: bool) -> Color32 {
    let palette = Palette::of(ctx);
    if is_earned { palette.accent } else { palette.panel.lerp_to_gamma(palette.weak, 0.3) }
}

/// A line for each star, which says what it takes. `result_id` marks those that it has just earned.
pub fn star_lines(ui: &mut Ui, stars: &[Star], result_id: Option<u64>) {
    let palette = Palette::of(ui.ctx());
    for star in stars {
        let count = star.value;
        let task = match star.kind() {
            StarKind::Unspecified => continue,
            StarKind::Cleared => tr!("star-cleared").into(),
            StarKind::Within => {
                tr!("star-within", time = format::clock(Duration::from_secs(count.into())))
            }
            StarKind::FewTurns => tr!("star-few-turns", count),
            StarKind::Length => tr!("star-length", count),
            StarKind::NoSparePoison => tr!("star-no-spare-poison").into(),
            StarKind::NoSpareGate => tr!("star-no-spare-gate").into(),
            StarKind::NoLifeLost => tr!("star-no-life-lost").into(),
            StarKind::AllPowerUps => tr!("star-all-power-ups").into(),
            StarKind::FewBombs => tr!("star-few-bombs", count),
        };
        let (text, colour) = match (star.earned, result_id == Some(star.result_id)) {
            (true, true) => (tr!("award-new", what = task), palette.accent),
            (true, false) => (tr!("award-done", what = task), palette.text),
            (false, _) => (task, palette.weak),
        };
        icon_line(ui, Icon::Star, star_colour(ui.ctx(), star.earned), &text, colour);
    }
}

/// A badge's title, and below it what earns the badge.
pub fn badge_lines(ui: &mut Ui, badge: &Badge, is_new: bool) {
    let palette = Palette::of(ui.ctx());
    let title = wording::badge_title(badge);
    let (icon, text, colour) = match badge.earned {
        true if is_new => (Icon::Trophy, tr!("badges-new", title), palette.accent),
        true => (Icon::Trophy, title, palette.accent),
        false => (Icon::Lock, title, palette.text),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        icon_line(ui, icon, if badge.earned { colour } else { palette.weak }, &text, colour);
        let how = RichText::new(wording::badge_description(badge)).size(font::NOTE).weak();
        ui.add(Label::new(how).wrap());
    });
}

pub fn icon_line(ui: &mut Ui, icon: Icon, icon_colour: Color32, text: &str, colour: Color32) {
    marked_line(ui, 1.0, text, colour, |painter, rect| {
        paint_icon(painter, rect, icon, icon_colour)
    });
}

/// A text that wraps, after a picture that is `icons` icons wide.
fn marked_line(
    ui: &mut Ui,
    icons: f32,
    text: &str,
    colour: Color32,
    paint: impl FnOnce(&Painter, Rect),
) {
    let picture = Vec2::new(icons, 1.0) * size::BADGE;
    let text = RichText::new(text).size(font::SMALL).color(colour);
    let line = Vec2::new(ui.available_width(), size::BADGE);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Min), |ui| {
        ui.set_min_width(line.x);
        let (_, rect) = ui.allocate_space(picture);
        paint(ui.painter(), rect);
        ui.add(Label::new(text).wrap());
    });
}
