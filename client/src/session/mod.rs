//! A live match, apart from how it is shown: its connection, its input queue and its prediction.

pub mod grid;
mod latency;
pub mod link;
mod live;
mod local_player;
mod membership;
mod outcome;
mod pause;
pub mod prediction;
pub mod steering;
pub mod tempo;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use self::{
    live::{Session, SessionEvent},
    local_player::LocalPlayer,
    membership::RoomMembership,
    outcome::Outcome,
    pause::{COUNTDOWN_STEP, Pause},
    prediction::Pose,
};
