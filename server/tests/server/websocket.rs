//! `Play` and `Attend` over a WebSocket.

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{self, ClientRequestBuilder, Message},
};

use crate::harness::*;

pub const PLAY: &str = "GameService/Play";
pub const ATTEND: &str = "RoomService/Attend";

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn open(server: &Server, method: &str) -> Self {
        Self::open_with(server, method, |request| request).await.unwrap()
    }

    async fn open_with(
        server: &Server,
        method: &str,
        adjust: impl FnOnce(ClientRequestBuilder) -> ClientRequestBuilder,
    ) -> tungstenite::Result<Self> {
        let url = format!("ws://{}/snakepit.v1.{method}", server.address).parse().unwrap();
        let request = adjust(ClientRequestBuilder::new(url).with_sub_protocol("snakepit"));
        Ok(Self(client_async(request, TcpStream::connect(server.address).await?).await?.0))
    }

    pub async fn send(&mut self, message: impl prost::Message) {
        self.0.send(Message::binary(message.encode_to_vec())).await.unwrap();
    }

    pub async fn next<T: prost::Message + Default>(&mut self) -> T {
        match soon(self.0.next()).await.unwrap().unwrap() {
            Message::Binary(bytes) => T::decode(bytes).unwrap(),
            other => panic!("{other:?}"),
        }
    }

    /// Reads to the end, and checks that the close agrees with the error before it.
    pub async fn error(mut self) -> (Code, String) {
        let mut told = Value::Null;
        loop {
            match soon(self.0.next()).await.unwrap().unwrap() {
                Message::Text(text) => told = text.parse().unwrap(),
                Message::Close(Some(close)) => {
                    let code = i32::from(u16::from(close.code)) - 4000;
                    assert_eq!(
                        (&told["code"], &told["id"]),
                        (&code.into(), &close.reason.as_str().into())
                    );
                    assert!(told["message"].as_str().unwrap().ends_with('.'));
                    return (code.into(), close.reason.to_string());
                }
                _ => {}
            }
        }
    }
}

pub fn look(token: &str) -> PlayRequest {
    PlayRequest { token: token.into(), look_only: true, ..Default::default() }
}

#[tokio::test]
async fn a_game_is_played_to_its_stored_result() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let mut socket = Socket::open(&server, PLAY).await;
    socket.send(look(&game.token)).await;
    let result = loop {
        match socket.next::<PlayResponse>().await.answer.unwrap() {
            play_response::Answer::Frame(frame) => {
                socket.send(PlayRequest { turn: frame.turn, ..Default::default() }).await
            }
            play_response::Answer::GameOver(result) => break result,
            refusal => panic!("{refusal:?}"),
        }
    };
    assert_eq!((result.cause(), game.finish().await.rank), (Cause::LeftField, 1));
    socket.0.close(None).await.unwrap();
    assert!(matches!(soon(socket.0.next()).await, Some(Ok(Message::Close(_)))));
    server.metric_reaches("streams", 0).await;
}

#[tokio::test]
async fn a_socket_and_a_grpc_stream_share_a_room_and_a_closed_socket_is_away() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(bomber(2)).await;
    let token = server.join_room(&ann.room().code, "Bo", false).await.unwrap().token;
    let mut bo = Socket::open(&server, ATTEND).await;
    bo.send(AttendRequest { token, ..Default::default() }).await;
    while bo.next::<AttendResponse>().await.frame.is_none_or(|frame| frame.turn == 0) {}
    bo.send(AttendRequest {
        input: Some(Input { action: true, ..Default::default() }),
        ..Default::default()
    })
    .await;
    let is_bos_bomb = |entity: &Entity| entity.kind() == EntityKind::Bomb && entity.seat == Some(1);
    ann.until(|ann| ann.seen.frame.iter().flat_map(|frame| &frame.entities).any(is_bos_bomb)).await;
    drop(bo);
    ann.until(|ann| !ann.room().seats[1].connected).await;
}

