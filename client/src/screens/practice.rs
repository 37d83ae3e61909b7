//! The stages of a course, each to be played by itself.

use super::{Go, Intent};
use crate::{
    connection::{
        Queries, calls, describe_options,
        model::{self, Mode, PRACTICE, StageRecord},
        wording,
    },
    profile::Profile,
    text::format,
    ui::prelude::*,
};

pub fn show(ui: &mut Ui, mode: &Mode, profile: &Profile, queries: &mut Queries) -> Option<Go> {
    let mut setup = profile.settings.setup(mode);
    let history = queries.poll(calls::history(profile.player_key(), setup.clone()));
    Page::narrow(ui, tr!("practice"), Go::Back).show(ui, |ui| {
        let number = card(ui, |ui| {
            let options = describe_options(&mode.options, &setup.options);
            caption(ui, dotted([&options, tr!("practice-advice")]));
            let stages = (1..).zip(loaded(ui, history)?.stages);
            stages.fold(None, |picked, (number, stage)| stage_row(ui, number, &stage).or(picked))
        })?;
        setup.options.insert(PRACTICE.into(), number.to_string());
        Some(Intent::Start { setup, race: None }.into())
    })
}

/// Such as `3. Garden`, or `Stage 3` for a stage without a name.
pub fn stage_title(number: u32, stage: Option<&StageRecord>) -> String {
    match stage.map(wording::stage_name).filter(|name| !name.is_empty()) {
        Some(name) => tr!("numbered-name", number, name),
        None => tr!("stage-number", number),
    }
}

fn stage_row(ui: &mut Ui, number: u32, stage: &StageRecord) -> Option<u32> {
    let palette = Palette::of(ui.ctx());
    let title = stage_title(number, Some(stage));
    let state = match stage.best_time {
        Some(_) => {
            tr!("practice-best", time = format::fine_clock(model::duration(stage.best_time)))
        }
        None if stage.reached => tr!("practice-reached").into(),
        None => tr!("practice-not-reached").into(),
    };
    // Of the buttons that are enabled, the last gets the focus. That is the furthest stage.
    let play = button(tr!("play"), number).icon(Icon::Play).enabled(stage.reached).default_focus();
    let colour = if stage.reached { palette.text } else { palette.weak };
    list_row(&state).show(
        ui,
        |ui| play.named(format::named(&title, &state)).show(ui),
        |ui| _ = fitted(ui, &title, font::BODY, colour),
    )
}
