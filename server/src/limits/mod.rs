//! Work is paid for. Each address has a share of what is scarce: things and bytes held, bytes
//! written, CPU time and database time.

mod bans;
mod budget;
mod metered;
mod peer;
mod share;
#[cfg(test)]
mod tests;
mod work;

pub use self::{
    peer::{Limits, Peer, Permit},
    work::{DatabaseTimer, Length, Pace},
};
