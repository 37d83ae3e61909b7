//! The player's key and password for each server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::connection::{Address, ServerId};

/// The accounts by [`account_name`]. An account that release 0.1.0 or 0.2.0 made is named by the
/// address alone, because those did not know which server it was for.
pub type Accounts = BTreeMap<String, Account>;

/// The player's credentials for one server. Each server gets a different key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub key: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub password: String,
    /// The players who were here before a transfer, so that a transfer loses nobody's results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_players: Vec<OtherPlayer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherPlayer {
    pub key: String,
    pub name: String,
    pub colour: u32,
}

impl Account {
    pub fn new() -> Result<Self, getrandom::Error> {
        let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        Ok(Self { key, ..Self::default() })
    }
}

/// The address is part of the name, so that a server at another address can't get the account by
/// passing the client's challenge on to the real one.
pub fn account_name(address: &Address, ServerId(server): &ServerId) -> String {
    format!("{address}#{server}")
}

/// The servers at this address for which there is an account.
pub fn servers_at(accounts: &Accounts, address: &Address) -> impl Iterator<Item = ServerId> {
    let prefix = format!("{address}#");
    accounts.keys().filter_map(move |name| Some(ServerId(name.strip_prefix(&prefix)?.into())))
}

/// Adds to `stored` what a window has changed from `before` to `after`. A window replaces no stored
/// key that it did not know, since results may belong to that key already.
pub fn merge_accounts(stored: &mut Accounts, before: &Accounts, after: &Accounts) {
    for (name, account) in after {
        let merged = stored.entry(name.clone()).or_insert_with(|| account.clone());
        if before.get(name).is_some_and(|old| old.key == merged.key && old.key != account.key) {
            merged.key.clone_from(&account.key);
            merged.other_players.retain(|other| other.key != account.key);
            let is_new = |other: &&OtherPlayer| !merged.other_players.contains(other);
            let added = Vec::from_iter(account.other_players.iter().filter(is_new).cloned());
            merged.other_players.extend(added);
        }
        if before.get(name).map_or("", |old| &old.password) != account.password {
            merged.password.clone_from(&account.password);
        }
    }
}
