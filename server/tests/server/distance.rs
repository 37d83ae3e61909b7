//! What lets a far or slow client play: turns in flight, and inputs that name their turn.

use std::{collections::BTreeMap, time::Duration};

use crate::harness::{play_response::Answer, *};

struct Turns(Duplex<PlayRequest, PlayResponse>);

impl Turns {
    async fn open(game: &Solo) -> Self {
        let look = PlayRequest { token: game.token.clone(), look_only: true, ..Default::default() };
        let mut games = game.client.games();
        let mut turns = Self(Duplex::open(look, |requests| games.play(requests)).await.unwrap());
        turns.frame().await;
        turns
    }

    fn send(&self, turn: u32, direction: Direction, ahead: bool) {
        self.0.send(PlayRequest { turn, input: tap(direction), ahead, ..Default::default() });
    }

    async fn answer(&mut self) -> Answer {
        self.0.next().await.unwrap().answer.unwrap()
    }

    async fn frame(&mut self) -> Frame {
        match self.answer().await {
            Answer::Frame(frame) => frame,
            other => panic!("{other:?}"),
        }
    }
}

#[tokio::test]
async fn turns_in_flight_play_as_turns_sent_one_at_a_time() {
    let server = Server::start("").await;
    let seeded = || StartRequest { seed: Some(5), ..classic("Ann") };
    let (near, far) = (server.start_game(seeded()).await, server.start_game(seeded()).await);
    let request = ResumeRequest { token: far.token.clone() };
    let resumed = server.games().resume(request).await.unwrap();
    let max_lead = resumed.into_inner().max_lead;
    assert_eq!(max_lead, 8);

    let (mut near, mut far) = (Turns::open(&near).await, Turns::open(&far).await);
    let key = |turn: u32| turned_right(Direction::Up, turn as usize / 2);
    for turn in 0..max_lead {
        far.send(turn, key(turn), turn > 0);
    }
    for turn in 0..max_lead {
        near.send(turn, key(turn), false);
        let frame = near.frame().await;
        assert_eq!((frame.turn, &far.frame().await), (turn + 1, &frame));
    }
}

#[tokio::test]
async fn turns_in_flight_when_a_stage_ends_do_not_start_the_next() {
    let site = Site::new("");
    site.write(
        "maps/1.txt",
        format!("mission: length=0 growth=0 poison=0 gates=0\n{}", map(15, "")),
    );
    site.write("maps/2.txt", map(17, ""));
    let server = site.serve(&["--stages", "maps"]).await;
    let game = server.start_game(stages("Ann")).await;
    let heading = game.frame.snakes[0].heading();
    let mut turns = Turns::open(&game).await;
    for turn in 0..4 {
        turns.send(turn, turned_right(heading, turn as usize), turn > 0);
    }
    let second_stage = turns.frame().await;
    assert_eq!((second_stage.turn, second_stage.phase()), (1, Phase::WaitingForKey));
    for _ in 1..4 {
        assert_eq!(turns.frame().await, second_stage);
    }
    turns.send(1, second_stage.snakes[0].heading.try_into().unwrap(), false);
    assert_eq!(turns.frame().await.turn, 2);
}

#[tokio::test]
async fn turns_in_flight_when_the_game_ends_get_the_same_end() {
    let server = Server::start("limits.turns_per_game = 2").await;
    let mut turns = Turns::open(&server.start_game(classic("Ann")).await).await;
    for turn in 0..5 {
        turns.send(turn, Direction::Up, turn > 0);
    }
    turns.frame().await;
    for _ in 1..5 {
        let Answer::GameOver(result) = turns.answer().await else { panic!("the game is over") };
        assert_eq!(result.frame.unwrap().turn, 2);
    }
}

#[tokio::test]
async fn a_client_that_blocks_to_think_goes_on_playing() {
    let server = Server::start("limits.ping_seconds = 1").await;
    let mut turns = Turns::open(&server.start_game(classic("Ann")).await).await;
    // This stops the whole client, so that it answers no ping.
    std::thread::sleep(Duration::from_secs(3));
    turns.send(0, Direction::Up, false);
    assert_eq!(turns.frame().await.turn, 1);
}

/// An Arena player who notes all that the stream brings.
struct Seat {
    stream: Duplex<AttendRequest, AttendResponse>,
    max_lead: u32,
    headings: BTreeMap<u32, Direction>,
    timings: Vec<InputTiming>,
    refusals: Vec<Refusal>,
    applied_sequence: u32,
}

