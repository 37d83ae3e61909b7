//! Chooses the account for whichever server answers at an address.
//!
//! The client begins with the likeliest account, so that it waits for nothing. The `Guard` sends that
//! account's secrets only to the right server. If a different one answers, the client starts again
//! with the account for that one.

use std::mem;

use anyhow::anyhow;

use super::Shared;
use crate::{
    connection::{Address, Credentials, Server, ServerId, Trust},
    profile::settings::{Account, account_name, servers_at},
};

/// Stands for the launcher's server in the settings, since its port differs from run to run.
const OWN_ACCOUNT: &str = "this computer";
/// Stops an endless chase if two servers take turns at one address.
const MAX_SWITCHES: u32 = 4;

/// The account that `Shared::server` uses.
#[derive(Default)]
pub struct Login {
    account: Account,
    trust: Trust,
    /// Takes the place of the account's password.
    given: Option<GivenPassword>,
    /// The trusted server has answered, and the account is in the settings.
    is_confirmed: bool,
    /// How often the account has changed since a trusted server last answered.
    switches: u32,
}

/// A password from the player. It belongs to the first server that the client accepts.
pub struct GivenPassword {
    text: String,
    remember: bool,
    server: Option<ServerId>,
}

impl GivenPassword {
    pub fn for_this_run(text: String) -> Self {
        Self { text, remember: false, server: None }
    }

    pub fn to_remember(text: String) -> Self {
        Self { text: text.trim().into(), remember: true, server: None }
    }
}

impl Shared {
    /// The server that the account in use is for, if that is known.
    pub fn server_id(&self) -> Option<&ServerId> {
        match &self.login.trust {
            Trust::Only(server) => Some(server),
            _ => self.server.guard().accepted().map(|met| &met.server),
        }
    }

    /// The stored password, if `address` is the one in use and its server has proved its identity.
    pub fn password(&self, address: &Address) -> &str {
        let is_known = self.login.is_confirmed && self.server.address() == address;
        if is_known { &self.login.account.password } else { "" }
    }

    /// The key of the profile's owner on the server in use.
    pub(super) fn owners_key(&self) -> &str {
        &self.login.account.key
    }

    pub(super) fn connect(
        &mut self,
        address: Address,
        expected: Option<ServerId>,
        given: Option<GivenPassword>,
    ) -> anyhow::Result<()> {
        let accounts = &self.settings.servers;
        let expected = expected.or_else(|| servers_at(accounts, &address).next());
        let trust = match (expected, accounts.get(&address.to_string())) {
            _ if self.own_server.as_ref() == Some(&address) => Trust::OwnServer,
            (Some(server), _) => Trust::Only(server),
            (None, Some(old)) => Trust::KnowerOf(old.key.clone()),
            (None, None) => Trust::FirstToAnswer,
        };
        let account = self.account_for(&address, &trust)?;
        if trust == Trust::OwnServer {
            self.settings.servers.insert(OWN_ACCOUNT.into(), account.clone());
        }
        tracing::info!(%address, "Playing on this server");
        self.login = Login { given, ..Login::default() };
        self.log_in(address, trust, account);
        self.store_settings();
        Ok(())
    }

    /// The stored account for this trust, or else a new one.
    fn account_for(&self, address: &Address, trust: &Trust) -> anyhow::Result<Account> {
        let stored = stored_name(address, trust).and_then(|name| self.settings.servers.get(&name));
        stored.cloned().map_or_else(Account::new, Ok).map_err(|error| anyhow!("no key: {error}"))
    }

    fn log_in(&mut self, address: Address, trust: Trust, account: Account) {
        let given = self.login.given.as_ref().filter(|given| match &given.server {
            Some(server) => matches!(&trust, Trust::Only(trusted) if trusted == server),
            None => true,
        });
        let credentials = Credentials {
            password: given.map_or(&account.password, |given| &given.text).clone(),
            authority: self.authority.clone(),
            trust: trust.clone(),
        };
        self.server = Server::new(&self.platform, address, credentials);
        self.login.account = account;
        self.login.trust = trust;
        self.login.is_confirmed = false;
        self.connection += 1;
    }

    /// Once the trusted server has answered, files the account under that server's identity.
    pub fn confirm_account(&mut self) {
        let accepted = self.server.guard().accepted().filter(|_| !self.login.is_confirmed);
        let Some(met) = accepted.cloned() else { return };
        let (address, login) = (self.server.address(), &mut self.login);
        let accounts = &mut self.settings.servers;
        if let Trust::KnowerOf(_) = login.trust {
            // The old account stays, because an older release may have used its key on two servers.
            // Its password was for only one of them, so that moves.
            let old = accounts.get_mut(&address.to_string()).filter(|_| met.needs_password);
            login.account.password =
                old.map(|old| mem::take(&mut old.password)).unwrap_or_default();
        }
        let stored = accounts
            .entry(account_name(address, &met.server))
            .or_insert_with(|| login.account.clone());
        if let Some(typed) = login.given.take_if(|given| given.remember) {
            stored.password.clone_from(&typed.text);
            login.account.password = typed.text;
        }
        if let Some(given) = &mut login.given {
            given.server.get_or_insert_with(|| met.server.clone());
        }
        login.trust = Trust::Only(met.server);
        login.is_confirmed = true;
        login.switches = 0;
        self.use_stored_account();
    }

    /// Follows the settings, where another window may have stored a key or a password first.
    pub(super) fn use_stored_account(&mut self) {
        let (address, trust) = (self.server.address().clone(), self.login.trust.clone());
        let stored =
            stored_name(&address, &trust).and_then(|name| self.settings.servers.get(&name));
        if let Some(stored) = stored.filter(|&stored| *stored != self.login.account) {
            self.log_in(address, trust, stored.clone());
        }
    }

    /// If a different server answers at the address, changes to the account for that one, and tells
    /// whether it did. The caller must hold no token, since that would follow to the new server.
    pub fn switch_to_answering_server(&mut self) -> bool {
        self.confirm_account();
        let stranger = self.server.guard().stranger();
        let Some(server) = stranger.filter(|_| self.login.switches < MAX_SWITCHES) else {
            return false;
        };
        let (address, accounts) = (self.server.address().clone(), &self.settings.servers);
        let is_new = !accounts.contains_key(&account_name(&address, &server));
        let was_asked = matches!(self.login.trust, Trust::KnowerOf(_));
        let trust = match accounts.get(&address.to_string()) {
            Some(old) if is_new && !was_asked => Trust::KnowerOf(old.key.clone()),
            _ => Trust::Only(server),
        };
        let Ok(account) = self.account_for(&address, &trust) else { return false };
        tracing::info!(%address, "A different server answers at this address");
        self.login.switches += 1;
        self.log_in(address, trust, account);
        true
    }
}

/// Where the settings keep the account for this trust.
fn stored_name(address: &Address, trust: &Trust) -> Option<String> {
    match trust {
        Trust::OwnServer => Some(OWN_ACCOUNT.into()),
        Trust::Only(server) => Some(account_name(address, server)),
        Trust::KnowerOf(_) => Some(address.to_string()),
        Trust::FirstToAnswer => None,
    }
}
