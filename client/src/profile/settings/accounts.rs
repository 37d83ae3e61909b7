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
}

impl Account {
    pub fn new() -> Result<Self, getrandom::Error> {
        let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        Ok(Self { key, password: String::new() })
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

/// Adds to `stored` what a window has changed from `before` to `after`. A stored key is never
/// replaced, since results may belong to it already.
pub fn merge_accounts(stored: &mut Accounts, before: &Accounts, after: &Accounts) {
    for (name, account) in after {
        let merged = stored.entry(name.clone()).or_insert_with(|| account.clone());
        if before.get(name).map_or("", |old| &old.password) != account.password {
            merged.password.clone_from(&account.password);
        }
    }
}
