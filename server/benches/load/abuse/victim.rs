//! The player at another address. It has a thread of its own, so the attacker's work on this side
//! doesn't count against the server.

use std::{
    cell::Cell,
    net::{Ipv4Addr, SocketAddr},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use snakepit_proto::v1::{
    AttendResponse, CreateRoomRequest, PlayResponse, ResumeRequest, open_replay_request::Source,
    play_response::Answer,
};
use tokio::{
    sync::oneshot,
    time::{sleep, sleep_until, timeout_at},
};

use crate::{
    calls,
    grpc::{Connection, Reads, Receiver},
    recordings,
    report::{quantile_ms, round},
    seeding::{self, Seeder},
    solo,
};

const SOURCE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 3);
const KEY: &str = "the-key-of-the-victim";
const BOMBER_RATE: u32 = 30;
const TURN_EVERY: Duration = Duration::from_millis(50);
const ASK_EVERY: Duration = Duration::from_millis(500);
/// A viewer reads frames ahead, and so asks seldom.
const WATCH_EVERY: Duration = Duration::from_secs(3);
/// How long a call that is under way at the end may still take.
const GRACE: Duration = Duration::from_secs(5);

/// Stores a game for each `Resume`, so that every one has to restore its game.
pub async fn store_games(seeder: &mut Seeder, seconds: u64) -> Result<()> {
    let game = recordings::classic(400)?;
    for number in 0..=Duration::from_secs(seconds).div_duration_f32(ASK_EVERY) as u32 {
        seeder.add_unfinished(&game, &seeding::token("VICTIM", number)).await?;
    }
    Ok(())
}

/// Returns once the victim is playing, with the way to its figures.
pub async fn start(
    address: SocketAddr,
    duration: Duration,
) -> Result<oneshot::Receiver<Result<Value>>> {
    let ((ready, is_ready), (report, figures)) = (oneshot::channel(), oneshot::channel());
    thread::spawn(move || report.send(crate::on_this_thread(play(address, duration, ready))));
    match is_ready.await {
        Ok(()) => Ok(figures),
        Err(_) => bail!("The victim could not start: {:?}", figures.await?),
    }
}

struct Victim {
    connection: Connection,
    end: Instant,
    errors: Cell<u32>,
}

async fn play(
    address: SocketAddr,
    duration: Duration,
    ready: oneshot::Sender<()>,
) -> Result<Value> {
    let seed = Some(recordings::safe_bomber_seed((duration.as_secs() as u32 + 30) * BOMBER_RATE)?);
    let connection = Connection::open_from(SOURCE, address, Reads::Everything).await?;
    let file = recordings::finished(recordings::classic(400)?);
    let watched = connection.open_replay(Source::File(file.clone())).await?.replay_id;
    let room = CreateRoomRequest { seed, ..calls::room("bomber", KEY, 1) };
    let (_inputs, updates) = connection.attend(&connection.create_room(room).await?.token).await?;
    let _ = ready.send(());

    let victim = Victim { connection, end: Instant::now() + duration, errors: Cell::new(0) };
    let connection = &victim.connection;
    let mut resumed = 0;
    let (frames, mut turns, mut tables, mut resumes, mut seeks, mut opens) = tokio::join!(
        victim.count_frames(updates),
        victim.play_classic(),
        victim.time(ASK_EVERY, async || {
            connection.tell("GameService/TopScores", calls::top_scores("classic")).await
        }),
        victim.time(ASK_EVERY, async || {
            let token = seeding::token("VICTIM", resumed);
            resumed += 1;
            connection.tell("GameService/Resume", ResumeRequest { token }).await
        }),
        victim.time(WATCH_EVERY, async || {
            connection.tell("ReplayService/ReadFrames", calls::frames(&watched, 0, 64)).await
        }),
        victim.time(duration / 4, async || {
            connection.open_replay(Source::File(file.clone())).await.map(drop)
        }),
    );
    let frames_due = duration.as_secs_f64() * f64::from(BOMBER_RATE);
    Ok(json!({
        "bomber_frames_percent": round(100.0 * f64::from(frames) / frames_due, 1),
        "classic_turn_p99_ms": quantile_ms(&mut turns, 0.99),
        "top_scores_worst_ms": quantile_ms(&mut tables, 1.0),
        "resume_worst_ms": quantile_ms(&mut resumes, 1.0),
        "read_frames_worst_ms": quantile_ms(&mut seeks, 1.0),
        "open_replay_worst_ms": quantile_ms(&mut opens, 1.0),
        "victim_errors": victim.errors.get(),
    }))
}

impl Victim {
    /// Counts a failure, or an answer that doesn't come. The first is printed.
    async fn attempt(&self, work: impl Future<Output = Result<()>>) {
        let outcome = timeout_at((self.end + GRACE).into(), work).await;
        if let Err(error) = outcome.context("No answer came").flatten()
            && self.errors.replace(self.errors.get() + 1) == 0
        {
            eprintln!("The victim's first error: {error:#}");
        }
    }

    async fn time(
        &self,
        pause: Duration,
        mut call: impl AsyncFnMut() -> Result<()>,
    ) -> Vec<Duration> {
        let mut times = Vec::new();
        while Instant::now() + pause < self.end {
            sleep(pause).await;
            let asked = Instant::now();
            self.attempt(call()).await;
            times.push(asked.elapsed());
        }
        times
    }

    /// How many different turns reach the player in time.
    async fn count_frames(&self, mut updates: Receiver) -> u32 {
        let (mut frames, mut last_turn) = (0, 0);
        self.attempt(async {
            while let Ok(update) = timeout_at(self.end.into(), updates.next()).await {
                let AttendResponse { frame, .. } = update?;
                if let Some(frame) = frame.filter(|frame| frame.turn > last_turn) {
                    (frames, last_turn) = (frames + 1, frame.turn);
                }
            }
            Ok(())
        })
        .await;
        frames
    }

    async fn play_classic(&self) -> Vec<Duration> {
        let mut times = Vec::new();
        while Instant::now() < self.end {
            self.attempt(self.play_one_game(&mut times)).await;
            sleep(TURN_EVERY).await;
        }
        times
    }

    /// The turn that ends the game isn't timed, since it waits for the disk.
    async fn play_one_game(&self, times: &mut Vec<Duration>) -> Result<()> {
        let (token, frame) = self.connection.start(calls::game("classic", KEY)).await?;
        let mut sent = Instant::now();
        let first = solo::next_turn(&frame, token);
        let (mut turns, mut answers) = self.connection.stream("GameService/Play", first).await?;
        while Instant::now() < self.end {
            let frame = match answers.next::<PlayResponse>().await?.answer {
                Some(Answer::Frame(frame)) => frame,
                Some(Answer::GameOver(_)) => break,
                other => bail!("A turn got {other:?}"),
            };
            // A long wait also held up the turns that were due meanwhile, so each of those counts.
            let waits =
                std::iter::successors(Some(sent.elapsed()), |wait| wait.checked_sub(TURN_EVERY));
            times.extend(waits);
            sleep_until((sent + TURN_EVERY).into()).await;
            sent = Instant::now();
            turns.send(&solo::next_turn(&frame, String::new()))?;
        }
        Ok(())
    }
}
