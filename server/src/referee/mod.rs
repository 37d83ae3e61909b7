//! Matches among bots in lockstep, and what they add up to: for tournaments and for the ladder.

mod answer_times;
mod attendance;
mod draw;
mod game_log;
mod lockstep;
mod requests;
mod standing;
mod visitors;

pub use self::{
    attendance::Absence,
    draw::Draw,
    lockstep::{Fixture, Played, Referee, default_timeout},
    requests::request_in_replay,
    standing::{Finish, Standing, rate},
    visitors::{Shown, Visit, Visitors},
};
