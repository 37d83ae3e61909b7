//! Lets clients enter their bots in the ladder. A name belongs to the player key that entered it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use crate::{
    config::{LadderConfig, MAX_LADDER_BOTS},
    error::{Error, Result},
    identity::Identity,
    limits::Peer,
    lobby::{Lobby, Ticket, Visitors},
    lookalikes::Look,
    matches::RoomSettings,
    records::Records,
    store::LadderEntry,
};

pub struct Entrance {
    /// The entered bots that are connected.
    pub visitors: Visitors,
    pub(super) config: LadderConfig,
    pub(super) lobby: Arc<Lobby>,
    has_changed: AtomicBool,
}

impl Entrance {
    /// `settings` are what a bot sees of its room while it waits for a match.
    pub(super) fn new(config: LadderConfig, lobby: Arc<Lobby>, settings: RoomSettings) -> Self {
        let visitors = Visitors::new(lobby.clone(), Vec::new(), settings);
        Self { visitors, config, lobby, has_changed: AtomicBool::new(false) }
    }

    /// Connects a bot to the ladder, and stores its entry if it is new.
    pub async fn enter(&self, identity: Identity, spectate: bool, peer: &Peer) -> Result<Ticket> {
        if !self.config.is_open {
            return Err(Error::LadderClosed);
        }
        let name = identity.name();
        let key = identity.key.filter(|_| identity.bot && !spectate && !name.is_empty());
        let key = key.ok_or(Error::LadderNeedsBot)?;
        self.lobby.cluster().check_leader()?;
        peer.check_ban_with(Some(key), None)?;
        // This also applies to an earlier entry, if the owner has listed a bot of its name since.
        check_name_is_free(name, self.config.entrants.iter().map(|entrant| &entrant.name))?;

        let address_tag = peer.tag().map(|tag| tag.to_string());
        let entry = LadderEntry { name: name.into(), key, address_tag };
        let mut is_new = false;
        let check = |entries: &[LadderEntry], rated: &[String]| {
            is_new = true;
            check_name_is_free(name, entries.iter().map(|other| &other.name).chain(rated))?;
            self.check_limits(&entry, entries, peer)
        };
        let stored = self.lobby.database.paid_by(peer).add_ladder_entry(&entry, check).await;
        // A commit that reports an error may still have happened.
        if is_new && matches!(stored, Ok(()) | Err(Error::Database { .. })) {
            self.report_change();
        }
        stored?;
        self.visitors.join_as_only_copy(identity, peer)
    }

    fn check_limits(&self, new: &LadderEntry, entries: &[LadderEntry], peer: &Peer) -> Result<()> {
        if self.config.entrants.len() + entries.len() >= MAX_LADDER_BOTS {
            return Err(Error::LadderFull { limit: MAX_LADDER_BOTS });
        }
        let limit = self.config.entries_per_address;
        let of_address = entries.iter().filter(|other| other.address_tag == new.address_tag);
        if peer.address().is_some() && of_address.count() >= limit as usize {
            return Err(Error::LadderEntriesOfAddress { limit });
        }
        peer.try_charge_write(Records::ROW_BYTES + Records::COMMIT_BYTES)
    }

    /// Makes the ladder read its entries and ratings from the database again.
    pub fn report_change(&self) {
        self.has_changed.store(true, SeqCst);
    }

    /// Returns whether a change has been reported since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.has_changed.swap(false, SeqCst)
    }
}

fn check_name_is_free<'a>(name: &str, mut taken: impl Iterator<Item = &'a String>) -> Result<()> {
    let look = Look::of(name);
    match taken.find(|other| Look::of(other).resembles(&look)) {
        Some(other) => Err(Error::LadderNameTaken { name: other.clone() }),
        None => Ok(()),
    }
}
