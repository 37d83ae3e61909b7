//! The two streams of a match: `Play` on the client's clock, and `Attend` in a room.

use futures_util::{StreamExt, stream::BoxStream};
use prost::Message as _;
use snakepit_proto::{
    change::{MalformedChange, Rebuilder},
    rpc,
    v1::{self as wire, play_response::Answer},
};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{
    Failure, Transport,
    model::{Direction, Frame, GameOver, InputTiming, Purse, Role, Room},
    wording,
};
use crate::text::Message;

/// Decodes an answer. The rebuilder turns a frame that came as a change into a complete frame.
type ReadAnswer<T> = fn(&[u8], &mut Rebuilder) -> Result<T, Failure>;

impl From<MalformedChange> for Failure {
    fn from(_: MalformedChange) -> Self {
        Self::INCOMPLETE
    }
}

/// A two-way stream whose answers are of type `T`.
pub struct Stream<T> {
    requests: UnboundedSender<Vec<u8>>,
    answers: BoxStream<'static, Result<Vec<u8>, Failure>>,
    read: ReadAnswer<T>,
    frames: Rebuilder,
    /// Only the first request carries it.
    token: Option<String>,
}

impl<T> Stream<T> {
    fn new(
        transport: &dyn Transport,
        method: &'static str,
        token: &str,
        read: ReadAnswer<T>,
    ) -> Self {
        let (requests, outbox) = unbounded_channel();
        let answers = transport.open(method, UnboundedReceiverStream::new(outbox).boxed());
        Self { requests, answers, read, frames: Rebuilder::default(), token: Some(token.into()) }
    }

    fn write(&self, request: &impl prost::Message) {
        // A stream that has ended says why in `next`.
        _ = self.requests.send(request.encode_to_vec());
    }

    /// The end of the stream is a failure too. No answer is lost if this is cancelled.
    pub async fn next(&mut self) -> Result<T, Failure> {
        let answer = self.answers.next().await.ok_or(Failure::LOST)??;
        (self.read)(&answer, &mut self.frames)
    }
}

pub type PlayStream = Stream<PlayAnswer>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnRequest {
    /// The turn of the frame that this answers.
    pub turn: u32,
    /// With `None` no turn is played, and the answer is the present frame.
    pub direction: Option<Direction>,
    /// The frame that this answers has not come yet.
    pub ahead: bool,
    /// The revision of the tiles that the client has.
    pub board_revision: u32,
}

pub enum PlayAnswer {
    Frame(Box<Frame>),
    Over(Box<GameOver>),
    /// The server is at another turn, and nothing moved.
    WrongTurn,
}

impl PlayStream {
    pub fn open(transport: &dyn Transport, token: &str) -> Self {
        Self::new(transport, rpc::PLAY.path, token, |bytes, frames| {
            let answer = wire::PlayResponse::decode(bytes).ok().and_then(|sent| sent.answer);
            match answer.ok_or(Failure::INCOMPLETE)? {
                Answer::Frame(frame) => Ok(PlayAnswer::Frame(frames.keep(frame).into())),
                Answer::FrameChange(change) => Ok(PlayAnswer::Frame(frames.apply(change)?.into())),
                Answer::GameOver(result) => Ok(PlayAnswer::Over(result.into())),
                Answer::Refusal(refusal) if refusal.turn.is_some() => Ok(PlayAnswer::WrongTurn),
                Answer::Refusal(refusal) => {
                    Err(Failure::from_code(refusal.code.into(), wording::refusal(refusal)))
                }
            }
        })
    }

    pub fn send(&mut self, TurnRequest { turn, direction, ahead, board_revision }: TurnRequest) {
        let token = self.token.take().unwrap_or_default();
        let input =
            direction.map(|way| wire::Input { direction: way.into(), ..wire::Input::default() });
        let look_only = input.is_none();
        self.write(&wire::PlayRequest {
            frame_changes: !token.is_empty(),
            token,
            turn,
            input,
            board_revision,
            look_only,
            ahead,
            may_sleep: true,
        });
    }
}

pub type RoomStream = Stream<RoomMessage>;

