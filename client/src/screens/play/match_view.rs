//! A session's match on screen: the field, what is beside it, and the banners over it.

use std::time::Duration;

use eframe::egui::{Color32, Key, Pos2, RichText, Vec2};
use web_time::Instant;

use super::{
    PlayAction,
    betting::Betting,
    controller, evening, info,
    keys::MatchKeys,
    menus,
    reactions::{self, Reactions},
    targets::Targets,
};
use crate::{
    connection::{
        is_campaign,
        model::{Cause, Frame, Keys},
        wording,
    },
    input::touch::{self, TouchPad},
    profile::{Profile, settings::Control},
    screens::{
        key_guide::{self, Rivals},
        playfield::{DetailLines, FieldLayout, MatchInfo, Playfield},
        seconds_until, steps_until,
    },
    session::{COUNTDOWN_STEP, Pause, Session},
    text::Message,
    ui::{FieldView, prelude::*},
};

const REFUSAL_TIME: Duration = Duration::from_millis(1500);
/// A shorter round trip is not shown.
const NOTABLE_ROUND_TRIP: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct MatchView {
    pub field: Playfield,
    pub keys: MatchKeys,
    /// Only the controls are shown while the player is in the match.
    pub is_controller: bool,
    betting: Betting,
    /// Why the room refused a key, and until when that is shown.
    refusal: Option<(Message, Instant)>,
}

impl MatchView {
    /// Empties the field for the next match.
    pub fn clear(&mut self) {
        self.field.view = FieldView::default();
    }

    pub fn note_refusal(&mut self, reason: Message, now: Instant) {
        self.refusal = Some((reason, now + REFUSAL_TIME));
    }

    pub fn take_input(
        &mut self,
        ctx: &Context,
        session: &mut Session,
        profile: &Profile,
        now: Instant,
    ) -> Vec<PlayAction> {
        self.keys.take(ctx, session, &mut self.field.view, profile, now)
    }

