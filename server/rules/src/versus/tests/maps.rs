use crate::{
    Grid, Tile,
    flame::blast,
    rng::Rng,
    search::Search,
    versus::{
        layout::{Layout, generate},
        spiral::ring,
    },
};

fn layouts() -> impl Iterator<Item = Layout> {
    let of = |seats| (0..30).map(move |seed| generate(&vec![0; seats], &mut Rng::new(seed, 0)));
    (2..=8).flat_map(of)
}

#[test]
fn starts_are_spread_evenly_round_the_edge_with_equal_room_and_a_way_out() {
    for Layout { board, starts, .. } in layouts() {
        let grid = board.grid;
        assert_eq!(grid, if starts.len() > 4 { Grid::new(19, 15) } else { Grid::new(15, 13) });
        let edge = ring(grid, 1);
        let mut along = Vec::from_iter((0..edge.len()).filter(|&at| starts.contains(&edge[at])));
        assert_eq!(along.len(), starts.len());
        along.push(along[0] + edge.len());
        let gaps = || along.windows(2).map(|pair| pair[1] - pair[0]);
        assert!(gaps().max().unwrap() - gaps().min().unwrap() <= 2, "{along:?}");

        for &start in &starts {
            let room = Search::flood(grid, start, |cell| board.is_floor(cell));
            assert_eq!(
                room.reached().len(),
                4,
                "{} seats, from {:?}",
                starts.len(),
                grid.xy(start)
            );
            let burns =
                |cell| blast(grid, start, 2, |cell| board.tile(cell)).any(|hit| hit.1 == cell);
            assert!(!room.reached().all(burns));
        }
    }
}

#[test]
fn a_third_of_the_boxes_hide_a_power_up() {
    for Layout { board, hidden, .. } in layouts() {
        let boxes = board.tiles.iter().filter(|&&tile| tile == Tile::Box).count();
        assert!(hidden.iter().all(|&(cell, _)| board.tile(cell) == Tile::Box));
        assert!((28..=39).contains(&(hidden.len() * 100 / boxes)), "{} of {boxes}", hidden.len());
    }
}

#[test]
fn every_seat_gets_every_start_about_as_often() {
    for teams in [[0, 0, 0, 0], [1, 1, 2, 2]] {
        let mut rng = Rng::new(1, 0);
        let mut top_left = [0; 4];
        for _ in 0..800 {
            let Layout { board, starts, .. } = generate(&teams, &mut rng);
            top_left[starts.iter().position(|&cell| cell == board.grid.cell(1, 1)).unwrap()] += 1;
        }
        assert!(top_left.iter().all(|times| (160..=240).contains(times)), "{top_left:?}");
    }
}
