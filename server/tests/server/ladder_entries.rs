//! Bots that clients enter in an open ladder, and the owner's `ladder` command.

use futures_util::future::join_all;
use serde_json::Value;
use tonic::Status;

use crate::{
    harness::*,
    ladder::{follow, quick_ladder, row, table_now, watch},
};

/// An open ladder of short matches, with no bots of its own. `keys` are more lines.
fn open_ladder(keys: &str) -> String {
    format!(
        "limits.exempt_loopback = false
        [ladder]
        open = true
        options = {{ rules = 'constrictor', size = '7' }}
        turn_seconds = 0.01
        matches_per_hour = 36000
        {keys}"
    )
}

const PATIENT_DUELS: &str = "timeout_seconds = 50\nbackground_matches = 0\nbots.Hard = 'hard'";

fn request(name: &str, key: &str) -> JoinRoomRequest {
    let entrant =
        Entrant { player_name: name.into(), player_key: key.into(), bot: true, colour: 0 };
    JoinRoomRequest { code: "ladder".into(), entrant: Some(entrant), spectate: false }
}

async fn enter(client: &Client, name: &str) -> Result<Member, Status> {
    client.enter(request(name, &key_of(name))).await
}

/// Answers the newest frame with the way that the snake heads.
fn go_straight(bot: &mut Member) {
    let Some(frame) = bot.seen.frame.take() else { return };
    if let Some(snake) = frame.snakes.iter().find(|snake| Some(snake.seat) == bot.seen.seat) {
        let (input, turn) = (tap(snake.heading()), Some(frame.turn));
        bot.stream.send(AttendRequest { input, turn, ..Default::default() });
    }
}

/// Plays match after match, and returns why the stream has ended.
async fn play(mut bot: Member) -> Status {
    loop {
        go_straight(&mut bot);
        if bot.seen.game_over.take().is_some() {
            let _ =
                bot.client.rooms().play_again(PlayAgainRequest { token: bot.token.clone() }).await;
        }
        if let Err(status) = bot.read().await {
            return status;
        }
    }
}

async fn until_row(client: &Client, name: &str, holds: impl Fn(&LadderRow) -> bool) -> LadderRow {
    let is_wanted = |row: &LadderRow| row.name == name && holds(row);
    poll(async || table_now(client).await.rows.into_iter().find(is_wanted)).await
}

#[tokio::test]
async fn a_name_belongs_to_its_key_across_restarts_and_an_offline_bot_keeps_its_rating() {
    let server = Server::start(&open_ladder(PATIENT_DUELS)).await;
    let first = tokio::spawn(play(enter(&server, "Ann").await.unwrap()));
    until_row(&server, "Ann", |ann| ann.matches >= 2 && !ann.offline).await;
    let _second = enter(&server, "Ann").await.unwrap();
    assert_refused(Err::<(), _>(first.await.unwrap()), Code::Aborted, "newer connection");

    let server = server.restart(Signal::KILL).await;
    let offline = until_row(&server, "Ann", |ann| ann.offline).await;
    assert!(offline.matches >= 2 && offline.elo < 0.0, "{offline:?}");
    for (name, owner) in
        [("Ann", "Ann"), ("\u{410}NN", "Ann"), ("Hard", "Hard"), ("h a r d", "Hard")]
    {
        let refusal = server.enter(request(name, OTHER_KEY)).await;
        assert_refused(refusal, Code::AlreadyExists, &format!("a bot named {owner}."));
    }
    tokio::spawn(play(enter(&server, "Ann").await.unwrap()));
    until_row(&server, "Ann", |ann| ann.matches > offline.matches && !ann.offline).await;
}

#[tokio::test]
async fn only_a_named_bot_with_a_key_enters_and_only_an_open_ladder() {
    assert_refused(enter(&*Server::start("").await, "Ann").await, Code::NotFound, "no ladder");
    let closed = Server::start(&quick_ladder("")).await;
    assert_refused(enter(&closed, "Ann").await, Code::PermissionDenied, "closed");

    let server = Server::start(&open_ladder("")).await;
    let person = JoinRoomRequest { entrant: entrant("Ann"), ..request("", "") };
    let spectator = JoinRoomRequest { spectate: true, ..request("Ann", KEY) };
    for request in [request("", KEY), request("Ann", ""), person, spectator] {
        assert_refused(
            server.enter(request).await,
            Code::InvalidArgument,
            "a name and a player key",
        );
    }
    server.site.run(&["bans", "add", "--key", OTHER_KEY]).await.succeeds();
    let server = server.restart(Signal::TERM).await;
    assert_refused(
        server.enter(request("Pest", OTHER_KEY)).await,
        Code::PermissionDenied,
        "banned",
    );
    assert_eq!(server.site.count("ladder_entries").await, 0);
}

