//! Games played by swipes, and by the pad and its button.

use std::time::Duration;

use eframe::egui::{Pos2, TouchPhase, Vec2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use snakepit_client::Drawn;
use snakepit_proto::v1::{Direction, EntityKind, Frame};

use crate::{
    fingers::{SIDEWAYS, UPRIGHT},
    host::Host,
    player::Player,
};

const THUMB: Pos2 = pos2(180.0, 500.0);
const STROKE: f32 = 40.0;

fn frame(player: &Player) -> Option<Frame> {
    Some(Drawn::last(&player.window.ctx)?.frame)
}

fn heads(player: &mut Player, way: Direction) -> Frame {
    player.until(&format!("snake that heads {way:?}"), |player| {
        frame(player).filter(|frame| frame.turn > 0 && frame.snakes[0].heading() == way)
    })
}

fn classic(host: &Host) -> Player {
    let mut player = Player::on_phone(host, "Classic");
    player.touches("Speed: Slow");
    player.touches("Start game");
    player.sees("Swipe to start");
    player
}

#[test]
fn a_swipe_steers_before_the_finger_lifts_and_one_finger_makes_a_u_turn() {
    let host = Host::start();
    let mut player = classic(&host);
    player.touches_at(THUMB);
    player.lets_pass(Duration::from_millis(600));
    player.sees("Swipe to start");

    let end = player.drags(THUMB, &[Vec2::RIGHT * STROKE]);
    heads(&mut player, Direction::Right);
    player.finger(0, TouchPhase::End, end);

    // No time passes between the two strokes, and still each has its turn.
    player.swipes(THUMB, &[Vec2::UP * STROKE, Vec2::LEFT * STROKE]);
    let up = heads(&mut player, Direction::Up);
    assert_eq!(heads(&mut player, Direction::Left).turn, up.turn + 1);
}

#[test]
fn the_result_outlasts_frantic_touches() {
    let host = Host::start();
    let mut player = classic(&host);
    player.swipes(THUMB, &[Vec2::RIGHT * STROKE]);
    player.sees("Game over");
    player.runs_frames(3);
    for _ in 0..4 {
        let menu = player.window.get_by_label("Menu").rect();
        player.touches_at(menu.center());
        player.lets_pass(Duration::from_millis(200));
    }
    player.sees("Game over");
    player.touches("Play again");
    player.sees("Swipe to start");
}

/// Where the player's character is drawn, in cells.
fn place(player: &mut Player) -> Pos2 {
    player.until("character", |player| *Drawn::last(&player.window.ctx)?.places.first()?)
}

#[test]
fn one_finger_walks_with_the_pad_while_another_drops_a_bomb() {
    for size in [UPRIGHT, SIDEWAYS, vec2(1024.0, 768.0)] {
        let host = Host::start();
        let mut player = Player::on_phone(&host, "Bomber");
        player.touches("Start game");
        player.sees("Score: 0");
        player.turns_to(size);
        let (pad, button) = (player.finds("D-pad"), player.finds("Bomb"));
        let towards = |way: Vec2| pad.center() + way * pad.width() * 0.35;
        let start = place(&mut player);

        // The finger slides round the pad until it finds a way that is open.
        player.finger(0, TouchPhase::Start, pad.center());
        let mut ways = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP].into_iter().cycle();
        let way = player.until("open way", |player| {
            let way = ways.next()?;
            player.finger(0, TouchPhase::Move, towards(way));
            player.lets_pass(Duration::from_millis(400));
            ((place(player) - start).dot(way) > 0.6).then_some(way)
        });

        // At the end of the way the player can't step past the bomb, which would bar the way back.
        let far = player.until("end of the way", |player| {
            let before = place(player);
            player.lets_pass(Duration::from_millis(200));
            (place(player) == before).then_some(before)
        });

        // The first finger holds on while the second comes and goes.
        player.finger(0, TouchPhase::Move, towards(-way));
        player.finger(1, TouchPhase::Start, button.center());
        player.finger(1, TouchPhase::End, button.center());
        player.until("bomb", |player| {
            let is_bomb = |kind| kind == EntityKind::Bomb;
            frame(player)?.entities.iter().any(|entity| is_bomb(entity.kind())).then_some(())
        });
        player.until("walk back", |player| ((far - place(player)).dot(way) > 0.3).then_some(()));
    }
}

#[test]
fn the_pad_is_only_for_a_device_that_has_been_touched() {
    let host = Host::start();
    let mut player = crate::bomber::playing(&host);
    player.sees("Space");
    assert!(player.control("D-pad").is_none());
    player.touches_at(pos2(400.0, 100.0));
    player.finds("D-pad");
    assert_eq!(player.text("Space"), None);
}

#[test]
fn the_pad_and_its_button_lie_beside_a_map_that_is_shown_whole() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Versus");
    player.touches("Start game");
    player.finds("D-pad");
    for size in [UPRIGHT, SIDEWAYS] {
        player.turns_to(size);
        let field = player.finds("Playing field").shrink(1.0);
        assert!(field.width() > 320.0, "{field}");
        for name in ["D-pad", "Bomb"] {
            assert!(!player.finds(name).intersects(field), "{name} at {size}");
        }
    }
}
