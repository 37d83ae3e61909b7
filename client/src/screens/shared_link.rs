//! A link as a friend sends it: a server, and perhaps something on it, such as a room or a map.

use std::str::FromStr;

use super::{Intent, Place};
use crate::connection::Address;

#[derive(Debug, PartialEq)]
pub struct SharedLink {
    pub address: Address,
    pub intent: Option<Intent>,
}

impl SharedLink {
    /// Bounds the text fields that take a link. A transfer link holds a whole name and key.
    pub const MAX_LENGTH: usize = 2000;
}

impl FromStr for SharedLink {
    type Err = anyhow::Error;

    /// A plain address is a link too.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        let link = text.trim();
        let text = link.split(['?', '#']).next().unwrap_or_default();
        // The first slash after the host, which may itself be called `room`.
        let host_at = text.find("://").map_or(0, |scheme| scheme + "://".len());
        let path_at = text[host_at..].find('/').map(|slash| host_at + slash);
        let path_at = path_at.filter(|&at| {
            ["/room/", "/replay/", "/race/", "/map/", "/daily", "/ladder", "/player"]
                .iter()
                .any(|path| text[at..].starts_with(path))
        });
        let (address, path) = link.split_at(path_at.unwrap_or(text.len()));
        Ok(Self { address: address.parse()?, intent: Place::Start.first_intent(path)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::model::ReplaySource;

    #[test]
    fn a_link_names_its_server_and_what_to_do_there() {
        let join = || Some(Intent::Join { code: "ABCDE".into(), spectate: false });
        for (text, address, intent) in [
            ("example.org", "example.org:50051", None),
            ("http://192.168.1.5:50051/", "192.168.1.5:50051", None),
            (" http://[::1]:7/room/ABCDE/\n", "[::1]:7", join()),
            ("https://example.org/room/ABCDE?from=chat#top", "https://example.org:443", join()),
            ("example.org:7/ladder", "example.org:7", Some(Intent::Ladder)),
            (
                "example.org:7/player?a=b#c-_",
                "example.org:7",
                Some(Intent::RedeemTransfer("c-_".into())),
            ),
            ("example.org:7/race/9", "example.org:7", Some(Intent::Race(9))),
            ("example.org:7/map/AB12/", "example.org:7", Some(Intent::OpenMap("ab12".into()))),
            ("http://room/", "room:80", None),
            ("http://room/replay/17", "room:80", Some(Intent::Replay(ReplaySource::Result(17)))),
        ] {
            let link: SharedLink = text.parse().unwrap();
            assert_eq!((link.address.to_string().as_str(), link.intent), (address, intent));
        }
        for text in ["http://example.org/other/ABCDE", "http://example.org/replay/x", "/room/ABCDE"]
        {
            assert!(text.parse::<SharedLink>().is_err(), "{text}");
        }
    }
}
