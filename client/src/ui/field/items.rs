//! What lies on a snake's field: food, poison, task marks, gates, and whatever is not known.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::canvas::{Canvas, Pen};
use crate::{
    connection::model::{Entity, EntityKind},
    ui::{
        lettering::Lettering,
        palette::{FRUIT, GATE, GROWTH, IMMUNE_WALL, INK, MARK, POISON, hex},
    },
};

/// With this share of its time left, a thing shows that it is about to go.
const FADING: f32 = 0.35;
const CENTRE: [f32; 2] = [0.0, 0.0];

pub fn paint_under_snakes(canvas: &Canvas) {
    paint_gate_link(canvas);
    paint_marks(canvas);
    for entity in &canvas.frame.entities {
        paint_item(canvas, entity, canvas.motion.arrival(entity));
    }
    // What was just eaten lies there until the gliding head has covered it.
    let progress = canvas.motion.progress();
    if progress < 1.0 {
        let heads = canvas.frame.snakes.iter().filter(|snake| !snake.ghost);
        let heads: Vec<_> = heads.filter_map(|snake| snake.cells.first()).collect();
        for eaten in
            canvas.motion.before().entities.iter().filter(|item| heads.contains(&&item.cell))
        {
            paint_item(canvas, &Entity { lifetime: 0, ..*eaten }, 1.0 - progress * progress);
        }
    }
}

pub fn paint_over_snakes(canvas: &Canvas) {
    for gate in canvas.entities(EntityKind::Gate) {
        paint_gate(canvas, gate);
    }
    // A worth of 1 is only the growth that any food gives.
    for fruit in canvas.entities(EntityKind::Fruit).filter(|fruit| fruit.value > 1) {
        paint_worth(canvas, fruit);
    }
}

/// Small cells get oversized items, or nobody would find them.
fn findable<'a>(canvas: &'a Canvas, place: Pos2) -> Pen<'a> {
    canvas.pen(place).scaled((15.0 / canvas.camera.cell).clamp(1.0, 1.4))
}

fn paint_item(canvas: &Canvas, entity: &Entity, size: f32) {
    let place = canvas.motion.place(entity, canvas.grid);
    if !canvas.sees(place) {
        return;
    }
    let pen = findable(canvas, place).scaled(size);
    match entity.kind() {
        EntityKind::Fruit => paint_apple(pen),
        EntityKind::Growth => paint_growth(with_timer(canvas, entity, pen)),
        EntityKind::Poison => paint_toadstool(with_timer(canvas, entity, pen), canvas.palette.text),
        EntityKind::Unspecified => paint_unknown(pen),
        _ => {}
    }
}

/// Rings an item with the time that it has left, and gives a pen that shrinks and throbs at the end.
fn with_timer<'a>(canvas: &Canvas, entity: &Entity, pen: Pen<'a>) -> Pen<'a> {
    let Some(left) = canvas.motion.time_left(entity) else { return pen };
    let fading = left < FADING;
    let color =
        if fading { canvas.palette.warning } else { canvas.palette.text.gamma_multiply(0.45) };
    pen.arc(0.62, 1.0 - left, left, if fading { 0.1 } else { 0.06 }, color);
    if fading { pen.scaled(0.62 + left + 0.08 * canvas.wave(2.5)) } else { pen }
}

fn paint_apple(pen: Pen) {
    if !pen.is_large() {
        pen.disc(CENTRE, 0.5, INK);
        pen.disc(CENTRE, 0.42, FRUIT);
        return pen.disc([0.18, -0.38], 0.17, GROWTH);
    }
    for (extra, color) in [(0.05, INK), (0.0, FRUIT)] {
        pen.disc([-0.12, 0.03], 0.28 + extra, color);
        pen.disc([0.12, 0.03], 0.28 + extra, color);
        pen.disc([-0.08, 0.17], 0.26 + extra, color);
        pen.disc([0.08, 0.17], 0.26 + extra, color);
    }
    pen.disc([-0.2, -0.04], 0.075, hex(0xffc9c2));
    pen.line(&[[0.0, -0.16], [-0.01, -0.32], [-0.07, -0.45]], 0.07, hex(0xa9713d));
    pen.polygon(
        &[[0.02, -0.29], [0.08, -0.44], [0.2, -0.5], [0.35, -0.48], [0.29, -0.35], [0.17, -0.28]],
        hex(0x45c25c),
    );
}

fn paint_worth(canvas: &Canvas, fruit: &Entity) {
    let (place, cell) = (canvas.grid.place(fruit), canvas.camera.cell);
    if !canvas.sees(place) || cell < 14.0 {
        return;
    }
    let worth = Lettering::new(&canvas.painter, &fruit.value.to_string(), (cell * 0.46).max(11.0));
    let side = if place.y + 1.0 > canvas.grid.size().y { -1.0 } else { 1.0 };
    let centre =
        canvas.camera.to_screen(place) + vec2(0.0, side * (0.45 * cell + worth.size().y / 2.0));
    let fresh = canvas.motion.time_left(fruit).unwrap_or(0.0);
    worth.outlined(&canvas.painter, centre, Color32::WHITE.lerp_to_gamma(hex(0xffe066), fresh));
}

