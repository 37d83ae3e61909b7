//! The floor and what stands on it for good. Its triangles are kept while the camera stands still.

use std::sync::Arc;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{
    camera::{Camera, Framing, RIM},
    canvas::{Canvas, Pen},
    items::paint_unknown,
    look::Look,
};
use crate::{
    connection::model::Tile,
    session::grid::Grid,
    ui::{
        Sprites, Theme,
        palette::{IMMUNE_WALL, INK, hex},
        sprites::{Kind, WHOLE},
    },
};

/// Smaller squares, in pixels, would only flicker.
const LEAST_CHEQUER: f32 = 8.0;
/// Darkens a pictured floor where it runs on beyond the field.
const DUSK: Color32 = hex(0x66728c);
const SCENERY_TINT: Color32 = hex(0xaab2c4);
/// Of this many cells beyond the field, one has each picture of the scenery.
const SCENERY_SPACING: u32 = 6;

#[derive(Default)]
pub struct Ground {
    /// A field with tiles that have sprites gets a floor to match.
    pub pictured: bool,
    /// Rows of cells that can't be entered, in cells.
    pub obstacles: Vec<Rect>,
    kept: Option<Kept>,
}

struct Kept {
    made_for: (Camera, Theme, f32),
    mesh: Arc<Mesh>,
    loose: Vec<(Pos2, Tile)>,
}

impl Ground {
    pub fn new(grid: &Grid) -> Self {
        let mut obstacles: Vec<Rect> = Vec::new();
        for (x, y, tile) in tiles_in(grid, grid.bounds()) {
            if !matches!(tile, Tile::Floor | Tile::Outside) {
                let cell = Rect::from_min_size(pos2(x as f32, y as f32), Vec2::ONE);
                match obstacles.last_mut().filter(|run| run.right_top() == cell.min) {
                    Some(run) => run.max = cell.max,
                    None => obstacles.push(cell),
                }
            }
        }
        Self { pictured: grid.has(Tile::Solid) || grid.has(Tile::Box), obstacles, kept: None }
    }

    pub fn paint(&mut self, canvas: &Canvas) {
        if self.pictured {
            paint_sprites(canvas);
        }
        let made_for = (canvas.camera, canvas.palette.theme, canvas.painter.pixels_per_point());
        self.kept.take_if(|kept| kept.made_for != made_for);
        let kept = self.kept.get_or_insert_with(|| lay(canvas, made_for, self.pictured));
        canvas.painter.add(Shape::Mesh(kept.mesh.clone()));
        for &(place, tile) in &kept.loose {
            if tile == Tile::Block {
                paint_rock(canvas.pen(place));
            } else {
                paint_unknown(canvas.pen(place));
            }
        }
        // Where no wall shows the edge of the field, a line does.
        if matches!(canvas.grid.tile(0, 0), Tile::Floor | Tile::Block) {
            let field =
                Rect::from_min_size(canvas.camera.origin, canvas.grid.size() * canvas.camera.cell);
            let rim = Stroke::new(RIM - 1.0, canvas.palette.rim);
            if canvas.grid.wraps {
                // The gaps say that it can be crossed.
                let edge = field.expand(rim.width / 2.0);
                let corners = [edge.min, edge.right_top(), edge.max, edge.left_bottom(), edge.min];
                canvas.painter.extend(Shape::dashed_line(&corners, rim, 5.0, 9.0));
            } else {
                canvas.painter.rect_stroke(field, 2, rim, StrokeKind::Outside);
            }
        }
    }
}

fn tiles_in(grid: &Grid, part: Rect) -> impl Iterator<Item = (i32, i32, Tile)> {
    let (min, max) = (part.min.floor(), part.max.ceil());
    (min.y as i32..max.y as i32)
        .flat_map(move |y| (min.x as i32..max.x as i32).map(move |x| (x, y, grid.tile(x, y))))
}

fn cell_rect(camera: Camera, x: i32, y: i32) -> Rect {
    Rect::from_min_size(camera.to_screen(pos2(x as f32, y as f32)), Vec2::splat(camera.cell))
}

fn lay(canvas: &Canvas, made_for: (Camera, Theme, f32), pictured: bool) -> Kept {
    let (camera, _, pixels_per_point) = made_for;
    let look = Look::named(&canvas.grid.look);
    let [plain, chequer] = look.floor(canvas.palette);
    let chequered = !pictured && camera.cell * pixels_per_point >= LEAST_CHEQUER;
    let (mut mesh, mut loose) = (Mesh::default(), Vec::new());
    if !pictured {
        let field = Rect::from_min_size(camera.origin, canvas.grid.size() * camera.cell);
        mesh.add_colored_rect(field.intersect(camera.window), plain);
    }
    for (x, y, tile) in tiles_in(canvas.grid, camera.visible().intersect(canvas.grid.bounds())) {
        let rect = cell_rect(camera, x, y);
        match tile {
            Tile::Floor if chequered && (x + y) % 2 == 1 => mesh.add_colored_rect(rect, chequer),
            Tile::Outside if !pictured => mesh.add_colored_rect(rect, canvas.palette.background),
            Tile::Wall if pictured => {}
            // The rings of a closing field would dazzle, so only the face of a thick wall is bright.
            Tile::Wall if is_buried(canvas.grid, x, y) => {
                mesh.add_colored_rect(rect, canvas.palette.background);
                mesh.add_colored_rect(rect.shrink(0.06 * camera.cell), canvas.palette.raised);
            }
            Tile::Wall | Tile::ImmuneWall => {
                lay_wall(&mut mesh, rect, tile, look, pixels_per_point)
            }
            Tile::Block | Tile::Unspecified => {
                loose.push((pos2(x as f32 + 0.5, y as f32 + 0.5), tile))
            }
            Tile::Floor | Tile::Outside | Tile::Solid | Tile::Box => {}
        }
    }
    Kept { made_for, mesh: Arc::new(mesh), loose }
}

