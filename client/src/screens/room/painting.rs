//! A room's match on screen, with its keys and what lies over it.

use std::time::{Duration, Instant};

use eframe::egui::{Context, Key, Label, Rect, RichText, ScrollArea, Ui};
use snakepit_proto::v1::{CreateRoomRequest, Direction, GameOver, RoomState};

use super::{
    RoomScreen, betting,
    orders::{Call, Order},
};
use crate::{
    format, input,
    intent::{Intent, room_request},
    net::Link,
    screens::{
        Go,
        play::{Areas, Pause, count_down, ending, guide},
    },
    session::Session,
    settings::Control,
    view::{Palette, standings},
    widgets::{busy, caption, choices, dialog},
};

const FINISH: Order = Order::Call(Call::Finish);
const AGAIN: Order = Order::Call(Call::PlayAgain);
const SAVE: Order = Order::Call(Call::Save);

impl RoomScreen {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let mut orders = Vec::new();
        if let (Link::Reconnecting { until }, false) = (&self.connection, self.is_over()) {
            let (address, seconds) = (session.server.address(), seconds_until(ctx, *until));
            let text = format!("Reconnecting to {address} for {seconds} s");
            if busy(ctx, "Connection lost", &text, "Leave") {
                self.keep_for_later();
                orders.push(Order::Leave);
            }
            input::hide_keys(ctx);
        }
        if self.room.state() == RoomState::Waiting && !self.room.alone {
            // With ids of its own, the focus of Start now does not pass to Finish.
            orders.extend(ui.push_id("lobby", |ui| self.lobby(ui, session)).inner);
        } else {
            self.show_match(ui, session, &mut orders);
        }
        self.keep_room_informed();
        orders.into_iter().find_map(|order| self.order(order, session))
    }

    fn show_match(&mut self, ui: &mut Ui, session: &Session, orders: &mut Vec<Order>) {
        let ctx = &ui.ctx().clone();
        let keys = &session.settings.keys;
        let curtain_is_down = self.curtain.as_mut().is_some_and(|curtain| curtain.guard(ctx, keys));
        if self.curtain.is_none() {
            self.take_keys(ctx, session, orders);
        }
        if !self.is_playing() {
            self.steering.release_keys();
        }
        let Areas { banner: spot, panel, strip } =
            self.field.show(ui, self.pause.stops_the_clock(), session);
        let hints = if self.is_playing() || self.room.alone {
            guide::hints(&self.field.mode, self.room.alone, keys)
        } else {
            guide::watching()
        };
        guide::show(ui, strip, self.advice(ctx), &hints);
        orders.extend(self.panel(ui, panel));

        if curtain_is_down {
            orders.extend(self.show_end(ctx));
        } else if self.is_counting_down() {
            count_down(ctx, spot, "Starts in", seconds_until(ctx, self.starts_at).max(1));
        } else if self.is_playing() && self.connection == Link::Up {
            let mut others = vec![("Finish game", FINISH)];
            if self.field.mode.can_save {
                others.splice(..0, [("Save game", SAVE), load_save()]);
            }
            orders.extend(self.pause.show(ctx, spot, &others));
        }
    }

    fn take_keys(&mut self, ctx: &Context, session: &Session, orders: &mut Vec<Order>) {
        if input::take_key(ctx, Key::Escape) && Instant::now() >= self.may_leave_from {
            orders.push(if self.is_playing() && !self.is_counting_down() {
                FINISH
            } else {
                Order::Leave
            });
        }
        if self.role.seat.is_none() {
            return;
        }
        let (playing, can_save) = (self.is_playing(), self.field.mode.can_save);
        for stroke in input::take_strokes(ctx, &session.settings.keys, |_| true) {
            match stroke.control {
                _ if !playing => {}
                Control::Pause if stroke.down => orders.push(Order::TogglePause),
                Control::Save if stroke.down && can_save => orders.push(SAVE),
                Control::NewMap if stroke.down && can_save && self.room.alone => orders.push(AGAIN),
                Control::Action if self.pause.stops_the_clock() => {}
                _ => {
                    let paused = self.pause == Pause::On;
                    if let Some(input) = self.steering.input(stroke, self.heading(), paused) {
                        if let (Some(way), true) = (stroke.control.direction(), stroke.down) {
                            self.field.view.hint(way);
                        }
                        self.link.send(input);
                    }
                }
            }
        }
    }

    fn heading(&self) -> Direction {
        let mut snakes = self.field.view.frame().into_iter().flat_map(|frame| &frame.snakes);
        let own = snakes.find(|snake| Some(snake.seat) == self.role.seat);
        own.map(|snake| snake.heading()).unwrap_or_default()
    }

    fn panel(&mut self, ui: &mut Ui, rect: Rect) -> Option<Order> {
        let mut buttons = Vec::new();
        if self.room.alone && self.field.mode.can_save {
            buttons.extend([("Save", SAVE), ("New map", AGAIN)]);
        }
        if self.room.alone {
            buttons.extend([("Pause", Order::TogglePause), ("Finish", FINISH)]);
        } else {
            let can_finish = self.is_playing() && !self.is_counting_down();
            buttons.extend(can_finish.then_some(("Finish", FINISH)));
            buttons.push(("Leave", Order::Leave));
        }
        let mut bet = None;
        let betting = self.is_counting_down() && self.field.mode.contest;
        let purse = self.purse.filter(|_| self.role.seat.is_none() && self.field.mode.contest);
        let pressed = self.field.panel(ui, rect, &buttons, |ui| match &purse {
            Some(purse) if betting => {
                bet = betting::offer(ui, purse, &self.room.seats, &mut self.stake)
            }
            purse => {
                if let Some(purse) = purse {
                    betting::summary(ui, purse, &self.room.seats);
                    ui.separator();
                }
                self.field.scores(ui);
            }
        });
        pressed.or(bet.map(Order::Call))
    }

    /// The line under the field, where news hides nothing of the match.
    fn advice(&self, ctx: &Context) -> RichText {
        let palette = Palette::of(ctx);
        if let Some((refusal, until)) = &self.refusal
            && let Some(left) = until.checked_duration_since(Instant::now())
        {
            ctx.request_repaint_after(left);
            return RichText::new(refusal).color(palette.warning);
        }
        let news = match (&self.result, self.outcome()) {
            (Some(result), _) => result.description.clone(),
            (None, Some(outcome)) if self.is_playing() => format!("{outcome} Play on for length."),
            (None, Some(outcome)) => outcome,
            (None, None) if self.is_playing() || self.room.alone => {
                return RichText::new(&self.field.mode.guide);
            }
            (None, None) => return RichText::new("You are watching."),
        };
        RichText::new(news).color(palette.accent)
    }

    fn show_end(&self, ctx: &Context) -> Option<Order> {
        let offered = self.ways_on(self.result.as_ref());
        if let Some(result) =
            self.result.as_ref().filter(|_| !self.field.mode.contest || !self.is_over())
        {
            return ending::show(ctx, &self.field.mode, result, |ui| choices(ui, &offered));
        }
        dialog(ctx, "ranking", 470.0, |ui| {
            let played_out = self.room.stop_reason.is_empty();
            let title =
                self.outcome().filter(|_| played_out).unwrap_or_else(|| "The match is over".into());
            let title = RichText::new(title).size(32.0).color(Palette::of(ctx).accent);
            ui.add(Label::new(title).truncate());
            if !played_out {
                ui.label(&self.room.stop_reason);
            }
            if let Some(frame) = self.field.view.frame() {
                caption(
                    ui,
                    format!(
                        "Final ranking after {}",
                        format::clock(self.field.interval * frame.turn)
                    ),
                );
                let rows = (frame.players.len() as f32 * 24.0).min(264.0);
                ScrollArea::vertical().min_scrolled_height(rows).max_height(rows).show(ui, |ui| {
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
            choices(ui, &offered)
        })
    }

    /// A room like this one, which starts at once.
    fn rematch(&self) -> Order {
        let request = CreateRoomRequest {
            wanted_players: self.room.wanted_players,
            private: true,
            bot_strength: self.room.bot_strength,
            ..room_request(self.field.table())
        };
        Order::Open(Box::new(Intent::CreateRoom { request, at_once: !self.room.alone }))
    }

    fn ways_on(&self, result: Option<&GameOver>) -> Vec<(&'static str, Order)> {
        if !self.room.alone && !self.is_over() {
            let again = self.has_no_company().then(|| ("Play again", self.rematch()));
            let others = [("Watch on", Order::WatchOn), ("Menu", Order::Leave)];
            return again.into_iter().chain(others).collect();
        }
        let can_save = self.room.alone && self.field.mode.can_save;
        let label = match (can_save, self.spectator) {
            (true, _) => "New map",
            (false, false) => "Play again",
            (false, true) => "Next match",
        };
        let again = match (self.connection == Link::Up, self.room.alone) {
            (true, _) => AGAIN,
            (false, true) => self.rematch(),
            (false, false) => Order::Open(Box::new(self.rejoin())),
        };
        let may_ask = !self.spectator || self.role.host;
        let mut ways = Vec::from_iter(may_ask.then_some((label, again)));
        ways.extend(can_save.then(load_save));
        let replay = result.and_then(ending::replay);
        ways.extend(replay.map(|replay| ("Watch replay", Order::Open(Box::new(replay)))));
        ways.push(("Menu", Order::Leave));
        ways
    }
}

fn load_save() -> (&'static str, Order) {
    ("Load save", Order::Open(Box::new(Intent::LoadSave)))
}

/// The whole seconds until `moment`, rounded up. The window is repainted when they change.
pub(super) fn seconds_until(ctx: &Context, moment: Instant) -> u32 {
    let left = moment.saturating_duration_since(Instant::now());
    if !left.is_zero() {
        ctx.request_repaint_after(Duration::from_nanos(left.subsec_nanos().into()));
    }
    left.as_secs_f32().ceil() as u32
}
