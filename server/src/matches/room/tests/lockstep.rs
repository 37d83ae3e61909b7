//! Turns that pass when all have answered.

use snakepit_rules::Input;

use super::*;

const TIMEOUT: Time = Time::from_secs(2);

fn started(wanted_players: u8) -> (Bench, [MemberId; 2]) {
    let lockstep = Some(TIMEOUT);
    let mut bench = Bench::new("arena", |own| RoomSettings { wanted_players, lockstep, ..own });
    let players = [(); 2].map(|()| bench.join(false));
    bench.join(true);
    bench.act(players[0], Action::Start).unwrap();
    bench.wait(0.0);
    (bench, players)
}

/// Answers the frame of `turn`, and returns the room's turn afterwards.
fn answer(bench: &mut Bench, id: MemberId, turn: u32, in_order: bool) -> u32 {
    let press = Press { input: None, sequence: 0, turn: Some(turn), in_order };
    bench.act(id, Action::Press(press)).unwrap();
    bench.wait(0.0);
    bench.turn()
}

#[test]
fn a_turn_passes_with_the_last_answer_or_at_the_timeout() {
    let (mut bench, [ann, bo]) = started(2);
    assert_eq!([ann, bo].map(|id| answer(&mut bench, id, 0, false)), [0, 1]);
    assert_eq!(answer(&mut bench, ann, 1, false), 1);
    assert_eq!(answer(&mut bench, bo, 0, false), 1, "that answers an old frame");
    assert_eq!(answer(&mut bench, bo, 1, true), 1, "that is a person's key");
    bench.wait(1.9);
    assert_eq!(bench.turn(), 1);
    bench.wait(0.1);
    assert_eq!((bench.turn(), bench.room.next_event()), (2, Some(TIMEOUT * 2)));
}

#[test]
fn a_turn_waits_for_the_built_in_bots_but_not_for_one_who_is_out() {
    let (mut bench, [ann, bo]) = started(4);
    bench.act(bo, Action::Finish).unwrap();
    assert_eq!(answer(&mut bench, ann, 0, false), 0);
    bench.apply(Command::Plan(vec![Input::NONE; 4])).unwrap();
    bench.wait(0.0);
    assert_eq!(bench.turn(), 1);
}

/// Returns a refereed room whose match has two seats, and no members yet.
fn refereed() -> Bench {
    let mut bench = Bench::new("arena", |own| RoomSettings { lockstep: Some(TIMEOUT), ..own });
    let settings = bench.room.settings().clone();
    let setup = Setup { seats: 2, ..Setup::new(settings.mode) };
    let roster = [0, 1].map(crate::matches::bots::participant);
    let game = Match::start(&setup, &roster).unwrap();
    bench.room = Room::refereed(settings, Some(RoomMatch::new(0, game, &setup, &roster)), 1);
    bench
}

/// An answered room wakes its clock task at once, which would then never sleep.
#[test]
fn a_refereed_room_whose_bots_are_not_members_does_not_count_as_answered() {
    let bench = refereed();
    assert!(bench.room.is_running() && !bench.room.is_answered());
}

#[test]
fn members_who_leave_together_do_not_end_a_refereed_match() {
    let mut bench = refereed();
    let tokens = [Hashed::of("a"), Hashed::of("b")];
    for (token, seat) in tokens.into_iter().zip(0..) {
        bench.apply(Command::Seat(Newcomer { token, ..person("", "", 0) }, Some(seat))).unwrap();
    }
    bench.act(0, Action::FinishWith(tokens.into())).unwrap();
    bench.act(0, Action::Leave).unwrap();
    assert!(bench.room.is_running());
}
