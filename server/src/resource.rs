//! The resources that clients can hold. Each has a limit and a metric.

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
