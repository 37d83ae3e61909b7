//! Who wins a contest, how its results are ranked, and when its replay opens.

use crate::{
    harness::{open_replay_request::Source, *},
    matches,
};

/// On this board a snake that goes straight on meets no wall.
const WRAPPED: &[(&str, &str)] = &[("rules", "wrapped"), ("size", "19")];

/// People in a private room, whose match is paused after its first turn.
async fn paused_match<const N: usize>(server: &Server, request: CreateRoomRequest) -> [Member; N] {
    let request = CreateRoomRequest { private: true, held: true, ..request };
    let mut members = vec![server.host(request).await];
    for name in &["Bo", "Cy", "Di"][..N - 1] {
        members.push(server.join_keyed(&members[0].code(), name).await.unwrap());
    }
    let together = tokens(&members);
    members[0].start_match().await.unwrap();
    members[0].until(|host| host.turn() > Some(0)).await;
    members[0].pause_together(together).await;
    members.try_into().unwrap()
}

fn tokens(members: &[Member]) -> Vec<String> {
    members.iter().map(|member| member.token.clone()).collect()
}

async fn finish_with(member: &Member, together: Vec<String>) -> GameOver {
    let request = FinishMatchRequest { token: member.token.clone(), together };
    member.client.rooms().finish_match(request).await.unwrap().into_inner().game_over.unwrap()
}

/// The place of each seat of the newest match, and whether it won.
async fn standings(server: &Server) -> Vec<(u32, bool)> {
    eventually(async || !matches::list(server, Default::default()).await.matches.is_empty()).await;
    let newest = matches::list(server, Default::default()).await.matches.remove(0);
    newest.standings.iter().map(|seat| (seat.place, seat.won)).collect()
}

#[tokio::test]
async fn at_an_equal_score_the_better_place_ranks_higher() {
    let server = Server::start(QUICK_ROOMS).await;
    let request = CreateRoomRequest { options: options(WRAPPED), ..room("league", 2) };
    let [ann, bo] = paused_match(&server, request).await;
    let loser = ann.finish().await;
    let winner = bo.finish().await;
    assert_eq!(loser.score, winner.score);
    assert_eq!([(winner.place, winner.rank), (loser.place, loser.rank)], [(1, 1), (2, 2)]);
    let table = server.top("league", WRAPPED).await;
    assert_eq!([&table[0].player_name, &table[1].player_name], ["Bo", "Ann"]);
}

#[tokio::test]
async fn a_game_that_gained_nothing_is_not_praised_and_in_arena_not_ranked() {
    let server = Server::start(QUICK_ROOMS).await;
    for (mode, unranked) in [("arena", Unranked::NoPoints), ("league", Unranked::Unspecified)] {
        // A fruit may lie right ahead, and then the game is played again.
        let result = loop {
            let [ann, _bo] = paused_match(&server, room(mode, 2)).await;
            let result = ann.finish().await;
            if result.length == 3 {
                break result;
            }
        };
        assert_eq!((result.place, result.seats), (2, 2));
        assert!(result.gained_nothing && !result.personal_best, "{mode}");
        assert_eq!(result.unranked(), unranked);
    }
}

