//! Bold and outlined text. The font has one thin weight, so both are printed several times over.

use std::sync::Arc;

use eframe::egui::{
    Color32, FontId, Galley, Painter, Pos2, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::palette::INK;

const ROUND: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(0.0, -1.0),
    vec2(0.7, 0.7),
    vec2(-0.7, 0.7),
    vec2(0.7, -0.7),
    vec2(-0.7, -0.7),
];

/// A line of bold text, for headings and large numbers.
pub fn big_text(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    let lettering = Lettering::new(ui.painter(), text, size);
    let (rect, response) = ui.allocate_exact_size(lettering.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    lettering.bold(ui.painter(), rect.center(), color);
    response
}

/// One line of text, laid out and ready to be painted round a centre.
pub(super) struct Lettering {
    galley: Arc<Galley>,
    weight: f32,
}

impl Lettering {
    pub fn new(painter: &Painter, text: &str, size: f32) -> Self {
        // Whole sizes keep the glyph atlas small while the window is resized.
        let font = FontId::proportional(size.round().clamp(6.0, 160.0));
        let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
        Self { galley, weight: size / 36.0 }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    pub fn bold(&self, painter: &Painter, centre: Pos2, color: Color32) {
        let pixel = 1.0 / painter.pixels_per_point();
        if self.weight >= 0.75 * pixel {
            self.print_round(painter, centre, self.weight.max(pixel), color);
        } else if self.weight >= 0.45 * pixel {
            self.print(painter, centre + vec2(pixel, 0.0), color);
        } else {
            self.print(painter, centre, color);
        }
        self.print(painter, centre, color);
    }

    /// Bold with a dark edge, to be read on any ground.
    pub fn outlined(&self, painter: &Painter, centre: Pos2, color: Color32) {
        let edge = INK.gamma_multiply_u8(color.a());
        self.print_round(painter, centre, 1.0 + 2.0 * self.weight, edge);
        self.bold(painter, centre, color);
    }

    fn print_round(&self, painter: &Painter, centre: Pos2, radius: f32, color: Color32) {
        for offset in ROUND {
            self.print(painter, centre + offset * radius, color);
        }
    }

    fn print(&self, painter: &Painter, centre: Pos2, color: Color32) {
        painter.galley(centre - self.size() / 2.0, self.galley.clone(), color);
    }
}
