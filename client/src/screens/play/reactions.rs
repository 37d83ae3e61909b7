//! The six reactions: the buttons that send them, and the bubbles that show them.

use std::time::Duration;

use eframe::egui::{Align2, Area, Id, Key, Order, Role, Vec2, WidgetInfo, vec2};
use web_time::Instant;

use super::PlayAction;
use crate::{
    connection::model::{MemberReaction, Reaction, Seat},
    input,
    session::{Session, link::Command},
    text::format,
    ui::prelude::*,
};

const SHOWN_FOR: Duration = Duration::from_secs(3);
const KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
const MAX_BUBBLES: usize = 3;
const MAX_NAME_WIDTH: f32 = 120.0;

fn all() -> [(Reaction, &'static str); 6] {
    [
        (Reaction::ThumbsUp, tr!("reaction-thumbs-up")),
        (Reaction::Laugh, tr!("reaction-laugh")),
        (Reaction::Wow, tr!("reaction-wow")),
        (Reaction::Sad, tr!("reaction-sad")),
        (Reaction::Angry, tr!("reaction-angry")),
        (Reaction::Heart, tr!("reaction-heart")),
    ]
}

#[derive(Default)]
pub struct Reactions {
    /// Each member's latest reaction and the time when it goes, oldest first.
    shown: Vec<(MemberReaction, Instant)>,
    is_muted: bool,
}

impl Reactions {
    pub fn add(&mut self, sent: MemberReaction, now: Instant) {
        self.shown.retain(|(older, until)| older.member != sent.member && now < *until);
        self.shown.extend((!self.is_muted).then_some((sent, now + SHOWN_FOR)));
    }

    pub fn mute(&mut self, is_muted: bool) {
        *self = Self { shown: Vec::new(), is_muted };
    }

    pub fn by_seat(&self) -> Vec<(u32, Reaction)> {
        self.shown.iter().filter_map(|(sent, _)| Some((sent.seat?, sent.reaction()))).collect()
    }

    /// The keys 1 to 6 send a reaction, unless they have been taken to steer.
    pub(super) fn take_key(&self, ctx: &Context, session: &Session) -> Option<PlayAction> {
        if self.is_muted || !has_audience(session) {
            return None;
        }
        let (_, (reaction, _)) =
            KEYS.into_iter().zip(all()).find(|&(key, _)| input::take_key(ctx, key))?;
        Some(PlayAction::Send(Command::React(reaction)))
    }

    /// Adds a member's latest reaction to the line of their seat.
    pub fn show_of(&self, line: &mut Ui, member: u64) {
        if let Some((sent, _)) = self.shown.iter().find(|(sent, _)| sent.member == member) {
            icon(line, Icon::Reaction(sent.reaction()), Palette::of(line.ctx()).accent);
        }
    }

    /// A line of buttons, unless reactions are muted or nobody would see one.
    pub(super) fn offer(&self, ui: &mut Ui, session: &Session) -> Option<PlayAction> {
        if self.is_muted || !has_audience(session) {
            return None;
        }
        let line = &mut line(ui, control_height(ui.ctx()));
        line.spacing_mut().item_spacing.x = space::TIGHT;
        let width = cell_width(line, all().len());
        all().into_iter().fold(None, |pressed, (reaction, name)| {
            let action = PlayAction::Send(Command::React(reaction));
            icon_button(Icon::Reaction(reaction), name, action).show_wide(line, width).or(pressed)
        })
    }

    pub(super) fn mute_switch(&self, ui: &mut Ui) -> Option<PlayAction> {
        let mut is_muted = self.is_muted;
        switch(ui, tr!("reactions-mute"), &mut is_muted)
            .then_some(PlayAction::MuteReactions(is_muted))
    }

    /// Shows the latest reactions at the top of the window, where they take no input.
    pub fn show_latest(&mut self, ctx: &Context, seats: &[Seat], now: Instant) {
        self.shown.retain(|(_, until)| now < *until);
        let Some((_, until)) = self.shown.first() else { return };
        ctx.request_repaint_after(*until - now);
        let area = Area::new(Id::unique("reactions")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, Vec2::Y * space::TIGHT).show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.shown.iter().rev().take(MAX_BUBBLES).for_each(|(sent, _)| bubble(ui, sent, seats));
        });
    }
}

/// Whether anybody is in the room at another screen.
pub fn has_audience(session: &Session) -> bool {
    session.shared_room().is_some_and(|shared| {
        let room = &shared.room;
        let seated = room.seats.iter().filter(|seat| seat.member != 0).count();
        seated + room.bench.len() + room.spectators as usize > session.players().len()
    })
}

fn bubble(ui: &mut Ui, sent: &MemberReaction, seats: &[Seat]) {
    let Some((reaction, words)) = all().into_iter().find(|each| each.0 == sent.reaction()) else {
        return;
    };
    let palette = Palette::of(ui.ctx());
    let name = if sent.player_name.is_empty() { tr!("host-no-name") } else { &sent.player_name };
    let frame = palette.card().fill(palette.raised).inner_margin(vec2(space::SMALL, space::TIGHT));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            sent.seat.map(|seat| seat_badge(ui, SeatMark::of(seats, seat)));
            fit(ui, name, font::SMALL, vec2(MAX_NAME_WIDTH, size::LINE)).show(ui, palette.text);
            let face = icon(ui, Icon::Reaction(reaction), palette.accent);
            face.widget_info(|| WidgetInfo::labeled(Role::Image, true, format::named(name, words)));
        })
    });
}
