//! A spectator's play points.

use eframe::egui::{Button, Slider, Ui, vec2};

use crate::{
    connection::model::{BetOutcome, Purse, Seat},
    session::link::Command,
    ui::{
        Palette, big_text,
        widgets::{Form, caption, seat_badge, slider},
    },
};

pub const USUAL_STAKE: u32 = 20;

/// Lets the spectator choose a stake and back a seat.
pub fn offer(ui: &mut Ui, purse: &Purse, seats: &[Seat], stake: &mut u32) -> Option<Command> {
    big_text(ui, tr!("bet-question"), 19.0, Palette::of(ui.ctx()).accent);
    let means = purse.balance.saturating_add(purse.bet.map_or(0, |bet| bet.stake));
    if means == 0 {
        caption(ui, tr!("bet-no-points"));
        return None;
    }
    *stake = (*stake).clamp(1, means);
    caption(ui, tr!("bet-stake-of", stake = *stake, points = means));
    let slider = slider(ui, ui.available_width() - 8.0, Slider::new(stake, 1..=means));
    let slider = slider.accessible_name(tr!("bet-stake"));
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
                if response.accessible_name(tr!("bet-on", letter = seat.letter)).clicked() {
                    backed = Some(seat.seat);
                }
            }
        });
    }
    if purse.odds > 0 {
        caption(ui, tr!("bet-pays", points = stake.saturating_mul(purse.odds)));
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
            BetOutcome::Unspecified => (palette.text, tr!("bet-placed", stake = bet.stake, name)),
            BetOutcome::Won => (palette.good, tr!("bet-won", name, points = bet.payout)),
            BetOutcome::Lost => (palette.danger, tr!("bet-lost", stake = bet.stake)),
            BetOutcome::Refunded => (palette.text, tr!("bet-refunded", stake = bet.stake)),
        };
        ui.colored_label(colour, text);
    }
    caption(ui, tr!("bet-balance", points = purse.balance));
}
