//! Classic games: a connection and a `Play` stream each, with turns spread evenly over the period.

use std::{
    cell::RefCell,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use snakepit_proto::{
    change::Rebuilder,
    v1::{Frame, Input, PlayRequest, PlayResponse, play_response::Answer},
};
use tokio::time::{MissedTickBehavior, interval};

use crate::{
    Args, calls,
    grpc::Connection,
    nodes::Site,
    report::{Players, Stretch, play_for, quantile_ms, round},
    steering::{DIRECTIONS, toward_fruit},
    transport::{Answers, Link, Turns},
};

const CONNECTING_AT_ONCE: usize = 16;

struct Game {
    sender: Turns,
    frame: Frame,
    rebuilder: Rebuilder,
    /// The token of a new game, until the stream has carried it.
    new_token: String,
    in_flight: Option<Turn>,
    /// Carries the stream, if that goes through another node.
    _entrance: Option<Link>,
}

#[derive(Clone, Copy)]
struct Turn {
    due: Instant,
    sent: Instant,
}

#[derive(Default)]
struct Tally {
    round_trips: Vec<Duration>,
    since_due: Vec<Duration>,
    missed: u32,
}

#[derive(Default)]
struct Load {
    games: Vec<Game>,
    tally: Tally,
    deaths: u32,
}

pub async fn run(args: &Args) -> Result<()> {
    let site = Site::start(args, "").await?;
    let server = &site.owner;
    let idle = server.sample()?;
    let load = Rc::new(RefCell::new(Load::default()));
    let mut players = Players::new();
    let mut joining = stream::iter(0..args.games as usize)
        .map(|number| join(args, &site, number))
        .buffered(CONNECTING_AT_ONCE);
    while let Some((game, connection, answers)) = joining.try_next().await? {
        let number = load.borrow().games.len();
        load.borrow_mut().games.push(game);
        players.spawn_local(read_answers(load.clone(), number, connection, answers));
    }
    let gap_seconds = 1.0 / f64::from(args.games * args.rate);
    players.spawn_local(send_turns(load.clone(), gap_seconds, !args.complete_frames));

    play_for(args.warmup as f64, &mut players).await?;
    let (totals, before) = (site.totals().await?, server.sample()?);
    load.borrow_mut().tally = Tally::default();
    play_for(args.seconds as f64, &mut players).await?;
    let stretch = Stretch { idle, before, after: server.sample()? };
    let (mut figures, turns) = figures(args, &stretch, &mut load.borrow_mut());
    site.report(&mut figures, &totals, stretch.seconds(), turns).await?;
    let is_sound = figures["invalid_states"] == 0;
    stretch.print(figures)?;
    ensure!(is_sound, "Some snakes are broken");
    Ok(())
}

/// With the number of turns.
fn figures(args: &Args, stretch: &Stretch, load: &mut Load) -> (Value, f64) {
    let Load { games, tally, deaths } = load;
    let turns = tally.round_trips.len() as f64;
    let per_game = |total: f64| round(total / f64::from(args.games), 1);
    let cells = games.iter().flat_map(|game| &game.frame.snakes).map(|snake| snake.cells.len());
    let invalid = games.iter().filter(|game| !is_valid(&game.frame)).count();
    let figures = json!({
        "mode": "play",
        "games": args.games,
        "rate": args.rate,
        "turns_per_s": (turns / stretch.seconds()).round() as u64,
        "missed_turns": tally.missed,
        "cpu_us_per_turn": round(stretch.growth(|sample| sample.server.total_us) / turns, 1),
        "sys_us_per_turn": round(stretch.growth(|sample| sample.server.system_us) / turns, 1),
        "rss_kib_per_game": per_game(stretch.after.rss_kib - stretch.idle.rss_kib),
        "bytes_in_per_turn": round(stretch.growth(|sample| sample.bytes_in) / turns, 1),
        "bytes_out_per_turn": round(stretch.growth(|sample| sample.bytes_out) / turns, 1),
        "rtt_p50_ms": quantile_ms(&mut tally.round_trips, 0.5),
        "rtt_p99_ms": quantile_ms(&mut tally.round_trips, 0.99),
        "since_due_p99_ms": quantile_ms(&mut tally.since_due, 0.99),
        "final_mean_length": per_game(cells.sum::<usize>() as f64),
        "deaths": deaths,
        "invalid_states": invalid,
    });
    (figures, turns)
}

pub fn key(player: usize) -> String {
    format!("load-player-{player:08}")
}

pub async fn start(connection: &Connection, player: usize) -> Result<(String, Frame)> {
    connection.start(calls::game("classic", &key(player))).await
}

/// Heads for the fruit and avoids dying, but for one random move in 100 so that games restart.
pub fn next_turn(frame: &Frame, token: String) -> PlayRequest {
    let direction = match fastrand::u8(..100) {
        0 => DIRECTIONS[fastrand::usize(..DIRECTIONS.len())],
        _ => toward_fruit(frame, 0),
    };
    PlayRequest {
        token,
        turn: frame.turn,
        input: Some(Input { direction: direction.into(), ..Default::default() }),
        board_revision: frame.board.as_ref().map_or(0, |board| board.revision),
        ..Default::default()
    }
}

async fn join(args: &Args, site: &Site, number: usize) -> Result<(Game, Link, Answers)> {
    let transport = args.transport;
    let connection = Link::open(transport, site.owner.address).await?;
    let (token, frame) = connection.start(calls::game("classic", &key(number))).await?;
    let frame_changes = !args.complete_frames;
    let look = PlayRequest { look_only: true, frame_changes, ..next_turn(&frame, token) };
    let is_forwarded = site.entrance() != site.owner.address;
    let _entrance =
        if is_forwarded { Some(Link::open(transport, site.entrance()).await?) } else { None };
    let (sender, mut answers) = _entrance.as_ref().unwrap_or(&connection).play(look).await?;
    let Some(Answer::Frame(frame)) = answers.next().await?.answer else {
        bail!("A look got no frame")
    };
    let mut rebuilder = Rebuilder::default();
    let frame = rebuilder.keep(frame);
    let game =
        Game { sender, frame, rebuilder, new_token: String::new(), in_flight: None, _entrance };
    Ok((game, connection, answers))
}

/// Sends the turns that are due from a 1 ms timer. A game that still waits misses its turn.
async fn send_turns(load: Rc<RefCell<Load>>, gap_seconds: f64, wants_changes: bool) -> Result<()> {
    let mut timer = interval(Duration::from_millis(1));
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let begun = Instant::now();
    let due = |turn: usize| begun + Duration::from_secs_f64(turn as f64 * gap_seconds);
    let mut next = 0;
    loop {
        timer.tick().await;
        let Load { games, tally, .. } = &mut *load.borrow_mut();
        let (now, count) = (Instant::now(), games.len());
        while due(next) <= now {
            let game = &mut games[next % count];
            if game.in_flight.is_some() {
                tally.missed += 1;
            } else {
                let mut request = next_turn(&game.frame, std::mem::take(&mut game.new_token));
                request.frame_changes = wants_changes && !request.token.is_empty();
                game.in_flight = Some(Turn { due: due(next), sent: Instant::now() });
                game.sender.send(&request)?;
            }
            next += 1;
        }
    }
}

/// The turn that ends a game is timed like any other, with its wait for the disk.
async fn read_answers(
    load: Rc<RefCell<Load>>,
    number: usize,
    connection: Link,
    mut answers: Answers,
) -> Result<()> {
    loop {
        let response: PlayResponse = answers.next().await?;
        let answered = Instant::now();
        let (new_token, frame) = match response.answer {
            Some(Answer::Frame(frame)) => {
                (String::new(), load.borrow_mut().games[number].rebuilder.keep(frame))
            }
            Some(Answer::FrameChange(change)) => {
                (String::new(), load.borrow_mut().games[number].rebuilder.apply(change)?)
            }
            Some(Answer::GameOver(_)) => {
                connection.start(calls::game("classic", &key(number))).await?
            }
            other => bail!("A turn got {other:?}"),
        };
        let Load { games, tally, deaths } = &mut *load.borrow_mut();
        let game = &mut games[number];
        let turn = game.in_flight.take().context("An answer came unasked")?;
        tally.round_trips.push(answered - turn.sent);
        tally.since_due.push(answered - turn.due);
        *deaths += u32::from(!new_token.is_empty());
        (game.new_token, game.frame) = (new_token, frame);
    }
}

/// The snake must be one unbroken chain of the length that the frame claims.
fn is_valid(frame: &Frame) -> bool {
    let (Some(board), [snake], [player]) = (&frame.board, &frame.snakes[..], &frame.players[..])
    else {
        return false;
    };
    snake.cells.len() == player.length as usize
        && snake.cells.windows(2).all(|pair| [1, board.width].contains(&pair[0].abs_diff(pair[1])))
}
