//! The ladder: the bots that the server's owner has listed play each other continually, one match
//! at a time, and anyone may watch.

mod matches;
mod rotation;
mod table;
mod view;

pub use self::{
    matches::LadderRunner,
    view::{Known, Ladder, LadderTable, Live, Standing},
};
