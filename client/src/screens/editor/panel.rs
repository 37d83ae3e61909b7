//! The tools, and the map's title, size and mission.

use std::ops::RangeInclusive;

use eframe::egui::TextEdit;

use super::{
    EditorAction,
    drawing::{FIRST_MISSION, SIDES},
    stroke::{Shape, Tool},
    work::{Change, Work},
};
use crate::{connection::model::MapSign, text::format, ui::prelude::*};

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
const MIN_NUMBER_WIDTH: f32 = 130.0;
const MIN_SIGN_WIDTH: f32 = 90.0;

pub(super) fn tools(ui: &mut Ui, tool: &mut Tool, work: &Work) -> Option<EditorAction> {
    let cells = grid(ui, signs().len(), MIN_SIGN_WIDTH, control_height(ui.ctx()));
    for ((label, sign), cell) in signs().into_iter().zip(cells) {
        let choice = button(label, sign).selected(tool.sign == sign);
        let choice = choice.named(format::named(tr!("editor-paint"), label));
        tool.sign = choice.show_in(ui, cell).unwrap_or(tool.sign);
    }
    ui.add_enabled_ui(tool.sign != MapSign::Head, |ui| {
        choose(ui, tr!("editor-shape"), &mut tool.shape, &shapes());
        choose(ui, tr!("editor-mirror"), &mut tool.mirror, &mirrors());
    });
    let undo = button(tr!("editor-undo"), EditorAction::Undo).enabled(work.can_undo());
    let redo = button(tr!("editor-redo"), EditorAction::Redo).enabled(work.can_redo());
    let pressed = buttons(ui, [undo, redo]);
    caption(ui, advice(*tool));
    pressed
}

pub fn map_settings(ui: &mut Ui, work: &mut Work) {
    let mut changed = work.drawing().clone();
    let field = TextEdit::singleline(&mut changed.title).char_limit(TITLE_CHARACTERS);
    text_field(&mut setting(ui, tr!("editor-title")), tr!("editor-title"), "", field);
    work.change(Change::Title, changed.clone());

    let mut size = changed.size();
    let [width, height] = &mut size;
    numbers(ui, [(tr!("editor-width"), width), (tr!("editor-height"), height)], &SIDES);

    let mut is_own = changed.mission.is_some();
    let kinds = [(tr!("editor-own-mission"), true), (tr!("editor-usual-mission"), false)];
    choose(ui, tr!("mission"), &mut is_own, &kinds);
    changed.mission = is_own.then(|| changed.mission.unwrap_or(FIRST_MISSION));
    if let Some(goals) = &mut changed.mission {
        let all = [
            (tr!("editor-length"), &mut goals.length),
            (tr!("editor-growth"), &mut goals.growth),
            (tr!("editor-poison"), &mut goals.poison),
            (tr!("editor-gates"), &mut goals.gates),
        ];
        numbers(ui, all, &GOALS);
    } else {
        caption(ui, tr!("editor-usual-advice"));
    }
    work.change(Change::Mission, changed);
    if size != work.drawing().size() {
        work.resize(size);
    }
}

fn advice(tool: Tool) -> &'static str {
    match tool.sign {
        MapSign::Wall => tr!("editor-wall-advice"),
        MapSign::ImmuneWall => tr!("editor-immune-advice"),
        MapSign::Head => tr!("editor-start-advice"),
        MapSign::Outside => tr!("editor-outside-advice"),
        _ => tr!("editor-floor-advice"),
    }
}

fn numbers<const N: usize>(ui: &mut Ui, all: [(&str, &mut u32); N], range: &RangeInclusive<u32>) {
    let cells = grid(ui, N, MIN_NUMBER_WIDTH, control_height(ui.ctx()));
    for ((label, value), cell) in all.into_iter().zip(cells) {
        number_field(&mut region(ui, cell), label, value, range.clone());
    }
}
