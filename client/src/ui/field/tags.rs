//! Words that belong to players: name tags, reactions, and the warning to one who starves.

use eframe::egui::{Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{canvas::Canvas, snake::are_lettered};
use crate::{
    connection::model::{EntityKind, Player, Reaction, RoundPhase},
    ui::{
        lettering::Lettering,
        palette::INK,
        seat_letter, seat_name,
        tokens::size,
        widgets::{Icon, paint_icon},
    },
};

/// A longer name is cut short on its tag, so that it doesn't hide the field.
const LONGEST_NAME: usize = 12;
/// With smaller cells, in points, names would bury the snakes, so letters alone stand for them.
const LEAST_CELL_FOR_NAMES: f32 = 8.0;
/// With smaller cells a name would hide a whole bomb.
const LEAST_CELL_AMONG_BOMBS: f32 = 30.0;
/// On the tight fields of Battlesnake's rules, more names than this would bury the snakes.
const MOST_NAMES_ON_A_TIGHT_FIELD: usize = 6;

pub fn paint(canvas: &Canvas) {
    let (own, others): (Vec<&Player>, Vec<&Player>) =
        canvas.frame.players.iter().partition(|player| canvas.is_own(player.seat));
    if canvas.is_shared() {
        // Once the bodies have unwound they show their letters, and a tag could lie on another's.
        let needs_tags = !(is_crowded(canvas) && are_lettered(canvas) && canvas.frame.turn > 2);
        for player in others.iter().filter(|_| needs_tags).chain(&own) {
            let place = canvas.motion.position_of(player.seat, canvas.grid);
            if let Some(place) = place.filter(|&place| canvas.camera.visible().contains(place)) {
                paint_tag(canvas, player, place);
            }
        }
    }
    for &(seat, reaction) in canvas.options.reactions {
        let place = canvas.motion.position_of(seat, canvas.grid);
        place.into_iter().for_each(|place| paint_reaction(canvas, reaction, place));
    }
    let reader = canvas.options.seat.and_then(|seat| canvas.player(seat));
    if let Some(turns) = reader.filter(|own| own.fate.is_none()).and_then(|own| own.starves_in) {
        paint_hunger(canvas, turns);
    }
}

/// The face is see-through, so that it can't be used to hide what lies ahead of a rival.
fn paint_reaction(canvas: &Canvas, reaction: Reaction, place: Pos2) {
    let painter = &mut canvas.painter.clone();
    painter.multiply_opacity(0.8);
    let centre = canvas.camera.to_screen(place) + Vec2::UP * (canvas.camera.cell + size::LINE);
    let rect = Rect::from_center_size(centre, Vec2::splat(size::LINE));
    paint_icon(painter, rect, Icon::Reaction(reaction), INK);
}

fn is_crowded(canvas: &Canvas) -> bool {
    canvas.frame.tight_field && canvas.frame.snakes.len() > MOST_NAMES_ON_A_TIGHT_FIELD
}

fn tag_text(canvas: &Canvas, player: &Player) -> String {
    let own = canvas.is_own(player.seat);
    let least_cell =
        if player.powers.is_some() { LEAST_CELL_AMONG_BOMBS } else { LEAST_CELL_FOR_NAMES };
    let name = if own && canvas.options.together.is_empty() {
        tr!("field-you").to_owned()
    } else if !own && (is_crowded(canvas) || canvas.camera.cell < least_cell) {
        return String::new();
    } else {
        shortened(seat_name(canvas.options.seats, player.seat))
    };
    // Health has a ring that says as much.
    match player.starves_in.filter(|_| player.health.is_none()) {
        Some(turns) => tr!("field-starves-in", name, turns),
        None => name,
    }
}

fn shortened(name: String) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

/// A tag stands beside the line of travel, where it hides neither the body nor the way ahead.
/// Gives its rectangle, and the side of the head that it is on.
fn place_tag(canvas: &Canvas, seat: u32, head: Pos2, size: Vec2) -> (Rect, Vec2) {
    let snake = canvas.frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost);
    let cells = snake.map(|snake| canvas.motion.cells(snake)).unwrap_or_default();
    let upright = matches!(cells, [head, neck, ..] if head.abs_diff(*neck) > 1);
    let side = if upright { Vec2::RIGHT } else { Vec2::UP };
    // Just after a bend the body lies on one side, and the tag takes the other.
    let bend = cells.get(..4).or(cells.get(..3));
    let body = bend
        .and_then(|cells| Some(canvas.grid.centre(*cells.last()?) - canvas.grid.centre(cells[0])));
    let side = if body.is_some_and(|body| body.dot(side) > 0.0) { -side } else { side };
    let gap = canvas.camera.cell * 0.65 + if canvas.is_own(seat) { 6.0 } else { 2.0 };
    let on =
        |side: Vec2| Rect::from_center_size(head + side * (Vec2::splat(gap) + size / 2.0), size);
    let window = canvas.camera.window.shrink(2.0);
    let cramped = !window.contains(on(side).center() + side * size / 2.0);
    let side = if cramped { -side } else { side };
    let tag = on(side);
    let nudge = (window.min - tag.min).max(Vec2::ZERO) + (window.max - tag.max).min(Vec2::ZERO);
    (tag.translate(nudge), side)
}

