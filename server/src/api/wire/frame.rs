//! Converts a scene to a frame, which is the protocol's message for one turn.

use snakepit_proto::v1 as proto;
use snakepit_rules::{
    Board, Counter, CounterStyle, Direction, Entity, Event, Fate, Participant, Phrase, Player,
    Scene, Seat, SnakeView, Stage,
};

use crate::{
    api::{variants::same_variant, wording},
    matches::{GhostView, View},
};

/// Returns the frame that one seat sees. The board's tiles are left out if `known_revision`, the
/// revision of the board that the client already has, is still current.
pub fn frame(view: View, known_revision: u32) -> proto::Frame {
    let View { scene, roster, removed, seat, ghost } = view;
    let with_tiles = scene.board.revision != known_revision;
    let score = scene.players.get(usize::from(seat)).map_or(0, |player| player.score);
    let mut frame = proto::Frame { score, ..without_score(scene, &roster, with_tiles) };
    mark_removed(&mut frame, &removed);
    if let Some(ghost) = ghost {
        add_ghost(&mut frame, ghost);
    }
    frame
}

/// Returns the part of a frame that is the same for every client: everything except the score.
pub fn without_score(scene: Scene, roster: &[Participant], with_tiles: bool) -> proto::Frame {
    let Board { grid, revision, stage, tiles } = &*scene.board;
    let tile =
        |&tile| same_variant!(tile, Tile: Floor Wall ImmuneWall Outside Block Solid Box).into();
    let has_rounds = scene.round.is_some();
    proto::Frame {
        turn: scene.turn,
        score: 0,
        phase: same_variant!(scene.phase, Phase: WaitingForKey Running Over).into(),
        board: Some(proto::Board {
            width: grid.width,
            height: grid.height,
            revision: *revision,
            tiles: if with_tiles { tiles.iter().map(tile).collect() } else { Vec::new() },
            title: scene.board.title(),
            stage: stage.clone().map(
                |Stage { number, count, name, name_id, is_floor, look, .. }| proto::Stage {
                    is_floor,
                    look: look.into(),
                    name_id,
                    number,
                    count,
                    name,
                },
            ),
            wraps: grid.wraps,
        }),
        snakes: scene.snakes.into_iter().map(snake).collect(),
        entities: scene.entities.iter().map(entity).collect(),
        counters: scene.counters.iter().map(counter).collect(),
        events: scene.events.iter().map(event).collect(),
        players: (0..)
            .zip(&scene.players)
            .map(|(seat, own)| player(own, seat, roster, &scene.board, has_rounds))
            .collect(),
        answers: Vec::new(),
        tempo: scene.tempo.map(|tempo| proto::Tempo {
            turn_millis: tempo.interval.as_millis() as u32,
            played_millis: tempo.played.as_millis() as u32,
        }),
        round: scene.round.map(|round| proto::Round {
            number: round.number,
            wins_needed: round.wins_needed,
            phase: same_variant!(round.phase, RoundPhase: Ready Fight Over).into(),
            since_turn: round.since_turn,
            winners: round.winners.into_iter().map(u32::from).collect(),
        }),
        tight_field: scene.ruleset.is_some(),
        ruleset: scene.ruleset.map(|ruleset| proto::Ruleset {
            name: ruleset.variant.id().into(),
            food_spawn_chance: ruleset.food_spawn_chance,
            minimum_food: ruleset.minimum_food,
            hazard_damage: ruleset.hazard_damage,
            shrink_every: ruleset.shrink_every,
        }),
    }
}

/// Returns a frame that only serves as a picture.
pub fn picture(scene: Scene) -> proto::Frame {
    without_score(scene, &[], true)
}

/// Rewords the fates of the players whom the host has removed. To the rules they finished early.
pub fn mark_removed(frame: &mut proto::Frame, removed: &[Seat]) {
    for &seat in removed {
        let Some(player) = frame.players.get_mut(usize::from(seat)) else { continue };
        let fates = player.fate.iter_mut().chain(&mut player.knockout);
        for fate in fates.filter(|fate| fate.cause() == proto::Cause::Finished) {
            fate.phrase = wording::REMOVED.into();
            fate.phrase_id = "removed".into();
        }
    }
}