fn is_buried(grid: &Grid, x: i32, y: i32) -> bool {
    !(y - 1..=y + 1).any(|y| (x - 1..=x + 1).any(|x| grid.is_floor(x, y)))
}

/// A wall is a brick with the look's pattern, and an immune wall is a plate with a dark bolt.
fn lay_wall(mesh: &mut Mesh, rect: Rect, tile: Tile, look: &Look, pixels_per_point: f32) {
    let share =
        |share: f32| (rect.width() * share * pixels_per_point).round().max(1.0) / pixels_per_point;
    let color = if tile == Tile::Wall { look.wall } else { IMMUNE_WALL };
    let shade = |amount| color.lerp_to_gamma(hex(0x2a3850), amount);
    let face = Rect::from_min_max(rect.min, rect.max - vec2(share(0.04), share(0.04)));
    mesh.add_colored_rect(rect, shade(0.6));
    mesh.add_colored_rect(face, shade(0.22));
    mesh.add_colored_rect(face.with_max_y(face.max.y - share(0.14)), color);
    if tile == Tile::ImmuneWall {
        mesh.add_colored_rect(face.shrink(share(0.3)), shade(0.85));
    } else if rect.width() * pixels_per_point >= LEAST_CHEQUER {
        look.patches_on(face).for_each(|patch| mesh.add_colored_rect(patch, shade(0.25)));
    }
}

fn paint_rock(pen: Pen) {
    let outline = [
        [-0.42, -0.16],
        [-0.2, -0.42],
        [0.22, -0.42],
        [0.43, -0.12],
        [0.43, 0.26],
        [0.26, 0.42],
        [-0.28, 0.42],
        [-0.43, 0.24],
    ];
    pen.scaled(1.13).polygon(&outline, INK);
    pen.polygon(&outline, hex(0x7c889b));
    pen.polygon(
        &[outline[0], outline[1], outline[2], outline[3], [0.18, 0.12], [-0.2, 0.14]],
        hex(0xb3bdcc),
    );
}

/// One mesh for each kind, so that the driver changes its texture four times at most.
fn paint_sprites(canvas: &Canvas) {
    let camera = canvas.camera;
    let part =
        if camera.framing == Framing::Whole { canvas.grid.bounds() } else { camera.visible() };

    let look = Look::named(&canvas.grid.look);
    for (kind, only) in [
        (look.floor_sprite, None),
        (look.solid_sprite, Some(Tile::Solid)),
        (Kind::Box, Some(Tile::Box)),
        (Kind::Wall, Some(Tile::Wall)),
    ] {
        let animation = Sprites::animation(canvas.painter.ctx(), kind);
        let Some(texture) = animation.looped(canvas.looping_seconds()) else { continue };
        let mut mesh = Mesh::with_texture(texture.id());
        for (x, y, tile) in tiles_in(canvas.grid, part) {
            if only.is_none_or(|only| tile == only) {
                let tint = match tile {
                    Tile::Outside => DUSK,
                    Tile::Floor if (x + y) % 2 == 1 => Color32::from_gray(240),
                    _ => Color32::WHITE,
                };
                mesh.add_rect_with_uv(cell_rect(camera, x, y), WHOLE, tint);
            }
        }
        canvas.painter.add(mesh);
    }
    paint_scenery(canvas, part, look.scenery);
}

/// Scatters the scenery's pictures over the cells beyond the field, the same way in every frame.
fn paint_scenery(canvas: &Canvas, part: Rect, kind: Kind) {
    let lot = |x: i32, y: i32| {
        let mixed = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663)) as u32;
        (mixed.wrapping_mul(2_654_435_761) >> 16) % SCENERY_SPACING
    };
    for (number, texture) in (0..).zip(Sprites::animation(canvas.painter.ctx(), kind).all()) {
        let mut mesh = Mesh::with_texture(texture.id());
        for (x, y, tile) in tiles_in(canvas.grid, part) {
            if tile == Tile::Outside && lot(x, y) == number {
                mesh.add_rect_with_uv(cell_rect(canvas.camera, x, y), WHOLE, SCENERY_TINT);
            }
        }
        canvas.painter.add(mesh);
    }
}
