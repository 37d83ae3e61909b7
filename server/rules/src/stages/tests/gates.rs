use super::{Drawn, ENDLESS};
use crate::{
    Cause, Direction, Game, Tile,
    stages::{built_in, gates, map::Map},
};

/// `1` to `4` stand round the far gate in the order of choice. Walls go on them one by one.
#[track_caller]
fn assert_choices(drawing: &str) {
    let signs: String = drawing.split_whitespace().collect();
    let order = ['1', '2', '3', '4'];
    for (blocked, choice) in order.into_iter().enumerate() {
        let mut stage = Drawn::new(&drawing.replace(&order[..blocked], "%").replace(order, "."));
        let snake = stage.press(".").game.scene().snakes.remove(0);
        assert_eq!(Some(snake.cells[0] as usize), signs.find(choice), "choice {choice}");
        let behind = stage.game.solo.board.grid.neighbour(snake.cells[0], snake.heading.opposite());
        assert!(stage.gates().contains(&behind.unwrap()), "it heads away from the gate");
    }
}

#[test]
fn heading_up_it_leaves_up_left_right_or_down() {
    assert_choices(
        ".0..1.
         .A.203
         .^..4.
         .^....",
    );
}

#[test]
fn heading_down_it_leaves_down_left_right_or_up() {
    assert_choices(
        ".v....
         .v..4.
         .A.203
         .0..1.",
    );
}

#[test]
fn heading_right_it_leaves_right_up_down_or_left() {
    assert_choices(
        ".....2.
         >>A0401
         .....3.",
    );
}

#[test]
fn heading_left_it_leaves_left_down_up_or_right() {
    assert_choices(
        ".3.....
         1040A<<
         .2.....",
    );
}

#[test]
fn from_an_outer_wall_it_leaves_inward_whatever_its_heading() {
    let walls = "
        %####1####%
        #.........#
        #.........#
        #....0....#
        4..>>A0...2
        #....0....#
        #.........#
        #.........#
        %####3####%";
    let exits = [('1', 16, Direction::Down), ('2', 53, Direction::Left)]
        .into_iter()
        .chain([('3', 82, Direction::Up), ('4', 45, Direction::Right)]);
    for (side, cell, heading) in exits {
        let gate = walls.split_whitespace().collect::<String>().find(side).unwrap() as u32;
        let plain = walls.replace(['0', '1', '2', '3', '4'], "#");
        for (key, near) in [("^", 38), (">", 50), ("v", 60)] {
            let mut stage = Drawn::new(&plain);
            stage.game.stage.gates.open([near, gate], &mut stage.game.solo);
            let snake = stage.press(key).game.scene().snakes.remove(0);
            assert_eq!((snake.cells[0], snake.heading), (cell, heading), "{key} to wall {side}");
        }
        let board = Map::drawn(&plain, ENDLESS).board;
        assert_eq!(gates::exit(&board, gate, Direction::Left), Some((cell, heading)));
    }
}

#[test]
fn the_head_comes_out_in_the_same_turn_and_the_body_follows() {
    let mut stage = Drawn::new(
        "%#0###%
         #.....#
         #.>>>A0
         %#####%",
    );
    stage.press(".").shows(
        "%#0###%
         #.A...#
         #..>>o0
         %#####%",
    );
    stage.press(">.").shows(
        "%#0###%
         #.>>A.#
         #....o0
         %#####%",
    );
    assert_eq!(stage.board()[3].0, 1);
}

#[test]
fn after_a_gate_the_opposite_key_is_that_of_the_new_heading() {
    let drawing = "
        %#0###%
        #.....#
        #..>>A0
        %#####%";
    assert_eq!(Drawn::new(drawing).press(".<").cause(), None);
    assert_eq!(Drawn::new(drawing).press(".^").cause(), Some(Cause::Reversed));
}

#[test]
fn an_item_at_the_exit_is_eaten() {
    Drawn::new("0+...>>>A0").press(".").shows("0A...>>>o0");
    Drawn::new("0-...>>>A0").press(".").shows("0A.....>o0");
}