#[tokio::test]
async fn nobody_wins_when_all_finish_together_and_the_replay_agrees() {
    let server = Server::start(QUICK_ROOMS).await;
    for mode in ["arena", "versus", "league"] {
        let pair: [_; 2] = paused_match(&server, room(mode, 2)).await;
        let together = tokens(&pair);
        for member in &pair {
            let result = finish_with(member, together.clone()).await;
            assert_eq!((result.cause(), result.won), (Cause::Finished, false), "{mode}");
            let replay = server.open_replay(Source::ResultId(result.result_id)).await.unwrap();
            assert_eq!(replay.description, "You ended the game.");
            let file = server.export(&replay).await;
            assert_eq!(file[8], 3, "an older release must take it for a newer format");
            server.open_replay(Source::File(file)).await.unwrap();
        }
        assert_eq!(standings(&server).await, [(1, false); 2]);
    }
    server.site.run(&["scores", "rename", "--name", "Bo", "--to", "Cy"]).await.succeeds();
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn nobody_wins_when_all_leave_together() {
    let server = Server::start(QUICK_ROOMS).await;
    let pair: [_; 2] = paused_match(&server, room("versus", 2)).await;
    let request = LeaveRoomRequest { token: pair[0].token.clone(), together: tokens(&pair) };
    pair[0].client.rooms().leave_room(request).await.unwrap();
    assert_eq!(standings(&server).await, [(1, false); 2]);
}

#[tokio::test]
async fn nobody_wins_when_all_vanish_together() {
    let server =
        Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 8\npause_seconds = 8")).await;
    drop(paused_match::<2>(&server, room("versus", 2)).await);
    assert_eq!(standings(&server).await, [(1, false); 2]);
}

/// Ann and Bo in Versus, after Ann has won the first round.
async fn match_with_a_leader(server: &Server) -> [Member; 2] {
    let mut ann = server.host(room("versus", 2)).await;
    let mut bo = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    bo.until_state(RoomState::Running).await;
    bo.drop_a_bomb();
    ann.until(|ann| ann.seen.frame.as_ref().is_some_and(|frame| frame.players[0].length == 1))
        .await;
    [ann, bo]
}

#[tokio::test]
async fn the_leader_does_not_win_a_match_that_nobody_comes_back_to_after_a_restart() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 2")).await;
    let _pair = match_with_a_leader(&server).await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(standings(&server).await, [(1, false); 2]);
}

#[tokio::test]
async fn the_leader_does_not_win_a_match_that_the_owner_closes() {
    let server = Server::start(QUICK_ROOMS).await;
    let [ann, _bo] = match_with_a_leader(&server).await;
    server.site.run(&["rooms", "close", &ann.code()]).await.succeeds();
    assert_eq!(standings(&server).await, [(1, false); 2]);
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn one_who_finishes_with_their_rivals_does_not_share_the_win_of_a_team_mate() {
    let server = Server::start(QUICK_ROOMS).await;
    let request = CreateRoomRequest { options: options(&[("teams", "two")]), ..room("versus", 4) };
    let four: [_; 4] = paused_match(&server, request).await;
    let together = tokens(&four[..3]);
    finish_with(&four[0], together).await;
    assert_eq!(
        Vec::from_iter(standings(&server).await.iter().map(|seat| seat.1)),
        [false, false, false, true]
    );
}

#[tokio::test]
#[ignore = "needs Debian's libfaketime"]
async fn faketime_a_replay_is_secret_for_as_long_as_its_match_is_paused() {
    let site = Site::sqlite(&format!("{QUICK_ROOMS}seat_hold_seconds = 600"));
    let server = site.serve(&[]).await;
    let [ann, bo] = paused_match(&server, room("arena", 2)).await;
    let id = ann.finish().await.result_id;
    ann.leave().await;
    bo.pause_together(vec![bo.token.clone()]).await;
    server.stop(Signal::TERM).await;
    // An Arena match has at most 2,000 turns, so without the pause it would be over by then.
    let server = site.serve_at("+1h").await;
    let bo = server.attend(&bo.token).await.unwrap();
    let too_early = server.open_replay(Source::ResultId(id)).await;
    assert_refused(too_early, Code::FailedPrecondition, "still in progress");
    assert_eq!(matches::list(&server, Default::default()).await.matches, []);
    bo.finish().await;
    eventually(async || server.open_replay(Source::ResultId(id)).await.is_ok()).await;
}

#[tokio::test]
async fn a_replay_opens_if_its_room_is_lost_before_the_match_ends() {
    let server = Server::start(QUICK_ROOMS).await;
    let [ann, _bo] = paused_match(&server, room("arena", 2)).await;
    let id = ann.finish().await.result_id;
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    site.sql("UPDATE checkpoints SET state = 'damaged'").await;
    let server = site.serve(&[]).await;
    eventually(async || server.open_replay(Source::ResultId(id)).await.is_ok()).await;
}