fn paint_growth(pen: Pen) {
    for (extra, color) in [(0.11, INK), (0.0, GROWTH)] {
        pen.slab(CENTRE, [0.82 + extra, 0.32 + extra], 0.1 + extra / 2.0, color);
        pen.slab(CENTRE, [0.32 + extra, 0.82 + extra], 0.1 + extra / 2.0, color);
    }
    pen.disc([-0.04, -0.27], 0.055, hex(0xd9ffe0));
}

/// Red is dark in grey, so the outline takes the colour that stands out most.
fn paint_toadstool(pen: Pen, outline: Color32) {
    for (extra, stalk, cap) in [(0.04, outline, outline), (0.0, hex(0xf3e2cf), POISON)] {
        pen.slab([0.0, 0.22], [0.26 + 2.0 * extra, 0.42 + 2.0 * extra], 0.1, stalk);
        let dome = (0..=10u8).map(|step| {
            let rim = Vec2::angled((0.5 + f32::from(step) / 20.0) * TAU);
            [rim.x * (0.45 + extra), 0.13 + extra + rim.y * (0.55 + 2.0 * extra)]
        });
        pen.polygon(&dome.collect::<Vec<_>>(), cap);
    }
    if pen.is_large() {
        for (centre, radius) in
            [([-0.22, -0.04], 0.07), ([0.02, -0.24], 0.08), ([0.22, -0.02], 0.06)]
        {
            pen.disc(centre, radius, Color32::WHITE);
        }
    }
}

/// The neutral shape for a kind of thing that a newer server knows.
pub fn paint_unknown(pen: Pen) {
    for (reach, color) in [(0.46, INK), (0.38, IMMUNE_WALL), (0.16, Color32::WHITE)] {
        pen.polygon(&[[0.0, -reach], [reach, 0.0], [0.0, reach], [-reach, 0.0]], color);
    }
}

fn paint_marks(canvas: &Canvas) {
    let mut marks: Vec<_> = canvas.entities(EntityKind::Mark).collect();
    marks.sort_by_key(|mark| mark.value);
    for pair in
        marks.windows(2).filter(|pair| canvas.grid.are_neighbours(pair[0].cell, pair[1].cell))
    {
        let [from, to] = [pair[0], pair[1]].map(|mark| canvas.grid.place(mark));
        canvas.pen(from).line(&[CENTRE, (to - from).into()], 0.18, MARK);
    }
    for mark in &marks {
        let pen = canvas.pen(canvas.grid.place(mark));
        let next = mark.value <= 1;
        let (fill, ink) = if next { (MARK, INK) } else { (INK, MARK) };
        pen.slab(CENTRE, [0.86; 2], 0.22, INK);
        pen.slab(CENTRE, [0.78; 2], 0.18, MARK);
        pen.slab(CENTRE, [0.66; 2], 0.13, fill);
        if marks.len() == 1 {
            pen.line(&[[-0.16, 0.27], [-0.16, -0.27]], 0.07, ink);
            pen.polygon(&[[-0.16, -0.27], [0.26, -0.11], [-0.16, 0.05]], ink);
        } else if pen.is_large() {
            let number =
                Lettering::new(&canvas.painter, &mark.value.to_string(), canvas.camera.cell * 0.52);
            number.bold(&canvas.painter, pen.at(CENTRE), ink);
        }
        if let Some(left) = canvas.motion.time_left(mark).filter(|_| next) {
            pen.arc(0.68, 1.0 - left, left, 0.07, canvas.palette.text.gamma_multiply(0.6));
        }
    }
}

/// A dotted line from one gate to the other, which makes a pair of them.
fn paint_gate_link(canvas: &Canvas) {
    let ends: Vec<Pos2> = (canvas.entities(EntityKind::Gate).take(2))
        .map(|gate| canvas.grid.bounds().clamp(canvas.grid.place(gate)))
        .map(|place| canvas.camera.to_screen(place))
        .collect();
    let spacing = (canvas.camera.cell * 0.3).max(4.0);
    let stroke = Stroke::new(
        (spacing * 0.22).max(1.0),
        GATE.lerp_to_gamma(canvas.palette.text, 0.2).gamma_multiply(0.45),
    );
    canvas.painter.extend(Shape::dashed_line(&ends, stroke, spacing, spacing));
}

fn paint_gate(canvas: &Canvas, gate: &Entity) {
    let pen = findable(canvas, canvas.grid.place(gate)).scaled(canvas.motion.arrival(gate));
    pen.disc(CENTRE, 0.85, GATE.gamma_multiply(0.25));
    pen.disc(CENTRE, 0.68, INK);
    pen.disc(CENTRE, 0.62, GATE);
    pen.disc(CENTRE, 0.46, hex(0x1c0b3d));
    // The two swirl against each other.
    let sense = if gate.value == 0 { 0.5 } else { -0.5 };
    let spin = sense * canvas.looping_seconds();
    for half in [0.0, 0.5] {
        pen.arc(0.31, spin + half, 0.3, 0.08, GATE);
        pen.arc(0.15, spin + half + 0.25, 0.25, 0.07, Color32::WHITE);
    }
    if let Some(left) = canvas.motion.time_left(gate).filter(|&left| left < FADING) {
        pen.arc(0.78, 1.0 - left / FADING, left / FADING, 0.1, canvas.palette.warning);
    }
}
