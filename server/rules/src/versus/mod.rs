//! Versus: players fight each other with bombs, over several rounds.

pub(crate) mod bomb;
mod bot;
pub(crate) mod field;
mod game;
pub(crate) mod layout;
pub(crate) mod powers;
pub(crate) mod sketch;
pub(crate) mod spiral;
#[cfg(test)]
mod tests;
pub(crate) mod view;

use std::time::Duration;

use crate::{
    Choice, Clock, Keys, Medals, Mode, ModeOption, Seats, Strength, position::TICKS_PER_SECOND,
};

const WINS: ModeOption = ModeOption::new(
    "wins",
    "Rounds to win",
    &[
        Choice { id: "1", label: "1" },
        Choice { id: "2", label: "2" },
        Choice { id: "3", label: "3" },
    ],
    "2",
);

const TEAMS: ModeOption = ModeOption::new(
    "teams",
    "Teams",
    &[Choice { id: "off", label: "Off" }, Choice { id: "two", label: "Two" }],
    "off",
);

const HELP: &str = "\
Up to 8 players battle with bombs on one map. The last player alive wins the round, and the first \
to win enough rounds wins the match.

Blasts spread in four directions, destroy the first box in each and set off any bombs they touch. \
Hide round a corner to stay safe. You can walk through other players, but not through bombs.

Some boxes hide a power-up: an extra bomb, more range, more speed, or a boot that lets you kick \
bombs by walking into them. After 90 seconds, walls start falling from the edge inwards. Shadows \
show where they'll land.

Winning a round earns 100 points, and knocking out a rival earns 50. Blowing up yourself or a \
team-mate costs 50.

With Teams set to Two, the first half of the player list plays against the rest. Bots fill any \
empty slots.";

pub(crate) static MODE: Mode = Mode {
    id: "versus",
    title: "Versus",
    summary: "Trap friends and bots with bombs.",
    help: HELP,
    guide: "Blast boxes for power-ups, trap the others, and be the last one alive.",
    rules_version: 1,
    options: &[WINS, TEAMS],
    number_options: &[],
    tunables: &[],
    maps: &[],
    original_maps: &[],
    seats: Seats { min: 2, max: 8, default: 4 },
    clock: Clock::Server,
    keys: Keys::Held,
    filters_reversals: false,
    warns_of_reversal: false,
    length_label: "Rounds",
    length_is_shown: true,
    action_label: "Bomb",
    action_needs: None,
    restart_label: "",
    play_on_guide: "",
    contest: true,
    campaign: None,
    can_save: false,
    can_race: false,
    centred_view: false,
    bold_ending: false,
    max_turns: game::LAST_TURN,
    picture: sketch::picture,
    bot: |strength, seed| Box::new(bot::VersusBot::new(strength, seed)),
    strongest_bot: Strength::Hard,
    medals: |_| Some(Medals::Wins),
    interval: |_| Duration::from_secs(1) / TICKS_PER_SECOND,
    create: |setup| {
        let wins_needed = setup.choice(&WINS).parse().unwrap_or(1);
        let in_teams = setup.choice(&TEAMS) == "two";
        Ok(Box::new(game::Versus::new(setup.seats, wins_needed, in_teams, setup.seed)))
    },
};
