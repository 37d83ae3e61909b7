//! `snakepit-server tournament`.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::harness::{http_bot::*, *};

/// No answer is late, however slow the machine, unless the flags say how late.
pub fn start(site: &Site, flags: &[&str]) -> Process {
    let mut command = site.command(&program());
    let has_timeout = flags.iter().any(|flag| flag.starts_with("--timeout"));
    Process::spawn(
        command.arg("tournament").args(flags).args((!has_timeout).then_some("--timeout=50000")),
    )
}

pub async fn tournament(site: &Site, flags: &[&str]) -> Outcome {
    start(site, flags).wait().await
}

pub fn lines(text: String) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A bot's row, up to its times.
fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let row = table.lines().find(|line| line.starts_with(&format!("{name}  ")));
    row.unwrap_or_else(|| panic!("{table}")).split_whitespace().take(8).collect()
}

#[tokio::test]
async fn the_same_seed_gives_the_same_games_in_whatever_order_they_end() {
    let site = Site::new("");
    let uneven = HttpBot::start(|call, out| {
        thread::sleep(Duration::from_millis(if call.is("start") {
            fastrand::u64(..60)
        } else {
            0
        }));
        send(out, "200 OK", &call.reply())
    });
    let bots = [
        &uneven.named("A") as &str,
        &uneven.named("B"),
        "--bot=C=easy",
        "--bot=D=easy",
        "--bot=E=medium",
    ];
    let play = async |flags: &[&str]| {
        tournament(&site, &[&bots[..], &["--games=20", "--option=size=7"], flags].concat()).await
    };
    let (one, many) = (play(&["--jobs=1"]).await, play(&["--jobs=6"]).await);
    assert_eq!(one.stdout, many.stdout);
    assert_ne!(one.stdout, play(&["--seed=1"]).await.succeeds());

    let games = lines(one.stdout);
    assert_eq!(
        Vec::from_iter(games.iter().map(|game| game["game"].as_u64().unwrap())),
        Vec::from_iter(1..=20)
    );
    for name in ["A", "B", "C", "D", "E"] {
        for seat in 0..4 {
            assert_eq!(games.iter().filter(|game| game["seats"][seat] == name).count(), 4);
        }
        let wins = games.iter().filter(|game| game["winners"][0] == name).count();
        assert_eq!(row(&one.stderr, name)[4..6], ["16", &wins.to_string()]);
        assert_eq!(row(&one.stderr, name), row(&many.stderr, name));
    }
}

#[tokio::test]
async fn built_in_bots_play_each_contest_and_leave_plain_replays() {
    let server = Server::start("").await;
    for (mode, option) in
        [("league", "rules=royale"), ("arena", "field=closing"), ("versus", "wins=1")]
    {
        let flags = [
            "--mode",
            mode,
            "--option",
            option,
            "--bot=a=easy",
            "--bot=b=medium",
            "--games=2",
            "--replays",
            mode,
        ];
        let games = lines(tournament(&server.site, &flags).await.succeeds());
        let file = fs::read(server.site.path(&format!("{mode}/game-2.snakepit"))).unwrap();
        assert!(file.starts_with(b"SNAKEPIT\x01"));
        let replay = server.open_replay(open_replay_request::Source::File(file)).await.unwrap();
        assert_eq!((replay.mode.as_str(), &replay.turns.into()), (mode, &games[1]["turns"]));
        let last = server.frames(&replay, replay.turns, 1).await.remove(0);
        for (seat, player) in replay.seats.iter().zip(last.players) {
            assert_eq!(games[1]["places"][&seat.player_name], player.place);
        }
    }
}

