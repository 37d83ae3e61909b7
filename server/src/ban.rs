//! A ban: who is banned from the server, why, and until when.

use std::net::IpAddr;

use ipnet::IpNet;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{error::Error, identity::Tag};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub target: BanTarget,
    /// When the ban ends, as a Unix time in milliseconds, or `None` for a permanent ban.
    pub until: Option<i64>,
    /// The reason that is shown to the banned player. It may be empty.
    pub reason: String,
}

/// The player key or the addresses that a ban applies to. A target is stored as text, such as
/// `range 192.0.2.0/24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(into = "String", try_from = "String")]
pub enum BanTarget {
    #[strum(to_string = "key {0}")]
    Key(Tag),
    #[strum(to_string = "address {0}")]
    Address(Tag),
    #[strum(to_string = "range {0}")]
    Range(IpNet),
}

impl Ban {
    /// Returns whether the ban is still in force.
    pub fn stands(&self) -> bool {
        self.until.is_none_or(|until| until > Timestamp::now().as_millisecond())
    }

    /// Returns when the ban ends, rounded up to a whole second, or `None` for a permanent ban.
    pub fn end(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.until?.saturating_add(999) / 1000).ok()
    }

    pub fn refusal(&self) -> Error {
        let reason = self.reason.clone();
        match self.end() {
            Some(end) => Error::Banned { until: end.strftime("%F %T").to_string(), reason },
            None => Error::BannedForGood { reason },
        }
    }
}

impl BanTarget {
    /// Parses an IP address, an address range, or the [`Tag`] that lists show in place of an
    /// address.
    pub fn of_address(text: &str) -> Option<Self> {
        let range = match text.parse::<IpAddr>().map(|address| address.to_canonical()) {
            // An IPv6 address is widened to its /64, because one household can use all of it.
            Ok(address) => IpNet::new(address, if address.is_ipv4() { 32 } else { 64 }).ok(),
            Err(_) => text.parse().ok(),
        };
        range.map(|range| Self::Range(range.trunc())).or(text.parse().ok().map(Self::Address))
    }
}

impl TryFrom<String> for BanTarget {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let target = match text.split_once(' ') {
            Some(("key", tag)) => tag.parse().ok().map(Self::Key),
            Some(("address" | "range", address)) => Self::of_address(address),
            _ => None,
        };
        target.ok_or_else(|| format!("{text:?} can't be banned"))
    }
}

impl From<BanTarget> for String {
    fn from(target: BanTarget) -> Self {
        target.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_stands_for_its_household_and_is_read_back_from_its_text() {
        for (typed, stored) in [
            ("192.0.2.7", "range 192.0.2.7/32"),
            ("::ffff:192.0.2.7", "range 192.0.2.7/32"),
            ("192.0.2.7/24", "range 192.0.2.0/24"),
            ("2001:db8::1", "range 2001:db8::/64"),
            ("00FF00ff00ff", "address 00ff00ff00ff"),
        ] {
            let target = BanTarget::of_address(typed).unwrap();
            assert_eq!(
                (target.to_string().as_str(), stored.to_owned().try_into()),
                (stored, Ok(target))
            );
        }
        for wrong in ["", "example.org", "192.0.2.0/33", "00ff"] {
            assert_eq!(BanTarget::of_address(wrong), None);
        }
    }
}
