//! What every screen shares: the platform, the settings, the server and who the player is there.

mod hosting;
mod modes;
mod occasion;
mod party;

use std::{collections::btree_map::Entry, sync::Arc};

pub use hosting::{Hosting, OwnServer};
pub use modes::{Modes, chosen, describe_options, has_seats, setup_of};
pub use occasion::occasion;
pub use party::{Device, Party, Person};
use web_time::Instant;

use crate::{
    net::Server,
    place,
    platform::{IN_BROWSER, Pending, Platform, Stored},
    protocol::{
        Address, Credentials,
        model::{Entrant, Mode, Options, Setup},
    },
    settings::{Account, Accounts, Settings},
    sound::Cue,
    widgets::Toasts,
};

/// Stands for the launcher's server in the settings, since its port differs from run to run.
const OWN_ACCOUNT: &str = "this computer";
/// In bytes.
const LONGEST_KEY: usize = 128;

/// Where the client first connects, and what takes the place of the settings for this run.
#[derive(Default)]
pub struct Connection {
    pub address: Address,
    pub own_server: Option<Address>,
    pub name: Option<String>,
    pub password: Option<String>,
    /// The PEM certificate of a private authority.
    pub authority: Option<Vec<u8>>,
}

pub struct Shared {
    pub platform: Arc<dyn Platform>,
    /// The time of the present pass.
    pub now: Instant,
    pub settings: Settings,
    /// The name in use. One from the command line is not remembered.
    pub name: String,
    pub party: Party,
    pub server: Server,
    /// Counts the changes of `server` and of the player key there.
    pub connection: u32,
    pub own_server: Option<Address>,
    pub hosting: Option<Hosting>,
    pub modes: Modes,
    pub toasts: Toasts,
    /// The settings as the platform was last given them.
    stored: Settings,
    storing: Option<Pending<Result<Accounts, String>>>,
    /// Makes sure that a file that can't be written is reported once.
    store_failed: bool,
    authority: Option<Vec<u8>>,
}

impl Shared {
    pub fn new(
        platform: Arc<dyn Platform>,
        stored: &Stored,
        connection: Connection,
    ) -> anyhow::Result<Self> {
        let Connection { address, own_server, name, password, authority } = connection;
        let settings = &stored.settings;
        let mut shared = Self {
            now: platform.now(),
            settings: settings.clone(),
            name: name.unwrap_or_else(|| settings.name.clone()),
            server: Server::new(&platform, Address::default(), Credentials::default()),
            party: Party::default(),
            connection: 0,
            own_server,
            hosting: None,
            modes: Modes::decode(&stored.encoded_modes),
            toasts: Toasts::default(),
            stored: settings.clone(),
            storing: None,
            store_failed: false,
            authority,
            platform,
        };
        let password = password.unwrap_or_else(|| shared.password(&address));
        shared.connect(address, password)?;
        Ok(shared)
    }

    /// Moves to a server that the player chose in the window, and remembers it.
    pub fn switch_server(&mut self, address: Address, password: String) -> anyhow::Result<()> {
        self.connect(address.clone(), password.clone())?;
        if !self.is_on_own_server() {
            let account = self.settings.servers.entry(address.to_string());
            account.and_modify(|account| account.password = password);
            self.settings.server = address;
        }
        Ok(())
    }

    fn connect(&mut self, address: Address, password: String) -> anyhow::Result<()> {
        let account = self.account_name(&address);
        if let Entry::Vacant(unknown) = self.settings.servers.entry(account) {
            let fresh = Account::new().map_err(|error| anyhow::anyhow!("no key: {error}"))?;
            unknown.insert(fresh);
            self.store_settings();
        }
        tracing::info!(%address, "Playing on this server");
        let credentials = Credentials { password, authority: self.authority.clone() };
        self.server = Server::new(&self.platform, address, credentials);
        self.connection += 1;
        Ok(())
    }

    fn account_name(&self, address: &Address) -> String {
        let own = self.own_server.as_ref() == Some(address);
        if own { OWN_ACCOUNT.into() } else { address.to_string() }
    }

