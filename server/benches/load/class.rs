//! A class behind one address. All do the same thing at about the same time, as if told to.

use std::{
    cell::RefCell,
    net::Ipv4Addr,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use futures_util::future::try_join_all;
use serde_json::json;
use snakepit_proto::v1::{open_replay_request::Source, play_response::Answer, *};
use tokio::time::{sleep, timeout};
use tonic::{Code, Status};

use crate::{
    Args, calls,
    grpc::{Connection, Reads},
    report::{Misses, Stretch, quantile_ms, round},
    server::Server,
    solo,
    steering::{DIRECTIONS, toward_fruit},
};

const PUPILS: usize = 30;
const SCHOOL: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
/// How long the slowest pupil takes to follow an instruction.
const STAGGER_MS: u64 = 2000;
const FAST_TURN: Duration = Duration::from_millis(90);
/// Frames that a viewer asks for at a time, and how often: about 8 times as fast as Classic is played.
const WATCHED_FRAMES: u32 = 64;
const WATCH_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
enum Lesson {
    Classic,
    Stages,
    ArenaTogether,
    ArenaWithBots,
    Bomber,
    Demos,
}

const LESSONS: [Lesson; 6] = [
    Lesson::Classic,
    Lesson::Stages,
    Lesson::ArenaTogether,
    Lesson::ArenaWithBots,
    Lesson::Bomber,
    Lesson::Demos,
];

#[derive(Default)]
struct Tally {
    turns: Vec<Duration>,
    replays_opened: Vec<Duration>,
    frames_received: u32,
    frames_skipped: u32,
    refusals: u32,
}

struct Pupil<'a> {
    connection: Connection,
    key: String,
    /// How long each game or replay lasts at most.
    time: Duration,
    tally: &'a RefCell<Tally>,
}

pub async fn run(args: &Args, misses: &mut Misses) -> Result<()> {
    let server = Server::start(&args.program, "limits.exempt_loopback = false").await?;
    let (idle, before) = (server.sample()?, server.sample()?);
    let tally = RefCell::default();
    let time = Duration::from_secs(args.seconds) / LESSONS.len() as u32;
    let mut class = Vec::new();
    for number in 0..PUPILS {
        let connection = Connection::open_from(SCHOOL, server.address, Reads::Everything).await?;
        let pupil = Pupil { connection, key: solo::key(number), time, tally: &tally };
        pupil.look_at_menus("classic").await?;
        class.push(pupil);
    }
    for lesson in LESSONS {
        try_join_all(class.iter().map(|pupil| pupil.follow(lesson))).await?;
    }

    let Tally { mut turns, mut replays_opened, frames_received, frames_skipped, refusals } =
        tally.take();
    let frames_due = f64::from(frames_received + frames_skipped);
    let figures = json!({
        "mode": "class",
        "players": PUPILS,
        "refusals": refusals,
        "turn_p99_ms": quantile_ms(&mut turns, 0.99),
        "room_frames_percent": round(100.0 * f64::from(frames_received) / frames_due, 1),
        "replays_opened": replays_opened.len(),
        "open_replay_worst_ms": quantile_ms(&mut replays_opened, 1.0),
        "peak_rss_mib": round(server.peak_mib()?, 1),
    });
    misses.at_most(&figures, "refusals", 0.0);
    misses.at_most(&figures, "turn_p99_ms", 50.0);
    misses.at_least(&figures, "room_frames_percent", 95.0);
    Stretch { idle, before, after: server.sample()? }.print(figures)
}

