//! Visitors who come, play a little, and then either leave properly or vanish.

use std::{cell::Cell, net::SocketAddr, rc::Rc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use snakepit_proto::v1::{play_response::Answer, *};
use tokio::time::{Instant, sleep, timeout};

use crate::{
    Args,
    grpc::Connection,
    report::{Misses, Players, Stretch, play_for, round},
    server::Server,
    solo,
};

/// What a server keeps for minutes or a day goes within seconds, so that a short run reaches
/// the steady state.
const CONFIG: &str = "
games = { idle_seconds = 5, resume_seconds = 10 }
rooms = { gather_seconds = 0.5, wait_seconds = 1, countdown_seconds = 0.5, seat_hold_seconds = 2 }
storage = { max_results = 2000, prune_seconds = 5 }
";
const SAMPLES: u32 = 20;
const LONGEST_VISIT_MS: u64 = 8000;
/// How far the second half's peak memory may exceed the first half's.
const MOST_GROWTH_MIB: f64 = 2.0;
/// The gauges of what visitors hold. Each must return to zero once they have gone.
const HELD: [&str; 5] = ["connections", "streams", "games", "rooms", "tickets"];
/// Far longer than any timeout in the config.
const RELEASE_TIME: Duration = Duration::from_secs(60);

pub async fn run(args: &Args, misses: &mut Misses) -> Result<()> {
    let server = Server::start(&args.program, CONFIG).await?;
    let idle = server.sample()?;
    let visits = Rc::new(Cell::new(0_u64));
    let mut players = Players::new();
    let turn = Duration::from_secs(1) / args.rate;
    for player in 0..args.games as usize {
        let (address, visits) = (server.address, visits.clone());
        players.spawn_local(async move {
            sleep(Duration::from_millis(fastrand::u64(..LONGEST_VISIT_MS))).await;
            loop {
                visit(address, player, turn).await?;
                visits.update(|count| count + 1);
            }
        });
    }

    play_for(args.warmup as f64, &mut players).await?;
    let before = server.sample()?;
    let mut peaks_kib = [0.0_f64; 2];
    for number in 0..SAMPLES {
        play_for(args.seconds as f64 / f64::from(SAMPLES), &mut players).await?;
        let (sample, metrics) = (server.sample()?, server.metrics().await?);
        let line = json!({
            "at_s": round((sample.at - idle.at).as_secs_f64(), 0),
            "rss_mib": round(sample.rss_kib / 1024.0, 1),
            "visits": visits.get(),
            "games": gauge(&metrics, "games"),
            "rooms": gauge(&metrics, "rooms"),
            "connections": gauge(&metrics, "connections"),
        });
        println!("{line}");
        let peak = &mut peaks_kib[usize::from(number >= SAMPLES / 2)];
        *peak = peak.max(sample.rss_kib);
    }
    let stretch = Stretch { idle, before, after: server.sample()? };
    players.shutdown().await;

    let figures = json!({
        "mode": "soak",
        "visitors": args.games,
        "visits": visits.get(),
        "first_half_peak_rss_mib": round(peaks_kib[0] / 1024.0, 1),
        "second_half_peak_rss_mib": round(peaks_kib[1] / 1024.0, 1),
        "growth_mib": round((peaks_kib[1] - peaks_kib[0]) / 1024.0, 1),
    });
    misses.at_most(&figures, "growth_mib", MOST_GROWTH_MIB);
    stretch.print(figures)?;
    check_everything_is_released(&server).await
}

/// This does not depend on the machine's speed, so it fails even a run that only reports.
async fn check_everything_is_released(server: &Server) -> Result<()> {
    let deadline = Instant::now() + RELEASE_TIME;
    loop {
        let metrics = server.metrics().await?;
        let held = HELD.iter().filter(|name| gauge(&metrics, name) != 0.0);
        let held: Vec<_> = held.map(|name| format!("{} {name}", gauge(&metrics, name))).collect();
        if held.is_empty() {
            return Ok(());
        }
        ensure!(
            Instant::now() < deadline,
            "Its visitors have gone, but the server still holds {}",
            held.join(", ")
        );
        sleep(Duration::from_millis(250)).await;
    }
}

/// Null if the server has no such gauge.
fn gauge(metrics: &[(String, f64)], name: &str) -> Value {
    let found = metrics.iter().find(|(series, _)| series.strip_prefix("snakepit_") == Some(name));
    json!(found.map(|&(_, value)| value))
}

async fn visit(address: SocketAddr, player: usize, turn: Duration) -> Result<()> {
    let connection = Connection::open(address).await?;
    let stay = Duration::from_millis(fastrand::u64(..LONGEST_VISIT_MS));
    let entrant = Some(Entrant { player_key: solo::key(player), ..Default::default() });
    match fastrand::u8(..10) {
        0 => {
            let mode = "bomber".into();
            let request =
                CreateRoomRequest { mode, entrant, wanted_players: 1, ..Default::default() };
            let room: CreateRoomResponse =
                connection.call("RoomService/CreateRoom", request).await?;
            attend(&connection, room.ticket, stay).await
        }
        1..=3 => {
            let request = QuickJoinRequest { mode: "arena".into(), entrant, ..Default::default() };
            let room: QuickJoinResponse = connection.call("RoomService/QuickJoin", request).await?;
            attend(&connection, room.ticket, stay).await
        }
        _ => play_classic(&connection, player, stay, turn).await,
    }
}

async fn attend(connection: &Connection, ticket: Option<Ticket>, stay: Duration) -> Result<()> {
    let token = ticket.context("A ticket is missing")?.token;
    let first = AttendRequest { token: token.clone(), ..Default::default() };
    let (_inputs, mut updates) = connection.stream("RoomService/Attend", first).await?;
    let watching = async {
        loop {
            if let Err(error) = updates.next::<()>().await {
                return error;
            }
        }
    };
    if let Ok(error) = timeout(stay, watching).await {
        return Err(error);
    }
    if fastrand::bool() {
        connection
            .call::<()>("RoomService/LeaveRoom", LeaveRoomRequest { token, together: Vec::new() })
            .await?;
    }
    Ok(())
}

async fn play_classic(
    connection: &Connection,
    player: usize,
    stay: Duration,
    turn: Duration,
) -> Result<()> {
    let (token, frame) = solo::start(connection, player).await?;
    let first = solo::next_turn(&frame, token.clone());
    let (mut turns, mut answers) = connection.stream("GameService/Play", first).await?;
    for _ in 0..stay.div_duration_f32(turn) as u32 {
        let frame = match answers.next::<PlayResponse>().await?.answer {
            Some(Answer::Frame(frame)) => frame,
            Some(Answer::GameOver(_)) => break,
            other => bail!("A turn got {other:?}"),
        };
        sleep(turn).await;
        turns.send(&solo::next_turn(&frame, String::new()))?;
    }
    if fastrand::bool() {
        return Ok(());
    }
    let end: FinishResponse =
        connection.call("GameService/Finish", FinishRequest { token }).await?;
    if let Some(GameOver { result_id: id @ 1.., rank: 1.., .. }) = end.game_over {
        let source = Some(open_replay_request::Source::ResultId(id));
        connection
            .call::<()>(
                "ReplayService/OpenReplay",
                OpenReplayRequest { source, ..Default::default() },
            )
            .await?;
    }
    Ok(())
}