    fn account(&self, address: &Address) -> Option<&Account> {
        self.settings.servers.get(&self.account_name(address))
    }

    pub fn password(&self, address: &Address) -> String {
        self.account(address).map(|account| account.password.clone()).unwrap_or_default()
    }

    pub fn is_on_own_server(&self) -> bool {
        self.own_server.as_ref() == Some(self.server.address())
    }

    /// The link that takes a friend into a room, if the server is known to have the page.
    pub fn room_link(&self, code: &str) -> Option<String> {
        let address = if IN_BROWSER { Some(self.server.address()) } else { self.invited_to() };
        Some(address?.link(&place::room_path(code)))
    }

    pub fn can_invite(&self) -> bool {
        self.hosting.is_some() && self.is_on_own_server()
    }

    /// Where friends reach the server in use, if it is the launcher's and they are invited.
    pub fn invited_to(&self) -> Option<&Address> {
        self.hosting.as_ref().filter(|_| self.is_on_own_server())?.address.as_ref()
    }

    /// Moves to a link's server, unless that is the one in use.
    pub fn follow(&mut self, address: Address) -> anyhow::Result<()> {
        if [Some(self.server.address()), self.invited_to()].contains(&Some(&address)) {
            return Ok(());
        }
        self.switch_server(address.clone(), self.password(&address))
    }

    pub fn player_key(&self) -> String {
        self.account(self.server.address()).map(|account| account.key.clone()).unwrap_or_default()
    }

    /// The player, or the first of the party.
    pub fn entrant(&self) -> Entrant {
        let name = self.party.people.first().map_or(&self.name, |first| &first.name);
        Entrant { player_name: name.trim().into(), player_key: self.player_key(), bot: false }
    }

    /// The rest of the party. Each has a key that follows from the name, which leads back to their
    /// seat and keeps their results from among the player's own.
    pub fn friends(&self) -> Vec<Entrant> {
        let entrant = |friend: &Person| {
            let player_name = friend.name.trim().to_owned();
            let key = format!("{}/{player_name:.20}", self.player_key());
            let player_key = Some(key).filter(|key| key.len() <= LONGEST_KEY).unwrap_or_default();
            Entrant { player_name, player_key, bot: false }
        };
        self.party.people.iter().skip(1).map(entrant).collect()
    }

    /// The mode that the party has chosen, or else the one that the start screen shows.
    pub fn mode(&self) -> &Mode {
        let alone = self.party.people.is_empty();
        self.modes.get(if alone { &self.settings.mode } else { &self.party.mode })
    }

    /// A mode with the options last chosen for it.
    pub fn setup(&self, mode: &Mode) -> Setup {
        setup_of(mode, self.settings.options.get(&mode.id).unwrap_or(&Options::new()))
    }

    pub fn update_modes(&mut self, modes: &[Mode]) {
        if self.modes.update(modes) {
            self.platform.store_modes(self.modes.encode());
        }
    }

    /// At volume 0 no sound device is ever opened.
    pub fn play(&self, cues: &[Cue]) {
        if self.settings.volume > 0 {
            // Loudness is heard on a curve, so squaring makes the slider feel even.
            let volume = f32::from(self.settings.volume.min(100)) / 100.0;
            self.platform.play(cues, volume * volume);
        }
    }

    /// Starts to write the settings if they have changed, and takes in how the last write went.
    pub fn store_settings(&mut self) {
        match self.storing.as_ref().and_then(Pending::take) {
            Some(Ok(accounts)) => {
                let key = self.player_key();
                self.stored.adopt_keys(accounts.clone());
                self.settings.adopt_keys(accounts);
                self.connection += u32::from(self.player_key() != key);
                self.store_failed = false;
            }
            Some(Err(fault)) if !self.store_failed => {
                tracing::warn!("{fault}");
                self.toasts.warn(fault);
                self.store_failed = true;
            }
            Some(Err(_)) | None => {}
        }
        if self.settings != self.stored {
            self.stored = self.settings.clone();
            let writing = self.platform.store_settings(self.settings.clone());
            self.storing = Some(Pending::of(&self.platform, writing));
        }
    }
}
