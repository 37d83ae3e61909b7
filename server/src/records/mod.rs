//! Keeps what must not be lost: checkpoints, results, saves and replays.

mod intake;
mod owned_room;
mod progress;
mod pruning;
mod receipt;
mod replay_cache;
mod replays;
mod secrecy;
mod sharing;
mod writer;

pub use self::{
    intake::Records,
    owned_room::{Checkpointed, Outbox, OwnedRoom, Position, Snapshot},
    progress::{EarnedMedal, Progress, best_times},
    pruning::prune_forever,
    receipt::{DISK_WAIT, Receipt},
    replays::{OpenReplay, Replays, play_through},
    secrecy::{are_runs_secret, visible_result},
    sharing::{fetch_shared_map, share_map},
    writer::{Writer, WriterStop},
};
