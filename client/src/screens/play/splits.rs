//! The time of each stage, against the player's best.

use std::time::Duration;

use eframe::egui::{Label, RichText, Ui, vec2};

use super::playfield::{Playfield, figure};
use crate::{
    connection::wording,
    connection::{
        Polled, calls,
        model::{self, GameOver, History, MAP, PRACTICE, Setup, StageRecord},
    },
    shared::Shared,
    text::{Tenths, digits, format},
    ui::{
        Palette,
        widgets::{cut_right, long_part, row},
    },
};

pub struct Splits {
    token: String,
    history: Polled<History>,
    /// The course's stages from the first that is played, as they stood when the match began.
    stages: Vec<StageRecord>,
    /// The index of that stage.
    first: usize,
    /// The revision of the board for which the times were last asked for.
    board: Option<u32>,
    asked: Option<Polled<Vec<Duration>>>,
    /// Of the cleared stages. `None` until the server has told them.
    times: Option<Vec<Duration>>,
}

impl Splits {
    /// `None` unless a course is played.
    pub fn of(shared: &Shared, token: &str, setup: &Setup) -> Option<Self> {
        let practised = setup.options.get(PRACTICE).and_then(|number| number.parse::<usize>().ok());
        let is_course = shared.modes.get(&setup.mode).has_maps && !setup.options.contains_key(MAP);
        is_course.then(|| Self {
            token: token.into(),
            history: shared.server.ask(calls::history(shared.player_key(), setup.clone())),
            stages: Vec::new(),
            first: practised.map_or(0, |number| number.saturating_sub(1)),
            board: None,
            asked: None,
            times: None,
        })
    }

    /// Asks for the times on each new board, and tells of the stage that was just cleared.
    pub fn follow(&mut self, field: &Playfield, shared: &mut Shared) {
        if let Some(history) = self.history.value().filter(|_| self.stages.is_empty()) {
            self.stages = history.stages.iter().skip(self.first).cloned().collect();
        }
        let board = Some(field.view.board_revision());
        if std::mem::replace(&mut self.board, board) != board {
            self.asked = Some(shared.server.ask(calls::splits(self.token.clone())));
        }
        let Some(times) = self.asked.as_mut().and_then(Polled::value).cloned() else { return };
        if let Some(&time) = times.last().filter(|_| self.times.is_some()) {
            let index = times.len() - 1;
            shared.toasts.tell(cleared(self.first + index + 1, time, self.best(index)));
        }
        (self.times, self.asked) = (Some(times), None);
    }

    fn best(&self, index: usize) -> Option<Duration> {
        self.stages.get(index)?.best_time.map(Some).map(model::duration)
    }

    /// The time of the present stage, and the best one beside it.
    pub fn show(&self, ui: &mut Ui, field: &Playfield) {
        let Some((times, frame)) = self.times.as_ref().zip(field.view.frame()) else { return };
        if self.asked.is_some() {
            return;
        }
        let time = (field.interval * frame.turn).saturating_sub(times.iter().sum());
        let mut shown = format::clock(time);
        shown.extend(self.best(times.len()).map(|best| format!(" / {}", format::clock(best))));
        figure(
            ui,
            if self.best(times.len()).is_some() { tr!("stage-and-best") } else { tr!("stage") },
            &shown,
        );
    }

    /// A line for each stage that a result has cleared.
    pub fn table(&self, ui: &mut Ui, result: &GameOver) {
        if result.splits.is_empty() {
            return;
        }
        ui.separator();
        long_part(ui, 156.0, 400.0, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, &time) in result.splits.iter().enumerate() {
                self.line(ui, index, model::duration(Some(time)));
            }
        });
    }

    fn line(&self, ui: &mut Ui, index: usize, time: Duration) {
        let (palette, number) = (Palette::of(ui.ctx()), self.first + index + 1);
        let name = match self.stages.get(index).filter(|stage| !stage.title.is_empty()) {
            Some(stage) => tr!("numbered-name", number, name = wording::stage_name(stage)),
            None => tr!("stage-number", number),
        };
        let lead = self.best(index).map(|best| {
            let colour = if time <= best { palette.good } else { palette.weak };
            let seconds = digits(&format!("{:+.1}", time.as_secs_f32() - best.as_secs_f32()));
            RichText::new(tr!("split-lead", seconds)).color(colour)
        });
        let (_, mut rest) = ui.allocate_space(vec2(ui.available_width(), 22.0));
        let cells = [
            (cut_right(&mut rest, 62.0), lead),
            (cut_right(&mut rest, 52.0), Some(format::fine_clock(time).into())),
            (rest, Some(name.into())),
        ];
        for (place, text) in cells.into_iter().rev() {
            row(ui, place, |ui| text.map(|text| ui.add(Label::new(text.size(15.0)).truncate())));
        }
    }
}

fn cleared(number: usize, taken: Duration, best: Option<Duration>) -> String {
    let time = format::fine_clock(taken);
    let Some(best) = best else { return tr!("split", number, time) };
    let seconds = Tenths(taken.abs_diff(best).as_secs_f32());
    match taken.cmp(&best) {
        std::cmp::Ordering::Less => tr!("split-faster", number, time, seconds),
        std::cmp::Ordering::Equal => tr!("split-level", number, time),
        std::cmp::Ordering::Greater => tr!("split-slower", number, time, seconds),
    }
}
