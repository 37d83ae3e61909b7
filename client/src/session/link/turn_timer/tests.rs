use super::*;
use crate::{
    connection::model::{
        Direction::{Down, Left, Right, Unspecified, Up},
        EntityKind,
    },
    session::testing::{board, entity, frame, open_board, snake},
};

const TURN: Duration = Duration::from_millis(100);

/// A timer, a clock, and the frame that a server would show.
struct Bench {
    timer: TurnTimer,
    now: Instant,
    frame: Frame,
}

impl Bench {
    fn new(phase: Phase) -> Self {
        let snakes = vec![snake(0, Right, &[55])];
        let frame = Frame { phase: phase.into(), ..frame(0, open_board(10), snakes) };
        let now = Instant::now();
        let solo = SoloMatch { frame: frame.clone(), interval: TURN, max_lead: 8 };
        let mut bench = Self { timer: TurnTimer::new(&solo, now), now, frame };
        assert_eq!(
            bench.timer.poll(now).unwrap().direction,
            None,
            "a stream opens with a sync request"
        );
        bench.timer.answered(&bench.frame, now);
        bench
    }

    fn press(&mut self, keys: &[Direction]) {
        keys.iter().for_each(|&key| self.timer.steer(key, self.now));
    }

    /// Lets time pass until a request is sent, and gives its key, or `None` for a sync request.
    fn send(&mut self) -> Option<Direction> {
        loop {
            self.now = self.now.max(self.timer.next_event());
            if let Some(request) = self.timer.poll(self.now) {
                return request.direction;
            }
        }
    }

    fn answer(&mut self, key: Option<Direction>, phase: Phase) {
        if let Some(key) = key {
            self.frame.turn += 1;
            self.frame.set_phase(phase);
            if key != Unspecified {
                self.frame.snakes[0].set_heading(key);
            }
        }
        self.timer.answered(&self.frame, self.now);
    }

    fn play(&mut self) -> Option<Direction> {
        let key = self.send();
        self.answer(key, Phase::Running);
        key
    }
}

fn turns_after(presses: &[Direction]) -> [Direction; 4] {
    let mut bench = Bench::new(Phase::Running);
    bench.press(presses);
    [(); 4].map(|()| bench.play().unwrap())
}

#[test]
fn only_sync_requests_are_sent_until_the_first_key_which_goes_at_once() {
    let mut bench = Bench::new(Phase::WaitingForKey);
    assert_eq!([bench.play(), bench.play()], [None, None]);
    let pressed = bench.now;
    bench.press(&[Right]);
    assert_eq!((bench.play(), bench.now), (Some(Right), pressed));
    assert_eq!((bench.play(), bench.now), (Some(Unspecified), pressed + TURN));
}

#[test]
fn quick_presses_take_a_turn_each() {
    assert_eq!(turns_after(&[Up, Left]), [Up, Left, Unspecified, Unspecified]);
    assert_eq!(turns_after(&[Up, Left, Down, Right]), [Up, Left, Down, Unspecified]);
}

#[test]
fn pressing_the_way_it_goes_delays_no_turn() {
    assert_eq!(turns_after(&[Right, Right, Up, Up])[..2], [Up, Unspecified]);
    assert_eq!(turns_after(&[Right, Up, Left, Down]), [Up, Left, Down, Unspecified]);
}

#[test]
fn a_key_counts_against_the_turn_in_flight_and_not_the_last_frame() {
    let mut bench = Bench::new(Phase::Running);
    bench.press(&[Up]);
    let in_flight = bench.send();
    bench.press(&[Right]);
    bench.answer(in_flight, Phase::Running);
    assert_eq!(bench.play(), Some(Right));
}

#[test]
fn a_pause_takes_no_keys_and_no_time() {
    let mut bench = Bench::new(Phase::Running);
    bench.timer.set_paused(true, bench.now);
    bench.press(&[Up]);
    assert!((0..200).all(|_| bench.play().is_none()));
    let resumed = bench.now;
    bench.timer.set_paused(false, resumed);
    assert_eq!((bench.play(), bench.now), (Some(Unspecified), resumed + TURN));
}