impl Pupil<'_> {
    /// Counts a refusal by a limit. Any other error ends the run.
    async fn follow(&self, lesson: Lesson) -> Result<()> {
        sleep(Duration::from_millis(fastrand::u64(..STAGGER_MS))).await;
        let Err(error) = self.take(lesson).await else { return Ok(()) };
        if error.downcast_ref().map(Status::code) != Some(Code::ResourceExhausted) {
            return Err(error.context(format!("{lesson:?} failed")));
        }
        eprintln!("{lesson:?}: {error:#}");
        self.tally.borrow_mut().refusals += 1;
        Ok(())
    }

    async fn take(&self, lesson: Lesson) -> Result<()> {
        let (connection, key) = (&self.connection, self.key.as_str());
        match lesson {
            Lesson::Classic => {
                let id = self.play_alone(calls::game("classic", key)).await?;
                self.watch_result(id).await?;
                let race_result_id = Some(id).filter(|&id| id != 0);
                self.play_alone(StartRequest { race_result_id, ..calls::game("classic", key) })
                    .await?;
                self.look_at_menus("classic").await
            }
            Lesson::Stages => {
                self.watch_result(self.play_alone(calls::game("stages", key)).await?).await?;
                self.look_at_menus("stages").await
            }
            Lesson::ArenaTogether => {
                let (mode, entrant) = ("arena".into(), calls::entrant(key));
                let request = QuickJoinRequest { mode, entrant, ..Default::default() };
                let joined: QuickJoinResponse =
                    connection.call("RoomService/QuickJoin", request).await?;
                let token = calls::token_of(joined.ticket)?;
                self.play_in_room(&token, None).await?;
                self.look_at_menus("arena").await
            }
            Lesson::ArenaWithBots => {
                let bot_strength = BotStrength::Hard.into();
                let request = CreateRoomRequest { bot_strength, ..calls::room("arena", key, 8) };
                let token = connection.create_room(request).await?.token;
                connection.in_room("StartMatch", &token).await?;
                self.play_in_room(&token, None).await.map(drop)
            }
            Lesson::Bomber => {
                let token = connection.create_room(calls::room("bomber", key, 1)).await?.token;
                self.play_in_room(&token, Some("SaveGame")).await?;
                let token = connection.load(key).await?;
                self.watch_result(self.play_in_room(&token, None).await?).await
            }
            Lesson::Demos => {
                let mode = ["classic", "stages", "arena", "bomber"][fastrand::usize(..4)].into();
                self.watch(Source::Demo(Demo { mode, ..Default::default() })).await
            }
        }
    }

    async fn look_at_menus(&self, mode: &str) -> Result<()> {
        let (connection, player_key) = (&self.connection, self.key.clone());
        connection.tell("GameService/ListModes", ListModesRequest {}).await?;
        connection.tell("GameService/TopScores", calls::top_scores(mode)).await?;
        connection.tell("PlayerService/GetHistory", calls::history(mode, &self.key)).await?;
        connection.tell("PlayerService/GetProfile", GetProfileRequest { player_key }).await?;
        connection.tell("RoomService/ListRooms", ListRoomsRequest::default()).await
    }

    /// Plays at the fastest speed, and gives the result's id.
    async fn play_alone(&self, request: StartRequest) -> Result<u64> {
        let options = calls::options(&[("speed", "fast")]);
        let (token, frame) = self.connection.start(StartRequest { options, ..request }).await?;
        let first = solo::next_turn(&frame, token.clone());
        let mut sent = Instant::now();
        let (mut turns, mut answers) = self.connection.stream("GameService/Play", first).await?;
        for _ in 0..self.time.div_duration_f32(FAST_TURN) as u32 {
            let frame = match answers.next::<PlayResponse>().await?.answer {
                Some(Answer::Frame(frame)) => frame,
                Some(Answer::Refusal(refusal)) => bail!(status_of(refusal)),
                _ => break,
            };
            self.tally.borrow_mut().turns.push(sent.elapsed());
            sleep(FAST_TURN).await;
            sent = Instant::now();
            turns.send(&solo::next_turn(&frame, String::new()))?;
        }
        Ok(self.connection.finish(token).await?.result_id)
    }

    /// Makes the `opening` call at the first frame, plays, leaves, and gives the result's id.
    async fn play_in_room(&self, token: &str, mut opening: Option<&str>) -> Result<u64> {
        let (mut inputs, mut updates) = self.connection.attend(token).await?;
        let (mut last_turn, mut began) = (0, None);
        while began.is_none_or(|began: Instant| began.elapsed() < self.time) {
            let AttendResponse { frame, seat, refusal, game_over, .. } = updates.next().await?;
            if game_over.is_some() {
                break;
            }
            // A late turn of the greedy player can be a reversal, which is no limit's doing.
            if let Some(status) = refusal.map(status_of)
                && status.code() == Code::ResourceExhausted
            {
                bail!(status);
            }
            let Some(frame) = frame.filter(|frame| frame.turn > last_turn) else { continue };
            if began.is_some() {
                let mut tally = self.tally.borrow_mut();
                tally.frames_received += 1;
                tally.frames_skipped += frame.turn - last_turn - 1;
            }
            (last_turn, began) = (frame.turn, began.or(Some(Instant::now())));
            if let Some(method) = opening.take() {
                self.connection.in_room(method, token).await?;
            }
            let input = if frame.snakes.is_empty() {
                let held = vec![DIRECTIONS[frame.turn as usize / 3 % 4].into()];
                Some(Input { held, ..Default::default() })
            } else {
                calls::tap(toward_fruit(&frame, seat.unwrap_or_default()))
            };
            inputs.send(&AttendRequest { input, ..Default::default() })?;
        }
        let request = FinishMatchRequest { token: token.into(), together: Vec::new() };
        let finished: FinishMatchResponse =
            self.connection.call("RoomService/FinishMatch", request).await?;
        self.connection.in_room("LeaveRoom", token).await?;
        Ok(finished.game_over.map_or(0, |result| result.result_id))
    }

    /// A result that still waits for the disk has id 0, and no replay yet.
    async fn watch_result(&self, id: u64) -> Result<()> {
        if id == 0 { Ok(()) } else { self.watch(Source::ResultId(id)).await }
    }

    async fn watch(&self, source: Source) -> Result<()> {
        let asked = Instant::now();
        let replay = self.connection.open_replay(source).await?;
        self.tally.borrow_mut().replays_opened.push(asked.elapsed());
        let watching = async {
            for turn in (0..=replay.turns).step_by(WATCHED_FRAMES as usize) {
                let request = calls::frames(&replay.replay_id, turn, WATCHED_FRAMES);
                self.connection.tell("ReplayService/ReadFrames", request).await?;
                sleep(WATCH_EVERY).await;
            }
            Ok(())
        };
        timeout(self.time, watching).await.unwrap_or(Ok(()))
    }
}

fn status_of(refusal: Refusal) -> Status {
    Status::new(refusal.code.into(), refusal.message)
}
