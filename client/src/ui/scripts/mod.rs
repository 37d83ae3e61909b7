//! The scripts that egui needs help with.

#[cfg(target_arch = "wasm32")]
mod hangul_font;
mod korean;
mod right_to_left;

use eframe::egui::{Context, FullOutput, Shape, epaint::TextShape};

pub use self::korean::{has_hangul, take_korean_font_notice};
use crate::{platform::IN_BROWSER, text::Language};

/// Whether there is a font for a language. The page fetches a Korean font of its own.
pub fn can_show(ctx: &Context, language: &Language) -> bool {
    IN_BROWSER || !has_hangul(language.name) || korean::has_korean_font(ctx)
}

pub(super) fn install(ctx: &Context) {
    ctx.add_plugin(right_to_left::RightToLeft::default());
    #[cfg(target_arch = "wasm32")]
    ctx.add_plugin(hangul_font::HangulFont::default());
    #[cfg(not(target_arch = "wasm32"))]
    ctx.add_plugin(korean::NoBoxes::default());
}

/// Visits each text that a pass paints.
pub fn each_text(output: &mut FullOutput, mut visit: impl FnMut(&mut TextShape)) {
    fn within(shape: &mut Shape, visit: &mut impl FnMut(&mut TextShape)) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| within(shape, visit)),
            Shape::Text(text) => visit(text),
            _ => {}
        }
    }
    output.shapes.iter_mut().for_each(|clipped| within(&mut clipped.shape, &mut visit));
}
