//! A scene as a frame.

use snakepit_proto::v1;
use snakepit_rules::{
    Board, Cause, Counter, CounterStyle, Direction, Entity, Event, Player, Scene, Seat, SnakeView,
};

use super::same_variant;

/// The frame as one seat sees it, with tiles unless the reader has that revision of the board.
pub fn frame_for(scene: Scene, seat: Seat, known_revision: u32) -> v1::Frame {
    let board = scene.board.clone();
    let mut frame = frame(scene);
    frame.score = frame.players.get(usize::from(seat)).map_or(0, |player| player.score);
    add_tiles(&mut frame, &board, known_revision);
    frame
}

/// The frame without its tiles, with the score of seat 0.
pub fn frame(scene: Scene) -> v1::Frame {
    let Board { grid, revision, title, .. } = &*scene.board;
    v1::Frame {
        turn: scene.turn,
        score: scene.players.first().map_or(0, |player| player.score),
        phase: same_variant!(scene.phase, Phase: WaitingForKey Running Over).into(),
        board: Some(v1::Board {
            width: grid.width,
            height: grid.height,
            revision: *revision,
            tiles: Vec::new(),
            title: title.clone(),
        }),
        snakes: scene.snakes.into_iter().map(snake).collect(),
        entities: scene.entities.iter().map(entity).collect(),
        counters: scene.counters.iter().map(counter).collect(),
        events: scene.events.iter().map(event).collect(),
        players: scene.players.iter().zip(0..).map(player).collect(),
    }
}

pub fn add_tiles(frame: &mut v1::Frame, board: &Board, known_revision: u32) {
    if let Some(sent) = frame.board.as_mut().filter(|_| board.revision != known_revision) {
        let tile = |&tile| same_variant!(tile, Tile: Floor Wall ImmuneWall Outside Block Solid Box);
        sent.tiles = board.tiles.iter().map(tile).map(i32::from).collect();
    }
}

pub fn snake(snake: SnakeView) -> v1::Snake {
    let heading = direction(snake.heading);
    v1::Snake { seat: snake.seat.into(), heading, cells: snake.cells, ghost: false }
}

pub fn cause(cause: Cause) -> v1::Cause {
    same_variant!(cause, Cause:
        Finished Abandoned TurnLimit ServerStopped LeftField HitSelf HitBlock HitWall HitSnake HeadOn
        Reversed TooShort Starved FilledField ClearedStages Retired Burned Caught Escaped)
}

fn direction(direction: Direction) -> i32 {
    same_variant!(direction, Direction: Up Right Down Left).into()
}

fn entity(entity: &Entity) -> v1::Entity {
    let kind = same_variant!(entity.kind, EntityKind:
        Fruit Growth Poison Gate Mark Character Enemy Bomb Fire Exit);
    v1::Entity {
        id: entity.id,
        kind: kind.into(),
        cell: entity.cell,
        value: entity.value,
        offset_x: entity.offset.0,
        offset_y: entity.offset.1,
        heading: entity.heading.map_or(0, direction),
        seat: entity.seat.map(u32::from),
        turns_left: entity.turns_left,
        lifetime: entity.lifetime,
    }
}

fn counter(counter: &Counter) -> v1::Counter {
    let style = match counter.style {
        CounterStyle::Number => v1::CounterStyle::Unspecified,
        CounterStyle::Flag => v1::CounterStyle::Flag,
    };
    v1::Counter {
        id: counter.id.into(),
        label: counter.label.into(),
        value: counter.value,
        goal: counter.goal,
        met: counter.met,
        best: counter.best,
        symbol: counter.symbol.into(),
        style: style.into(),
        seat: counter.seat.map(u32::from),
    }
}

fn event(event: &Event) -> v1::Event {
    let kind = same_variant!(event.kind, EventKind:
        Ate Poisoned UsedGate GoalMet StageCleared TaskSet TaskDone TaskMissed Died Won BombDropped
        Blast BoxDestroyed EnemyDestroyed ExitOpened);
    v1::Event {
        number: event.number,
        turn: event.turn,
        kind: kind.into(),
        cell: event.cell,
        points: event.points,
        seat: event.seat.map(u32::from),
    }
}

fn player((player, seat): (&Player, u32)) -> v1::Player {
    v1::Player {
        seat,
        score: player.score,
        length: player.length,
        fate: player.fate.map(|fate| v1::Fate {
            cause: cause(fate.cause).into(),
            turn: fate.turn,
            by_seat: fate.by_seat.map(u32::from),
            won: fate.won,
        }),
        starves_in: player.starves_in,
        place: player.place,
    }
}
