//! The end of a game on screen, which keys and touches in the heat of play don't dismiss.

use std::time::Duration;

use web_time::Instant;

use eframe::egui::{Context, Event, Key, RichText, TouchPhase, Ui};

use crate::{
    connection::model::{self, Cause, GameOver, Mode, ReplaySource, Storage},
    connection::wording,
    input,
    intent::Intent,
    profile::settings::{Bindings, Control},
    text::format,
    ui::{
        Palette, big_text,
        widgets::{Form, caption, dialog, dialog_on, read_as},
    },
};

/// The field stays uncovered for this long, to show what happened.
const LAST_LOOK: Duration = Duration::from_millis(650);
/// The keys work the dialog once the player has left them alone for this long.
const CALM: Duration = Duration::from_millis(500);
/// A touch may also be meant for a button, so touches put them off no longer than this.
const LONGEST_NUMBNESS: Duration = Duration::from_millis(1500);
const WIDTH: f32 = 470.0;

/// Says when the dialog appears, and when it starts to listen to keys and touches.
pub struct EndDelay {
    shown_at: Instant,
    deaf_until: Instant,
    /// Present on a touch screen, for as long as the buttons can't be pressed.
    numb_until: Option<Instant>,
}

impl EndDelay {
    pub fn new(result: Option<&GameOver>, now: Instant) -> Self {
        let wait = match result {
            Some(result) if result.won => LAST_LOOK * 2,
            Some(result) if result.cause() == Cause::Finished => Duration::ZERO,
            _ => LAST_LOOK,
        };
        let shown_at = now + wait;
        Self { shown_at, deaf_until: shown_at + CALM, numb_until: Some(shown_at + CALM) }
    }

    /// Takes the keys that were still meant for the game. Tells whether the dialog is due.
    pub fn guard(&mut self, ctx: &Context, bindings: &Bindings, now: Instant) -> bool {
        if now < self.deaf_until {
            if input::take_all_keys(ctx).is_some_and(|key| key != Key::Enter) {
                self.deaf_until = self.deaf_until.max(now + CALM);
            }
        } else {
            input::take_control_events(ctx, |key| {
                bindings.control(key).filter(|&control| control == Control::Action)
            });
        }
        self.guard_against_touches(ctx, now);
        if now < self.shown_at {
            ctx.request_repaint_after(self.shown_at - now);
        }
        now >= self.shown_at
    }

    fn guard_against_touches(&mut self, ctx: &Context, now: Instant) {
        self.numb_until.take_if(|until| *until <= now || !crate::input::touch::is_in_use(ctx));
        let Some(until) = &mut self.numb_until else { return };
        let is_new = |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Start, .. });
        if ctx.input(|input| input.events.iter().any(is_new)) {
            *until = (now + CALM).max(*until).min(self.shown_at + LONGEST_NUMBNESS);
        }
        ctx.request_repaint_after(*until - now);
    }

    pub fn is_numb(&self) -> bool {
        self.numb_until.is_some()
    }
}

/// The dialog for a result, on yellow or red where the mode asks for that.
pub fn show<R>(
    ctx: &Context,
    mode: &Mode,
    result: &GameOver,
    foot: impl FnOnce(&mut Ui) -> R,
) -> R {
    let palette = Palette::of(ctx);
    let verdict = |ui: &mut Ui, scale: f32, title_colour, colour| {
        let usual = if result.won { tr!("outcome-you") } else { tr!("results-game-over") };
        big_text(ui, place(result).as_deref().unwrap_or(usual), 36.0 * scale, title_colour);
        ui.label(RichText::new(wording::ending(result)).size(17.0 * scale.sqrt()).color(colour));
        ui.add_space(6.0 * scale);
    };
    let details = |ui: &mut Ui| {
        figures(ui, mode, result);
        ui.add_space(4.0);
        rank(ui, result);
        foot(ui)
    };
    if mode.bold_ending && !matches!(result.cause(), Cause::Finished | Cause::ServerStopped) {
        let (backdrop, ink) = if result.won {
            (palette.victory, palette.on_victory)
        } else {
            (palette.defeat, palette.on_defeat)
        };
        let scale = match Form::of(ctx) {
            Form::Desktop => 2.0,
            Form::Upright => 1.4,
            Form::Sideways => 1.0,
        };
        let above = |ui: &mut Ui| verdict(ui, scale, ink, ink);
        return dialog_on(ctx, backdrop, "bold ending", WIDTH, above, details);
    }
    dialog(ctx, "ending", WIDTH, |ui| {
        verdict(ui, 1.0, if result.won { palette.accent } else { palette.text }, palette.text);
        details(ui)
    })
}

