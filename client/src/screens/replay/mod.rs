//! A finished game or a demo, played back.

mod answers;
mod controls;
mod playhead;
mod review;

use std::path::PathBuf;

use web_time::Instant;

use self::{answers::Answers, playhead::Playhead, review::Reviews};
use super::{
    Go, Intent, Place,
    dialogs::ErrorDialog,
    playfield::{DetailLines, FieldLayout, MatchInfo, Playfield},
};
use crate::{
    connection::{
        Modes, ReplayBuffer, Server,
        model::{Mode, Replay},
    },
    platform::{IN_BROWSER, Pending},
    session::tempo::{time_played, turn_interval},
    text::format,
    ui::{prelude::*, seat_name},
};

pub struct ReplayScreen {
    replay: Replay,
    field: Playfield,
    buffer: ReplayBuffer,
    head: Playhead,
    answers: Option<Answers>,
    reviews: Reviews,
    /// The next frame does not follow from the one on screen.
    has_jumped: bool,
    export: Option<Pending<Result<PathBuf, String>>>,
}

enum ReplayAction {
    Save,
    Back,
}

impl ReplayScreen {
    pub fn new(
        ctx: &Context,
        buffer: ReplayBuffer,
        replay: Replay,
        modes: &Modes,
        now: Instant,
    ) -> Self {
        let mut field = Playfield::default();
        field.jump(ctx, replay.first_frame.clone());
        Self {
            head: Playhead::new(replay.last_turn, replay.interval, now),
            answers: Answers::new(&replay, modes.get(&replay.setup.mode)),
            reviews: Reviews::default(),
            replay,
            field,
            buffer,
            has_jumped: false,
            export: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        server: &Server,
        less_motion: bool,
        now: Instant,
    ) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let mode = modes.get(&self.replay.setup.mode);
        self.has_jumped |= controls::take_keys(ctx, &mut self.head, now).is_some();
        if let Some(failed) = self.advance(ctx, mode, now) {
            return Some(failed);
        }
        self.report_export(ctx);

        let turn = self.shown_turn();
        let chosen = self.answers.as_ref().map_or(self.replay.seat, |answers| answers.chosen);
        if mode.has_expert {
            self.reviews.fetch(chosen, &self.buffer, server);
        }
        let escape = self.reviews.escape(chosen);
        let advice = escape.filter(|escape| escape.turn == turn);
        self.field.view.advise(advice.map(|escape| (chosen, escape.better())));
        let has_ended = turn == self.head.last_turn;
        let info = info(&self.replay, mode, self.answers.as_ref());
        let buttons = vec![
            button(tr!("back"), ReplayAction::Back).escape(),
            button(tr!("replay-save"), ReplayAction::Save),
        ];
        let count = buttons.len();
        let needs = MatchNeeds {
            buttons: count,
            essential_buttons: count,
            detail_lines: 3,
            strip_has_controls: true,
            ..MatchNeeds::default()
        };
        let is_paused = !self.head.is_playing() && !has_ended;
        let FieldLayout { parts, banner: spot } =
            self.field.show(ui, &info, needs, less_motion, is_paused);
        let time = self.time();
        let marked = escape.map(|escape| escape.turn);
        self.has_jumped |=
            controls::show(&mut region(ui, parts.strip), &mut self.head, &time, turn, marked, now)
                .is_some();
        if has_ended {
            banner(ctx, "end of the replay", spot, |ui| {
                _ = ui.label(self.replay.description.to_string())
            });
        }
        if let Some(frame) = self.field.frame() {
            scrolled(ui, parts.details, |ui| {
                if let Some(turn) = self.reviews.show(ui, chosen, info.seats, frame) {
                    self.head.pause_at(turn);
                    ctx.request_repaint();
                }
                if let Some(answers) = &mut self.answers {
                    answers.show(ui, frame, info.seats, &self.buffer, server);
                }
                DetailLines::new(ui, false).show(&info, frame, &[]);
            });
        }
        match parts.show_buttons(ui, buttons)? {
            ReplayAction::Save => self.start_export(server),
            ReplayAction::Back => return Some(Go::Back),
        }
        None
    }

