//! Whose address counts behind a proxy, and the shipped configs for nginx and HAProxy.

use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use prost::Message as _;
use snakepit_proto::MAX_REPLAY_FILE;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
};
use tokio_tungstenite::{
    client_async,
    tungstenite::{ClientRequestBuilder, Message},
};
use tonic::{Request, Status};

use crate::harness::{
    http::exchange,
    proxy::{Proxy, TRUST_PROXY},
    *,
};

const ONE_GAME_EACH: &str = "[limits]\ngames_per_address = 1\n";
const START: &str = "POST /snakepit.v1.GameService/Start";
const GRPC_WEB: &str = "content-type: application/grpc-web+proto";

async fn start_as(client: &Client, claimed: &str) -> Result<(), Status> {
    let mut request = Request::new(classic("Ann"));
    request.metadata_mut().insert("x-forwarded-for", claimed.parse().unwrap());
    client.games().start(request).await.map(drop)
}

fn framed_start() -> Vec<u8> {
    let message = classic("Ann").encode_to_vec();
    [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat()
}

/// Whether a game starts on a connection from 127.0.0.`from` that begins with `header`.
async fn starts_after(server: &Server, from: u8, header: &[u8], claimed: &str) -> bool {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, from], 0).into()).unwrap();
    let mut socket: TcpStream = socket.connect(server.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    for byte in header {
        socket.write_all(&[*byte]).await.unwrap();
    }
    let headers = [GRPC_WEB, &format!("x-forwarded-for: {claimed}")];
    let answer = exchange(socket, server.address, START, &headers, &framed_start()).await;
    assert_eq!(answer.status, 200);
    assert!(matches!(answer.header("grpc-status"), None | Some("8")), "{answer:?}");
    answer.header("grpc-status").is_none()
}

#[tokio::test]
async fn only_a_trusted_proxy_names_the_address_that_pays() {
    let server = Server::start(&format!("{TRUST_PROXY}{ONE_GAME_EACH}")).await;
    start_as(&server, "192.0.2.1").await.unwrap();
    start_as(&server, "192.0.2.2").await.unwrap();
    for claimed in ["192.0.2.1", "127.0.0.1, 192.0.2.1", "192.0.2.3, 192.0.2.2"] {
        assert_refused(
            start_as(&server, claimed).await,
            Code::ResourceExhausted,
            "each network address",
        );
    }

    let config = format!("{TRUST_PROXY}{ONE_GAME_EACH}exempt_loopback = false");
    let stranger = Server::start(&config).await;
    start_as(&stranger.visitor(2), "192.0.2.1").await.unwrap();
    let second = start_as(&stranger.visitor(2), "192.0.2.2").await;
    assert_refused(second, Code::ResourceExhausted, "each network address");
}

