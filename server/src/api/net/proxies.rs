//! The address of a client whose proxy is trusted to name it.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use http::HeaderMap;
use ppp::{HeaderResult, PartialResult, v1, v2};
use tokio::{io::AsyncReadExt, net::TcpStream, time::sleep};

use crate::config::ProxyConfig;

/// Holds the addresses, and the extensions that balancers add.
const MAX_HEADER_BYTES: usize = 2048;
/// A peek can't wait for more than has come.
const PEEK_AGAIN_AFTER: Duration = Duration::from_millis(10);

impl ProxyConfig {
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|range| range.0.contains(&address.to_canonical()))
    }

    /// Each proxy appends whom it heard from, so all before the last stranger is that one's own claim.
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

/// Some proxies add the port.
fn hop_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

/// A PROXY protocol header.
pub(super) struct ProxyHeader {
    /// `None` if it names no client, as on a proxy's own health check.
    pub source: Option<IpAddr>,
}

/// Takes a PROXY header, of either version, off the start of a connection if it has one. The outer
/// `None` means that the connection is of no use.
pub(super) async fn take_header(socket: &mut TcpStream) -> Option<Option<ProxyHeader>> {
    socket.readable().await.ok()?;
    let mut start = vec![0; MAX_HEADER_BYTES];
    loop {
        let length = socket.peek(&mut start).await.ok().filter(|&length| length > 0)?;
        let begins = |prefix: &[u8]| prefix.iter().zip(&start[..length]).all(|(a, b)| a == b);
        if !begins(b"PROXY ") && !begins(v2::PROTOCOL_PREFIX) {
            return Some(None);
        }
        let (length, source) = match HeaderResult::parse(&start[..length]) {
            HeaderResult::V1(Ok(header)) => (header.header.len(), text_source(header.addresses)),
            HeaderResult::V2(Ok(header)) => (header.len(), binary_source(&header)),
            partial if partial.is_incomplete() && length < MAX_HEADER_BYTES => {
                sleep(PEEK_AGAIN_AFTER).await;
                continue;
            }
            _ => return None,
        };
        socket.read_exact(&mut start[..length]).await.ok()?;
        return Some(Some(ProxyHeader { source }));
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
        // The proxy's own health check.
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
