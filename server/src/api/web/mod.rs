//! What a browser needs beside gRPC-Web: the page, WebSockets, and a guard against other sites.

mod frames;
mod origin;
mod plain;
mod site;
mod socket;

pub use self::{
    frames::Transport,
    origin::check_site,
    plain::{refusal, text},
    site::Site,
    socket::Upgrade,
};
