//! The things that are drawn from sprites: exits, power-ups, bombs, fire, enemies and walking players.

use eframe::egui::{Color32, Pos2, Rect, vec2};

use super::canvas::Canvas;
use crate::{
    connection::model::{Direction, Entity, EntityKind},
    ui::{
        Sprites,
        sprites::{Kind, WALKING, paint_texture, paint_tinted},
    },
};

/// How many cells a player walks in one round of its pictures.
const STRIDE: f32 = 1.5;

pub fn paint(canvas: &Canvas) {
    for exit in canvas.entities(EntityKind::Exit) {
        paint_sprite(canvas, exit, if exit.value == 1 { Kind::ExitOpen } else { Kind::ExitShut });
    }
    for entity in &canvas.frame.entities {
        if let Some(kind) = Kind::of_power_up(entity.kind()) {
            paint_sprite(canvas, entity, kind);
        }
    }
    for bomb in canvas.entities(EntityKind::Bomb) {
        paint_sprite(canvas, bomb, Kind::Bomb);
    }
    let mut walkers: Vec<_> =
        canvas.entities(EntityKind::Enemy).chain(canvas.entities(EntityKind::Character)).collect();
    walkers.sort_by(|one, other| canvas.grid.place(one).y.total_cmp(&canvas.grid.place(other).y));
    for walker in walkers {
        let kind = match facing(canvas, walker) {
            _ if walker.kind() == EntityKind::Enemy => match walker.value {
                1 => Kind::EnemyChaser,
                2 => Kind::EnemyGhost,
                _ => Kind::Enemy,
            },
            Direction::Up => Kind::PlayerUp,
            Direction::Left => Kind::PlayerLeft,
            Direction::Right => Kind::PlayerRight,
            _ => Kind::Player,
        };
        if let Some(seat) = walker.seat.filter(|_| canvas.is_shared()) {
            let pen = canvas.pen(canvas.motion.place(walker, canvas.grid));
            pen.oval([0.0, 0.32], [0.46, 0.22], Color32::WHITE);
            pen.oval([0.0, 0.32], [0.42, 0.185], side_color(canvas, seat));
        }
        paint_sprite(canvas, walker, kind);
    }
    for fire in canvas.entities(EntityKind::Fire) {
        paint_sprite(canvas, fire, Kind::Fire);
    }
}

fn facing(canvas: &Canvas, walker: &Entity) -> Direction {
    let steered = walker.seat.is_some_and(|seat| canvas.is_own(seat)) && !canvas.options.paused;
    let hinted = canvas.motion.hinted().filter(|_| steered);
    hinted.unwrap_or(canvas.motion.heading(walker))
}

/// A player stands on top of a bomb underfoot, which would otherwise be hidden.
fn perch(canvas: &Canvas, place: Pos2) -> f32 {
    let bombs = canvas.entities(EntityKind::Bomb);
    let nearest =
        bombs.map(|bomb| canvas.grid.place(bomb).distance(place)).fold(f32::MAX, f32::min);
    (0.34 - 0.45 * nearest).max(0.0)
}

fn paint_sprite(canvas: &Canvas, entity: &Entity, kind: Kind) {
    let place = canvas.motion.place(entity, canvas.grid);
    if !canvas.sees(place) {
        return;
    }
    let animation = Sprites::animation(canvas.painter.ctx(), kind);
    let spent = canvas.motion.time_left(entity).map(|left| 1.0 - left);
    let texture = match (entity.kind(), spent) {
        (EntityKind::Character, _) => animation.at(stride(canvas, entity, place)),
        (EntityKind::Bomb | EntityKind::Fire, Some(spent)) => animation.at(spent),
        (EntityKind::Enemy, _) => {
            animation.looped(canvas.looping_seconds() + (entity.id % 8) as f32 * 0.13)
        }
        _ => animation.looped(canvas.looping_seconds()),
    };
    let Some(texture) = texture else { return };
    let (size, lift) = match entity.kind() {
        EntityKind::Bomb => (1.0 + 0.07 * spent.unwrap_or(0.0) * canvas.wave(4.0), 0.0),
        EntityKind::Character => (1.1, 0.08 + perch(canvas, place)),
        EntityKind::Enemy => (1.1, 0.08),
        EntityKind::Fire => (1.2, 0.0),
        EntityKind::Exit => (1.0, 0.0),
        // A power-up bobs, to stand out from the boxes.
        _ => (0.9, 0.03 + 0.04 * canvas.wave(1.2)),
    };
    let rect = canvas.pen(place - vec2(0.0, lift)).square(size);
    paint_texture(&canvas.painter, texture, rect);
    if entity.kind() == EntityKind::Character && canvas.is_shared() {
        // The second and the fourth picture of a walk have the head a little higher.
        let raised = ((stride(canvas, entity, place) * 4.0) as u32 % 2) as f32;
        let rect = rect.translate(vec2(0.0, -0.02 * raised * rect.height()));
        paint_helmet(canvas, entity.seat(), kind, rect);
    }
}

/// How far a player is through one round of its pictures.
fn stride(canvas: &Canvas, player: &Entity, place: Pos2) -> f32 {
    if !canvas.motion.is_walking(player, canvas.grid) {
        return 0.0;
    }
    let sideways = matches!(canvas.motion.heading(player), Direction::Left | Direction::Right);
    (if sideways { place.x } else { place.y } / STRIDE).fract()
}

/// The colour of a player's team, or else of the seat.
fn side_color(canvas: &Canvas, seat: u32) -> Color32 {
    match canvas.player(seat).map_or(0, |player| player.team) {
        0 => canvas.mark(seat).colour,
        team => canvas.palette.team(team),
    }
}

fn paint_helmet(canvas: &Canvas, seat: u32, facing: Kind, rect: Rect) {
    let side = WALKING.iter().position(|&kind| kind == facing).unwrap_or(0);
    let helmets = Sprites::animation(canvas.painter.ctx(), Kind::Helmet);
    if let Some(texture) = helmets.at(side as f32 / WALKING.len() as f32) {
        paint_tinted(&canvas.painter, texture, rect, side_color(canvas, seat));
    }
}

/// What rises from the place where a player went out of a round. `share` runs from 0 to 1.
pub fn paint_ghost(canvas: &Canvas, place: Pos2, color: Color32, share: f32) {
    let rise = if canvas.options.less_motion { 0.0 } else { 1.2 * share };
    let rect = canvas.pen(place - vec2(0.0, rise)).square(1.1);
    if let Some(texture) = Sprites::animation(canvas.painter.ctx(), Kind::Ghost).at(share) {
        paint_tinted(&canvas.painter, texture, rect, color);
    }
}
