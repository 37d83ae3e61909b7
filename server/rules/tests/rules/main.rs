//! What holds for every row of the table of modes, through the crate's public interface.

mod awards;
mod bots;
mod conformance;
mod golden;
mod memory;
mod play;
mod recordings;
mod setups;
