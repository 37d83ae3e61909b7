//! What events look like: floating points, sparks, banners and confetti.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{actors::paint_ghost, canvas::Canvas};
use crate::{
    connection::model::{EntityKind, Event, EventKind, Frame, Phase, Snake},
    ui::{
        lettering::Lettering,
        palette::{BODY, GATE, HEAD, MARK, POISON, hex},
        widgets::confetti,
    },
};

/// A fast replay brings more events than anyone can see; the oldest give way.
const MOST_EFFECTS: usize = 32;
const SPARK_SECONDS: f32 = 0.5;
const POINTS_SECONDS: f32 = 0.9;
const GHOST_SECONDS: f32 = 1.3;
const NOTICE_SECONDS: f32 = 1.5;
const CELEBRATION_SECONDS: f32 = 2.4;

/// The events that are still being shown.
#[derive(Default)]
pub struct Effects {
    running: Vec<Effect>,
}

struct Effect {
    event: Event,
    /// The cells of the snake that died in it.
    remains: Vec<u32>,
    began: Option<f64>,
}

impl Effects {
    /// Starts an effect for each event that the frame before did not have.
    pub fn notice(&mut self, before: &Frame, frame: &Frame) {
        let seen = before.events.last().map_or(0, |event| event.number);
        for &event in frame.events.iter().filter(|event| event.number > seen) {
            if event.kind() == EventKind::StageCleared {
                // They happened on the map that has just gone.
                self.running.clear();
            }
            let is_theirs = |snake: &&Snake| Some(snake.seat) == event.seat && !snake.ghost;
            let removed = event.kind() == EventKind::Died
                && !frame.snakes.iter().any(|snake| is_theirs(&snake));
            let remains = before.snakes.iter().find(is_theirs).filter(|_| removed);
            let remains = remains.map(|snake| snake.cells.clone()).unwrap_or_default();
            self.running.push(Effect { event, remains, began: None });
        }
        self.running.drain(..self.running.len().saturating_sub(MOST_EFFECTS));
    }

    /// Paints what is running, and says whether anything is.
    pub fn paint(&mut self, canvas: &Canvas, now: f64) -> bool {
        // Only the newest notice is shown, since all stand in one place.
        let noticed = self.running.iter().rposition(|effect| notice(&effect.event).is_some());
        let mut index = 0;
        self.running.retain_mut(|effect| {
            let age = (now - *effect.began.get_or_insert(now)) as f32;
            index += 1;
            effect.paint(canvas, age, noticed == Some(index - 1))
        });
        !self.running.is_empty()
    }
}

impl Effect {
    /// Says whether any part of it was still there to paint.
    fn paint(&self, canvas: &Canvas, age: f32, may_notice: bool) -> bool {
        let event = &self.event;
        let mut alive = false;
        let mut during = |seconds: f32| {
            alive |= age < seconds;
            (age < seconds).then_some(age / seconds)
        };
        let place = canvas.grid.centre(event.cell);
        let calm = canvas.options.less_motion;
        let concerns_reader =
            !canvas.is_shared() || event.seat.is_none_or(|seat| canvas.is_own(seat));

        if let Some(color) = spark_color(canvas, event).filter(|_| !calm && canvas.sees(place))
            && let Some(share) = during(SPARK_SECONDS)
        {
            paint_sparks(canvas, place, color, share);
        }
        if !self.remains.is_empty()
            && let Some(share) = during(POINTS_SECONDS)
        {
            let color = canvas.seat_color(event.seat()).gamma_multiply(0.8 * (1.0 - share));
            for &cell in &self.remains {
                canvas.pen(canvas.grid.centre(cell)).disc([0.0, 0.0], 0.4 - 0.25 * share, color);
            }
        }
        if event.kind() == EventKind::Died
            && (canvas.frame.round.is_some() || canvas.grid.is_in_campaign)
            && let Some(share) = during(GHOST_SECONDS)
        {
            let color = canvas.seat_color(event.seat()).gamma_multiply(strength(share));
            paint_ghost(canvas, place, color, share);
        }
        if event.kind() == EventKind::StageCleared {
            if let Some(share) = during(CELEBRATION_SECONDS) {
                paint_confetti(canvas, share);
                paint_cleared(canvas, event, share);
            }
        } else if concerns_reader {
            if event.kind() == EventKind::Won
                && let Some(share) = during(CELEBRATION_SECONDS)
            {
                paint_confetti(canvas, share);
            }
            if event.points > 0
                && let Some(share) = during(POINTS_SECONDS)
            {
                paint_points(canvas, place, event.points, share);
            }
        }
        if let Some(text) = notice(event).filter(|_| may_notice)
            && let Some(share) = during(NOTICE_SECONDS)
        {
            paint_notice(canvas, text, share);
        }
        alive
    }
}

