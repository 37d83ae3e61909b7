//! Bold and outlined text.

use std::sync::Arc;

use eframe::egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Galley, Painter, Pos2,
    Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::{palette::INK, scripts::has_hangul};
use crate::platform;

const BOLD: &str = "bold";
/// Smaller Hangul would clot.
const LEAST_THICKENED: f32 = 15.0;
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

/// Adds the bold face. Characters that it lacks come from the usual fonts.
pub(super) fn install_bold_face(ctx: &Context) {
    let Some(face) = platform::bold_face() else { return };
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(BOLD.into(), FontData::from_static(face).into());
    let usual = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.families.insert(FontFamily::Name(BOLD.into()), [vec![BOLD.into()], usual].concat());
    // A browser's own fonts give single letters, and Arabic and Hebrew need whole words.
    if platform::IN_BROWSER {
        fonts.families.entry(FontFamily::Proportional).or_default().push(BOLD.into());
    }
    ctx.set_fonts(fonts);
}

/// egui panics on an unknown family, and new fonts take effect only in the next pass.
fn bold_family(ctx: &Context) -> FontFamily {
    let bold = FontFamily::Name(BOLD.into());
    let is_known = ctx.fonts(|fonts| fonts.definitions().families.contains_key(&bold));
    if is_known { bold } else { FontFamily::Proportional }
}

/// A line of bold text, for headings and large numbers.
pub fn big_text(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    let lettering = Lettering::within(ui.painter(), text, size, ui.available_width());
    let (rect, response) = ui.allocate_exact_size(lettering.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    lettering.bold(ui.painter(), rect.center(), color);
    response
}

/// One line of text, laid out and ready to be painted round a centre.
pub struct Lettering {
    galley: Arc<Galley>,
    /// How wide the dark edge of outlined text is.
    edge: f32,
    /// The Korean fonts have one weight, so their letters are thickened by this much.
    thickening: Option<f32>,
}

impl Lettering {
    pub fn new(painter: &Painter, text: &str, size: f32) -> Self {
        // Whole sizes keep the glyph atlas small while the window is resized.
        let font = FontId::new(size.round().clamp(6.0, 160.0), bold_family(painter.ctx()));
        let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
        Self {
            galley,
            edge: 1.0 + size / 30.0,
            thickening: (size >= LEAST_THICKENED && has_hangul(text))
                .then(|| (size / 30.0).max(1.0)),
        }
    }

    /// Smaller than `size`, down to half of it, where that keeps it within `width`.
    pub fn within(painter: &Painter, text: &str, size: f32, width: f32) -> Self {
        let whole = Self::new(painter, text, size);
        if whole.size().x <= width {
            return whole;
        }
        Self::new(painter, text, (size * width / whole.size().x).floor().max(size / 2.0))
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    pub fn bold(&self, painter: &Painter, centre: Pos2, color: Color32) {
        let corner = centre - self.size() / 2.0;
        painter.galley(corner, self.galley.clone(), color);
        if let Some(thickening) = self.thickening {
            painter.galley(corner + vec2(thickening, 0.0), self.galley.clone(), color);
        }
    }

    /// Bold with a dark edge, to be read on any ground.
    pub fn outlined(&self, painter: &Painter, centre: Pos2, color: Color32) {
        for offset in ROUND {
            self.bold(painter, centre + offset * self.edge, INK.gamma_multiply_u8(color.a()));
        }
        self.bold(painter, centre, color);
    }
}
