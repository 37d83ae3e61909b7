//! A finished game or a demo, played back.

mod playhead;

use std::time::Instant;

use eframe::egui::{Context, FocusDirection, Key, Rect, RichText, Slider, Ui, vec2};
use playhead::Playhead;
use snakepit_proto::v1::OpenReplayResponse;

use super::{
    Go, Problem,
    play::{Areas, Playfield},
    replay_files,
};
use crate::{
    format, input,
    intent::Intent,
    net::{Pending, Reel},
    session::Session,
    view::{Icon, icon_button},
    widgets::{banner, cut_right, offer_focus, read_as, row, segments},
};

const SPEEDS: [(&str, f32); 6] =
    [("0.5x", 0.5), ("1x", 1.0), ("2x", 2.0), ("4x", 4.0), ("8x", 8.0), ("16x", 16.0)];

pub struct Replay {
    field: Playfield,
    reel: Reel,
    head: Playhead,
    description: String,
    /// The next frame does not follow from the one on show.
    cut: bool,
    export: Option<Pending<Vec<u8>>>,
}

#[derive(Clone, Copy)]
enum Press {
    Save,
    Back,
}

impl Replay {
    pub fn new(session: &mut Session, (reel, opened): (Reel, OpenReplayResponse)) -> Self {
        let interval = format::interval(opened.turn_interval);
        let mode = session.modes.get(&opened.mode);
        let mut field = Playfield::new(mode, opened.options, interval, Some(opened.seat));
        let player = opened.seats.iter().find(|seat| seat.seat == opened.seat);
        field.note =
            player.map(|seat| format!("Played by {}", seat.player_name)).unwrap_or_default();
        field.marks_seat = opened.seats.len() <= 1 || mode.centred_view;
        field.seats = opened.seats;
        field.jump(opened.frame.unwrap_or_default(), session);
        let head = Playhead::new(opened.turns, interval, Instant::now());
        Self { field, reel, head, description: opened.description, cut: false, export: None }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        self.take_keys(ctx);
        if let Some(failed) = self.wind(ctx, session) {
            return Some(failed);
        }
        self.store_export(session);

        let ended = self.shown_turn() == self.head.last_turn;
        let Areas { banner: spot, panel, strip } =
            self.field.show(ui, !self.head.is_playing() && !ended, session);
        self.transport(ui, strip);
        if ended {
            banner(ctx, "replay's end", spot, |ui| {
                ui.label(RichText::new(&self.description).size(17.0));
            });
        }
        let buttons = [("Save to file", Press::Save), ("Back", Press::Back)];
        let pressed = self.field.panel(ui, panel, &buttons, |ui| self.field.scores(ui));
        match pressed.or(input::take_key(ctx, Key::Escape).then_some(Press::Back))? {
            Press::Save => self.export = Some(self.reel.export()),
            Press::Back => return Some(Go::Back),
        }
        None
    }

    fn shown_turn(&self) -> u32 {
        self.field.view.frame().map_or(0, |frame| frame.turn)
    }

    fn take_keys(&mut self, ctx: &Context) {
        for (key, turns) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
            if input::take_key(ctx, key) {
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.head.step(turns);
            }
        }
        if input::take_key(ctx, Key::Space) {
            self.head.toggle(Instant::now());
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

    /// Brings the field to the turn that is due, as far as its frame is here.
    fn wind(&mut self, ctx: &Context, session: &mut Session) -> Option<Go> {
        let starved = !self.reel.has(self.head.turn());
        if let Some(wait) = self.head.advance(Instant::now(), starved) {
            ctx.request_repaint_after(wait);
        }
        let (turn, shown) = (self.head.turn(), self.shown_turn());
        if let Err(failure) = self.reel.wind_to(turn) {
            let again = Intent::Replay(self.reel.source());
            return Some(Go::Fail(Box::new(Problem::of_request(again, failure))));
        }
        if turn != shown
            && let Some(frame) = self.reel.frame(turn, self.field.view.board_revision())
        {
            if std::mem::take(&mut self.cut)
                || turn < shown
                || !self.head.is_playing() && turn < self.head.last_turn
            {
                self.field.jump(frame, session);
            } else {
                self.field.advance(frame, self.head.speed, session);
            }
        }
        None
    }

    fn store_export(&mut self, session: &mut Session) {
        let Some(exported) = self.export.as_ref().and_then(Pending::news) else { return };
        self.export = None;
        let folder = &session.replay_folder;
        let saved = exported.map_err(|failure| failure.to_string()).and_then(|replay| {
            replay_files::save(folder, &self.field.mode.title, &replay)
                .map_err(|error| format!("Can't write in {}: {error}.", folder.display()))
        });
        match saved {
            Ok(path) => session.toasts.tell(format!("Saved as {}", path.display())),
            Err(fault) => session.toasts.warn(format!("The replay was not saved. {fault}")),
        }
    }

    fn transport(&mut self, ui: &mut Ui, strip: Rect) {
        let (bar, mut buttons) = strip.split_top_bottom_at_y(strip.bottom() - 32.0);
        let before = (self.head.turn(), self.head.is_playing());
        row(ui, bar.translate(vec2(0.0, -3.0)), |ui| {
            ui.spacing_mut().slider_width = bar.width();
            ui.spacing_mut().interact_size.y = 18.0;
            let mut turn = self.head.turn();
            let slider = Slider::new(&mut turn, 0..=self.head.last_turn).smart_aim(false);
            if ui.add(slider.show_value(false)).accessible_name("Seek").changed() {
                self.head.seek(turn);
                self.cut = true;
            }
        });
        let speeds = cut_right(&mut buttons, 300.0);
        row(ui, buttons, |ui| {
            if icon_button(ui, Icon::StepBack, "Step back").clicked() {
                self.head.step(-1);
            }
            let (icon, name) = if before.1 { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
            let play = icon_button(ui, icon, name);
            offer_focus(&play);
            if play.clicked() {
                self.head.toggle(Instant::now());
            }
            if icon_button(ui, Icon::StepForward, "Step forward").clicked() {
                self.head.step(1);
            }
            let [at, of] = [before.0, self.head.last_turn].map(|turn| self.field.interval * turn);
            let time = ui.label(format!("{} / {}", format::clock(at), format::clock(of)));
            read_as(&time, &format!("Turn {} of {}", self.shown_turn(), self.head.last_turn));
        });
        row(ui, speeds, |ui| segments(ui, "Speed", &mut self.head.speed, &SPEEDS));
        if before != (self.head.turn(), self.head.is_playing()) {
            ui.ctx().request_repaint();
        }
    }
}