fn notice(event: &Event) -> Option<&'static str> {
    match event.kind() {
        EventKind::GoalMet => Some(tr!("field-goal-met")),
        EventKind::TaskSet => Some(tr!("field-new-task")),
        EventKind::TaskDone => Some(tr!("field-task-done")),
        EventKind::TaskMissed => Some(tr!("field-task-missed")),
        EventKind::ExitOpened => Some(tr!("field-exit-open")),
        EventKind::WallsComing => Some(tr!("field-walls")),
        EventKind::RoundBegan => Some(tr!("field-go")),
        _ => None,
    }
}

fn spark_color(canvas: &Canvas, event: &Event) -> Option<Color32> {
    match event.kind() {
        EventKind::Ate => Some(BODY),
        EventKind::Poisoned => Some(POISON),
        EventKind::UsedGate => Some(GATE),
        EventKind::TaskDone | EventKind::PoweredUp => Some(MARK),
        EventKind::Died | EventKind::Cut | EventKind::Dashed => {
            Some(canvas.seat_color(event.seat()))
        }
        EventKind::Blast => Some(HEAD),
        EventKind::BoxDestroyed => Some(hex(0xb97a3c)),
        EventKind::EnemyDestroyed => Some(GATE),
        _ => None,
    }
}

/// Full strength for most of an effect's time, then a fade.
fn strength(share: f32) -> f32 {
    ((1.0 - share) * 4.0).min(1.0)
}

fn paint_sparks(canvas: &Canvas, place: Pos2, color: Color32, share: f32) {
    let reach = 0.5 + share * (2.0 - share);
    for spark in 0..10u8 {
        let offset = Vec2::angled(f32::from(spark) / 10.0 * TAU + place.x) * reach;
        let offset = if spark % 2 == 0 { offset } else { offset * 0.7 };
        canvas.pen(place).disc(offset.into(), 0.14 * (1.0 - share), color);
    }
}

fn paint_points(canvas: &Canvas, place: Pos2, points: u32, share: f32) {
    let size = (canvas.camera.cell * 0.7).clamp(15.0, 30.0);
    let text = Lettering::new(&canvas.painter, &format!("+{points}"), size);
    let rise = if canvas.options.less_motion { 1.3 } else { 1.2 + 1.2 * share * (2.0 - share) };
    let centre = canvas.camera.to_screen(place) - vec2(0.0, rise * size);
    let inside = canvas.camera.window.shrink2(text.size() * 0.6);
    let centre = centre.max(inside.min).min(inside.max);
    let mut painter = canvas.painter.clone();
    painter.multiply_opacity(strength(share).powi(2));
    text.outlined(&painter, centre, Color32::WHITE);
}

fn paint_notice(canvas: &Canvas, text: &str, share: f32) {
    let mut painter = canvas.painter.clone();
    painter.multiply_opacity(0.85 * strength(share));
    let text = Lettering::within(&painter, text, 16.0, canvas.camera.window.width() - 30.0);
    let centre = canvas.message_spot();
    let plate = Rect::from_center_size(centre, text.size() + vec2(26.0, 10.0));
    painter.rect(
        plate,
        14,
        canvas.palette.panel,
        Stroke::new(1.0, canvas.palette.rim),
        StrokeKind::Inside,
    );
    text.bold(&painter, centre, canvas.palette.text);
}

fn paint_cleared(canvas: &Canvas, event: &Event, share: f32) {
    let (palette, window) = (canvas.palette, canvas.camera.window);
    let mut painter = canvas.painter.clone();
    // One who sets off at once must see through it.
    let is_held_still = canvas.entities(EntityKind::Character).any(|own| own.turns_left > 0);
    let under_way =
        canvas.frame.turn > event.turn && canvas.frame.phase() == Phase::Running && !is_held_still;
    painter.multiply_opacity(strength(share) * if under_way { 0.45 } else { 1.0 });
    let is_floor = canvas.grid.is_in_campaign;
    let title = if is_floor { tr!("field-floor-cleared") } else { tr!("field-cleared") };
    let title = Lettering::within(&painter, title, 36.0, window.width() - 60.0);
    let centre = window.center_top() + vec2(0.0, (window.height() * 0.24).max(56.0));
    let plate = Rect::from_center_size(centre, title.size() + vec2(56.0, 54.0));
    painter.rect(plate, 16, palette.panel, Stroke::new(2.0, palette.accent), StrokeKind::Inside);
    title.bold(&painter, centre - vec2(0.0, 14.0), palette.accent);
    let points = Lettering::new(&painter, &tr!("field-points", points = event.points), 19.0);
    points.bold(&painter, centre + vec2(0.0, 24.0), palette.text);
}

fn paint_confetti(canvas: &Canvas, share: f32) {
    if canvas.options.less_motion {
        return;
    }
    confetti(&canvas.painter, canvas.camera.window, share);
}
