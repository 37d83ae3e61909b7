//! What bots answered at the turn on show, and the way to copy what they were asked.

use std::time::Duration;

use eframe::egui::{Context, Event, FocusDirection, Key, Label, RichText, Ui, vec2};

use crate::{
    connection::wording,
    connection::{
        Failure, ReplayBuffer,
        model::{BotAnswer, BotFault, Direction, Frame, Seat},
    },
    input,
    platform::Pending,
    shared::Shared,
    text::format,
    ui::{
        Palette, big_text, seat_name,
        widgets::{Form, Icon, button, icon, key_cap, read_as, row, seat_choice},
    },
};

const COPY_WIDTH: f32 = 108.0;
const ROW_HEIGHT: f32 = 26.0;
const REMARK_HEIGHT: f32 = 18.0;

pub struct Answers {
    /// The seats whose answers the replay holds.
    noted: Vec<u32>,
    /// Whose request is copied, and whose words are shown in full.
    pub chosen: u32,
    copying: Option<(Pending<Result<String, Failure>>, String)>,
}

/// The viewer asks for the chosen seat's request.
pub struct CopyRequest;

impl Answers {
    /// `None` for a replay that has neither answers nor requests to show.
    pub fn new(noted: Vec<u32>, seat: u32, frame: &Frame) -> Option<Self> {
        let chosen = noted.first().copied().filter(|_| !noted.contains(&seat)).unwrap_or(seat);
        let has_any = !noted.is_empty() || frame.ruleset.is_some();
        has_any.then_some(Self { noted, chosen, copying: None })
    }

    /// Up and Down go through the noted seats, or through all where there are none.
    pub fn take_keys(&mut self, ctx: &Context, frame: &Frame) -> Option<CopyRequest> {
        let all = Vec::from_iter(frame.players.iter().map(|player| player.seat));
        let seats = if self.noted.is_empty() { &all } else { &self.noted };
        for (key, step) in [(Key::ArrowUp, seats.len().saturating_sub(1)), (Key::ArrowDown, 1)] {
            if let Some(index) = seats.iter().position(|&seat| seat == self.chosen)
                && input::take_key(ctx, key)
            {
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.chosen = seats[(index + step) % seats.len()];
            }
        }
        let copies = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
                key == Key::C || physical_key == Some(Key::C)
            }
            _ => *event == Event::Copy,
        };
        let is_asked = ctx.input(|input| input.events.iter().any(copies));
        (is_asked && frame.ruleset.is_some()).then_some(CopyRequest)
    }

    pub fn start_copy(
        &mut self,
        buffer: &ReplayBuffer,
        frame: &Frame,
        seats: &[Seat],
        shared: &mut Shared,
    ) {
        let (name, turn) = (seat_name(seats, self.chosen), frame.turn);
        if !self.is_on_the_field(frame) {
            return shared.toasts.warn(tr!("answers-out", name, turn));
        }
        let fetching = Pending::of(&shared.platform, buffer.bot_request(turn, self.chosen));
        let done = tr!("answers-copied", name, turn);
        self.copying = Some((fetching, done));
    }

    pub fn finish_copy(&mut self, ctx: &Context, shared: &mut Shared) {
        let Some((fetching, done)) = &self.copying else { return };
        match fetching.take() {
            Some(Ok(json)) => {
                ctx.copy_text(json);
                shared.toasts.tell(done.clone());
            }
            Some(Err(failure)) => shared.toasts.warn(tr!("answers-not-copied", cause = failure)),
            None => {}
        }
    }

    fn is_on_the_field(&self, frame: &Frame) -> bool {
        frame.snakes.iter().any(|snake| snake.seat == self.chosen)
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, seats: &[Seat]) -> Option<CopyRequest> {
        let shown = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let copy = self.heading(ui, frame);
            ui.add_space(2.0);
            let unnoted = self.noted.is_empty().then_some(self.chosen);
            for seat in self.noted.iter().copied().chain(unnoted) {
                let answer = frame.answers.iter().find(|answer| answer.seat == seat);
                let (name, is_chosen) = (seat_name(seats, seat), seat == self.chosen);
                let summary = |ui: &mut Ui| answer.iter().for_each(|answer| summary(ui, answer));
                if seat_choice(ui, ROW_HEIGHT, seat, &name, is_chosen, summary).clicked() {
                    let next = frame.players.iter().find(|player| player.seat > seat);
                    self.chosen = unnoted.map_or(seat, |_| next.map_or(0, |next| next.seat));
                }
                if unnoted.is_none() {
                    remarks(ui, answer, is_chosen);
                }
            }
            copy
        });
        ui.separator();
        shown.inner
    }

    /// The turn, and the button that copies its request.
    fn heading(&self, ui: &mut Ui, frame: &Frame) -> Option<CopyRequest> {
        let form = Form::of(ui.ctx());
        let (_, mut line) = ui.allocate_space(vec2(ui.available_width(), form.target(30.0)));
        let turn = tr!("turn-number", turn = frame.turn);
        row(ui, line, |ui| big_text(ui, &turn, 17.0, Palette::of(ui.ctx()).text));
        frame.ruleset.as_ref()?;
        line.min.x = line.right() - form.pick(COPY_WIDTH + 30.0, COPY_WIDTH);
        let clicked = row(ui, line, |ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            let copy =
                |ui: &mut Ui| button(ui, tr!("answers-copy"), vec2(COPY_WIDTH, line.height()));
            let copy = ui.add_enabled_ui(self.is_on_the_field(frame), copy).inner;
            if !form.is_phone() {
                key_cap(ui, "C");
            }
            copy.clicked()
        });
        clicked.then_some(CopyRequest)
    }
}

