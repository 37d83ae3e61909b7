//! Paints a window into a file, for a translator to look at. Sprites come out as grey squares.

use std::{fs, path::Path};

use eframe::egui::{Color32, Pos2, Rect, TextureId, epaint::Primitive, pos2};

use crate::player::Player;

/// In PPM format.
pub fn write(player: &Player, path: &Path) {
    let (ctx, output) = (&player.window.ctx, player.window.output());
    let (scale, glyphs) = (output.pixels_per_point, ctx.fonts(|fonts| fonts.image()));
    let window = ctx.content_rect() * scale;
    let (width, height) = (window.width().round() as usize, window.height().round() as usize);
    let mut pixels = vec![ctx.global_style().visuals.panel_fill; width * height];
    for clipped in ctx.tessellate(output.shapes.clone(), scale) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        let clip = (clipped.clip_rect * scale).intersect(window);
        for triangle in mesh.triangles() {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let places = corners.map(|corner| corner.pos * scale);
            let bounds = Rect::from_points(&places).intersect(clip);
            for y in bounds.top() as usize..(bounds.bottom().ceil() as usize).min(height) {
                for x in bounds.left() as usize..(bounds.right().ceil() as usize).min(width) {
                    // A little off the centre, so that no pixel lies on the edge of two triangles.
                    let centre = pos2(x as f32 + 0.501, y as f32 + 0.503);
                    let Some(shares) = shares(places, centre) else { continue };
                    let mix = |parts: [f32; 3]| (0..3).map(|i| parts[i] * shares[i]).sum::<f32>();
                    let [r, g, b, a] = [0, 1, 2, 3]
                        .map(|part| mix(corners.map(|corner| corner.color[part].into())) as u8);
                    let [u, v] = [0, 1].map(|axis| {
                        let place = mix(corners.map(|corner| corner.uv[axis]));
                        ((place * glyphs.size()[axis] as f32) as usize).min(glyphs.size()[axis] - 1)
                    });
                    let is_font = mesh.texture_id == TextureId::default();
                    let texel = if is_font { glyphs[(u, v)] } else { Color32::DARK_GRAY };
                    let paint = Color32::from_rgba_premultiplied(r, g, b, a) * texel;
                    pixels[y * width + x] = pixels[y * width + x].blend(paint);
                }
            }
        }
    }
    let mut file = format!("P6 {width} {height} 255\n").into_bytes();
    file.extend(pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, file).unwrap();
}

/// How much each corner counts at a point inside their triangle.
fn shares([a, b, c]: [Pos2; 3], point: Pos2) -> Option<[f32; 3]> {
    let area = |a: Pos2, b: Pos2, c: Pos2| (b - a).rot90().dot(c - a);
    let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| area(from, to, point) / area(a, b, c));
    shares.iter().all(|&share| share >= 0.0).then_some(shares)
}
