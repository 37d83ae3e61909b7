//! Arena rooms of remote players and spectators, a connection each, playing match after match.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use prost::Message;
use serde_json::{Value, json};
use snakepit_proto::{
    change::Rebuilder,
    v1::{
        AttendRequest, AttendResponse, CreateRoomRequest, CreateRoomResponse, Input,
        JoinRoomRequest, JoinRoomResponse, PlayAgainRequest, PlayAgainResponse, Room, RoomState,
    },
};

use crate::{
    Args,
    grpc::{Connection, Receiver, Sender},
    nodes::Site,
    report::{Players, Stretch, play_for, quantile_ms, round},
    steering::toward_fruit,
};

/// A room starts when it is full, and spends its time playing.
const CONFIG: &str = "[rooms]
gather_seconds = 0.1
wait_seconds = 120
countdown_seconds = 0.1
betting_seconds = 0.1
";
const LATENESS_BUCKET: &str = "snakepit_tick_lateness_seconds_bucket{le=\"";

/// When each reader got each turn, by room and match.
type Arrivals = Rc<RefCell<BTreeMap<(u32, u32), Vec<(u32, Instant)>>>>;

/// The part of an `AttendResponse` that a spectator decodes, to spare the load's own CPU.
#[derive(Message)]
struct Glimpse {
    #[prost(message, optional, tag = "1")]
    room: Option<Room>,
    #[prost(message, optional, tag = "2")]
    frame: Option<TurnOfFrame>,
    #[prost(message, optional, tag = "12")]
    frame_change: Option<TurnOfChange>,
}

#[derive(Message)]
struct TurnOfFrame {
    #[prost(uint32, tag = "1")]
    turn: u32,
}

#[derive(Message)]
struct TurnOfChange {
    #[prost(bool, tag = "1")]
    same_turn: bool,
}

pub async fn run(args: &Args, rooms: u32) -> Result<()> {
    let site = Site::start(args, CONFIG).await?;
    let server = &site.owner;
    let idle = server.sample()?;
    let arrivals = Arrivals::default();
    let mut players = Players::new();
    let mut interval = Duration::ZERO;
    for room_number in 0..rooms {
        let mut code = None;
        // The last player comes after the spectators, so that all see the match from its start.
        for place in 0..args.players + args.spectators {
            let spectate = (1..=args.spectators).contains(&place);
            let mut connection = Connection::open(server.address).await?;
            let (token, room) = enter(&connection, code, spectate, args.players).await?;
            if site.entrance() != server.address {
                connection = Connection::open(site.entrance()).await?;
            }
            interval = room.turn_interval.unwrap_or_default().try_into()?;
            code = Some(room.code);
            let frame_changes = !args.complete_frames;
            let first = AttendRequest { token: token.clone(), frame_changes, ..Default::default() };
            let (sender, updates) = connection.stream("RoomService/Attend", first).await?;
            let (arrivals, is_host) = (arrivals.clone(), place == 0);
            let member =
                Member { connection, sender, updates, arrivals, room_number, match_number: 0 };
            match spectate {
                true => players.spawn_local(member.watch()),
                false => players.spawn_local(member.play(is_host.then_some(token))),
            };
        }
    }

    play_for(args.warmup as f64, &mut players).await?;
    let totals = site.totals().await?;
    let (metrics_before, before) = (server.metrics().await?, server.sample()?);
    arrivals.take();
    play_for(args.seconds as f64, &mut players).await?;
    let stretch = Stretch { idle, before, after: server.sample()? };
    let mut lateness = lateness(&arrivals, interval);
    let ticks = ticks_by_lateness(&metrics_before, &server.metrics().await?);
    let all_ticks = ticks.last().context("The server has no histogram of its ticks")?.1;
    let at_most_ms = |share: f64| {
        let bucket = ticks.iter().find(|(_, count)| *count >= share * all_ticks);
        bucket.map_or(Value::Null, |(bound, _)| round(bound * 1000.0, 2))
    };
    let mut figures = json!({
        "mode": "rooms",
        "rooms": rooms,
        "players": args.players,
        "spectators": args.spectators,
        "ticks_per_s": round(all_ticks / stretch.seconds(), 1),
        "frames_per_s": round(lateness.len() as f64 / stretch.seconds(), 1),
        "cpu_us_per_frame": round(stretch.growth(|sample| sample.server.total_us) / lateness.len() as f64, 1),
        "bytes_out_per_frame": round(stretch.growth(|sample| sample.bytes_out) / lateness.len() as f64, 1),
        "tick_late_p50_at_most_ms": at_most_ms(0.5),
        "tick_late_p99_at_most_ms": at_most_ms(0.99),
        "frame_late_p50_ms": quantile_ms(&mut lateness, 0.5),
        "frame_late_p99_ms": quantile_ms(&mut lateness, 0.99),
    });
    site.report(&mut figures, &totals, stretch.seconds(), lateness.len() as f64).await?;
    stretch.print(figures)
}