#[tokio::test]
async fn one_address_cannot_fill_the_ladder_and_a_full_one_still_admits_its_own_bots() {
    let server = Server::start(&open_ladder("")).await;
    let join = async |address: u8, number: u32| {
        let name = format!("Bot {number}");
        server.visitor(address).rooms().join_room(request(&name, &key_of(&name))).await
    };
    for number in 0..200 {
        let address = 2 + (number / 50) as u8;
        if number == 50 {
            assert_refused(join(2, number).await, Code::ResourceExhausted, "address is 50");
        }
        join(address, number).await.unwrap();
    }
    assert_refused(join(9, 200).await, Code::ResourceExhausted, "the limit is 200");
    join(2, 199).await.unwrap();
}

#[tokio::test]
async fn twenty_bots_behind_one_address_settle_in_spite_of_a_mute_and_an_idle_one() {
    let server = Server::start(&open_ladder("background_matches = 30")).await;
    let class = server.visitor(2);
    // This one neither moves nor asks for its next match.
    let _mute = enter(&class, "Mute").await.unwrap();
    let mut idle = enter(&class, "Idle").await.unwrap();
    tokio::spawn(async move {
        while idle.read().await.is_ok() {
            go_straight(&mut idle);
        }
    });
    let names = Vec::from_iter((0..20).map(|number| format!("Student {number}")));
    for bot in join_all(names.iter().map(|name| enter(&class, name))).await {
        tokio::spawn(play(bot.unwrap()));
    }
    for name in &names {
        until_row(&server, name, |student| student.matches >= 30).await;
    }
    assert_eq!(until_row(&server, "Mute", |mute| mute.offline).await.matches, 0);
    assert!(until_row(&server, "Idle", |idle| idle.offline).await.matches <= 1);
}

#[tokio::test]
async fn a_class_does_not_spend_its_write_limit_on_matches() {
    let config = open_ladder("timeout_seconds = 50\nbackground_matches = 100\nbots.Easy = 'easy'");
    let server =
        Server::start(&format!("limits.written_mib_per_hour_per_address = 1\n{config}")).await;
    tokio::spawn(play(enter(&server, "Ann").await.unwrap()));
    until_row(&server, "Ann", |ann| ann.matches >= 100).await;
    enter(&server, "Latecomer").await.unwrap();
}

#[tokio::test]
async fn a_match_in_which_a_bot_disconnects_is_void_and_the_bot_cannot_end_it_otherwise() {
    let server = Server::start(&open_ladder(PATIENT_DUELS)).await;
    let mut ann = enter(&server, "Ann").await.unwrap();
    ann.until_turn(0).await;
    let finish = FinishMatchRequest { token: ann.token.clone(), together: Vec::new() };
    assert_refused(
        server.rooms().finish_match(finish).await,
        Code::FailedPrecondition,
        "only call",
    );
    go_straight(&mut ann);
    ann.until_turn(1).await;
    ann.vanish();

    let shown = async || watch(&server, WatchLadderRequest::default()).await.unwrap().live;
    let last = poll(async || shown().await.filter(|live| live.next_in.is_some())).await;
    assert!(last.voided && last.frame.unwrap().phase() == Phase::Over);
    assert_eq!(until_row(&server, "Ann", |ann| ann.offline).await.matches, 0);
    assert_eq!((table_now(&server).await.matches, server.site.count("results").await), (0, 0));
}

/// The server notices such a loss only after the snake has run into a wall.
#[tokio::test]
async fn a_match_in_which_a_link_goes_silent_is_void() {
    let keys = PATIENT_DUELS.replace("= 50", "= 0.5");
    let server = Server::start(&open_ladder(&keys)).await;
    let mut ann = enter(&server, "Ann").await.unwrap();
    ann.until_turn(0).await;
    go_straight(&mut ann);
    eventually(async || server.log().contains("The ladder skips")).await;
    assert_eq!(server.site.count("results").await, 0);
}

