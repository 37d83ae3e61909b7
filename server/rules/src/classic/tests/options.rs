use super::{Classic, ClassicOptions, cause, circle, drawn, entities};
use crate::{
    Bot,
    EntityKind::Mark,
    EventKind, Game, Input, Tile,
    classic::{
        bot::ClassicBot,
        field::{self, Size},
        task::Tasks,
    },
    search::Search,
    sketch::{assert_shows, press},
};

#[test]
fn blocks_make_no_dead_end_cut_nothing_off_and_keep_clear_of_the_start() {
    let sizes = [(Size::Small, 5), (Size::Normal, 18), (Size::Large, 39)];
    for (seed, (size, count)) in (0..300).flat_map(|seed| sizes.map(|size| (seed, size))) {
        let board = field::with_blocks(size, false, seed);
        let grid = board.grid;
        let (blocks, floor): (Vec<_>, Vec<_>) =
            (0..grid.area()).partition(|&cell| board.tile(cell) == Tile::Block);
        assert_eq!(blocks.len(), count, "seed {seed}");
        assert!(blocks.iter().all(|&block| grid.distance(block, field::middle(grid)) > 3));
        let ways_out =
            |cell| grid.neighbours(cell).filter(|&(_, next)| board.is_floor(next)).count();
        assert!(floor.iter().all(|&cell| ways_out(cell) >= 2), "seed {seed}");
        let flood = Search::flood(grid, field::middle(grid), |cell| board.is_floor(cell));
        assert_eq!(flood.reached().len() + 1, floor.len(), "seed {seed}");
    }
    let [one, other] = [1, 2].map(|seed| field::with_blocks(Size::Normal, false, seed));
    assert_ne!(one, other);
}

/// The marks form the task in reading order.
fn with_task(drawing: &str, turns: u32) -> Classic {
    let marks =
        crate::sketch::scene(drawing).entities.into_iter().filter(|entity| entity.kind == Mark);
    let mut game = drawn(drawing);
    let mut tasks = Tasks::new(0);
    tasks.set(&marks.map(|mark| mark.cell).collect::<Vec<_>>(), turns, &mut game.solo);
    game.tasks = Some(tasks);
    game
}

fn last_event(game: &Classic) -> Option<EventKind> {
    game.scene().events.last().map(|event| event.kind)
}

#[test]
fn crossing_a_mark_on_the_last_turn_pays_points_and_growth() {
    let mut game = with_task(">>A.?...*", 2);
    press(&mut game, "....");
    assert_shows(&game.scene(), "...>>>A.*");
    assert_eq!((game.player(0).score, game.scene().counters[0].value), (150, 1));
}

#[test]
fn a_path_counts_down_and_pays_more() {
    let mut game = with_task(">>A????....*", 9);
    press(&mut game, "..");
    assert_shows(&game.scene(), "..>>A??....*");
    let marks = entities(&game, Mark);
    assert_eq!(
        marks.iter().map(|mark| (mark.value, mark.turns_left)).collect::<Vec<_>>(),
        [(1, 7), (2, 7)]
    );
    press(&mut game, ".....");
    assert_shows(&game.scene(), ".....>>>>A.*");
    assert_eq!(game.player(0).score, 300);
}

#[test]
fn a_task_is_missed_at_no_cost_by_being_late_or_leaving_the_path() {
    let field = "
        >>A.???*
        ........";
    for (turns, keys) in [(3, "..."), (9, "..v")] {
        let mut game = with_task(field, turns);
        press(&mut game, keys);
        assert_eq!(last_event(&game), Some(EventKind::TaskMissed));
        assert_eq!(entities(&game, Mark), []);
        assert_eq!((game.player(0).score, game.player(0).length, cause(&game)), (0, 3, None));
    }
}

#[test]
fn a_reward_never_kills_a_snake_that_follows_its_tail() {
    let mut game = with_task(
        ">>>A*
         ..?..",
        9,
    );
    press(&mut game, "v<^>v<");
    assert_eq!((cause(&game), game.player(0).length), (None, 4));
    press(&mut game, "<");
    assert_eq!(game.player(0).length, 5);
}

#[test]
fn tasks_come_only_when_asked_for() {
    for tasks in [false, true] {
        let mut game = Classic::new(1, ClassicOptions { tasks, ..ClassicOptions::default() });
        circle(&mut game, 15);
        assert_eq!(!entities(&game, Mark).is_empty(), tasks);
        assert_eq!(!game.scene().counters.is_empty(), tasks);
    }
}

/// Steers a copy of the game by the shortest free way to the first mark, and on over the rest.
fn can_do_task(mut game: Classic) -> bool {
    let marks: Vec<_> = entities(&game, Mark).iter().map(|mark| mark.cell).collect();
    let grid = game.solo.board.grid;
    let is_open = |cell| game.solo.is_open(cell) && !marks[1..].contains(&cell);
    let approach = Search::flood(grid, game.solo.snake.head(), is_open).route(marks[0]);
    let path = marks
        .windows(2)
        .filter_map(|pair| grid.neighbours(pair[0]).find(|&(_, next)| next == pair[1]));
    for (key, _) in approach.into_iter().chain(path) {
        game.step(&[Input::from(key)]);
    }
    last_event(&game) == Some(EventKind::TaskDone) && !game.is_over()
}

#[test]
fn every_task_can_be_done_when_it_is_set() {
    let mut tasks_set = 0;
    for seed in 0..6 {
        let mut game = Classic::new(
            seed,
            ClassicOptions { obstacles: true, tasks: true, ..ClassicOptions::default() },
        );
        let mut bot = ClassicBot::new(seed);
        while !game.is_over() && game.turn() < 2500 {
            game.step(&[bot.choose(&game.scene(), 0)]);
            let is_new = |event: &crate::Event| {
                event.kind == EventKind::TaskSet && event.turn == game.turn()
            };
            if game.scene().events.iter().any(is_new) {
                assert!(can_do_task(game.clone()), "seed {seed}, turn {}", game.turn());
                tasks_set += 1;
            }
        }
    }
    assert!(tasks_set > 200, "only {tasks_set} tasks");
}
