//! Text that makes do with its room, since a label may be twice as long in another language.

use eframe::egui::{
    Align, Button, Color32, FontId, FontSelection, Label, Response, RichText, TextWrapMode, Ui,
    Vec2, text::LayoutJob, vec2,
};

const LEAST_SIZE: f32 = 10.0;
/// Text gets smaller by up to this much before it takes a second line.
const SHRINK_FIRST: f32 = 2.0;

/// A text, at a size that fits.
pub struct Fitted {
    text: RichText,
    size: f32,
    wrap: TextWrapMode,
}

/// At `size` or smaller, on as many lines as the room has. It is cut short only if nothing fits.
pub fn fit(ui: &Ui, text: &str, size: f32, room: Vec2) -> Fitted {
    let measure = |text: &str, size: f32, width: f32| {
        let font = FontId::proportional(size);
        ui.painter().layout(text.into(), font, Color32::PLACEHOLDER, width).size()
    };
    let wrap_at = |smaller: f32| {
        let fits = |text| measure(text, smaller, f32::INFINITY).x <= room.x;
        let wraps = || {
            text.split([' ', '\n']).all(fits) && measure(text, smaller, room.x).y <= room.y + 0.5
        };
        if !text.contains('\n') && fits(text) {
            return Some(TextWrapMode::Truncate);
        }
        let may_wrap = smaller <= size - SHRINK_FIRST || text.contains('\n');
        (may_wrap && wraps()).then_some(TextWrapMode::Wrap)
    };
    let sizes = (0u8..=u8::MAX).map(|less| size - f32::from(less));
    let mut sizes = sizes.take_while(|&smaller| smaller >= LEAST_SIZE);
    let found = sizes.find_map(|smaller| Some((smaller, wrap_at(smaller)?)));
    let (size, wrap) = found.unwrap_or((size.min(LEAST_SIZE + 2.0), TextWrapMode::Truncate));
    Fitted { text: RichText::new(text).size(size), size, wrap }
}

/// For one line of the width that is left.
pub fn fit_line(ui: &Ui, text: &str, size: f32) -> Fitted {
    fit(ui, text, size, vec2(ui.available_width(), 0.0))
}

/// For all that is left of a rectangle.
pub fn fit_rest(ui: &Ui, text: &str, size: f32) -> Fitted {
    fit(ui, text, size, vec2(ui.available_width(), ui.max_rect().height()))
}

/// For the inside of a button of this size, whose padding it may use too.
pub fn fit_button(ui: &mut Ui, text: &str, text_size: f32, size: Vec2) -> Fitted {
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    fit(ui, text, text_size, size - vec2(8.0, 2.0))
}

/// For an empty text field of this width.
pub fn fit_hint(ui: &Ui, text: &str, width: f32) -> RichText {
    fit(ui, text, 16.0, vec2(width - 24.0, 0.0)).text
}

impl Fitted {
    pub fn weak(self) -> Self {
        Self { text: self.text.weak(), ..self }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { text: self.text.color(color), ..self }
    }

    /// In the style of `text`, which has the same words.
    pub fn styled(self, text: RichText) -> Self {
        Self { text: text.size(self.size), ..self }
    }

    pub fn text(self) -> RichText {
        self.text
    }

    pub fn label(self) -> Label {
        Label::new(self.text).wrap_mode(self.wrap)
    }

    pub fn button(self, ui: &Ui) -> Button<'static> {
        let font = FontSelection::Default;
        let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
        self.text.append_to(&mut job, ui.style(), font, Align::Center);
        Button::new(job).wrap_mode(self.wrap)
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add(self.label())
    }
}
