//! Players who keep playing through a balancer, come back after every failure, and note what they see.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::join_all};
use tokio::time::{sleep, timeout};
use tonic::{Status, transport::Endpoint};

use crate::harness::*;

/// Half of them have a stream, and half send each turn as a call, which any node may get.
const SOLOISTS: usize = 6;
const ROOMS: usize = 6;
const TURN_TIME: Duration = Duration::from_millis(100);
const TURNS_IN_A_MATCH: std::ops::Range<u32> = 60..300;
/// As the window does, they try again soon, and don't wait long for a frozen node.
const RETRY_PAUSE: Duration = Duration::from_millis(250);
const ANSWER_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Ledger {
    /// Each game and seat has a name of its own. This holds its score, and its id if that was told.
    pub results: RefCell<BTreeMap<String, (u32, Option<u64>)>>,
    /// For each soloist and room, how many new turns it has seen.
    pub turns: RefCell<[u32; SOLOISTS + ROOMS]>,
    pub alone: Worst,
    pub in_rooms: Worst,
    names: Cell<u32>,
}

#[derive(Default)]
pub struct Worst {
    /// Between two turns of a match.
    pub pause: Cell<Duration>,
    /// From a match's last turn until it was reached again after a failure.
    pub absence: Cell<Duration>,
    /// The play that a match had lost when it was reached again.
    pub rewind: Cell<Duration>,
    pub returns: Cell<u32>,
}

/// What one player has seen of a match.
struct Trail<'a> {
    ledger: &'a Ledger,
    player: usize,
    turn_time: Duration,
    turn: u32,
    turned_at: Option<Instant>,
    is_cut_off: bool,
}

impl Trail<'_> {
    fn note(&mut self, turn: u32) {
        let worst = if self.player < SOLOISTS { &self.ledger.alone } else { &self.ledger.in_rooms };
        let raise = |most: &Cell<Duration>, time| most.set(most.get().max(time));
        let waited = self.turned_at.map(|at| at.elapsed()).unwrap_or_default();
        if std::mem::take(&mut self.is_cut_off) {
            raise(&worst.absence, waited);
            worst.returns.update(|count| count + 1);
        }
        raise(&worst.rewind, self.turn_time * self.turn.saturating_sub(turn));
        if std::mem::replace(&mut self.turn, turn) < turn {
            raise(&worst.pause, waited);
            self.turned_at = Some(Instant::now());
            self.ledger.turns.borrow_mut()[self.player] += 1;
        }
    }
}

impl Ledger {
    pub async fn play(&self, balancer: &Endpoint) {
        let client = || Client::new(balancer.clone());
        let soloists = (0..SOLOISTS).map(|player| self.play_alone(client(), player).boxed_local());
        let rooms = (SOLOISTS..SOLOISTS + ROOMS)
            .map(|room| self.play_in_rooms(client(), room).boxed_local());
        join_all(soloists.chain(rooms)).await;
    }

    /// Waits until every soloist and room has played some more.
    pub async fn all_go_on(&self) {
        let before = *self.turns.borrow();
        eventually(async || {
            self.turns.borrow().iter().zip(before).all(|(&now, then)| now > then + 6)
        })
        .await;
    }

    fn new_name(&self) -> String {
        format!("Game {}", self.names.replace(self.names.get() + 1))
    }

