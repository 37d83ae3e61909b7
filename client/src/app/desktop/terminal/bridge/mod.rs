//! `snakepit-client bridge`: seats an HTTP bot in a room, or enters it in the ladder. The calls go out
//! from this machine, so the server never learns the bot's URL.

mod bot_match;
mod key;

use std::{
    io::{self, Write},
    num::NonZeroU32,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use snakepit_battlesnake::{Bot, FaultKind, Url, printable};
use tokio::{
    sync::{Notify, oneshot},
    time::{Instant, sleep, timeout},
};

use self::bot_match::BotMatch;
use crate::{
    WindowArgs,
    app::desktop::window::settings_folder,
    connection::{
        Failure, LADDER_CODE, Press, RoomInput, Server,
        calls::{self, Call},
        model::{self, Entrant, Frame, Phase, Room, RoomState, Ticket},
    },
    platform::{Desktop, Folders, Platform},
    session::link::{Command, Link, LinkStatus},
};

const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// People get this long to look at the end of a match.
const LINGER: Duration = Duration::from_secs(5);
/// The way to the server comes off a bot's time in steps of this size.
const DISTANCE_STEP_MILLIS: u128 = 25;

#[derive(Args)]
pub struct BridgeArgs {
    /// The bot, such as http://localhost:8000
    url: Url,
    /// The room's code
    #[arg(long, value_name = "CODE", required_unless_present = "ladder")]
    room: Option<String>,
    /// Enter the bot in the server's ladder, under the name that --name gives
    #[arg(long, conflicts_with = "room")]
    ladder: bool,
    /// Stop after this many matches [default: never]
    #[arg(long, value_name = "N")]
    matches: Option<NonZeroU32>,
}

pub fn run(args: BridgeArgs, connection: &WindowArgs) -> anyhow::Result<()> {
    let address = connection.address()?.unwrap_or_default();
    let credentials = connection.credentials()?;
    let code = args.room.as_deref().unwrap_or(LADDER_CODE).trim().to_ascii_uppercase();
    let is_on_ladder = code == LADDER_CODE;
    ensure!(!is_on_ladder || connection.name.is_some(), "a bot on the ladder needs a --name");
    // With the same key, a bridge that joins again gets its seat back.
    let entrant = Entrant {
        player_name: connection.name.clone().unwrap_or("HTTP bot".into()),
        player_key: key::random_key()?,
        bot: true,
        colour: 0,
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let news = Arc::new(Notify::new());
    let wake = news.clone();
    let platform: Arc<dyn Platform> =
        Arc::new(Desktop::start(Folders::default(), move || wake.notify_one())?);
    let server = Server::new(&platform, address.clone(), credentials);
    let mut bridge = Bridge {
        args,
        code,
        is_on_ladder,
        server,
        entrant,
        news,
        link: None,
        playing: None,
        played: 0,
    };
    let outcome = runtime.block_on(async {
        let outcome = tokio::select! {
            outcome = bridge.run() => outcome,
            caught = stop_signal() => caught.map_err(Into::into),
        };
        bridge.link.iter().for_each(Link::leave_room);
        bridge.end_match().await;
        outcome
    });
    platform.close();
    runtime.shutdown_background();
    outcome.with_context(|| format!("can't play on {address}"))
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminations = signal(SignalKind::terminate())?;
    tokio::select! {
        caught = tokio::signal::ctrl_c() => caught,
        _ = terminations.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
use tokio::signal::ctrl_c as stop_signal;

/// Why the bridge stops attending a room.
enum Departure {
    PlayedEnough,
    LinkLost(Failure),
    /// Nothing listens at the bot's URL any more. In a room the bridge plays on without the bot.
    BotOffline,
}

struct Bridge {
    args: BridgeArgs,
    code: String,
    is_on_ladder: bool,
    server: Server,
    entrant: Entrant,
    news: Arc<Notify>,
    link: Option<Link>,
    playing: Option<BotMatch>,
    played: u32,
}

impl Bridge {
    async fn run(&mut self) -> anyhow::Result<()> {
        let url = &self.args.url;
        if let Err(fault) = Bot::greet(url).await {
            warn(&format!("GET {url}: {fault}"));
        }
        if self.is_on_ladder {
            self.entrant.player_key = self.ladder_key().await?;
            self.wait_for_bot().await;
        }
        let mut ticket = self.join().await.map_err(shown)?;
        loop {
            self.link = Some(Link::room(&self.server, &ticket, Vec::new()));
            self.check_mode(&ticket.room).await?;
            if self.is_on_ladder {
                say(&format!("{} is on the ladder.", self.entrant.player_name));
            } else {
                say(&format!("Joined room {}.", ticket.room.code));
            }
            match self.attend(ticket.room).await {
                Departure::PlayedEnough => return Ok(()),
                Departure::LinkLost(lost)
                    if lost.is_temporary() || matches!(lost, Failure::NotFound(_)) =>
                {
                    warn(&format!("{lost} Joining again..."));
                }
                Departure::LinkLost(lost) => return Err(shown(lost)),
                Departure::BotOffline => self.link.take().iter().for_each(Link::leave_room),
            }
            if self.is_on_ladder {
                // A room keeps the seat for a bridge that joins again, but the ladder's match is void.
                self.end_match().await;
                self.wait_for_bot().await;
            }
            ticket = loop {
                match self.join().await {
                    Err(failure) if failure.is_temporary() => sleep(RETRY_PAUSE).await,
                    joined => break joined.map_err(shown)?,
                }
            };
        }
    }

    async fn ladder_key(&self) -> anyhow::Result<String> {
        // The server proves its identity with the first call.
        self.call(calls::menu()).await.map_err(shown)?;
        let accepted = self.server.guard().accepted().ok_or_else(|| shown(Failure::INCOMPLETE))?;
        key::lasting_key(&settings_folder()?, &accepted.server)
    }

    async fn is_bot_offline(&self) -> bool {
        let answer = Bot::new(self.args.url.clone(), RETRY_PAUSE).info().await;
        answer.is_err_and(|fault| fault.kind == FaultKind::Connection)
    }

    async fn wait_for_bot(&self) {
        if self.is_bot_offline().await {
            warn(&format!("The bot is offline. Waiting for it at {}...", self.args.url));
            while self.is_bot_offline().await {
                sleep(RETRY_PAUSE).await;
            }
        }
    }

    async fn join(&self) -> Result<Ticket, Failure> {
        self.call(calls::join_room(self.code.clone(), false, self.entrant.clone())).await
    }

    /// A tournament's room lists no modes, and is taken on trust.
    async fn check_mode(&self, room: &Room) -> anyhow::Result<()> {
        let modes = self.call(calls::menu()).await.map(|menu| menu.modes).unwrap_or_default();
        if let Some(mode) = modes.iter().find(|mode| mode.id == room.mode) {
            let fits = mode.has_bot_requests;
            ensure!(fits, "That room plays {}, and HTTP bots can't.", printable(&mode.title));
        }
        Ok(())
    }

    /// The connection belongs to the platform's thread.
    async fn call<T: Send + 'static>(&self, call: Call<T>) -> Result<T, Failure> {
        let (server, (done, answer)) = (self.server.clone(), oneshot::channel());
        self.server
            .platform()
            .spawn(Box::pin(async move { _ = done.send(server.call(&call).await) }));
        answer.await.unwrap_or(Err(Failure::LOST))
    }

    /// Plays match after match, until it has a reason to stop.
    async fn attend(&mut self, mut room: Room) -> Departure {
        let (mut seat, mut round_trip, mut ask_again_at) = (None, Duration::ZERO, None);
        loop {
            _ = timeout(RETRY_PAUSE, self.news.notified()).await;
            let Some(link) = &self.link else { return Departure::LinkLost(Failure::LOST) };
            let mut updates = link.updates();
            room = updates.room.map_or(room, |(room, _)| room);
            seat = updates.role.map_or(seat, |role| role.seat);
            round_trip = updates.round_trip.unwrap_or(round_trip);
            if self.playing.as_ref().is_some_and(|playing| playing.number != room.match_number) {
                self.end_match().await;
                if self.has_played_enough() {
                    return Departure::PlayedEnough;
                }
            }
            if let (Some(playing), true) = (&mut self.playing, updates.interrupted) {
                playing.forget_answer();
            }
            // A bot that was slow has missed the frames before.
            if let (Some(arrival), Some(seat)) = (updates.frames.pop_back(), seat)
                && let Err(departure) =
                    self.answer(&room, seat, &arrival.frame, time_for_bot(&room, round_trip)).await
            {
                return departure;
            }
            // On the ladder, an eliminated bot need not wait for the others to finish.
            let moves_on =
                self.is_on_ladder && self.playing.as_ref().is_some_and(BotMatch::has_ended);
            if moves_on || matches!(room.state(), RoomState::Waiting | RoomState::Stopped) {
                self.end_match().await;
            }
            if self.has_played_enough() {
                return Departure::PlayedEnough;
            }
            if moves_on {
                self.link.iter().for_each(|link| link.send(Command::PlayAgain));
            }
            self.ask_for_next_match(&room, &mut ask_again_at);
            match updates.status {
                Some(LinkStatus::Lost(failure)) => return Departure::LinkLost(failure),
                Some(LinkStatus::Reconnecting { .. }) => warn("Reconnecting..."),
                Some(LinkStatus::Connected) | None => {}
            }
        }
    }

    async fn answer(
        &mut self,
        room: &Room,
        seat: u32,
        frame: &Frame,
        time: Duration,
    ) -> Result<(), Departure> {
        // A frame that is read after the move to a waiting room belongs to the match before.
        let has_match = !matches!(room.state(), RoomState::Waiting | RoomState::Stopped);
        if self.playing.is_none() && frame.phase() != Phase::Over && has_match {
            self.playing = BotMatch::start(self.args.url.clone(), room, seat, frame, time).await;
        }
        let (Some(playing), Some(link)) = (&mut self.playing, &self.link) else { return Ok(()) };
        let Some(direction) = playing.answer(frame, time).await else { return Ok(()) };
        // A bot that only crashes on some positions also drops its connection, but it still listens.
        if self.is_on_ladder
            && playing.last_fault == Some(FaultKind::Connection)
            && self.is_bot_offline().await
        {
            return Err(Departure::BotOffline);
        }
        let (press, turn) = (Some(Press::Tap(direction)), Some(frame.turn));
        link.send(Command::Input(RoomInput { press, turn, sequence: 0, by_bot: true }));
        Ok(())
    }

    async fn end_match(&mut self) {
        if let Some(playing) = self.playing.take() {
            self.played += u32::from(playing.end().await);
        }
    }

    fn has_played_enough(&self) -> bool {
        self.args.matches.is_some_and(|matches| self.played >= matches.get())
    }

    /// `due` is when to ask, with the number of the match that has ended.
    fn ask_for_next_match(&self, room: &Room, due: &mut Option<(u32, Instant)>) {
        let (Some(link), RoomState::Stopped) = (&self.link, room.state()) else { return };
        let has_people = room.spectators > 0 || room.seats.iter().any(|seat| !seat.bot);
        let (now, linger) = (Instant::now(), if has_people { LINGER } else { Duration::ZERO });
        due.take_if(|(number, _)| *number != room.match_number);
        let (_, at) = due.get_or_insert((room.match_number, now + linger));
        if *at <= now {
            *at = now + RETRY_PAUSE;
            link.send(Command::PlayAgain);
        }
    }
}

/// What is left of a turn after the way to the server and back, and at least half of it.
fn time_for_bot(room: &Room, round_trip: Duration) -> Duration {
    let turn = model::interval(room.turn_timeout.or(room.turn_interval));
    let distance = round_trip.as_millis() / DISTANCE_STEP_MILLIS * DISTANCE_STEP_MILLIS;
    turn.saturating_sub(Duration::from_millis(distance as u64)).max(turn / 2)
}

fn shown(failure: Failure) -> anyhow::Error {
    anyhow!(printable(&failure.to_string()))
}

/// A closed output is no reason to leave a match.
fn say(line: &str) {
    _ = writeln!(io::stdout(), "{}", printable(line));
}

fn warn(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_server_leaves_the_bot_less_time() {
        let time = |millis| Duration::from_millis(millis).try_into().ok();
        let on_the_clock = Room { turn_interval: time(500), ..Room::default() };
        let in_lockstep = Room { turn_timeout: time(2000), ..on_the_clock.clone() };
        for (room, round_trip, left) in [
            (&on_the_clock, 3, 500),
            (&on_the_clock, 110, 400),
            (&on_the_clock, 900, 250),
            (&in_lockstep, 0, 2000),
        ] {
            assert_eq!(time_for_bot(room, Duration::from_millis(round_trip)).as_millis(), left);
        }
    }
}
