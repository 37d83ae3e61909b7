use eframe::egui::{Mesh, RawInput, Shape, epaint::Primitive, pos2, vec2};
use proptest::{collection::vec as some, prelude::*};

use web_time::Instant;

use super::*;
use crate::session::{
    prediction::{Plan, Prediction, RenderTime},
    steering::HoldSchedule,
};
use crate::{
    connection::model::{
        Board,
        Direction::{Down, Left, Right, Up},
        Entity, EntityKind, Event, EventKind, Player, Snake,
    },
    session::testing::{board, entity, event, frame, open_board, snake},
};

const TURN: Duration = Duration::from_millis(200);

/// A field in a window whose clock the test moves.
#[derive(Default)]
struct Window {
    ctx: Context,
    view: FieldView,
    options: FieldOptions<'static>,
    size: Vec2,
    now: f64,
}

struct Picture {
    meshes: Vec<Mesh>,
    words: Vec<String>,
    wants_more: bool,
}

impl Window {
    fn showing(first: Frame) -> Self {
        let options = FieldOptions { seat: Some(0), ..FieldOptions::default() };
        let mut window = Self { options, size: vec2(600.0, 400.0), ..Self::default() };
        window.view.jump(first);
        // egui asks for a few passes of its own at first.
        for _ in 0..3 {
            window.paint_after(1.0);
        }
        window
    }

    fn paint_after(&mut self, seconds: f64) -> Picture {
        self.now += seconds;
        let room = Rect::from_min_size(Pos2::ZERO, self.size);
        let input =
            RawInput { time: Some(self.now), screen_rect: Some(room), ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.view.show(ui, room, &self.options);
        });
        output.textures_delta.clear();
        let words = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        });
        let words = words.collect();
        let primitives = self.ctx.tessellate(output.shapes, 1.0).into_iter();
        let meshes = primitives.filter_map(|clipped| match clipped.primitive {
            Primitive::Mesh(mesh) => Some(mesh),
            _ => None,
        });
        let wants_more =
            output.viewport_output.values().any(|viewport| viewport.repaint_delay < Duration::MAX);
        Picture { meshes: meshes.collect(), words, wants_more }
    }

    fn player(&self) -> Pos2 {
        self.view.motion.position_of(0, &self.view.grid).unwrap()
    }

    /// Where each piece of the first snake begins and ends.
    fn pieces(&self) -> Vec<[Pos2; 2]> {
        let trail = self.view.motion.trail(&self.view.frame().unwrap().snakes[0], &self.view.grid);
        trail.pieces.iter().map(|piece| [piece[0].place, piece[piece.len() - 1].place]).collect()
    }

    /// Pushes a frame and stops half way through its glide.
    fn glide_half_way(&mut self, next: Frame) {
        self.view.push(next, Duration::from_secs(1));
        self.paint_after(0.0);
        self.paint_after(0.5 - 1.0 / 60.0);
    }
}

impl Picture {
    fn says(&self, text: &str) -> bool {
        self.words.iter().any(|word| word == text)
    }
}

fn lone(turn: u32, heading: Direction, cells: &[u32]) -> Frame {
    frame(turn, open_board(6), vec![snake(0, heading, cells)])
}

fn gated(turn: u32, gates: [u32; 2], cells: &[u32]) -> Frame {
    let walled = board(&["##########", "#........#", "#........#", "##########"]);
    let entities = gates.map(|cell| entity(cell, EntityKind::Gate, cell)).to_vec();
    Frame { entities, ..frame(turn, walled, vec![snake(0, Down, cells)]) }
}

#[test]
fn the_first_picture_after_a_turn_already_shows_it() {
    let mut window = Window::showing(lone(0, Right, &[33, 32, 31]));
    window.view.push(lone(1, Up, &[23, 33, 32]), TURN);
    window.paint_after(0.001);
    assert!(window.player().distance(pos2(3.5, 3.4)) < 0.05, "{}", window.player());
}

#[test]
fn a_key_shows_before_the_server_answers_unless_it_is_a_reversal() {
    let mut window = Window::showing(lone(0, Right, &[33, 32, 31]));
    let before = window.paint_after(0.01).meshes;
    window.view.hint(Left);
    assert!(window.paint_after(0.01).meshes == before);
    window.view.hint(Up);
    assert!(window.paint_after(0.01).meshes != before);
}

