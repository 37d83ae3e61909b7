//! The server's list of modes, and what stands in for it while there is no server.

use crate::{
    connection::model::{
        self, Board, Choice, Clock, Direction, Entity, EntityKind, Frame, Keys, Mode, ModeOption,
        Options, Setup, Snake, Tile,
    },
    connection::wording,
    text::{Language, format},
};

/// Never empty.
pub struct Modes {
    /// In English, as the server sent them.
    sent: Vec<Mode>,
    language: &'static str,
    list: Vec<Mode>,
}

impl Modes {
    pub fn decode(stored: &[u8]) -> Self {
        Self::of(model::decode_modes(stored))
    }

    fn of(sent: Vec<Mode>) -> Self {
        let list = if sent.is_empty() { vec![stand_in()] } else { sent.clone() };
        let list = list.into_iter().map(wording::mode).collect();
        Self { sent, language: Language::in_use(), list }
    }

    pub fn follow_language(&mut self) {
        if self.language != Language::in_use() {
            *self = Self::of(std::mem::take(&mut self.sent));
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        model::encode_modes(&self.sent)
    }

    /// Tells whether the list has changed.
    pub fn update(&mut self, modes: &[Mode]) -> bool {
        let differs = !modes.is_empty() && modes != self.sent;
        if differs {
            *self = Self::of(modes.to_vec());
        }
        differs
    }

    pub fn all(&self) -> &[Mode] {
        &self.list
    }

    /// The mode with this id, or else the first.
    pub fn get(&self, id: &str) -> &Mode {
        self.list.iter().find(|mode| mode.id == id).unwrap_or(&self.list[0])
    }
}

/// Whether several can play it in one match.
pub fn has_seats(mode: &Mode) -> bool {
    mode.clock() == Clock::Server && mode.max_players > 1
}

/// What is chosen for an option. A choice that this server does not offer gives the default.
pub fn chosen<'a>(option: &'a ModeOption, options: &Options) -> &'a str {
    known(option, options.get(&option.id)).unwrap_or(&option.default_choice)
}

fn known<'a>(option: &'a ModeOption, id: Option<&String>) -> Option<&'a str> {
    option.choices.iter().find(|choice| Some(&choice.id) == id).map(|choice| choice.id.as_str())
}

/// A mode with a choice for each of its options, and for no other. Where the player has made none,
/// it is the one that the server offers first.
pub fn setup_of(mode: &Mode, wanted: &Options) -> Setup {
    let options = mode.options.iter().map(|option| {
        let choice = known(option, wanted.get(&option.id).or(Some(&option.offered_choice)));
        (option.id.clone(), choice.unwrap_or(&option.default_choice).into())
    });
    Setup { mode: mode.id.clone(), options: options.collect() }
}

/// The choices that differ from the defaults, such as `Speed: Fast`.
pub fn describe_options(mode: &Mode, options: &Options) -> String {
    let unusual = mode.options.iter().filter_map(|option| {
        let id = Some(chosen(option, options)).filter(|&id| id != option.default_choice)?;
        let choice = option.choices.iter().find(|choice| choice.id == id)?;
        Some(format::named(&option.label, &choice.label))
    });
    unusual.collect::<Vec<_>>().join(", ")
}

/// Fills the menus and Help on a first start, until a server has answered.
fn stand_in() -> Mode {
    let option = |label: &str, default: &str, choices: &[&str]| ModeOption {
        id: label.to_lowercase(),
        label: label.into(),
        choices: (choices.iter())
            .map(|&label| Choice {
                id: label.to_lowercase(),
                label: label.into(),
                label_id: label.to_lowercase(),
            })
            .collect(),
        default_choice: default.into(),
        splits_tables: true,
        ..ModeOption::default()
    };
    Mode {
        id: "classic".into(),
        title: "Classic".into(),
        summary: tr!("offline-summary").into(),
        help: tr!("offline-help").into(),
        options: vec![
            option("Speed", "normal", &["Slow", "Normal", "Fast"]),
            option("Obstacles", "off", &["Off", "On"]),
            option("Tasks", "off", &["Off", "On"]),
        ],
        clock: Clock::Client.into(),
        keys: Keys::Tapped.into(),
        min_players: 1,
        max_players: 1,
        default_players: 1,
        length_label: "Length".into(),
        picture: Some(stand_in_picture()),
        ..Mode::default()
    }
}

fn stand_in_picture() -> Frame {
    let tiles = vec![Tile::Floor.into(); 9 * 5];
    let (heading, cells) = (Direction::Right.into(), vec![14, 13, 12, 21, 30, 29, 28]);
    Frame {
        board: Some(Board { width: 9, height: 5, revision: 1, tiles, ..Board::default() }),
        snakes: vec![Snake { heading, cells, ..Snake::default() }],
        entities: vec![Entity { kind: EntityKind::Fruit.into(), cell: 16, ..Entity::default() }],
        ..Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_menu_starts_on_the_offered_choice_but_a_match_without_the_option_has_the_default() {
        let mut mode = stand_in();
        mode.options[0].offered_choice = "fast".into();
        let (none, slow) = (Options::new(), Options::from([("speed".into(), "slow".into())]));
        assert_eq!(setup_of(&mode, &none).options["speed"], "fast");
        assert_eq!(setup_of(&mode, &none).options["tasks"], "off");
        assert_eq!(setup_of(&mode, &slow).options["speed"], "slow");
        assert_eq!(describe_options(&mode, &none), "");
    }
}
