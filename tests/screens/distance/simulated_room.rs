//! A room that ticks on the clients' clock, which a real server can't do.
//!
//! It plays the real rules and takes named turns as the protocol says. It stands in for `Attend`
//! only: every other call goes to a real server.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use futures_util::{StreamExt, future::BoxFuture, stream::BoxStream};
use prost::Message;
use snakepit_client::{Failure, Transport};
use snakepit_proto::v1 as wire;
use snakepit_rules::{
    Direction, EntityKind, Input, Intervention, Keys, Match, Mode, Participant, Scene, Setup,
};
use tokio::{
    sync::mpsc::{UnboundedSender, unbounded_channel},
    time::{Instant, sleep_until},
};
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::{
    host::Host,
    link::Distance,
    player::{Player, flags, home},
    real_server::RealServer,
};

const HEARTBEAT: Duration = Duration::from_millis(500);

pub struct State {
    game: Match,
    pub interval: Duration,
    max_lead: u32,
    pub paused: bool,
    /// Every frame so far, by turn.
    pub frames: Vec<wire::Frame>,
    /// Seat 0's inputs that are still to be used, each with its turn and sequence number.
    inputs: VecDeque<(u32, Input, u32)>,
    held: Input,
    applied_sequence: u32,
    /// How many inputs came after the turn that they named.
    pub late: u32,
    /// Where each press of the action key would have dropped a bomb. None is really dropped.
    pub bombs: Vec<u32>,
}

#[derive(Clone)]
pub struct SimulatedRoom(Arc<Mutex<State>>);

impl SimulatedRoom {
    /// The largest field, on which a snake lasts longest without food. Nobody steers the others.
    pub fn arena(speed: &str) -> Self {
        let mut setup = Setup { seats: 26, seed: 3, ..Setup::new(Mode::find("arena").unwrap()) };
        setup.options.extend([("speed".into(), speed.into()), ("compact".into(), "off".into())]);
        Self::of(&setup)
    }

    /// Takes the others off the field. Seat 0 has won, and plays on.
    pub fn emptied(self) -> Self {
        (1..26).for_each(|seat| self.state().game.intervene(Intervention::Finish(seat)));
        self
    }

    /// Pillars, hardly a box, and one slow enemy.
    pub fn bomber() -> Self {
        let mut setup = Setup { seats: 1, seed: 1, ..Setup::new(Mode::find("bomber").unwrap()) };
        let tunables =
            [("width", 41), ("height", 41), ("box_percent", 1), ("enemies", 1), ("enemy_speed", 2)];
        setup.tunables.extend(tunables.map(|(id, value)| (id.into(), value)));
        Self::of(&setup)
    }

