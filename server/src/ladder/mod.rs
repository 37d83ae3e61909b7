//! The standing ladder: the bots that the owner lists play each other continually, one match at a
//! time, and anyone may watch.

mod lineup;
mod matches;
mod table;
mod view;

pub use self::{
    matches::Organiser,
    table::Table,
    view::{Known, Ladder, Live},
};
