//! Translates between the server's terms and the protocol's.

mod frame;
mod input;
mod map;
mod mode;
mod result;
mod room;
mod time;

pub use self::{
    frame::frame,
    input::{identity, input, press, strength},
    map::{course, inspection, stages},
    mode::mode,
    result::{cause_id, finished_match, game_over, kept_game, score},
    room::{member_id, purse, room, seat, update},
    time::duration,
};
