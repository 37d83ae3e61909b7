//! The resources that clients can hold. Each has a limit and a metric.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

/// A resource. Its `strum` name is its id in the metrics and in the values of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Resource {
    #[strum(serialize = "connections")]
    Connection,
    #[strum(serialize = "streams")]
    Stream,
    #[strum(serialize = "games")]
    Game,
    #[strum(serialize = "rooms")]
    Room,
    #[strum(serialize = "tickets")]
    Ticket,
    #[strum(serialize = "replay_calls")]
    ReplayCall,
    #[strum(serialize = "memory_bytes")]
    Memory,
}

impl Resource {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// Writes the resource's name as it appears in error messages. With `{:#}`, writes the resource's id.
impl fmt::Display for Resource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            _ if out.alternate() => self.into(),
            Self::Ticket => "places in rooms",
            Self::ReplayCall => "replay requests",
            Self::Memory => "MiB of memory",
            plain => plain.into(),
        })
    }
}
