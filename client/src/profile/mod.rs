//! Who plays here: the settings, the account on the server in use, and the people at this screen.

mod backup;
mod hosting;
mod login;
mod party;
pub mod settings;
mod store;

use self::settings::{OtherPlayer, Settings};
#[cfg(target_arch = "wasm32")]
pub use self::store::stored_language;
pub use self::{
    backup::PlayerBackup,
    hosting::{Hosting, OwnServer},
    login::{Login, ServerChoice},
    party::{Device, Party, Person},
    store::SettingsStore,
};
use crate::connection::{Server, model::Entrant};

/// The longest player key that the server accepts, in bytes.
const MAX_KEY_LENGTH: usize = 128;

pub struct Profile {
    pub settings: Settings,
    /// The name in use. A name from the command line is not stored in the settings.
    pub name: String,
    pub party: Party,
    pub login: Login,
}

impl Profile {
    pub fn server(&self) -> &Server {
        self.login.server()
    }

    /// Changes the name, and remembers it.
    pub fn rename(&mut self, name: &str) {
        self.name = name.trim().into();
        self.settings.name.clone_from(&self.name);
    }

    /// The owner of the profile. The name is empty if none was chosen.
    pub fn owner(&self) -> Entrant {
        let Self { name, login, settings, .. } = self;
        let player_key = login.key().into();
        Entrant { player_name: name.clone(), player_key, bot: false, colour: settings.colour }
    }

    /// Whether the owner has a name or has played, and so has something to lose.
    pub fn is_in_use(&self) -> bool {
        !self.name.is_empty() || self.settings.last_played.is_some()
    }

    /// Makes `player` the owner of the profile. The previous owner and `others` can be switched to.
    pub fn switch_player(&mut self, player: Entrant, others: Vec<Entrant>) {
        let others = others.into_iter().chain(self.is_in_use().then(|| self.owner()));
        let others =
            others.map(|Entrant { player_name: name, player_key: key, colour, .. }| OtherPlayer {
                key,
                name,
                colour,
            });
        self.login.change_key(player.player_key, others.collect(), &mut self.settings.servers);
        self.rename(&player.player_name);
        self.settings.colour = player.colour;
    }

    /// Whether the player must be asked for a name before meeting others.
    pub fn lacks_name(&self) -> bool {
        self.name.is_empty() && self.party.people.is_empty()
    }

    /// The key of the player, or of the first of the party.
    pub fn player_key(&self) -> String {
        self.entrants().swap_remove(0).player_key
    }

    /// Everybody who plays at this screen. There is always at least one.
    pub fn entrants(&self) -> Vec<Entrant> {
        if self.party.people.is_empty() {
            return vec![entrant(&self.name, self.login.key().into(), self.settings.colour)];
        }
        let people = self.party.people.iter();
        people.map(|person| entrant(&person.name, self.key_of(person), person.colour)).collect()
    }

    /// A guest's key follows from their name. It leads back to their seat, and keeps their results
    /// apart from the owner's.
    fn key_of(&self, person: &Person) -> String {
        if self.party.is_owner(person, &self.name) {
            return self.login.key().into();
        }
        let key = format!("{}/{:.20}", self.login.key(), person.name.trim());
        Some(key).filter(|key| key.len() <= MAX_KEY_LENGTH).unwrap_or_default()
    }
}

fn entrant(name: &str, player_key: String, colour: u32) -> Entrant {
    Entrant { player_name: shown_name(name.trim()).into(), player_key, bot: false, colour }
}

/// Returns the name, or "Player" in the current language if it is empty.
pub fn shown_name(name: &str) -> &str {
    if name.is_empty() { tr!("player") } else { name }
}
