//! What must not be lost: checkpoints, results, saves and replays.

mod checkpoints;
mod intake;
mod pruning;
mod receipt;
mod replay_cache;
mod replays;
mod rooms;
mod writer;

pub use self::{
    checkpoints::{Checkpointed, Claim},
    intake::Records,
    pruning::prune_forever,
    receipt::Receipt,
    replays::{OpenReplay, Replays, public_recording},
    rooms::{CheckpointedRoom, OnDisk, Outbox, Snapshot, Standing},
    writer::WriterStop,
};