/// Joins the room with this code, or opens one.
async fn enter(
    connection: &Connection,
    code: Option<String>,
    spectate: bool,
    wanted_players: u32,
) -> Result<(String, Room)> {
    let ticket = if let Some(code) = code {
        let request = JoinRoomRequest { code, spectate, entrant: None };
        connection.call::<JoinRoomResponse>("RoomService/JoinRoom", request).await?.ticket
    } else {
        let request =
            CreateRoomRequest { mode: "arena".into(), wanted_players, ..Default::default() };
        connection.call::<CreateRoomResponse>("RoomService/CreateRoom", request).await?.ticket
    };
    ticket.and_then(|ticket| Some((ticket.token, ticket.room?))).context("A ticket is missing")
}

struct Member {
    connection: Connection,
    sender: Sender,
    updates: Receiver,
    arrivals: Arrivals,
    room_number: u32,
    match_number: u32,
}

impl Member {
    async fn watch(mut self) -> Result<()> {
        let mut last_turn = 0;
        loop {
            let Glimpse { room, frame, frame_change } = self.updates.next().await?;
            let changed_turn = frame_change.map(|change| last_turn + u32::from(!change.same_turn));
            let turn = frame.map(|frame| frame.turn).or(changed_turn);
            last_turn = turn.unwrap_or(last_turn);
            self.note(room.as_ref(), turn);
        }
    }

    /// Answers each frame with a direction. The host also asks for the next match.
    async fn play(mut self, host_token: Option<String>) -> Result<()> {
        let mut last_stopped = 0;
        let mut rebuilder = Rebuilder::default();
        loop {
            let AttendResponse { room, frame, frame_change, seat, .. } =
                self.updates.next().await?;
            let frame = rebuilder.receive(frame, frame_change)?;
            self.note(room.as_ref(), frame.as_ref().map(|frame| frame.turn));
            if let (Some(frame), Some(seat)) = (frame, seat)
                && frame.snakes.iter().any(|snake| snake.seat == seat)
            {
                let direction = toward_fruit(&frame, seat).into();
                let input = Some(Input { direction, ..Default::default() });
                self.sender.send(&AttendRequest { input, ..Default::default() })?;
            }
            if let (Some(room), Some(token)) = (room, &host_token)
                && room.state() == RoomState::Stopped
                && room.match_number > last_stopped
            {
                last_stopped = room.match_number;
                let request = PlayAgainRequest { token: token.clone() };
                self.connection.call::<PlayAgainResponse>("RoomService/PlayAgain", request).await?;
            }
        }
    }

    fn note(&mut self, room: Option<&Room>, turn: Option<u32>) {
        self.match_number = room.map_or(self.match_number, |room| room.match_number);
        if let Some(turn @ 1..) = turn {
            let key = (self.room_number, self.match_number);
            self.arrivals.borrow_mut().entry(key).or_default().push((turn, Instant::now()));
        }
    }
}

/// How long after its due time each frame reached its reader. The frame of a match that came
/// earliest for its turn counts as on time, and the others are due whole intervals from it.
fn lateness(arrivals: &Arrivals, interval: Duration) -> Vec<Duration> {
    let mut lateness = Vec::new();
    for frames in arrivals.borrow().values() {
        let starts = frames.iter().map(|&(turn, arrived)| arrived - interval * turn);
        if let Some(earliest) = starts.clone().min() {
            lateness.extend(starts.map(|start| start - earliest));
        }
    }
    lateness
}

/// The bounds of the server's histogram, and how many ticks were at most that late in between.
fn ticks_by_lateness(before: &[(String, f64)], after: &[(String, f64)]) -> Vec<(f64, f64)> {
    let buckets = after.iter().filter_map(|(name, count)| {
        let bound = name.strip_prefix(LATENESS_BUCKET)?.strip_suffix("\"}")?.parse().ok()?;
        Some((bound, count - before.iter().find(|earlier| earlier.0 == *name)?.1))
    });
    buckets.collect()
}