#[test]
fn repaints_stop_when_the_glide_and_the_points_are_done() {
    let mut window = Window::showing(lone(0, Right, &[33, 32, 31]));
    assert!(!window.paint_after(0.01).wants_more);

    let events = vec![Event { points: 80, cell: 34, ..event(1, 1, EventKind::Ate) }];
    let fed = Frame { events, ..lone(1, Right, &[34, 33, 32, 31]) };
    window.view.push(fed.clone(), TURN);
    let picture = window.paint_after(0.01);
    assert!(picture.wants_more && picture.says("+80"));

    window.paint_after(2.0);
    window.view.push(fed, TURN);
    let picture = window.paint_after(0.01);
    assert!(!picture.wants_more && !picture.says("+80"));
}

#[test]
fn less_motion_and_a_pause_put_the_snake_on_its_cell_at_once() {
    for (less_motion, paused) in [(true, false), (false, true)] {
        let mut window = Window::showing(lone(0, Right, &[33, 32, 31]));
        window.options = FieldOptions { less_motion, paused, ..window.options };
        window.view.push(lone(1, Right, &[34, 33, 32]), TURN);
        assert!(!window.paint_after(0.001).wants_more);
        assert_eq!(window.player(), pos2(4.5, 3.5));
    }
}

#[test]
fn the_tail_follows_stays_or_hurries_as_the_length_changes() {
    for (cells, tail) in
        [(&[35, 34, 33, 32][..], 2.0), (&[35, 34, 33, 32, 31], 1.5), (&[35, 34, 33], 2.5)]
    {
        let mut window = Window::showing(lone(0, Right, &[34, 33, 32, 31]));
        window.glide_half_way(lone(1, Right, cells));
        assert_eq!(window.pieces(), [[pos2(5.0, 3.5), pos2(tail, 3.5)]]);
    }
}

#[test]
fn the_body_runs_into_one_gate_and_out_of_the_other() {
    let window = Window::showing(gated(5, [10, 7], &[27, 17, 11, 12]));
    assert_eq!(
        window.pieces(),
        [[pos2(7.5, 2.5), pos2(7.5, 1.0)], [pos2(1.0, 1.5), pos2(2.5, 1.5)]]
    );
}

#[test]
fn gates_side_by_side_part_the_body_for_as_long_as_it_is_inside() {
    let events = vec![event(1, 5, EventKind::UsedGate)];
    let mut window = Window::showing(Frame { events, ..gated(5, [3, 4], &[14, 13, 23]) });
    window.view.push(gated(6, [3, 4], &[24, 14, 13]), Duration::ZERO);
    window.paint_after(1.0);
    assert_eq!(
        window.pieces(),
        [[pos2(4.5, 2.5), pos2(4.5, 1.0)], [pos2(3.5, 1.0), pos2(3.5, 1.5)]]
    );
}

#[test]
fn the_tail_leaves_through_gates_that_have_just_moved() {
    let mut window = Window::showing(gated(5, [10, 7], &[27, 17, 11]));
    window.glide_half_way(gated(6, [32, 35], &[28, 27, 17]));
    assert_eq!(window.pieces()[0], [pos2(8.0, 2.5), pos2(7.5, 1.0)]);
}

#[test]
fn tiles_outlast_frames_that_leave_them_out() {
    let whole = gated(5, [10, 7], &[27, 17]);
    let mut bare = whole.clone();
    bare.board.as_mut().unwrap().tiles.clear();
    let mut window = Window::showing(whole);
    let before = window.paint_after(0.01).meshes;
    window.view.jump(bare);
    assert!(window.paint_after(0.01).meshes == before);
    assert_eq!(window.view.board_revision(), 1);
}

