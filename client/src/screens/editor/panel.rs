//! The tools, and the map's title, size and mission.

use std::ops::RangeInclusive;

use eframe::egui::{DragValue, Label, RichText, TextEdit, Ui, vec2};

use super::{
    Action, Editor,
    drawing::{FIRST_MISSION, SIDES},
    stroke::{Shape, Tool},
    work::Change,
};
use crate::{
    protocol::model::MapSign,
    widgets::{Form, button, caption, row, segments, text_field},
};

/// In the order of the keys from 1.
pub const SIGNS: [(&str, MapSign); 5] = [
    ("Wall", MapSign::Wall),
    ("Immune wall", MapSign::ImmuneWall),
    ("Floor", MapSign::Floor),
    ("Outside", MapSign::Outside),
    ("Start", MapSign::Head),
];
const SHAPES: [(&str, Shape); 4] =
    [("Pen", Shape::Pen), ("Line", Shape::Line), ("Box", Shape::Box), ("Fill", Shape::Fill)];
const MIRRORS: [(&str, [bool; 2]); 4] = [
    ("Off", [false, false]),
    ("Across", [true, false]),
    ("Down", [false, true]),
    ("Both", [true, true]),
];
const TITLE_CHARACTERS: usize = 40;
const GOALS: RangeInclusive<u32> = 0..=999;
const LABEL_WIDTH: f32 = 56.0;

impl Editor {
    pub(super) fn tools(&mut self, ui: &mut Ui) -> Option<Action> {
        let tool = &mut self.tool;
        for (label, signs) in [("Paint", &SIGNS[..2]), ("", &SIGNS[2..])] {
            line(ui, label, |ui| segments(ui, "Paint", &mut tool.sign, signs));
        }
        ui.add_enabled_ui(tool.sign != MapSign::Head, |ui| {
            line(ui, "Shape", |ui| segments(ui, "Shape", &mut tool.shape, &SHAPES));
            line(ui, "Mirror", |ui| segments(ui, "Mirror", &mut tool.mirror, &MIRRORS));
        });
        line(ui, "", |ui| {
            let size = vec2((ui.available_width() - 8.0) / 2.0, 32.0);
            let mut offer = |label, possible, action| {
                let shown = ui.add_enabled_ui(possible, |ui| button(ui, label, size));
                shown.inner.clicked().then_some(action)
            };
            let undo = offer("Undo", self.work.can_undo(), Action::Undo);
            offer("Redo", self.work.can_redo(), Action::Redo).or(undo)
        })
    }

    pub(super) fn settings(&mut self, ui: &mut Ui) {
        let mut changed = self.work.drawing().clone();
        line(ui, "Title", |ui| {
            let field = TextEdit::singleline(&mut changed.title).char_limit(TITLE_CHARACTERS);
            text_field(ui, "Title", ui.available_width(), field)
        });
        self.work.change(Change::Title, changed.clone());

        let mut size = changed.size();
        line(ui, "Size", |ui| {
            let [width, height] = &mut size;
            numbers(ui, [("Width", width), ("Height", height)], &SIDES);
        });

        let mut is_own = changed.mission.is_some();
        line(ui, "Mission", |ui| {
            segments(ui, "Mission", &mut is_own, &[("Own", true), ("Usual", false)])
        });
        changed.mission = is_own.then(|| changed.mission.unwrap_or(FIRST_MISSION));
        if let Some(goals) = &mut changed.mission {
            let first = [("Length", &mut goals.length), ("Growth", &mut goals.growth)];
            for pair in [first, [("Poison", &mut goals.poison), ("Gates", &mut goals.gates)]] {
                line(ui, "", |ui| numbers(ui, pair, &GOALS));
            }
        } else {
            caption(ui, "The later the map comes in its course, the more it asks for.");
        }
        self.work.change(Change::Mission, changed);
        if size != self.work.drawing().size() {
            self.work.resize(size);
        }
    }
}

pub fn advice(tool: Tool) -> &'static str {
    match tool.sign {
        MapSign::Wall => "A gate can open in a straight wall. The right button paints floor.",
        MapSign::ImmuneWall => "No gate ever opens in an immune wall.",
        MapSign::Head => "Click to place the head, or drag the way that it faces.",
        MapSign::Outside => "Outside is for what lies beyond the outer wall.",
        _ => "The snake moves on floor, which needs a wall all round.",
    }
}

/// A narrower label than a menu's leaves room for four buttons.
fn line<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, mut rest) =
        ui.allocate_space(vec2(ui.available_width(), Form::of(ui.ctx()).target(34.0)));
    let name = rest.with_max_x(rest.left() + LABEL_WIDTH);
    rest.min.x = name.right();
    if !label.is_empty() {
        row(ui, name, |ui| ui.add(Label::new(RichText::new(label).size(14.0).weak()).extend()));
    }
    row(ui, rest, content)
}

/// Two numbers that are dragged, or clicked and typed.
fn numbers(ui: &mut Ui, pair: [(&str, &mut u32); 2], range: &RangeInclusive<u32>) {
    let size = vec2((ui.available_width() - 8.0) / 2.0, Form::of(ui.ctx()).target(32.0));
    ui.spacing_mut().button_padding.x = 2.0;
    for (name, value) in pair {
        let number = DragValue::new(value).range(range.clone()).clamp_existing_to_range(false);
        ui.add_sized(size, number.speed(0.1).prefix(format!("{name} "))).accessible_name(name);
    }
}