#[tokio::test]
async fn an_interrupted_tournament_keeps_its_games_and_goes_on() {
    for signal in [Signal::INT, Signal::KILL] {
        let (site, stuck) = (Site::new(""), Arc::new(AtomicBool::new(false)));
        let is_stuck = stuck.clone();
        // The first game to start hangs, while later ones overtake it.
        let bot = HttpBot::start(move |call, out| {
            let hangs = call.is("start") && is_stuck.swap(false, SeqCst);
            if hangs { Ok(()) } else { send(out, "200 OK", &call.reply()) }
        });
        let flags = [
            &bot.named("Ann") as &str,
            "--bot=Bo=easy",
            "--games=6",
            "--jobs=2",
            "--option=size=7",
        ];
        let whole = tournament(&site, &flags).await;
        let journals = || {
            Vec::from_iter(
                fs::read_dir(site.path(".local/share/snakepit/tournaments")).unwrap().flatten(),
            )
        };
        assert!(journals().is_empty());

        stuck.store(true, SeqCst);
        let mut running = start(&site, &flags);
        let kept =
            || Some(fs::read_to_string(journals().first()?.path()).ok()?.matches('\n').count());
        eventually(async || kept() == Some(5)).await;
        running.send(signal);
        let stopped = running.wait().await;
        if signal == Signal::INT {
            assert_says(&stopped.stderr, "Stopped after 5 of 6 games, with no verdict.");
            assert!(!stopped.stderr.contains("confidence"), "{stopped:?}");
            assert_eq!((stopped.code, row(&stopped.stderr, "Ann")[4]), (Some(1), "5"));
            assert_eq!(lines(stopped.stdout).len(), 5);
        }
        let mut journal = fs::File::options().append(true).open(journals()[0].path()).unwrap();
        journal.write_all(br#"{"game":1,"tur"#).unwrap();

        let before = bot.calls_of("start").len();
        // Ann may have been changed, and there is no terminal to ask on.
        tournament(&site, &flags).await.fails_with(&["5 of 6", "Ann", "--resume", "--fresh"]);
        let resumed = tournament(&site, &[&flags[..], &["--resume"]].concat()).await;
        assert_says(&resumed.stderr, "confidence");
        assert_says(&resumed.stderr, "Going on after 5 of 6 games");
        assert_eq!(bot.calls_of("start").len(), before + 1);
        assert_eq!(row(&resumed.stderr, "Ann"), row(&whole.stderr, "Ann"));
        assert_eq!(resumed.succeeds(), whole.stdout);
        assert!(journals().is_empty());
    }
}

/// A bot that never answers its `/start` of this number, from 1.
fn hanging_at(game: usize) -> HttpBot {
    let starts = AtomicUsize::new(0);
    HttpBot::start(move |call, out| {
        let hangs = call.is("start") && starts.fetch_add(1, SeqCst) + 1 == game;
        if hangs { Ok(()) } else { send(out, "200 OK", &call.reply()) }
    })
}

async fn start_until(site: &Site, flags: &[&str], games: usize) -> Process {
    let running = start(site, flags);
    eventually(async || running.printed().0.lines().count() >= games).await;
    running
}

async fn interrupt(mut running: Process) -> Outcome {
    running.send(Signal::INT);
    running.wait().await
}

fn files_in(site: &Site, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(site.path(folder)).unwrap().flatten();
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[tokio::test]
async fn fresh_drops_the_games_of_an_interrupted_run() {
    let (site, bot) = (Site::new(""), hanging_at(3));
    let flags = [&bot.named("Ann") as &str, "--bot=Bo=easy", "--games=4", "--jobs=1"];
    interrupt(start_until(&site, &flags, 2).await).await;
    let fresh = tournament(&site, &[&flags[..], &["--fresh"]].concat()).await;
    assert_eq!(lines(fresh.succeeds()).len(), 4);
    let games = bot.calls_of("end").len();
    assert_eq!(games, 2 + 4);
    // Nothing is left to resume from.
    tournament(&site, &[&flags[..], &["--resume"]].concat()).await.succeeds();
    assert_eq!(bot.calls_of("end").len(), games + 4);
}

#[tokio::test]
async fn built_in_bots_resume_unasked_and_a_clear_lead_is_no_verdict_before_the_end() {
    let site = Site::new("");
    let flags = ["--bot=a=easy", "--bot=b=medium", "--games=100000000", "--option=size=7"];
    let first = interrupt(start_until(&site, &flags, 110).await).await;
    assert_eq!(first.code, Some(1));
    assert!(!first.stderr.contains("better") && !first.stderr.contains("to tell"), "{first:?}");
    let played = first.stdout.lines().count();
    let second = interrupt(start_until(&site, &flags, played + 1).await).await;
    assert_says(&second.stderr, &format!("Going on after {played} of"));
}

#[tokio::test]
async fn a_folder_with_an_earlier_runs_games_is_refused_and_left_as_it_is() {
    let site = Site::new("");
    site.write("both/games.jsonl", "not a game of a tournament");
    let play = async |flags: &[&str]| {
        tournament(&site, &[&["--bot=a=easy", "--bot=b=easy"], flags].concat()).await
    };
    let first = ["--games=3", "--replays=both", "--logs=./both/../both"];
    play(&first).await.succeeds();
    play(&["--games=3", "--replays=r", "--logs=l"]).await.succeeds();
    let files = || ["both", "r", "l"].map(|folder| files_in(&site, folder));
    let before = files();
    assert_eq!(before.each_ref().map(BTreeMap::len), [7, 3, 3]);
    for flags in [
        &first as &[&str],
        &["--games=3", "--seed=1", "--replays=r", "--resume"],
        &["--games=10", "--logs=l", "--fresh"],
        &["--games=3", "--replays=new", "--logs=r"],
    ] {
        play(flags).await.fails_with(&["earlier run", "another folder"]);
    }
    assert_eq!(files(), before);
    assert!(files_in(&site, "new").is_empty());
}

#[tokio::test]
async fn only_the_resumed_run_adds_to_the_folder_of_an_unfinished_one() {
    let (site, bot) = (Site::new(""), hanging_at(3));
    let flags = [&bot.named("Ann") as &str, "--bot=Bo=easy", "--games=4", "--jobs=1", "--logs=l"];
    let with = |flag| [&flags[..], &[flag]].concat();
    let running = start_until(&site, &flags, 2).await;
    tournament(&site, &with("--seed=1")).await.fails_with(&["Another tournament"]);
    interrupt(running).await;
    let before = files_in(&site, "l");
    for flag in ["--seed=1", "--fresh"] {
        tournament(&site, &with(flag)).await.fails_with(&["earlier run"]);
    }

    let resumed = tournament(&site, &with("--resume")).await;
    assert_says(&resumed.stderr, "Going on after 2 of 4");
    resumed.succeeds();
    let after = files_in(&site, "l");
    assert!(after.keys().eq(&["game-1.jsonl", "game-2.jsonl", "game-3.jsonl", "game-4.jsonl"]));
    assert_eq!(after["game-1.jsonl"], before["game-1.jsonl"]);
}

#[tokio::test]
async fn a_tournament_that_cannot_be_played_is_refused_with_the_cause() {
    let (site, bot) = (Site::new(""), HttpBot::sensible());
    site.write("file", "");
    for (flags, cause) in [
        (&["--bot=a=hard"] as &[&str], "Two bots are named a"),
        (&["--bot=b=hard", "--mode=classic"], "no contest"),
        (&["--bot=b=hard", "--mode=chess"], "Unknown mode"),
        (&["--bot=b=hard", "--option=size=8"], "choose from 7, 11, 19"),
        (&["--bot=b=hard", "--players=3"], "at least 3 bots"),
        (&["--mode=arena"], "at least 2 bots"),
        (&[&bot.named("b"), "--mode=arena"], "can't play Arena"),
        (&["--bot=b=hard", "--mode=arena", "--logs=l"], "use --replays"),
        (&["--bot=b=hard", "--replays=file/r"], "can't be made"),
        (&["--bot=b=hard", "--report=file/r"], "can't be written"),
        (&["--bot=b=expert", "--mode=arena"], "Arena has no expert bot"),
        (&["--bot=b=hard", "--option=width=26"], "width must be from 3 to 25, not 26"),
        (&["--bot=b=hard", "--paired", "--games=1"], "at least 2"),
        (&["--sprt=0,20"], "a second bot"),
    ] {
        tournament(&site, &[&["--bot=a=easy"], flags].concat()).await.fails_with(&[cause]);
    }
    for (flag, cause) in [
        ("--bot=hard", "NAME=WHAT"),
        ("--bot=a=localhost:8000", "http://"),
        ("--bot=a=python main.py", "write cmd: before a command"),
        ("--bot=a=cmd: ", "expected a command"),
        ("--sprt=20,0", "the lower first"),
        ("--bot==hard", "1 to 24 characters"),
        ("--bot=a=http://u:p@localhost", "password"),
    ] {
        let outcome = tournament(&site, &[flag]).await;
        assert_eq!(outcome.code, Some(2));
        assert_says(&outcome.stderr, cause);
    }
    assert!(bot.calls().is_empty());
}
