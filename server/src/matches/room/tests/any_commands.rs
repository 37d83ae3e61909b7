//! Any commands in any order, in every mode.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use snakepit_rules::{Direction, Input, MODES};

use super::*;

#[derive(Clone, Debug)]
enum Event {
    Join {
        spectator: bool,
        bot: bool,
        who: u8,
    },
    /// An action by the member at this index, or by a stranger. Its turn is relative to the current
    /// turn.
    Act(usize, Action),
    Wait(u64),
    Plan(Vec<Input>),
    /// A match that nobody asked for.
    Begin,
    Fail,
    Break,
    Close,
}

fn input() -> impl Strategy<Value = Input> {
    (0..6_usize).prop_map(|key| match key {
        5 => Input::ACTION,
        way => Direction::ALL.get(way).copied().into(),
    })
}

fn action() -> impl Strategy<Value = Action> {
    let turn = || prop_oneof![8 => 0..12_u32, 1 => Just(u32::MAX)];
    let plain = [
        Action::Attach,
        Action::Detach,
        Action::Leave,
        Action::Finish,
        Action::FinishWith((0..3_u64).map(|id| Hashed::of(id.to_le_bytes())).collect()),
        Action::Abandon,
        Action::Look,
    ];
    prop_oneof![
        3 => prop::sample::select(Vec::from(plain)),
        3 => prop::sample::select(vec![Action::Start, Action::PlayAgain, Action::Attach]),
        1 => any::<bool>().prop_map(|paused| Action::Pause(paused, Vec::new())),
        1 => any::<[u8; 32]>().prop_map(|token| Action::Rekey(Hashed(token))),
        1 => (0..6_u64).prop_map(Action::Remove),
        2 => prop::bool::weighted(0.8).prop_map(Action::SetReady),
        1 => (prop::sample::select(vec!["arena", "bomber", "versus"]), prop::option::of(0..4_u32)).prop_map(|(mode, goal)| {
            let game = Some(Bench::new(mode, |settings| settings).room.settings);
            Action::Change(Change { game, goal, ..Change::default() }.into())
        }),
        1 => (any::<(Option<bool>, Option<bool>)>(), prop::option::of(0..4_u32)).prop_map(|((locked, held), bots)| {
            Action::Change(Change { locked, held, bots, ..Change::default() }.into())
        }),
        2 => (0..5_u32, 0..120_u32).prop_map(|(seat, stake)| Action::Bet { seat, stake }),
        4 => (prop::option::of(input()), prop::option::of(turn()), any::<bool>())
            .prop_map(|(input, turn, in_order)| Action::Press(Press { input, sequence: 1, turn, in_order })),
        4 => (prop_oneof![Just(2), turn()], input(), any::<bool>())
            .prop_map(|(turn, input, ahead)| Action::Step(Turn { turn, input, ahead })),
    ]
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        20 => (any::<(bool, bool)>(), 0..4_u8).prop_map(|((spectator, bot), who)| Event::Join { spectator, bot, who }),
        100 => (0..4_usize, action()).prop_map(|(place, action)| Event::Act(place, action)),
        40 => prop_oneof![5 => 0..700_u64, 1 => 0..12_000_u64].prop_map(Event::Wait),
        5 => prop::collection::vec(input(), 0..30).prop_map(Event::Plan),
        3 => Just(Event::Begin),
        2 => prop::sample::select(vec![Event::Fail, Event::Break, Event::Close]),
    ]
}

