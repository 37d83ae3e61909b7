//! Reads a client's address from `X-Forwarded-For` or from a PROXY protocol header.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use http::HeaderMap;
use ppp::{HeaderResult, PartialResult, v1, v2};
use tokio::{io::AsyncReadExt, net::TcpStream, time::sleep};

use crate::config::ProxyConfig;

/// The longest PROXY header that is accepted. It leaves room for load balancers' extensions.
const MAX_HEADER_BYTES: usize = 2048;
/// How often to look for the rest of an incomplete header. Polling is needed because `peek` returns
/// at once while any bytes are unread.
const PEEK_AGAIN_AFTER: Duration = Duration::from_millis(10);

impl ProxyConfig {
    /// Returns whether `address` is a trusted proxy.
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|range| range.0.contains(&address.to_canonical()))
    }

    /// Returns the client in `X-Forwarded-For`: the last address that is not a trusted proxy. Each
    /// proxy appends the address that connected to it, so the client could have forged anything
    /// earlier in the list.
    pub(super) fn forwarded_for(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let mut client = None;
        for address in hops.rev().map_while(hop_address) {
            client = Some(address);
            if !self.trusts(address) {
                break;
            }
        }
        client
    }
}

/// Parses one entry of `X-Forwarded-For`, to which some proxies add a port.
fn hop_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

/// A PROXY protocol header.
pub(super) struct ProxyHeader {
    /// The client's address, or `None` if the header names no client, as in a proxy's health check.
    pub source: Option<IpAddr>,
}

/// Consumes the PROXY header, of version 1 or 2, if the connection starts with one. Fails if the
/// header is malformed or the connection has closed.
pub(super) async fn take_header(socket: &mut TcpStream) -> io::Result<Option<ProxyHeader>> {
    socket.readable().await?;
    let mut start = vec![0; MAX_HEADER_BYTES];
    loop {
        let length = socket.peek(&mut start).await?;
        if length == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let begins = |prefix: &[u8]| prefix.iter().zip(&start[..length]).all(|(a, b)| a == b);
        if !begins(b"PROXY ") && !begins(v2::PROTOCOL_PREFIX) {
            return Ok(None);
        }
        let (length, source) = match HeaderResult::parse(&start[..length]) {
            HeaderResult::V1(Ok(header)) => (header.header.len(), text_source(header.addresses)),
            HeaderResult::V2(Ok(header)) => (header.len(), binary_source(&header)),
            partial if partial.is_incomplete() && length < MAX_HEADER_BYTES => {
                sleep(PEEK_AGAIN_AFTER).await;
                continue;
            }
            _ => return Err(ErrorKind::InvalidData.into()),
        };
        socket.read_exact(&mut start[..length]).await?;
        return Ok(Some(ProxyHeader { source }));
    }
}

fn text_source(addresses: v1::Addresses) -> Option<IpAddr> {
    match addresses {
        v1::Addresses::Tcp4(addresses) => Some(addresses.source_address.into()),
        v1::Addresses::Tcp6(addresses) => Some(addresses.source_address.into()),
        v1::Addresses::Unknown => None,
    }
}

fn binary_source(header: &v2::Header) -> Option<IpAddr> {
    match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(pair)) => Some(pair.source_address.into()),
        (v2::Command::Proxy, v2::Addresses::IPv6(pair)) => Some(pair.source_address.into()),
        // Any other header names no client. Proxies send such headers for their health checks.
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    #[test]
    fn the_client_is_the_last_address_that_is_no_trusted_proxy() {
        let config = Config::parse("[proxy]\ntrusted = ['10.0.0.0/8', '::1']").unwrap().proxy;
        for (lines, client) in [
            (&["192.0.2.1"][..], Some("192.0.2.1")),
            (&["127.0.0.1, 192.0.2.1"], Some("192.0.2.1")),
            (&["127.0.0.1", "192.0.2.1, 10.1.2.3", "::1"], Some("192.0.2.1")),
            (&["unknown,192.0.2.1:4711, ::ffff:10.0.0.1"], Some("192.0.2.1")),
            (&["[2001:db8::1]:443"], Some("2001:db8::1")),
            (&["192.0.2.1, unknown, 10.0.0.2"], Some("10.0.0.2")),
            (&["192.0.2.1, unknown"], None),
            (&[], None),
        ] {
            let header = |line: &&str| ("x-forwarded-for".parse().unwrap(), line.parse().unwrap());
            let found = config.forwarded_for(&lines.iter().map(header).collect());
            assert_eq!(found, client.map(|client| client.parse().unwrap()), "{lines:?}");
        }
    }
}
