//! The ladder: a server's permanent competition among bots, which anyone may watch. The server's owner
//! lists the bots, or lets clients enter their own.

mod entrance;
mod game;
mod reachability;
mod rotation;
mod runner;
mod show;
mod table;
mod view;

pub use self::{
    entrance::Entrance,
    runner::LadderRunner,
    table::standings,
    view::{Known, Ladder, LadderTable, Live, Standing},
};
