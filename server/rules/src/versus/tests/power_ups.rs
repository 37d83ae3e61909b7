use super::*;

fn powers(game: &Versus, seat: Seat) -> Powers {
    game.player(seat).powers.unwrap()
}

#[test]
fn a_power_up_shows_when_the_fire_is_gone_and_later_fire_destroys_it() {
    let mut game = drawn("######## #.R#0.1# ########");
    bomb_at(&mut game, 0, 1, 1);
    wait(&mut game, FUSE + FIRE - 1);
    assert_eq!(count(&game, EntityKind::ExtraReach), 0);
    wait(&mut game, 1);
    assert_shows(&game, "######## #.r#0.1# ########");
    bomb_at(&mut game, 0, 1, 1);
    wait(&mut game, FUSE + FIRE);
    assert_shows(&game, "######## #..#0.1# ########");
}

#[test]
fn each_power_has_its_limit() {
    let row = format!("#0{}{}sssskk#1#", "b".repeat(9), "r".repeat(9));
    let wall = "#".repeat(row.len());
    let mut game = drawn(&format!("{wall} {row} {wall}"));
    hold(&mut game, Right, 200);
    assert_eq!(powers(&game, 0), Powers { bombs: 8, reach: 8, speed: 3, kick: true });
    let before = game.field.fighters[0].at.x;
    hold(&mut game, Left, 1);
    assert_eq!(before - game.field.fighters[0].at.x, 19);
}

#[test]
fn two_who_reach_one_in_the_same_tick_both_get_it() {
    let mut game = drawn("##### #0b1# #####");
    (0..8).for_each(|_| game.step(&[Right.into(), Left.into()]));
    assert_eq!([0, 1].map(|seat| powers(&game, seat).bombs), [2, 2]);
    assert_eq!(count(&game, EntityKind::ExtraBomb), 0);
}

#[test]
fn a_dead_players_power_ups_scatter_clear_of_the_fire() {
    let mut game = drawn("############ #0bbk#1...2# ############");
    hold(&mut game, Right, 30);
    bomb_at(&mut game, 0, 3, 1);
    wait(&mut game, FUSE + FIRE);
    assert_eq!([EntityKind::ExtraBomb, EntityKind::Kick].map(|kind| count(&game, kind)), [2, 1]);
    assert!(game.field.power_ups.iter().all(|power_up| (19..22).contains(&power_up.cell)));
}

#[test]
fn a_kicked_bomb_slides_until_a_box_a_bomb_or_a_fighter_blocks_it() {
    for (kick, row, other_bomb, after) in [
        (false, "#0......+1#", false, "#.0o....+1#"),
        (true, "#0......+1#", false, "#..0...o+1#"),
        (true, "#0......+1#", true, "#..0..oo+1#"),
        (true, "#0.....1..#", false, "#..0..o1..#"),
    ] {
        let mut game = drawn(&format!("########### {row} ###########"));
        game.field.fighters[0].powers.kick = kick;
        bomb_at(&mut game, 1, 3, 1);
        if other_bomb {
            bomb_at(&mut game, 1, 7, 1);
        }
        hold(&mut game, Right, 16);
        wait(&mut game, 30);
        assert_shows(&game, &format!("########### {after} ###########"));
    }
}

#[test]
fn two_bombs_kicked_at_each_other_never_share_a_cell() {
    let mut game = drawn("######### #0.....1# #########");
    for (seat, x) in [(0, 2), (1, 6)] {
        game.field.fighters[usize::from(seat)].powers.kick = true;
        bomb_at(&mut game, seat, x, 1);
    }
    game.step(&[Right.into(), Left.into()]);
    wait(&mut game, 30);
    assert_shows(&game, "######### #0..oo.1# #########");
}
