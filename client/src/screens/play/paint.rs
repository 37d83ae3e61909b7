//! A match on screen: the field, its panel, and what lies over them.

use std::time::Duration;

use eframe::egui::{Context, Pos2, RichText, Ui};
use web_time::Instant;

use super::{
    Areas, Needs, PlayScreen,
    actions::Action,
    betting,
    guide::{self, Company},
    pause,
    playfield::Panel,
    together::LapOfHonour,
};
use crate::{
    connection::model::{Phase, RoomState},
    connection::wording,
    input::{self, gamepad, touch},
    intent::Intent,
    profile::settings::Control,
    screens::{Go, load_question::ask_before_loading},
    session::link::LinkStatus,
    shared::{Device, Shared},
    ui::{
        Palette,
        widgets::{Form, banner, busy, corner_note},
    },
};

/// A shorter round trip is not worth a glance.
const NOTABLE_ROUND_TRIP: Duration = Duration::from_millis(50);

impl PlayScreen {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let mut actions = Vec::from_iter(self.show_reconnecting(ui.ctx(), shared));
        actions.extend(self.show_host_dialog(ui.ctx()));
        // This press only says whose the pad is, and must not resume the match.
        gamepad::take_presses(ui.ctx(), |press| press.down && shared.party.hand_out(press.pad));
        if self.room.state() == RoomState::Waiting && !self.room.alone {
            // With ids of its own, the focus of Start now does not pass to Finish.
            actions.extend(ui.push_id("lobby", |ui| self.lobby(ui, shared)).inner);
        } else {
            self.show_match(ui, shared, &mut actions);
        }
        self.inform_link(shared.now);
        actions.into_iter().find_map(|action| self.perform(action, shared))
    }

    fn show_reconnecting(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Action> {
        let (&LinkStatus::Reconnecting { until }, false) = (&self.status, self.is_over()) else {
            return None;
        };
        let (address, seconds) = (shared.server.address(), seconds_until(ctx, until, shared.now));
        let text = tr!("lost-reconnecting", address, seconds);
        let gives_up = busy(ctx, tr!("lost-title"), &text, tr!("lost-give-up"));
        input::hide_keys(ctx);
        gives_up.then(|| {
            self.keep_for_later();
            self.give_up_saving(shared);
            Action::Leave
        })
    }

    fn show_match(&mut self, ui: &mut Ui, shared: &Shared, actions: &mut Vec<Action>) {
        let (ctx, keys) = (&ui.ctx().clone(), &shared.settings.keys);
        let company = match (self.room.alone, self.is_local()) {
            (true, _) => Company::None,
            (false, true) => Company::Here,
            (false, false) => Company::Elsewhere,
        };
        let hints = if self.is_playing() && self.is_together() {
            let seats = self.players().map(|player| player.role.seat);
            guide::party_hints(ctx, &self.field.mode, company, seats, shared)
        } else if self.is_playing() || self.room.alone {
            guide::hints(ctx, &self.field.mode, company, keys)
        } else {
            guide::watching(ctx)
        };
        // Its place is kept after the player's end, so that the field does not jump.
        let is_seated = self.own_seats().next().is_some();
        let pad = is_seated && !self.is_together() && touch::needs_pad(ctx, &self.field.mode);
        let needs = Needs { strip: guide::height(ctx, &hints), pad, tall_panel: self.takes_bets() };
        let end_is_due =
            self.end_delay.as_mut().is_some_and(|delay| delay.guard(ctx, keys, shared.now));
        if self.end_delay.is_none() {
            self.take_keys(ctx, shared, actions);
        }
        if self.draw_players(shared) {
            ctx.request_repaint();
        }
        let Areas { banner: spot, panel, strip, thumbs } =
            self.field.show(ui, self.pause.stops_the_clock(), needs, shared);
        guide::show(ui, strip, self.advice(ctx, shared), &hints);
        actions.extend(self.panel(ui, panel));
        self.fingers.show_pad(
            ui,
            (pad && self.is_playing()).then_some(thumbs),
            guide::label(&self.field.mode, Control::Action),
        );
        if self.host_dialog.is_some() {
            return;
        }
        if end_is_due {
            actions.extend(self.show_results(ctx, shared));
        } else if self.status == LinkStatus::Connected {
            actions.extend(self.show_clock(ctx, spot, shared));
        }
    }

    /// Says why no turn passes, if none does.
    fn show_clock(&mut self, ctx: &Context, spot: Pos2, shared: &Shared) -> Option<Action> {
        let now = shared.now;
        if self.is_counting_down() {
            let seconds = seconds_until(ctx, self.starts_at, now).max(1);
            let text = match self.field.has_begun() {
                false => tr!("play-starts-in"),
                true if self.field.lacks_a_player() => tr!("play-awaits-others"),
                true => tr!("play-goes-on-in"),
            };
            pause::count_down(ctx, spot, text, seconds);
        } else if !self.is_playing() {
            if self.room.paused && !self.room.alone {
                banner(ctx, "paused", spot, |ui| _ = ui.label(tr!("play-others-paused")));
            }
        } else if let Some(beats) = self.pause.advance(ctx, now) {
            pause::count_down(ctx, spot, tr!("play-get-ready"), beats);
        } else if self.shows_pause() && self.asks_before_loading {
            let loads = ask_before_loading(ctx)?;
            self.asks_before_loading = false;
            return loads.then(|| Intent::LoadSave.into());
        } else if self.shows_pause() {
            let offers = self.pause_offers(Form::of(ctx).is_phone() || gamepad::is_in_use(ctx));
            return pause::show(ctx, self.missing_pad(shared), &offers);
        } else if self.is_waiting {
            banner(ctx, "waiting", spot, |ui| {
                let text = RichText::new(tr!("wait-server")).size(19.0);
                ui.label(text.color(Palette::of(ctx).warning));
            });
        } else if self.field.phase() == Phase::WaitingForKey && !self.own.has_started_moving() {
            banner(ctx, "first key", spot, |ui| {
                ui.label(RichText::new(guide::how_to_start(ctx, &self.field.mode)).size(19.0));
            });
        }
        None
    }

    fn missing_pad(&self, shared: &Shared) -> Option<String> {
        let index = shared.party.index_of(Device::LostPad).filter(|_| self.is_together())?;
        let name = &shared.party.people[index].name;
        Some(tr!("sofa-no-gamepad", name))
    }

    /// In milliseconds. Steps of 10 keep the figure from flickering.
    fn notable_round_trip(&self) -> Option<u32> {
        let time = self.own.round_trip().filter(|&time| time >= NOTABLE_ROUND_TRIP)?;
        self.is_playing().then_some((time.as_millis() as u32 + 5) / 10 * 10)
    }

    fn takes_bets(&self) -> bool {
        let may_bet =
            self.purse.is_some() && self.own.role.seat.is_none() && self.field.mode.contest;
        may_bet && self.is_counting_down() && !self.field.has_begun()
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel) -> Option<Action> {
        let mut figures =
            self.scores_to_beat.as_mut().map(|scores| scores.get()).unwrap_or_default();
        let (form, round_trip) = (Form::of(ui.ctx()), self.notable_round_trip());
        figures.extend(
            round_trip.filter(|_| form.is_phone()).map(|time| (tr!("play-round-trip-label"), time)),
        );
        let purse = self.purse.filter(|_| self.own.role.seat.is_none() && self.field.mode.contest);
        let (mut bet, mut stake) = (None, self.stake);
        let offers = self.panel_offers(form);
        let pressed = self.field.panel(ui, panel, &offers, |ui| match &purse {
            Some(purse) if self.takes_bets() => {
                bet = betting::offer(ui, purse, &self.room.seats, &mut stake);
            }
            purse => {
                if let Some(purse) = purse {
                    betting::summary(ui, purse, &self.room.seats);
                    ui.separator();
                }
                self.field.scores(ui, &figures, self.is_playing());
                if let Some(splits) = self.splits.as_ref().filter(|_| !form.is_phone()) {
                    splits.show(ui, &self.field);
                }
            }
        });
        if let Some(time) = round_trip.filter(|_| !form.is_phone()) {
            corner_note(ui, panel.body, self.field.title_width(ui), &tr!("play-round-trip", time));
        }
        self.stake = stake;
        pressed.or(bet.map(Action::Send))
    }

    /// The line under the field, where a message hides nothing of the match.
    fn advice(&self, ctx: &Context, shared: &Shared) -> RichText {
        let (palette, mode) = (Palette::of(ctx), &self.field.mode);
        if let Some((refusal, until)) = &self.refusal
            && let Some(left) = until.checked_duration_since(shared.now)
        {
            ctx.request_repaint_after(left);
            return RichText::new(refusal).color(palette.warning);
        }
        if let Some(missing) = self.missing_pad(shared) {
            return RichText::new(missing).color(palette.warning);
        }
        let result = self.own.result.as_ref().filter(|_| !self.is_together());
        let message = match (result, self.outcome()) {
            _ if self.room.alone => return RichText::new(&mode.guide),
            (Some(result), _) => wording::ending(result),
            (None, Some(outcome)) if self.is_playing() && self.lap == LapOfHonour::NotYet => {
                format!("{outcome} {}", mode.play_on_guide)
            }
            (None, Some(outcome)) => outcome,
            (None, None) if self.field.is_knocked_out() => tr!("play-knocked-out").into(),
            (None, None) if self.is_playing() => return RichText::new(&mode.guide),
            (None, None) if self.is_over() && self.is_together() => String::new(),
            (None, None) => return RichText::new(tr!("play-watching")),
        };
        RichText::new(message).color(palette.accent)
    }
}

/// The whole seconds until `moment`, rounded up. The window is repainted when they change.
pub fn seconds_until(ctx: &Context, moment: Instant, now: Instant) -> u32 {
    let left = moment.saturating_duration_since(now);
    if !left.is_zero() {
        ctx.request_repaint_after(Duration::from_nanos(left.subsec_nanos().into()));
    }
    left.as_secs_f32().ceil() as u32
}
