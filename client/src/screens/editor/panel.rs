//! The tools, and the map's title, size and mission.

use std::ops::RangeInclusive;

use eframe::egui::{DragValue, TextEdit, Ui, vec2};

use super::{
    Action, Editor,
    drawing::{FIRST_MISSION, SIDES},
    stroke::{Shape, Tool},
    work::Change,
};
use crate::{
    connection::model::MapSign,
    ui::widgets::{Form, button, caption, fit, row, segments, text_field},
};

/// In the order of the keys from 1.
pub fn signs() -> [(&'static str, MapSign); 5] {
    [
        (tr!("editor-wall"), MapSign::Wall),
        (tr!("editor-immune-wall"), MapSign::ImmuneWall),
        (tr!("editor-floor"), MapSign::Floor),
        (tr!("editor-outside"), MapSign::Outside),
        (tr!("editor-start"), MapSign::Head),
    ]
}

fn shapes() -> [(&'static str, Shape); 4] {
    [
        (tr!("editor-pen"), Shape::Pen),
        (tr!("editor-line"), Shape::Line),
        (tr!("editor-box"), Shape::Box),
        (tr!("editor-fill"), Shape::Fill),
    ]
}

fn mirrors() -> [(&'static str, [bool; 2]); 4] {
    [
        (tr!("off"), [false, false]),
        (tr!("editor-across"), [true, false]),
        (tr!("editor-down"), [false, true]),
        (tr!("editor-both"), [true, true]),
    ]
}

const TITLE_CHARACTERS: usize = 40;
const GOALS: RangeInclusive<u32> = 0..=999;
const LABEL_WIDTH: f32 = 56.0;

impl Editor {
    pub(super) fn tools(&mut self, ui: &mut Ui) -> Option<Action> {
        let tool = &mut self.tool;
        for (label, signs) in [(tr!("editor-paint"), &signs()[..2]), ("", &signs()[2..])] {
            line(ui, label, |ui| segments(ui, tr!("editor-paint"), &mut tool.sign, signs));
        }
        ui.add_enabled_ui(tool.sign != MapSign::Head, |ui| {
            line(ui, tr!("editor-shape"), |ui| {
                segments(ui, tr!("editor-shape"), &mut tool.shape, &shapes())
            });
            line(ui, tr!("editor-mirror"), |ui| {
                segments(ui, tr!("editor-mirror"), &mut tool.mirror, &mirrors())
            });
        });
        line(ui, "", |ui| {
            let size = vec2((ui.available_width() - 8.0) / 2.0, 32.0);
            let mut offer = |label, possible, action| {
                let shown = ui.add_enabled_ui(possible, |ui| button(ui, label, size));
                shown.inner.clicked().then_some(action)
            };
            let undo = offer(tr!("editor-undo"), self.work.can_undo(), Action::Undo);
            offer(tr!("editor-redo"), self.work.can_redo(), Action::Redo).or(undo)
        })
    }

    pub(super) fn settings(&mut self, ui: &mut Ui) {
        let mut changed = self.work.drawing().clone();
        line(ui, tr!("editor-title"), |ui| {
            let field = TextEdit::singleline(&mut changed.title).char_limit(TITLE_CHARACTERS);
            text_field(ui, tr!("editor-title"), ui.available_width(), field)
        });
        self.work.change(Change::Title, changed.clone());

        let mut size = changed.size();
        line(ui, tr!("editor-size"), |ui| {
            let [width, height] = &mut size;
            numbers(ui, [(tr!("editor-width"), width), (tr!("editor-height"), height)], &SIDES);
        });

        let mut is_own = changed.mission.is_some();
        line(ui, tr!("mission"), |ui| {
            segments(
                ui,
                tr!("mission"),
                &mut is_own,
                &[(tr!("editor-own-mission"), true), (tr!("editor-usual-mission"), false)],
            )
        });
        changed.mission = is_own.then(|| changed.mission.unwrap_or(FIRST_MISSION));
        if let Some(goals) = &mut changed.mission {
            let first = [
                (tr!("editor-length"), &mut goals.length),
                (tr!("editor-growth"), &mut goals.growth),
            ];
            for pair in [
                first,
                [
                    (tr!("editor-poison"), &mut goals.poison),
                    (tr!("editor-gates"), &mut goals.gates),
                ],
            ] {
                line(ui, "", |ui| numbers(ui, pair, &GOALS));
            }
        } else {
            caption(ui, tr!("editor-usual-advice"));
        }
        self.work.change(Change::Mission, changed);
        if size != self.work.drawing().size() {
            self.work.resize(size);
        }
    }
}

pub fn advice(tool: Tool) -> &'static str {
    match tool.sign {
        MapSign::Wall => tr!("editor-wall-advice"),
        MapSign::ImmuneWall => tr!("editor-immune-advice"),
        MapSign::Head => tr!("editor-start-advice"),
        MapSign::Outside => tr!("editor-outside-advice"),
        _ => tr!("editor-floor-advice"),
    }
}

/// A narrower label than a menu's leaves room for four buttons.
fn line<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, mut rest) =
        ui.allocate_space(vec2(ui.available_width(), Form::of(ui.ctx()).target(34.0)));
    let name = rest.with_max_x(rest.left() + LABEL_WIDTH);
    rest.min.x = name.right();
    if !label.is_empty() {
        row(ui, name, |ui| fit(ui, label, 14.0, name.size() - vec2(3.0, 0.0)).weak().show(ui));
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