    /// Gives the place for a banner, and the button that is pressed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        targets: &mut Targets,
        reactions: &Reactions,
        profile: &Profile,
        now: Instant,
    ) -> (Pos2, Option<PlayAction>) {
        if self.shows_only_controls(session) {
            return controller::show(
                ui,
                session,
                self.is_knocked_out(session),
                &mut self.keys.fingers,
            );
        }
        let less_motion = profile.settings.less_motion;
        let poses = session.predict(now, less_motion);
        if poses.iter().any(|pose| pose.is_moving) {
            ui.ctx().request_repaint();
        }
        self.field
            .view
            .pace(poses[0].progress, poses.into_iter().filter_map(|pose| pose.own).collect());

        let session = &*session;
        let info = MatchInfo { reactions: reactions.by_seat(), ..info(session) };
        let (buttons, essential_buttons) = menus::beside_field(session);
        let takes_bets = Betting::is_open(session, self.field.frame());
        let pad = pad_space(ui.ctx(), session);
        // A campaign needs a line for the power-ups.
        let has_more = !session.is_alone() || is_campaign(&session.mode, &session.options);
        let detail_lines =
            if takes_bets { usize::from(u8::MAX) } else { 3 + usize::from(has_more) };
        let needs = MatchNeeds {
            pad,
            buttons: buttons.len(),
            essential_buttons,
            detail_lines,
            strip_has_controls: false,
        };
        let FieldLayout { parts, banner } =
            self.field.show(ui, &info, needs, less_motion, session.pause.stops_the_clock());

        self.strip(&mut region(ui, parts.strip), session, profile, now);
        let answer = scrolled(ui, parts.details, |ui| {
            let frame = self.field.frame()?;
            if takes_bets {
                return self.betting.offer(ui, session, frame).map(PlayAction::Send);
            }
            let is_out = !session.is_playing() || self.is_knocked_out(session);
            let is_watching = is_out && !session.is_over();
            let reaction = is_watching.then(|| reactions.offer(ui, session)).flatten();
            Betting::summary(ui, session);
            let mut figures = targets.figures(frame, session.interval);
            figures.extend(round_trip(session));
            DetailLines::new(ui, session.is_playing()).show(&info, frame, &figures);
            reaction
        });
        let fingers = &mut self.keys.fingers;
        fingers.pad = (pad != PadSpace::NoPad && session.is_playing())
            .then(|| TouchPad::new(parts.thumbs, &session.mode));
        if let Some(pad) = &fingers.pad {
            let action = key_guide::label(&session.mode, Control::Action);
            touch_pad(ui, pad, &fingers.held(), action, Palette::of(ui.ctx()).accent);
        }
        (banner, parts.show_buttons(ui, buttons).or(answer))
    }

    /// Whether this phone hides the field and acts as a pad. In a game whose camera follows each
    /// player, that needs a spectator, since only a spectator's screen shows every player.
    pub fn shows_only_controls(&self, session: &Session) -> bool {
        let is_watched = session.shared_room().is_some_and(|shared| {
            shared.room.spectators as usize
                > shared.room.bench.iter().filter(|own| !own.away).count()
        });
        self.is_controller && session.is_playing() && (is_watched || !session.mode.centred_view)
    }

    /// Whether the player is out of this round, but still in the match.
    fn is_knocked_out(&self, session: &Session) -> bool {
        let own = self.field.frame().and_then(|frame| info(session).player(frame));
        own.is_some_and(|own| own.knockout.is_some())
    }

    /// How the player has lost a life, while they wait for the next.
    fn lost_life(&self, session: &Session) -> Option<String> {
        let frame = self.field.frame().filter(|frame| frame.round.is_none())?;
        Some(match info(session).player(frame)?.knockout.as_ref()?.cause() {
            Cause::Caught => tr!("play-life-lost-enemy").into(),
            _ => tr!("play-life-lost-fire").into(),
        })
    }

    /// A line of advice, and below it the keys.
    fn strip(&self, ui: &mut Ui, session: &Session, profile: &Profile, now: Instant) {
        let (advice, colour) = self.advice(ui.ctx(), session, profile, now);
        let hints = hints(ui.ctx(), session, profile);
        let for_hints = if hints.is_empty() { 0.0 } else { size::LINE };
        ui.spacing_mut().item_spacing.y = 0.0;
        let room = ui.available_size() - Vec2::Y * for_hints;
        centred_text(ui, &advice, font::SMALL, colour, room);
        hint_line(ui, hints);
    }

    fn advice(
        &self,
        ctx: &Context,
        session: &Session,
        profile: &Profile,
        now: Instant,
    ) -> (String, Color32) {
        let palette = Palette::of(ctx);
        if let Some((refusal, until)) = self.refusal.as_ref().filter(|(_, until)| now < *until) {
            ctx.request_repaint_after(*until - now);
            return (refusal.to_string(), palette.warning);
        }
        if let Some(missing) = menus::missing_gamepad(session, &profile.party) {
            return (missing, palette.warning);
        }
        let info = info(session);
        let frame = self.field.frame();
        let outcome = frame.and_then(|frame| info.roster(frame).outcome());
        let guide = match &session.mode {
            _ if session.race.is_some() => (tr!("challenge-guide").into(), palette.accent),
            mode if mode.keys() == Keys::Tapped && !mode.action_label.is_empty() => {
                (tr!("play-dash-guide").into(), palette.weak)
            }
            mode => (mode.guide.clone(), palette.weak),
        };
        let message = match (session.result().filter(|_| !session.is_local_multiplayer()), outcome)
        {
            _ if let Some(lost) = self.lost_life(session) => lost,
            _ if session.is_alone() => return guide,
            _ if let Some(own) = session.on_bench() => evening::bench_note(own).into(),
            (Some(result), _) => wording::ending(result),
            (None, Some(outcome)) if session.is_playing() && !session.is_in_victory_lap() => {
                format!("{outcome} {}", session.mode.play_on_guide)
            }
            (None, Some(outcome)) => outcome,
            (None, None) if self.is_knocked_out(session) => tr!("play-knocked-out").into(),
            (None, None) if session.is_playing() => return guide,
            (None, None) if session.is_over() && session.is_local_multiplayer() => String::new(),
            (None, None) => return (tr!("play-watching").into(), palette.weak),
        };
        (message, palette.accent)
    }
}

/// The pad's place is kept after the player's game has ended, so that the field does not jump.
fn pad_space(ctx: &Context, session: &Session) -> PadSpace {
    let has_pad = !session.is_spectator()
        && !session.is_local_multiplayer()
        && touch::needs_pad(ctx, &session.mode);
    match (has_pad, session.mode.centred_view) {
        (false, _) => PadSpace::NoPad,
        (true, true) => PadSpace::OverField,
        (true, false) => PadSpace::BesideField,
    }
}

