use super::*;
use crate::{
    Cause::{HeadOn, HitSnake, LeftField},
    Feat,
};

fn after(drawing: &str, turns: &str) -> Arena {
    let mut arena = drawn(drawing);
    arena.is_brawl = true;
    play(&mut arena, turns);
    arena
}

#[test]
fn a_dash_moves_two_cells_and_drops_the_tail_as_a_fruit() {
    let arena = after(">>>A.... >>>B....", "!.");
    assert_shows(&arena.scene(), "..*>>A.. .>>>B...");
    assert_eq!(each(&arena, |player| player.length), [3, 4]);
}

#[test]
fn a_snake_of_length_three_cannot_dash_and_no_snake_can_outside_a_brawl() {
    assert_shows(&after(">>A... >>B...", "!.").scene(), ".>>A.. .>>B..");
    let mut plain = drawn(">>>A... >>>B...");
    play(&mut plain, "!.");
    assert_shows(&plain.scene(), ".>>>A.. .>>>B..");
}

#[test]
fn the_second_cell_of_a_dash_can_kill_the_dasher() {
    assert_eq!(deaths(&after(">>>A. >>B..", "!.")), [Some((LeftField, None)), None]);
}

#[test]
fn the_longer_snake_survives_a_head_on_and_equals_both_die() {
    for drawing in [">>>A.B<<", ">>>AB<<."] {
        let arena = after(drawing, "..");
        assert_eq!(deaths(&arena), [None, Some((HeadOn, Some(0)))]);
        assert_eq!([0, 1].map(|seat| arena.feat(seat, Feat::HeadOnsWon)), [1, 0]);
    }
    let arena = after(">>A.B<<", "..");
    assert_eq!(deaths(&arena), [Some((HeadOn, Some(1))), Some((HeadOn, Some(0)))]);
    assert_eq!(arena.feat(0, Feat::HeadOnsWon), 0);
}

#[test]
fn a_snake_that_is_cut_off_leaves_fruit_on_every_other_cell() {
    let drawing = "
        >>>>A....
        .........
        .....B...
        .....^...
        .....^...";
    let arena = after(drawing, "!. ..");
    assert_eq!(deaths(&arena), [None, Some((HitSnake, Some(0)))]);
    assert_shows(&arena.scene(), "..*.>>>A. .....*... ......... .....*... .........");
    assert_eq!(arena.feat(0, Feat::KillsAfterDash), 1);
    let without_dash = after(drawing, ".. ..");
    assert_eq!(deaths(&without_dash)[1], Some((HitSnake, Some(0))));
    assert_eq!(without_dash.feat(0, Feat::KillsAfterDash), 0);
}
