//! The dialog at the end of a match: the player's result, or a contest's final ranking.

use eframe::egui::{Context, Label, RichText, Ui};

use super::{PlayScreen, actions::Action, betting, ending};
use crate::{
    format,
    view::Palette,
    widgets::{Form, caption, choices, dialog, long_part, standings},
};

impl PlayScreen {
    pub(super) fn show_results(&self, ctx: &Context) -> Option<Action> {
        let (mode, offers) = (&self.field.mode, self.end_offers());
        let buttons = |ui: &mut Ui| {
            if self.end_delay.as_ref().is_some_and(ending::EndDelay::is_numb) {
                ui.disable();
            }
            choices(ui, &offers)
        };
        match &self.result {
            Some(result) if !mode.contest || !self.is_over() => {
                ending::show(ctx, mode, result, |ui| {
                    self.splits.iter().for_each(|splits| splits.table(ui, result));
                    buttons(ui)
                })
            }
            _ => dialog(ctx, "ranking", 470.0, |ui| {
                self.ranking(ui);
                buttons(ui)
            }),
        }
    }

    fn ranking(&self, ui: &mut Ui) {
        let played_out = self.room.stop_reason.is_empty();
        let title = self.outcome().filter(|_| played_out);
        let title = RichText::new(title.as_deref().unwrap_or("The match is over"));
        ui.add(
            Label::new(
                title.size(Form::of(ui.ctx()).pick(32.0, 26.0)).color(Palette::of(ui.ctx()).accent),
            )
            .truncate(),
        );
        if !played_out {
            ui.label(&self.room.stop_reason);
        }
        if let Some(frame) = self.field.view.frame() {
            let time = format::clock(self.field.interval * frame.turn);
            caption(ui, format!("Final ranking after {time}"));
            long_part(ui, 264.0, 270.0, |ui| {
                standings(ui, frame, &self.room.seats, self.role.seat);
            });
        }
        ui.separator();
        if let Some(result) = &self.result {
            ui.label(&result.description);
            ending::rank(ui, result);
        } else if let Some(purse) = self.purse.as_ref().filter(|_| self.field.mode.contest) {
            betting::summary(ui, purse, &self.room.seats);
        }
    }
}