fn figures(ui: &mut Ui, mode: &Mode, result: &GameOver) {
    let palette = Palette::of(ui.ctx());
    let figures = [
        (mode.length_label.as_str(), format::number(result.length), 26.0, palette.text),
        (tr!("score"), format::number(result.score), 46.0, palette.accent),
        (tr!("time"), format::clock(model::duration(result.duration)), 26.0, palette.text),
    ];
    ui.columns(figures.len(), |columns| {
        for (ui, (label, value, size, colour)) in columns.iter_mut().zip(figures) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space((46.0 - size) / 2.0);
                caption(ui, label);
                read_as(&big_text(ui, &value, size, colour), &tr!("results-final", label, value));
            });
        }
    });
}

/// The heading for a player who took part in a contest and did not win it.
pub fn place(result: &GameOver) -> Option<String> {
    let GameOver { place, seats, .. } = *result;
    (place > 1).then(|| tr!("results-contest-place", place, seats))
}

/// The place in the top 10, unless the game gained nothing and so has no claim to it.
pub fn earned_rank(result: &GameOver) -> Option<u32> {
    Some(result.rank).filter(|&rank| rank != 0 && !result.gained_nothing)
}

/// The place in the top 10, or why there is none.
pub fn rank(ui: &mut Ui, result: &GameOver) {
    let palette = Palette::of(ui.ctx());
    if let Some(rank) = earned_rank(result) {
        big_text(ui, &tr!("results-rank", rank), 20.0, palette.good);
    } else if result.storage() == Storage::Pending {
        ui.colored_label(palette.warning, wording::unranked(result));
    } else if result.rank == 0 {
        caption(ui, wording::unranked(result));
    }
    if result.personal_best {
        ui.colored_label(palette.accent, tr!("results-personal-best"));
    }
}

/// Opens the game just played, once it is stored.
pub fn replay(result: &GameOver) -> Option<Intent> {
    (result.result_id != 0).then_some(Intent::Replay(ReplaySource::Result(result.result_id)))
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Color32, Shape};
    use egui_kittest::Harness;

    use super::*;

    fn has_fill(shape: &Shape, colour: Color32) -> bool {
        matches!(shape, Shape::Rect(rect) if rect.fill == colour)
    }

    #[test]
    fn a_bold_ending_is_yellow_for_a_win_and_red_for_a_death_only() {
        let mode = Mode { bold_ending: true, ..Mode::default() };
        for (cause, won, expected) in [
            (Cause::Escaped, true, [true, false]),
            (Cause::Burned, false, [false, true]),
            (Cause::Finished, false, [false, false]),
        ] {
            let result = GameOver { cause: cause.into(), won, ..GameOver::default() };
            let mut window = Harness::new_ui(|ui| show(ui.ctx(), &mode, &result, |_| ()));
            window.run_steps(4);
            let (palette, shapes) = (Palette::of(&window.ctx), &window.output().shapes);
            let painted = |colour| shapes.iter().any(|clipped| has_fill(&clipped.shape, colour));
            assert_eq!([palette.victory, palette.defeat].map(painted), expected, "{cause:?}");
        }
    }
}
