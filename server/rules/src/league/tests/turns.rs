//! Moving, health and collisions.

use std::sync::Arc;

use proptest::{
    prop_assert_eq, proptest,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{
    Cause::{Hazard, HeadOn, HitSelf, HitSnake, LeftField, Starved, WonMatch},
    league::start,
    sketch::assert_shows,
};

fn with_health(health: u32, drawing: &str) -> League {
    let mut league = drawn(drawing);
    league.field.snakes[0].health = health;
    league
}

#[test]
fn a_new_snake_unwinds_from_one_cell_and_goes_up_without_a_key() {
    let mut game = setup(Variant::Standard, 19, 1, 1).create().unwrap();
    let start = game.scene().snakes[0].cells[0];
    assert_eq!(game.scene().snakes[0].cells, [start; 3]);
    let mut other = game.clone();
    play(&mut *game, ".");
    assert_eq!(game.scene().snakes[0].cells, [start - 19, start, start]);
    play(&mut *other, "v");
    assert_eq!(other.scene().snakes[0].cells, [start + 19, start, start]);
}

#[test]
fn a_turn_costs_one_health_and_food_fills_it_and_stacks_the_tail() {
    let mut league = drawn(">>A.*..");
    play(&mut league, ".");
    assert_eq!(league.player(0).health, Some(99));
    play(&mut league, ".");
    assert_eq!(league.scene().snakes[0].cells, [4, 3, 2, 2]);
    assert_eq!((league.player(0).health, league.player(0).length), (Some(100), 4));
    play(&mut league, ".");
    assert_shows(&league.scene(), "..>>>A.");
}

#[test]
fn the_last_point_of_health_reaches_food_and_nothing_else() {
    for (drawing, fate) in
        [(">>A*", None), (">>A.", Some(Starved)), (">>A", Some(Starved)), (">>A:", Some(Hazard))]
    {
        let mut league = with_health(1, drawing);
        play(&mut league, ".");
        assert_eq!(fates(&league), [fate.map(|cause| (cause, None))], "{drawing}");
    }
}

#[test]
fn low_health_brings_a_warning_that_counts_the_hazard_under_the_head() {
    for (health, drawing, turns) in
        [(22, ">>A.", None), (21, ">>A.", Some(20)), (35, ">>A:", Some(2))]
    {
        let mut league = with_health(health, drawing);
        play(&mut league, ".");
        assert_eq!(league.player(0).starves_in, turns);
    }
}

#[test]
fn a_reversal_is_carried_out_and_an_edge_kills() {
    let mut league = drawn(">>A. .>>B");
    assert_eq!(league.refusal(0, Input::NONE, Direction::Left.into()), None);
    play(&mut league, "<.");
    assert_eq!(fates(&league), [Some((HitSelf, None)), Some((LeftField, None))]);
}

#[test]
fn a_hazard_hurts_only_a_head_that_does_not_eat_there() {
    let mut league = drawn(">>A:..*.");
    Arc::make_mut(&mut league.field.hazards)[6] = 14;
    let healths = [(); 4].map(|()| {
        play(&mut league, ".");
        league.player(0).health.unwrap()
    });
    assert_eq!(healths, [85, 84, 83, 100]);

    for (health, fate) in [(16, None), (15, Some((Hazard, None)))] {
        let mut league = with_health(health, ">>A:");
        play(&mut league, ".");
        assert_eq!(fates(&league), [fate]);
    }
}

#[test]
fn a_tail_may_be_entered_as_its_snake_eats_but_not_on_the_turn_after() {
    let mut league = drawn(">>A>>B*.");
    play(&mut league, "..");
    assert_eq!(fates(&league), [None, None]);
    play(&mut league, "..");
    assert_eq!(fates(&league), [Some((HitSnake, Some(1))), Some((WonMatch, None))]);
}

#[test]
fn the_longer_of_two_heads_survives_and_gains_nothing() {
    let mut league = drawn(">>>A.B<<");
    play(&mut league, "..");
    assert_eq!(fates(&league), [Some((WonMatch, None)), Some((HeadOn, Some(0)))]);
    assert_eq!(each(&league, |player| (player.length, player.kills)), [(4, 1), (3, 0)]);
}

#[test]
fn equal_heads_both_die_and_the_food_between_them_is_gone() {
    let mut league = drawn(">>A*B<<");
    play(&mut league, "..");
    assert_eq!(fates(&league), [Some((HeadOn, Some(1))), Some((HeadOn, Some(0)))]);
    assert_eq!(each(&league, |player| player.length), [4, 4]);
    assert_shows(&league.scene(), ".......");
}

#[test]
fn of_three_heads_the_longest_other_is_to_blame_and_of_equals_the_first() {
    let mut league = drawn(
        "
        >>>B.C<<<
        ....A<<..",
    );
    play(&mut league, "^..");
    assert_eq!(fates(&league), [1, 2, 1].map(|by| Some((HeadOn, Some(by)))));
}

#[test]
fn heads_that_swap_cells_both_hit_a_body_whatever_their_lengths() {
    let mut league = drawn(">>>>AB<<");
    play(&mut league, "..");
    assert_eq!(fates(&league), [Some((HitSnake, Some(1))), Some((HitSnake, Some(0)))]);
}

#[test]
fn a_snake_that_crashes_still_kills_but_one_that_starves_or_leaves_does_not() {
    let drawing = "
        >>>A.
        >>B..";
    for (health, keys, fate) in [
        (100, "<^", (HitSnake, Some(0))),
        (100, "^^", (WonMatch, None)),
        (1, ">^", (WonMatch, None)),
    ] {
        let mut league = with_health(health, drawing);
        play(&mut league, keys);
        assert_eq!(fates(&league)[1], Some(fate), "{keys}");
    }
}

#[test]
fn wrapped_joins_the_edges() {
    let mut league = drawn_as(Variant::Wrapped, ".>>A .... ....");
    play(&mut league, ". ^");
    assert_eq!(league.scene().snakes[0].cells, [8, 0, 3]);
    assert!(league.scene().board.grid.wraps);
}

#[test]
fn in_constrictor_all_grow_from_the_second_turn_and_nobody_hungers() {
    let mut game = setup(Variant::Constrictor, 19, 1, 1).create().unwrap();
    assert_eq!(game.scene().entities, []);
    let inward = if game.scene().snakes[0].cells[0] % 19 < 9 { ">" } else { "<" };
    for length in [3, 4, 5, 6] {
        play(&mut *game, inward);
        assert_eq!((game.player(0).length, game.player(0).health), (length, Some(100)));
        assert_eq!(game.scene().entities.len(), 1, "food lasts a turn");
    }
}

#[test]
fn wrapped_constrictor_both_wraps_and_grows() {
    let mut league = drawn_as(Variant::WrappedConstrictor, "...>>A ...... ......");
    play(&mut league, "> > v");
    assert_eq!(each(&league, |own| (own.length, own.health)), [(6, Some(100))]);
    assert_eq!(league.field.snakes[0].head(), 7);
}

proptest! {
    #![proptest_config(Config {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_order_of_the_snakes_changes_nothing_but_blame(
        variant in select(&Variant::ALL[..]),
        seats in 2..=16_u8,
        seed: u64,
    ) {
        let ruleset = ruleset(&setup(variant, 7, seats, 0));
        let mut rng = Rng::new(seed, 0);
        let mut field = start::lay_out(crate::Grid::new(7, 7), ruleset, seats, &mut rng).unwrap();
        while !field.snakes.is_empty() {
            for snake in &mut field.snakes {
                let turn = [0, 0, 1, 3][rng.below(4) as usize];
                snake.heading = Direction::ALL[(snake.heading as usize + turn) % 4];
            }
            let mut shuffled = field.clone();
            rng.shuffle(&mut shuffled.snakes);
            let [one, other] = [&mut field, &mut shuffled].map(|field| {
                let mut deaths = field.advance().deaths;
                deaths.sort_by_key(|death| death.snake.seat);
                field.snakes.sort_by_key(|snake| snake.seat);
                Vec::from_iter(deaths.into_iter().map(|death| (death.snake, death.cause)))
            });
            prop_assert_eq!((one, &field.snakes), (other, &shuffled.snakes));
            prop_assert_eq!(&field.food, &shuffled.food);
        }
    }
}