    fn trail(&self, player: usize, turn_time: Duration) -> Trail<'_> {
        Trail { ledger: self, player, turn_time, turn: 0, turned_at: None, is_cut_off: false }
    }

    fn note_result(&self, name: String, result: &GameOver) {
        let id = (result.storage() == Storage::Stored).then_some(result.result_id);
        self.results.borrow_mut().insert(name, (result.score, id));
    }

    async fn play_alone(&self, client: Client, player: usize) {
        loop {
            let name = self.new_name();
            let Some(mut game) = attempt(client.try_start(classic(&name))).await else { continue };
            let (mut trail, mut stream) = (self.trail(player, TURN_TIME), None);
            let last_turn = fastrand::u32(TURNS_IN_A_MATCH);
            while game.frame.phase() != Phase::Over && game.frame.turn < last_turn {
                sleep(TURN_TIME).await;
                let turn = turn(&mut game, &mut stream, player.is_multiple_of(2), trail.is_cut_off);
                match attempt(turn).await {
                    Some(()) => trail.note(game.frame.turn),
                    None => (trail.is_cut_off, stream) = (true, None),
                }
            }
            loop {
                if let Some(result) = attempt(game.try_finish()).await {
                    break self.note_result(name, &result);
                }
            }
        }
    }

    async fn play_in_rooms(&self, client: Client, room: usize) {
        loop {
            let names = [self.new_name(), self.new_name()];
            let entrant =
                |name: &str| Some(Entrant { player_name: name.into(), ..Default::default() });
            let request = CreateRoomRequest { entrant: entrant(&names[0]), ..bomber(2) };
            let Some(host) = attempt(client.create_room(request)).await else { continue };
            let code = host.room.unwrap().code;
            let Some(guest) = attempt(client.join_room(&code, &names[1], false)).await else {
                continue;
            };
            let last_turn = fastrand::u32(TURNS_IN_A_MATCH) * 2;
            // One is out while the other plays on.
            let seats =
                names.into_iter().zip([(host.token, last_turn), (guest.token, last_turn - 40)]);
            join_all(seats.map(|(name, (token, last))| self.sit(&client, room, name, token, last)))
                .await;
        }
    }

    async fn sit(&self, client: &Client, room: usize, name: String, token: String, last_turn: u32) {
        let mut trail = self.trail(room, Duration::ZERO);
        'attending: loop {
            let Some(mut member) = attempt(client.attend(&token)).await else { continue };
            trail.turn_time = Duration::from_millis(millis(member.room().turn_interval).into());
            loop {
                member.seen.frame.iter().for_each(|frame| trail.note(frame.turn));
                if trail.turn >= last_turn || member.seen.game_over.is_some() {
                    let finish = FinishMatchRequest { token: token.clone(), together: Vec::new() };
                    if let Some(answer) = attempt(client.rooms().finish_match(finish)).await {
                        self.note_result(name, &answer.into_inner().game_over.unwrap());
                        break 'attending;
                    }
                    break;
                }
                if attempt(member.read()).await.is_none() {
                    break;
                }
            }
            trail.is_cut_off = true;
        }
        let _ = timeout(
            ANSWER_TIME,
            client.rooms().leave_room(LeaveRoomRequest { token, together: Vec::new() }),
        )
        .await;
    }
}

/// Plays a turn, or after a failure only looks where the game stands.
async fn turn(
    game: &mut Solo,
    stream: &mut Option<Duplex<PlayRequest, PlayResponse>>,
    has_a_stream: bool,
    look_only: bool,
) -> Result<(), Status> {
    let way = toward_fruit(&game.frame, 0);
    let frame = if has_a_stream {
        if stream.is_none() {
            *stream = Some(game.stream().await?);
        }
        let (stream, turn) = (stream.as_mut().unwrap(), game.frame.turn);
        stream.send(PlayRequest { turn, input: tap(way), look_only, ..Default::default() });
        stream.answer().await.map(|answer| match answer {
            play_response::Answer::Frame(frame) => Some(frame),
            play_response::Answer::GameOver(result) => result.frame,
            other => panic!("{other:?}"),
        })
    } else if look_only {
        game.client.try_resume(&game.token).await.map(|resumed| resumed.frame)
    } else {
        game.step(way).await.map(|result| result.and_then(|result| result.frame))
    };
    match frame {
        // The game has moved, and gone back to its checkpoint, with no call failing.
        Err(status) if status.code() == Code::FailedPrecondition => Err(Status::unavailable("")),
        frame => frame.map(|frame| frame.into_iter().for_each(|frame| game.frame = frame)),
    }
}

/// Returns `None` after a failure that clients retry. Any other failure fails the test.
async fn attempt<T>(call: impl Future<Output = Result<T, Status>>) -> Option<T> {
    use Code::{Cancelled, DeadlineExceeded, Internal, Unavailable, Unknown};
    let status = match timeout(ANSWER_TIME, call).await.ok()? {
        Ok(answer) => return Some(answer),
        Err(status) => status,
    };
    let is_retried = [Unavailable, Unknown, Cancelled, Internal, DeadlineExceeded];
    assert!(
        is_retried.contains(&status.code()) || std::error::Error::source(&status).is_some(),
        "{status:?}"
    );
    sleep(RETRY_PAUSE).await;
    None
}
