//! Passes keys, gamepads and touches to a session.

use std::time::Duration;

use eframe::egui::{Context, Key};
use web_time::Instant;

use super::{PlayAction, menus};
use crate::{
    input::{self, players, touch::Fingers},
    profile::{Profile, settings::Control},
    screens::Go,
    session::{Pause, Session, link::Command},
    ui::FieldView,
};

/// An Esc this soon after the end of a game was meant to finish it, and not to leave the room.
const STRAY_ESCAPE_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct MatchKeys {
    pub fingers: Fingers,
    ignores_escape_until: Option<Instant>,
}

impl MatchKeys {
    pub fn note_game_over(&mut self, now: Instant) {
        self.ignores_escape_until = Some(now + STRAY_ESCAPE_TIME);
    }

    /// Steers at once, and gives what the other keys ask for.
    pub fn take(
        &mut self,
        ctx: &Context,
        session: &mut Session,
        view: &mut FieldView,
        profile: &Profile,
        now: Instant,
    ) -> Vec<PlayAction> {
        let party = session.is_local_multiplayer().then_some(&profile.party);
        let mut events = Vec::new();
        if !session.own_seats().is_empty() {
            // In a pause the arrows are taken too, or a last key would put the focus on Finish.
            events = players::from_keys(ctx, &profile.settings, party);
            let is_paused = session.pause == Pause::On && !session.is_counting_down();
            events.extend(players::from_gamepads(ctx, party, is_paused));
            if party.is_none() {
                events.extend(
                    self.fingers.events(ctx, &session.mode).into_iter().map(|event| (0, event)),
                );
            }
        }
        let mut actions = Vec::new();
        let is_stray = self.ignores_escape_until.is_some_and(|until| now < until);
        if input::take_key(ctx, Key::Escape) && !is_stray {
            actions.push(match menus::can_finish(session) {
                true => PlayAction::Send(Command::Finish),
                false => PlayAction::Go(Go::Back),
            });
        }
        for (player, event) in events {
            match event.control {
                _ if !session.is_playing() => {}
                Control::Pause if event.down => actions.push(PlayAction::TogglePause),
                Control::Save if event.down && session.mode.can_save => {
                    actions.push(PlayAction::Send(Command::Save));
                }
                Control::Restart if event.down && menus::restart_label(session).is_some() => {
                    actions.push(PlayAction::Send(Command::PlayAgain));
                }
                Control::Action if session.pause.stops_the_clock() => {}
                control => {
                    // The view turns the faces of all local players, so it is told only of a single one.
                    let is_turn =
                        session.steer(player, event, now) && event.down && party.is_none();
                    control
                        .direction()
                        .filter(|_| is_turn)
                        .into_iter()
                        .for_each(|to| view.hint(to));
                }
            }
        }
        actions
    }
}
