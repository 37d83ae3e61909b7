//! Snakes: a tapering body with spots, and a face.

use eframe::egui::{Color32, Mesh, Vec2, lerp};

use super::{
    canvas::{Canvas, Pen},
    trail::{Knot, TAPER, Trail},
};
use crate::{
    connection::model::{Cause, Snake},
    session::grid::{step, unstacked},
    ui::{
        Lettering, health_gauge,
        palette::{FRUIT, HEAD, INK},
        seat_letter,
    },
};

/// Half the width of the body and of the tail's tip, and the head's radius, in cells.
const GIRTH: f32 = 0.35;
const TIP: f32 = 0.15;
const SKULL: f32 = 0.46;
const OUTLINE: f32 = 0.06;
/// The radius of a tail that has segments stacked on it, and of the ring that shows health.
const COIL: f32 = 0.33;
const HEALTH_RING: f32 = 0.6;
/// In points. On a smaller cell a letter can't be read.
const LEAST_CELL_FOR_LETTERS: f32 = 16.0;

struct Skin {
    body: Color32,
    head: Color32,
    spots: Color32,
    outline: Color32,
    /// A second, white outline, which marks the reader's snake among others.
    halo: bool,
}

pub fn paint_ghosts(canvas: &Canvas) {
    // Mixed with the floor rather than see-through, so that overlaps don't show.
    let haze = |share| canvas.palette.floor[0].lerp_to_gamma(canvas.palette.text, share);
    let skin = Skin {
        body: haze(0.13),
        head: haze(0.3),
        spots: haze(0.13),
        outline: haze(0.45),
        halo: false,
    };
    for snake in canvas.frame.snakes.iter().filter(|snake| snake.ghost) {
        paint(canvas, snake, &skin);
    }
}

pub fn paint_living(canvas: &Canvas) {
    for snake in canvas.frame.snakes.iter().filter(|snake| !snake.ghost) {
        if snake.cells.iter().any(|&cell| canvas.sees(canvas.grid.centre(cell))) {
            paint(canvas, snake, &skin_of(canvas, snake.seat));
        }
    }
}

/// A ring round each head, which empties as health runs out.
pub fn paint_health(canvas: &Canvas) {
    for player in &canvas.frame.players {
        let Some(health) = player.health else { continue };
        let Some(head) = canvas.motion.position_of(player.seat, canvas.grid) else { continue };
        let (pen, (share, color)) = (canvas.pen(head), health_gauge(health));
        pen.arc(HEALTH_RING, 0.0, 1.0, 0.13, INK.gamma_multiply(0.7));
        pen.arc(HEALTH_RING, 0.0, share, 0.08, color);
    }
}

fn skin_of(canvas: &Canvas, seat: u32) -> Skin {
    let color = canvas.seat_color(seat);
    let mut skin = Skin {
        body: color,
        head: HEAD,
        spots: color.lerp_to_gamma(HEAD, 0.45),
        outline: INK,
        halo: false,
    };
    if canvas.is_shared() {
        skin.head = color;
        skin.spots = color.lerp_to_gamma(INK, 0.25);
        if canvas.is_own(seat) {
            (skin.spots, skin.halo) = (Color32::WHITE, true);
        }
    }
    if canvas.player(seat).is_some_and(|player| player.starves_in.is_some()) {
        skin.body = color.lerp_to_gamma(canvas.palette.floor[0], 0.4 + 0.2 * canvas.wave(1.0));
    }
    skin
}

fn paint(canvas: &Canvas, snake: &Snake, skin: &Skin) {
    let trail = canvas.motion.trail(snake, canvas.grid);
    let Some(head) = trail.head() else { return };
    let pen = canvas.pen(head.place).facing(facing(canvas, snake, head));
    let edge = OUTLINE.max(1.0 / canvas.camera.cell);
    let halo = skin.halo.then_some((3.4 * edge, Color32::WHITE));
    // A coil warns that this tail will not make way in the next turn.
    let is_stacked = unstacked(&snake.cells).len() < snake.cells.len();
    let coil = trail.tail().filter(|_| is_stacked).map(|tail| canvas.pen(tail.place));
    let paint_body_and_coil = |extra, color| {
        paint_body(canvas, &trail, extra, color);
        coil.iter().for_each(|coil| coil.disc([0.0, 0.0], COIL + extra, color));
    };
    for (extra, color) in halo.into_iter().chain([(edge, skin.outline)]) {
        paint_body_and_coil(extra, color);
        paint_skull(pen, extra, color);
    }
    paint_body_and_coil(0.0, skin.body);
    if pen.is_large() {
        paint_spots(canvas, snake, &trail, skin);
        coil.iter().for_each(|coil| coil.arc(0.24, 0.0, 0.8, 0.04, INK.gamma_multiply(0.6)));
    }
    let crashed = !snake.ghost && has_crashed(canvas, snake.seat);
    if !snake.ghost && pen.is_large() && (crashed || canvas.wave(0.45) > 0.85) {
        pen.line(&[[0.4, 0.0], [0.68, 0.0], [0.8, -0.1]], 0.07, FRUIT);
        pen.line(&[[0.66, 0.0], [0.8, 0.1]], 0.07, FRUIT);
    }
    paint_skull(pen, 0.0, skin.head);
    if snake.ghost {
        paint_hollow_eyes(pen, canvas.palette.floor[0]);
    } else {
        paint_face(pen, crashed);
    }
}

