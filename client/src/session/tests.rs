use std::time::Duration;

use super::{
    Pause, Session, SessionEvent,
    link::{Command, LinkStatus},
};
use crate::connection::{
    Failure, Server,
    model::{Frame, GameOver, Mode, Phase, Player, Room, RoomState},
    testing::{AttendResponse, ScriptedServer},
};

/// A running match in which the local players have the first seats.
struct Match {
    script: ScriptedServer,
    server: Server,
    session: Session,
}

impl Match {
    async fn new(room: Room, local_players: u32) -> Self {
        let script = ScriptedServer::default();
        let server = script.connect();
        let room = Room { state: RoomState::Running.into(), match_number: 1, ..room };
        let tokens = (0..local_players).map(|seat| seat.to_string()).collect();
        let session = Session::in_room(&server, &Mode::default(), room.clone(), tokens, false);
        let mut this = Self { script, server, session };
        for seat in 0..local_players {
            let frame = Some(Frame { phase: Phase::Running.into(), ..Frame::default() });
            this.receive(
                seat,
                AttendResponse { room: Some(room.clone()), frame, ..Default::default() },
            )
            .await;
        }
        this
    }

    async fn receive(&mut self, seat: u32, message: AttendResponse) -> Vec<SessionEvent> {
        self.script.send(seat as usize, Ok(AttendResponse { seat: Some(seat), ..message })).await;
        self.update()
    }

    fn update(&mut self) -> Vec<SessionEvent> {
        self.session.update(self.server.now(), true)
    }

    /// Moves the session's time on, and gives the calls that it has made.
    async fn calls_after(&mut self, time: Duration) -> Vec<&'static str> {
        self.session.update(self.server.now() + time, true);
        self.script.take_calls().await
    }
}

fn game_over() -> AttendResponse {
    AttendResponse { game_over: Some(GameOver::default()), ..Default::default() }
}

#[tokio::test(start_paused = true)]
async fn a_pause_is_sent_at_once_and_lifted_only_after_the_countdown() {
    let mut game = Match::new(Room { alone: true, ..Room::default() }, 1).await;
    game.session.toggle_pause(game.server.now());
    assert_eq!(game.calls_after(Duration::ZERO).await, ["SetPaused"]);
    game.session.toggle_pause(game.server.now());
    assert_eq!(game.calls_after(Duration::from_secs(1)).await, [""; 0]);
    assert_eq!(game.calls_after(Duration::from_secs(2)).await, ["SetPaused"]);
    assert_eq!(game.session.pause, Pause::Off);
}

#[tokio::test(start_paused = true)]
async fn a_match_with_a_remote_player_is_never_paused() {
    for (tokens_to_pause, pause) in [(2, Pause::On), (3, Pause::Off)] {
        let mut game = Match::new(Room { tokens_to_pause, ..Room::default() }, 2).await;
        game.session.pause_if_possible();
        assert_eq!(game.session.pause, pause);
    }
}

#[tokio::test(start_paused = true)]
async fn the_local_game_is_over_when_the_last_local_player_is_out() {
    let mut game = Match::new(Room::default(), 2).await;
    assert_eq!(game.receive(0, game_over()).await, []);
    game.session.send(Command::Finish);
    assert_eq!(game.script.take_calls().await, ["FinishMatch"], "only one is left to finish");
    assert!(game.receive(1, game_over()).await.contains(&SessionEvent::LocalGameOver));
}

#[tokio::test(start_paused = true)]
async fn a_local_winner_plays_on_briefly_and_is_then_finished() {
    let mut game = Match::new(Room { tokens_to_pause: 2, ..Room::default() }, 2).await;
    game.receive(1, game_over()).await;
    let frame = Frame {
        turn: 1,
        players: vec![Player { place: 1, ..Player::default() }],
        ..Frame::default()
    };
    game.receive(0, AttendResponse { frame: Some(frame), ..Default::default() }).await;
    assert_eq!(game.calls_after(Duration::from_secs(1)).await, [""; 0]);
    assert_eq!(game.calls_after(Duration::from_secs(2)).await, ["FinishMatch"]);
}

#[tokio::test(start_paused = true)]
async fn the_next_match_begins_with_no_result() {
    let mut game = Match::new(Room::default(), 1).await;
    game.receive(0, game_over()).await;
    assert!(!game.session.is_playing());
    let room = Room { state: RoomState::Countdown.into(), match_number: 2, ..Room::default() };
    let events = game.receive(0, AttendResponse { room: Some(room), ..Default::default() }).await;
    assert_eq!(events, [SessionEvent::NewMatch]);
    assert!(game.session.is_playing() && game.session.is_counting_down());
}

#[tokio::test(start_paused = true)]
async fn a_game_for_one_waits_for_its_connection_and_resumes_with_a_countdown() {
    let mut game = Match::new(Room { alone: true, ..Room::default() }, 1).await;
    game.script.send(0, Err(Failure::LOST)).await;
    game.update();
    assert!(matches!(game.session.status, LinkStatus::Reconnecting { .. }));
    assert_eq!(game.session.pause, Pause::Interrupted);
    game.script.send(1, Ok(AttendResponse { seat: Some(0), ..Default::default() })).await;
    game.update();
    assert!(matches!(game.session.pause, Pause::EndsAt(_)));
}

#[tokio::test(start_paused = true)]
async fn dropping_a_session_leaves_the_room_unless_its_game_is_kept() {
    for (alone, calls) in [(true, vec![]), (false, vec!["LeaveRoom"])] {
        let Match { script, mut session, .. } =
            Match::new(Room { alone, ..Room::default() }, 1).await;
        session.keep_for_later();
        drop(session);
        assert_eq!(script.take_calls().await, calls);
    }
}
