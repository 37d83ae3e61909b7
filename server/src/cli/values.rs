//! Parsers for the values of flags that several commands share.

use std::net::{SocketAddr, ToSocketAddrs};

pub fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|mut found| found.next());
    found.ok_or_else(|| "expected a host and a port, such as 0.0.0.0:50051".into())
}

pub fn option(text: &str) -> Result<(String, String), &'static str> {
    let (id, choice) = text.split_once('=').ok_or("expected ID=CHOICE")?;
    Ok((id.into(), choice.into()))
}
