//! A bot writer's loop: start a bot, watch its games, and see why it lost.

use std::fs;

use serde_json::Value;

use crate::{
    harness::{http_bot::*, *},
    tournaments::{lines, start, tournament},
};

/// Returns the process id that a bot has written to a file, once the file is complete.
async fn pid_in(site: &Site, file: &str) -> rustix::process::Pid {
    let read = || fs::read_to_string(site.path(file)).ok()?.strip_suffix('\n')?.parse().ok();
    eventually(async || read().is_some()).await;
    rustix::process::Pid::from_raw(read().unwrap()).unwrap()
}

/// A process that has ended may still be listed until somebody collects its exit status.
fn is_running(pid: rustix::process::Pid) -> bool {
    let state = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
    state.is_ok_and(|state| !state.contains(") Z "))
}

#[tokio::test]
async fn a_command_gets_a_port_is_waited_for_and_has_its_output_kept() {
    let site = Site::new("");
    let bot = "--bot=my/bot=cmd:echo port $PORT; echo oops >&2; echo $PORT > port; exec sleep 600";
    let mut running = start(&site, &[bot, "--bot=b=easy", "--games=2", "--replays=r"]);
    let port = pid_in(&site, "port").await.as_raw_nonzero().get() as u16;
    let stand_in = HttpBot::sensible_at(port);
    assert_eq!(lines(running.wait().await.succeeds()).len(), 2);
    assert_eq!(stand_in.calls_of("end").len(), 2);
    let output = fs::read_to_string(site.path("r/bot-1-my_bot.log")).unwrap();
    assert_eq!(output, format!("port {port}\noops\n"));
}

#[tokio::test]
async fn a_command_and_its_children_are_stopped_however_the_tournament_ends() {
    let bot = "--bot=a=cmd:trap '' TERM; sleep 600 & echo $! > child; wait";
    for signal in [Some(Signal::INT), Some(Signal::KILL), None] {
        let site = Site::new("");
        let wait = if signal.is_some() { "--wait=600" } else { "--wait=1" };
        let mut running = start(&site, &[bot, "--bot=b=easy", wait]);
        let child = pid_in(&site, "child").await;
        eventually(async || running.printed().1.contains("Started a")).await;
        assert!(signal.is_none() || is_running(child));
        signal.into_iter().for_each(|signal| running.send(signal));
        let outcome = running.wait().await;
        if signal.is_none() {
            assert_says(
                &outcome.stderr,
                "It must take its port from the environment variable PORT",
            );
        }
        eventually(async || !is_running(child)).await;
    }
}

#[tokio::test]
async fn a_command_that_fails_is_reported_with_its_last_output() {
    let bot = r"--bot=a=cmd:printf 'No module named \033[2Jflask\n'; exit 7";
    let outcome = tournament(&Site::new(""), &[bot, "--bot=b=easy"]).await;
    assert!(outcome.code == Some(1) && !outcome.stderr.contains('\x1b'));
    for part in ["exited before it listened", "exit status: 7", "[2Jflask"] {
        assert_says(&outcome.stderr, part);
    }
}

#[tokio::test]
async fn one_game_is_played_again_as_it_was() {
    let site = Site::new("");
    let flags = ["--bot=a=easy", "--bot=b=medium", "--bot=c=easy", "--games=9", "--sprt=0,1"];
    let whole = lines(tournament(&site, &[&flags[..], &["--replays=all"]].concat()).await.stdout);
    let again = tournament(&site, &[&flags[..], &["--only=5", "--replays=one"]].concat()).await;
    assert_eq!(lines(again.succeeds()), whole[4..5]);
    let file = |folder| fs::read(site.path(&format!("{folder}/game-5.snakepit"))).unwrap();
    assert_eq!(file("all"), file("one"));
}

#[tokio::test]
async fn a_watched_game_is_drawn_as_text_and_served_to_viewers() {
    let site = Site::new("");
    let flags =
        ["--bot=a=medium", "--bot=b=medium", "--watch", "--listen=127.0.0.1:0", "--option=width=9"];
    let running = start(&site, &flags);
    eventually(async || running.printed().1.contains("Game 1, turn 2\n")).await;
    let text = running.printed().1;
    assert!(text.lines().any(|row| row.len() == 18 && row.contains("A ")), "{text}");
    assert_says(&text, "a: length 3, health 100");
    let link = text.split_once("--server ").unwrap().1.split_once("/ladder").unwrap().0;
    let channel = tonic::transport::Endpoint::new(link.to_owned()).unwrap().connect_lazy();
    let mut page = player_service_client::PlayerServiceClient::new(channel.clone());
    page.recall_player(RecallPlayerRequest::default()).await.unwrap();
    let mut viewer = ladder_service_client::LadderServiceClient::new(channel);
    let news = viewer.watch_ladder(WatchLadderRequest::default()).await.unwrap().into_inner();
    assert_eq!(news.table.unwrap().rows.len(), 2);
    assert_eq!(news.live.unwrap().frame.unwrap().board.unwrap().width, 9);
}

#[tokio::test]
async fn a_replay_gives_any_request_and_the_last_chance_of_its_loser() {
    let server = Server::start("").await;
    let site = &server.site;
    let bot = HttpBot::start(|_, out| send(out, "200 OK", r#"{"move":"up"}"#));
    let flags = [&bot.named("Ann") as &str, "--bot=Bo=hard", "--games=1", "--replays=r"];
    tournament(site, &flags).await.succeeds();
    let sent = bot.calls_of("move");
    let file = "r/game-1.snakepit";
    let first = site.run(&["request", file, "--turn=0", "--snake=Ann"]).await.succeeds();
    assert_eq!(first.trim_end(), sent[0].body);
    let rivals = site.run(&["request", file, "--turn=1", "--snake=Bo"]).await.succeeds();
    assert_eq!(serde_json::from_str::<Value>(&rivals).unwrap()["you"]["name"], "Bo");

    let review = site.run(&["review", file]).await;
    assert_says(&review.stderr, "it went up, and after that the loss was forced");
    let [found] = &lines(review.succeeds())[..] else { panic!("one snake has lost") };
    let last = sent.last().unwrap().json();
    assert_eq!(
        (&found["snake"], &found["turn"], &found["request"]),
        (&"Ann".into(), &last["turn"], &last)
    );

    let source = open_replay_request::Source::File(fs::read(site.path(file)).unwrap());
    let replay_id = server.open_replay(source).await.unwrap().replay_id;
    for seat in [0, 1, 2, 256] {
        let request = ReviewLossRequest { replay_id: replay_id.clone(), seat };
        let review = server.replays().review_loss(request).await.unwrap().into_inner().review;
        let turn = review.and_then(|review| review.escape).map(|escape| u64::from(escape.turn));
        assert_eq!(turn, found["turn"].as_u64().filter(|_| found["seat"] == seat));
    }

    site.write("junk", "junk");
    for (args, cause) in [
        (&["review", file, "--snake=Bo"] as &[&str], "Bo did not lose"),
        (&["review", file, "--snake=Cy"], "No snake is named"),
        (&["request", file, "--turn=999", "--snake=Bo"], "999"),
        (&["request", file, "--turn=999", "--snake=Ann"], "Its last was on turn"),
        (&["request", file, "--turn=0"], "Name a snake"),
        (&["review", "junk"], "not a Snakepit recording"),
        (&["review", "missing"], "missing can't be read"),
    ] {
        site.run(args).await.fails_with(&[cause]);
    }
}
