//! The list of finished matches.

use crate::harness::*;

pub async fn list(server: &Server, request: ListMatchesRequest) -> ListMatchesResponse {
    server.replays().list_matches(request).await.unwrap().into_inner()
}

#[tokio::test]
async fn a_match_is_listed_once_it_is_over_with_every_place_and_opens_as_a_replay() {
    let server = Server::start(QUICK_ROOMS).await;
    let entrant = Some(Entrant { player_name: "Slither".into(), bot: true, ..Default::default() });
    let request = CreateRoomRequest { entrant, private: true, wanted_players: 2, ..wide_arena() };
    let (bot, bo) = running_pair(&server, request).await;
    let code = bot.room().code.clone();
    let ids = [bot.finish().await.result_id, bo.finish().await.result_id];
    server.ranked_result("Ann").await;

    let of_bots = ListMatchesRequest { bots_only: true, ..Default::default() };
    let [found] = &list(&server, of_bots.clone()).await.matches[..] else { panic!("not one") };
    let standings: Vec<_> = found
        .standings
        .iter()
        .map(|seat| (&*seat.name, seat.bot, seat.place, seat.result_id))
        .collect();
    assert_eq!(standings, [("Slither", true, 2, ids[0]), ("Bo", false, 1, ids[1])]);
    assert_eq!((&*found.mode, &*found.options["compact"]), ("arena", "off"));
    assert_eq!(found.room_code, "", "the room is private");
    let replay = server.open_replay(open_replay_request::Source::ResultId(found.result_id)).await;
    assert_eq!(replay.unwrap().turns, found.turns);

    let of_room = ListMatchesRequest { room_code: code.to_lowercase(), ..Default::default() };
    assert_eq!(list(&server, of_room).await.matches[0].room_code, code);
    for (mode, name, count) in
        [("", "", 2), ("classic", "", 1), ("", "Bo", 1), ("arena", "Ann", 0), ("", "\0", 0)]
    {
        let request = ListMatchesRequest {
            mode: mode.into(),
            player_name: name.into(),
            ..Default::default()
        };
        assert_eq!(list(&server, request).await.matches.len(), count, "{mode} {name}");
    }
}

#[tokio::test]
async fn built_in_bots_that_play_on_after_the_last_result_get_their_places() {
    let server = Server::start(&format!("limits.turns_per_game = 30\n{QUICK_ROOMS}")).await;
    let options = options(&[("speed", "fast")]);
    let mut ann = server.host(CreateRoomRequest { options, ..arena(3) }).await;
    ann.start_match().await.unwrap();
    ann.until_turn(1).await;
    ann.finish().await;
    let found = poll(async || list(&server, Default::default()).await.matches.pop()).await;
    assert_eq!(found.room_code, ann.room().code);
    assert!(found.standings.iter().all(|seat| seat.place > 0), "{found:?}");
    assert_eq!(found.standings.iter().filter(|seat| seat.result_id != 0).count(), 1);
    let of_bots = ListMatchesRequest { bots_only: true, ..Default::default() };
    assert_eq!(list(&server, of_bots).await.matches, []);
}

#[tokio::test]
async fn pages_follow_each_other_without_a_gap() {
    let server = Server::start("").await;
    let mut ids = Vec::new();
    for _ in 0..4 {
        ids.insert(0, server.ranked_result("Ann").await.result_id);
    }
    let first = list(&server, ListMatchesRequest { count: 2, ..Default::default() }).await;
    server.ranked_result("Later").await;
    let before = first.next_before;
    let last = list(&server, ListMatchesRequest { count: 2, before, ..Default::default() }).await;
    assert!(first.matches.iter().chain(&last.matches).map(|found| found.result_id).eq(ids));
    assert_eq!(last.next_before, 0);
}
