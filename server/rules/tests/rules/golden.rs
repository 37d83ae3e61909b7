//! Recordings of released rules, which must replay to the same end for ever.
//!
//! `WRITE_GOLDEN=1 cargo test -p snakepit-rules golden` writes those that are missing, as for a
//! new mode or rules version. It never replaces one.

use std::{collections::BTreeSet, fs, path::PathBuf};

use snakepit_rules::{Game, Intervention, MODES, Mode, Playback, Setup};

use crate::play::{Table, parse, setup};

const MOST_TURNS: u32 = 3000;

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "golden"].iter().collect()
}

/// The defaults, and the last choice of every option with more seats.
fn wanted(mode: &Mode) -> [(String, Setup); 2] {
    let defaults = Setup { seed: 1, ..Setup::new(mode) };
    let last_choices =
        mode.options.iter().map(|option| (option.id, option.choices[option.choices.len() - 1].id));
    let varied = Setup {
        seats: mode.seats.max.min(9),
        options: last_choices.map(|(id, choice)| (id.into(), choice.into())).collect(),
        ..defaults.clone()
    };
    let name = |kind| format!("{}-{}-{kind}.snakepit", mode.id, mode.rules_version);
    [(name("defaults"), defaults), (name("options"), varied)]
}

/// Options that came after their mode's first recordings, or that those two leave out.
fn other_options() -> [(String, Setup); 10] {
    let league = |rules, size, seats| {
        let chosen = setup("league", 1, &[("rules", rules), ("size", size)]);
        (format!("league-1-{rules}-{size}.snakepit"), Setup { seats, ..chosen })
    };
    let campaign = setup("bomber", 1, &[("floors", "campaign")]);
    let small = [("size", "small"), ("edges", "wrap"), ("obstacles", "on"), ("tasks", "on")];
    let large = [("size", "large"), ("fruit", "feast"), ("obstacles", "on"), ("speed", "rising")];
    [
        ("classic-1-small-wrap.snakepit".into(), setup("classic", 1, &small)),
        ("classic-1-large-feast.snakepit".into(), setup("classic", 1, &large)),
        ("arena-1-closing.snakepit".into(), setup("arena", 1, &[("field", "closing")])),
        ("arena-1-brawl.snakepit".into(), setup("arena", 1, &[("style", "brawl")])),
        ("bomber-1-campaign.snakepit".into(), campaign.clone()),
        ("bomber-1-campaign-party.snakepit".into(), Setup { seats: 3, ..campaign }),
        league("solo", "7", 1),
        league("wrapped", "11", 8),
        league("constrictor", "19", 16),
        league("standard", "7", 12),
    ]
}

fn ending(game: &dyn Game) -> String {
    let seats = game.scene().players.into_iter().map(|player| {
        let cause = player.fate.map(|fate| fate.cause).unwrap();
        format!("score {}, length {}, {cause:?}\n", player.score, player.length)
    });
    format!("turn {}, checksum {:016x}\n{}", game.turn(), game.checksum(), String::from_iter(seats))
}

fn write(name: &str, setup: &Setup) {
    let mut table = Table::new(setup);
    table.played.limit_turns(MOST_TURNS);
    table.play_to(100).intervene(Intervention::Relocate);
    let played = table.play_to(MOST_TURNS);
    let path = folder().join(name);
    fs::write(&path, played.recording()).unwrap();
    fs::write(path.with_extension("txt"), ending(played.game())).unwrap();
}

#[test]
fn golden_recordings_replay_to_their_checksums() {
    for (name, setup) in MODES.iter().flat_map(|mode| wanted(mode)).chain(other_options()) {
        if !folder().join(&name).exists() {
            assert!(std::env::var_os("WRITE_GOLDEN").is_some(), "{name} is missing");
            write(&name, &setup);
        }
    }
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    for path in BTreeSet::from_iter(files.map(|path| path.with_extension("snakepit"))) {
        let end = Playback::at_end(parse(fs::read(&path).unwrap()));
        let end = end.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(ending(end.game()), fs::read_to_string(path.with_extension("txt")).unwrap());
    }
}
