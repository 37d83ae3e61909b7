//! A finished game or a demo, played back.

mod answers;
mod playhead;

use std::path::PathBuf;

use web_time::Instant;

use eframe::egui::{Context, FocusDirection, Key, Rect, RichText, Slider, Ui, vec2};

use self::{
    answers::{Answers, CopyRequest},
    playhead::Playhead,
};
use super::{
    ErrorDialog, Go,
    play::{Areas, Needs, Playfield},
};
use crate::{
    connection::{ReplayBuffer, model::Replay},
    input,
    intent::Intent,
    platform::{IN_BROWSER, Pending},
    shared::Shared,
    text::{self, format},
    ui::widgets::{
        Edge, FINGER, Form, Icon, banner, button, cut_right, icon_button, offer_focus, read_as,
        row, segments, slider,
    },
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub struct ReplayScreen {
    field: Playfield,
    buffer: ReplayBuffer,
    head: Playhead,
    description: String,
    answers: Option<Answers>,
    /// The next frame does not follow from the one on show.
    cut: bool,
    export: Option<Pending<Result<PathBuf, String>>>,
}

#[derive(Clone, Copy)]
enum Press {
    Save,
    Back,
}

impl ReplayScreen {
    pub fn new(shared: &mut Shared, (buffer, opened): (ReplayBuffer, Replay)) -> Self {
        let interval = opened.interval;
        let mode = shared.modes.get(&opened.setup.mode);
        let mut field = Playfield::new(mode, opened.setup.options, interval, Some(opened.seat));
        let player = opened.seats.iter().find(|seat| seat.seat == opened.seat);
        field.note =
            player.map(|seat| tr!("replay-played-by", name = seat.player_name)).unwrap_or_default();
        field.marks_seat = opened.seats.len() <= 1 || mode.centred_view;
        field.seats = opened.seats;
        let answers = Answers::new(opened.noted_seats, opened.seat, &opened.first_frame);
        if answers.is_some() {
            // They name whom the replay follows, which the viewer may change.
            field.note.clear();
        }
        field.jump(opened.first_frame, shared);
        let head = Playhead::new(opened.last_turn, interval, shared.now);
        Self {
            field,
            buffer,
            head,
            description: opened.description.to_string(),
            answers,
            cut: false,
            export: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        self.take_keys(ctx, shared.now);
        if let Some(failed) = self.advance(ctx, shared) {
            return Some(failed);
        }
        self.report_export(shared);
        let mut copy = self.follow_answers(ctx, shared);

        let ended = self.shown_turn() == self.head.last_turn;
        let needs = Needs { strip: 2.0 * FINGER + 4.0, ..Needs::default() };
        let Areas { banner: spot, panel, strip, .. } =
            self.field.show(ui, !self.head.is_playing() && !ended, needs, shared);
        self.controls(ui, strip, shared.now);
        if ended {
            banner(ctx, "replay's end", spot, |ui| {
                ui.label(RichText::new(&self.description).size(17.0));
            });
        }
        let buttons = [(tr!("replay-save"), Press::Save), (tr!("back"), Press::Back)];
        let pressed = self.field.panel(ui, panel, &buttons, |ui| {
            if let (Some(answers), Some(frame)) = (&mut self.answers, self.field.view.frame()) {
                copy = answers.show(ui, frame, &self.field.seats).or(copy.take());
            }
            self.field.scores(ui, &[], false);
        });
        if let (Some(CopyRequest), Some(answers), Some(frame)) =
            (copy, &mut self.answers, self.field.view.frame())
        {
            answers.start_copy(&self.buffer, frame, &self.field.seats, shared);
        }
        match pressed.or(input::take_key(ctx, Key::Escape).then_some(Press::Back))? {
            Press::Save => self.start_export(shared),
            Press::Back => return Some(Go::Back),
        }
        None
    }

    pub fn result_id(&self) -> Option<u64> {
        self.buffer.result_id()
    }

    fn shown_turn(&self) -> u32 {
        self.field.view.frame().map_or(0, |frame| frame.turn)
    }

    fn take_keys(&mut self, ctx: &Context, now: Instant) {
        for (key, turns) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
            if input::take_key(ctx, key) {
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.head.step(turns);
            }
        }
        if input::take_key(ctx, Key::Space) {
            self.head.toggle(now);
        }
        let (turn, tenth) = (self.head.turn(), self.head.last_turn.div_ceil(10));
        let places = [
            (Key::Home, 0),
            (Key::PageUp, turn.saturating_sub(tenth)),
            (Key::PageDown, turn.saturating_add(tenth)),
            (Key::End, u32::MAX),
        ];
        for (_, turn) in places.into_iter().filter(|&(key, _)| input::take_key(ctx, key)) {
            self.head.seek(turn);
            self.cut = true;
        }
    }

    /// The score on show is that of the seat that is chosen among the answers.
    fn follow_answers(&mut self, ctx: &Context, shared: &mut Shared) -> Option<CopyRequest> {
        let answers = self.answers.as_mut()?;
        answers.finish_copy(ctx, shared);
        let copy = answers.take_keys(ctx, self.field.view.frame()?);
        self.field.seat = Some(answers.chosen);
        copy
    }

    /// Brings the field to the turn that is due, as far as its frame is here.
    fn advance(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        if let Some(frame) = self.field.view.frame() {
            self.head.interval = crate::session::tempo::turn_interval(frame, self.field.interval);
        }
        let starved = !self.buffer.has(self.head.turn());
        if let Some(wait) = self.head.advance(shared.now, starved) {
            ctx.request_repaint_after(wait);
        }
        let (turn, shown) = (self.head.turn(), self.shown_turn());
        if let Err(failure) = self.buffer.seek(turn) {
            let again = Intent::Replay(self.buffer.source());
            return Some(Go::Fail(Box::new(ErrorDialog::of_request(again, failure))));
        }
        if turn != shown
            && let Some(frame) = self.buffer.frame(turn, self.field.view.board_revision())
        {
            if std::mem::take(&mut self.cut)
                || turn < shown
                || !self.head.is_playing() && turn < self.head.last_turn
            {
                self.field.jump(frame, shared);
            } else {
                self.field.advance(frame, self.head.speed, shared);
            }
        }
        None
    }

    fn start_export(&mut self, shared: &Shared) {
        // A file's name is the same in every language.
        let mut title = self.field.mode.id.clone();
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let fetching = self.buffer.export();
        let platform = shared.platform.clone();
        self.export = Some(Pending::of(&shared.platform, async move {
            let replay = fetching.await.map_err(|failure| failure.to_string())?;
            platform.write_replay(title, replay).await
        }));
    }

    fn report_export(&mut self, shared: &mut Shared) {
        let Some(saved) = self.export.as_ref().and_then(Pending::take) else { return };
        match saved {
            Ok(path) if IN_BROWSER => shared.toasts.tell(tr!("downloading", path = path.display())),
            Ok(path) => shared.toasts.tell(tr!("saved-as", path = path.display())),
            Err(fault) => shared.toasts.warn(tr!("replay-not-saved", cause = fault)),
        }
    }

    fn controls(&mut self, ui: &mut Ui, strip: Rect, now: Instant) {
        let form = Form::of(ui.ctx());
        let (mut bar, mut buttons) =
            strip.split_top_bottom_at_y(strip.bottom() - form.target(32.0));
        let clock = form.is_phone().then(|| form.cut(&mut bar, Edge::Right, 84.0));
        let before = (self.head.turn(), self.head.is_playing());
        row(ui, bar.translate(vec2(0.0, -3.0)), |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            let mut turn = self.head.turn();
            let turns = Slider::new(&mut turn, 0..=self.head.last_turn).smart_aim(false);
            if slider(ui, bar.width(), turns).accessible_name(tr!("replay-seek")).changed() {
                self.head.seek(turn);
                self.cut = true;
            }
        });
        let speeds = cut_right(&mut buttons, form.pick(300.0, 52.0));
        let after_buttons = row(ui, buttons, |ui| {
            if icon_button(ui, Icon::StepBack, tr!("replay-step-back")).clicked() {
                self.head.step(-1);
            }
            let (icon, name) = if before.1 {
                (Icon::Pause, tr!("pause"))
            } else {
                (Icon::Play, tr!("replay-play"))
            };
            let play = icon_button(ui, icon, name);
            offer_focus(&play);
            if play.clicked() {
                self.head.toggle(now);
            }
            if icon_button(ui, Icon::StepForward, tr!("replay-step-forward")).clicked() {
                self.head.step(1);
            }
            ui.available_rect_before_wrap()
        });
        row(ui, clock.unwrap_or(after_buttons), |ui| {
            let [at, of] = [before.0, self.head.last_turn].map(|turn| self.field.interval * turn);
            // Where turns differ in length, only the last frame knows the whole time.
            let time = ui.label(match self.field.view.frame().and_then(|frame| frame.tempo) {
                Some(_) => format::clock(self.field.time_played()),
                None => format!("{} / {}", format::clock(at), format::clock(of)),
            });
            read_as(
                &time,
                &tr!("replay-turn", turn = self.shown_turn(), last = self.head.last_turn),
            );
        });
        row(ui, speeds, |ui| speed(ui, &mut self.head.speed));
        if before != (self.head.turn(), self.head.is_playing()) {
            ui.ctx().request_repaint();
        }
    }
}

/// A phone has room for one button, which goes through the speeds.
fn speed(ui: &mut Ui, speed: &mut f32) {
    let labels = SPEEDS.map(|speed| tr!("replay-times", factor = text::digits(&speed.to_string())));
    let speeds = Vec::from_iter(labels.iter().map(String::as_str).zip(SPEEDS));
    if !Form::of(ui.ctx()).is_phone() {
        segments(ui, tr!("replay-speed"), speed, &speeds);
        return;
    }
    let index = SPEEDS.iter().position(|known| known == speed).unwrap_or(0);
    let (label, size) = (speeds[index].0, ui.max_rect().size());
    if button(ui, label, size).accessible_name(format::named(tr!("replay-speed"), label)).clicked()
    {
        *speed = SPEEDS[(index + 1) % SPEEDS.len()];
    }
}