impl Bench {
    fn undergo(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Join { spectator, bot, who } => {
                let spectator = spectator && !self.room.settings().alone;
                let name = ["", "Mira", "mira", "Cobra"][usize::from(who)];
                self.enter(Newcomer { spectator, ..newcomer(name, name, who / 2, bot) }).map(drop)
            }
            Event::Act(place, mut action) => {
                let present = self.room.current_match().map_or(0, RoomMatch::turn);
                if let Action::Press(Press { turn: Some(turn), .. })
                | Action::Step(Turn { turn, .. }) = &mut action
                {
                    *turn = turn.saturating_add(present).saturating_sub(2);
                }
                let members = self.room.members();
                let member =
                    members.get(if place < 3 { place % members.len().max(1) } else { place });
                self.act(member.map_or(99, |member| member.id), action)
            }
            Event::Wait(millis) => {
                self.wait(millis as f64 / 1000.0);
                Ok(())
            }
            Event::Plan(inputs) => self.apply(Command::Plan(inputs)),
            Event::Begin => {
                let roster = (0..self.room.settings().mode.seats.default.into())
                    .map(crate::matches::bots::participant);
                self.apply(self.begin(Lineup {
                    roster: roster.clone().collect(),
                    shown: roster.collect(),
                    bots: 0,
                    chosen_seed: None,
                }))
            }
            Event::Fail => self.apply(Command::Fail(Error::TooManyPendingResults)),
            Event::Break => self.apply(Command::Break),
            Event::Close => self.apply(Command::Close(Error::ShuttingDown)),
        }
    }

    /// Resumes the room as if it had been restored: it loses what a checkpoint leaves out on purpose.
    fn resume_in_place(&mut self) {
        for member in &mut self.room.members {
            member.controls = Default::default();
            member.answered = None;
        }
        if let Some(current) = &mut self.room.current_match {
            current.plans.clear();
            current.stopwatch = Stopwatch::resumed(current.stopwatch.wall);
        }
        self.room.resume(self.now);
    }

    fn serialised(&self) -> (String, Vec<(Hashed, String)>, Option<Vec<u8>>) {
        let recording = self.room.storable_match().map(|current| current.game.recording());
        (self.room.to_json(self.now), self.room.members_to_json(), recording)
    }

    /// Returns each result's match, seat and score.
    fn told(&self) -> Vec<(i64, u8, u32)> {
        let seats = |Ended { results, .. }: &Ended| -> Vec<_> {
            results.seats.iter().map(|seat| (results.match_id, seat.seat, seat.score)).collect()
        };
        self.results.iter().flat_map(seats).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_seat_gets_one_result_and_a_restored_copy_behaves_the_same(
        mode in prop::sample::select(MODES.iter().map(|mode| mode.id).collect::<Vec<_>>()),
        alone in any::<bool>(),
        party_size in prop::option::of(Just(6_u8)),
        lockstep in prop::option::weighted(0.2, Just(Time::from_millis(300))),
        before in prop::collection::vec(event(), 0..60),
        after in prop::collection::vec(event(), 0..40),
    ) {
        let mut bench = Bench::new(mode, |settings| match &settings.mode.seats {
            seats if seats.max == 1 || alone && seats.min == 1 => settings.into_solo(),
            _ => RoomSettings { wanted_players: 3, lockstep, party_size, private: party_size.is_some(), ..settings },
        });
        bench.join(false);
        let mut seated = BTreeSet::new();
        let mut undergo = |bench: &mut Bench, event| {
            let outcome = bench.undergo(event);
            // A match that never began has results only for those who quit it.
            if bench.room.called_off {
                seated.retain(|&(id, _)| id + 1 != i64::from(bench.room.match_number()));
            }
            if let Some(current) = bench.room.current_match() {
                let seats = bench.room.members().iter().filter_map(|member| member.seat);
                seated.extend(seats.map(|seat| (current.id, seat)));
                // A broken match has no results, and a closed solo game gets none until it is
                // restored.
                if current.broken || bench.room.settings().alone && bench.room.closed().is_some() {
                    seated.retain(|&(id, _)| id != current.id);
                }
            }
            outcome
        };
        before.into_iter().for_each(|event| _ = undergo(&mut bench, event));

        // Only an open shared room with a sound match is restored from its JSON, and gets a copy.
        let is_broken = bench.room.current_match().is_some_and(|current| current.broken);
        let is_stored = bench.room.closed().is_none() && !bench.room.settings().alone;
        let mut copy = (is_stored && !is_broken).then(|| bench.restored());
        if copy.is_some() {
            bench.resume_in_place();
        }
        let told_before = bench.told().len();
        let everyone_leaves = vec![Event::Act(0, Action::Leave); 101];
        for (number, event) in after.into_iter().chain(everyone_leaves).enumerate() {
            let outcome = undergo(&mut bench, event.clone());
            let Some(copy) = &mut copy else { continue };
            prop_assert_eq!(outcome, copy.undergo(event));
            if number % 8 == 0 && number < 48 {
                prop_assert_eq!(bench.serialised(), copy.serialised());
            }
        }
        let told = bench.told();
        if let Some(copy) = copy {
            prop_assert_eq!(&told[told_before..], copy.told());
        }

        let with_a_result: BTreeSet<_> = told.iter().map(|&(id, seat, _)| (id, seat)).collect();
        prop_assert_eq!(with_a_result.len(), told.len(), "a seat got two results");
        prop_assert!(with_a_result.is_superset(&seated), "a seat got no result");
    }
}
