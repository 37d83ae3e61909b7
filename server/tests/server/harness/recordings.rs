//! Sound recordings that are long, slow or large, for the tests and the load benchmark.

use anyhow::{Context, Result};
use snakepit_rules::{Direction, Input, Intervention, Match, Mode, Participant, Setup};

/// Seven maps of the largest size come near the cap on a game's cells.
const LARGE_MAPS: usize = 7;
const LARGEST_SIDE: usize = 255;
pub const SLOW_TURNS: u32 = 10_000;
const SEEDS_TRIED: u64 = 2000;

fn setup(mode: &str) -> Result<Setup> {
    Ok(Setup::new(Mode::find(mode)?))
}

fn start(setup: &Setup) -> Result<Match> {
    Ok(Match::start(setup, &[Participant { name: "Stored".into(), bot: false }])?)
}

pub fn finished(mut game: Match) -> Vec<u8> {
    game.intervene(Intervention::Finish(0));
    game.recording()
}

/// The first seed on which the keys of `input` keep the player alive for so many turns.
fn survivor(setup: Setup, turns: u32, input: impl Fn(usize) -> Input) -> Result<(u64, Match)> {
    let play = |seed| {
        let mut game = start(&Setup { seed, ..setup.clone() }).ok()?;
        let lives = (0..turns as usize).all(|turn| game.step(|_| input(turn)));
        (lives && !game.game().is_over()).then_some((seed, game))
    };
    (0..SEEDS_TRIED).find_map(play).context("The player survives on no seed")
}

fn round_a_square(turn: usize) -> Input {
    Direction::ALL[turn % 4].into()
}

/// A Classic game with a new key on every turn.
pub fn classic(turns: u32) -> Result<Match> {
    Ok(survivor(setup("classic")?, turns, round_a_square)?.1)
}

/// A Bomber game that a player could have played on a server with the default config.
pub fn long_bomber() -> Result<Match> {
    let mut setup = setup("bomber")?;
    setup.options.extend([("size".into(), "large".into()), ("difficulty".into(), "hard".into())]);
    Ok(survivor(setup, 100_000, round_a_square)?.1)
}

/// A Bomber game with the most enemies on the largest map, as only an uploaded file has.
pub fn slow_bomber() -> Result<Match> {
    let mut setup = setup("bomber")?;
    let tunables = [("width", 61), ("height", 61), ("enemies", 100), ("box_percent", 60)];
    setup.tunables.extend(tunables.map(|(id, value)| (id.into(), value)));
    Ok(survivor(setup, SLOW_TURNS, round_a_square)?.1)
}

/// A seed on which no enemy reaches a Bomber player who stands still for so many turns.
pub fn safe_bomber_seed(turns: u32) -> Result<u64> {
    Ok(survivor(setup("bomber")?, turns, |_| Input::NONE)?.0)
}

pub fn large_maps() -> Vec<String> {
    let row =
        |ends: &str, middle: &str| format!("{ends}{}{ends}\n", middle.repeat(LARGEST_SIDE - 2));
    vec![row("2", "1") + &row("1", "0").repeat(LARGEST_SIDE - 2) + &row("2", "1"); LARGE_MAPS]
}

/// A Stages game whose maps, padded with a comment, nearly fill a replay file.
pub fn large_stages() -> Result<Match> {
    let bytes_each = (snakepit_proto::MAX_REPLAY_FILE - 4096) / LARGE_MAPS;
    let padded = |map: String| format!("{map}#{}", "x".repeat(bytes_each - map.len()));
    start(&Setup { maps: large_maps().into_iter().map(padded).collect(), ..setup("stages")? })
}
