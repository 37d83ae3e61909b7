//! A pane for each player at this screen, where one view can't hold them all.

use eframe::egui::{Rect, Stroke, StrokeKind, Ui};

use super::{FieldOptions, FieldView};
use crate::ui::SeatMark;

/// On each side of a pane.
const MARGIN: f32 = 3.0;

impl FieldView {
    pub(super) fn show_split(&mut self, ui: &mut Ui, rect: Rect, options: &FieldOptions) -> Rect {
        for (&seat, pane) in options.together.iter().zip(panes(rect, options.together.len())) {
            let own = FieldOptions { seat: Some(seat), ..*options };
            let pane = self.show(ui, pane.shrink(MARGIN), &own);
            let edge = Stroke::new(3.0, SeatMark::of(options.seats, seat).colour);
            ui.painter().rect_stroke(pane, 6, edge, StrokeKind::Inside);
        }
        rect
    }
}

/// Two lie along the longer side. Three or four lie in two rows.
fn panes(rect: Rect, count: usize) -> Vec<Rect> {
    let halves = |rect: Rect| <[Rect; 2]>::from(rect.split_left_right_at_fraction(0.5));
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.5);
    match count {
        0 | 1 => vec![rect],
        2 if rect.width() >= rect.height() => halves(rect).into(),
        2 => vec![top, bottom],
        3 => [&halves(top)[..], &[bottom]].concat(),
        _ => [halves(top), halves(bottom)].concat(),
    }
}