#[test]
fn a_walker_glides_between_ticks_in_the_centre_of_the_view() {
    let walking = |turn, offset_x| {
        let walker = Entity { offset_x, seat: Some(0), ..entity(1, EntityKind::Character, 6) };
        Frame {
            entities: vec![walker],
            ..frame(turn, board(&["%%%%%", "%...%", "%%%%%"]), Vec::new())
        }
    };
    let mut window = Window::showing(walking(0, 0));
    window.options.centred = true;
    window.glide_half_way(walking(1, 250));
    assert_eq!(window.player(), pos2(1.625, 1.5));
    let room = Rect::from_min_size(Pos2::ZERO, window.size);
    let camera = window.view.camera(&window.ctx, room, &window.options);
    assert!(camera.to_screen(window.player()).distance(room.center()) < 1.0);
}

#[test]
fn the_camera_moves_to_a_rival_when_the_reader_dies() {
    let (own, rival) = (snake(0, Right, &[12, 11]), snake(1, Right, &[1992, 1991]));
    let mut window = Window::showing(frame(0, open_board(200), vec![own, rival.clone()]));
    let picture = window.paint_after(0.01);
    assert!(picture.says("You") && !picture.says("B"));
    window.view.push(frame(1, open_board(200), vec![rival]), TURN);
    window.paint_after(0.01);
    assert_eq!(window.view.followed, Some((1, pos2(2.5, 199.5))));
}

#[test]
fn worth_hunger_and_a_cleared_stage_are_put_into_words() {
    let mut window = Window::showing(lone(0, Right, &[33, 32, 31]));
    let mut next = lone(1, Right, &[34, 33, 32]);
    next.entities = vec![Entity { value: 64, ..entity(1, EntityKind::Fruit, 12) }];
    next.players[0].starves_in = Some(9);
    next.events = vec![event(1, 1, EventKind::StageCleared)];
    window.view.push(next, TURN);
    let picture = window.paint_after(0.01);
    for text in ["64", "Starving! Eat within 9 turns", "Stage cleared!"] {
        assert!(picture.says(text), "{text}");
    }
}

#[test]
fn every_kind_has_a_shape_of_its_own_and_so_has_an_unknown_one() {
    let corners = |entities| {
        let mut window = Window::showing(Frame { entities, ..frame(0, open_board(6), Vec::new()) });
        let meshes = window.paint_after(0.01).meshes.into_iter();
        let shape =
            |mesh: Mesh| (mesh.texture_id, mesh.vertices.iter().map(|vertex| vertex.pos).collect());
        meshes.map(shape).collect::<Vec<(_, Vec<_>)>>()
    };
    let lying = |kind| corners(vec![Entity { kind, cell: 33, ..Entity::default() }]);
    let shapes = [corners(Vec::new()), lying(1), lying(2), lying(3), lying(4), lying(5), lying(99)];
    for (index, shape) in shapes.iter().enumerate() {
        assert!(!shapes[..index].contains(shape), "shape {index}");
    }
}

#[test]
fn a_stacked_tail_stays_on_its_cell_while_the_head_glides_on() {
    for (before, after) in [([33, 33, 33], [34, 33, 33]), ([34, 33, 33], [35, 34, 33])] {
        let mut window = Window::showing(lone(0, Right, &before));
        window.glide_half_way(lone(1, Right, &after));
        let [[head, tail]] = window.pieces()[..] else { panic!("{:?}", window.pieces()) };
        assert!(head.distance(pos2((after[0] % 10) as f32, 3.5)) < 0.01, "{head}");
        assert_eq!(tail, pos2(3.5, 3.5));
    }
}

#[test]
fn health_and_hazards_show_and_sixteen_snakes_wear_their_letters() {
    let snakes = (0..16).map(|seat| snake(seat, Left, &[0, 1, 2, 3].map(|at| 5 * seat + at)));
    let plain = frame(3, open_board(8), snakes.collect());
    let mut league = Frame { tight_field: true, ..plain };
    let paint = |frame: &Frame| Window::showing(frame.clone()).paint_after(1.0);
    let words = paint(&league).words;
    assert_eq!(words.len(), 16 + 2, "only the reader has a tag, with a letter and a name");
    for letter in ('A'..='P').map(String::from) {
        assert!(words.contains(&letter), "{letter}");
    }

    let colours = |frame: &Frame| {
        let vertices = paint(frame).meshes.into_iter().flat_map(|mesh| mesh.vertices);
        std::collections::HashSet::<_>::from_iter(vertices.map(|vertex| vertex.color))
    };
    let (_, low) = crate::ui::health_gauge(10);
    assert!(!colours(&league).contains(&low));
    league.players[7].health = Some(10);
    let before = colours(&league);
    assert!(before.contains(&low));
    league.entities.push(entity(1, EntityKind::Hazard, 4));
    assert_eq!(colours(&league).difference(&before).count(), 1);
}

