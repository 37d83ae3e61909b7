//! The parts that screens are made of. Each takes plain values, and gives back what was pressed.

mod awards;
mod brand;
mod button;
mod choice;
mod confetti;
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
mod stage_cards;
#[cfg(test)]
mod tests;
mod text;
mod touch_pad;

pub use self::{
    awards::*, brand::*, button::*, choice::*, confetti::*, counters::*, focus::*, hints::*,
    icons::*, leaderboard::*, list::*, mode_cards::*, plot::*, qr_code::*, rounds::*, seats::*,
    stage_cards::*, text::*, touch_pad::*,
};
