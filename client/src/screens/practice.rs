//! The stages of a course, each to be played by itself.

use eframe::egui::{Atom, Button, RichText, Ui, vec2};

use super::Go;
use crate::{
    connection::wording,
    connection::{
        Polled, calls,
        model::{self, History, PRACTICE, Setup, StageRecord},
    },
    intent::Intent,
    shared::{Shared, describe_options},
    text::format,
    ui::widgets::{Form, caption, card, columns, list, offer_focus, titled_page},
};

const WIDEST: f32 = 640.0;

pub struct Practice {
    setup: Setup,
    /// The course and the speed, unless they are the usual ones.
    choices: String,
    history: Polled<History>,
}

impl Practice {
    pub fn new(shared: &Shared) -> Self {
        let setup = shared.setup(shared.mode());
        Self {
            choices: describe_options(shared.mode(), &setup.options),
            history: shared.server.poll(calls::history(shared.player_key(), setup.clone())),
            setup,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let (page, back) = titled_page(ui, tr!("practice"));
        let place = page.shrink2(vec2((page.width() - WIDEST).max(0.0) / 2.0, 0.0));
        let picked = columns(ui, page, 1.0, |to| card(to.left(), place, |ui| self.stages(ui)));
        let Some(number) = picked else { return back.then_some(Go::Back) };
        let mut setup = self.setup.clone();
        setup.options.insert(PRACTICE.into(), number.to_string());
        Some(Intent::Start { setup, race: None }.into())
    }

    /// Gives the number of the one that is chosen.
    fn stages(&mut self, ui: &mut Ui) -> Option<u32> {
        if !self.choices.is_empty() {
            ui.label(RichText::new(&self.choices).size(18.0));
        }
        caption(ui, tr!("practice-advice"));
        let stages = match self.history.get()? {
            Ok(history) => &history.stages,
            Err(failure) => {
                ui.label(failure.to_string());
                return None;
            }
        };
        list(ui, "stages", |ui| {
            let picked = (1..).zip(stages).filter(|&(number, stage)| line(ui, number, stage));
            picked.fold(None, |_, (number, _)| Some(number))
        })
    }
}

/// Tells whether it is clicked.
fn line(ui: &mut Ui, number: u32, stage: &StageRecord) -> bool {
    let name = match wording::stage_name(stage).as_str() {
        "" => tr!("stage-number", number),
        title => tr!("numbered-name", number, name = title),
    };
    let state = match stage.best_time {
        Some(_) => {
            tr!("practice-best", time = format::fine_clock(model::duration(stage.best_time)))
        }
        None if stage.reached => tr!("practice-reached").into(),
        None => tr!("practice-not-reached").into(),
    };
    let size = vec2(ui.available_width(), Form::of(ui.ctx()).target(48.0));
    let button = Button::new((&name, Atom::grow(), RichText::new(&state).weak())).truncate();
    let response = ui.add_enabled_ui(stage.reached, |ui| ui.add_sized(size, button)).inner;
    // The last one offered wins, and that is the furthest stage.
    offer_focus(&response);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.accessible_name(tr!("named-value", name, value = state)).clicked()
}
