//! The resources that clients can hold. Each has a limit and a metric.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Connection,
    Stream,
    Game,
    Room,
    Ticket,
    ReplayCall,
    /// Memory is counted in bytes.
    Memory,
}

impl Resource {
    pub const ALL: [Self; 7] = [
        Self::Connection,
        Self::Stream,
        Self::Game,
        Self::Room,
        Self::Ticket,
        Self::ReplayCall,
        Self::Memory,
    ];

    /// Returns the resource's name in the metrics and in the values of an error.
    pub fn id(self) -> &'static str {
        match self {
            Self::Connection => "connections",
            Self::Stream => "streams",
            Self::Game => "games",
            Self::Room => "rooms",
            Self::Ticket => "tickets",
            Self::ReplayCall => "replay_calls",
            Self::Memory => "memory_bytes",
        }
    }
}

/// Writes the noun that a sentence uses for a resource. With `{:#}`, writes the resource's id.
impl fmt::Display for Resource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            _ if out.alternate() => self.id(),
            Self::Ticket => "places in rooms",
            Self::ReplayCall => "replay requests",
            Self::Memory => "MiB of memory",
            plain => plain.id(),
        })
    }
}
