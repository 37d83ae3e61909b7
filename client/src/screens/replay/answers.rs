//! What bots answered at the turn on screen, and the way to copy what they were asked.

use std::time::Duration;

use eframe::egui::{Event, FocusDirection, Key, Label, RichText};

use crate::{
    connection::{
        Failure, ReplayBuffer, Server,
        model::{BotAnswer, BotFault, Direction, Frame, Mode, Replay, Seat},
        wording,
    },
    input,
    platform::Pending,
    text::format,
    ui::{prelude::*, seat_name},
};

pub struct Answers {
    /// The seats whose answers the replay holds.
    noted: Vec<u32>,
    /// Whose request is copied, and whose words are shown in full.
    pub chosen: u32,
    can_copy: bool,
    /// The request that is being fetched, and what to say once it is copied.
    copying: Option<(Pending<Result<String, Failure>>, String)>,
}

impl Answers {
    /// `None` for a replay that has neither answers nor requests to show.
    pub fn new(replay: &Replay, mode: &Mode) -> Option<Self> {
        let noted = replay.noted_seats.clone();
        let chosen = noted.first().copied().filter(|_| !noted.contains(&replay.seat));
        let chosen = chosen.unwrap_or(replay.seat);
        let can_copy = mode.has_bot_requests;
        (!noted.is_empty() || can_copy).then_some(Self { noted, chosen, can_copy, copying: None })
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        seats: &[Seat],
        buffer: &ReplayBuffer,
        server: &Server,
    ) {
        let ctx = &ui.ctx().clone();
        self.finish_copy(ctx);
        let is_key_pressed = self.take_keys(ctx, frame);
        let is_on_field = frame.snakes.iter().any(|snake| snake.seat == self.chosen);
        let turn = frame.turn;
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        let line = &mut line_from_right(ui, control_height(ctx));
        let copy = button(tr!("answers-copy"), ()).enabled(is_on_field);
        if self.can_copy && (copy.show(line).is_some() || is_key_pressed) {
            let name = seat_name(seats, self.chosen);
            if is_on_field {
                let fetching =
                    Pending::of(server.platform(), buffer.bot_request(turn, self.chosen));
                self.copying = Some((fetching, tr!("answers-copied", name, turn)));
            } else {
                notices::warn(ctx, tr!("answers-out", name, turn));
            }
        }
        bold(&mut rest_of(line), &tr!("turn-number", turn), font::BODY);
        if self.noted.is_empty() {
            // There is one line, and pressing it goes on to the next seat.
            if self.seat_line(ui, self.chosen, seats, None) {
                let next = frame.players.iter().find(|player| player.seat > self.chosen);
                self.chosen = next.map_or(0, |next| next.seat);
            }
        }
        for seat in self.noted.clone() {
            let answer = frame.answers.iter().find(|answer| answer.seat == seat);
            if self.seat_line(ui, seat, seats, answer) {
                self.chosen = seat;
            }
            remarks(ui, answer, seat == self.chosen);
        }
        ui.separator();
    }

    /// Tells whether the seat's button is pressed.
    fn seat_line(
        &self,
        ui: &mut Ui,
        seat: u32,
        seats: &[Seat],
        answer: Option<&BotAnswer>,
    ) -> bool {
        let line = &mut line_from_right(ui, control_height(ui.ctx()));
        answer.into_iter().for_each(|answer| summary(line, answer));
        let left = &mut rest_of(line);
        seat_badge(left, SeatMark::of(seats, seat));
        let width = left.available_width().min(ui.available_width() / 2.0).max(size::FINGER);
        button(seat_name(seats, seat), ())
            .selected(seat == self.chosen)
            .show_wide(left, width)
            .is_some()
    }

    /// Up and Down go through the noted seats, or through all if there are none. Tells whether the
    /// key for copying was pressed.
    fn take_keys(&mut self, ctx: &Context, frame: &Frame) -> bool {
        let all = Vec::from_iter(frame.players.iter().map(|player| player.seat));
        let seats = if self.noted.is_empty() { &all } else { &self.noted };
        for (key, step) in [(Key::ArrowUp, seats.len().saturating_sub(1)), (Key::ArrowDown, 1)] {
            if let Some(index) = seats.iter().position(|&seat| seat == self.chosen)
                && input::take_key(ctx, key)
            {
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.chosen = seats[(index + step) % seats.len()];
                ctx.request_repaint();
            }
        }
        let copies = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
                key == Key::C || physical_key == Some(Key::C)
            }
            _ => *event == Event::Copy,
        };
        ctx.input(|input| input.events.iter().any(copies))
    }

    fn finish_copy(&self, ctx: &Context) {
        let Some((fetching, done)) = &self.copying else { return };
        match fetching.take() {
            Some(Ok(json)) => {
                ctx.copy_text(json);
                notices::info(ctx, done);
            }
            Some(Err(cause)) => notices::warn(ctx, tr!("answers-not-copied", cause)),
            None => {}
        }
    }
}

/// The time and the move, from right to left.
fn summary(ui: &mut Ui, answer: &BotAnswer) {
    let palette = Palette::of(ui.ctx());
    let time = format::milliseconds(Duration::from_micros(answer.micros.into()));
    tag(ui, &time, palette.weak);
    let Some(input) = &answer.input else {
        read_as(&icon(ui, Icon::Cross, palette.danger), tr!("answers-no-move"));
        return;
    };
    if input.action {
        read_as(&icon(ui, Icon::Star, palette.text), tr!("control-action"));
    }
    let directions = input.held().chain([input.direction()]);
    for (direction, name) in directions.filter_map(|each| Some((each, direction_name(each)?))) {
        read_as(&icon(ui, Icon::Arrow(direction), palette.accent), name);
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
    let palette = Palette::of(ui.ctx());
    let top = ui.cursor().top();
    let mut line = |text: RichText| {
        let label = Label::new(text.size(font::NOTE));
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
    ui.add_space((top + size::BADGE - ui.cursor().top()).max(0.0));
}
