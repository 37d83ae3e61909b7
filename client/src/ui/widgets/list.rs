//! The rows of lists: results, rooms, matches, stages and members.

use eframe::egui::{Color32, Frame, Label, RichText, vec2};

use crate::{connection::Failure, ui::prelude::*};

/// A row with a title and a note below it. `trailing` fills the row's right end, from right to left.
pub struct ListRow<'a> {
    note: &'a str,
    is_highlighted: bool,
    is_tall: bool,
}

pub fn list_row(note: &str) -> ListRow<'_> {
    ListRow { note, is_highlighted: false, is_tall: false }
}

impl ListRow<'_> {
    pub fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted, ..self }
    }

    /// Gives the note a line of its own even if it is short, so that the rows of a table look alike.
    pub fn tall(self) -> Self {
        Self { is_tall: true, ..self }
    }

    pub fn show<R>(
        self,
        ui: &mut Ui,
        trailing: impl FnOnce(&mut Ui) -> R,
        title: impl FnOnce(&mut Ui),
    ) -> R {
        let palette = Palette::of(ui.ctx());
        let fill =
            if self.is_highlighted { palette.selected() } else { ui.visuals().faint_bg_color };
        let frame = Frame::new().fill(fill).corner_radius(radius::CONTROL);
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        let shown = frame.inner_margin(vec2(space::SMALL, space::TIGHT)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let first_line = &mut line_from_right(ui, control_height(ui.ctx()));
            let pressed = trailing(first_line);
            let rest = first_line.available_rect_before_wrap();
            if self.is_tall
                || self.note.is_empty()
                || text_width(ui, self.note, font::NOTE) > rest.width()
            {
                title(&mut rest_of(first_line));
                self.show_note(ui, palette.weak);
            } else {
                let height = size::LINE + font::NOTE + 1.0;
                let both = &mut region(ui, rest.shrink2(vec2(0.0, (rest.height() - height) / 2.0)));
                title(&mut line(both, size::LINE - 2.0));
                self.show_note(both, palette.weak);
            }
            pressed
        });
        shown.inner
    }

    fn show_note(&self, ui: &mut Ui, colour: Color32) {
        if !self.note.is_empty() {
            ui.add(Label::new(RichText::new(self.note).size(font::NOTE).color(colour)).wrap());
        }
    }
}

/// Gives the server's answer. Until that has come, or if the call failed, it shows a placeholder.
pub fn loaded<T>(ui: &mut Ui, answer: Option<Result<T, Failure>>) -> Option<T> {
    match answer {
        Some(Ok(value)) => return Some(value),
        Some(Err(failure)) => {
            placeholder(ui, Icon::Cross, tr!("load-failed"), &failure.to_string())
        }
        None => ui.add_space(2.0 * size::FINGER),
    }
    None
}
