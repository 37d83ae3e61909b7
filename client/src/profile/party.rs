//! Local multiplayer: the people who play at this screen, and what each of them steers with.

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::platform::PadId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Device {
    /// One of the key sets.
    Keys(usize),
    Pad(PadId),
    /// A gamepad that was unplugged. The next free gamepad that is pressed takes its place.
    LostPad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub device: Device,
    #[serde(default)]
    pub colour: u32,
    /// This person joined an empty party, and so plays as the owner of the profile.
    joined_first: bool,
}

/// While it has no people, one person plays with every key and every gamepad.
#[derive(Default)]
pub struct Party {
    /// In the order in which they joined.
    pub people: Vec<Person>,
    /// The id of the mode to play with friends.
    pub mode: String,
    pub bots: u32,
}

impl Party {
    pub const MAX_PEOPLE: usize = 4;

    pub fn index_of(&self, device: Device) -> Option<usize> {
        self.people.iter().position(|person| person.device == device)
    }

    /// Adds a person with this device, and tells whether there was a place. The first gets the
    /// owner's name and colour, and the others get the names of friends who have played here before.
    pub fn join(&mut self, device: Device, owners_name: &str, settings: &Settings) -> bool {
        if self.people.len() == Self::MAX_PEOPLE || self.index_of(device).is_some() {
            return false;
        }
        let joined_first = self.people.is_empty();
        let known =
            if joined_first { vec![owners_name.to_owned()] } else { settings.friends.clone() };
        let numbered = (self.people.len() + 1..).map(numbered_name);
        let is_free = |name: &String| {
            !name.trim().is_empty() && self.people.iter().all(|person| person.name != *name)
        };
        let name = known.into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let wish = (joined_first && settings.colour != 0).then_some(settings.colour);
        let mut colours = wish.into_iter().chain(1..);
        let colour = colours.find(|&colour| self.people.iter().all(|own| own.colour != colour));
        self.people.push(Person { name, device, colour: colour.unwrap_or(0), joined_first });
        true
    }

    /// Whether this person's results belong to the owner of the profile. If the owner has left, the
    /// others stay who they are, and only somebody with the owner's name takes that role again.
    pub fn is_owner(&self, person: &Person, owners_name: &str) -> bool {
        // An owner without a name joins under this one.
        let unnamed = numbered_name(1);
        let name = Some(owners_name.trim()).filter(|name| !name.is_empty()).unwrap_or(&unnamed);
        let first = self.people.iter().find(|other| other.joined_first);
        let named = self.people.iter().find(|other| other.name.trim() == name);
        first.or(named).is_some_and(|owner| std::ptr::eq(owner, person))
    }

    /// Puts today's guests first in `friends`. Guests of other days keep the places that are left.
    pub fn remember_guests(&self, owners_name: &str, friends: &mut Vec<String>) {
        let guests = self.people.iter().filter(|person| !self.is_owner(person, owners_name));
        let today: Vec<_> = guests.map(|guest| guest.name.clone()).collect();
        friends.retain(|name| !today.contains(name));
        friends.splice(..0, today);
        friends.truncate(Self::MAX_PEOPLE - 1);
    }

    /// Notes that a gamepad was unplugged. Tells whether somebody may have been playing with it.
    pub fn lose_pad(&mut self, pad: PadId) -> bool {
        self.swap(Device::Pad(pad), Device::LostPad) || self.people.is_empty()
    }

    pub fn drop_those_without_pads(&mut self) {
        self.people.retain(|person| person.device != Device::LostPad);
    }

    /// Gives a free gamepad to somebody who has lost theirs. Tells whether it did.
    pub fn hand_out(&mut self, pad: PadId) -> bool {
        self.index_of(Device::Pad(pad)).is_none() && self.swap(Device::LostPad, Device::Pad(pad))
    }

    fn swap(&mut self, old: Device, new: Device) -> bool {
        self.index_of(old).map(|index| self.people[index].device = new).is_some()
    }

    /// Takes the people in again after a reload, which forgets which gamepad was whose.
    pub fn restore(&mut self, people: &[Person]) {
        self.people = people.iter().take(Self::MAX_PEOPLE).cloned().collect();
        for person in &mut self.people {
            if let Device::Pad(_) = person.device {
                person.device = Device::LostPad;
            }
        }
    }
}

fn numbered_name(number: usize) -> String {
    tr!("local-player", number)
}
