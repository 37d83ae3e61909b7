//! A player of a game on the client's clock.

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Response, Status, Streaming};

use super::{step_response::Answer, *};

pub fn classic(name: &str) -> StartRequest {
    StartRequest {
        mode: "classic".into(),
        player_name: name.into(),
        player_key: KEY.into(),
        ..Default::default()
    }
}

pub fn stages(name: &str) -> StartRequest {
    StartRequest { mode: "stages".into(), ..classic(name) }
}

pub fn unrecorded() -> StartRequest {
    StartRequest { unrecorded: true, ..classic("Agent") }
}

impl Client {
    pub async fn try_start(&self, request: StartRequest) -> Result<Solo, Status> {
        let StartResponse { token, frame, .. } = self.games().start(request).await?.into_inner();
        Ok(Solo { client: self.clone(), token, frame: frame.unwrap() })
    }

    pub async fn start_game(&self, request: StartRequest) -> Solo {
        self.try_start(request).await.unwrap()
    }

    /// A Classic game in which a fruit has just been eaten.
    pub async fn scoring_game(&self, name: &str) -> Solo {
        let mut game = self.start_game(classic(name)).await;
        game.eat().await;
        game
    }

    /// Plays a Classic game that counts, and gives its stored result.
    pub async fn ranked_result(&self, name: &str) -> GameOver {
        self.scoring_game(name).await.finish().await
    }

    /// Plays Stages until a game has earned points, and gives its stored result.
    pub async fn ranked_stages_result(&self, name: &str) -> GameOver {
        loop {
            let mut game = self.start_game(stages(name)).await;
            while game.frame.score == 0 && game.frame.turn < 200 {
                if game.step(toward_fruit(&game.frame, 0)).await.unwrap().is_some() {
                    break;
                }
            }
            if let result @ GameOver { rank: 1.., .. } = game.finish().await {
                return result;
            }
        }
    }

    pub async fn try_resume(&self, token: &str) -> Result<ResumeResponse, Status> {
        Ok(self.games().resume(ResumeRequest { token: token.into() }).await?.into_inner())
    }

    pub async fn resume(&self, token: &str) -> Solo {
        let frame = self.try_resume(token).await.unwrap().frame.unwrap();
        Solo { client: self.clone(), token: token.into(), frame }
    }
}

#[derive(Clone, Debug)]
pub struct Solo {
    pub client: Client,
    pub token: String,
    /// The newest frame, with its tiles.
    pub frame: Frame,
}

impl Solo {
    pub fn turn(&self, direction: Direction) -> StepRequest {
        let (token, turn) = (self.token.clone(), self.frame.turn);
        StepRequest { token, turn, input: tap(direction), board_revision: 0 }
    }

    pub async fn send(&self, request: StepRequest) -> Result<Answer, Status> {
        Ok(self.client.games().step(request).await?.into_inner().answer.unwrap())
    }

    /// Plays a turn, and gives the result if that was the last.
    pub async fn step(&mut self, direction: Direction) -> Result<Option<GameOver>, Status> {
        match self.send(self.turn(direction)).await? {
            Answer::Frame(frame) => self.frame = frame,
            Answer::GameOver(result) => return Ok(Some(result)),
        }
        Ok(None)
    }

    pub async fn advance(&mut self) {
        assert_eq!(self.step(toward_fruit(&self.frame, 0)).await.unwrap(), None);
    }

    pub async fn eat(&mut self) {
        let score = self.frame.score;
        while self.frame.score == score {
            self.advance().await;
        }
    }

    /// Goes straight on until the game is over.
    pub async fn crash(&mut self) -> GameOver {
        loop {
            if let Some(result) = self.step(Direction::Unspecified).await.unwrap() {
                return result;
            }
        }
    }

    pub async fn try_finish(&self) -> Result<GameOver, Status> {
        let request = FinishRequest { token: self.token.clone() };
        Ok(self.client.games().finish(request).await?.into_inner().game_over.unwrap())
    }

    /// Gives the result once it is stored, however slow the disk is.
    pub async fn finish(&self) -> GameOver {
        let stored = |result: &GameOver| result.storage() == Storage::Stored;
        poll(async || Some(self.try_finish().await.unwrap()).filter(stored)).await
    }

    /// Opens a `Play` stream, and reads the answer to its first look.
    pub async fn stream(&self) -> Result<Duplex<PlayRequest, PlayResponse>, Status> {
        let look = PlayRequest { token: self.token.clone(), look_only: true, ..Default::default() };
        let mut games = self.client.games();
        let mut stream = Duplex::open(look, |requests| games.play(requests)).await?;
        stream.answer().await?;
        Ok(stream)
    }
}

impl Duplex<PlayRequest, PlayResponse> {
    /// The next answer, with a refusal as the status that a single call would have got.
    pub async fn answer(&mut self) -> Result<play_response::Answer, Status> {
        match self.next().await?.answer.unwrap() {
            play_response::Answer::Refusal(refusal) => {
                Err(Status::new(refusal.code.into(), refusal.message))
            }
            answer => Ok(answer),
        }
    }
}

/// Both ends of a two-way stream.
#[derive(Debug)]
pub struct Duplex<Sent, Received> {
    requests: UnboundedSender<Sent>,
    answers: Streaming<Received>,
}

impl<Sent, Received> Duplex<Sent, Received> {
    pub async fn open<Call: Future<Output = Result<Response<Streaming<Received>>, Status>>>(
        first: Sent,
        call: impl FnOnce(UnboundedReceiverStream<Sent>) -> Call,
    ) -> Result<Self, Status> {
        let (requests, queue) = unbounded_channel();
        requests.send(first).unwrap();
        Ok(Self { requests, answers: call(queue.into()).await?.into_inner() })
    }

    /// If the stream has ended, the next read says why.
    pub fn send(&self, request: Sent) {
        let _ = self.requests.send(request);
    }

    /// A clean end comes as a status with the code `Ok`.
    pub async fn next(&mut self) -> Result<Received, Status> {
        soon(self.answers.message()).await?.ok_or_else(|| Status::ok("The stream has ended."))
    }

    /// Reads on until the stream ends, and says how.
    pub async fn end(&mut self) -> Result<(), Status> {
        soon(async {
            loop {
                self.next().await?;
            }
        })
        .await
    }
}
