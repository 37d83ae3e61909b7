//! What the client does with a server over time: deadlines, polling, and the links of live matches.
//! All of it runs in the platform's tasks, so the window never waits.

mod announcements;
mod ladder_feed;
mod link;
mod replay_buffer;
mod room;
mod server;
mod solo;
mod turn_timer;
mod watchdog;

pub use announcements::Announcements;
pub use ladder_feed::{LadderNews, follow_ladder};
pub use link::{Arrival, Command, Link, LinkStatus, Updates};
pub use replay_buffer::ReplayBuffer;
pub use server::{Polled, Server};
pub use turn_timer::SentTurn;
