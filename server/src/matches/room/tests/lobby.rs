//! Waiting, hosts, bets and endings.

use snakepit_rules::Cause;

use super::*;
use crate::results::Unranked;

#[test]
fn a_lone_player_waits_30_s_and_then_3_s_with_bots_on_the_other_seats() {
    let mut bench = Bench::arena();
    bench.join(false);
    assert_eq!(bench.seconds_until(RoomPhase::Countdown), 30.0);
    let bots: Vec<_> = bench.summary().seats.iter().map(|seat| seat.player.bot).collect();
    assert_eq!(bots, [false, true, true, true]);
    assert_eq!(bench.seconds_until(RoomPhase::Running), 3.0);
}

#[test]
fn the_wanted_players_start_a_wait_of_5_s_in_which_more_may_come() {
    let mut bench = Bench::arena();
    for (seconds, arrivals) in [(0.0, 1), (7.0, 3), (2.0, 1)] {
        bench.wait(seconds);
        (0..arrivals).for_each(|_| _ = bench.join(false));
    }
    assert_eq!(bench.seconds_until(RoomPhase::Countdown), 3.0);
    assert_eq!(bench.summary().seats.len(), 5);
}

#[test]
fn the_short_wait_is_called_off_when_a_wanted_player_leaves() {
    let mut bench = Bench::arena();
    let [.., leaver] = [(); 4].map(|()| bench.join(false));
    bench.wait(4.0);
    bench.act(leaver, Action::Leave).unwrap();
    assert_eq!(bench.seconds_until(RoomPhase::Countdown), 26.0);
}

#[test]
fn a_spectator_gets_10_s_to_bet_and_is_paid_by_the_outcome() {
    let mut bench = Bench::new("arena", |settings| RoomSettings { wanted_players: 2, ..settings });
    let [host, loser, right, wrong] =
        [false, false, true, true].map(|spectator| bench.join(spectator));
    bench.act(host, Action::Start).unwrap();
    bench.act(right, Action::Bet { seat: 0, stake: 40 }).unwrap();
    bench.act(wrong, Action::Bet { seat: 1, stake: 40 }).unwrap();
    assert_eq!(bench.seconds_until(RoomPhase::Running), 10.0);
    bench.act(loser, Action::Finish).unwrap();
    assert_eq!([right, wrong].map(|id| bench.room.member(id).unwrap().purse.balance), [140, 60]);
}

#[test]
fn a_seat_is_held_for_15_s_and_an_empty_room_goes_away() {
    let mut bench = Bench::arena();
    let host = bench.join(false);
    bench.act(host, Action::Detach).unwrap();
    bench.wait(14.9);
    assert!(bench.room.member(host).is_ok());
    bench.wait(0.2);
    assert_eq!(bench.room.closed(), Some(&Error::UnknownRoomToken));
}

#[test]
fn at_shutdown_the_players_get_their_results_together_and_a_spectator_the_stake() {
    let mut bench = Bench::arena();
    let [host, _, spectator] = [false, false, true].map(|spectator| bench.join(spectator));
    bench.act(host, Action::Start).unwrap();
    bench.act(spectator, Action::Bet { seat: 1, stake: 40 }).unwrap();
    bench.apply(Command::Close(Error::ShuttingDown)).unwrap();
    let [results] = &bench.results[..] else { panic!("they came apart") };
    assert_eq!(results.members.len(), 2);
    assert_eq!(results.last_scene.players[0].fate.unwrap().cause, Cause::ServerStopped);
    assert_eq!(bench.summary().stop_reason, Some(Error::ShuttingDown));
    assert_eq!(bench.room.member(spectator).unwrap().purse.balance, 100);
}

#[test]
fn a_person_inherits_the_room_before_a_bot_that_came_earlier() {
    let mut bench = Bench::arena();
    let [host, _, person] = [false, true, false].map(|bot| bench.join_as(false, bot).unwrap());
    bench.act(host, Action::Leave).unwrap();
    assert_eq!(bench.room.host(), person);
}

#[test]
fn quitting_in_the_countdown_is_not_ranked_and_no_spectator_restarts_the_room() {
    let mut bench = Bench::arena();
    let [host, spectator] = [false, true].map(|spectator| bench.join(spectator));
    bench.act(host, Action::Start).unwrap();
    bench.act(host, Action::Finish).unwrap();
    assert_eq!(bench.results[0].results.seats[0].unranked, Some(Unranked::NoPoints));
    assert_eq!(bench.act(spectator, Action::PlayAgain), Err(Error::OnlyPlayersRestart));
}
