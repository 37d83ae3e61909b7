//! Random play of every mode, with random options, seats and interventions.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select, test_runner::TestRunner};
use snakepit_rules::{
    Direction, EntityKind, Input, Intervention, Keys, MODES, Match, Mode, Phase, Playback, Replay,
    Scene, Setup, Tile,
};

use crate::play::{Table, cases, parse};

/// What happens next in a match.
#[derive(Clone, Copy, Debug)]
enum Act {
    /// The built-in players take a turn, which keeps a match alive for long enough to matter.
    Bots,
    /// All play as the bots would, but one seat presses these keys.
    Keys(u8, Input),
    Intervene(Intervention),
}

fn setups(mode: &'static Mode) -> impl Strategy<Value = Setup> {
    let choices = mode.options.iter().map(|option| {
        let ids = Vec::from_iter(option.choices.iter().map(|choice| choice.id.to_owned()));
        (Just(option.id.to_owned()), select(ids))
    });
    let few_or_many = prop_oneof![Just(mode.seats.default), mode.seats.min..=mode.seats.max];
    (any::<u64>(), few_or_many, Vec::from_iter(choices)).prop_map(|(seed, seats, options)| Setup {
        seed,
        seats,
        options: options.into_iter().collect(),
        ..Setup::new(mode)
    })
}

fn scripts(mode: &'static Mode) -> impl Strategy<Value = Vec<Act>> {
    let key = || prop::option::of(select(&Direction::ALL[..])).prop_map(Input::from);
    let input = (key(), key(), any::<bool>()).prop_map(|(one, other, action)| {
        let action = if action { Input::ACTION } else { Input::NONE };
        match mode.keys {
            Keys::Tapped if mode.action_needs.is_none() => one,
            Keys::Tapped => one.with(action),
            Keys::Held => one.with(other).with(action),
        }
    });
    let intervention = prop_oneof![
        2 => (0..=mode.seats.max).prop_map(Intervention::Finish),
        2 => (0..=mode.seats.max).prop_map(Intervention::Abandon),
        1 => select(vec![Intervention::ServerStopped, Intervention::DrawFinished]),
        5 => Just(Intervention::Relocate),
    ];
    let keys = (any::<u8>(), input).prop_map(|(seat, input)| Act::Keys(seat, input));
    select(vec![2, 30, 3000]).prop_flat_map(move |wildness| {
        let act = prop_oneof![
            300 => Just(Act::Bots),
            wildness => keys.clone(),
            1 => intervention.clone().prop_map(Act::Intervene),
        ];
        prop::collection::vec(act, 0..600)
    })
}

/// Plays an act on the table's match, and the same on its twin.
fn perform(act: Act, table: &mut Table, twin: &mut Option<Match>) {
    let scene = table.played.game().scene();
    let mut inputs: Vec<Input> =
        (0..).zip(&mut table.bots).map(|(seat, bot)| bot.choose(&scene, seat)).collect();
    if let Act::Keys(seat, input) = act {
        inputs[usize::from(seat) % scene.players.len()] = input;
    }
    for played in [&mut table.played].into_iter().chain(twin) {
        if let Act::Intervene(intervention) = act {
            played.intervene(intervention);
            assert_eq!(played.game().turn(), scene.turn);
        } else if played.step(|seat| inputs[usize::from(seat)]) {
            assert_eq!(played.game().turn(), scene.turn + 1);
        } else {
            assert_ne!(scene.phase, Phase::Running);
            assert_eq!(played.game().scene(), scene);
        }
    }
}

fn assert_sound(scene: &Scene) {
    let grid = scene.board.grid;
    assert!(scene.board.revision >= 1 && scene.board.tiles.len() == grid.area() as usize);
    let has_gates = scene.entities.iter().any(|entity| entity.kind == EntityKind::Gate);
    let mut bodies = BTreeSet::new();
    for snake in &scene.snakes {
        let mut cells = &snake.cells[..];
        while let ([.., before, tail], Some(_)) = (cells, scene.ruleset)
            && before == tail
        {
            cells = &cells[..cells.len() - 1];
        }
        assert!(cells.iter().all(|&cell| scene.board.is_floor(cell) && bodies.insert(cell)));
        assert!(has_gates || cells.windows(2).all(|pair| grid.distance(pair[0], pair[1]) == 1));
    }
    let mut ids = BTreeSet::new();
    let mut items = BTreeSet::new();
    for entity in &scene.entities {
        assert!(ids.insert(entity.id) && entity.turns_left <= entity.lifetime, "{entity:?}");
        // A ghost drifts through boxes, and a mark shows which box hides the exit.
        let may_be_in_a_box =
            matches!((entity.kind, entity.value), (EntityKind::Enemy, 2) | (EntityKind::Mark, _));
        let is_in_a_box = may_be_in_a_box && scene.board.tile(entity.cell) == Tile::Box;
        if entity.kind != EntityKind::Warning && !is_in_a_box {
            assert_eq!(scene.board.is_floor(entity.cell), entity.kind != EntityKind::Gate);
        }
        if matches!(entity.kind, EntityKind::Fruit | EntityKind::Growth | EntityKind::Poison) {
            assert!(!bodies.contains(&entity.cell) && items.insert(entity.cell), "{entity:?}");
        }
    }
    assert!(scene.events.is_sorted_by(|one, next| one.number + 1 == next.number));
    assert!(scene.events.iter().all(|event| event.turn <= scene.turn && event.cell < grid.area()));
}

