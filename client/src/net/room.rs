//! Attends a room, and comes back by itself when the connection drops.

use std::time::{Duration, Instant};

use snakepit_proto::v1::{
    AttendRequest, AttendResponse, Frame, GameOver, Input, LeaveRoomRequest, Purse, Room,
};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::sleep,
};
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{
    Failure, Server, supersede,
    task::{Reporter, Task},
};

/// How long a server holds a seat.
const RECONNECT_FOR: Duration = Duration::from_secs(15);
const RECONNECT_EVERY: Duration = Duration::from_millis(400);
/// Sent in answer to a message of the server, which comes at least every second.
const SIGN_OF_LIFE_EVERY: Duration = Duration::from_millis(500);

/// How the connection to a room stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Up,
    Reconnecting { until: Instant },
    Lost(Failure),
}

/// The reader's own part in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    pub seat: Option<u32>,
    pub host: bool,
}

#[derive(Default)]
pub struct RoomNews {
    pub room: Option<Room>,
    pub role: Option<Role>,
    pub frame: Option<Frame>,
    pub game_over: Option<GameOver>,
    pub purse: Option<Purse>,
    /// Every input sent so far has been used up or turned down.
    pub caught_up: bool,
    pub refusal: Option<String>,
    pub link: Option<Link>,
}

/// The window's end of a room.
pub struct RoomLink {
    server: Server,
    token: String,
    inputs: UnboundedSender<Input>,
    task: Task<RoomNews>,
}

impl RoomLink {
    pub fn open(server: &Server, token: String) -> Self {
        let (inputs, inbox) = unbounded_channel();
        let task = server.spawner().spawn(|reporter| {
            let attendant = Attendant {
                server: server.clone(),
                token: token.clone(),
                inbox,
                reporter,
                known: Known::default(),
                sequence: 0,
                giving_up: None,
            };
            attendant.run()
        });
        Self { server: server.clone(), token, inputs, task }
    }

    pub fn token(&self) -> String {
        self.token.clone()
    }

    pub fn send(&self, input: Input) {
        // Nobody listens once the link is lost, which the news has told.
        _ = self.inputs.send(input);
    }

    pub fn news(&self) -> RoomNews {
        self.task.news()
    }

    /// Gives up the place in the room, which finishes a game in progress.
    pub fn leave(&self) {
        let (server, token) = (self.server.clone(), self.token());
        self.server.spawner().farewell(async move {
            server.call(server.services()?.rooms().leave_room(LeaveRoomRequest { token })).await
        });
    }
}

/// What the window has been told, so that a mere sign of life does not wake it.
#[derive(Default)]
struct Known {
    room: Option<Room>,
    role: Option<Role>,
    purse: Option<Purse>,
}

/// Gives `value` if it differs from what is known, and remembers it.
fn fresh<T: Clone + PartialEq>(known: &mut Option<T>, value: Option<T>) -> Option<T> {
    let value = value.filter(|value| known.as_ref() != Some(value))?;
    Some(known.insert(value).clone())
}

struct Attendant {
    server: Server,
    token: String,
    inbox: UnboundedReceiver<Input>,
    reporter: Reporter<RoomNews>,
    known: Known,
    sequence: u32,
    giving_up: Option<Instant>,
}

impl Attendant {
    async fn run(mut self) {
        loop {
            let Err(failure) = self.attend().await else { return };
            let now = Instant::now();
            let until = *self.giving_up.get_or_insert(now + RECONNECT_FOR);
            // A room that has said why it stops will not be there again.
            let stopped = self.known.room.as_ref().is_some_and(|room| !room.stop_reason.is_empty());
            if stopped || now >= until || matches!(failure, Failure::Refused(..)) {
                return self.reporter.report(|news| news.link = Some(Link::Lost(failure)));
            }
            self.reporter.report(|news| news.link = Some(Link::Reconnecting { until }));
            sleep(RECONNECT_EVERY).await;
        }
    }

    /// Serves one stream until it fails, or the window lets go.
    async fn attend(&mut self) -> Result<(), Failure> {
        let (requests, outbox) = unbounded_channel();
        _ = requests.send(AttendRequest {
            token: self.token.clone(),
            keeps_alive: true,
            ..AttendRequest::default()
        });
        let server = self.server.clone();
        let mut rooms = server.services()?.rooms();
        let mut stream = server.call(rooms.attend(UnboundedReceiverStream::new(outbox))).await?;
        if self.giving_up.is_some() {
            // These keys were meant for a field that has since moved on.
            while self.inbox.try_recv().is_ok() {}
        }
        let mut last_sign = Instant::now();
        loop {
            // One wait spans many inputs, so that pressing keys can't hide a silent server.
            let mut next = std::pin::pin!(server.next(&mut stream));
            let message = loop {
                tokio::select! {
                    message = &mut next => break message?,
                    input = self.inbox.recv() => {
                        if input.is_none() {
                            return Ok(());
                        }
                        self.sequence = self.sequence.wrapping_add(1);
                        let sequence = self.sequence;
                        _ = requests.send(AttendRequest { input, sequence, ..Default::default() });
                    }
                }
            };
            if last_sign.elapsed() >= SIGN_OF_LIFE_EVERY {
                last_sign = Instant::now();
                _ = requests.send(AttendRequest::default());
            }
            self.take(message);
        }
    }

    fn take(&mut self, message: AttendResponse) {
        let AttendResponse { frame, game_over, refusal, seat, host, .. } = message;
        let old_match = self.known.room.as_ref().map(|room| room.match_number);
        let room = fresh(&mut self.known.room, message.room);
        let role = fresh(&mut self.known.role, Some(Role { seat, host }));
        let purse = fresh(&mut self.known.purse, message.purse);
        let back = self.giving_up.take().is_some();
        let changed = room.is_some() || role.is_some() || purse.is_some() || back;
        if !changed && frame.is_none() && game_over.is_none() && refusal.is_none() {
            return;
        }
        let caught_up = refusal.is_some() || message.applied_sequence == self.sequence;
        self.reporter.report(|news| {
            if room.as_ref().is_some_and(|room| Some(room.match_number) != old_match) {
                (news.frame, news.game_over) = (None, None);
            }
            if let Some(frame) = frame {
                supersede(&mut news.frame, frame);
            }
            news.room = room.or(news.room.take());
            news.role = role.or(news.role);
            news.purse = purse.or(news.purse.take());
            news.game_over = game_over.or(news.game_over.take());
            news.refusal = refusal.map(|refusal| refusal.message).or(news.refusal.take());
            news.caught_up = caught_up;
            if back {
                news.link = Some(Link::Up);
            }
        });
    }
}
