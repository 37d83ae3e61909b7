//! Streams that ask for frames as changes.

use snakepit_proto::change::Rebuilder;

use crate::{
    harness::{play_response::Answer, *},
    websocket::{ATTEND, PLAY, Socket, look},
};

/// A room whose turns pass only when its players answer.
fn lockstep(mode: &str, players: u32) -> CreateRoomRequest {
    CreateRoomRequest {
        private: true,
        lockstep: true,
        turn_timeout: Some(PATIENCE.try_into().unwrap()),
        seed: Some(1),
        ..room(mode, players)
    }
}

fn asking_for_changes(token: String) -> AttendRequest {
    AttendRequest { token, frame_changes: true, ..Default::default() }
}

fn answering(turn: u32) -> AttendRequest {
    AttendRequest { turn: Some(turn), ..Default::default() }
}

/// Answers the member's newest frame, and returns the next frame.
async fn play_turn(member: &mut Member) -> Frame {
    let turn = member.frame().turn;
    member.stream.send(answering(turn));
    member.until_turn(turn + 1).await;
    member.frame().clone()
}

fn without_tiles(mut frame: Frame) -> Frame {
    frame.board.as_mut().unwrap().tiles.clear();
    frame
}

#[tokio::test]
async fn a_game_on_a_socket_comes_as_changes_until_the_next_game() {
    let server = Server::start("").await;
    let seeded = || StartRequest { seed: Some(1), ..classic("Ann") };
    let game = server.start_game(seeded()).await;
    let mut twin = server.start_game(seeded()).await;
    let mut socket = Socket::open(&server, PLAY).await;
    let mut rebuilder = Rebuilder::default();
    let mut exchange = async |request: PlayRequest| {
        socket.send(PlayRequest { board_revision: 1, ..request }).await;
        socket.next::<PlayResponse>().await.answer.unwrap()
    };

    let mut complete_turns = Vec::new();
    let mut request = PlayRequest { frame_changes: true, ..look(&game.token) };
    while twin.frame.players[0].length < 8 {
        // A request that is sent twice is answered twice, and a refusal leaves the last frame in place.
        for request in [request.clone(), request] {
            let frame = match exchange(request).await {
                Answer::Frame(frame) => {
                    complete_turns.push(frame.turn);
                    rebuilder.keep(frame)
                }
                Answer::FrameChange(change) => rebuilder.apply(change).unwrap(),
                other => panic!("{other:?}"),
            };
            assert_eq!(frame, without_tiles(twin.frame.clone()));
        }
        let wrong_turn = PlayRequest { turn: 9999, ..Default::default() };
        assert!(matches!(exchange(wrong_turn).await, Answer::Refusal(_)));

        let input = tap(toward_fruit(&twin.frame, 0));
        request = PlayRequest { turn: twin.frame.turn, input, ..Default::default() };
        twin.advance().await;
    }
    assert_eq!(complete_turns, [0, 1], "only the first frame and the new phase come complete");

    for _ in 0..2 {
        assert!(matches!(exchange(look(&twin.token)).await, Answer::Frame(_)));
    }
}

#[tokio::test]
async fn a_player_on_a_socket_rebuilds_the_frames_that_another_gets_complete() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(CreateRoomRequest { held: true, ..lockstep("versus", 4) }).await;
    let token = server.join_room(&ann.code(), "Bo", false).await.unwrap().token;
    let mut bo = Socket::open(&server, ATTEND).await;
    bo.send(asking_for_changes(token)).await;
    bo.next::<AttendResponse>().await;
    ann.start_match().await.unwrap();
    ann.until_turn(0).await;

    let mut rebuilder = Rebuilder::default();
    let mut changes_with_tiles = 0;
    for turn in 0..300 {
        bo.send(answering(turn)).await;
        let expected = play_turn(&mut ann).await;
        let rebuilt = loop {
            let AttendResponse { frame, frame_change, .. } = bo.next().await;
            let has_tiles = frame_change.as_ref().is_some_and(|own| own.board_revision.is_some());
            changes_with_tiles += u32::from(has_tiles);
            let frame = rebuilder.receive(frame, frame_change).unwrap();
            if let Some(frame) = frame.filter(|frame| frame.turn > turn) {
                break frame;
            }
        };
        // Bo may have skipped the frame of turn 0, and then gets its tiles a turn later.
        if turn > 0 {
            assert_eq!(rebuilt, Frame { score: expected.players[1].score, ..expected });
        }
    }
    assert!(changes_with_tiles > 0, "the built-in bots have destroyed no box");
}

#[tokio::test]
async fn a_reader_that_joins_or_skips_gets_a_complete_frame_and_then_changes() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(lockstep("bomber", 1)).await;
    ann.until_turn(0).await;
    let mut frames = vec![without_tiles(ann.frame().clone()), play_turn(&mut ann).await];

    let token = server.join_room(&ann.code(), "", true).await.unwrap().token;
    let mut narrow = Client::new(server.endpoint().initial_stream_window_size(256)).rooms();
    let opening = Duplex::open(asking_for_changes(token), |requests| narrow.attend(requests));
    let mut spectator = opening.await.unwrap();
    let mut rebuilder = Rebuilder::default();
    let mut received = Vec::new();
    let mut read_until = async |turn: u32| loop {
        let AttendResponse { frame, frame_change, .. } = spectator.next().await.unwrap();
        let is_complete = frame.is_some();
        let Some(frame) = rebuilder.receive(frame, frame_change).unwrap() else { continue };
        let is_last = frame.turn == turn;
        received.push((without_tiles(frame), is_complete));
        if is_last {
            break;
        }
    };

    read_until(1).await;
    // The spectator reads nothing for these turns, so its narrow window fills up.
    for _ in 2..=200 {
        frames.push(play_turn(&mut ann).await);
    }
    read_until(200).await;
    frames.push(play_turn(&mut ann).await);
    read_until(201).await;

    assert!(received.len() < 200, "no frame was skipped");
    let mut next_turn = None;
    for (frame, is_complete) in received {
        assert_eq!(frame, frames[frame.turn as usize]);
        assert_eq!(is_complete, next_turn != Some(frame.turn), "at turn {}", frame.turn);
        next_turn = Some(frame.turn + 1);
    }
}
