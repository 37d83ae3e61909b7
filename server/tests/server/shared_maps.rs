//! Maps that players share.

use tonic::Status;

use crate::{courses::easy_map, harness::*};

async fn share(client: &Client, text: &str) -> Result<String, Status> {
    let request = ShareMapRequest { text: text.into(), player_key: KEY.into() };
    Ok(client.games().share_map(request).await?.into_inner().id)
}

async fn look_at(server: &Server, id: &str) -> Result<GetSharedMapResponse, Status> {
    let request = GetSharedMapRequest { id: id.into(), player_key: OTHER_KEY.into() };
    Ok(server.games().get_shared_map(request).await?.into_inner())
}

async fn listed(server: &Server, key: &str) -> Vec<String> {
    let request = ListSharedMapsRequest { player_key: key.into() };
    let maps = server.games().list_shared_maps(request).await.unwrap().into_inner().maps;
    maps.into_iter().map(|map| map.title).collect()
}

fn on(id: &str, key: &str) -> StartRequest {
    StartRequest {
        options: options(&[("shared_map", id)]),
        player_key: key.into(),
        ..stages("Ann")
    }
}

async fn clear(server: &Server, id: &str, key: &str) -> GameOver {
    let mut game = server.start_game(on(id, key)).await;
    game.step(game.frame.snakes[0].heading()).await.unwrap().unwrap()
}

#[tokio::test]
async fn a_map_is_stored_once_whatever_its_spelling() {
    let (server, text) = (Server::start("").await, easy_map("<b>'; x"));
    let id = share(&server, &text).await.unwrap();
    let respelled = format!("\u{feff}{}\r\n", text.replace('\n', "  \r\n"));
    assert_eq!(share(&server, &respelled).await.unwrap(), id);
    assert_eq!(server.site.count("shared_maps").await, 1);
    let seen = look_at(&server, &id).await.unwrap();
    assert_eq!(seen.map.unwrap().title, "<b>'; x");
    assert_eq!(seen.picture.unwrap().board.unwrap().width, 15);

    let faulty = text.replacen("1000", "0000", 1);
    assert_refused(share(&server, &faulty).await, Code::InvalidArgument, "Line 4, column 1");
    let unknown = "0123456789abcdef";
    assert_refused(look_at(&server, unknown).await, Code::NotFound, "isn't on this server");
    assert_refused(
        server.try_start(on(unknown, KEY)).await,
        Code::NotFound,
        "isn't on this server",
    );
    assert_refused(server.try_start(on("../x", KEY)).await, Code::InvalidArgument, "shared map");
}

#[tokio::test]
async fn a_map_has_its_own_top_10_and_ghost_and_is_listed_once_its_author_clears_it() {
    let server = Server::start("").await;
    let id = share(&server, &easy_map("Hall")).await.unwrap();
    let given_up = server.start_game(on(&id, KEY)).await.finish().await;
    assert_eq!(given_up.rank, 0);
    assert_eq!(clear(&server, &id, OTHER_KEY).await.rank, 1);
    assert_eq!(listed(&server, KEY).await, ["Hall"], "the author always sees it");
    assert!(listed(&server, OTHER_KEY).await.is_empty());

    let race = server.start_game(on(&id, KEY)).await;
    let server = server.restart(Signal::TERM).await;
    let mut race = server.resume(&race.token).await;
    assert!(race.frame.snakes.iter().any(|snake| snake.ghost));
    assert!(race.step(race.frame.snakes[0].heading()).await.unwrap().unwrap().won);
    assert_eq!(listed(&server, OTHER_KEY).await, ["Hall"]);
    assert_eq!(server.top("stages", &[("shared_map", &id)]).await.len(), 2);
    assert_eq!(server.top("stages", &[]).await, []);
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn the_owner_removes_a_map_with_its_results_for_good() {
    let (server, text) = (Server::start("").await, easy_map("Rude"));
    let id = share(&server, &text).await.unwrap();
    clear(&server, &id, KEY).await;
    assert_says(&server.site.run(&["maps", "list"]).await.succeeds(), &id);
    let link = format!("https://pit.example/map/{id}");
    assert_says(&server.site.run(&["maps", "remove", &link]).await.succeeds(), "Rude");
    assert_eq!(server.site.count("results").await, 0);
    assert!(listed(&server, KEY).await.is_empty());
    assert_refused(look_at(&server, &id).await, Code::NotFound, "removed");
    assert_refused(share(&server, &text).await, Code::PermissionDenied, "removed");
    server.site.run(&["maps", "remove", &id]).await.fails_with(&["No shared map"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn at_a_limit_only_a_forgotten_map_of_the_same_address_gives_way() {
    let caps = "[storage]\nmax_shared_maps = 3\nmax_shared_maps_per_address = 2";
    let server = Server::start(caps).await;
    let (ann, bo, cy) = (server.visitor(2), server.visitor(3), server.visitor(4));
    let oldest = share(&ann, &easy_map("A")).await.unwrap();
    share(&ann, &easy_map("B")).await.unwrap();
    assert_refused(share(&ann, &easy_map("C")).await, Code::ResourceExhausted, "up to 2 maps");
    share(&bo, &easy_map("D")).await.unwrap();

    assert_refused(share(&cy, &easy_map("E")).await, Code::ResourceExhausted, "the limit is 3");

    server.site.sql("UPDATE shared_maps SET used_at = 0 WHERE title = 'D'").await;
    assert_refused(share(&ann, &easy_map("C")).await, Code::ResourceExhausted, "up to 2 maps");
    server.site.sql("UPDATE shared_maps SET used_at = 1 WHERE title = 'A'").await;
    assert_refused(share(&cy, &easy_map("E")).await, Code::ResourceExhausted, "the limit is 3");
    let newest = share(&ann, &easy_map("C")).await.unwrap();
    assert_refused(look_at(&server, &oldest).await, Code::NotFound, "isn't on this server");

    server.site.run(&["maps", "remove", &newest]).await.succeeds();
    share(&cy, &easy_map("F")).await.unwrap();
    assert_eq!(listed(&server, KEY).await, ["F", "B", "D"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn sharing_counts_towards_what_an_address_may_write() {
    let limits = "limits = { exempt_loopback = false, written_mib_per_hour_per_address = 1 }";
    let server = Server::start(limits).await;
    let large = |number: u32| format!("Map {number}\n{}", map(250, ""));
    let (ann, mut refusal) = (server.visitor(1), None);
    for number in 0..20 {
        refusal = refusal.or(share(&ann, &large(number)).await.err());
    }
    assert_says(refusal.unwrap().message(), "1 MiB per hour");
    share(&server.visitor(2), &large(20)).await.unwrap();
    assert_refused(share(&server, &map(255, " ")).await, Code::ResourceExhausted, "65536 bytes");
}
