//! What seats and teams are called on screen, and the colours of the seats.

use eframe::egui::Color32;

use super::palette::player_colour;
use crate::connection::model::Seat;

/// What marks a seat, on the field and in lists.
#[derive(Clone, Copy, Debug)]
pub struct SeatMark {
    pub letter: char,
    pub colour: Color32,
}

impl SeatMark {
    /// `colour` is numbered as in the protocol. With 0 the seat has its usual colour.
    pub fn new(seat: u32, colour: u32) -> Self {
        let number = if colour == 0 { seat.saturating_add(1) } else { colour };
        Self { letter: seat_letter(seat), colour: player_colour(number) }
    }

    pub fn of(seats: &[Seat], seat: u32) -> Self {
        Self::new(seat, seats.get(seat as usize).map_or(0, |known| known.colour))
    }
}

/// `A` for seat 0, and so on.
pub fn seat_letter(seat: u32) -> char {
    char::from(b'A' + (seat % 26) as u8)
}

/// The player's name, or the seat's letter where the name is not known.
pub fn seat_name(seats: &[Seat], seat: u32) -> String {
    let known = seats.iter().find(|known| known.seat == seat);
    known.map_or_else(|| seat_letter(seat).to_string(), |known| known.player_name.clone())
}

/// Names a team, counted from 1, by the colour that it wears.
pub fn team_name(team: u32) -> &'static str {
    if team % 2 == 1 { tr!("team-gold") } else { tr!("team-blue") }
}
