//! Keeps what must not be lost: checkpoints, results, saves and replays.

mod intake;
mod owned_room;
mod pruning;
mod receipt;
mod replay_cache;
mod replays;
mod secrecy;
mod writer;

pub use self::{
    intake::Records,
    owned_room::{Checkpointed, Outbox, OwnedRoom, Position, Snapshot},
    pruning::prune_forever,
    receipt::{DISK_WAIT, Receipt},
    replays::{OpenReplay, Replays},
    secrecy::{are_runs_secret, visible_result},
    writer::{Writer, WriterStop},
};
