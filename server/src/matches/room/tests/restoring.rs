//! What a restored room waits for, and the stored format.

use std::{fs, path::Path};

use serde_json::{Value, json};
use snakepit_rules::{Cause, Strength};

use super::*;
use crate::results::Unranked;

const FIXTURE: &str = "tests/server/fixtures/rooms-format-1.json";

/// Returns a room at turn 2 with two players, and a spectator who has bet on the second.
fn running() -> (Bench, [MemberId; 3]) {
    let mut bench = Bench::new("arena", |settings| RoomSettings { wanted_players: 2, ..settings });
    let players = [("Mira", "a", 1), ("Mira", "b", 2)];
    let [ann, bo] = players.map(|(name, key, at)| bench.enter(person(name, key, at)).unwrap());
    let watcher = bench.join(true);
    bench.act(ann, Action::Start).unwrap();
    bench.act(watcher, Action::Bet { seat: 1, stake: 30 }).unwrap();
    while bench.turn() < 2 {
        bench.wait(0.1);
    }
    (bench, [ann, bo, watcher])
}

#[test]
fn the_clock_waits_for_the_last_player_and_then_counts_down() {
    let (before, [ann, bo, watcher]) = running();
    let mut bench = before.restored();
    bench.act(ann, Action::Attach).unwrap();
    bench.wait(10.0);
    assert_eq!((bench.summary().phase, bench.turn()), (RoomPhase::Countdown, 2));
    assert_eq!(bench.act(watcher, Action::Bet { seat: 0, stake: 1 }), Err(Error::BetsClosed));
    assert_eq!(bench.room.member(watcher).unwrap().purse.balance, 70);
    bench.act(bo, Action::Attach).unwrap();
    bench.wait(0.0);
    assert_eq!(bench.seconds_until(RoomPhase::Running), 3.0);
    assert_eq!((bench.turn(), bench.results.len()), (3, 0));
}

#[test]
fn one_who_stays_away_loses_when_the_hold_is_over() {
    let (before, [ann, bo, _]) = running();
    let mut bench = before.restored();
    bench.act(ann, Action::Attach).unwrap();
    bench.wait(14.9);
    assert!(bench.room.member(bo).is_ok());
    bench.wait(0.2);
    let fate = |seat| bench.room.current_match().unwrap().game.game().player(seat).fate;
    assert_eq!(fate(1).unwrap().cause, Cause::Abandoned);
    assert!(!bench.room.called_off, "the match had begun");
}

#[test]
fn if_no_player_comes_back_nobody_wins_and_stakes_go_back() {
    let (before, [.., watcher]) = running();
    let mut bench = before.restored();
    bench.act(watcher, Action::Attach).unwrap();
    bench.wait(15.0);
    assert_eq!(bench.summary().stop_reason, Some(Error::NobodyCameBack));
    assert_eq!(bench.room.member(watcher).unwrap().purse.balance, 100);
    let players = &bench.results[0].last_scene.players;
    let fates = players.iter().map(|player| player.fate.unwrap());
    assert!(
        fates.map(|fate| (fate.cause, fate.won)).all(|end| end == (Cause::ServerStopped, false))
    );
}

#[test]
fn one_who_was_away_before_holds_the_others_up_only_for_the_rest_of_the_hold() {
    let mut before = Bench::new("arena", |settings| RoomSettings { held: true, ..settings });
    let ann = before.join(false);
    let bo = before.join(false);
    before.act(bo, Action::Detach).unwrap();
    before.wait(13.0);
    let mut bench = before.restored();
    bench.act(ann, Action::Attach).unwrap();
    bench.wait(2.0);
    assert!(bench.room.member(bo).is_err());
}

#[test]
fn a_lobby_starts_no_match_without_its_players() {
    let mut before = Bench::arena();
    let ann = before.join(false);
    before.wait(29.0);
    let mut bench = before.restored();
    bench.wait(10.0);
    assert_eq!(bench.summary().phase, RoomPhase::Waiting);
    bench.act(ann, Action::Attach).unwrap();
    bench.wait(0.0);
    assert_eq!(bench.summary().phase, RoomPhase::Countdown);
}

