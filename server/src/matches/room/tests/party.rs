//! A party's games, points, Ready and reactions, and the fast-forward.

use snakepit_rules::{Cause, Fate, Player, Strength};

use super::*;
use crate::matches::bots::Bots;

impl Bench {
    fn switch_to(&mut self, mode: &str) -> Result<()> {
        let game = Some(Bench::new(mode, |settings| settings).room.settings);
        self.change_as_host(Change { game, ..Change::default() })
    }

    fn start_running(&mut self) {
        self.act(self.room.host(), Action::Start).unwrap();
        self.seconds_until(RoomPhase::Running);
    }

    /// Plays a match without bots, which the players quit in this order.
    fn play(&mut self, last_first: &[MemberId]) {
        self.act(self.room.host(), Action::PlayAgain).unwrap();
        self.change_as_host(Change { bots: Some(0), ..Change::default() }).unwrap();
        self.start_running();
        last_first.iter().for_each(|&id| self.act(id, Action::Finish).unwrap());
    }

    fn points(&self) -> String {
        let standings = self.summary().evening.unwrap().standings.into_iter();
        Vec::from_iter(standings.map(|own| format!("{} {}", own.name, own.points))).join(", ")
    }

    /// Plays the next turn, with the moves that the built-in bots choose.
    fn turn_with(&mut self, bots: &mut Bots) {
        let plans = bots.choose(&self.room.current_match().unwrap().scene());
        self.apply(Command::Plan(plans)).unwrap();
        self.now = self.room.next_event().unwrap();
        self.apply(Command::Clock).unwrap();
    }
}

#[test]
fn everybody_comes_along_and_those_without_a_seat_play_first_next_time() {
    let (mut bench, people @ [ann, bo, ..]) = Bench::party::<5>("arena");
    let change = Change { goal: Some(5), ..Change::default() };
    assert_eq!(bench.act(bo, Action::Change(change.into())), Err(Error::OnlyHostChanges));
    bench.switch_to("bomber").unwrap();
    let mut benched = Vec::new();
    for _ in people {
        bench.start_running();
        assert_eq!(bench.switch_to("arena"), Err(Error::OnlyBetweenMatches));
        let watcher = bench.restored().summary().bench.remove(0);
        assert!(watcher.plays_next);
        benched.push(watcher.member);
        people.iter().for_each(|&id| _ = bench.act(id, Action::Finish));
        bench.act(ann, Action::PlayAgain).unwrap();
    }
    benched.sort_unstable();
    assert_eq!(benched, people);
}

#[test]
fn points_add_up_across_games_to_a_podium_and_then_start_again() {
    let (mut bench, [ann, bo, cy]) = Bench::party("arena");
    bench.change_as_host(Change { goal: Some(4), ..Change::default() }).unwrap();
    bench.play(&[ann, bo, cy]);
    assert_eq!(bench.points(), "Cy 3, Bo 1, Ann 0");
    assert!(!bench.room.evening.is_over());

    bench.switch_to("versus").unwrap();
    assert_eq!(bench.summary().phase, RoomPhase::Waiting);
    bench.play(&[cy, ann]);
    assert_eq!(bench.restored().points(), "Bo 4, Cy 3, Ann 1");
    assert!(bench.restored().room.evening.is_over());

    bench.play(&[bo, cy]);
    assert_eq!(bench.points(), "Ann 3, Cy 1, Bo 0");
    assert_eq!((bench.room.evening.goal, bench.room.evening.matches), (4, 1));
}

#[test]
fn a_member_who_leaves_and_returns_has_the_points_still() {
    let (mut bench, [ann, bo]) = Bench::party("versus");
    bench.play(&[ann]);
    bench.act(bo, Action::Leave).unwrap();
    let again = bench.enter(person("Bo", "Bo", 0)).unwrap();
    assert_eq!(bench.points(), "Bo 2, Ann 0");
    assert_eq!(bench.summary().evening.unwrap().standings[0].member, Some(again));
}

#[test]
fn bots_count_only_when_a_person_plays_alone_and_play_again_keeps_the_room() {
    let (mut bench, [ann]) = Bench::party("arena");
    bench.start_running();
    assert_eq!(bench.act(ann, Action::PlayAgain), Err(Error::MatchRunning));
    bench.act(ann, Action::Finish).unwrap();
    bench.act(ann, Action::PlayAgain).unwrap();
    assert_eq!(bench.summary().phase, RoomPhase::Waiting);
    assert_eq!(bench.points(), "Boa 1, Cobra 1, Diamondback 1, Ann 0");

    let (mut bench, [ann, bo]) = Bench::party("arena");
    bench.start_running();
    bench.act(ann, Action::Finish).unwrap();
    assert_eq!(bench.act(ann, Action::PlayAgain), Err(Error::MatchRunning));
    bench.act(bo, Action::Finish).unwrap();
    bench.act(ann, Action::PlayAgain).unwrap();
    assert_eq!(bench.points(), "Bo 1, Ann 0");
}

