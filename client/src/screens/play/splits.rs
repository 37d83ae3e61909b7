//! The time of each stage, against the player's best.

use std::{cmp::Ordering, time::Duration};

use crate::{
    connection::{
        Polled, Server, calls,
        model::{self, GameOver, History, StageRecord},
    },
    screens::course::stage_title,
    session::Session,
    text::{Tenths, digits, format},
    ui::prelude::*,
};

pub struct Splits {
    token: String,
    /// The course's stages from the first that is played, as they stood when the match began.
    stages: Vec<StageRecord>,
    /// The number of that stage, from 1.
    first: u32,
    /// The revision of the board for which the times were last asked for.
    board_revision: Option<u32>,
    asked: Option<Polled<Vec<Duration>>>,
    /// The times of the cleared stages. `None` until the server has told them.
    times: Option<Vec<Duration>>,
}

impl Splits {
    pub fn new(session: &Session) -> Self {
        Self {
            token: session.first_player().link.token(),
            stages: Vec::new(),
            first: session.setup().stage().unwrap_or(1).max(1),
            board_revision: None,
            asked: None,
            times: None,
        }
    }

    /// Asks for the times on each new board, and tells of the stage that was just cleared.
    pub fn update(
        &mut self,
        ctx: &Context,
        server: &Server,
        history: Option<&History>,
        board_revision: u32,
    ) {
        if let Some(history) = history.filter(|_| self.stages.is_empty()) {
            self.stages = history.stages.iter().skip(self.first as usize - 1).cloned().collect();
        }
        if self.board_revision.replace(board_revision) != Some(board_revision) {
            self.asked = Some(server.ask(calls::splits(self.token.clone())));
        }
        let Some(times) = self.asked.as_mut().and_then(Polled::value).cloned() else { return };
        if let Some(&time) = times.last().filter(|_| self.times.is_some()) {
            let index = times.len() - 1;
            notices::info(ctx, cleared(self.first + index as u32, time, self.best(index)));
        }
        self.times = Some(times);
        self.asked = None;
    }

    fn best(&self, index: usize) -> Option<Duration> {
        self.stages.get(index)?.best_time.map(Some).map(model::duration)
    }

    /// The time of the present stage, and the best time for it.
    pub fn figure(&self, time_played: Duration) -> Option<(&'static str, String)> {
        let times = self.times.as_ref().filter(|_| self.asked.is_none())?;
        let time = format::clock(time_played.saturating_sub(times.iter().sum()));
        Some(match self.best(times.len()) {
            Some(best) => (tr!("stage-and-best"), format!("{time} / {}", format::clock(best))),
            None => (tr!("stage"), time),
        })
    }

    /// A line for each stage that a result has cleared.
    pub fn table(&self, ui: &mut Ui, result: &GameOver) {
        let palette = Palette::of(ui.ctx());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, &time) in result.splits.iter().enumerate() {
            let time = model::duration(Some(time));
            let line = &mut line_from_right(ui, size::LINE);
            bold(line, &format::fine_clock(time), font::SMALL);
            if let Some(best) = self.best(index) {
                let seconds = digits(&format!("{:+.1}", time.as_secs_f32() - best.as_secs_f32()));
                tag(
                    line,
                    &tr!("split-lead", seconds),
                    if time <= best { palette.good } else { palette.weak },
                );
            }
            let title = stage_title(self.first + index as u32, self.stages.get(index));
            fitted(&mut rest_of(line), &title, font::SMALL, palette.text);
        }
    }
}

fn cleared(number: u32, taken: Duration, best: Option<Duration>) -> String {
    let time = format::fine_clock(taken);
    let Some(best) = best else { return tr!("split", number, time) };
    let seconds = Tenths(taken.abs_diff(best).as_secs_f32());
    match taken.cmp(&best) {
        Ordering::Less => tr!("split-faster", number, time, seconds),
        Ordering::Equal => tr!("split-level", number, time),
        Ordering::Greater => tr!("split-slower", number, time, seconds),
    }
}
