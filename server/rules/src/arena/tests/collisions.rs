use super::*;
use crate::{
    Cause::{HeadOn, HitSelf, HitSnake, LeftField},
    Fate, SnakeView, Strength,
};

fn after(drawing: &str, turns: &str) -> Arena {
    let mut arena = drawn(drawing);
    play(&mut arena, turns);
    arena
}

#[test]
fn all_move_at_once_and_food_makes_a_snake_longer() {
    let arena = after(">>A*. ..... >>B..", ".^");
    assert_shows(&arena.scene(), ">>>A. ..B.. .>^..");
    assert_eq!(each(&arena, |player| (player.score, player.length)), [(4, 4), (3, 3)]);
}

#[test]
fn heads_that_meet_or_swap_both_die_whichever_seat_is_which() {
    for drawing in [">>A.B<<", ">>B.A<<", ">>AB<<", ">>BA<<", ">>>>A.B<<"] {
        let arena = after(drawing, "..");
        assert_eq!(deaths(&arena), [Some((HeadOn, Some(1))), Some((HeadOn, Some(0)))]);
        assert!(arena.is_over() && arena.scene().snakes.is_empty());
    }
}

#[test]
fn heads_that_meet_on_food_leave_it() {
    let arena = after(">>A*B<< ...C... ...^... ...^...", "...");
    assert_eq!(deaths(&arena), [Some((HeadOn, None)); 3]);
    assert_shows(&arena.scene(), "...*... ....... ....... .......");
    assert_eq!(each(&arena, |player| player.length), [3; 3]);
}

#[test]
fn a_head_that_meets_a_body_dies_alone_and_is_removed() {
    let arena = after(
        ".....
         ...B.
         >>A^.
         ...^.",
        "..",
    );
    assert_eq!(deaths(&arena), [Some((HitSnake, Some(1))), None]);
    assert_shows(&arena.scene(), "...B. ...^. ...^. .....");
}

#[test]
fn the_cell_that_a_head_leaves_is_its_body() {
    let arena = after("..... >>AB. ...^. ...^.", "..");
    assert_eq!(deaths(&arena), [Some((HitSnake, Some(1))), None]);
}

#[test]
fn a_head_may_follow_a_tail_unless_that_snake_eats() {
    assert_shows(&after(">>A>>B.", "..").scene(), ".>>A>>B");
    let arena = after(">>A>>B*", "..");
    assert_eq!(deaths(&arena), [Some((HitSnake, Some(1))), None]);
    assert_shows(&arena.scene(), "...>>>B");
}

#[test]
fn a_dying_snake_still_kills_and_then_frees_its_cells() {
    let mut arena = after(
        "...B...
         >>A^.C<
         ...^..^",
        "...",
    );
    assert_eq!(deaths(&arena), [Some((HitSnake, Some(1))), Some((LeftField, None)), None]);
    play(&mut arena, "... ...");
    assert_shows(&arena.scene(), "....... ..C<<.. .......");
}

#[test]
fn a_snake_of_four_can_circle_a_square_and_one_of_five_cannot() {
    let arena = after(">v.>>v A<..B<", "^^ >> vv <<");
    assert_eq!(deaths(&arena), [None, Some((HitSelf, None))]);
}

#[test]
fn a_reversal_is_refused_and_the_snake_keeps_going() {
    use Direction::{Down, Left, Right, Up};
    let mut arena = drawn(">>A.. ..B<<");
    let refuses = |seat, after: Option<Direction>, key: Direction| {
        arena.refusal(seat, after.into(), key.into()).is_some()
    };
    assert!(refuses(0, None, Left) && !refuses(1, None, Left) && !refuses(0, None, Right));
    assert!(!refuses(0, Some(Up), Left) && refuses(0, Some(Up), Down));
    assert!(!refuses(9, None, Left));
    play(&mut arena, "<>");
    assert_shows(&arena.scene(), ".>>A. .B<<.");
}

#[test]
fn permuting_the_seats_permutes_the_result() {
    let mut crashes = 0;
    for seed in 0..300 {
        let seats = 2 + seed as Seat % 7;
        let mut rng = Rng::new(seed, 1);
        let mut moved_to: Vec<Seat> = (0..seats).collect();
        rng.shuffle(&mut moved_to);
        let reseat = |seat: Seat| moved_to[usize::from(seat)];
        let reseated = |snakes: &[SnakeView]| {
            let mut snakes: Vec<_> = snakes
                .iter()
                .map(|snake| SnakeView { seat: reseat(snake.seat), ..snake.clone() })
                .collect();
            snakes.sort_by_key(|snake| snake.seat);
            snakes
        };

        let grid = crate::Grid::new(9, 2 * u32::from(seats));
        let snake = |seat: Seat| {
            SnakeView::straight(seat, grid, grid.cell(4, 2 * u32::from(seat)), Direction::Right, 3)
        };
        let snakes: Vec<_> = (0..seats).map(snake).collect();
        let mut second = Arena::new(grid, reseated(&snakes), rng.clone());
        let mut first = Arena::new(grid, snakes, rng);
        let mut bot = (MODE.bot)(Strength::Easy, seed);
        while !first.is_over() {
            let scene = first.scene();
            let inputs: Vec<_> = (0..seats).map(|seat| bot.choose(&scene, seat)).collect();
            let mut moved = inputs.clone();
            (0..).zip(&inputs).for_each(|(seat, &input)| moved[usize::from(reseat(seat))] = input);
            first.step(&inputs);
            second.step(&moved);

            assert_eq!(reseated(&first.scene().snakes), second.scene().snakes);
            assert_eq!(first.scene().entities, second.scene().entities);
            for seat in 0..seats {
                let player = first.player(seat);
                let fate =
                    player.fate.map(|fate| Fate { by_seat: fate.by_seat.map(reseat), ..fate });
                assert_eq!(Player { fate, ..player }, second.player(reseat(seat)));
            }
        }
        crashes += deaths(&first).iter().flatten().filter(|(_, by)| by.is_some()).count();
    }
    assert!(crashes > 300, "{crashes}");
}
