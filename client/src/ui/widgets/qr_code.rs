//! A link as a QR code, for a phone's camera.

use eframe::egui::{
    Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, emath::GuiRounding, vec2,
};
use qrcodegen::{QrCode, QrCodeEcc};

/// The standard asks for this many blank modules on each side.
const MARGIN: i32 = 4;

/// It is black on white in every theme, with modules of whole pixels, since cameras need both.
pub fn qr_code(ui: &mut Ui, text: &str, side: f32) {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Medium) else { return };
    let (modules, pixels) = ((code.size() + 2 * MARGIN) as f32, ui.pixels_per_point());
    let module = (side * pixels / modules).floor().max(1.0) / pixels;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * modules), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("invite-qr")));

    ui.painter().rect_filled(rect, 8, Color32::WHITE);
    let (corner, mut dark) = (rect.min.round_to_pixels(pixels), Mesh::default());
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let at = corner + vec2((x + MARGIN) as f32, (y + MARGIN) as f32) * module;
            dark.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().add(dark);
}