#[test]
fn small_delays_do_not_add_up_and_a_stall_brings_no_burst() {
    let mut bench = Bench::new(Phase::Running);
    let start = bench.now;
    bench.now += TURN + TURN / 10;
    bench.play();
    assert_eq!(bench.timer.next_event(), start + TURN * 2);
    bench.now = start + TURN * 30;
    bench.play();
    assert_eq!(bench.timer.next_event(), start + TURN * 30 + TURN * 3 / 4);
}

#[test]
fn keys_for_a_cleared_stage_do_not_start_the_next() {
    let mut bench = Bench::new(Phase::Running);
    bench.press(&[Up, Left]);
    let clearing = bench.send();
    bench.answer(clearing, Phase::WaitingForKey);
    bench.press(&[Down]);
    assert_eq!(bench.play(), None);
    bench.now += NEW_BOARD_INPUT_DELAY;
    bench.press(&[Down]);
    assert_eq!(bench.play(), Some(Down));
}

/// Sends turns without answering any, until a sync request goes in place of one.
fn turns_in_flight(bench: &mut Bench) -> usize {
    (0..).take_while(|_| bench.send().is_some()).count()
}

#[test]
fn the_clock_stops_when_the_window_is_full_or_an_answer_is_overdue() {
    let mut near = Bench::new(Phase::Running);
    assert_eq!((turns_in_flight(&mut near), near.timer.is_waiting()), (2, true));
    let mut far = Bench::new(Phase::Running);
    (0..3).for_each(|_| far.timer.round_trips.push(2.0));
    assert_eq!((turns_in_flight(&mut far), far.timer.is_waiting()), (8, true));
    far.answer(Some(Unspecified), Phase::Running);
    assert_eq!((far.timer.is_waiting(), far.timer.next_event()), (false, far.now + TURN));
}

#[test]
fn turns_in_flight_when_a_stage_ends_are_not_counted_on() {
    let mut bench = Bench::new(Phase::Running);
    let [clearing, _] = [bench.send(), bench.send()];
    bench.answer(clearing, Phase::WaitingForKey);
    assert!(!bench.timer.has_turns_in_flight());
    bench.now += NEW_BOARD_INPUT_DELAY;
    bench.answer(None, Phase::WaitingForKey);
    bench.press(&[Down]);
    let opening = bench.timer.poll(bench.now).unwrap();
    assert_eq!((opening.turn, opening.direction, opening.ahead), (1, Some(Down), false));
}

#[test]
fn a_first_key_that_the_server_ignores_does_not_cost_the_next() {
    let mut bench = Bench::new(Phase::WaitingForKey);
    bench.press(&[Left, Up]);
    assert_eq!([bench.send(), bench.send()], [Some(Left), Some(Up)]);
    bench.answer(None, Phase::WaitingForKey);
    let again = bench.timer.poll(bench.now).unwrap();
    assert_eq!((again.turn, again.direction, again.ahead), (0, Some(Up), false));
}

#[test]
fn a_new_stream_carries_the_turns_that_never_arrived_and_no_others() {
    let mut bench = Bench::new(Phase::Running);
    bench.press(&[Up, Left]);
    let [arrived, _] = [bench.send(), bench.send()];
    bench.timer.lose_stream();
    assert_eq!(bench.send(), None);
    bench.answer(arrived, Phase::Running);
    let resent = bench.timer.poll(bench.now).unwrap();
    assert_eq!((resent.turn, resent.direction), (1, Some(Left)));
    assert_eq!(bench.timer.poll(bench.now), None);
}

/// Sends a turn in which the snake enters a gate, and leaves that turn unanswered.
fn entering_a_gate() -> Bench {
    let mut bench = Bench::new(Phase::Running);
    bench.frame = frame(0, board(&["....", "...#", "...."]), vec![snake(0, Right, &[6])]);
    bench.frame.entities.push(entity(1, EntityKind::Gate, 7));
    bench.play();
    bench.send();
    bench
}

#[test]
fn no_key_gives_way_while_a_gate_hides_the_heading() {
    let mut bench = entering_a_gate();
    bench.press(&[Right, Up]);
    assert_eq!(bench.send(), Some(Right));
}

#[test]
fn a_key_gives_way_once_the_gate_has_turned_the_snake_in_its_direction() {
    let mut bench = entering_a_gate();
    bench.press(&[Up, Left]);
    bench.answer(Some(Up), Phase::Running);
    assert_eq!(bench.send(), Some(Left));
}