fn assert_follows(before: &Scene, played: &Match) -> Scene {
    let game = played.game();
    let scene = played.game().scene();
    assert_sound(&scene);
    assert_eq!((scene.turn, scene.phase == Phase::Over), (game.turn(), game.is_over()));
    assert_eq!(game.is_over(), scene.players.iter().all(|player| player.fate.is_some()));
    assert_eq!(scene.players.len(), before.players.len());
    let mut knockouts = scene.players.iter().filter_map(|player| player.knockout);
    let has_knockout = knockouts.any(|fate| fate.turn == scene.turn);
    for (seat, (now, was)) in (0..).zip(scene.players.iter().zip(&before.players)) {
        assert_eq!(*now, game.player(seat));
        assert!(now.score >= was.score || has_knockout, "only a knockout can cost points");
        match was.fate {
            Some(_) => {
                assert_eq!((now.score, now.length, now.fate), (was.score, was.length, was.fate))
            }
            None => assert!(now.fate.is_none_or(|fate| fate.turn == scene.turn)),
        }
    }
    for snake in &scene.snakes {
        assert_eq!(snake.cells.len() as u32, game.player(snake.seat).length);
    }
    assert!(scene.board.revision > before.board.revision || scene.board == before.board);
    scene
}

fn conforms(setup: &Setup, script: &[Act]) {
    let mut table = Table::new(setup);
    let mut restored = None;
    // The last scene of each turn, which is the one that a playback shows.
    let mut scenes = vec![table.played.game().scene()];
    for (index, &act) in script.iter().enumerate() {
        if index == script.len() / 3 {
            restored = Some(Match::restore(&parse(table.played.recording())).unwrap());
        }
        let journal = table.played.journal().to_vec();
        perform(act, &mut table, &mut restored);
        assert!(table.played.journal().starts_with(&journal));
        let scene = assert_follows(&scenes[scenes.len() - 1], &table.played);
        scenes.truncate(scene.turn as usize);
        scenes.push(scene);
    }
    let bytes = table.played.recording();
    assert!(restored.is_none_or(|restored| restored.recording() == bytes));

    let recording = parse(bytes);
    assert_eq!(recording.setup, *setup);
    let mut playback = Playback::new(recording.clone()).unwrap();
    for scene in &scenes {
        assert_eq!(playback.game().scene(), *scene);
        assert_eq!(playback.advance(), Ok(scene.turn < recording.turns));
    }
    let replay = Replay::open(recording, || true).unwrap();
    for turn in [u32::MAX, 513, 512, 257, 256, 255, 1, 0] {
        let scene = &scenes[(turn as usize).min(scenes.len() - 1)];
        assert_eq!(replay.seek(turn).game().scene(), *scene);
    }
}

#[test]
fn every_mode_keeps_the_invariants_and_replays_restores_and_seeks_exactly() {
    for &mode in MODES {
        let outcome = TestRunner::new(cases(48)).run(&(setups(mode), scripts(mode)), |case| {
            conforms(&case.0, &case.1);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", mode.id));
    }
}

#[test]
fn every_mode_ends_at_a_turn_limit() {
    for &mode in MODES {
        let mut table = Table::new(&Setup::new(mode));
        table.played.limit_turns(3);
        let played = table.play_to(u32::MAX);
        let replayed = Playback::at_end(parse(played.recording())).unwrap();
        let fate = replayed.game().player(0).fate.unwrap();
        assert_eq!((fate.cause, fate.turn), (snakepit_rules::Cause::TurnLimit, 3), "{}", mode.id);
    }
}

#[test]
fn every_row_of_the_table_is_whole() {
    assert_eq!(MODES[0].id, "classic");
    assert_eq!(BTreeSet::from_iter(MODES.iter().map(|mode| mode.id)).len(), MODES.len());
    for &mode in MODES {
        let texts = [mode.title, mode.summary, mode.help, mode.guide, mode.length_label];
        assert!(texts.iter().all(|text| !text.is_empty()), "{}", mode.id);
        assert!(!Setup::new(mode).interval().is_zero());
        let picture = (mode.picture)();
        assert_sound(&picture);
        assert!(picture.board.grid.area() < 200 && !picture.entities.is_empty(), "{}", mode.id);
    }
}
