//! The game's icon and name.

use eframe::egui::{
    ColorImage, IconData, Id, Rect, Response, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo,
    vec2,
};

use crate::ui::{Lettering, Palette, load_texture, paint_texture};

const NAME: &str = "Snakepit";

/// The picture for the title bar and the task bar.
pub fn window_icon() -> IconData {
    // eframe has a function for this, but not in a browser.
    let picture = image::load_from_memory(include_bytes!("../../../assets/icon.png"));
    let picture = picture.unwrap_or_default().into_rgba8();
    IconData { width: picture.width(), height: picture.height(), rgba: picture.into_raw() }
}

/// The icon with the game's name beside it.
pub fn logo(ui: &mut Ui, height: f32) -> Response {
    let name = Lettering::new(ui.painter(), NAME, height * 0.72);
    let size = vec2(height * 1.25 + name.size().x, height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, NAME));

    let id = Id::unique("logo");
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let texture = load_texture(ui.ctx(), ColorImage::from(&window_icon()));
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    paint_texture(ui.painter(), &texture, Rect::from_min_size(rect.min, Vec2::splat(height)));
    let centre = rect.right_center() - vec2(name.size().x / 2.0, 0.0);
    name.bold(ui.painter(), centre, Palette::of(ui.ctx()).text);
    response
}