fn as_json(bench: &Bench) -> Value {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let members = bench.room.members_to_json();
    let states = members.iter().map(|(_, state)| state).filter(|state| !state.is_empty());
    json!({
        "state": parse(&bench.room.to_json(bench.now)),
        "members": states.map(|state| parse(state)).collect::<Vec<_>>(),
        "recording": bench.room.current_match().map(|current| hex::encode(current.game.recording())),
    })
}

fn from_json(stored: &Value) -> Result<Bench> {
    let members: Vec<_> = stored["members"]
        .as_array()
        .unwrap()
        .iter()
        .map(|json| (Hashed::of(""), json.to_string()))
        .collect();
    let recording = stored["recording"].as_str().map(|text| hex::decode(text).unwrap());
    Bench::from_stored(&stored["state"].to_string(), &members, recording)
}

#[track_caller]
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (name, old) in fields {
                let path = format!("{path}.{name}");
                assert_keeps(old, new.get(name).unwrap_or_else(|| panic!("{path} is lost")), &path);
            }
        }
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(old, index)| assert_keeps(old, &new[index], path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_value_of_a_room_that_a_release_stored_is_still_read() {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(FIXTURE)).unwrap();
    let rooms: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert!(rooms.len() >= 4);
    for stored in rooms {
        assert_keeps(&stored, &as_json(&from_json(&stored).unwrap()), "");
    }
}

#[test]
fn a_newer_or_damaged_room_is_refused() {
    let spoiled = |spoil: fn(&mut Value)| {
        let mut stored = as_json(&running().0);
        spoil(&mut stored);
        from_json(&stored).err().unwrap()
    };
    assert_eq!(spoiled(|stored| stored["state"] = json!({ "format": 2 })), Error::NewerRoom);
    for spoil in [
        |stored: &mut Value| stored["state"]["room"] = json!(7),
        |stored: &mut Value| stored["members"][0]["seat"] = json!(9),
        |stored: &mut Value| stored["members"] = json!([]),
    ] {
        assert!(matches!(spoiled(spoil), Error::DamagedRoom { .. }));
    }
}

/// Writes a room in each phase, which together have every kind of bet, bot and expelled member.
#[test]
#[ignore = "writes the fixture of a new format, and never replaces one"]
fn write_the_fixture() {
    let mut rooms = Vec::new();
    for (outcome, bot_strength) in [BetOutcome::Won, BetOutcome::Lost, BetOutcome::Refunded]
        .into_iter()
        .zip([Strength::Easy, Strength::Medium, Strength::Hard])
    {
        let (mut bench, [ann, _, watcher]) = running();
        if rooms.is_empty() {
            rooms.push(as_json(&bench));
            rooms.push(as_json(&bench.restored()));
        }
        let expelled = bench.enter(Newcomer { spectator: true, ..person("Cy", "c", 3) }).unwrap();
        bench.act(ann, Action::Remove(expelled)).unwrap();
        bench.act(ann, Action::Finish).unwrap();
        bench.apply(Command::Fail(Error::Panicked)).unwrap();
        bench.room.member_mut(watcher).unwrap().purse.bet.as_mut().unwrap().outcome = Some(outcome);
        bench.room.settings.bot_strength = bot_strength;
        bench.room.current_match.as_mut().unwrap().unranked = Some(match outcome {
            BetOutcome::Won => Unranked::ChosenSeed,
            _ => Unranked::Lockstep,
        });
        rooms.push(as_json(&bench));
    }
    let lockstep = Some(Time::from_millis(250));
    let mut lobby = Bench::new("versus", |settings| RoomSettings {
        lockstep,
        seed: Some(7),
        bots: Some(1),
        ..settings
    });
    lobby.join(false);
    rooms.push(as_json(&lobby));
    let lines: Vec<_> = rooms.iter().map(Value::to_string).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FIXTURE);
    if !path.exists() {
        fs::write(path, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
}