fn hints(ctx: &Context, session: &Session, profile: &Profile) -> Vec<Hint> {
    let Profile { settings, party, .. } = profile;
    let is_playing = session.is_playing() || session.is_alone();
    if is_playing && session.is_local_multiplayer() {
        let players = session.players().iter().zip(&party.people);
        let own = players.map(|(player, person)| Hint {
            seat: player.role.seat.map(|seat| SeatMark::of(session.seats(), seat)),
            ..key_guide::device_hint(person.device, &session.mode, &settings.key_sets)
        });
        let pause = settings.keys.first_key(Control::Pause).filter(|_| session.can_pause());
        let pause = pause.map(|key| Hint::new([key], tr!("pause")));
        return own.chain(pause).chain([Hint::new([Key::Escape], tr!("play-finish"))]).collect();
    }
    if touch::is_in_use(ctx) {
        // The pad needs no explanation.
        let swipes = is_playing && session.mode.keys() != Keys::Held;
        return Vec::from_iter(swipes.then(|| Hint::new([], tr!("hint-swipe"))));
    }
    let rivals = match (session.is_alone(), session.can_pause()) {
        _ if !is_playing => return vec![Hint::new([Key::Escape], tr!("play-leave"))],
        (true, _) => Rivals::None,
        (false, true) => Rivals::Local,
        (false, false) => Rivals::Remote,
    };
    let mut hints = key_guide::key_hints(&session.mode, rivals, &settings.keys);
    if reactions::has_audience(session) {
        hints.insert(hints.len().saturating_sub(1), Hint::new([], tr!("reactions-keys")));
    }
    hints
}

fn round_trip(session: &Session) -> Option<(&'static str, String)> {
    let time = session.first_player().round_trip().filter(|&time| time >= NOTABLE_ROUND_TRIP)?;
    // Steps of 10 ms keep the figure from flickering.
    let time = (time.as_millis() as u32 + 5) / 10 * 10;
    session.is_playing().then(|| (tr!("play-ping"), tr!("milliseconds", time)))
}

/// Says why no turn passes, if none does.
pub fn clock_banner(
    ctx: &Context,
    spot: Pos2,
    session: &Session,
    frame: Option<&Frame>,
    now: Instant,
) {
    let palette = Palette::of(ctx);
    let say = |text: &str, colour| {
        banner(ctx, text, spot, |ui| {
            _ = ui.label(RichText::new(text).size(font::HEADING).color(colour))
        });
    };
    let count_down = |text: &str, count: u32| {
        banner(ctx, "countdown", spot, |ui| {
            ui.set_min_height(size::FINGER - 8.0);
            bold(ui, text, font::HEADING);
            big_text(ui, &count.to_string(), font::TITLE + 4.0, palette.accent);
        });
    };
    if let Some(own) = session.room.as_ref().filter(|_| session.is_counting_down()) {
        let text = match frame.filter(|frame| frame.turn > 0) {
            None => tr!("play-starts-in"),
            Some(frame) if lacks_a_player(session, frame) => tr!("play-awaits-others"),
            Some(_) => tr!("play-goes-on-in"),
        };
        count_down(text, seconds_until(ctx, own.starts_at, now).max(1));
    } else if session.is_fast_forwarding() {
        say(tr!("play-fast-forward"), palette.text);
    } else if !session.is_playing() {
        if session.shared_room().is_some_and(|shared| shared.room.paused) {
            say(tr!("play-others-paused"), palette.text);
        }
    } else if let Pause::EndsAt(end) = session.pause {
        count_down(tr!("play-get-ready"), steps_until(ctx, end, COUNTDOWN_STEP, now).max(1));
    } else if session.is_stalled {
        say(tr!("wait-server"), palette.warning);
    } else if session.waits_for_key() {
        let swipes = touch::is_in_use(ctx) && !touch::needs_pad(ctx, &session.mode);
        say(
            if swipes { tr!("hint-swipe-to-start") } else { tr!("hint-press-to-start") },
            palette.text,
        );
    }
}

/// Whether somebody who is still in the match has no connection to it.
fn lacks_a_player(session: &Session, frame: &Frame) -> bool {
    let mut players = frame.players.iter().zip(session.seats());
    players.any(|(player, seat)| player.fate.is_none() && !seat.connected)
}
