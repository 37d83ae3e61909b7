//! Referees and rates lockstep matches among bots, for tournaments and for the ladder.

mod answer_times;
mod attendance;
mod draw;
pub mod elo;
mod game_log;
mod lockstep;
mod requests;
mod totals;

pub use self::{
    attendance::Absence,
    draw::Draw,
    lockstep::{Fixture, Referee, Ruling, default_timeout, room_settings},
    requests::{request_in_replay, to_move},
    totals::{Finish, Totals},
};
