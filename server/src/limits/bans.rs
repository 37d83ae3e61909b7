//! The bans in force, which every request is held against.

use std::{
    collections::{BTreeSet, HashMap},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use ipnet::IpNet;
use parking_lot::RwLock;

use super::peer::{Limits, Peer};
use crate::{
    ban::{Ban, Target},
    error::Result,
    identity::Tag,
    secret::Hashed,
};

#[derive(Default)]
pub struct Bans {
    /// Saves each turn the lock on a server that has none.
    any: AtomicBool,
    list: RwLock<List>,
}

#[derive(Default)]
struct List {
    by_target: HashMap<Target, Ban>,
    /// Those of the ranges, so that an address takes one look-up for each length and not each range.
    prefix_lengths: BTreeSet<u8>,
    has_address_tags: bool,
}

impl Limits {
    pub fn set_bans(&self, bans: impl IntoIterator<Item = Ban>) {
        let mut list = List::default();
        for ban in bans {
            match ban.target {
                Target::Range(range) => _ = list.prefix_lengths.insert(range.prefix_len()),
                Target::Address(_) => list.has_address_tags = true,
                Target::Key(_) => {}
            }
            list.by_target.insert(ban.target, ban);
        }
        self.bans.any.store(!list.by_target.is_empty(), Relaxed);
        *self.bans.list.write() = list;
    }
}

impl Peer {
    pub fn check_ban(&self) -> Result<()> {
        self.check_ban_with(None, None)
    }

    /// Also for the key of a member whom this peer pays for, and the address that they came from.
    /// Of several bans it names the one that ends last.
    pub fn check_ban_with(&self, key: Option<Hashed>, address: Option<Tag>) -> Result<()> {
        if !self.limits.bans.any.load(Relaxed) {
            return Ok(());
        }
        let list = self.limits.bans.list.read();
        let own = list.has_address_tags.then(|| self.tag()).flatten();
        let ranges = list.prefix_lengths.iter().filter_map(|&bits| IpNet::new(self.ip?, bits).ok());
        let targets = (ranges.map(|range| Target::Range(range.trunc())))
            .chain(own.into_iter().chain(address).map(Target::Address))
            .chain(key.map(|key| Target::Key(key.into())));
        let bans = targets.filter_map(|target| list.by_target.get(&target));
        let last = bans.filter(|ban| ban.stands()).max_by_key(|ban| ban.until.unwrap_or(i64::MAX));
        last.map_or(Ok(()), |ban| Err(ban.refusal()))
    }
}
