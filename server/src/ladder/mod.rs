//! The standing ladder: the bots that the owner lists play each other continually, one match at a
//! time, and anyone may watch.

mod matches;
mod rotation;
mod table;
mod view;

pub use self::{
    matches::LadderRunner,
    table::LadderTable,
    view::{Known, Ladder, Live},
};
