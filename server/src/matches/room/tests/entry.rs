//! Names, held seats, and the seats of one address.

use super::*;

#[test]
fn names_that_look_alike_get_a_number_that_stays_and_results_have_them_as_typed() {
    let mut bench = Bench::arena();
    let typed = ["Mira", "Mira", "Mi\u{200B}ra", "Mira 2"];
    let [first, second, ..] = typed.map(|name| bench.enter(person(name, "", 0)).unwrap());
    assert_eq!(bench.names(), ["Mira", "Mira 2", "Mi\u{200B}ra 3", "Mira 2 2"]);
    bench.act(first, Action::Leave).unwrap();
    bench.act(second, Action::Start).unwrap();
    assert_eq!(bench.names(), ["Mira 2", "Mi\u{200B}ra 3", "Mira 2 2", "Diamondback"]);
    bench.apply(Command::Fail(Error::ShuttingDown)).unwrap();
    let stored: Vec<_> = bench.results[0].results.seats.iter().map(|seat| &seat.name).collect();
    assert_eq!(stored, typed[1..]);
}

#[test]
fn nobody_passes_for_a_bot_or_a_nameless_player() {
    let mut bench = Bench::arena();
    let [host, ..] =
        ["", "player_0", "Diamondback"].map(|name| bench.enter(person(name, "", 0)).unwrap());
    bench.act(host, Action::Start).unwrap();
    assert_eq!(bench.names(), ["Player_0 2", "player_0", "Diamondback", "Diamondback 2"]);
}

#[test]
fn a_key_gets_its_dropped_seat_back_even_in_a_locked_room() {
    let mut bench = Bench::arena();
    let [host, bo] = ["a", "b"].map(|key| bench.enter(person(key, key, 1)).unwrap());
    bench.change(host, Change { locked: Some(true), ..Change::default() }).unwrap();
    bench.act(host, Action::Start).unwrap();
    let old_token = bench.room.member(bo).unwrap().token;
    bench.act(bo, Action::Detach).unwrap();
    assert_eq!(bench.enter(person("b", "c", 1)), Err(Error::RoomLocked));
    assert_eq!(bench.enter(person("b", "b", 2)), Ok(bo));
    assert_eq!(bench.room.seat_of(bo), Some(1));
    assert_ne!(bench.room.member(bo).unwrap().token, old_token);
}

#[test]
fn windows_and_people_on_one_key_get_a_seat_each_and_their_own_back() {
    let mut bench = Bench::arena();
    let live = bench.enter(person("Ann", "a", 0)).unwrap();
    let tickets = ["Ann", "Ann", "Bo"].map(|name| bench.get_ticket(person(name, "a", 0)).unwrap());
    assert_eq!((live, tickets), (0, [1, 2, 3]));
    for id in [2, 3] {
        bench.act(id, Action::Attach).unwrap();
        bench.act(id, Action::Detach).unwrap();
    }
    let again = ["Bo", "Ann", "Ann"].map(|name| bench.get_ticket(person(name, "a", 0)).unwrap());
    assert_eq!(again, [3, 2, 4]);
    bench.wait(3.0);
    assert_eq!(bench.enter(person("Ann", "a", 0)), Ok(1), "its window died before it attended");
}

#[test]
fn one_address_never_has_all_seats_of_a_public_room() {
    for (mode, private, address, expected) in [
        ("arena", false, 1, 13),
        ("versus", false, 1, 4),
        ("bomber", false, 1, 3),
        ("arena", true, 1, 26),
        ("arena", false, 0, 26),
    ] {
        let mut bench = Bench::new(mode, |settings| RoomSettings { private, ..settings });
        let seated = (0..30).filter(|_| bench.enter(person("", "", address)).is_ok()).count();
        assert_eq!(seated, expected, "{mode}");
        assert_eq!(bench.enter(person("", "", 2)).is_ok(), expected < 26);
    }
}

#[test]
fn the_room_waits_again_and_returns_the_stakes_if_the_only_opponent_quits_in_the_countdown() {
    for (mode, way_out) in [("arena", Action::Leave), ("versus", Action::Finish)] {
        let mut bench = Bench::new(mode, |settings| RoomSettings { wanted_players: 2, ..settings });
        let [host, quitter, spectator] = [false, false, true].map(|watches| bench.join(watches));
        bench.act(host, Action::Start).unwrap();
        bench.act(spectator, Action::Bet { seat: 0, stake: 40 }).unwrap();
        bench.act(quitter, way_out).unwrap();

        let summary = bench.summary();
        assert_eq!((summary.phase, summary.called_off), (RoomPhase::Waiting, true));
        assert_eq!(bench.room.member(spectator).unwrap().purse.balance, 100);
        let results: Vec<_> = bench
            .results
            .iter()
            .flat_map(|ended| ended.members.iter().zip(&ended.results.seats))
            .collect();
        assert!(
            matches!(results[..], [(&member, only)] if member == quitter && only.unranked.is_some())
        );
        bench.seconds_until(RoomPhase::Running);
        assert!(!bench.summary().called_off);
    }
}

#[test]
fn a_countdown_goes_on_while_two_sides_are_left() {
    let mut bench = Bench::new("arena", |settings| RoomSettings { wanted_players: 3, ..settings });
    let [host, second, third] = [(); 3].map(|()| bench.join(false));
    bench.act(host, Action::Start).unwrap();
    bench.act(second, Action::Leave).unwrap();
    assert_eq!(bench.summary().phase, RoomPhase::Countdown);
    bench.act(third, Action::Leave).unwrap();
    assert_eq!(bench.summary().phase, RoomPhase::Waiting);
}
