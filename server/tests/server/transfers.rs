//! A player who moves to another device, or whose browser has erased its storage.

use prost::Message;
use tonic::Status;

use crate::harness::{http::call, *};

fn ann() -> Entrant {
    Entrant { colour: 3, ..entrant("Ann").unwrap() }
}

async fn create(server: &Server, player: Entrant) -> Result<String, Status> {
    let request = CreateTransferRequest { player: Some(player) };
    Ok(server.players().create_transfer(request).await?.into_inner().transfer_code)
}

async fn redeem(server: &Server, code: &str) -> Result<Entrant, Status> {
    let request = RedeemTransferRequest { transfer_code: code.into() };
    Ok(server.players().redeem_transfer(request).await?.into_inner().player.unwrap())
}

/// Gives the cookie as a browser sends it back, and its attributes.
async fn remember(server: &Server, player: Entrant, scheme: &str) -> (String, String) {
    let origin = format!("origin: {scheme}://{}", server.address);
    let request = RememberPlayerRequest { player: Some(player) };
    let answer = call(server.address, "PlayerService/RememberPlayer", request, &[&origin]).await;
    let (cookie, attributes) = answer.header("set-cookie").unwrap().split_once("; ").unwrap();
    (cookie.into(), attributes.into())
}

async fn recall(server: &Server, cookies: &str) -> Vec<Entrant> {
    let header = format!("cookie: {cookies}");
    let body =
        call(server.address, "PlayerService/RecallPlayer", RecallPlayerRequest {}, &[&header])
            .await
            .body;
    let length = u32::from_be_bytes(body[1..5].try_into().unwrap());
    RecallPlayerResponse::decode(&body[5..][..length as usize]).unwrap().players
}

#[tokio::test]
async fn a_transfer_code_outlasts_a_restart_and_works_nowhere_else() {
    let server = Server::start("").await;
    let code = create(&server, ann()).await.unwrap();
    let server = server.restart(Signal::KILL).await;
    assert_eq!(redeem(&server, &code).await.unwrap(), ann());

    let other = Server::start("").await;
    assert_refused(redeem(&other, &code).await, Code::InvalidArgument, "another server");
    for damaged in ["", "é", &code[..8], &code[..code.len() - 4], &code[4..]] {
        assert_refused(redeem(&server, damaged).await, Code::InvalidArgument, "incomplete");
    }
    for (player, cause) in [
        (Entrant { player_key: String::new(), ..ann() }, "player key"),
        (Entrant { player_name: "a\nb".into(), ..ann() }, "control"),
        (Entrant { colour: 27, ..ann() }, "1 to 26"),
    ] {
        assert_refused(create(&server, player).await, Code::InvalidArgument, cause);
    }
}

#[tokio::test]
async fn a_cookie_gives_its_player_back_only_to_the_server_that_set_it() {
    let (server, other) = (Server::start("").await, Server::start("").await);
    let (cookie, attributes) = remember(&server, ann(), "http").await;
    assert_eq!(
        attributes,
        "Path=/snakepit.v1.PlayerService/RecallPlayer; Max-Age=34560000; HttpOnly; SameSite=Strict"
    );
    let (others_cookie, attributes) = remember(&other, ann(), "https").await;
    assert!(attributes.ends_with("; Secure"));
    let (name, sealed) = cookie.split_once('=').unwrap();
    assert!(!others_cookie.starts_with(name), "one would overwrite the other");

    let server = server.restart(Signal::KILL).await;
    let all = format!("täg=é; {others_cookie}; {name}=damaged; {cookie}");
    assert_eq!(recall(&server, &all).await, [ann()]);
    let bo = keyed_entrant("Bo").unwrap();
    let (later, _) = remember(&server, bo.clone(), "http").await;
    assert!(!later.starts_with(name), "one would overwrite the other");
    assert_eq!(recall(&server, &format!("{later}; {cookie}")).await, [ann(), bo]);
    assert_eq!(recall(&other, &cookie).await, []);
    assert_refused(redeem(&server, sealed).await, Code::InvalidArgument, "incomplete");
    let code = create(&server, ann()).await.unwrap();
    assert_eq!(recall(&server, &format!("{name}={code}")).await, []);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_any_node_takes_the_codes_and_cookies_of_another() {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, "");
    let (one, other) = (site.serve(&[]).await, site.serve(&[]).await);
    assert_eq!(redeem(&other, &create(&one, ann()).await.unwrap()).await.unwrap(), ann());
    assert_eq!(recall(&other, &remember(&one, ann(), "http").await.0).await, [ann()]);
}
