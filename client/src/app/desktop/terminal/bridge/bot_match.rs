//! One match as the bot knows it, from `/start` to `/end`.

use std::time::{Duration, Instant};

use snakepit_battlesnake::{Bot, FaultKind, Game, Move, Position, Rules, SnakeOnBoard, Url};

use super::{say, warn};
use crate::connection::model::{Direction, EntityKind, Frame, Phase, Player, Room};

const MOVES: [(Move, Direction); 4] = [
    (Move::Up, Direction::Up),
    (Move::Right, Direction::Right),
    (Move::Down, Direction::Down),
    (Move::Left, Direction::Left),
];

pub struct BotMatch {
    /// The room's number for it.
    pub number: u32,
    /// Why the newest answer failed, if it did.
    pub last_fault: Option<FaultKind>,
    bot: Bot,
    game: Game,
    seat: usize,
    /// How the seat was doing in the newest frame.
    player: Player,
    answered_turn: Option<u32>,
    last_move: Move,
    answers: u32,
    timeouts: u32,
    errors: u32,
}

impl BotMatch {
    /// `None` unless the seat has a snake in a game that HTTP bots can play.
    pub async fn start(
        url: Url,
        room: &Room,
        seat: u32,
        frame: &Frame,
        time: Duration,
    ) -> Option<Self> {
        let ruleset = frame.ruleset.as_ref()?;
        frame.snakes.iter().find(|snake| snake.seat == seat)?;
        let rules = Rules {
            name: ruleset.name.clone(),
            food_spawn_chance: ruleset.food_spawn_chance,
            minimum_food: ruleset.minimum_food,
            hazard_damage: ruleset.hazard_damage,
            shrink_every: ruleset.shrink_every,
        };
        // Codes are used again, and servers share them.
        let id =
            format!("{}-{}-{:08x}", room.code, room.match_number, getrandom::u32().unwrap_or(0));
        let names = room.seats.iter().map(|seat| seat.player_name.as_str());
        let (mut game, seat) = (Game::new(&id, "custom", time, rules, names), seat as usize);
        let mut bot = Bot::new(url, time);
        game.set_position(&position(frame));
        game.set_customizations(seat, bot.info().await.unwrap_or_default());
        bot.start(game.body(seat)).await;
        let (player, answered_turn, answers, timeouts, errors) = Default::default();
        let (number, last_move) = (room.match_number, Move::Up);
        Some(Self {
            number,
            last_fault: None,
            bot,
            game,
            seat,
            player,
            answered_turn,
            last_move,
            answers,
            timeouts,
            errors,
        })
    }

    /// Returns whether the seat's game has come to its end. Others may still be playing.
    pub fn has_ended(&self) -> bool {
        self.player.fate.is_some()
    }

    /// The last answer may not have reached the room.
    pub fn forget_answer(&mut self) {
        self.answered_turn = None;
    }

    /// Takes in a frame, and gives the direction to send if it calls for one.
    pub async fn answer(&mut self, frame: &Frame, time: Duration) -> Option<Direction> {
        let (seat, was_on_board) = (self.seat, self.game.is_on_board(self.seat));
        self.player = frame.players.get(seat).cloned().unwrap_or_default();
        self.game.set_position(&position(frame));
        let Some(snake) = frame.snakes.iter().find(|snake| snake.seat as usize == seat) else {
            if was_on_board {
                let Player { health, length, .. } = self.player;
                self.game.set_fatal_move(seat, self.last_move, health.unwrap_or(0), length);
            }
            return None;
        };
        if frame.phase() == Phase::Over
            || self.answered_turn.replace(frame.turn) == Some(frame.turn)
        {
            return None;
        }

        self.game.set_timeout(time);
        self.bot.set_timeout(time);
        let began = Instant::now();
        let reply = self.bot.step(self.game.body(seat)).await;
        self.game.set_answer(
            seat,
            began.elapsed(),
            reply.as_ref().map_or("", |reply| &reply.shout),
        );
        self.answers += 1;
        self.last_fault = reply.as_ref().err().map(|fault| fault.kind);
        // A failed answer is sent as the move before, so that a lockstep room need not wait.
        let (step, direction) = MOVES.into_iter().find(|&(step, direction)| match &reply {
            Ok(reply) => step == reply.direction,
            Err(_) => direction == snake.heading(),
        })?;
        if let Err(fault) = reply {
            *if fault.kind == FaultKind::Timeout {
                &mut self.timeouts
            } else {
                &mut self.errors
            } += 1;
            warn(&format!("Turn {}: {fault}", frame.turn));
        }
        self.last_move = step;
        Some(direction)
    }

    /// Tells how it went, and says whether the seat's game had come to its end.
    pub async fn end(mut self) -> bool {
        self.bot.end(self.game.body(self.seat)).await;
        let Self { number, answers, timeouts, errors, player, .. } = self;
        let counts = format!("Moves: {answers}, timeouts: {timeouts}, errors: {errors}.");
        say(&match &player.fate {
            Some(fate) => {
                format!("Match {number}: place {}, {}. {counts}", player.place, fate.phrase)
            }
            None => format!("Match {number}: not finished. {counts}"),
        });
        player.fate.is_some()
    }
}

fn position(frame: &Frame) -> Position<'_> {
    let cells = |kind| {
        let entities = frame.entities.iter().filter(|entity| entity.kind() == kind);
        entities.map(|entity| entity.cell).collect()
    };
    let snakes = frame.snakes.iter().map(|snake| {
        let seat = snake.seat as usize;
        let health = frame.players.get(seat).and_then(|player| player.health).unwrap_or(0);
        SnakeOnBoard { seat, health, cells: &snake.cells }
    });
    let (width, height, wraps) = frame
        .board
        .as_ref()
        .map(|board| (board.width, board.height, board.wraps))
        .unwrap_or_default();
    let (food, hazards) = (cells(EntityKind::Fruit), cells(EntityKind::Hazard));
    Position { turn: frame.turn, width, height, wraps, food, hazards, snakes: snakes.collect() }
}
