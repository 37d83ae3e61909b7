//! What the tournament runner costs by itself: a turn's time beside that of the bare HTTP requests,
//! and memory against the number of games. It reads `/proc`, so it is for Linux.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    process::{Command, Stdio},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use parking_lot::Mutex;

const SNAKES: usize = 4;

#[derive(Parser)]
struct Args {
    /// How many games each timed run plays
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// How many timed runs there are of each kind
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// The numbers of games whose memory is compared
    #[arg(long, value_delimiter = ',', default_value = "100,1000,10000")]
    memory: Vec<u64>,
    /// Cargo passes it
    #[arg(long, hide = true)]
    bench: bool,
}

/// The requests that a bot has had, byte for byte, while it is asked to keep them.
type Kept = Arc<Mutex<Option<Vec<Vec<u8>>>>>;

struct Run {
    time: Duration,
    turns: u64,
    peak_kib: u64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let bots = (0..SNAKES).map(|_| start_bot()).collect::<Result<Vec<_>>>()?;
    let addresses = Vec::from_iter(bots.iter().map(|&(address, _)| address));

    bots.iter().for_each(|(_, kept)| *kept.lock() = Some(Vec::new()));
    let turns = tournament(&addresses, args.games, 1)?.turns;
    let requests = Vec::from_iter(bots.iter().filter_map(|(_, kept)| kept.lock().take()));
    let moves = requests.iter().flatten().filter(|request| request.starts_with(b"POST /move"));
    let (count, bytes) =
        moves.fold((0, 0), |(count, bytes), request| (count + 1, bytes + request.len()));
    println!(
        "{} games, {turns} turns, {:.2} requests a turn of {} bytes each, one game at a time",
        args.games,
        count as f64 / turns as f64,
        bytes / count,
    );

    let (mut whole, mut bare) = (Vec::new(), Vec::new());
    for _ in 0..args.runs {
        whole.push(tournament(&addresses, args.games, 1)?.time);
        bare.push(send_again(&addresses, &requests)?);
    }
    let [whole, bare] = [whole, bare].map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1000.0 / turns as f64
    });
    println!("Milliseconds a turn, the median of {} runs:", args.runs);
    println!(
        "  tournament     {whole:.3}\n  bare requests  {bare:.3}\n  runner's own   {:.3}",
        whole - bare
    );

    println!("Peak memory, four games at a time:");
    for games in args.memory {
        let Run { time, turns, peak_kib } = tournament(&addresses, games, 4)?;
        let (mib, rate) = (peak_kib as f64 / 1024.0, turns as f64 / time.as_secs_f64());
        println!("  {games:>6} games  {mib:.1} MiB  {rate:.0} turns a second");
    }
    Ok(())
}

/// The whole program, from its start to its end.
fn tournament(bots: &[SocketAddr], games: u64, jobs: u32) -> Result<Run> {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_snakepit-server"));
    command.env_clear().env("HOME", home.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    command.args([
        "tournament",
        "--timeout=10000",
        &format!("--games={games}"),
        &format!("--jobs={jobs}"),
    ]);
    command.args(bots.iter().enumerate().map(|(name, bot)| format!("--bot={name}=http://{bot}")));
    let began = Instant::now();
    let mut child = command.spawn()?;
    let (mut turns, mut peak_kib) = (0, 0);
    for line in BufReader::new(child.stdout.take().context("no output")?).lines() {
        let game: serde_json::Value = serde_json::from_str(&line?)?;
        ensure!(game["errors"]["0"] == 0, "a bot failed: {game}");
        turns += game["turns"].as_u64().context("no turns")?;
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok()
        });
        peak_kib = peak.unwrap_or(peak_kib);
    }
    ensure!(child.wait()?.success(), "the tournament failed");
    Ok(Run { time: began.elapsed(), turns, peak_kib })
}

/// The same requests on blocking sockets: one to each bot, and then their replies.
fn send_again(bots: &[SocketAddr], requests: &[Vec<Vec<u8>>]) -> Result<Duration> {
    let mut sockets = Vec::new();
    for bot in bots {
        let socket = TcpStream::connect(bot)?;
        socket.set_nodelay(true)?;
        sockets.push(BufReader::new(socket));
    }
    let (began, mut reply) = (Instant::now(), Vec::new());
    for round in 0..requests.iter().map(Vec::len).max().unwrap_or(0) {
        for (socket, own) in sockets.iter_mut().zip(requests).filter(|(_, own)| round < own.len()) {
            socket.get_mut().write_all(&own[round])?;
        }
        for (socket, _) in sockets.iter_mut().zip(requests).filter(|(_, own)| round < own.len()) {
            read_message(socket, &mut reply)?;
        }
    }
    Ok(began.elapsed())
}

/// A bot that walks a square without reading the board, so that all four live until they starve.
fn start_bot() -> Result<(SocketAddr, Kept)> {
    let (listener, kept) = (TcpListener::bind("127.0.0.1:0")?, Kept::default());
    let bot = (listener.local_addr()?, kept.clone());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let kept = kept.clone();
            thread::spawn(move || answer(socket, &kept));
        }
    });
    Ok(bot)
}

fn answer(socket: TcpStream, kept: &Kept) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let replies = ["up", "right", "down", "left"].map(|step| {
        let body = format!(r#"{{"move":"{step}"}}"#);
        format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    });
    let (mut socket, mut request, mut moves) = (BufReader::new(socket), Vec::new(), 0);
    loop {
        read_message(&mut socket, &mut request)?;
        kept.lock().iter_mut().for_each(|kept| kept.push(request.clone()));
        socket.get_mut().write_all(replies[moves % 4].as_bytes())?;
        moves = if request.starts_with(b"POST /move") { moves + 1 } else { 0 };
    }
}

fn read_message(socket: &mut BufReader<TcpStream>, message: &mut Vec<u8>) -> io::Result<()> {
    message.clear();
    let mut length = 0;
    while !message.ends_with(b"\r\n\r\n") {
        let start = message.len();
        if socket.read_until(b'\n', message)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let number = message[start..].strip_prefix(b"Content-Length: ");
        length = number
            .and_then(|number| str::from_utf8(number).ok()?.trim().parse().ok())
            .unwrap_or(length);
    }
    socket.take(length).read_to_end(message).map(drop)
}
