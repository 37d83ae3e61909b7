//! What every screen shares: the settings, the server and who the player is there.

mod modes;

use std::{collections::btree_map::Entry, path::PathBuf};

use eframe::egui::Context;
pub use modes::{Modes, chosen, describe_options, table_of};
use snakepit_proto::v1::{Entrant, Mode};

use crate::{
    Launch,
    net::{Address, Credentials, Network, Server},
    settings::{Account, Options, Settings, SettingsFile, Table},
    sound::Sounds,
    widgets::Toasts,
};

/// Stands for the launcher's server in the settings, since its port differs from run to run.
const OWN_ACCOUNT: &str = "this computer";

pub struct Session {
    pub settings: Settings,
    /// The name in use. One from the command line is not remembered.
    pub name: String,
    pub server: Server,
    /// Counts the changes of `server`.
    pub connection: u32,
    pub own_server: Option<Address>,
    pub modes: Modes,
    pub toasts: Toasts,
    pub sounds: Sounds,
    pub replay_folder: PathBuf,
    stored: Settings,
    file: SettingsFile,
    /// So that a file that can't be written is reported once.
    save_failed: bool,
    authority: Option<Vec<u8>>,
    network: Network,
}

impl Session {
    /// Also gives a notice for the player, if the settings could not be read.
    pub fn open(ctx: &Context, launch: &Launch) -> anyhow::Result<(Self, Option<String>)> {
        let (file, settings, notice) = SettingsFile::open(&launch.settings_folder);
        let window = ctx.clone();
        let network = Network::start(move || window.request_repaint())?;
        let own_server = launch.own_server.map(Address::from);
        let address = launch
            .args
            .address()?
            .or(own_server.clone())
            .unwrap_or_else(|| settings.server.clone());
        let mut session = Self {
            name: launch.args.name.clone().unwrap_or_else(|| settings.name.clone()),
            server: Server::new(&network, Address::default(), &Credentials::default()),
            connection: 0,
            own_server,
            modes: Modes::last_seen(&launch.settings_folder),
            toasts: Toasts::default(),
            sounds: Sounds::default(),
            replay_folder: launch.replay_folder.clone(),
            stored: settings.clone(),
            settings,
            file,
            save_failed: false,
            authority: launch.args.credentials()?.authority,
            network,
        };
        // A host may have the variable set for a server of their own, so a remembered one never gets it.
        let meant = launch.args.server.is_some() || address == Address::default();
        let given = launch.args.password.clone().filter(|password| meant && !password.is_empty());
        let password = given.unwrap_or_else(|| session.password(&address));
        session.connect(address, password)?;
        Ok((session, notice))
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
        let credentials = Credentials { password, authority: self.authority.clone() };
        self.server = Server::new(&self.network, address, &credentials);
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

    pub fn player_key(&self) -> String {
        self.account(self.server.address()).map(|account| account.key.clone()).unwrap_or_default()
    }

    pub fn entrant(&self) -> Entrant {
        Entrant { player_name: self.name.trim().into(), player_key: self.player_key(), bot: false }
    }

    /// The mode that the start screen shows.
    pub fn mode(&self) -> &Mode {
        self.modes.get(&self.settings.mode)
    }

    /// A mode with the options last chosen for it.
    pub fn table(&self, mode: &Mode) -> Table {
        table_of(mode, self.settings.options.get(&mode.id).unwrap_or(&Options::new()))
    }

    /// Writes the settings if they have changed.
    pub fn store_settings(&mut self) {
        if self.settings == self.stored {
            return;
        }
        let outcome = self.file.save(&mut self.settings);
        self.stored = self.settings.clone();
        let failed_before = std::mem::replace(&mut self.save_failed, outcome.is_err());
        if let (Err(fault), false) = (outcome, failed_before) {
            self.toasts.warn(fault);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.save_failed || self.settings != self.stored {
            // With the window gone, nobody can be told of a failure.
            _ = self.file.save(&mut self.settings);
        }
    }
}