#[tokio::test]
async fn the_owner_exports_resets_and_removes_while_the_server_runs() {
    let server = Server::start(&open_ladder(PATIENT_DUELS)).await;
    let run = async |words: &[&str]| server.site.run(&[&["ladder"], words].concat()).await;
    let name = "=1+1";
    let playing = tokio::spawn(play(enter(&server, name).await.unwrap()));
    until_row(&server, name, |bot| bot.matches >= 3).await;
    playing.abort();
    until_row(&server, name, |bot| bot.offline).await;
    server.rooms().join_room(request("New", KEY)).await.unwrap();

    let table =
        poll(async || Some(table_now(&server).await).filter(|table| table.rows.len() == 3)).await;
    let exported: Value = serde_json::from_str(&run(&["export"]).await.succeeds()).unwrap();
    let hard = row(&table, "Hard");
    assert_eq!((&exported[0]["name"], &exported[0]["wins"]), (&"Hard".into(), &hard.wins.into()));
    assert_eq!(exported[0]["elo"].as_f64(), Some(hard.elo.round()));
    assert_eq!((&exported[1]["name"], &exported[2]["elo"]), (&name.into(), &Value::Null));
    assert_says(&run(&["export", "--format=csv"]).await.succeeds(), ",2,'=1+1,-");
    assert_says(&run(&["list"]).await.succeeds(), &exported[1]["key"].as_str().unwrap()[..12]);

    assert_eq!(run(&["reset"]).await.code, Some(2));
    run(&["reset", "Nobody"]).await.fails_with(&["no bot \"Nobody\""]);
    run(&["reset", name]).await.succeeds();
    until_row(&server, name, |bot| bot.matches == 0).await;
    assert_eq!(row(&table_now(&server).await, "Hard").wins, hard.wins);
    run(&["reset", "--all"]).await.succeeds();
    until_row(&server, "Hard", |hard| hard.matches == 0).await;
    assert_refused(server.enter(request(name, OTHER_KEY)).await, Code::AlreadyExists, name);

    let playing = tokio::spawn(play(enter(&server, name).await.unwrap()));
    until_row(&server, name, |bot| bot.matches > 0).await;
    run(&["remove", name]).await.succeeds();
    assert_refused(
        Err::<(), _>(playing.await.unwrap()),
        Code::PermissionDenied,
        "removed this bot",
    );
    eventually(async || table_now(&server).await.rows.len() == 2).await;
    server.enter(request(name, OTHER_KEY)).await.unwrap();
    assert_says(&server.site.run(&["log"]).await.succeeds(), "remove_ladder_bot");
}

#[tokio::test]
async fn a_backup_keeps_the_entries_and_the_ratings() {
    let server = Server::start(&open_ladder(PATIENT_DUELS)).await;
    tokio::spawn(play(enter(&server, "Ann").await.unwrap()));
    until_row(&server, "Ann", |ann| ann.matches >= 3).await;
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    let before = site.run(&["ladder", "export"]).await.succeeds();
    site.run(&["backup", "copy.db"]).await.succeeds();
    site.run(&["ladder", "remove", "Ann"]).await.succeeds();
    site.run(&["restore", "copy.db"]).await.succeeds();
    assert_eq!(site.run(&["ladder", "export"]).await.succeeds(), before);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn bots_enter_through_any_of_several_nodes_and_outlive_the_leader() {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, &open_ladder("timeout_seconds = 50\nbackground_matches = 0"));
    let mut nodes = vec![site.serve(&[]).await, site.serve(&[]).await, site.serve(&[]).await];
    let mut rated = 0;
    // Whichever node leads, it is stopped in one of these rounds.
    while let Some(last) = nodes.last() {
        let bots = [("Ann", &nodes[0]), ("Bo", last)].map(|(name, node)| {
            let client = Client::clone(node);
            Box::pin(async move {
                loop {
                    play(poll(async || enter(&client, name).await.ok()).await).await;
                }
            })
        });
        let before = follow(last, rated).await.0.matches;
        tokio::select! {
            _ = join_all(bots) => {}
            (table, _) = follow(last, before + 3) => rated = table.matches,
        }
        assert_refused(last.enter(request("Ann", OTHER_KEY)).await, Code::AlreadyExists, "Ann");
        nodes.remove(0).stop(Signal::TERM).await;
    }
}