#[tokio::test]
async fn a_proxy_header_counts_only_from_a_trusted_proxy_and_then_alone() {
    let config = format!("{TRUST_PROXY}{ONE_GAME_EACH}exempt_loopback = false");
    let server = Server::start(&config).await;
    let text = |last: u8| format!("PROXY TCP4 192.0.2.{last} 127.0.0.1 4711 443\r\n").into_bytes();
    let binary = |last: u8| {
        let addresses = [192, 0, 2, last, 127, 0, 0, 1, 18, 103, 1, 187];
        [&b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c"[..], &addresses].concat()
    };
    assert!(starts_after(&server, 1, &text(1), "192.0.2.101").await);
    assert!(starts_after(&server, 1, &binary(2), "192.0.2.102").await);
    assert!(!starts_after(&server, 1, &binary(1), "192.0.2.103").await);
    assert!(!starts_after(&server, 1, &text(2), "192.0.2.104").await);

    assert!(starts_after(&server, 2, &text(3), "192.0.2.105").await);
    assert!(!starts_after(&server, 2, &binary(4), "192.0.2.106").await);
}

/// Whether a game starts for a request whose head is `START`, `version` and `headers`.
async fn starts_with(address: SocketAddr, version: &str, headers: &str) -> bool {
    let (mut socket, body) = (TcpStream::connect(address).await.unwrap(), framed_start());
    let length = body.len();
    let head = format!(
        "{START} {version}\r\n{headers}\r\n{GRPC_WEB}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n"
    );
    socket.write_all(&[head.as_bytes(), &body].concat()).await.unwrap();
    let mut answer = Vec::new();
    soon(socket.read_to_end(&mut answer)).await.unwrap();
    let answer = String::from_utf8_lossy(&answer).replace("status: ", "status:");
    assert!(answer.contains("grpc-status:0") || answer.contains("grpc-status:8"), "{answer}");
    answer.contains("grpc-status:0")
}

#[tokio::test]
async fn a_forwarded_request_is_never_exempt_and_the_log_says_once_how_to_trust_the_proxy() {
    for trust in ["", TRUST_PROXY] {
        let server = Server::start(&format!("{trust}{ONE_GAME_EACH}")).await;
        for host in ["localhost", "LOCALHOST:50051", "127.0.0.1:7", "[::1]:7", "0.0.0.0:7"] {
            assert!(starts_with(server.address, "HTTP/1.1", &format!("host: {host}")).await);
        }
        assert!(!server.log().contains("[proxy]"));

        start_as(&server, "127.0.0.1").await.unwrap();
        assert_refused(
            start_as(&server, "127.0.0.1").await,
            Code::ResourceExhausted,
            "each network address",
        );
        for (version, headers) in [
            ("HTTP/1.1", "host: localhost\r\nx-forwarded-for: unknown"),
            ("HTTP/1.1", "host: localhost\r\nForwarded: for=192.0.2.1"),
            ("HTTP/1.1", "host: localhost\r\nX-Real-IP: 192.0.2.2"),
            ("HTTP/1.1", "host: localhost\r\nX-Forwarded-Proto: https"),
            ("HTTP/1.1", "host: localhost\r\nVia: 1.1 proxy"),
            ("HTTP/1.1", "host: snake.example.org"),
            ("HTTP/1.1", "host: 192.0.2.9"),
            ("HTTP/1.0", "host: 127.0.0.1"),
        ] {
            assert!(!starts_with(server.address, version, headers).await, "{version} {headers}");
        }
        let public = "http://snake.example.org".parse().unwrap();
        let by_name = Client::new(server.endpoint().origin(public)).try_start(classic("Ann")).await;
        assert_refused(by_name, Code::ResourceExhausted, "each network address");

        server.start_game(classic("Local")).await;
        let log = server.stop(Signal::TERM).await;
        assert_eq!(log.matches(r#"trusted = ["127.0.0.1"] under [proxy]"#).count(), 1, "{log}");
    }
}

#[tokio::test]
async fn a_connection_with_a_proxy_header_is_never_exempt() {
    for (trust, source) in
        [("", "192.0.2.1"), (TRUST_PROXY, "127.0.0.1"), (TRUST_PROXY, "127.0.0.2")]
    {
        let server = Server::start(&format!("{trust}{ONE_GAME_EACH}")).await;
        for expected in [None, Some("8")] {
            let mut socket = TcpStream::connect(server.address).await.unwrap();
            let header = format!("PROXY TCP4 {source} 127.0.0.1 4711 443\r\n");
            socket.write_all(header.as_bytes()).await.unwrap();
            let answer =
                exchange(socket, server.address, START, &[GRPC_WEB], &framed_start()).await;
            assert_eq!(answer.header("grpc-status"), expected, "{trust} {source}");
        }
        assert_eq!(server.stop(Signal::TERM).await.contains("[proxy]"), trust.is_empty());
    }
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn behind_an_nginx_that_is_not_trusted_the_limits_still_hold() {
    let server = Server::start(ONE_GAME_EACH).await;
    let shipped = Proxy::nginx(server.address).await;
    shipped.visitor(2).start_game(classic("Ann")).await;
    let second = shipped.visitor(3).try_start(classic("Bo")).await;
    assert_refused(second, Code::ResourceExhausted, "each network address");

    let bare = Proxy::bare_nginx(server.address).await;
    assert!(!starts_with(bare.address, "HTTP/1.1", "host: localhost").await);
    assert_eq!(server.stop(Signal::TERM).await.matches("[proxy]").count(), 1);
}

#[tokio::test]
async fn a_player_who_vanishes_behind_a_proxy_is_dropped() {
    let server =
        Server::start(&format!("{TRUST_PROXY}[games]\nidle_seconds = 1\nunrank_off_pace = false"))
            .await;
    let game = server.scoring_game("Ann").await;
    let mut stream = game.stream().await.unwrap();
    assert_refused(stream.end().await, Code::Unavailable, "received nothing");
    eventually(async || server.top("classic", &[]).await.len() == 1).await;
}

#[tokio::test]
async fn a_wrong_trusted_proxy_is_named() {
    let site = Site::new("[proxy]\ntrusted = ['proxy.example.org']");
    site.run(&[]).await.fails_with(&["line 2", "proxy.example.org", "no IP address"]);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn the_nginx_config_carries_everything() {
    carries_everything(Proxy::nginx).await;
}

#[tokio::test]
#[ignore = "needs haproxy"]
async fn the_haproxy_config_carries_everything() {
    carries_everything(async |server| Proxy::haproxy(&[server]).await).await;
}

async fn carries_everything(start: impl AsyncFnOnce(SocketAddr) -> Proxy) {
    let limits = "exempt_loopback = false\nrequests_per_second = 100000";
    let site = Site::new(&format!("{TRUST_PROXY}{ONE_GAME_EACH}{limits}\n{QUICK_ROOMS}"));
    site.write("web/index.html", r#"<meta property="og:image" content="/a.png" />"#);
    let server = site.serve(&["--web", "web"]).await;
    let proxy = start(server.address).await;

    tells_addresses_apart(&proxy).await;
    carries_a_long_stream_and_a_large_file(&proxy).await;
    serves_a_browser(&proxy).await;
    let mut host = proxy.visitor(5).host(arena(2)).await;
    host.start_match().await.unwrap();
    host.until_turn(2).await;
    tells_why_a_stream_ends(&proxy).await;

    server.stop(Signal::TERM).await;
    let told = |status: Status| status.message().contains("the game server behind it does not");
    eventually(async || proxy.visitor(2).modes().await.is_err_and(told)).await;
    let status = proxy.visitor(2).modes().await.unwrap_err();
    assert_eq!(status.metadata().get("content-type").unwrap(), "application/grpc");
    assert_refused(Err::<(), _>(status), Code::Unavailable, "proxy");
}

async fn tells_addresses_apart(proxy: &Proxy) {
    start_as(&proxy.visitor(2), "192.0.2.1").await.unwrap();
    start_as(&proxy.visitor(3), "192.0.2.1").await.unwrap();
    let second = start_as(&proxy.visitor(2), "192.0.2.2").await;
    assert_refused(second, Code::ResourceExhausted, "each network address");
}

/// Each of these streams is ended by the server while its client could still send.
async fn tells_why_a_stream_ends(proxy: &Proxy) {
    let client = proxy.visitor(6);
    let mut older = client.host(arena(9)).await;
    for _ in 0..10 {
        assert_refused(client.attend("nobody's").await, Code::NotFound, "token");
        let newer = client.attend(&older.token).await.unwrap();
        assert_refused(older.stream.end().await, Code::Aborted, "newer");
        older = newer;
    }
}

async fn carries_a_long_stream_and_a_large_file(proxy: &Proxy) {
    let client = proxy.visitor(4);
    let mut stream = client.start_game(classic("Bo")).await.stream().await.unwrap();
    // 6 MB in all, which is over any limit that single calls need.
    for _ in 0..100 {
        stream.send(PlayRequest { token: "x".repeat(60_000), ..Default::default() });
        assert_eq!(stream.answer().await.unwrap_err().code(), Code::NotFound);
    }
    let file = open_replay_request::Source::File(vec![0; MAX_REPLAY_FILE]);
    assert_refused(client.open_replay(file).await, Code::InvalidArgument, "recording");
}

async fn serves_a_browser(proxy: &Proxy) {
    let (address, origin) = (proxy.address, format!("https://{}", proxy.address));
    let connect = || tls::connect(address, &proxy.authority);
    let page = exchange(connect().await, address, "GET /room/ABCDE", &[], &[]).await;
    assert_eq!(page.status, 200);
    assert_says(&page.text(), &format!("{origin}/a.png"));

    let headers = [GRPC_WEB, &format!("origin: {origin}")];
    let answer = exchange(connect().await, address, START, &headers, &framed_start()).await;
    let length = u32::from_be_bytes(answer.body[1..5].try_into().unwrap()) as usize;
    let token = StartResponse::decode(&answer.body[5..][..length]).unwrap().token;

    let url = format!("wss://{address}/snakepit.v1.GameService/Play").parse().unwrap();
    let request = ClientRequestBuilder::new(url).with_header("origin", origin);
    let (mut socket, _) = client_async(request, connect().await).await.unwrap();
    let turn = PlayRequest { token, input: tap(Direction::Up), ..Default::default() };
    socket.send(Message::binary(turn.encode_to_vec())).await.unwrap();
    let answer = PlayResponse::decode(soon(socket.next()).await.unwrap().unwrap().into_data());
    let answer = answer.unwrap().answer;
    assert!(matches!(answer, Some(play_response::Answer::Frame(Frame { turn: 1, .. }))));
}
