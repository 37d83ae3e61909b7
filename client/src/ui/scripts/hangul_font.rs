//! Fetches the page's Korean font when it is first needed.

use std::sync::{Arc, OnceLock};

use eframe::egui::{
    Context, FontData, FullOutput, Plugin, Ui,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

use super::{each_text, has_hangul};
use crate::platform::fetch;

/// The font's name in egui, and the id of the page's element that links to it.
const NAME: &str = "hangul-font";

#[derive(Default)]
pub struct HangulFont {
    is_asked_for: bool,
    bytes: Arc<OnceLock<Vec<u8>>>,
}

impl Plugin for HangulFont {
    fn debug_name(&self) -> &'static str {
        NAME
    }

    /// A change of theme replaces all fonts, so every pass checks that this font is still there.
    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let Some(bytes) = self.bytes.get() else { return };
        let families = ui.ctx().fonts(|fonts| {
            let known = fonts.definitions();
            let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = known.families.keys().cloned().map(last);
            (!known.font_data.contains_key(NAME)).then(|| families.collect())
        });
        if let Some(families) = families {
            let data = FontData::from_owned(bytes.clone());
            ui.ctx().add_font(FontInsert { name: NAME.into(), data, families });
            ui.ctx().request_repaint();
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        if self.is_asked_for {
            return;
        }
        each_text(output, |text| self.is_asked_for |= has_hangul(text.galley.text()));
        if !self.is_asked_for {
            return;
        }
        let (ctx, bytes) = (ctx.clone(), self.bytes.clone());
        wasm_bindgen_futures::spawn_local(async move {
            // If the fetch fails, eframe draws with the fonts that the browser has.
            if let Some(fetched) = fetch(NAME).await {
                bytes.get_or_init(|| fetched);
                ctx.request_repaint();
            }
        });
    }
}
