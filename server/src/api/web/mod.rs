//! What browsers need besides gRPC-Web: the page, WebSockets, and a check against cross-site
//! requests.

mod origin;
mod plain;
mod preview;
mod site;
mod socket;

pub use self::{
    origin::check_site,
    plain::{refusal, text},
    site::Site,
    socket::{Transport, Upgrade},
};
