//! The bans in force, against which every request is checked.

use std::{
    collections::{BTreeSet, HashMap},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use ipnet::IpNet;
use parking_lot::RwLock;

use super::{peer::Peer, registry::Limits};
use crate::{
    ban::{Ban, BanTarget},
    error::Result,
    identity::Tag,
    secret::Hashed,
};

#[derive(Default)]
pub struct ActiveBans {
    /// Whether `list` has any entry. While there are no bans, this lets a request skip the lock.
    any: AtomicBool,
    list: RwLock<BanList>,
}

#[derive(Default)]
struct BanList {
    by_target: HashMap<BanTarget, Ban>,
    /// The prefix lengths of the banned ranges. Checking an address takes one lookup for each
    /// length, however many ranges there are.
    prefix_lengths: BTreeSet<u8>,
    has_address_tags: bool,
}

impl Limits {
    pub fn set_bans(&self, bans: impl IntoIterator<Item = Ban>) {
        let mut list = BanList::default();
        for ban in bans {
            match ban.target {
                BanTarget::Range(range) => _ = list.prefix_lengths.insert(range.prefix_len()),
                BanTarget::Address(_) => list.has_address_tags = true,
                BanTarget::Key(_) => {}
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

    /// Like `check_ban`, but also checks the player key and the address of a room member for whom
    /// this peer pays. If several bans apply, the error names the ban that ends last.
    pub fn check_ban_with(&self, key: Option<Hashed>, address: Option<Tag>) -> Result<()> {
        if !self.limits.bans.any.load(Relaxed) {
            return Ok(());
        }
        let list = self.limits.bans.list.read();
        let own = list.has_address_tags.then(|| self.tag()).flatten();
        let ranges = list.prefix_lengths.iter().filter_map(|&bits| IpNet::new(self.ip?, bits).ok());
        let targets = (ranges.map(|range| BanTarget::Range(range.trunc())))
            .chain(own.into_iter().chain(address).map(BanTarget::Address))
            .chain(key.map(|key| BanTarget::Key(key.into())));
        let bans = targets.filter_map(|target| list.by_target.get(&target));
        let last = bans.filter(|ban| ban.stands()).max_by_key(|ban| ban.until.unwrap_or(i64::MAX));
        last.map_or(Ok(()), |ban| Err(ban.refusal()))
    }
}
