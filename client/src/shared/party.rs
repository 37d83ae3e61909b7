//! The people who play together at this screen, and what each of them steers with.

use serde::{Deserialize, Serialize};

use crate::{
    connection::model::{BotStrength, Room},
    input::gamepad::PadId,
    text::format,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Device {
    /// One of the key sets.
    Keys(usize),
    Pad(PadId),
    /// The next pad that is pressed, and is nobody's, takes its place.
    LostPad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub device: Device,
    /// The contests won since joining.
    pub wins: u32,
    /// Joined an empty party, and so plays as the owner of this profile.
    #[serde(default)]
    pub joined_first: bool,
    /// The room's code and the number of the last match that was counted as a win.
    #[serde(default)]
    pub last_win: Option<(String, u32)>,
}

impl Person {
    /// Counts the room's present match once, however often its result is told.
    pub fn count_win(&mut self, room: &Room) {
        let this_match = Some((room.code.clone(), room.match_number));
        if self.last_win != this_match {
            self.last_win = this_match;
            self.wins = self.wins.saturating_add(1);
        }
    }
}

/// While it has no people, one person plays with every key and every pad.
pub struct Party {
    /// In the order in which they joined.
    pub people: Vec<Person>,
    /// The id of the mode that they play.
    pub mode: String,
    pub bots: u32,
    pub bot_strength: BotStrength,
}

impl Default for Party {
    fn default() -> Self {
        Self { people: Vec::new(), mode: String::new(), bots: 0, bot_strength: BotStrength::Medium }
    }
}

impl Party {
    pub const LARGEST: usize = 4;

    pub fn index_of(&self, device: Device) -> Option<usize> {
        self.people.iter().position(|person| person.device == device)
    }

    /// Whether this person's results belong to the owner of the profile. If the owner has left, the
    /// others stay who they are, and only somebody with the owner's name takes that role again.
    pub fn is_owner(&self, person: &Person, owners_name: &str) -> bool {
        // An owner without a name joins under this one.
        let unnamed = tr!("sofa-player", number = 1);
        let name = Some(owners_name.trim()).filter(|name| !name.is_empty()).unwrap_or(&unnamed);
        let first = self.people.iter().find(|other| other.joined_first);
        let named = self.people.iter().find(|other| other.name.trim() == name);
        first.or(named).is_some_and(|owner| std::ptr::eq(owner, person))
    }

    /// Tells whether somebody may have been playing with the pad.
    pub fn lose_pad(&mut self, pad: PadId) -> bool {
        self.swap(Device::Pad(pad), Device::LostPad) || self.people.is_empty()
    }

    pub fn drop_those_without_pads(&mut self) {
        self.people.retain(|person| person.device != Device::LostPad);
    }

    /// Gives a pad that is nobody's to one who has lost theirs. Tells whether it did.
    pub fn hand_out(&mut self, pad: PadId) -> bool {
        self.index_of(Device::Pad(pad)).is_none() && self.swap(Device::LostPad, Device::Pad(pad))
    }

    /// Such as `Wins so far  ·  Ada: 2  ·  Bo: 0`, once anybody has won.
    pub fn tally(&self) -> Option<String> {
        let wins = self
            .people
            .iter()
            .map(|person| format::named(&person.name, &format::number(person.wins)));
        let any = self.people.iter().any(|person| person.wins > 0);
        any.then(|| tr!("sofa-wins", list = Vec::from_iter(wins).join("  ·  ")))
    }

    fn swap(&mut self, old: Device, new: Device) -> bool {
        self.index_of(old).map(|index| self.people[index].device = new).is_some()
    }

    /// Takes the people in again after a reload, which has forgotten which pad was which.
    pub fn restore(&mut self, people: &[Person]) {
        self.people = people.iter().take(Self::LARGEST).cloned().collect();
        for person in &mut self.people {
            if let Device::Pad(_) = person.device {
                person.device = Device::LostPad;
            }
        }
    }
}
