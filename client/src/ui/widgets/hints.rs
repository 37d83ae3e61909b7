//! Key hints: pictures of keys, each group followed by what it does.

use eframe::egui::{
    Align2, FontId, Key, Rect, Role, Sense, Stroke, StrokeKind, Vec2, WidgetInfo, vec2,
};

use crate::{
    connection::model::Direction,
    profile::settings::{Control, key_name},
    ui::prelude::*,
};

const CAP_SIDE: f32 = 22.0;
const CAP_GAP: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Hint {
    /// Whose keys these are, if several play at this screen.
    pub seat: Option<SeatMark>,
    pub keys: Vec<Key>,
    pub action: String,
}

impl Hint {
    pub fn new(keys: impl Into<Vec<Key>>, action: impl Into<String>) -> Self {
        Self { seat: None, keys: keys.into(), action: action.into() }
    }

    /// Adds it to a line.
    pub fn show(&self, line: &mut Ui) {
        line.spacing_mut().item_spacing.x = CAP_GAP;
        if let Some(seat) = self.seat {
            seat_badge(line, seat);
        }
        self.keys.iter().for_each(|&key| key_cap(line, key));
        line.add_space(space::TIGHT);
        if !self.action.is_empty() {
            let weak = Palette::of(line.ctx()).weak;
            fitted(line, &self.action, font::NOTE, weak);
        }
        line.add_space(space::MEDIUM);
    }

    fn width(&self, ui: &Ui) -> f32 {
        let badge = self.seat.map_or(0.0, |_| size::BADGE + CAP_GAP);
        let caps: f32 = self.keys.iter().map(|&key| cap_width(ui, key) + CAP_GAP).sum();
        badge + caps + text_width(ui, &self.action, font::NOTE) + space::LARGE + CAP_GAP
    }
}

/// Shows hints in the middle of the next line. To fit, it leaves out the second set of steering keys,
/// then the words after each player's keys, and then whole hints. The first and the last go last.
pub fn hint_line(ui: &mut Ui, mut hints: Vec<Hint>) {
    let line = next_rect(ui, size::LINE);
    let width =
        |hints: &[Hint]| hints.iter().map(|hint| hint.width(ui)).sum::<f32>() - space::MEDIUM;
    let fits = |hints: &[Hint]| width(hints) <= line.width();
    if !fits(&hints) {
        for hint in &mut hints {
            match hint.seat {
                Some(_) if !hint.keys.is_empty() => hint.action.clear(),
                _ => hint.keys.truncate(Control::STEERING.len()),
            }
        }
    }
    while !fits(&hints) && !hints.is_empty() {
        let last = hints.len() - 1;
        hints.remove(if last > 1 && hints[last - 1].seat.is_none() { last - 1 } else { last });
    }
    let margin = (line.width() - width(&hints)) / 2.0;
    let line = &mut row(ui, line.with_min_x(line.left() + margin));
    hints.iter().for_each(|hint| hint.show(line));
}

fn arrow_of(key: Key) -> Option<(Direction, &'static str)> {
    match key {
        Key::ArrowUp => Some((Direction::Up, tr!("key-arrow-up"))),
        Key::ArrowLeft => Some((Direction::Left, tr!("key-arrow-left"))),
        Key::ArrowDown => Some((Direction::Down, tr!("key-arrow-down"))),
        Key::ArrowRight => Some((Direction::Right, tr!("key-arrow-right"))),
        _ => None,
    }
}

fn legend(key: Key) -> &'static str {
    if key == Key::Escape { "Esc" } else { key_name(key) }
}

fn cap_width(ui: &Ui, key: Key) -> f32 {
    let text = arrow_of(key).map_or_else(|| text_width(ui, legend(key), font::NOTE), |_| 0.0);
    (text + space::MEDIUM).max(CAP_SIDE).ceil()
}

fn key_cap(ui: &mut Ui, key: Key) {
    let palette = Palette::of(ui.ctx());
    let (rect, response) =
        ui.allocate_exact_size(vec2(cap_width(ui, key), CAP_SIDE + 1.0), Sense::hover());
    let name = arrow_of(key).map_or(legend(key), |(_, name)| name);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
    let edge = palette.line.lerp_to_gamma(palette.weak, 0.3);
    let face = Rect::from_min_max(rect.min, rect.max - Vec2::Y * 2.0);
    let painter = ui.painter();
    painter.rect_filled(rect, 5, edge);
    painter.rect(face, 5, palette.raised, Stroke::new(1.0, edge), StrokeKind::Inside);
    if let Some((direction, _)) = arrow_of(key) {
        paint_icon(painter, face.shrink(space::TIGHT), Icon::Arrow(direction), palette.text);
    } else {
        let font = FontId::proportional(font::NOTE);
        painter.text(face.center(), Align2::CENTER_CENTER, name, font, palette.text);
    }
}
