//! Attends a room, carries the player's commands there, and reconnects when the stream drops.

use std::time::Duration;

use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use tokio::sync::mpsc::UnboundedReceiver;
use web_time::Instant;

use super::{
    Arrival, Command, LinkStatus, Updates,
    watchdog::{SHARED_TIMEOUT, SOLO_TIMEOUT, Watchdog},
};
use crate::{
    connection::wording,
    connection::{
        Failure, RoomMessage, RoomStream, Server, calls,
        model::{GameOver, Purse, Role, Room, RoomState, Ticket},
    },
    platform::Reporter,
};

const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// How many reactions are kept while nobody reads the updates.
const KEPT_REACTIONS: usize = 16;
const RETRY_DELAY: Duration = Duration::from_millis(200);

/// The answer to a command, with the number of the match in which the command was sent.
struct Reply {
    command: Command,
    match_number: u32,
    answer: Result<Option<GameOver>, Failure>,
}

/// The task behind the link to a room.
pub struct RoomDriver {
    server: Server,
    token: String,
    /// The tokens of all the players at this screen, who pause and finish together.
    together: Vec<String>,
    inbox: UnboundedReceiver<Command>,
    reporter: Reporter<Updates>,
    watchdog: Watchdog,
    // The last reported values are kept so that a heartbeat does not wake the window.
    room: Option<Room>,
    role: Option<Role>,
    purse: Option<Purse>,
    /// The commands whose calls are under way.
    calling: Vec<Command>,
    calls: FuturesUnordered<BoxFuture<'static, Reply>>,
    /// The pause state that the player has asked for, until it is sent to the room.
    pending_pause: Option<bool>,
}

impl RoomDriver {
    pub fn new(
        server: Server,
        ticket: &Ticket,
        together: Vec<String>,
        inbox: UnboundedReceiver<Command>,
        reporter: Reporter<Updates>,
    ) -> Self {
        let timeout = if ticket.room.alone { SOLO_TIMEOUT } else { SHARED_TIMEOUT };
        Self {
            watchdog: Watchdog::new(server.clone(), reporter.clone(), timeout),
            server,
            token: ticket.token.clone(),
            together,
            inbox,
            reporter,
            room: None,
            role: None,
            purse: None,
            calling: Vec::new(),
            calls: FuturesUnordered::new(),
            pending_pause: None,
        }
    }

    pub async fn run(mut self) {
        while let Err(failure) = self.attend().await {
            let stop_reason = self.room.as_ref().and_then(wording::stop_message);
            let may_come_back = failure.is_outage() && stop_reason.is_none();
            let lost = match stop_reason {
                _ if matches!(failure, Failure::Refused(_)) => Some(failure),
                Some(reason) => Some(Failure::out_of_order(reason)),
                None => self.watchdog.recover(failure).await.err(),
            };
            if let Some(failure) = lost {
                self.reporter.report(|updates| updates.status = Some(LinkStatus::Lost(failure)));
                // On the result of a shared match we keep retrying, so that friends stay together.
                if !(may_come_back && self.room.as_ref().is_some_and(is_between_shared_matches)) {
                    return;
                }
                self.watchdog.wait_for_another_try().await;
            }
        }
    }

    /// Serves one stream until the stream fails or the link is dropped.
    async fn attend(&mut self) -> Result<(), Failure> {
        let mut stream = RoomStream::open(self.server.transport(), &self.token);
        self.watchdog.opened();
        let opened_at = self.server.now();
        let mut keep_alive_at = opened_at + KEEP_ALIVE;
        let mut has_answered = false;
        loop {
            tokio::select! {
                biased;
                command = self.inbox.recv() => match command {
                    None => return Ok(()),
                    // Inputs made during an outage are stale, because the match has moved on.
                    Some(Command::Input(_)) if !has_answered && self.watchdog.is_reconnecting() => {}
                    Some(Command::Input(input)) => stream.send(input),
                    Some(Command::SetPaused(paused)) => self.pending_pause = Some(paused),
                    Some(command) => self.call(command),
                },
                () = self.server.platform().sleep_until(keep_alive_at) => {
                    keep_alive_at = self.server.now() + KEEP_ALIVE;
                    stream.keep_alive();
                }
                Some(reply) = self.calls.next() => self.handle_reply(reply),
                message = self.watchdog.next(&mut stream) => {
                    let (message, now) = (message?, self.server.now());
                    if !std::mem::replace(&mut has_answered, true) {
                        self.reporter.report(|updates| updates.round_trip = Some(now - opened_at));
                    }
                    self.handle_message(message, now);
                }
            }
            // Pause requests are sent one at a time, so that they arrive in order.
            if !self.calling.iter().any(|command| matches!(command, Command::SetPaused(_)))
                && let Some(paused) = self.pending_pause.take()
            {
                self.call(Command::SetPaused(paused));
            }
        }
    }

