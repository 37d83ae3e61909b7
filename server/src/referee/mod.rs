//! Matches among bots in lockstep, and what they add up to: for tournaments and for the ladder.

mod answer_times;
mod attendance;
mod draw;
mod game_log;
mod lockstep;
mod requests;
mod standing;

pub use self::{
    attendance::Absence,
    draw::Draw,
    lockstep::{Fixture, Played, Referee, Ruling, default_timeout, room_settings},
    requests::request_in_replay,
    standing::{Finish, Standing, rate},
};
