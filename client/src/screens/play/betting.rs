//! A spectator's play points.

use crate::protocol::model::{BetOutcome, Purse, Seat};
use eframe::egui::{Button, Slider, Ui, vec2};

use crate::{
    format::count,
    net::Command,
    view::{Palette, big_text},
    widgets::{Form, caption, seat_badge, slider},
};

pub const USUAL_STAKE: u32 = 20;

/// Lets the spectator choose a stake and back a seat.
pub fn offer(ui: &mut Ui, purse: &Purse, seats: &[Seat], stake: &mut u32) -> Option<Command> {
    big_text(ui, "Who will win?", 19.0, Palette::of(ui.ctx()).accent);
    let means = purse.balance.saturating_add(purse.bet.map_or(0, |bet| bet.stake));
    if means == 0 {
        caption(ui, "You have no play points left.");
        return None;
    }
    *stake = (*stake).clamp(1, means);
    caption(ui, format!("Stake {stake} of your {}", count(means, "play point")));
    let slider = slider(ui, ui.available_width() - 8.0, Slider::new(stake, 1..=means));
    let slider = slider.accessible_name("Stake");
    let settled = slider.drag_stopped() || (slider.changed() && !slider.dragged());
    let mut backed = purse.bet.filter(|_| settled).map(|bet| bet.seat);
    let across = if ui.available_width() < 280.0 { 1 } else { 2 };
    let width = (ui.available_width() + 4.0) / across as f32 - 36.0;
    let size = vec2(width, Form::of(ui.ctx()).target(30.0));
    for line in seats.chunks(across) {
        ui.horizontal(|ui| {
            ui.set_min_height(size.y);
            for seat in line {
                seat_badge(ui, seat.seat);
                let chosen = purse.bet.is_some_and(|bet| bet.seat == seat.seat);
                let button = Button::new(&seat.player_name).selected(chosen).truncate();
                let response = ui.add_sized(size, button);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.accessible_name(format!("Bet on {}", seat.letter)).clicked() {
                    backed = Some(seat.seat);
                }
            }
        });
    }
    if purse.odds > 0 {
        caption(ui, format!("A win pays {}.", stake.saturating_mul(purse.odds)));
    }
    backed.map(|seat| Command::Bet { seat, stake: *stake })
}

/// The bet, how it came out, and the balance.
pub fn summary(ui: &mut Ui, purse: &Purse, seats: &[Seat]) {
    let palette = Palette::of(ui.ctx());
    if let Some(bet) = purse.bet {
        let backed = seats.iter().find(|seat| seat.seat == bet.seat);
        let name = backed.map_or("", |seat| &seat.player_name);
        let (colour, text) = match bet.outcome() {
            BetOutcome::Unspecified => (palette.text, format!("You bet {} on {name}.", bet.stake)),
            BetOutcome::Won => (palette.good, format!("Your bet on {name} won {}!", bet.payout)),
            BetOutcome::Lost => (palette.danger, format!("Your bet of {} is lost.", bet.stake)),
            BetOutcome::Refunded => (palette.text, format!("You get your {} back.", bet.stake)),
        };
        ui.colored_label(colour, text);
    }
    caption(ui, format!("You have {}.", count(purse.balance, "play point")));
}
