//! Paints a window into a file, for a translator to look at. Sprites come out as grey squares.

use std::{fs, ops::Range, path::Path};

use eframe::egui::{Color32, Pos2, Rect, TextureId, epaint::Primitive, pos2};

use crate::player::Player;

/// Where a pixel is sampled: a little off its centre, so never on the edge of two triangles.
const CENTRE: Pos2 = pos2(0.501, 0.503);

/// In PPM format.
pub fn write(player: &Player, path: &Path) {
    let (ctx, output) = (&player.window.ctx, player.window.output());
    let (scale, glyphs) = (output.pixels_per_point, ctx.fonts(|fonts| fonts.image()));
    let (window, atlas) = (ctx.content_rect() * scale, glyphs.resolution());
    let (width, height) = (window.width().round() as usize, window.height().round() as usize);
    let rgb = |colour: Color32| [colour.r(), colour.g(), colour.b()];
    let mut pixels = [rgb(ctx.global_style().visuals.panel_fill)].repeat(width * height);
    for clipped in ctx.tessellate(output.shapes.clone(), scale) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        let clip = (clipped.clip_rect * scale).intersect(window);
        for triangle in mesh.triangles() {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let places = corners.map(|corner| corner.pos * scale);
            let paint_at = |x: usize, y: usize| {
                let [s, t, u] = shares(places, pos2(x as f32 + CENTRE.x, y as f32 + CENTRE.y));
                let [a, b, c] = &corners;
                let part = |i| {
                    (a.color[i] as f32 * s + b.color[i] as f32 * t + c.color[i] as f32 * u).round()
                        as u8
                };
                let texel =
                    |i| ((a.uv[i] * s + b.uv[i] * t + c.uv[i] * u) * atlas[i] as f32) as usize;
                let texel = match mesh.texture_id == TextureId::default() {
                    true => glyphs[(texel(0).min(atlas[0] - 1), texel(1).min(atlas[1] - 1))],
                    false => Color32::DARK_GRAY,
                };
                Color32::from_rgba_premultiplied(part(0), part(1), part(2), part(3)) * texel
            };
            let is_flat =
                corners.iter().all(|own| (own.color, own.uv) == (corners[0].color, corners[0].uv));
            let bounds = Rect::from_points(&places).intersect(clip);
            for y in covered(bounds.top() - CENTRE.y, bounds.bottom() - CENTRE.y, height) {
                let (left, right) = span(places, y as f32 + CENTRE.y);
                let (left, right) = (left.max(clip.left()), right.min(clip.right()));
                let across = covered(left - CENTRE.x, right - CENTRE.x, width);
                let flat = (is_flat && !across.is_empty()).then(|| paint_at(across.start, y));
                let mut last = None;
                for x in across {
                    let pixel = &mut pixels[y * width + x];
                    *pixel = match last {
                        Some((under, blended)) if under == *pixel => blended,
                        _ => {
                            let under = Color32::from_rgb(pixel[0], pixel[1], pixel[2]);
                            let blended = rgb(under.blend(flat.unwrap_or_else(|| paint_at(x, y))));
                            last = flat.map(|_| (*pixel, blended));
                            blended
                        }
                    };
                }
            }
        }
    }
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let head = format!("P6 {width} {height} 255\n");
    fs::write(path, [head.as_bytes(), pixels.as_flattened()].concat()).unwrap();
}

/// The whole numbers in a stretch, below `limit`.
fn covered(from: f32, to: f32, limit: usize) -> Range<usize> {
    from.ceil() as usize..(to.ceil() as usize).min(limit)
}

/// Where a level line enters a triangle and leaves it.
fn span([a, b, c]: [Pos2; 3], y: f32) -> (f32, f32) {
    let crossed = [(a, b), (b, c), (c, a)].into_iter().filter(|(p, q)| (p.y <= y) != (q.y <= y));
    let crossings = crossed.map(|(p, q)| p.x + (y - p.y) / (q.y - p.y) * (q.x - p.x));
    crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)))
}

/// How much each corner counts at a point inside their triangle.
fn shares([a, b, c]: [Pos2; 3], point: Pos2) -> [f32; 3] {
    let area = |a: Pos2, b: Pos2, c: Pos2| (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let whole = area(a, b, c);
    [area(b, c, point) / whole, area(c, a, point) / whole, area(a, b, point) / whole]
}
