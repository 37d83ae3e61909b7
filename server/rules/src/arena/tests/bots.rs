use super::*;
use crate::Strength::{self, Easy, Hard, Medium};

/// Plays a match as a room of bots does.
fn play_out(strengths: &[Strength], compact: &str, seed: u64) -> Box<dyn Game> {
    play_setup(&setup(strengths.len() as Seat, compact, seed), strengths)
}

fn play_setup(setup: &Setup, strengths: &[Strength]) -> Box<dyn Game> {
    let mut game = setup.create().unwrap();
    let seed = setup.seed;
    let mut bots: Vec<_> =
        (seed..).zip(strengths).map(|(seed, &strength)| (MODE.bot)(strength, seed)).collect();
    while !game.is_over() {
        let scene = game.scene();
        assert!(scene.turn < 2000);
        if let Some(winner) = scene.players.iter().position(|player| player.place == 1) {
            game.end(Some(winner as Seat), Cause::Finished);
        }
        let inputs = (0..).zip(&mut bots).map(|(seat, bot)| bot.choose(&scene, seat));
        let inputs: Vec<_> = inputs.collect();
        assert!(
            (0..)
                .zip(&inputs)
                .all(|(seat, &input)| game.refusal(seat, Input::NONE, input).is_none())
        );
        game.step(&inputs);
    }
    game
}

fn wins_of_200(one: Strength, three: Strength) -> usize {
    let won = |&seed: &u64| {
        play_out(&[one, three, three, three], "auto", seed).player(0).fate.unwrap().won
    };
    (1..=200).filter(won).count()
}

#[test]
fn hard_wins_70_percent_against_three_medium() {
    let wins = wins_of_200(Hard, Medium);
    assert!(wins >= 140, "{wins}");
}

#[test]
fn medium_wins_70_percent_against_three_easy() {
    let wins = wins_of_200(Medium, Easy);
    assert!(wins >= 140, "{wins}");
}

#[test]
fn every_match_of_bots_ends_with_all_places_settled() {
    for seats in 2..=26 {
        let strengths: Vec<_> = [Easy, Medium, Hard].into_iter().cycle().take(seats).collect();
        let game = play_out(&strengths, "auto", seats as u64);
        let places = each(&*game, |player| player.place as usize);
        for &place in &places {
            assert_eq!(place, 1 + places.iter().filter(|&&other| other < place).count());
        }
    }
}

#[test]
fn at_turn_2000_the_longest_wins() {
    let game = play_out(&[Hard; 8], "off", 1);
    let mut players = game.scene().players;
    players.retain(|player| player.fate.unwrap().cause == Cause::TurnLimit);
    players.sort_by_key(|player| player.place);
    assert_eq!((game.turn(), players[0].place), (2000, 1));
    assert!(players.len() > 1 && players.is_sorted_by(|one, next| one.length >= next.length));
    assert_eq!(game.scene().snakes.len(), players.len());
}

#[test]
fn four_medium_bots_get_away_from_the_rings_and_end_in_about_two_minutes() {
    let mut turns = 0;
    let mut crushed = 0;
    for seed in 0..40 {
        let mut setup = setup(4, "auto", seed);
        setup.options.insert("field".into(), "closing".into());
        let game = play_setup(&setup, &[Medium; 4]);
        turns += game.turn();
        let causes = each(&*game, |player| player.fate.unwrap().cause);
        crushed += causes.iter().filter(|&&cause| cause == Cause::Crushed).count();
    }
    let seconds = turns * 3 / 10 / 40;
    assert!((90..=135).contains(&seconds) && crushed < 30, "{seconds} s, {crushed} crushed");
}
