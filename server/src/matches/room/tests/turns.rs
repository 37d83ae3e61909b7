//! Turns on both clocks.

use snakepit_rules::{Cause, Direction, Input};

use super::*;

fn press(turn: u32, input: Option<Input>) -> Action {
    Action::Press(Press { input, sequence: 1, turn: Some(turn), in_order: false })
}

fn step(turn: u32, ahead: bool) -> Action {
    Action::Step(Turn { turn, input: Direction::Up.into(), ahead })
}

#[test]
fn a_stall_is_followed_by_one_turn_and_not_by_a_burst() {
    let mut bench = Bench::alone("bomber");
    bench.wait(0.04);
    bench.now += Time::from_secs(5);
    bench.wait(0.01);
    assert_eq!(bench.turn(), 2);
}

#[test]
fn a_game_played_alone_stands_still_from_a_dropped_stream_until_it_is_resumed() {
    let mut bench = Bench::alone("bomber");
    bench.wait(0.11);
    for action in [Action::Detach, Action::Attach] {
        bench.act(0, action).unwrap();
        bench.wait(60.0);
    }
    assert_eq!((bench.turn(), bench.summary().paused), (3, true));
    bench.act(0, Action::Pause(false, Vec::new())).unwrap();
    bench.wait(0.11);
    assert_eq!(bench.turn(), 6);
}

#[test]
fn a_solo_game_is_abandoned_after_the_same_idle_time_on_both_clocks() {
    for mode in ["classic", "bomber"] {
        let mut bench = Bench::alone(mode);
        bench.act(0, Action::Detach).unwrap();
        bench.wait(299.0);
        assert!(bench.results.is_empty());
        bench.wait(2.0);
        assert_eq!(bench.results[0].last_scene.players[0].fate.unwrap().cause, Cause::Abandoned);
    }
}

#[test]
fn an_input_is_told_how_early_it_came_and_one_too_far_ahead_is_refused() {
    let mut bench = Bench::arena();
    let host = bench.join(false);
    bench.act(host, Action::Start).unwrap();
    bench.wait(3.1);
    assert_eq!(bench.turn(), 1);
    [0, 1, 3].into_iter().for_each(|turn| bench.act(host, press(turn, None)).unwrap());
    let early: Vec<_> = bench.timings.iter().map(|timing| timing.early_micros).collect();
    assert_eq!(early, [-100_000, 200_000, 800_000]);
    assert_eq!(bench.act(host, press(9, Some(Input::NONE))), Ok(()));
    let refusal = Error::TurnTooFarAhead { present: 1, given: 10, limit: 8 };
    assert_eq!(bench.act(host, press(10, Some(Input::NONE))), Err(refusal));
}

#[test]
fn a_turn_sent_ahead_starts_no_board_and_is_no_error() {
    let mut bench = Bench::alone("classic");
    let mut turn_after = |action| bench.act(0, action).map(|()| bench.turn());
    assert_eq!(turn_after(step(0, true)), Ok(0));
    assert_eq!(turn_after(step(1, true)), Ok(0));
    assert_eq!(turn_after(step(0, false)), Ok(1));
    assert_eq!(turn_after(step(1, true)), Ok(2));
    assert_eq!(turn_after(step(1, false)), Ok(2));
    assert_eq!(turn_after(step(5, false)), Err(Error::WrongTurn { present: 2, given: 5 }));
}

#[test]
fn a_private_room_pauses_for_whoever_holds_every_seat() {
    let pause = |ids: &[MemberId]| {
        Action::Pause(true, ids.iter().map(|id| Hashed::of(id.to_le_bytes())).collect())
    };
    let [mut public, mut private] = [false, true].map(|private| {
        let mut bench = Bench::new("arena", |settings| RoomSettings { private, ..settings });
        let [host, ..] = [false, false, true].map(|spectator| bench.join(spectator));
        bench.act(host, Action::Start).unwrap();
        bench.seconds_until(RoomPhase::Running);
        bench
    });
    assert_eq!(public.act(0, pause(&[0, 1])), Err(Error::PauseNeedsAlone));
    assert_eq!(private.act(0, pause(&[0, 2])), Err(Error::PauseNeedsAlone));

    private.act(0, pause(&[0, 1])).unwrap();
    let turn = private.turn();
    private.act(2, Action::Detach).unwrap();
    private.wait(5.0);
    assert_eq!((private.turn(), private.summary().tokens_to_pause), (turn, 2));
    private.act(1, Action::Leave).unwrap();
    private.wait(1.0);
    assert!(private.turn() > turn, "one who leaves ends the pause");
}
