//! A row of the table of modes as `ListModes` gives it.

use snakepit_proto::v1;
use snakepit_rules::{Mode, ModeOption, Seats};

use super::{frame_for, same_variant};

/// `seats` are the mode's, as this server's config narrows them.
pub fn mode(mode: &Mode, seats: &Seats) -> v1::Mode {
    v1::Mode {
        id: mode.id.into(),
        title: mode.title.into(),
        help: mode.help.into(),
        options: mode.options.iter().map(option).collect(),
        summary: mode.summary.into(),
        guide: mode.guide.into(),
        clock: same_variant!(mode.clock, Clock: Client Server).into(),
        keys: same_variant!(mode.keys, Keys: Tapped Held).into(),
        min_players: seats.min.into(),
        max_players: seats.max.into(),
        default_players: seats.default.into(),
        length_label: mode.length_label.into(),
        contest: mode.contest,
        can_save: mode.can_save,
        can_race: mode.can_race,
        centred_view: mode.centred_view,
        bold_ending: mode.bold_ending,
        picture: Some(frame_for((mode.picture)(), 0, 0)),
    }
}

fn option(option: &ModeOption) -> v1::ModeOption {
    let choices = option.choices.iter();
    v1::ModeOption {
        id: option.id.into(),
        label: option.label.into(),
        choices: choices
            .map(|it| v1::Choice { id: it.id.into(), label: it.label.into() })
            .collect(),
        default_choice: option.default.into(),
        splits_tables: option.splits_tables,
    }
}
