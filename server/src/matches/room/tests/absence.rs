//! Rooms whose people sleep for a long time.

use super::*;

const MINUTE: f64 = 60.0;

#[test]
fn a_party_waits_for_half_an_hour_and_never_starts_by_itself() {
    let (mut bench, [ann]) = Bench::party("arena");
    bench.wait(60.0 * MINUTE);
    bench.act(ann, Action::Detach).unwrap();
    bench.wait(29.0 * MINUTE);
    let mut bench = bench.restored();
    bench.wait(0.9 * MINUTE);
    assert_eq!((bench.room.closed(), bench.room.match_number()), (None, 0));
    bench.wait(0.2 * MINUTE);
    assert!(bench.room.closed().is_some());
}

#[test]
fn a_private_rooms_timer_stops_while_everybody_is_away() {
    let mut bench = Bench::new("arena", |settings| RoomSettings { private: true, ..settings });
    let ann = bench.join(false);
    bench.act(ann, Action::Detach).unwrap();
    bench.wait(16.0);
    bench.wait(10.0 * MINUTE);
    bench.act(ann, Action::Attach).unwrap();
    assert_eq!(bench.seconds_until(RoomPhase::Countdown), 30.0);
}

#[test]
fn the_others_play_on_and_the_host_comes_back_to_a_locked_room() {
    let (mut bench, [ann, bo, _]) = Bench::party("arena");
    bench.change_as_host(Change { locked: Some(true), ..Change::default() }).unwrap();
    bench.act(ann, Action::Detach).unwrap();
    bench.wait(15.0);
    assert_eq!((bench.room.host(), bench.names()), (bo, vec!["Bo".into(), "Cy".into()]));
    assert_eq!(bench.restored().room.host(), bo);
    assert_eq!(bench.act(bo, Action::Remove(ann)), Err(Error::OnlyHostRemoves));
    bench.act(bo, Action::Start).unwrap();

    bench.act(ann, Action::Attach).unwrap();
    assert_eq!((bench.room.host(), bench.room.seat_of(ann)), (ann, None));
    let waiting = &bench.summary().bench[0];
    assert_eq!((waiting.member, waiting.plays_next, waiting.away), (ann, true, false));
}

#[test]
fn a_bot_leaves_when_its_seat_hold_expires() {
    let (mut bench, [_]) = Bench::party("arena");
    let bot = bench.join_as(false, true).unwrap();
    bench.act(bot, Action::Detach).unwrap();
    bench.wait(15.0);
    assert!(bench.room.member(bot).is_err());
}

#[test]
fn only_so_many_members_can_be_away() {
    let (mut bench, [ann]) = Bench::party("arena");
    bench.act(ann, Action::Detach).unwrap();
    for _ in 0..50 {
        bench.get_ticket(person("", "", 0)).unwrap();
        bench.wait(15.0);
    }
    assert_eq!(bench.room.members().len(), 32);
    assert!(bench.room.member(ann).is_ok());
}

/// Returns a match against bots, whose only person has lost the stream at turn 1.
fn dropped_among_bots() -> (Bench, MemberId) {
    let (mut bench, [ann]) = Bench::party("arena");
    bench.act(ann, Action::Start).unwrap();
    bench.seconds_until(RoomPhase::Running);
    bench.act(ann, Action::Detach).unwrap();
    (bench, ann)
}

#[test]
fn a_match_against_bots_is_still_there_after_an_hour_and_a_restart() {
    let (mut bench, ann) = dropped_among_bots();
    bench.wait(30.0 * MINUTE);
    let mut bench = bench.restored();
    bench.wait(35.0 * MINUTE);
    bench.act(ann, Action::Attach).unwrap();
    assert_eq!((bench.summary().paused, bench.turn(), bench.results.len()), (true, 1, 0));
    let token = bench.room.member(ann).unwrap().token;
    bench.act(ann, Action::Pause(false, vec![token])).unwrap();
    bench.wait(0.5);
    assert!(bench.turn() > 1);
}

#[test]
fn a_pause_ends_in_time_and_keeps_no_latecomer_waiting() {
    let (mut bench, _) = dropped_among_bots();
    bench.wait(121.0 * MINUTE);
    assert_eq!((bench.results.len(), bench.room.closed().is_some()), (1, true));

    let (mut bench, _) = dropped_among_bots();
    let bo = bench.join(false);
    bench.wait(15.0);
    assert_eq!((bench.summary().paused, bench.room.host()), (false, bo));
}

#[test]
fn a_solo_game_whose_player_may_sleep_is_put_aside_without_a_result() {
    for mode in ["classic", "bomber"] {
        let mut bench = Bench::alone(mode);
        bench.act(0, Action::AllowSleep).unwrap();
        bench.act(0, Action::Detach).unwrap();
        bench.wait(5.0 * MINUTE);
        assert!(bench.room.closed().is_some() && bench.room.can_be_restored());
        assert!(bench.results.is_empty());
    }
}
