//! Refuses cross-site requests, so that another website can't use this server through its visitors'
//! browsers.

use std::net::IpAddr;

use http::{
    Request, Version,
    header::{HOST, ORIGIN},
    uri::Authority,
};

use crate::error::{Error, Result};

/// Refuses a request whose `Origin` differs from its `Host`. With `by_address_only`, the `Host`
/// must also be an IP address or `localhost`, which prevents DNS rebinding.
pub fn check_site<B>(request: &Request<B>, by_address_only: bool) -> Result<()> {
    if let Some(origin) = request.headers().get(ORIGIN) {
        let origin = origin.to_str().unwrap_or_default();
        let site = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
        if site.zip(host(request)).is_none_or(|(site, host)| host != site) {
            return Err(Error::ForeignOrigin);
        }
    }
    // Browsers never use HTTP/2 without TLS, so an HTTP/2 request is from a gRPC client, which may
    // use any host name.
    if by_address_only
        && request.version() < Version::HTTP_2
        && !host(request).is_some_and(is_address)
    {
        return Err(Error::ForeignHost);
    }
    Ok(())
}

/// Returns the host and port that the request is addressed to.
pub fn host<B>(request: &Request<B>) -> Option<Authority> {
    let in_header = || request.headers().get(HOST)?.as_bytes().try_into().ok();
    request.uri().authority().cloned().or_else(in_header)
}

fn is_address(authority: Authority) -> bool {
    let host = authority.host();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(host: &str, origin: Option<&str>, by_address_only: bool) -> Result<()> {
        let request =
            origin.iter().fold(Request::get("/").header(HOST, host), |request, &origin| {
                request.header(ORIGIN, origin)
            });
        check_site(&request.body(()).unwrap(), by_address_only)
    }

    #[test]
    fn only_the_servers_own_page_may_call() {
        for origin in [None, Some("http://example.org:7"), Some("https://EXAMPLE.org:7")] {
            assert_eq!(check("example.org:7", origin, false), Ok(()));
        }
        for origin in
            ["null", "", "http://example.org", "http://example.org:7.test", "ftp://example.org:7"]
        {
            assert_eq!(
                check("example.org:7", Some(origin), false),
                Err(Error::ForeignOrigin),
                "{origin}"
            );
        }
    }

    #[test]
    fn a_private_server_answers_to_no_name_but_localhost() {
        for host in ["127.0.0.1:7", "[::1]:7", "192.168.1.20:7", "LOCALHOST"] {
            assert_eq!(check(host, None, true), Ok(()));
        }
        for host in ["example.org:7", "127.0.0.1.example.org", ""] {
            assert_eq!(check(host, None, true), Err(Error::ForeignHost), "{host}");
        }
    }
}
