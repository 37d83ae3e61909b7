//! Compares the expert's fast board and its proofs with the real rules.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{bits::Bits, board::ME, *};
use crate::{
    Ruleset,
    league::{food, start},
    rng::Rng,
};

/// Lays out a field with hazards, plenty of food and hungry snakes, so that every rule comes up.
fn random_field(variant: Variant, grid: Grid, seats: Seat, rng: &mut Rng) -> Option<Field> {
    let ruleset = Ruleset {
        variant,
        food_spawn_chance: 0,
        minimum_food: 0,
        hazard_damage: 14,
        shrink_every: 9,
    };
    let mut field = start::lay_out(grid, ruleset, seats, rng).ok()?;
    field.food.extend(food::scatter(&field, grid.area() / 4, rng));
    field.hazards =
        (0..grid.area()).map(|_| [0, 0, 0, 0, 0, 0, 7, 28][rng.below(8) as usize]).collect();
    field.snakes.iter_mut().for_each(|snake| snake.health = 1 + rng.below(100));
    Some(field)
}

/// Points each snake at a free cell, but now and then anywhere.
fn steer(field: &mut Field, rng: &mut Rng) {
    let taken = Vec::from_iter(field.snakes.iter().flat_map(|snake| snake.body.clone()));
    for snake in &mut field.snakes {
        let free = field.grid.neighbours(snake.head()).filter(|(_, cell)| !taken.contains(cell));
        let way = rng.pick(&Vec::from_iter(free)).filter(|_| rng.below(20) > 0);
        snake.heading = way.map_or(Direction::ALL[rng.below(4) as usize], |(way, _)| way);
    }
}

fn assert_follows<const WORDS: usize, const SNAKES: usize>(
    (mut board, mut position): (Board<WORDS, SNAKES>, board::Position<WORDS, SNAKES>),
    mut field: Field,
    rng: &mut Rng,
) {
    for cell in 0..field.grid.area() {
        let neighbours = Bits::of(field.grid.neighbours(cell).map(|(_, next)| next));
        assert_eq!(board.shape.beside(Bits::of([cell])) & board.shape.all, neighbours);
    }
    for _ in 0..board::MAX_TURNS {
        steer(&mut field, rng);
        let heading = |seat| field.snake(seat as Seat).map_or(Direction::Up, |snake| snake.heading);
        position = board.advance(&position, &std::array::from_fn(heading));
        field.advance();
        if field.snakes.is_empty() {
            return assert!(position.snakes.iter().all(|snake| !snake.is_alive()));
        }
        assert_eq!(position.food, Bits::of(field.food.iter().copied()));
        assert_eq!(position.bodies, Bits::of(field.snakes.iter().flat_map(|own| own.body.clone())));
        for index in board.snakes() {
            let real = field.snake(index as Seat).map(|real| {
                let mut cells =
                    Vec::from_iter(real.body.iter().rev().map(|&cell| Bits::of([cell])));
                cells.dedup();
                (real.head(), real.length(), real.health, cells)
            });
            let fast = Some(position.snakes[index]).filter(|fast| fast.is_alive()).map(|fast| {
                let cells = board.body(&position, index).to_vec();
                (fast.head.into(), fast.length(), fast.health.into(), cells)
            });
            assert_eq!(fast, real);
        }
    }
}

/// Tries every move by the real rules: does seat 1 have a move after which seat 0 loses in time?
fn loses_within(field: &Field, turns: u32) -> bool {
    match (field.snake(0), field.snake(1)) {
        (None, rival) => rival.is_some(),
        (_, None) => false,
        _ => {
            turns > 0
                && Direction::ALL.into_iter().any(|attack| {
                    Direction::ALL.into_iter().all(|answer| {
                        let mut next = field.clone();
                        next.snakes[0].heading = answer;
                        next.snakes[1].heading = attack;
                        next.advance();
                        loses_within(&next, turns - 1)
                    })
                })
        }
    }
}

#[test]
fn a_short_proof_is_found_exactly_where_the_real_rules_have_a_forced_loss() {
    let mut losses = 0;
    for (seed, variant) in (0..240).zip(Variant::ALL.into_iter().cycle()) {
        let rng = &mut Rng::new(seed, 0);
        let mut field = random_field(variant, Grid::new(5, 4), 2, rng).unwrap();
        while field.snakes.len() == 2 {
            let is_forced = loses_within(&field, 4);
            assert_eq!(is_lost(&field, 0, 4, &mut || true), is_forced, "{field:?}");
            losses += u32::from(is_forced);
            steer(&mut field, rng);
            field.advance();
        }
    }
    assert!(losses > 50, "{losses}");
}

proptest! {
    #![proptest_config(Config {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_fast_board_plays_by_the_real_rules(
        variant in select(&Variant::ALL[..]),
        width in prop_oneof![3..=11_u32, 3..=25_u32],
        height in prop_oneof![3..=11_u32, 3..=25_u32],
        seats in prop_oneof![Just(2), 1..=16_u8],
        seed: u64,
    ) {
        let rng = &mut Rng::new(seed, 0);
        if let Some(field) = random_field(variant, Grid::new(width, height), seats, rng) {
            with_board!(&field, ME as Seat, |start| assert_follows(start, field.clone(), rng));
            let thought = search(&field, seats - 1, network_for(&field), 300);
            prop_assert!(thought.is_some());
        }
    }
}
