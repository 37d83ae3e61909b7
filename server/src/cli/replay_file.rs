//! The `request` and `review` commands, which look into a League replay without a window or a server.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::json;
use snakepit_battlesnake::printable;
use snakepit_rules::{Escape, Replay, Review, Seat, review_loss};

use crate::{
    api::MAX_REPLAY_FILE,
    entrant::takes_http_bots,
    error::Error,
    notes::Notes,
    records::play_through,
    referee::{request_in_replay, to_move},
};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A replay of League, such as one from `tournament --replays`
    file: PathBuf,
    /// The snake's name, or its seat from 0
    #[arg(long, value_name = "NAME")]
    snake: Option<String>,
}

/// Prints the body of the `/move` request that a snake got at a turn.
pub fn request(args: &ReplayArgs, turn: u32) -> anyhow::Result<()> {
    let (replay, notes) = open(args)?;
    let [seat] = named_seats(args, &replay)?[..] else {
        bail!("Name a snake with --snake: {}.", names(&replay));
    };
    let player = replay.seek(turn).game().player(seat);
    if let Some(fate) = player.fate.filter(|fate| !fate.won) {
        let name = printable(&replay.recording().roster[usize::from(seat)].name);
        bail!(
            "{name} got no request on turn {turn}. Its last was on turn {}.",
            fate.turn.saturating_sub(1)
        );
    }
    Ok(writeln!(io::stdout(), "{}", request_in_replay(&replay, &notes, turn, seat.into())?)?)
}

/// Reviews each snake that lost. Standard output gets a JSON line for each, and standard error the
/// same in words.
pub fn review(args: &ReplayArgs) -> anyhow::Result<()> {
    let (replay, notes) = open(args)?;
    let mut has_loser = false;
    for seat in named_seats(args, &replay)? {
        let Some(Review { died_at, escape }) = review_loss(&replay, seat, || true) else {
            continue;
        };
        has_loser = true;
        let name = &replay.recording().roster[usize::from(seat)].name;
        let mut line = json!({"snake": name, "seat": seat, "died_at": died_at, "turn": null});
        let mut story = "The loss was forced from the start.".to_owned();
        if let Some(Escape { turn, played, better, is_guess }) = escape {
            let (played, better) = (to_move(played).name(), to_move(better).name());
            let request = request_in_replay(&replay, &notes, turn, seat.into())?;
            line["turn"] = turn.into();
            line["played"] = played.into();
            line["better"] = better.into();
            line["is_guess"] = is_guess.into();
            line["request"] = serde_json::from_str(&request)?;
            let risk = if is_guess { ", but it loses to another reply" } else { "" };
            story = format!(
                "Its last chance was turn {turn}: it went {played}, and after that the loss was \
                 forced. Going {better} would have avoided that{risk}."
            );
        }
        let _ = writeln!(io::stderr(), "{} died on turn {died_at}. {story}", printable(name));
        writeln!(io::stdout(), "{line}")?;
    }
    let who = args
        .snake
        .as_deref()
        .map_or("No snake lost".into(), |name| format!("{} did not lose", printable(name)));
    ensure!(has_loser, "{who} in this game, so there is nothing to review.");
    Ok(())
}

fn open(ReplayArgs { file, .. }: &ReplayArgs) -> anyhow::Result<(Replay, Notes)> {
    let mut bytes = Vec::new();
    let limit = MAX_REPLAY_FILE as u64 + 1;
    let read = File::open(file).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.with_context(|| format!("{} can't be read", file.display()))?;
    ensure!(
        bytes.len() <= MAX_REPLAY_FILE,
        Error::ReplayFileTooLarge { mib: MAX_REPLAY_FILE >> 20 }
    );
    let (replay, notes) = play_through(bytes, || true)
        .map_err(|error| Error::BadReplayFile { problem: error.phrase() })?;
    let mode = replay.recording().setup.check()?;
    ensure!(takes_http_bots(mode), "This is a replay of {}, not of League.", mode.title);
    Ok((replay, notes))
}

/// Returns the seat that `--snake` names, or all seats without that flag.
fn named_seats(args: &ReplayArgs, replay: &Replay) -> anyhow::Result<Vec<Seat>> {
    let roster = &replay.recording().roster;
    let seats = 0..roster.len() as Seat;
    let Some(name) = &args.snake else { return Ok(seats.collect()) };
    let by_name = seats.clone().find(|&seat| roster[usize::from(seat)].name == *name);
    let seat = by_name.or(name.parse().ok().filter(|seat| seats.contains(seat)));
    let unknown = || anyhow!("No snake is named {name:?}. The game has {}.", names(replay));
    Ok(vec![seat.ok_or_else(unknown)?])
}

fn names(replay: &Replay) -> String {
    let roster = replay.recording().roster.iter();
    Vec::from_iter(roster.map(|player| printable(&player.name))).join(", ")
}
