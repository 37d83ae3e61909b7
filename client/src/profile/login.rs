//! Chooses the account for whichever server answers at an address.
//!
//! The client begins with the likeliest account, so that it waits for nothing. The `Guard` sends that
//! account's secrets only to the right server. If a different one answers, the client starts again
//! with the account for that one.

use std::{mem, sync::Arc};

use anyhow::anyhow;

use super::{
    Hosting,
    settings::{Account, Accounts, OtherPlayer, Settings, account_name, servers_at},
};
use crate::{
    connection::{Address, Credentials, Server, ServerId, Trust},
    platform::{IN_BROWSER, Platform},
};

/// Stands for the launcher's server in the settings, since its port differs from run to run.
const OWN_ACCOUNT: &str = "this computer";
/// Stops an endless chase if two servers take turns at one address.
const MAX_SWITCHES: u32 = 4;

/// The server that the client connects to when it starts.
#[derive(Default)]
pub struct ServerChoice {
    pub address: Address,
    /// The server that is expected there, if a reloaded page still holds one of its tokens.
    pub expected: Option<ServerId>,
    /// The address of the server that runs in this process.
    pub own_server: Option<Address>,
    /// A password for this run only.
    pub password: Option<String>,
    /// The PEM certificate of a private authority.
    pub authority: Option<Vec<u8>>,
}