fn number() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 0..4u32, 4 => 0..40u32, 1 => any::<u32>(), 1 => Just(u32::MAX)]
}

prop_compose! {
    fn any_frame()(
        [turn, width, height] in [number(), number(), number()],
        tile in 0..10i32,
        snakes in some((number(), 0..6i32, some(number(), 0..6), any::<bool>()), 0..3),
        entities in some((0..18i32, [number(), number(), number(), number()], any::<i32>()), 0..6),
        events in some((0..18i32, [number(), number(), number()]), 0..4),
    ) -> Frame {
        let tiles = vec![tile; width.saturating_mul(height).min(2000) as usize];
        let mut frame = Frame { turn, ..Frame::default() };
        frame.tight_field = tile % 2 == 1;
        frame.board = Some(Board { width, height, tiles, ..Board::default() });
        for (seat, heading, cells, ghost) in snakes {
            frame.players.push(Player { seat, starves_in: cells.first().copied(), health: cells.last().copied(), ..Player::default() });
            frame.snakes.push(Snake { seat, heading, cells, ghost });
        }
        for (kind, [id, cell, value, lifetime], offset_x) in entities {
            let timed = Entity { speed: value, turns_left: value, lifetime, seat: Some(id), ..Entity::default() };
            frame.entities.push(Entity { id, kind, cell, value, offset_x, ..timed });
        }
        for (kind, [number, turn, cell]) in events {
            frame.events.push(Event { number, turn, kind, cell, points: cell, seat: Some(0) });
        }
        frame
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 256,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nonsense_from_a_server_is_drawn_without_a_panic(
        frames in some(any_frame(), 3),
        side in prop_oneof![0.0..20.0f32, 200.0..900.0f32],
        centred: bool,
        lead in prop::option::of(-2.0..200.0f64),
    ) {
        let mut window = Window { size: Vec2::splat(side), ..Window::default() };
        window.options = FieldOptions { centred, seat: Some(0), ..window.options };
        let (mut prediction, mut holds) = (Prediction::default(), HoldSchedule::default());
        holds.hold(vec![Left, Up], 0);
        for frame in frames {
            let target = lead.map(|lead| f64::from(frame.turn) + lead);
            window.view.push(frame, TURN);
            if let Some(target) = target {
                let time = RenderTime { now: Instant::now(), interval: TURN, target, snap_to_cells: false };
                let (frame, grid) = (window.view.frame().unwrap(), &window.view.grid);
                let plan = Plan { taps: vec![Up, Left], dash: (frame.turn % 2 == 0).then_some(1) };
                let own = prediction.predict(frame, grid, 0, &plan, &holds, &time);
                window.view.pace(0.5, Vec::from_iter(own));
            }
            for mesh in window.paint_after(0.05).meshes {
                prop_assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()));
            }
        }
    }
}

#[test]
fn a_snake_slides_out_at_one_edge_and_in_at_the_other() {
    let wrapping = |turn, cells: &[u32]| {
        frame(turn, Board { wraps: true, ..open_board(6) }, vec![snake(0, Right, cells)])
    };
    let window = Window::showing(wrapping(0, &[30, 39, 38]));
    let ends = [[pos2(0.5, 3.5), pos2(0.0, 3.5)], [pos2(10.0, 3.5), pos2(8.5, 3.5)]];
    assert_eq!(window.pieces(), ends);

    let mut window = Window::showing(wrapping(0, &[39, 38, 37]));
    window.view.push(wrapping(1, &[30, 39, 38]), TURN);
    window.paint_after(0.001);
    assert!(window.player().distance(pos2(9.6, 3.5)) < 0.05, "{}", window.player());
}
