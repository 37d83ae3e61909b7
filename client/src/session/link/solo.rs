//! Plays a match on the client's clock over one stream, and reconnects when that drops.

use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;

use super::{
    Arrival, Command, LinkStatus, Updates,
    turn_timer::TurnTimer,
    watchdog::{SOLO_TIMEOUT, Watchdog},
};
use crate::{
    connection::{
        Failure, PlayAnswer, PlayStream, Press, RoomInput, Server, calls,
        model::{GameOver, SoloMatch, Storage},
    },
    platform::Reporter,
};

/// How often to ask for the rank of a result that is not stored yet.
const RANK_POLL: Duration = Duration::from_secs(1);

/// The task behind the link to a match on the client's clock.
pub struct SoloDriver {
    server: Server,
    token: String,
    timer: TurnTimer,
    inbox: UnboundedReceiver<Command>,
    reporter: Reporter<Updates>,
    watchdog: Watchdog,
    /// Whether the player has asked to finish. The request waits for the turns in flight.
    finishing: bool,
}

impl SoloDriver {
    pub fn new(
        server: Server,
        token: String,
        solo: &SoloMatch,
        inbox: UnboundedReceiver<Command>,
        reporter: Reporter<Updates>,
    ) -> Self {
        let timer = TurnTimer::new(solo, server.now());
        let watchdog = Watchdog::new(server.clone(), reporter.clone(), SOLO_TIMEOUT);
        Self { server, token, timer, inbox, reporter, watchdog, finishing: false }
    }

    pub async fn run(mut self) {
        match self.play_to_the_end().await {
            Ok(result) => self.report_result(result).await,
            Err(failure) => {
                self.reporter.report(|updates| updates.status = Some(LinkStatus::Lost(failure)));
            }
        }
    }

    async fn play_to_the_end(&mut self) -> Result<GameOver, Failure> {
        loop {
            match self.play().await {
                Ok(Some(result)) => return Ok(result),
                Ok(None) => return self.finish().await,
                Err(failure) => {
                    self.timer.lose_stream();
                    self.watchdog.recover(failure).await?;
                }
            }
        }
    }

    /// Serves one stream until the match is over. Returns `None` if the player asks to finish
    /// first.
    async fn play(&mut self) -> Result<Option<GameOver>, Failure> {
        let mut stream = PlayStream::open(self.server.transport(), &self.token);
        self.watchdog.opened();
        loop {
            if self.finishing && !self.timer.has_turns_in_flight() {
                return Ok(None);
            }
            let before = (self.timer.sent_turns(), self.timer.is_waiting());
            let mut arrival = None;
            tokio::select! {
                biased;
                Some(command) = self.inbox.recv() => self.handle_command(command),
                answer = self.watchdog.next(&mut stream) => match answer? {
                    PlayAnswer::Over(result) => return Ok(Some(*result)),
                    PlayAnswer::Frame(frame) => {
                        let due = self.timer.answered(&frame, self.server.now());
                        arrival = due.map(|due| Arrival::bare(*frame, due));
                    }
                    PlayAnswer::WrongTurn => self.timer.refused(),
                },
                () = self.server.platform().sleep_until(self.timer.next_event()) => {}
            }
            while let Some(request) = self.timer.poll(self.server.now()) {
                stream.send(request);
            }
            let (sent_turns, waiting) = (self.timer.sent_turns(), self.timer.is_waiting());
            // A heartbeat that changes nothing must not wake the window.
            if arrival.is_some() || sent_turns != before.0 || waiting != before.1 {
                self.reporter.report(|updates| {
                    arrival.into_iter().for_each(|arrival| updates.push_frame(arrival));
                    (updates.sent_turns, updates.waiting) = (Some(sent_turns), Some(waiting));
                    updates.round_trip = self.timer.round_trip();
                });
            }
        }
    }

    fn handle_command(&mut self, command: Command) {
        let now = self.server.now();
        match command {
            Command::Input(RoomInput { press: Some(Press::Tap(direction)), .. }) => {
                if self.timer.catches_as_reversal(direction) {
                    self.reporter.report(|updates| updates.caught_reversal = true);
                } else {
                    self.timer.steer(direction, now);
                }
            }
            Command::CatchReversal => self.timer.catches_reversal = true,
            Command::SetPaused(paused) => self.timer.set_paused(paused || self.finishing, now),
            Command::Finish => {
                self.finishing = true;
                self.timer.set_paused(true, now);
            }
            // The other commands are for rooms.
            _ => {}
        }
    }

    async fn finish(&mut self) -> Result<GameOver, Failure> {
        self.server.call(&calls::finish(self.token.clone())).await
    }

    /// Reports the result, and again once the server has stored it.
    async fn report_result(&mut self, mut result: GameOver) {
        let last_frame = result.frame.take().map(|frame| Arrival::bare(frame, self.server.now()));
        let mut pending = result.storage() == Storage::Pending;
        self.reporter.report(|updates| {
            last_frame.into_iter().for_each(|arrival| updates.push_frame(arrival));
            updates.result = Some(result);
        });
        while pending {
            self.server.sleep(RANK_POLL).await;
            match self.finish().await {
                Ok(result) if result.storage() != Storage::Pending => {
                    return self.reporter.report(|updates| updates.result = Some(result));
                }
                Ok(_) => {}
                Err(failure) => pending = failure.is_temporary(),
            }
        }
    }
}
