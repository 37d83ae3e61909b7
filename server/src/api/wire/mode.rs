//! Converts a game mode into the message that `ListModes` returns.

use snakepit_proto::v1 as proto;
use snakepit_rules::{Condition, DAILY, Mode, ModeOption, Seats};

use super::frame::picture;
use crate::{api::variants::same_variant, entrant::takes_http_bots};

/// Describes `mode` to clients. `seats` has the numbers of players that this server's config allows.
pub fn mode(mode: &Mode, seats: &Seats) -> proto::Mode {
    proto::Mode {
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
        picture: Some(picture((mode.picture)())),
        action_label: mode.action_label.into(),
        restart_label: mode.restart_label.into(),
        length_is_shown: mode.length_is_shown,
        play_on_guide: mode.play_on_guide.into(),
        has_maps: !mode.maps.is_empty(),
        has_daily_game: mode.id == DAILY.mode.id,
        filters_reversals: mode.filters_reversals,
        warns_of_reversal: mode.warns_of_reversal,
        action_needs: mode.action_needs.map(condition),
        campaign: mode.campaign.map(condition),
        has_bot_requests: takes_http_bots(mode),
        has_expert: mode.strongest_bot == snakepit_rules::Strength::Expert,
        ..Default::default()
    }
}

fn option(option: &ModeOption) -> proto::ModeOption {
    let choices = option.choices.iter();
    proto::ModeOption {
        id: option.id.into(),
        label: option.label.into(),
        choices: choices
            .map(|choice| proto::Choice {
                id: choice.id.into(),
                label: choice.label.into(),
                label_id: choice.id.into(),
            })
            .collect(),
        default_choice: option.default.into(),
        offered_choice: option.offered.into(),
        splits_tables: option.splits_tables,
        featured: option.featured,
        needs: option.needs.map(condition),
    }
}

fn condition(Condition { option, choice }: Condition) -> proto::Condition {
    proto::Condition { option: option.id.into(), choice: choice.into() }
}
