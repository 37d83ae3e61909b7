//! Where a server is, as a player types it.

use std::{
    fmt,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};
use snakepit_proto::DEFAULT_PORT;

use crate::text::Value;

/// A server's host and port, and whether TLS is spoken there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    /// In lower case, and without the brackets of an IPv6 address.
    host: String,
    port: u16,
    secure: bool,
}

/// Why a text is not an address.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("{}", tr!("address-scheme"))]
    Scheme,
    #[error("{}", tr!("address-host"))]
    Host,
    #[error("{}", tr!("address-port"))]
    Port,
}

impl Address {
    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.host().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_loopback())
    }

    pub fn is_secure(&self) -> bool {
        self.secure
    }

    pub fn url(&self) -> String {
        if self.secure { self.to_string() } else { format!("http://{self}") }
    }

    /// The link to a page of this server, without the port if a browser assumes it.
    pub fn link(&self, path: &str) -> String {
        let (url, usual_port) = (self.url(), if self.secure { ":443" } else { ":80" });
        format!("{}{path}", url.strip_suffix(usual_port).unwrap_or(&url))
    }
}

impl Value for Address {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.to_string().into()
    }
}

impl Default for Address {
    fn default() -> Self {
        SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).into()
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port(), secure: false }
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text = text.trim().to_ascii_lowercase();
        let (secure, usual_port, rest) = match text.split_once("://") {
            None => (false, DEFAULT_PORT, text.as_str()),
            Some(("http", rest)) => (false, 80, rest),
            Some(("https", rest)) => (true, 443, rest),
            Some(_) => return Err(BadAddress::Scheme),
        };
        let rest = rest.trim_end_matches('/');
        let (host, port) = match rest.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(rest) => {
                (host, port.parse().ok().filter(|&port| port != 0).ok_or(BadAddress::Port)?)
            }
            _ => (rest, usual_port),
        };
        let is_name = !host.is_empty()
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        if !is_name && !is_ipv6(host) {
            return Err(BadAddress::Host);
        }
        Ok(Self { host: host.trim_matches(['[', ']']).to_owned(), port, secure })
    }
}

fn is_ipv6(host: &str) -> bool {
    let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    bare.parse::<Ipv6Addr>().is_ok()
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, secure } = self;
        let scheme = if *secure { "https://" } else { "" };
        if host.contains(':') {
            write!(out, "{scheme}[{host}]:{port}")
        } else {
            write!(out, "{scheme}{host}:{port}")
        }
    }
}

impl TryFrom<String> for Address {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_an_address_gives_its_url_and_reads_back() {
        for (text, url) in [
            (" Example.org ", "http://example.org:50051"),
            ("example.org:7", "http://example.org:7"),
            ("http://example.org/", "http://example.org:80"),
            ("HTTPS://example.org", "https://example.org:443"),
            ("https://example.org:50051", "https://example.org:50051"),
            ("::1", "http://[::1]:50051"),
            ("[::1]", "http://[::1]:50051"),
            ("https://[::1]:9", "https://[::1]:9"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!(address.url(), url);
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }

    #[test]
    fn a_link_has_a_port_only_if_it_needs_one() {
        let link = |text: &str| text.parse::<Address>().unwrap().link("/room/ABCD");
        assert_eq!(link("https://example.org"), "https://example.org/room/ABCD");
        assert_eq!(link("example.org:443"), "http://example.org:443/room/ABCD");
    }

    #[test]
    fn a_wrong_address_names_its_fault() {
        for (text, fault) in [
            ("", BadAddress::Host),
            ("two words", BadAddress::Host),
            ("me@example.org", BadAddress::Host),
            ("example.org/path", BadAddress::Host),
            ("example.org:0", BadAddress::Port),
            ("example.org:65536", BadAddress::Port),
            ("ftp://example.org", BadAddress::Scheme),
        ] {
            assert_eq!(text.parse::<Address>(), Err(fault), "{text}");
        }
    }
}
