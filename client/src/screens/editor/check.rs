//! The server's check of the drawing, which follows each change.

use std::time::Duration;

use super::drawing::{Drawing, Spot};
use crate::{
    connection::{Failure, Server, calls, model::MapCheck, wording},
    platform::Pending,
    ui::prelude::*,
};

const RETRY_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Check {
    asked: Option<(Drawing, Pending<Result<MapCheck, Failure>>)>,
    /// One call at a time keeps a fast hand from flooding a distant server.
    is_waiting: bool,
    /// The last answer, which stands until the next, and the size of its drawing.
    answer: Option<([u32; 2], Result<MapCheck, Failure>)>,
}

impl Check {
    pub fn follow(&mut self, drawing: &Drawing, server: &Server) {
        if let Some((asked, call)) = &self.asked
            && let Some(answer) = call.take()
        {
            (self.answer, self.is_waiting) = (Some((asked.size(), answer)), false);
        }
        if self.is_waiting || self.asked.as_ref().is_some_and(|(asked, _)| asked == drawing) {
            return;
        }
        let call = calls::check_map(drawing.to_text().into());
        let platform = server.platform();
        let server = server.clone();
        let call = Pending::spawn(platform, |reporter| async move {
            loop {
                let answer = server.call(&call).await;
                let may_pass = matches!(answer, Err(Failure::Unavailable(_) | Failure::Busy(_)));
                reporter.report(|report| *report = Some(answer));
                if !may_pass {
                    break;
                }
                server.platform().sleep_until(server.platform().now() + RETRY_AFTER).await;
            }
        });
        (self.asked, self.is_waiting) = (Some((drawing.clone(), call)), true);
    }

    fn found(&self, drawing: &Drawing) -> Option<&MapCheck> {
        self.answer.as_ref().filter(|(size, _)| *size == drawing.size())?.1.as_ref().ok()
    }

    /// The snake's cells, head first.
    pub fn start(&self, drawing: &Drawing) -> &[u32] {
        self.found(drawing).map_or(&[], |found| &found.start)
    }

    pub fn faulty_spots(&self, drawing: &Drawing) -> Vec<Spot> {
        let faults = self.found(drawing).into_iter().flat_map(|found| &found.faults);
        faults.filter_map(|fault| Some(drawing.spot(fault.cell?))).collect()
    }

    /// The answer to an earlier drawing doesn't count.
    pub fn has_found_a_fault(&self) -> bool {
        !self.is_waiting && matches!(&self.answer, Some((_, Ok(found))) if !found.faults.is_empty())
    }

    pub fn show(&self, line: &mut Ui) {
        let palette = Palette::of(line.ctx());
        let (mark, colour, text) = match &self.answer {
            None => return,
            Some((_, Err(failure))) => {
                (Icon::Cross, palette.warning, tr!("editor-not-checked", cause = failure))
            }
            Some((_, Ok(found))) => match found.faults.first() {
                Some(fault) => (Icon::Cross, palette.danger, sentence(&wording::map_fault(fault))),
                None => (Icon::Tick, palette.good, tr!("editor-playable").into()),
            },
        };
        icon(line, mark, colour);
        fitted(line, &text, font::SMALL, colour);
    }
}

fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