impl Seat {
    /// Returns at the first frame of a match.
    async fn take(server: &Server) -> Self {
        let token = server.create_room(wide_arena()).await.unwrap().token;
        let first = AttendRequest { token: token.clone(), ..Default::default() };
        let mut rooms = server.rooms();
        let mut stream = Duplex::open(first, |requests| rooms.attend(requests)).await.unwrap();
        let max_lead = stream.next().await.unwrap().room.unwrap().max_lead;
        server.rooms().start_match(StartMatchRequest { token }).await.unwrap();
        let (headings, timings, refusals) = Default::default();
        let mut seat = Self { stream, max_lead, headings, timings, refusals, applied_sequence: 0 };
        seat.until(|seat| !seat.headings.is_empty()).await;
        seat
    }

    /// The newest turn, and the snake's heading on it.
    fn now(&self) -> (u32, Direction) {
        self.headings.last_key_value().map(|(&turn, &heading)| (turn, heading)).unwrap()
    }

    fn send(&self, sequence: u32, turn: u32, input: Option<Input>) {
        self.stream.send(AttendRequest { sequence, turn: Some(turn), input, ..Default::default() });
    }

    async fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        soon(async {
            while !holds(self) {
                let update = self.stream.next().await.unwrap();
                if let Some(frame) = update.frame {
                    let snake = frame.snakes.iter().find(|snake| snake.seat == 0).unwrap();
                    self.headings.insert(frame.turn, snake.heading.try_into().unwrap());
                }
                self.timings.extend(update.timing);
                self.refusals.extend(update.refusal);
                self.applied_sequence = update.applied_sequence;
            }
        })
        .await;
    }

    /// Reads up to the last of these turns, and gives the heading on each.
    async fn headings_on<const N: usize>(&mut self, turns: [u32; N]) -> [Direction; N] {
        self.until(|seat| seat.now().0 >= turns[N - 1]).await;
        turns.map(|turn| self.headings[&turn])
    }
}

#[tokio::test]
async fn an_input_is_used_on_the_turn_that_it_names_and_a_later_one_replaces_it() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut seat = Seat::take(&server).await;
    let (now, ahead) = seat.now();
    let [right, back, left] = [1, 2, 3].map(|times| turned_right(ahead, times));
    seat.send(1, now + 4, tap(left));
    seat.send(2, now + 4, tap(right));
    seat.send(3, now + 5, tap(back));
    assert_eq!(seat.headings_on([now + 4, now + 5, now + 6]).await, [ahead, right, back]);
    assert_eq!((seat.applied_sequence, seat.refusals), (3, Vec::new()));
}

#[tokio::test]
async fn a_late_input_is_used_at_once_and_the_next_on_its_own_turn() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut seat = Seat::take(&server).await;
    seat.until(|seat| seat.now().0 >= 1).await;
    let (now, ahead) = seat.now();
    let right = turned_right(ahead, 1);
    seat.send(1, now - 1, tap(right));
    seat.send(2, now + 4, tap(ahead));
    assert_eq!(seat.headings_on([now + 4, now + 5]).await, [right, ahead]);
}

#[tokio::test]
async fn the_server_says_how_early_or_late_a_message_came() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut seat = Seat::take(&server).await;
    seat.until(|seat| seat.now().0 >= 2).await;
    seat.send(7, 0, None);
    seat.until(|seat| seat.timings.len() == 1).await;
    let ahead = seat.now().0 + 5;
    seat.send(8, ahead, None);
    seat.until(|seat| seat.timings.len() == 2).await;

    let [late, early] = seat.timings[..] else { unreachable!() };
    assert_eq!([(late.sequence, late.turn), (early.sequence, early.turn)], [(7, 0), (8, ahead)]);
    assert!(late.early_micros <= -300_000, "a whole turn had passed since its tick: {late:?}");
    assert!((1..=6 * 300_000).contains(&early.early_micros), "{early:?}");
    assert_eq!(seat.applied_sequence, 0, "a message without an input presses nothing");
}

#[tokio::test]
async fn an_input_beyond_the_lead_is_refused() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut seat = Seat::take(&server).await;
    assert_eq!(seat.max_lead, 8);
    let (now, ahead) = seat.now();
    seat.send(1, now + seat.max_lead, tap(ahead));
    seat.send(2, now + 1000, tap(ahead));
    seat.until(|seat| seat.applied_sequence == 1).await;
    let [refusal] = &seat.refusals[..] else { panic!("{:?}", seat.refusals) };
    assert_eq!((refusal.code.into(), &*refusal.id), (Code::InvalidArgument, "turn_too_far_ahead"));
}

#[tokio::test]
async fn a_room_with_short_ticks_allows_a_lead_of_a_second() {
    let server = Server::start(QUICK_ROOMS).await;
    let token = server.create_room(bomber(1)).await.unwrap().token;
    let first = AttendRequest { token, ..Default::default() };
    let mut rooms = server.rooms();
    let mut stream = Duplex::open(first, |requests| rooms.attend(requests)).await.unwrap();
    assert_eq!(stream.next().await.unwrap().room.unwrap().max_lead, 30);
}