/// The server in use, and the player's account there.
pub struct Login {
    server: Server,
    /// Counts the changes of the server and of the account.
    generation: u32,
    own_server: Option<Address>,
    pub hosting: Option<Hosting>,
    authority: Option<Vec<u8>>,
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
struct GivenPassword {
    text: String,
    remember: bool,
    server: Option<ServerId>,
}

impl Login {
    pub fn new(
        platform: &Arc<dyn Platform>,
        choice: ServerChoice,
        accounts: &mut Accounts,
    ) -> anyhow::Result<Self> {
        let ServerChoice { address, expected, own_server, password, authority } = choice;
        let mut login = Self {
            server: Server::new(platform, Address::default(), Credentials::default()),
            generation: 0,
            own_server,
            hosting: None,
            authority,
            account: Account::default(),
            trust: Trust::default(),
            given: None,
            is_confirmed: false,
            switches: 0,
        };
        let given = password.map(|text| GivenPassword { text, remember: false, server: None });
        login.connect(address, expected, given, accounts)?;
        Ok(login)
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Changes whenever `server` or `key` does.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// The player key of the profile's owner.
    pub fn key(&self) -> &str {
        &self.account.key
    }

    pub fn other_players(&self) -> &[OtherPlayer] {
        &self.account.other_players
    }

    /// Changes the key on this server, and adds `others` to its players. The server must have answered.
    pub(super) fn change_key(
        &mut self,
        key: String,
        others: Vec<OtherPlayer>,
        accounts: &mut Accounts,
    ) {
        self.confirm_account(accounts);
        let name = stored_name(self.server.address(), &self.trust);
        let own = self.is_on_own_server().then(|| OWN_ACCOUNT.to_owned());
        let mut account = Account { key, ..self.account.clone() };
        account.other_players.extend(others);
        account.other_players.retain(|other| other.key != account.key);
        accounts.extend(name.into_iter().chain(own).map(|name| (name, account.clone())));
        self.use_stored_account(accounts);
    }

    /// The server that the account in use is for, if that is known.
    pub fn server_id(&self) -> Option<&ServerId> {
        match &self.trust {
            Trust::Only(server) => Some(server),
            _ => self.server.guard().accepted().map(|met| &met.server),
        }
    }

    /// The stored password, if `address` is the one in use and its server has proved its identity.
    pub fn password(&self, address: &Address) -> &str {
        let is_known = self.is_confirmed && self.server.address() == address;
        if is_known { &self.account.password } else { "" }
    }

    pub fn own_server(&self) -> Option<&Address> {
        self.own_server.as_ref()
    }

    pub fn is_on_own_server(&self) -> bool {
        self.own_server() == Some(self.server.address())
    }

    /// Whether the server in use runs in this process, and can be opened to the local network.
    pub fn can_invite(&self) -> bool {
        self.hosting.is_some() && self.is_on_own_server()
    }

    /// Where friends reach the server in use, unless it is only on this computer.
    pub fn public_address(&self) -> Option<&Address> {
        if self.is_on_own_server() {
            return self.hosting.as_ref()?.address.as_ref();
        }
        Some(self.server.address()).filter(|address| IN_BROWSER || !address.is_loopback())
    }

    /// The address to put into a link. The launcher's own server has none until it is opened to friends.
    pub fn address_for_friends(&self) -> Option<&Address> {
        self.public_address().or((!self.can_invite()).then(|| self.server().address()))
    }

    /// Whether a link may lead a browser into the game. Of another's server, a window can't tell.
    pub fn may_have_page(&self) -> bool {
        self.hosting
            .as_ref()
            .filter(|_| self.is_on_own_server())
            .is_none_or(|hosting| hosting.server.has_page())
    }

    /// Moves to a server that the player has chosen, and remembers it. Without a `password`, the one
    /// that is stored for that server is used.
    pub fn switch_to(
        &mut self,
        address: Address,
        password: Option<&str>,
        settings: &mut Settings,
    ) -> anyhow::Result<()> {
        let expected = self.server_id().filter(|_| *self.server.address() == address).cloned();
        let given = password.map(|text| GivenPassword {
            text: text.trim().into(),
            remember: true,
            server: None,
        });
        self.connect(address.clone(), expected, given, &mut settings.servers)?;
        if !self.is_on_own_server() {
            settings.server = address;
        }
        Ok(())
    }

    /// Moves to a link's server, unless that is the one in use.
    pub fn follow_link(&mut self, address: Address, settings: &mut Settings) -> anyhow::Result<()> {
        if [Some(self.server.address()), self.public_address()].contains(&Some(&address)) {
            return Ok(());
        }
        self.switch_to(address, None, settings)
    }

    fn connect(
        &mut self,
        address: Address,
        expected: Option<ServerId>,
        given: Option<GivenPassword>,
        accounts: &mut Accounts,
    ) -> anyhow::Result<()> {
        let expected = expected.or_else(|| servers_at(accounts, &address).next());
        let trust = match (expected, accounts.get(&address.to_string())) {
            _ if self.own_server() == Some(&address) => Trust::OwnServer,
            (Some(server), _) => Trust::Only(server),
            (None, Some(old)) => Trust::KnowerOf(old.key.clone()),
            (None, None) => Trust::FirstToAnswer,
        };
        let account = account_for(accounts, &address, &trust)?;
        if trust == Trust::OwnServer {
            accounts.insert(OWN_ACCOUNT.into(), account.clone());
        }
        tracing::info!(%address, "Playing on this server");
        (self.given, self.switches) = (given, 0);
        self.log_in(address, trust, account);
        Ok(())
    }

    fn log_in(&mut self, address: Address, trust: Trust, account: Account) {
        let given = self.given.as_ref().filter(|given| match &given.server {
            Some(server) => matches!(&trust, Trust::Only(trusted) if trusted == server),
            None => true,
        });
        let credentials = Credentials {
            password: given.map_or(&account.password, |given| &given.text).clone(),
            authority: self.authority.clone(),
            trust: trust.clone(),
        };
        self.server = Server::new(self.server.platform(), address, credentials);
        self.account = account;
        self.trust = trust;
        self.is_confirmed = false;
        self.generation += 1;
    }

    /// Once the trusted server has answered, files the account under that server's identity.
    pub fn confirm_account(&mut self, accounts: &mut Accounts) {
        let accepted = self.server.guard().accepted().filter(|_| !self.is_confirmed);
        let Some(met) = accepted.cloned() else { return };
        let address = self.server.address();
        if let Trust::KnowerOf(_) = self.trust {
            // The old account stays, because an older release may have used its key on two servers.
            // Its password was for only one of them, so that moves.
            let old = accounts.get_mut(&address.to_string()).filter(|_| met.needs_password);
            self.account.password = old.map(|old| mem::take(&mut old.password)).unwrap_or_default();
        }
        let name = account_name(address, &met.server);
        let stored = accounts.entry(name).or_insert_with(|| self.account.clone());
        if let Some(typed) = self.given.take_if(|given| given.remember) {
            stored.password.clone_from(&typed.text);
            self.account.password = typed.text;
        }
        if let Some(given) = &mut self.given {
            given.server.get_or_insert_with(|| met.server.clone());
        }
        self.trust = Trust::Only(met.server);
        self.is_confirmed = true;
        self.switches = 0;
        self.use_stored_account(accounts);
    }

    /// Follows the settings, where another window may have stored a key or a password first.
    pub fn use_stored_account(&mut self, accounts: &Accounts) {
        let address = self.server.address();
        let stored = stored_name(address, &self.trust).and_then(|name| accounts.get(&name));
        if let Some(stored) = stored.filter(|&stored| *stored != self.account) {
            self.log_in(address.clone(), self.trust.clone(), stored.clone());
        }
    }

    /// If a different server answers at the address, changes to the account for that one, and tells
    /// whether it did. The caller must hold no token, since that would follow to the new server.
    pub fn switch_to_answering_server(&mut self, accounts: &mut Accounts) -> bool {
        self.confirm_account(accounts);
        let stranger = self.server.guard().stranger();
        let Some(server) = stranger.filter(|_| self.switches < MAX_SWITCHES) else {
            return false;
        };
        let address = self.server.address().clone();
        let is_new = !accounts.contains_key(&account_name(&address, &server));
        let was_asked = matches!(self.trust, Trust::KnowerOf(_));
        let trust = match accounts.get(&address.to_string()) {
            Some(old) if is_new && !was_asked => Trust::KnowerOf(old.key.clone()),
            _ => Trust::Only(server),
        };
        let Ok(account) = account_for(accounts, &address, &trust) else { return false };
        tracing::info!(%address, "A different server answers at this address");
        self.switches += 1;
        self.log_in(address, trust, account);
        true
    }
}

/// The stored account for this trust, or else a new one.
fn account_for(accounts: &Accounts, address: &Address, trust: &Trust) -> anyhow::Result<Account> {
    let stored = stored_name(address, trust).and_then(|name| accounts.get(&name));
    stored.cloned().map_or_else(Account::new, Ok).map_err(|error| anyhow!("no key: {error}"))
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
