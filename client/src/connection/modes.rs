//! The games that the server offers, and their options.

use super::{
    model::{
        self, Clock, Condition, DAY, MAP, Menu, Mode, ModeOption, Options, PRACTICE, SHARED_MAP,
        Setup,
    },
    wording,
};
use crate::text::{Language, format};

/// The last list that a server sent. It is empty until the first server has answered.
#[derive(Default)]
pub struct Modes {
    /// In English, as the server sent them.
    sent: Vec<Mode>,
    translated: Vec<Mode>,
    language: &'static str,
    has_ladder: bool,
    /// Stands for a mode that the list does not have. It has no title and no options.
    blank: Mode,
}

impl Modes {
    pub fn decode(stored: &[u8]) -> Self {
        let mut modes = Self { sent: model::decode_modes(stored), ..Self::default() };
        modes.follow_language();
        modes
    }

    pub fn encode(&self) -> Vec<u8> {
        model::encode_modes(&self.sent)
    }

    /// Translates the list again if the player has changed the language.
    pub fn follow_language(&mut self) {
        if std::mem::replace(&mut self.language, Language::in_use()) != self.language {
            self.translated = self.sent.iter().cloned().map(wording::mode).collect();
        }
    }

    /// Tells whether the list has changed.
    pub fn update(&mut self, menu: Menu) -> bool {
        self.has_ladder = menu.has_ladder;
        let differs = menu.modes != self.sent;
        if differs {
            (self.sent, self.language) = (menu.modes, "");
            self.follow_language();
        }
        differs
    }

    pub fn all(&self) -> Vec<&Mode> {
        self.translated.iter().collect()
    }

    /// The modes that several people can play in one match.
    pub fn multiplayer(&self) -> Vec<&Mode> {
        self.translated.iter().filter(|mode| is_multiplayer(mode)).collect()
    }

    /// The mode with this id, or else the first.
    pub fn get(&self, id: &str) -> &Mode {
        self.pick(self.all(), id)
    }

    /// The multiplayer mode with this id, or else the first.
    pub fn get_multiplayer(&self, id: &str) -> &Mode {
        self.pick(self.multiplayer(), id)
    }

    fn pick<'a>(&'a self, among: Vec<&'a Mode>, id: &str) -> &'a Mode {
        among.iter().find(|mode| mode.id == id).or(among.first()).unwrap_or(&&self.blank)
    }

    pub fn has_ladder(&self) -> bool {
        self.has_ladder
    }
}

pub fn is_multiplayer(mode: &Mode) -> bool {
    mode.clock() == Clock::Server && mode.max_players > 1
}

/// What is chosen for an option. A choice that this server does not offer gives the default.
pub fn chosen<'a>(option: &'a ModeOption, options: &Options) -> &'a str {
    known(option, options.get(&option.id)).unwrap_or(&option.default_choice)
}

fn known<'a>(option: &'a ModeOption, id: Option<&String>) -> Option<&'a str> {
    option.choices.iter().find(|choice| Some(&choice.id) == id).map(|choice| choice.id.as_str())
}

/// A mode with a choice for each of its options, and for no other. Where the player has made no
/// choice, it is the one that the server suggests.
pub fn setup_of(mode: &Mode, wanted: &Options) -> Setup {
    let options = mode.options.iter().map(|option| {
        let choice = known(option, wanted.get(&option.id).or(Some(&option.offered_choice)));
        (option.id.clone(), choice.unwrap_or(&option.default_choice).into())
    });
    let mut options: Options = options.collect();
    for option in &mode.options {
        if !holds(option.needs.as_ref(), &options) {
            options.insert(option.id.clone(), option.default_choice.clone());
        }
    }
    Setup { mode: mode.id.clone(), options }
}

/// Whether a condition holds or is absent.
pub fn holds(condition: Option<&Condition>, options: &Options) -> bool {
    condition.is_none_or(|Condition { option, choice }| options.get(option) == Some(choice))
}

pub fn is_campaign(mode: &Mode, options: &Options) -> bool {
    mode.campaign.is_some() && holds(mode.campaign.as_ref(), options)
}

/// A mode without the controls that these options have no use for.
pub fn mode_with(mode: &Mode, options: &Options) -> Mode {
    let mut mode = mode.clone();
    if !holds(mode.action_needs.as_ref(), options) {
        mode.action_label.clear();
    }
    // One key must not throw away a long run.
    if is_campaign(&mode, options) {
        mode.restart_label.clear();
    }
    mode
}

/// The choices that differ from the defaults, such as `Speed: Fast`.
pub fn describe_options<'a>(
    offered: impl IntoIterator<Item = &'a ModeOption>,
    options: &Options,
) -> String {
    let applying = offered.into_iter().filter(|option| holds(option.needs.as_ref(), options));
    let unusual = applying.filter_map(|option| {
        let id = Some(chosen(option, options)).filter(|&id| id != option.default_choice)?;
        let choice = option.choices.iter().find(|choice| choice.id == id)?;
        Some(format::named(&option.label, &choice.label))
    });
    unusual.collect::<Vec<_>>().join(", ")
}

/// The caption of a daily game, or of a game on a single map.
pub fn special_game_name(options: &Options) -> Option<String> {
    let named = |id, name: &str| options.contains_key(id).then(|| name.into());
    let daily = options.get(DAY).map(|day| {
        let date = day.parse().map_or_else(|_| day.clone(), format::date);
        tr!("daily-of", date)
    });
    let map = named(MAP, tr!("own-map")).or(named(SHARED_MAP, tr!("shared-map")));
    daily.or(map).or(named(PRACTICE, tr!("single-stage")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use snakepit_proto::v1::Choice;

    #[test]
    fn a_menu_starts_on_the_offered_choice_but_a_match_without_the_option_has_the_default() {
        let choice = |id: &str| Choice { id: id.into(), label: id.into(), ..Choice::default() };
        let speed = ModeOption {
            id: "speed".into(),
            choices: ["slow", "normal", "fast"].map(choice).into(),
            default_choice: "normal".into(),
            offered_choice: "fast".into(),
            ..ModeOption::default()
        };
        let mode = Mode { options: vec![speed], ..Mode::default() };
        let slow = Options::from([("speed".into(), "slow".into())]);
        assert_eq!(setup_of(&mode, &Options::new()).options["speed"], "fast");
        assert_eq!(setup_of(&mode, &slow).options["speed"], "slow");
        assert_eq!(describe_options(&mode.options, &Options::new()), "");
    }
}
