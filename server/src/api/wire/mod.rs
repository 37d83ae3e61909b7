//! Converts between the server's types and the protocol's protobuf messages.

mod answer;
mod change;
mod frame;
mod input;
mod ladder;
mod map;
mod mode;
mod progress;
mod result;
mod room;
mod shared_frame;
#[cfg(test)]
mod tests;
mod time;

pub use self::{
    answer::{answer, review},
    change::SentFrame,
    frame::{frame, picture},
    input::{identity, input, press, reaction, strength},
    ladder::{ladder_match, ladder_table},
    map::{course, inspection, shared_map},
    mode::mode,
    progress::{floors, progress, stages, table_medals},
    result::{cause_id, finished_match, game_over, kept_game, score},
    room::{member_id, purse, room, seat, update},
    time::duration,
};