/// What a player presses.
#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    Tap(Direction),
    /// The action key in a game with tapped keys.
    Dash,
    /// The directions that are down from now on, and perhaps one press of the action key.
    Hold {
        directions: Vec<Direction>,
        action: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomInput {
    /// With `None` the input only asks how punctual it is.
    pub press: Option<Press>,
    /// The turn of the frame that it answers. With `None` the room queues it.
    pub turn: Option<u32>,
    pub sequence: u32,
    /// A program's answer to its turn. It replaces a late one, and ends a lockstep room's wait.
    pub by_bot: bool,
}

pub struct RoomMessage {
    pub room: Option<Room>,
    /// Its `member` is known only along with `room`.
    pub role: Role,
    pub reactions: Vec<wire::MemberReaction>,
    pub frame: Option<Frame>,
    /// The sequence number of the last input that a turn has used.
    pub applied_sequence: u32,
    pub timing: Option<InputTiming>,
    /// Why an input was turned down.
    pub refusal: Option<Message>,
    pub result: Option<GameOver>,
    pub purse: Option<Purse>,
}

impl RoomStream {
    /// The caller must send something at least every 2 s.
    pub fn open(transport: &dyn Transport, token: &str) -> Self {
        let mut stream = Self::new(transport, rpc::ATTEND.path, token, |bytes, frames| {
            let sent = wire::AttendResponse::decode(bytes).map_err(|_| Failure::INCOMPLETE)?;
            Ok(RoomMessage {
                room: sent.room,
                role: Role { member: sent.member, seat: sent.seat, host: sent.host },
                reactions: sent.reactions,
                frame: frames.receive(sent.frame, sent.frame_change)?,
                applied_sequence: sent.applied_sequence,
                timing: sent.timing,
                refusal: sent.refusal.map(wording::refusal),
                result: sent.game_over,
                purse: sent.purse,
            })
        });
        let token = stream.token.take().unwrap_or_default();
        stream.write(&wire::AttendRequest {
            token,
            keeps_alive: true,
            frame_changes: true,
            may_sleep: true,
            ..Default::default()
        });
        stream
    }

    pub fn send(&self, RoomInput { press, turn, sequence, by_bot }: RoomInput) {
        let input = press.map(|press| match press {
            Press::Tap(way) => wire::Input { direction: way.into(), ..Default::default() },
            Press::Dash => wire::Input { action: true, ..Default::default() },
            Press::Hold { directions, action } => {
                let held = directions.into_iter().map(Into::into).collect();
                wire::Input { held, action, ..Default::default() }
            }
        });
        // A person's late key must still count, and must not be overtaken by the next.
        let in_order = turn.is_some() && !by_bot;
        self.write(&wire::AttendRequest { input, turn, in_order, sequence, ..Default::default() });
    }

    pub fn keep_alive(&self) {
        self.write(&wire::AttendRequest::default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::testing::ScriptedServer;

    #[tokio::test(start_paused = true)]
    async fn both_streams_ask_for_changes() {
        let script = ScriptedServer::default();
        let _room = RoomStream::open(&script, "token");
        assert!(script.take_request::<wire::AttendRequest>(0).frame_changes);
        let look = TurnRequest { turn: 0, direction: None, ahead: false, board_revision: 0 };
        PlayStream::open(&script, "token").send(look);
        assert!(script.take_request::<wire::PlayRequest>(1).frame_changes);
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_becomes_a_frame_and_a_malformed_change_is_an_outage() {
        let script = ScriptedServer::default();
        let mut stream = RoomStream::open(&script, "token");
        let mut receive = async |frame, frame_change| {
            let message = wire::AttendResponse { frame, frame_change, ..Default::default() };
            script.send(0, Ok(message)).await;
            stream.next().await.map(|message| message.frame.unwrap().turn)
        };
        assert_eq!(receive(Some(Frame { turn: 5, ..Frame::default() }), None).await.ok(), Some(5));
        assert_eq!(receive(None, Some(wire::FrameChange::default())).await.ok(), Some(6));
        let malformed = wire::FrameChange { corrections: vec![9, 9], ..Default::default() };
        assert!(receive(None, Some(malformed)).await.is_err_and(|failure| failure.is_outage()));
    }
}
