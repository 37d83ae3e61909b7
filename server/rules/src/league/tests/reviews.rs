//! The review of a loss.

use std::sync::Arc;

use super::*;
use crate::{
    Escape, Match, Participant, Recording, Replay, Review, Strength, league::expert, review_loss,
};

fn replay_of(setup: &Setup, mut inputs: impl FnMut(&crate::Scene, Seat) -> Input) -> Replay {
    let roster = vec![Participant { name: "Bot".into(), bot: true }; setup.seats.into()];
    let mut played = Match::start(setup, &roster).unwrap();
    while !played.game().is_over() {
        let scene = played.game().scene();
        played.step(|seat| inputs(&scene, seat));
    }
    Replay::open(Arc::new(Recording::parse(played.recording()).unwrap()), || true).unwrap()
}

#[test]
fn a_snake_that_runs_into_the_wall_could_have_turned_on_its_last_turn() {
    let replay = replay_of(&setup(Variant::Standard, 11, 1, 0), |_, _| Input::NONE);
    let Review { died_at, escape } = review_loss(&replay, 0, || true).unwrap();
    let Escape { turn, played, better, is_guess } = escape.unwrap();
    assert_eq!((turn + 1, played, is_guess), (died_at, Direction::Up, false));
    assert!([Direction::Left, Direction::Right].contains(&better));
    assert_eq!(review_loss(&replay, 0, || false), None);
    assert_eq!(review_loss(&replay, 1, || true), None);
}

/// The expert's search shares no code with the proofs but the board, so it checks their claims.
#[test]
fn the_better_move_survives_and_after_the_last_chance_the_expert_sees_the_loss_too() {
    let mut longest = 0;
    for seed in 0..8 {
        let setup = setup(Variant::Constrictor, 7, 2, seed);
        let mut bots = [0, 1].map(|seat| (MODE.bot)(Strength::Medium, seed + seat));
        let replay = replay_of(&setup, |scene, seat| bots[usize::from(seat)].choose(scene, seat));
        let end = replay.seek(u32::MAX).game().scene();
        for (seat, player) in (0..).zip(&end.players) {
            let review = review_loss(&replay, seat, || true);
            assert_eq!(review.is_some(), player.place == 2);
            let Some(Review { died_at, escape: Some(escape) }) = review else { continue };
            let field =
                |turn| Field::shown(&replay.seek(turn).game().scene(), end.ruleset.unwrap());
            for turn in escape.turn + 1..died_at {
                assert!(
                    expert::assess(&field(turn), seat).unwrap().log_odds < -100.0,
                    "{seed} {turn}"
                );
            }
            let mut changed = field(escape.turn);
            let next = field(escape.turn + 1);
            for snake in &mut changed.snakes {
                snake.heading = next
                    .snake(snake.seat)
                    .filter(|own| own.seat != seat)
                    .map_or(escape.better, |own| own.heading);
            }
            changed.advance();
            assert!(changed.snake(seat).is_some() || changed.snakes.is_empty());
            longest = longest.max(died_at - escape.turn);
        }
    }
    assert!(longest >= 5, "{longest}");
}
