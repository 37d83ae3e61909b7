//! The parts that screens are made of. Each takes plain values, and gives back what was pressed.

mod brand;
mod button;
mod choice;
mod counters;
mod focus;
mod hints;
mod icons;
mod leaderboard;
mod list;
mod mode_cards;
mod plot;
mod qr_code;
mod reaction_faces;
mod rounds;
mod seats;
#[cfg(test)]
mod tests;
mod text;
mod touch_pad;

pub use self::{
    brand::*, button::*, choice::*, counters::*, focus::*, hints::*, icons::*, leaderboard::*,
    list::*, mode_cards::*, plot::*, qr_code::*, rounds::*, seats::*, text::*, touch_pad::*,
};
