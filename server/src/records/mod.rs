//! What must not be lost: checkpoints, results, saves and replays.

mod checkpoints;
mod intake;
mod pruning;
mod receipt;
mod replay_cache;
mod replays;
mod rooms;
mod secrecy;
mod writer;

pub use self::{
    checkpoints::{Checkpointed, Claim},
    intake::Records,
    pruning::prune_forever,
    receipt::{DISK_WAIT, Receipt},
    replays::{OpenReplay, Replays},
    rooms::{CheckpointedRoom, OnDisk, Outbox, Snapshot, Standing},
    secrecy::{are_runs_secret, visible_result},
    writer::WriterStop,
};