    pub fn place(&self) -> Option<Place> {
        self.buffer.result_id().map(Place::Replay)
    }

    fn shown_turn(&self) -> u32 {
        self.field.frame().map_or(0, |frame| frame.turn)
    }

    fn time(&self) -> String {
        let interval = self.replay.interval;
        // Where turns differ in length, only the last frame knows the whole time.
        if let Some(frame) = self.field.frame().filter(|frame| frame.tempo.is_some()) {
            return format::clock(time_played(frame, interval));
        }
        let [at, of] =
            [self.head.turn(), self.head.last_turn].map(|turn| format::clock(interval * turn));
        format!("{at} / {of}")
    }

    /// Brings the field to the turn that is due, as far as its frame has arrived.
    fn advance(&mut self, ctx: &Context, mode: &Mode, now: Instant) -> Option<Go> {
        if let Some(frame) = self.field.frame() {
            self.head.interval = turn_interval(frame, self.replay.interval);
        }
        let is_starved = !self.buffer.has(self.head.turn());
        if let Some(wait) = self.head.advance(now, is_starved) {
            ctx.request_repaint_after(wait);
        }
        let turn = self.head.turn();
        if let Err(failure) = self.buffer.seek(turn) {
            let again = Intent::Replay(self.buffer.source());
            return Some(Go::Fail(ErrorDialog::of_request(again, failure).into()));
        }
        let shown = self.shown_turn();
        if turn == shown {
            return None;
        }
        let frame = self.buffer.frame(turn, self.field.view.board_revision())?;
        let is_step = !self.head.is_playing() && turn < self.head.last_turn;
        if std::mem::take(&mut self.has_jumped) || turn < shown || is_step {
            self.field.jump(ctx, frame);
        } else {
            let info = info(&self.replay, mode, self.answers.as_ref());
            self.field.advance(ctx, frame, &info, self.head.speed);
        }
        None
    }

    fn start_export(&mut self, server: &Server) {
        // A file's name is the same in every language.
        let mut title = self.replay.setup.mode.clone();
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let fetching = self.buffer.export();
        let platform = server.platform().clone();
        self.export = Some(Pending::of(server.platform(), async move {
            let replay = fetching.await.map_err(|failure| failure.to_string())?;
            platform.write_replay(title, replay).await
        }));
    }

    fn report_export(&self, ctx: &Context) {
        match self.export.as_ref().and_then(Pending::take) {
            Some(Ok(path)) if IN_BROWSER => {
                notices::info(ctx, tr!("downloading", path = path.display()))
            }
            Some(Ok(path)) => notices::info(ctx, tr!("saved-as", path = path.display())),
            Some(Err(cause)) => notices::warn(ctx, tr!("replay-not-saved", cause)),
            None => {}
        }
    }
}

/// With a list of bots' answers, the viewer chooses there whom the replay follows.
fn info<'a>(replay: &'a Replay, mode: &'a Mode, answers: Option<&Answers>) -> MatchInfo<'a> {
    let seat = answers.map_or(replay.seat, |answers| answers.chosen);
    let is_named = answers.is_none() && !replay.seats.is_empty();
    // In a replay of several players none is "you", unless the camera must follow one.
    let is_marked = replay.seats.len() <= 1 || mode.centred_view;
    MatchInfo {
        mode,
        options: &replay.setup.options,
        interval: replay.interval,
        seats: &replay.seats,
        followed: Some(seat),
        own_seats: Vec::from_iter(is_marked.then_some(seat)),
        note: if is_named {
            let is_bot = replay.seats.get(seat as usize).is_some_and(|seat| seat.bot);
            let player = tr!("replay-played-by", name = seat_name(&replay.seats, seat));
            dotted([player].into_iter().chain(is_bot.then(|| tr!("seat-bot").into())))
        } else {
            String::new()
        },
        reactions: Vec::new(),
    }
}