/// On a tight field bodies lie side by side, so each wears its letter.
pub fn are_lettered(canvas: &Canvas) -> bool {
    let is_legible = canvas.camera.cell >= LEAST_CELL_FOR_LETTERS;
    canvas.frame.tight_field && canvas.is_shared() && is_legible
}

fn paint_spots(canvas: &Canvas, snake: &Snake, trail: &Trail, skin: &Skin) {
    let cell = canvas.camera.cell;
    let letter = are_lettered(canvas)
        .then(|| Lettering::new(&canvas.painter, &seat_letter(snake.seat).to_string(), cell * 0.4));
    for (index, spot) in trail.every(1.0).enumerate() {
        let (pen, half_width) = (canvas.pen(spot.place), half_width(trail, spot));
        match letter.as_ref().filter(|_| index % 3 == 0 && half_width > 0.2) {
            Some(letter) => letter.bold(&canvas.painter, pen.at([0.0, 0.0]), INK),
            None => pen.disc([0.0, 0.0], 0.4 * half_width, skin.spots),
        }
    }
}

fn has_crashed(canvas: &Canvas, seat: u32) -> bool {
    let fate = canvas.player(seat).and_then(|player| player.fate.as_ref());
    fate.is_some_and(|fate| {
        let stopped = [Cause::Finished, Cause::Abandoned, Cause::TurnLimit, Cause::ServerStopped];
        !fate.won && !stopped.contains(&fate.cause())
    })
}

/// The head swings most of the way round at once, and leans towards a key that is still on its way.
fn facing(canvas: &Canvas, snake: &Snake, head: Knot) -> Vec2 {
    let heading = step(snake.heading()).unwrap_or(Vec2::RIGHT);
    let ahead = if head.tailward == Vec2::ZERO { heading } else { -head.tailward };
    let is_aside = |direction: &Vec2| direction.dot(ahead).abs() < 0.5;
    let steered = !snake.ghost && canvas.is_own(snake.seat) && !canvas.options.paused;
    match canvas.motion.hinted().and_then(step).filter(|_| steered) {
        // A snake that is all on one cell may set off any way.
        Some(key) if head.tailward == Vec2::ZERO && snake.cells.len() > 1 => return key,
        Some(key) if is_aside(&key) => return (ahead * 0.6 + key).normalized(),
        _ => {}
    }
    let (before, progress) = canvas.motion.last_step(snake, canvas.grid);
    let lag = (0.6 - 2.0 * progress).max(0.0);
    (ahead + before.filter(is_aside).unwrap_or_default() * lag).normalized()
}

fn half_width(trail: &Trail, knot: Knot) -> f32 {
    let share = ((trail.length - knot.along) / TAPER.min(trail.length).max(0.1)).clamp(0.0, 1.0);
    lerp(TIP..=GIRTH, share * (2.0 - share))
}

/// A ribbon along the trail, `extra` cells wider than the body, with edges that fade over a pixel.
fn paint_body(canvas: &Canvas, trail: &Trail, extra: f32, color: Color32) {
    let feather = 0.5 / canvas.painter.pixels_per_point();
    let knots = trail.pieces.iter().map(Vec::len).sum::<usize>();
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * knots);
    mesh.reserve_triangles(6 * knots);
    for piece in &trail.pieces {
        for (index, &knot) in piece.iter().enumerate() {
            let centre = canvas.camera.to_screen(knot.place);
            let reach = (half_width(trail, knot) + extra) * canvas.camera.cell;
            let aside = knot.tailward.rot90();
            let first = mesh.vertices.len() as u32;
            mesh.colored_vertex(centre - aside * (reach + feather), Color32::TRANSPARENT);
            mesh.colored_vertex(centre - aside * (reach - feather), color);
            mesh.colored_vertex(centre + aside * (reach - feather), color);
            mesh.colored_vertex(centre + aside * (reach + feather), Color32::TRANSPARENT);
            if index > 0 {
                for at in first..first + 3 {
                    mesh.indices.extend_from_slice(&[at - 4, at - 3, at, at - 3, at + 1, at]);
                }
            }
        }
        for &end in piece.first().into_iter().chain(piece.last()) {
            canvas.pen(end.place).disc([0.0, 0.0], half_width(trail, end) + extra, color);
        }
    }
    canvas.painter.add(mesh);
}

fn paint_skull(pen: Pen, extra: f32, color: Color32) {
    pen.disc([-0.04, 0.0], SKULL + extra, color);
    pen.disc([0.17, 0.0], 0.35 + extra, color);
}

fn paint_hollow_eyes(pen: Pen, color: Color32) {
    for side in [-0.2, 0.2] {
        pen.disc([0.08, side], 0.12, color);
    }
}

fn paint_face(pen: Pen, crashed: bool) {
    if !pen.is_large() {
        return paint_hollow_eyes(pen, INK);
    }
    for side in [-1.0, 1.0] {
        let y = 0.23 * side;
        pen.disc([0.0, y], 0.19, INK);
        pen.disc([0.0, y], 0.16, Color32::WHITE);
        pen.disc([0.39, 0.1 * side], 0.03, INK);
        if crashed {
            pen.line(&[[-0.1, y - 0.1], [0.1, y + 0.1]], 0.06, INK);
            pen.line(&[[-0.1, y + 0.1], [0.1, y - 0.1]], 0.06, INK);
        } else {
            pen.disc([0.055, y - 0.01 * side], 0.09, INK);
        }
    }
}