/// The time and the move, from right to left.
fn summary(ui: &mut Ui, answer: &BotAnswer) {
    let palette = Palette::of(ui.ctx());
    let time = format::milliseconds(Duration::from_micros(answer.micros.into()));
    ui.label(RichText::new(time).size(14.0).weak());
    let Some(input) = &answer.input else {
        read_as(&icon(ui, Icon::Cross, palette.danger), tr!("answers-no-move"));
        return;
    };
    if input.action {
        read_as(&icon(ui, Icon::Star, palette.text), tr!("control-action"));
    }
    let ways = input.held().chain([input.direction()]);
    for (way, name) in ways.filter_map(|way| Some((way, direction_name(way)?))) {
        read_as(&icon(ui, Icon::Arrow(way), palette.accent), name);
    }
}

fn direction_name(direction: Direction) -> Option<&'static str> {
    match direction {
        Direction::Unspecified => None,
        Direction::Up => Some(tr!("answers-up")),
        Direction::Right => Some(tr!("answers-right")),
        Direction::Down => Some(tr!("answers-down")),
        Direction::Left => Some(tr!("answers-left")),
    }
}

/// The error and the shout. A line is kept for them, so that the rows below seldom jump.
fn remarks(ui: &mut Ui, answer: Option<&BotAnswer>, in_full: bool) {
    let (palette, top) = (Palette::of(ui.ctx()), ui.cursor().top());
    let mut line = |text: RichText| {
        let label = Label::new(text.size(14.0));
        ui.add(if in_full { label.wrap() } else { label.truncate() });
    };
    match answer {
        None => line(RichText::new(tr!("answers-not-asked")).weak()),
        Some(answer) => {
            if answer.fault != i32::from(BotFault::Unspecified) {
                line(RichText::new(wording::bot_fault(answer)).color(palette.danger));
            }
            if in_full && !answer.fault_detail.is_empty() {
                line(RichText::new(&answer.fault_detail).monospace().weak());
            }
            if !answer.shout.is_empty() {
                line(RichText::new(format!("“{}”", answer.shout)));
            }
        }
    }
    ui.add_space((top + REMARK_HEIGHT + 2.0 - ui.cursor().top()).max(0.0));
}