#[test]
fn a_match_that_the_server_cuts_short_earns_nothing() {
    let (mut bench, [ann, ..]) = Bench::party::<3>("arena");
    bench.play(&[ann]);
    bench.apply(Command::Fail(Error::Panicked)).unwrap();
    assert_eq!(bench.points(), "Ann 0, Bo 0, Cy 0");
}

#[test]
fn team_mates_get_the_same_and_in_bomber_everyone_who_got_out_gets_two() {
    let player = |(team, place, won)| {
        let fate = Some(Fate { cause: Cause::Finished, turn: 1, by_seat: None, won });
        Player { team, place, fate, ..Player::default() }
    };
    let points = |players: [_; 4], is_contest| {
        let seats = [0, 1, 2, 3];
        seats.map(|seat| evening::points(&players.map(player), seat, &seats, is_contest))
    };
    assert_eq!(
        points([(1, 1, true), (2, 2, false), (1, 4, false), (2, 2, false)], true),
        [3, 0, 3, 0]
    );
    assert_eq!(
        points([(0, 1, false), (0, 1, false), (0, 3, false), (0, 4, false)], true),
        [2, 2, 1, 0]
    );
    assert_eq!(
        points([(0, 0, true), (0, 0, false), (0, 0, true), (0, 0, false)], false),
        [2, 0, 2, 0]
    );
}

#[test]
fn a_match_starts_when_all_connected_people_are_ready() {
    let (mut bench, [ann]) = Bench::party("arena");
    bench.act(ann, Action::SetReady(true)).unwrap();
    bench.wait(60.0);
    let [bo, cy] = [(); 2].map(|()| bench.join(false));
    bench.join_as(false, true).unwrap();
    bench.act(bo, Action::SetReady(true)).unwrap();
    bench.wait(60.0);
    bench.change_as_host(Change { held: Some(true), ..Change::default() }).unwrap();
    bench.act(cy, Action::Detach).unwrap();
    bench.wait(1.0);
    assert_eq!(bench.summary().phase, RoomPhase::Waiting);

    bench.change_as_host(Change { held: Some(false), ..Change::default() }).unwrap();
    bench.wait(0.0);
    assert_eq!(bench.summary().phase, RoomPhase::Countdown);
    assert!(bench.summary().seats.iter().all(|seat| !seat.ready));
    assert_eq!(bench.act(ann, Action::SetReady(true)), Err(Error::MatchBegun));
}

#[test]
fn reactions_are_rate_limited_and_change_nothing_that_is_stored() {
    let (mut bench, [ann, bo]) = Bench::party("arena");
    let revision = bench.room.revision();
    let allowed = |bench: &mut Bench, id| {
        (0..10).filter(|_| bench.act(id, Action::React(Reaction::Wow)).is_ok()).count()
    };
    assert_eq!((allowed(&mut bench, ann), allowed(&mut bench, bo)), (3, 3));
    for _ in 0..40 {
        bench.wait(1.0);
        assert_eq!(allowed(&mut bench, ann), 1);
    }
    let reactions = bench.room.reactions();
    assert_eq!((reactions.after(0).count(), reactions.after(44).count()), (32, 2));
    assert_eq!(bench.room.revision(), revision);
}

#[test]
fn a_fast_forward_changes_neither_the_recording_nor_the_pace() {
    let play = |lockstep| {
        let mut bench = Bench::new("versus", |settings| RoomSettings { lockstep, ..settings });
        let ann = bench.join(false);
        bench.act(ann, Action::Start).unwrap();
        bench.wait(0.0);
        let seats = (1..4).map(|seat| (seat, Strength::Hard));
        let mut bots = Bots::new(bench.room.settings().mode, 1, seats);
        let mut fast_turns = 0;
        while bench.summary().phase != RoomPhase::Stopped {
            let person = bench.room.current_match().unwrap().game.game().player(0);
            let is_fast = bench.room.is_fast_forwarding();
            assert!(!is_fast || person.knockout.is_some());
            fast_turns += u32::from(is_fast);
            let input = Some(snakepit_rules::Input::ACTION);
            let press = Press { input, sequence: 0, turn: None, in_order: true };
            bench.act(ann, Action::Press(press)).unwrap();
            bench.turn_with(&mut bots);
        }
        (bench, fast_turns)
    };
    let (fast, fast_turns) = play(None);
    let (plain, none) = play(Some(fast.room.settings().interval));
    assert!(fast_turns > fast.turn() / 2 && none == 0, "{fast_turns} of {}", fast.turn());
    assert!(fast.now < plain.now * 2 / 3);
    assert_eq!(fast.results[0].results.recording, plain.results[0].results.recording);
    assert_eq!(fast.results[0].results.seats[0].pace, None);
}

#[test]
fn a_match_of_bots_is_not_fast_forwarded() {
    let mut bench = Bench::arena();
    bench.join(true);
    bench.start_running();
    assert!(!bench.room.is_fast_forwarding());
}