#[test]
fn the_body_at_the_exit_ends_the_game_but_a_leaving_tail_does_not() {
    assert_eq!(Drawn::new("0>>>A0").press(".").shows("0A>>o0").cause(), None);
    let mut stage = Drawn::new(
        "%##0##%
         #.>>>A0
         %#####%",
    );
    assert_eq!(stage.press(".").cause(), Some(Cause::HitSelf));
    assert_eq!(stage.board()[3].0, 0);
}

#[test]
fn an_exit_onto_the_cell_that_the_head_leaves_is_its_own_body() {
    let mut stage = Drawn::new(
        "%###0%
         #.>>A0
         %####%",
    );
    assert_eq!(stage.press(".").cause(), Some(Cause::HitSelf));
}

const HALL: &str = "
    %############%
    #.>>>>>>>A...0
    #............#
    #............#
    0............#
    %############%";
/// Twelve turns that bring the hall's snake back to where it was.
const LAP: &str = "vv<<<<^^>>>>";

#[test]
fn gates_open_once_the_length_exceeds_7_and_stay_when_it_falls() {
    let mut stage = Drawn::new(
        "%###########%
         #>>>>>>A.+-.#
         #...........#
         %###########%",
    );
    assert!(stage.press(".").gates().is_empty());
    let pair = stage.press(".").gates();
    assert_eq!(pair.len(), 2);
    assert_eq!(stage.press(".").gates(), pair);
    assert_eq!(stage.game.player(0).length, 7);
}

#[test]
fn the_pair_moves_after_ten_seconds() {
    let mut stage = Drawn::new(HALL);
    let pair = stage.gates();
    assert_eq!(stage.press(LAP).press(&LAP[..7]).gates(), pair);
    let moved = stage.press(&LAP[7..8]).gates();
    assert!(moved.len() == 2 && moved.iter().all(|gate| !pair.contains(gate)));
}

#[test]
fn the_pair_moves_as_the_tail_comes_out_and_not_before_even_when_due() {
    for laps in [0, 1] {
        let mut stage = Drawn::new(HALL);
        let pair = stage.gates();
        stage.press(&LAP.repeat(laps)).press("....").press("......").shows(
            "%############%
             #...........o0
             #............#
             #............#
             0>>>>>>A.....#
             %############%",
        );
        assert_eq!(stage.game.turn() > 20, laps == 1);
        assert!(stage.press(".").gates().iter().all(|gate| !pair.contains(gate)));
    }
}

#[test]
fn growth_inside_keeps_the_pair_a_turn_longer_and_poison_a_turn_shorter() {
    for (item, turns_inside) in [("0.+.", 9), ("0.-.", 7)] {
        let mut stage = Drawn::new(&HALL.replace("0...", item));
        let pair = stage.gates();
        assert_eq!(stage.press("...").press(&".".repeat(turns_inside - 1)).gates(), pair);
        assert_ne!(stage.press(".").gates(), pair);
    }
}

#[test]
fn gates_open_only_on_straight_walls_beside_the_snakes_floor() {
    // `0` marks each site. The closet is too small to be let into, and the far room is sealed.
    let drawing = "
        #000000#00%%####
        0......0..%%...#
        0.>>A..0..%%...#
        0.........%%...#
        0.00#..%#%%%...#
        0...0..#.%%%...#
        #000#00#########";
    let map = Map::drawn(drawing, ENDLESS);
    let marked = crate::sketch::scene(drawing).entities.into_iter().map(|entity| entity.cell);
    assert_eq!(map.regions.around(map.start.cells[0]).gate_sites, marked.collect::<Vec<_>>());
}

#[test]
fn each_built_in_map_brings_every_row_of_the_table_into_play() {
    for (position, text) in built_in::ORIGINAL.iter().enumerate() {
        let Map { board, regions, start, .. } = Map::parse(text.as_bytes(), position).unwrap();
        let is_inner = |&&site: &&u32| {
            Direction::ALL.iter().all(|&way| board.tile_beside(site, way) != Tile::Outside)
        };
        let inner =
            Vec::from_iter(regions.around(start.cells[0]).gate_sites.iter().filter(is_inner));
        for heading in Direction::ALL {
            let goes_straight =
                |site: &&u32| gates::exit(&board, **site, heading).unwrap().1 == heading;
            assert!(inner.iter().any(goes_straight) && !inner.iter().all(goes_straight));
        }
    }
}