    pub fn of(setup: &Setup) -> Self {
        let roster = vec![Participant { name: "P".into(), bot: false }; setup.seats.into()];
        let (game, interval) = (Match::start(setup, &roster).unwrap(), setup.interval());
        Self(Arc::new(Mutex::new(State {
            frames: vec![frame(&game.game().scene())],
            game,
            interval,
            max_lead: (Duration::from_secs(1).div_duration_f64(interval) as u32).max(8),
            paused: false,
            inputs: VecDeque::new(),
            held: Input::NONE,
            applied_sequence: 0,
            late: 0,
            bombs: Vec::new(),
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// A player on seat 0, with the match under way.
    pub fn seat(&self, host: &Host, distance: Distance) -> Player {
        let (room, mode) = (self.clone(), self.state().game.mode().id);
        let server = move |transport| -> Arc<dyn Transport> {
            let real = RealServer { transport, last_room: Default::default() };
            Arc::new(Switch { real, room: room.clone() })
        };
        let mut player = Player::on(server, home(&format!("mode = '{mode}'")), flags(host), None);
        player.sees(", online");
        player.link.set_distance(distance);
        player.clicks("Start game");
        player.waits_for_a_field();
        player.watches(Duration::from_secs(1), |_| {});
        player
    }

    async fn serve(
        self,
        mut requests: BoxStream<'static, Vec<u8>>,
        answers: UnboundedSender<Vec<u8>>,
    ) {
        let send = |message: wire::AttendResponse| {
            answers.send(wire::AttendResponse { seat: Some(0), ..message }.encode_to_vec())
        };
        requests.next().await;
        let interval = self.state().interval;
        let frame = self.state().frames.first().cloned();
        _ = send(wire::AttendResponse { frame, ..self.state().describe() });
        let (mut next_tick, mut timing) = (Instant::now() + interval, None);
        loop {
            tokio::select! {
                biased;
                () = sleep_until(next_tick) => {
                    let mut state = self.state();
                    next_tick += if state.paused { HEARTBEAT } else { interval };
                    let message = if state.paused { state.describe() } else { state.tick() };
                    _ = send(wire::AttendResponse { timing: timing.take(), ..message });
                }
                request = requests.next() => {
                    let Some(request) = request else { return };
                    let request = wire::AttendRequest::decode(&*request).unwrap();
                    timing = self.state().take(&request, next_tick - Instant::now()).or(timing);
                }
            }
        }
    }
}

impl State {
    fn describe(&self) -> wire::AttendResponse {
        let room = wire::Room {
            mode: self.game.mode().id.into(),
            state: wire::RoomState::Running.into(),
            turn_interval: self.interval.try_into().ok(),
            match_number: 1,
            paused: self.paused,
            max_lead: self.max_lead,
            ..wire::Room::default()
        };
        wire::AttendResponse { room: Some(room), ..Default::default() }
    }

    fn take(
        &mut self,
        request: &wire::AttendRequest,
        to_tick: Duration,
    ) -> Option<wire::InputTiming> {
        let present = self.game.game().turn();
        if let Some(pressed) = &request.input {
            let ways = pressed.held().chain([pressed.direction()]);
            let ways = ways.filter_map(|way| Direction::ALL.get((way as usize).checked_sub(1)?));
            let action = if pressed.action { Input::ACTION } else { Input::NONE };
            let input = ways.fold(action, |input, &way| input.with(way));
            self.late += u32::from(request.turn.is_some_and(|turn| turn < present));
            self.inputs.retain(|queued| Some(queued.0) != request.turn);
            let turn = request.turn.unwrap_or(present);
            let place = self.inputs.partition_point(|queued| queued.0 <= turn);
            self.inputs.insert(place, (turn, input, request.sequence));
        }
        let turn = request.turn?;
        assert!(turn <= present + self.max_lead, "turn {turn} is too far ahead of {present}");
        let ticks_ahead = (i64::from(turn) - i64::from(present)) as f64;
        let early = to_tick.as_secs_f64() + ticks_ahead * self.interval.as_secs_f64();
        Some(wire::InputTiming {
            sequence: request.sequence,
            turn,
            early_micros: (early * 1e6) as i32,
        })
    }

    fn tick(&mut self) -> wire::AttendResponse {
        let (present, is_held) = (self.game.game().turn(), self.game.mode().keys == Keys::Held);
        let (mut input, mut acts) = (self.held, false);
        while let Some((_, due, sequence)) = self.inputs.pop_front_if(|queued| queued.0 <= present)
        {
            let ways = Direction::ALL.into_iter().filter(|&way| due.holds(way));
            input = ways.fold(Input::NONE, Input::with);
            (acts, self.applied_sequence) = (acts || due.holds(Input::ACTION), sequence);
            if !is_held {
                break;
            }
            self.held = input;
        }
        if acts {
            let mut trial = self.game.clone();
            trial.step(|_| input.with(Input::ACTION));
            let entities = trial.game().scene().entities.into_iter();
            self.bombs.extend(
                entities.filter(|bomb| bomb.kind == EntityKind::Bomb).map(|bomb| bomb.cell),
            );
        }
        if self.game.step(|seat| if seat == 0 { input } else { Input::NONE }) {
            self.frames.push(frame(&self.game.game().scene()));
        }
        let mut frame = self.frames.last().cloned();
        frame.iter_mut().flat_map(|frame| &mut frame.board).for_each(|board| board.tiles.clear());
        wire::AttendResponse {
            frame,
            applied_sequence: self.applied_sequence,
            ..Default::default()
        }
    }
}

/// Only the first frame has tiles, since no box is ever destroyed here.
fn frame(scene: &Scene) -> wire::Frame {
    // The protocol's enums have the order of the rules', and count from 1.
    let board = wire::Board {
        width: scene.board.grid.width,
        height: scene.board.grid.height,
        revision: 1,
        tiles: scene
            .board
            .tiles
            .iter()
            .take_while(|_| scene.turn == 0)
            .map(|&tile| tile as i32 + 1)
            .collect(),
        ..Default::default()
    };
    let snakes = scene.snakes.iter().map(|snake| wire::Snake {
        seat: snake.seat.into(),
        heading: snake.heading as i32 + 1,
        cells: snake.cells.clone(),
        ghost: false,
    });
    let entities = scene.entities.iter().map(|entity| wire::Entity {
        id: entity.id,
        kind: entity.kind as i32 + 1,
        cell: entity.cell,
        offset_x: entity.offset.0,
        offset_y: entity.offset.1,
        heading: entity.heading.map_or(0, |way| way as i32 + 1),
        seat: entity.seat.map(Into::into),
        speed: entity.speed,
        ..Default::default()
    });
    let players = (0..).zip(&scene.players).map(|(seat, player)| wire::Player {
        seat,
        score: player.score,
        length: player.length,
        fate: player.fate.map(|fate| wire::Fate { turn: fate.turn, ..Default::default() }),
        ..Default::default()
    });
    wire::Frame {
        turn: scene.turn,
        phase: scene.phase as i32 + 1,
        board: Some(board),
        snakes: snakes.collect(),
        entities: entities.collect(),
        players: players.collect(),
        ..Default::default()
    }
}

struct Switch {
    real: RealServer,
    room: SimulatedRoom,
}

impl Transport for Switch {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        self.real.prepare()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        self.real.call(method, request)
    }

    fn open(
        &self,
        _: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let (answers, stream) = unbounded_channel();
        tokio::spawn(self.room.clone().serve(requests, answers));
        UnboundedReceiverStream::new(stream).map(Ok).boxed()
    }

    fn reset(&self) {}
}