fn paint_tag(canvas: &Canvas, player: &Player, place: Pos2) {
    let (painter, own) = (&canvas.painter, canvas.is_own(player.seat));
    let (size, fill, ink) = match (own, player.starves_in) {
        (true, _) => (14.0, Color32::WHITE, INK),
        (false, Some(_)) => (12.0, canvas.palette.defeat.gamma_multiply(0.8), Color32::WHITE),
        (false, None) => (12.0, INK.gamma_multiply(0.65), Color32::WHITE),
    };
    let text = painter.layout_no_wrap(tag_text(canvas, player), FontId::proportional(size), ink);
    let height = size + 4.0;
    let width = if text.text().is_empty() { height } else { height + text.size().x + 10.0 };
    let head = canvas.camera.to_screen(place);
    let (tag, side) = place_tag(canvas, player.seat, head, vec2(width, height));
    // A bomb must show through a tag.
    let reach = tag.expand(0.3 * canvas.camera.cell);
    let mut bombs = canvas.entities(EntityKind::Bomb).map(|bomb| canvas.grid.place(bomb));
    let painter = &mut painter.clone();
    if bombs.any(|bomb| reach.contains(canvas.camera.to_screen(bomb))) {
        painter.multiply_opacity(0.3);
    }

    if own {
        let tip = head + side * canvas.camera.cell * 0.65;
        let [left, right] = [-6.0, 6.0].map(|aside| tip + side * 10.0 + side.rot90() * aside);
        painter.add(Shape::convex_polygon(vec![tip, left, right], fill, Stroke::NONE));
        let round = canvas.frame.round.as_ref();
        if canvas.frame.turn == 0 || round.is_some_and(|round| round.phase() == RoundPhase::Ready) {
            let radius = (canvas.camera.cell * 1.2).max(80.0);
            painter.circle_stroke(head, radius, Stroke::new(2.5, canvas.palette.text));
        }
    }
    painter.rect_filled(tag, height / 2.0, fill);
    let badge = tag.left_center() + vec2(height / 2.0, 0.0);
    painter.circle_filled(badge, height / 2.0 - 1.0, canvas.mark(player.seat).colour);
    Lettering::new(painter, &seat_letter(player.seat).to_string(), size - 1.0)
        .bold(painter, badge, INK);
    painter.galley(badge + vec2(height / 2.0 + 3.0, -text.size().y / 2.0), text, ink);
}

fn paint_hunger(canvas: &Canvas, turns: u32) {
    let (painter, window) = (&canvas.painter, canvas.camera.window);
    let alarm = canvas.palette.defeat;
    let edge = Stroke::new(5.0 + 2.0 * canvas.wave(1.0), alarm);
    painter.rect_stroke(window, 6, edge, StrokeKind::Inside);

    let text =
        Lettering::within(painter, &tr!("field-starving", turns), 17.0, window.width() - 32.0);
    let plate = Rect::from_center_size(canvas.message_spot(), text.size() + vec2(28.0, 12.0));
    painter.rect_filled(plate, 10, alarm);
    text.bold(painter, plate.center(), canvas.palette.on_defeat);
}
