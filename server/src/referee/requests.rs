//! Converts scenes into the Battlesnake API's requests for HTTP bots.

use std::time::Duration;

use snakepit_battlesnake::{Game, Move, Position, Rules, SnakeOnBoard};
use snakepit_rules::{Direction, EntityKind, Participant, Replay, Scene, Seat};

use crate::{
    error::{Error, Result},
    notes::{Heading, NotedAnswer, Notes},
};

/// Returns a scene as a Battlesnake game, or `None` if HTTP bots can't play the mode.
pub fn describe(heading: &Heading, roster: &[Participant], scene: &Scene) -> Option<Game> {
    let ruleset = scene.ruleset.as_ref()?;
    let rules = Rules {
        name: ruleset.variant.id().into(),
        food_spawn_chance: ruleset.food_spawn_chance,
        minimum_food: ruleset.minimum_food,
        hazard_damage: ruleset.hazard_damage,
        shrink_every: ruleset.shrink_every,
    };
    let names = roster.iter().map(|player| player.name.as_str());
    let mut game = Game::new(&heading.game_id, &heading.source, heading.timeout, rules, names);
    for (seat, customizations) in &heading.seats {
        game.set_customizations((*seat).into(), customizations.clone());
    }
    set_scene(&mut game, scene, &[]);
    Some(game)
}

/// Updates `game` to a new scene. `answers` are the bots' answers to the previous scene.
pub fn set_scene(game: &mut Game, scene: &Scene, answers: &[NotedAnswer]) {
    for NotedAnswer { seat, micros, shout, .. } in answers {
        game.set_answer((*seat).into(), Duration::from_micros((*micros).into()), shout);
    }
    let cells = |kind| {
        let entities = scene.entities.iter().filter(|entity| entity.kind == kind);
        entities.map(|entity| entity.cell).collect()
    };
    let snakes = scene.snakes.iter().map(|snake| {
        let seat = usize::from(snake.seat);
        SnakeOnBoard { seat, health: scene.players[seat].health.unwrap_or(0), cells: &snake.cells }
    });
    let grid = scene.board.grid;
    game.set_position(&Position {
        turn: scene.turn,
        width: grid.width,
        height: grid.height,
        wraps: grid.wraps,
        food: cells(EntityKind::Fruit),
        hazards: cells(EntityKind::Hazard),
        snakes: snakes.collect(),
    });
}

pub fn to_move(direction: Direction) -> Move {
    match direction {
        Direction::Up => Move::Up,
        Direction::Right => Move::Right,
        Direction::Down => Move::Down,
        Direction::Left => Move::Left,
    }
}

pub fn to_direction(step: Move) -> Direction {
    match step {
        Move::Up => Direction::Up,
        Move::Right => Direction::Right,
        Move::Down => Direction::Down,
        Move::Left => Direction::Left,
    }
}

/// Returns the body of the `/move` request that a seat got at a turn of a replay.
pub fn request_in_replay(replay: &Replay, notes: &Notes, turn: u32, seat: u32) -> Result<String> {
    let recording = replay.recording();
    if turn > recording.turns {
        return Err(Error::ReplayTooShort { last: recording.turns, turn });
    }
    let scene = replay.seek(turn).game().scene();
    let Some(mut game) = describe(&notes.heading, &recording.roster, &scene) else {
        return Err(Error::NotForHttpBots { title: recording.setup.check()?.title_phrase() });
    };
    if !Seat::try_from(seat).is_ok_and(|seat| game.is_on_board(seat.into())) {
        return Err(Error::NotOnBoard { seat, turn });
    }
    if let Some(before) = turn.checked_sub(1) {
        set_scene(&mut game, &scene, &notes.answers(before));
    }
    Ok(String::from_utf8_lossy(&game.body(seat as usize)).into())
}