    fn match_number(&self) -> u32 {
        self.room.as_ref().map_or(0, |room| room.match_number)
    }

    /// Starts a command's call, unless the same command is already under way.
    fn call(&mut self, command: Command) {
        if self.calling.contains(&command) {
            return;
        }
        self.calling.push(command.clone());
        let (server, token) = (self.server.clone(), self.token.clone());
        let (together, match_number) = (self.together.clone(), self.match_number());
        self.calls.push(Box::pin(async move {
            let answer = make_call(&server, token, together, &command).await;
            Reply { command, match_number, answer }
        }));
    }

    fn handle_reply(&mut self, Reply { command, match_number, answer }: Reply) {
        self.calling.retain(|other| *other != command);
        match (command, answer) {
            (Command::SetPaused(paused), Err(failure)) if failure.is_temporary() => {
                self.pending_pause.get_or_insert(paused);
            }
            // Any other refusal means that the match has just ended.
            (Command::SetPaused(_), _) => {}
            // A late result of the last match must not end the next one on screen.
            (Command::Finish, _) if match_number != self.match_number() => {}
            (_, Ok(Some(result))) => self.reporter.report(|updates| {
                // A result from the stream is at least as new as this answer, so it is kept.
                updates.result.get_or_insert(result);
            }),
            (command, answer) => {
                self.reporter.report(|updates| updates.outcomes.push((command, answer.map(drop))));
            }
        }
    }

    fn handle_message(&mut self, message: RoomMessage, now: Instant) {
        let RoomMessage { frame, result, refusal, applied_sequence, timing, reactions, .. } =
            message;
        let member = message.role.member.max(self.role.unwrap_or_default().member);
        let last_match = self.match_number();
        let room = changed(&mut self.room, message.room);
        let role = changed(&mut self.role, Some(Role { member, ..message.role }));
        let purse = changed(&mut self.purse, message.purse);
        let is_same = room.is_none() && role.is_none() && purse.is_none() && reactions.is_empty();
        if is_same && frame.is_none() && result.is_none() && refusal.is_none() {
            return;
        }
        self.reporter.report(|updates| {
            if let Some(room) = room {
                if room.match_number != last_match {
                    updates.frames.clear();
                    updates.result = None;
                }
                updates.room = Some((room, now));
            }
            if let Some(frame) = frame {
                updates.push_frame(Arrival { frame, applied_sequence, timing, at: now });
            }
            updates.reactions.extend(reactions);
            updates.reactions.drain(..updates.reactions.len().saturating_sub(KEPT_REACTIONS));
            updates.role = role.or(updates.role);
            updates.purse = purse.or(updates.purse);
            updates.result = result.or(updates.result.take());
            updates.refusal = refusal.or(updates.refusal.take());
        });
    }
}

fn is_between_shared_matches(room: &Room) -> bool {
    !room.alone && room.state() == RoomState::Stopped
}

async fn make_call(
    server: &Server,
    token: String,
    together: Vec<String>,
    command: &Command,
) -> Result<Option<GameOver>, Failure> {
    let call = match *command {
        Command::Input(_) | Command::CatchReversal => return Ok(None),
        Command::Finish => {
            return server.call(&calls::finish_match(token, together)).await.map(Some);
        }
        Command::SetPaused(paused) => calls::set_paused(token, paused, together),
        Command::Save => calls::save(token),
        Command::PlayAgain => calls::play_again(token),
        Command::StartMatch => calls::start_match(token),
        Command::SetReady(ready) => calls::set_ready(token, ready),
        Command::React(reaction) => calls::react(token, reaction),
        Command::Change(ref change) => calls::change_room(token, change.clone()),
        Command::Remove { member } => calls::remove_member(token, member),
        Command::Bet { seat, stake } => calls::place_bet(token, seat, stake),
    };
    let answer = server.call(&call).await;
    if answer.is_err() && matches!(command, Command::SetPaused(_)) {
        // A failed pause is retried as soon as this returns, so the retry delay goes here.
        server.sleep(RETRY_DELAY).await;
    }
    answer.map(|()| None)
}

/// Returns `value` if it differs from `known`, and stores it in `known`.
fn changed<T: Clone + PartialEq>(known: &mut Option<T>, value: Option<T>) -> Option<T> {
    let value = value.filter(|value| known.as_ref() != Some(value))?;
    Some(known.insert(value).clone())
}