#[tokio::test]
async fn a_wrong_message_ends_the_socket_with_its_cause() {
    let server = Server::start("limits.message_bytes = 1000").await;
    let unknown = prost::Message::encode_to_vec(&AttendRequest {
        token: "none".into(),
        ..Default::default()
    });
    for (method, message, code, id) in [
        (PLAY, Message::text("{}"), Code::InvalidArgument, "malformed_message"),
        (PLAY, Message::binary(vec![0xff; 9]), Code::InvalidArgument, "malformed_message"),
        (PLAY, Message::binary(vec![0; 1001]), Code::ResourceExhausted, "message_too_large"),
        (ATTEND, Message::binary(unknown), Code::NotFound, "unknown_room_token"),
    ] {
        let mut socket = Socket::open(&server, method).await;
        socket.0.send(message).await.unwrap();
        assert_eq!(socket.error().await, (code, id.into()));
    }
}

#[tokio::test]
async fn a_socket_counts_as_a_connection_and_a_stream_and_is_told_of_a_stop() {
    let server = Server::start("limits.streams = 1").await;
    let mut first = Socket::open(&server, PLAY).await;
    first.send(look(&server.start_game(classic("Ann")).await.token)).await;
    first.next::<PlayResponse>().await;
    assert_eq!(server.metric("connections").await, 2);
    assert_eq!(
        Socket::open(&server, PLAY).await.error().await,
        (Code::ResourceExhausted, "server_limit".into())
    );
    server.stop(Signal::TERM).await;
    assert_eq!(first.error().await, (Code::Unavailable, "shutting_down".into()));
}

#[tokio::test]
async fn the_password_comes_as_a_protocol_or_a_header_and_another_site_gets_no_socket() {
    let server = Site::new("").serve(&["--password", "hi"]).await;
    let with_protocol = async |protocol| {
        Socket::open_with(&server, PLAY, |request| request.with_sub_protocol(protocol))
            .await
            .unwrap()
    };
    let with_header = async |name, value| {
        Socket::open_with(&server, PLAY, |request| request.with_header(name, value)).await
    };
    assert_eq!(Socket::open(&server, PLAY).await.error().await.1, "password_needed");
    assert_eq!(with_protocol("bearer.6868").await.error().await.1, "wrong_password");
    for mut socket in [
        with_protocol("bearer.6869").await,
        with_header("authorization", "Bearer hi").await.unwrap(),
    ] {
        socket.send(look("none")).await;
        assert!(matches!(
            socket.next::<PlayResponse>().await.answer,
            Some(play_response::Answer::Refusal(_))
        ));
    }
    let refused = with_header("origin", "https://example.org").await.err().unwrap();
    assert!(matches!(refused, tungstenite::Error::Http(answer) if answer.status() == 403));
}

#[tokio::test]
async fn every_transport_ignores_white_space_around_the_password_and_nowhere_else() {
    let server = Site::new("").serve(&["--password", "a b"]).await;
    for (given, is_right) in [("a b ", true), (" a b\t", true), ("ab", false), ("a  b", false)] {
        let header = format!("Bearer {given}");
        let mut request = tonic::Request::new(ListModesRequest {});
        request.metadata_mut().insert("authorization", header.parse().unwrap());
        assert_eq!(server.games().list_modes(request).await.is_ok(), is_right, "gRPC: {given:?}");

        let headers =
            ["content-type: application/grpc-web+proto", &format!("authorization: {header}")];
        let call = "POST /snakepit.v1.GameService/ListModes";
        let answer = http::send(server.address, call, &headers, &[0; 5]).await;
        assert_eq!(answer.header("grpc-status").is_none(), is_right, "gRPC-Web: {given:?}");

        let protocol = format!("bearer.{}", hex::encode(given));
        let opening =
            Socket::open_with(&server, ATTEND, |request| request.with_sub_protocol(protocol));
        let mut socket = opening.await.unwrap();
        if is_right {
            socket.send(AttendRequest { token: "none".into(), ..Default::default() }).await;
        }
        let expected = if is_right { Code::NotFound } else { Code::Unauthenticated };
        assert_eq!(socket.error().await.0, expected, "WebSocket: {given:?}");
    }
}
