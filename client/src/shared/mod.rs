//! What every screen shares: the platform, the settings, the server and who the player is there.

mod hosting;
mod login;
mod modes;
mod occasion;
mod party;

use std::sync::Arc;

pub use hosting::{Hosting, OwnServer};
pub use modes::{Modes, chosen, describe_options, has_seats, setup_of};
pub use occasion::occasion;
pub use party::{Device, Party, Person};
use web_time::Instant;

use self::login::{GivenPassword, Login};
use crate::{
    connection::{
        Address, Credentials, Server, ServerId,
        model::{Entrant, Mode, Options, Setup},
    },
    place,
    platform::{IN_BROWSER, Platform},
    profile::{SettingsStore, settings::Settings},
    ui::{sound::Cue, widgets::Toasts},
};

/// In bytes.
const LONGEST_KEY: usize = 128;

/// Where the client first connects, and what takes the place of the settings for this run.
#[derive(Default)]
pub struct Connection {
    pub address: Address,
    /// The server that is expected there, if a reloaded page still holds one of its tokens.
    pub server: Option<ServerId>,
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
    login: Login,
    store: SettingsStore,
    authority: Option<Vec<u8>>,
}

impl Shared {
    pub fn new(
        platform: Arc<dyn Platform>,
        store: SettingsStore,
        settings: &Settings,
        connection: Connection,
    ) -> anyhow::Result<Self> {
        let Connection { address, server, own_server, name, password, authority } = connection;
        let mut shared = Self {
            now: platform.now(),
            settings: settings.clone(),
            name: name.unwrap_or_else(|| settings.name.clone()),
            server: Server::new(&platform, Address::default(), Credentials::default()),
            party: Party::default(),
            connection: 0,
            own_server,
            hosting: None,
            modes: Modes::decode(&platform.load_modes()),
            toasts: Toasts::default(),
            login: Login::default(),
            store,
            authority,
            platform,
        };
        shared.connect(address, server, password.map(GivenPassword::for_this_run))?;
        Ok(shared)
    }

    /// Moves to a server that the player chose in the window, and remembers it. With no `password`,
    /// the one that is stored for that server is used.
    pub fn switch_server(
        &mut self,
        address: Address,
        password: Option<String>,
    ) -> anyhow::Result<()> {
        let expected = self.server_id().filter(|_| *self.server.address() == address).cloned();
        self.connect(address.clone(), expected, password.map(GivenPassword::to_remember))?;
        if !self.is_on_own_server() {
            self.settings.server = address;
        }
        Ok(())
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
        self.switch_server(address, None)
    }

    /// The key of the player, or of the first of the party.
    pub fn player_key(&self) -> String {
        self.entrant().player_key
    }

    /// The player, or the first of the party.
    pub fn entrant(&self) -> Entrant {
        match self.party.people.first() {
            Some(first) => self.entrant_of(first),
            None => {
                let player_key = self.owners_key().into();
                Entrant { player_name: self.name.trim().into(), player_key, bot: false }
            }
        }
    }

    /// The rest of the party.
    pub fn friends(&self) -> Vec<Entrant> {
        self.party.people.iter().skip(1).map(|friend| self.entrant_of(friend)).collect()
    }

    /// A guest has a key that follows from their name. It leads back to their seat, and keeps their
    /// results apart from the owner's.
    fn entrant_of(&self, person: &Person) -> Entrant {
        let player_name = person.name.trim().to_owned();
        let player_key = if self.party.is_owner(person, &self.name) {
            self.owners_key().into()
        } else {
            let key = format!("{}/{player_name:.20}", self.owners_key());
            Some(key).filter(|key| key.len() <= LONGEST_KEY).unwrap_or_default()
        };
        Entrant { player_name, player_key, bot: false }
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

    /// Remembers those of `options` that the player has changed.
    pub fn choose_options(&mut self, mode: &Mode, mut options: Options) {
        let shown = self.setup(mode).options;
        options.retain(|id, choice| shown.get(id) != Some(choice));
        self.settings.options.entry(mode.id.clone()).or_default().extend(options);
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
            self.platform.play(cues.iter().map(|cue| cue.samples(volume * volume)).collect());
        }
    }

    /// Starts to write the settings if they have changed, and takes in how the last write went.
    pub fn store_settings(&mut self) {
        if let Some(fault) = self.store.sync(&mut self.settings) {
            self.toasts.warn(fault);
        }
        self.use_stored_account();
    }
}