/// Adds a race's ghost to the frame: the recorded snake, if it is still alive, and a counter with
/// the player's lead over the ghost.
fn add_ghost(frame: &mut proto::Frame, ghost: GhostView) {
    let snakes = ghost.snakes.into_iter().map(snake);
    frame.snakes.extend(snakes.map(|snake| proto::Snake { ghost: true, ..snake }));
    frame.counters.push(proto::Counter {
        id: "lead".into(),
        label: "Lead".into(),
        value: frame.score.wrapping_sub(ghost.score) as i32,
        style: proto::CounterStyle::Difference.into(),
        ..proto::Counter::default()
    });
}

fn snake(snake: SnakeView) -> proto::Snake {
    let heading = direction(snake.heading);
    proto::Snake { seat: snake.seat.into(), heading, cells: snake.cells, ghost: false }
}

pub(super) fn direction(direction: Direction) -> i32 {
    same_variant!(direction, Direction: Up Right Down Left).into()
}

fn entity(entity: &Entity) -> proto::Entity {
    let kind = same_variant!(entity.kind, EntityKind:
        Fruit Growth Poison Gate Mark Character Enemy Bomb Fire Exit Warning ExtraBomb ExtraReach
        ExtraSpeed Kick Hazard ExtraLife);
    proto::Entity {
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
        speed: entity.speed,
    }
}

fn counter(counter: &Counter) -> proto::Counter {
    let style = match counter.style {
        CounterStyle::Number => proto::CounterStyle::Unspecified,
        CounterStyle::Flag => proto::CounterStyle::Flag,
        CounterStyle::Seconds => proto::CounterStyle::Seconds,
    };
    proto::Counter {
        id: counter.id.into(),
        label: counter.label.into(),
        label_id: counter.label_id.into(),
        value: counter.value,
        goal: counter.goal,
        met: counter.met,
        best: counter.best,
        symbol: counter.symbol.into(),
        style: style.into(),
        seat: counter.seat.map(u32::from),
    }
}

fn event(event: &Event) -> proto::Event {
    let kind = same_variant!(event.kind, EventKind:
        Ate Poisoned UsedGate GoalMet StageCleared TaskSet TaskDone TaskMissed Died Won BombDropped
        Blast BoxDestroyed EnemyDestroyed ExitOpened WallsComing WallFell Cut PoweredUp Kicked
        RoundBegan RoundEnded Dashed);
    proto::Event {
        number: event.number,
        turn: event.turn,
        kind: kind.into(),
        cell: event.cell,
        points: event.points,
        seat: event.seat.map(u32::from),
    }
}

fn player(
    player: &Player,
    seat: Seat,
    roster: &[Participant],
    board: &Board,
    has_rounds: bool,
) -> proto::Player {
    let is_bot = roster.get(usize::from(seat)).is_some_and(|player| player.bot);
    let fate = |fate: Fate| {
        let Phrase { id, english, .. } = wording::phrase(&fate, seat, roster, board);
        proto::Fate {
            cause: wording::cause(&fate, is_bot).into(),
            turn: fate.turn,
            by_seat: fate.by_seat.map(u32::from),
            won: fate.won,
            phrase: english,
            phrase_id: id,
        }
    };
    proto::Player {
        seat: seat.into(),
        score: player.score,
        length: player.length,
        fate: player.fate.map(fate),
        starves_in: player.starves_in,
        place: player.place,
        kills: player.kills,
        team: player.team.into(),
        knockout: player.knockout.map(fate),
        powers: player.powers.map(|powers| proto::Powers {
            bombs: powers.bombs.into(),
            reach: powers.reach.into(),
            speed: powers.speed.into(),
            kick: powers.kick,
        }),
        health: player.health,
        can_dash: player.can_dash,
        rounds_won: if has_rounds { player.length } else { 0 },
    }
}
