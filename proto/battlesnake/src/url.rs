//! Parses a bot's URL and derives its four endpoints.

use std::{
    collections::HashMap,
    fmt,
    net::IpAddr,
    str::FromStr,
    sync::{Arc, atomic::AtomicBool},
};

use http::{HeaderValue, Uri, uri::InvalidUri};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use rustls::crypto::ring;

/// A bot's base URL.
#[derive(Clone)]
pub struct Url {
    pub(crate) uri: Uri,
    pub(crate) host: HeaderValue,
    /// The TLS connector. It is built only for `https` URLs, since it loads the system's root
    /// certificates.
    pub(crate) tls: Option<HttpsConnector<HttpConnector>>,
    pub(crate) info: Uri,
    pub(crate) start: Uri,
    pub(crate) step: Uri,
    pub(crate) end: Uri,
    /// Set once a server that several games share has timed out. Connections to it are then no
    /// longer reused. See [`Url::share`].
    pub(crate) is_crowded: Option<Arc<AtomicBool>>,
}

impl Url {
    /// Declares that several games will call these URLs at once. A single-threaded server can't
    /// answer other games while one game keeps its connection open. After such a server times out
    /// on `GET /`, all games therefore close their connections to it after each reply.
    pub fn share<'a>(urls: impl Iterator<Item = &'a mut Self>) {
        let mut servers = HashMap::<_, Arc<AtomicBool>>::new();
        // HTTPS is left out: a handshake for each move would be slower, and single-threaded servers
        // don't use TLS.
        for url in urls.filter(|url| url.tls.is_none()) {
            url.is_crowded = Some(servers.entry(url.host.clone()).or_default().clone());
        }
    }

    pub(crate) fn is_local(&self) -> bool {
        let host = self.uri.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum UrlError {
    #[error("a bot's URL begins with http:// or https://")]
    Scheme,
    #[error("the URL is malformed: {0}")]
    Malformed(#[from] InvalidUri),
    #[error("the URL needs a host, and its port must be a number up to 65535")]
    Host,
    #[error("the URL can't hold a user name or a password; put a secret in its path or query")]
    User,
    #[error("https needs root certificates: {0}")]
    NoRoots(#[from] std::io::Error),
}

impl FromStr for Url {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Self, UrlError> {
        let is_secure = match text.split_once("://").map(|(scheme, _)| scheme.to_lowercase()) {
            Some(scheme) if scheme == "http" || scheme == "https" => scheme == "https",
            _ => return Err(UrlError::Scheme),
        };
        let uri: Uri = text.parse()?;
        let authority = uri.authority().ok_or(UrlError::Host)?;
        if authority.as_str().contains('@') {
            return Err(UrlError::User);
        }
        // `Uri` treats an invalid port as a missing port, so check for that case here.
        let names_a_port = authority.as_str().len() > authority.host().len();
        if authority.host().is_empty() || names_a_port != authority.port().is_some() {
            return Err(UrlError::Host);
        }
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        let call = |name| format!("{}/{name}{query}", uri.path().trim_end_matches('/')).parse();
        #[allow(deprecated, reason = "tonic uses ring too; aws-lc is a far longer build")]
        let tls = || {
            let builder = HttpsConnectorBuilder::new()
                .with_provider_and_native_roots(ring::default_provider())?;
            std::io::Result::Ok(builder.https_only().enable_http1().wrap_connector(tcp()))
        };
        Ok(Self {
            host: authority.as_str().parse().map_err(|_| UrlError::Host)?,
            tls: is_secure.then(tls).transpose()?,
            info: format!("{}{query}", uri.path()).parse()?,
            start: call("start")?,
            step: call("move")?,
            end: call("end")?,
            is_crowded: None,
            uri,
        })
    }
}

pub(crate) fn tcp() -> HttpConnector {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    connector.enforce_http(false);
    connector
}

impl fmt::Display for Url {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.uri.fmt(formatter)
    }
}

/// Prints only the host, because the path and the query may hold a secret.
impl fmt::Debug for Url {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.host.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_follows_the_path_after_one_slash_and_keeps_the_query() {
        for (base, info, step) in [
            ("http://h", "/", "/move"),
            ("HTTP://h:8000/", "/", "/move"),
            ("http://[::1]:1/a/b", "/a/b", "/a/b/move"),
            ("http://h/x/?k=v", "/x/?k=v", "/x/move?k=v"),
            ("http://h?k=v#part", "/?k=v", "/move?k=v"),
        ] {
            let url: Url = base.parse().unwrap();
            assert_eq!((url.info.to_string(), url.step.to_string()), (info.into(), step.into()));
        }
    }

    #[test]
    fn a_url_that_cannot_be_called_is_refused() {
        for text in [
            "h:80",
            "ftp://h",
            "http://",
            "http://:80",
            "http://h:99999",
            "http://u:p@h",
            "http://a b",
        ] {
            assert!(text.parse::<Url>().is_err(), "{text}");
        }
    }
}
