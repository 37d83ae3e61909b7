//! Tests with made-up frames. The server tests the frames of real games.

use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use super::{edits::MAX_ITEMS, *};
use crate::v1::{Board, Counter, Direction, Entity, EntityKind, Event, Player, Snake, Tempo};

fn rebuilder_at(frame: &Frame) -> Rebuilder {
    let mut rebuilder = Rebuilder::default();
    rebuilder.keep(frame.clone());
    rebuilder
}

/// Returns a frame with an item in every list that has numbers.
fn example() -> Frame {
    let kind = EntityKind::Fruit.into();
    let fruit = |id| Entity { id, kind, value: 50, turns_left: 20, ..Entity::default() };
    let heading = Direction::Right.into();
    Frame {
        turn: 7,
        board: Some(Board { width: 21, revision: 1, tiles: vec![1, 7, 7], ..Board::default() }),
        snakes: vec![Snake { heading, cells: vec![45, 44, 43], ..Snake::default() }],
        entities: vec![fruit(1), fruit(2)],
        counters: vec![Counter::default()],
        players: vec![Player { length: 3, health: Some(90), ..Player::default() }],
        tempo: Some(Tempo { turn_millis: 100, played_millis: 700 }),
        ..Frame::default()
    }
}

/// Bots implement the format from `change.proto`, so the expected values here must never change.
#[test]
fn a_change_has_the_documented_format() {
    let old = example();
    let moved = Entity {
        cell: 1,
        offset_x: 2,
        offset_y: -3,
        heading: 4,
        value: 48 + 5,
        turns_left: 19 + 6,
        ..old.entities[1]
    };
    let added = Entity { id: 3, ..Entity::default() };
    let heading = Direction::Down.into();
    let new = Frame {
        turn: 8,
        score: 48,
        board: Some(Board { width: 21, revision: 2, tiles: vec![1, 7, 1], ..Board::default() }),
        snakes: vec![Snake { heading, cells: vec![66, 45, 44, 43], ..Snake::default() }],
        entities: vec![moved, added],
        counters: vec![Counter { value: -7, ..Counter::default() }],
        players: vec![Player { score: 48, length: 4, health: Some(100), ..Player::default() }],
        tempo: Some(Tempo { turn_millis: 100, played_millis: 800 }),
        ..Frame::default()
    };
    let corrections = [
        &[0, 1, 0, 20, 0, -1, 0, 1][..],
        &[6, 1, 0, 2, 0, -3, 0, 4, 0, 5, 0, 6],
        &[0, -7],
        &[0, 48, 0, 1, 0, 10],
    ];
    let change = FrameChange {
        corrections: corrections.concat(),
        entity_edits: vec![0, 1, 0, 1, 0, 1],
        new_entities: vec![added],
        score: Some(48),
        board_revision: Some(2),
        tile_corrections: vec![2, -6],
        ..FrameChange::default()
    };
    assert_eq!(diff(old.clone(), &new), Some(change.clone()));
    assert_eq!(rebuilder_at(&old).apply(change), Ok(new));
}

#[test]
fn a_change_that_does_not_fit_is_an_error_until_the_next_complete_frame() {
    let none = FrameChange::default;
    assert_eq!(Rebuilder::default().apply(none()), Err(MalformedChange));
    for change in [
        FrameChange { corrections: vec![0], ..none() },
        FrameChange { corrections: vec![-1, 1], ..none() },
        FrameChange { corrections: vec![21, 1], ..none() },
        FrameChange { entity_edits: vec![0, 1], ..none() },
        FrameChange { entity_edits: vec![2, 1, 0], ..none() },
        FrameChange { entity_edits: vec![0, 0, 1], ..none() },
        FrameChange { new_entities: vec![Entity::default()], ..none() },
        FrameChange { board_revision: Some(2), tile_corrections: vec![3, 1], ..none() },
        FrameChange {
            entity_edits: vec![0, 0, MAX_ITEMS as u32],
            new_entities: vec![Entity::default(); MAX_ITEMS],
            ..none()
        },
    ] {
        let mut rebuilder = rebuilder_at(&example());
        assert_eq!(rebuilder.apply(change), Err(MalformedChange));
        assert_eq!(rebuilder.apply(none()), Err(MalformedChange));
        rebuilder.keep(example());
        assert!(rebuilder.apply(none()).is_ok());
    }
}

/// Small values make items match and indexes fit, and extreme values provoke overflows.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![8 => 0..4u32, 1 => select(vec![i32::MAX as u32, 1 << 31, u32::MAX])]
}

prop_compose! {
    fn snake()(seat in 0..3u32, heading in 0..6i32, cells in vec(number(), 0..4)) -> Snake {
        Snake { seat, heading, cells, ghost: false }
    }
}

prop_compose! {
    fn entity()(
        id in 0..4u32,
        kind in 1..3i32,
        value in number(),
        offset in number(),
        turns_left in number(),
    ) -> Entity {
        Entity { id, kind, value, offset_x: offset as i32, turns_left, ..Entity::default() }
    }
}

prop_compose! {
    fn player()(seat in 0..2u32, score in number(), health in option::of(number())) -> Player {
        Player { seat, score, health, ..Player::default() }
    }
}

prop_compose! {
    fn frame()(
        turn in 0..2u32,
        score in number(),
        tiles in vec(0..3i32, 3),
        snakes in vec(snake(), 0..4),
        entities in vec(entity(), 0..5),
        events in vec(0..4u32, 0..4),
        players in vec(player(), 0..3),
        millis in number(),
    ) -> Frame {
        let event = |number| Event { number, ..Event::default() };
        Frame {
            turn,
            score,
            board: Some(Board { width: 2, tiles, ..Board::default() }),
            snakes,
            entities,
            events: events.into_iter().map(event).collect(),
            players,
            tempo: Some(Tempo { turn_millis: millis, played_millis: millis }),
            ..Frame::default()
        }
    }
}

prop_compose! {
    fn any_change()(
        same_turn in any::<bool>(),
        corrections in vec(number().prop_map(u32::cast_signed), 0..7),
        snake_edits in vec(number(), 0..4),
        new_snakes in vec(snake(), 0..2),
        board_revision in option::of(number()),
        tile_corrections in vec(number().prop_map(u32::cast_signed), 0..3),
    ) -> FrameChange {
        FrameChange {
            same_turn,
            corrections,
            snake_edits,
            new_snakes,
            board_revision,
            tile_corrections,
            ..FrameChange::default()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_frame_is_rebuilt_from_any_other_unless_the_turn_goes_back(old in frame(), new in frame()) {
        let rebuilt = diff(old.clone(), &new).map(|change| rebuilder_at(&old).apply(change));
        prop_assert_eq!(rebuilt, (new.turn >= old.turn).then_some(Ok(new)));
    }

    #[test]
    fn no_change_panics_or_grows_a_snake_without_bounds(old in frame(), change in any_change()) {
        if let Ok(new) = rebuilder_at(&old).apply(change) {
            prop_assert!(new.snakes.iter().all(|snake| snake.cells.len() <= 4));
        }
    }
}
