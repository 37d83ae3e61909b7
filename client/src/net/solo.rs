//! Plays a game on the client's clock: one turn in flight, on one stream.

use std::time::{Duration, Instant};

use snakepit_proto::v1::{
    Direction, FinishRequest, Frame, GameOver, Input, PlayRequest, Storage, play_response::Answer,
};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{sleep, sleep_until},
};
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{
    Failure, Server,
    server::HEARTBEAT,
    supersede,
    task::{Reporter, Task},
    turn_timer::TurnTimer,
};

const ASK_FOR_RANK_AGAIN: Duration = Duration::from_secs(1);

pub enum SoloCommand {
    Steer(Direction),
    SetPaused(bool),
    Finish,
}

#[derive(Default)]
pub struct SoloNews {
    pub frame: Option<Frame>,
    /// Comes again when a pending result is stored.
    pub game_over: Option<GameOver>,
    pub failure: Option<Failure>,
}

/// The window's end of a game. Dropping it leaves the game unfinished, to be resumed.
pub struct SoloLink {
    commands: UnboundedSender<SoloCommand>,
    task: Task<SoloNews>,
}

impl SoloLink {
    pub fn open(server: &Server, token: String, frame: &Frame, interval: Duration) -> Self {
        let (commands, inbox) = unbounded_channel();
        let task = server.spawner().spawn(|reporter| {
            let driver = Driver {
                server: server.clone(),
                token,
                timer: TurnTimer::new(interval, frame, Instant::now()),
                position: position(frame),
                inbox,
                reporter,
            };
            driver.run()
        });
        Self { commands, task }
    }

    pub fn send(&self, command: SoloCommand) {
        // Once the game is over nobody listens, and nothing is left to command.
        _ = self.commands.send(command);
    }

    pub fn news(&self) -> SoloNews {
        self.task.news()
    }
}

/// The turn and the board's revision, which every request echoes.
fn position(frame: &Frame) -> (u32, u32) {
    (frame.turn, frame.board.as_ref().map_or(0, |board| board.revision))
}

struct Driver {
    server: Server,
    token: String,
    timer: TurnTimer,
    position: (u32, u32),
    inbox: UnboundedReceiver<SoloCommand>,
    reporter: Reporter<SoloNews>,
}

impl Driver {
    async fn run(mut self) {
        match self.play().await {
            Ok(game_over) => self.follow_up(game_over).await,
            Err(failure) => self.reporter.report(|news| news.failure = Some(failure)),
        }
    }

    async fn play(&mut self) -> Result<GameOver, Failure> {
        let (requests, outbox) = unbounded_channel();
        let send = |request| requests.send(request).map_err(|_| Failure::hung_up());
        send(PlayRequest { token: self.token.clone(), ..self.request(None) })?;
        let mut games = self.server.services()?.games();
        let mut answers =
            self.server.call(games.play(UnboundedReceiverStream::new(outbox))).await?;
        loop {
            match self.server.next(&mut answers).await?.answer.ok_or_else(Failure::incomplete)? {
                Answer::GameOver(game_over) => return Ok(game_over),
                Answer::Frame(frame) => self.take_frame(frame),
                Answer::Refusal(refusal) if refusal.turn.is_some() => {
                    send(self.request(None))?;
                    continue;
                }
                Answer::Refusal(refusal) => {
                    return Err(tonic::Status::new(refusal.code.into(), refusal.message).into());
                }
            }
            match self.next_request().await {
                Some(request) => send(request)?,
                None => return self.finish().await,
            }
        }
    }

    fn take_frame(&mut self, frame: Frame) {
        self.timer.saw(&frame, Instant::now());
        if position(&frame) != self.position {
            self.position = position(&frame);
            self.reporter.report(|news| supersede(&mut news.frame, frame));
        }
    }

    /// Waits for the next turn or sign of life. `None` means that the player finishes.
    async fn next_request(&mut self) -> Option<PlayRequest> {
        let heartbeat = Instant::now() + HEARTBEAT;
        loop {
            let turn = self.timer.due().filter(|&due| due <= heartbeat);
            tokio::select! {
                biased;
                command = self.inbox.recv() => match command? {
                    SoloCommand::Steer(direction) => self.timer.steer(direction, Instant::now()),
                    SoloCommand::SetPaused(paused) => self.timer.set_paused(paused, Instant::now()),
                    SoloCommand::Finish => return None,
                },
                () = sleep_until(turn.unwrap_or(heartbeat).into()) => {
                    let direction = turn.map(|_| self.timer.take_turn(Instant::now()));
                    return Some(self.request(direction));
                }
            }
        }
    }

    /// A turn in this direction, or only a look.
    fn request(&self, direction: Option<Direction>) -> PlayRequest {
        let (turn, board_revision) = self.position;
        PlayRequest {
            token: String::new(),
            turn,
            input: direction.map(|way| Input { direction: way.into(), ..Input::default() }),
            board_revision,
            look_only: direction.is_none(),
        }
    }

    async fn finish(&self) -> Result<GameOver, Failure> {
        let mut games = self.server.services()?.games();
        let request = FinishRequest { token: self.token.clone() };
        self.server.call(games.finish(request)).await?.game_over.ok_or_else(Failure::incomplete)
    }

    /// Reports the result, and again once the server has stored it.
    async fn follow_up(&self, mut game_over: GameOver) {
        self.reporter.report(|news| news.game_over = Some(game_over.clone()));
        while game_over.storage() == Storage::Pending {
            sleep(ASK_FOR_RANK_AGAIN).await;
            match self.finish().await {
                Ok(later) if later.storage() != Storage::Pending => {
                    game_over = later;
                    self.reporter.report(|news| news.game_over = Some(game_over.clone()));
                }
                Ok(_) | Err(Failure::Unavailable(_)) => {}
                Err(Failure::Refused(..)) => return,
            }
        }
    }
}
