//! What a host can do, and nobody else.

use snakepit_rules::MODES;

use super::*;
use crate::results::{SeatResult, Unranked};

impl Bench {
    pub(super) fn change(&mut self, id: MemberId, change: Change) -> Result<()> {
        self.act(id, Action::Change(change.into()))
    }

    /// Returns a room whose match has stopped, and its players. The first player is the host.
    fn after_a_match<const N: usize>() -> (Self, [MemberId; N]) {
        let mut bench = Self::arena();
        let players = [(); N].map(|()| bench.join(false));
        bench.seconds_until(RoomPhase::Stopped);
        (bench, players)
    }
}

fn held(held: bool) -> Change {
    Change { held: Some(held), ..Change::default() }
}

fn bots(bots: u32) -> Change {
    Change { bots: Some(bots), ..Change::default() }
}

#[test]
fn one_who_is_removed_stays_out_and_a_classmate_of_a_private_room_does_not() {
    for private in [false, true] {
        let mut bench = Bench::new("arena", |settings| RoomSettings { private, ..settings });
        let [host, pest] = ["Ann", "Pest"].map(|name| bench.enter(person(name, name, 1)).unwrap());
        assert_eq!(bench.act(pest, Action::Remove(host)), Err(Error::OnlyHostRemoves));
        assert_eq!(bench.act(host, Action::Remove(host)), Err(Error::HostRemovesSelf));
        bench.act(host, Action::Remove(pest)).unwrap();
        assert_eq!(bench.act(host, Action::Remove(pest)), Err(Error::UnknownMember));
        assert_eq!(
            (bench.room.why_gone(pest), bench.names()),
            (Error::Removed, vec!["Ann".into()])
        );

        let watching = Newcomer { spectator: true, ..person("", "Pest", 2) };
        for disguise in [person("Nice", "Pest", 2), person("PEST", "new", 1), watching] {
            assert_eq!(bench.enter(disguise), Err(Error::Removed));
        }
        assert_eq!(bench.enter(person("Cy", "Cy", 1)).is_ok(), private);
        bench.enter(person("Pest", "other", 3)).unwrap();
    }
}

#[test]
fn a_held_room_starts_when_the_host_says_so_or_leaves() {
    let mut bench = Bench::arena();
    let [host, heir, ..] = [(); 4].map(|()| bench.join(false));
    assert_eq!(bench.change(heir, held(true)), Err(Error::OnlyHostChanges));
    bench.change(host, held(true)).unwrap();
    bench.wait(600.0);
    assert!(bench.room.is_waiting() && !bench.room.takes_quick_joins());
    bench.change(host, held(false)).unwrap();
    assert_eq!(bench.summary().starts_in, Some(Time::from_secs(5)));

    bench.change(host, held(true)).unwrap();
    bench.wait(600.0);
    bench.act(host, Action::Leave).unwrap();
    assert_eq!((bench.room.host(), bench.seconds_until(RoomPhase::Countdown)), (heir, 30.0));
}

#[test]
fn a_newcomer_does_not_take_the_room_from_a_person() {
    let mut bench = Bench::arena();
    let [host, spectator] = [false, true].map(|watches| bench.join(watches));
    bench.act(host, Action::Leave).unwrap();
    bench.join(false);
    assert_eq!(bench.room.host(), spectator);
}

#[test]
fn the_host_sets_the_number_of_bots_and_they_make_way_for_people() {
    let mut bench = Bench::new("versus", |settings| settings);
    let host = bench.join(false);
    bench.change(host, bots(0)).unwrap();
    bench.wait(600.0);
    assert_eq!(bench.act(host, Action::Start), Err(Error::TooFewPlayers { min: 2 }));
    assert_eq!(bench.change(host, bots(8)), Err(Error::TooManyBots { seats: 8 }));
    bench.change(host, bots(7)).unwrap();
    bench.join(false);
    bench.act(host, Action::Start).unwrap();
    assert_eq!(bench.summary().seats.iter().filter(|seat| seat.player.bot).count(), 6);
    assert_eq!(bench.change(host, bots(1)), Err(Error::OnlyBetweenMatches));
}

#[test]
fn only_the_host_restarts_while_others_watch_the_end() {
    let (mut bench, [host, second, third]) = Bench::after_a_match();
    bench.act(second, Action::PlayAgain).unwrap();
    bench.act(third, Action::PlayAgain).unwrap();
    bench.wait(19.0);
    let summary = bench.summary();
    assert_eq!(summary.phase, RoomPhase::Stopped);
    assert!(summary.seats.iter().map(|seat| seat.ready).eq([false, true, true, false]));
    bench.act(host, Action::PlayAgain).unwrap();
    assert!(bench.room.is_waiting() && bench.summary().seats.iter().all(|seat| !seat.ready));
}

#[test]
fn a_player_need_not_wait_for_a_host_who_is_away_or_idle() {
    let (mut bench, [host, second]) = Bench::after_a_match();
    bench.act(host, Action::Detach).unwrap();
    bench.act(second, Action::PlayAgain).unwrap();
    assert!(bench.room.is_waiting());

    let (mut bench, [_, second]) = Bench::after_a_match();
    bench.act(second, Action::PlayAgain).unwrap();
    assert_eq!(bench.seconds_until(RoomPhase::Waiting), 20.0);
}

#[test]
fn a_removal_earns_nobody_a_rank_or_a_bet_and_spares_the_results_before_it() {
    for mode in MODES.iter().filter(|mode| mode.seats.max > 1) {
        let mut bench =
            Bench::new(mode.id, |settings| RoomSettings { wanted_players: 3, ..settings });
        let [host, quitter, rival, punter] =
            [false, false, false, true].map(|watches| bench.join(watches));
        bench.seconds_until(RoomPhase::Countdown);
        let bet = bench.act(punter, Action::Bet { seat: 0, stake: 40 });
        assert_eq!(bet.is_ok(), mode.contest);
        bench.seconds_until(RoomPhase::Running);
        bench.act(quitter, Action::Finish).unwrap();
        bench.act(host, Action::Remove(quitter)).unwrap();
        assert_eq!(bench.room.current_match().unwrap().unranked, None, "that one was out already");

        bench.act(host, Action::Remove(rival)).unwrap();
        let mut later = bench.restored();
        later.act(host, Action::Finish).unwrap();
        let results = bench
            .results
            .iter()
            .chain(&later.results)
            .flat_map(|ended| ended.members.iter().zip(&ended.results.seats));
        let is_void = |own: &SeatResult| own.unranked == Some(Unranked::AfterRemoval);
        let void: Vec<_> = results.map(|(&member, own)| (member, is_void(own))).collect();
        assert_eq!(void, [(quitter, false), (rival, false), (host, true)], "{}", mode.id);
        assert_eq!(later.room.member(punter).unwrap().purse.balance, 100);
    }
}

#[test]
fn a_removal_in_the_countdown_costs_the_others_no_rank() {
    let mut bench = Bench::arena();
    let [host, pest, _] = [(); 3].map(|()| bench.join(false));
    bench.act(host, Action::Start).unwrap();
    bench.act(host, Action::Remove(pest)).unwrap();
    assert!(bench.room.is_waiting() && bench.summary().called_off);
    bench.seconds_until(RoomPhase::Running);
    assert_eq!(bench.room.current_match().unwrap().unranked, None);
}
