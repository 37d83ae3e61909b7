//! What seats and teams are called on screen.

use crate::connection::model::Seat;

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
