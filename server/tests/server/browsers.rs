//! The page and gRPC-Web, on the port of gRPC.

use prost::Message;

use crate::harness::{
    http::{Answer, call, send},
    *,
};

async fn with_a_page(flags: &[&str]) -> Server {
    let site = Site::new("");
    for name in
        ["index.html", "app-1.wasm", "app-1.wasm.br", "app-1.wasm.gz", ".hidden", "deep/file.js"]
    {
        site.write(&format!("web/{name}"), name);
    }
    std::os::unix::fs::symlink(site.path("server.toml"), site.path("web/link.js")).unwrap();
    site.serve(&[&["--web", "web"], flags].concat()).await
}

async fn get(server: &Server, path: &str, headers: &[&str]) -> Answer {
    send(server.address, &format!("GET {path}"), headers, &[]).await
}

async fn start(server: &Server, request: StartRequest, headers: &[&str]) -> Answer {
    call(server.address, "GameService/Start", request, headers).await
}

#[tokio::test]
async fn every_link_gives_the_page_with_its_policy_and_needs_no_password() {
    let server = with_a_page(&["--password", "sesame"]).await;
    for path in [
        "/",
        "/?from=a-friend",
        "/room/ABCDE",
        "/room/%3Cscript%3E/",
        "/replay/17",
        "/ladder",
        "/player",
    ] {
        let page = get(&server, path, &[]).await;
        assert_eq!((page.status, page.text().as_str()), (200, "index.html"), "{path}");
        assert_eq!(page.header("cache-control"), Some("no-cache"));
        assert_says(page.header("content-security-policy").unwrap(), "default-src 'none'");
    }
    let head = send(server.address, "HEAD /", &[], &[]).await;
    assert_eq!((head.header("content-length"), head.body.len()), (Some("10"), 0));
    assert_eq!(send(server.address, "POST /", &[], &[]).await.status, 405);
}

#[tokio::test]
async fn a_file_comes_in_the_smallest_form_that_the_browser_takes_and_is_cached() {
    let server = with_a_page(&[]).await;
    for (accepted, encoding, file) in [
        ("gzip, deflate, br", Some("br"), "app-1.wasm.br"),
        ("GZIP;q=0.5, br;q=0", Some("gzip"), "app-1.wasm.gz"),
        ("identity", None, "app-1.wasm"),
    ] {
        let answer = get(&server, "/app-1.wasm", &[&format!("accept-encoding: {accepted}")]).await;
        assert_eq!((answer.header("content-encoding"), answer.text().as_str()), (encoding, file));
        assert_eq!(answer.header("content-type"), Some("application/wasm"));
        assert_says(answer.header("cache-control").unwrap(), "immutable");
    }
}

#[tokio::test]
async fn no_path_leaves_the_web_folder() {
    let server = with_a_page(&[]).await;
    for path in [
        "/../server.toml",
        "/%2e%2e/server.toml",
        "/..%2fscores.db",
        "/link.js",
        "/.hidden",
        "/deep/file.js",
        "/room/../../server.toml",
    ] {
        assert_eq!(get(&server, path, &[]).await.status, 404, "{path}");
    }
}

#[cfg(not(feature = "page"))]
#[tokio::test]
async fn without_the_page_a_link_says_how_to_get_it() {
    let server = Server::start("").await;
    for path in ["/", "/room/ABCDE"] {
        assert_says(&get(&server, path, &[]).await.text(), "cargo run --features page");
    }
}

#[cfg(feature = "page")]
#[tokio::test]
async fn the_embedded_page_has_every_file_that_it_names() {
    let server = Server::start("").await;
    let index = get(&server, "/", &[]).await.text();
    let index = index.replace(&format!("http://{}", server.address), "");
    assert!(!index.contains('@'), "a placeholder is left in {index}");
    let paths: Vec<_> = index.split('"').filter(|value| value.starts_with('/')).collect();
    for extension in [".wasm", ".js", ".ttf", ".ftl", ".png"] {
        assert!(paths.iter().any(|path| path.ends_with(extension)), "{extension}");
    }
    for path in paths {
        assert_eq!(get(&server, path, &[]).await.status, 200, "{path}");
        for encoding in ["gzip", "br"] {
            let file = get(&server, path, &[&format!("accept-encoding: {encoding}")]).await;
            assert_eq!(file.header("content-encoding"), Some(encoding), "{path}");
        }
    }
}

#[tokio::test]
async fn a_wrong_folder_is_named() {
    let server = Server::start("").await;
    server.site.run(&["--web", "missing"]).await.fails_with(&["missing"]);
    server.site.write("empty/readme.txt", "");
    server.site.run(&["--web", "empty"]).await.fails_with(&["empty", "index.html"]);
    server.site.run(&["--announce", "Ann's"]).await.fails_with(&["--listen 0.0.0.0"]);
}

#[tokio::test]
async fn grpc_web_shares_the_games_the_password_and_the_limits() {
    let server = Site::new("limits.games = 1").serve(&["--password", "sesame"]).await;
    let status =
        |answer: Answer| answer.header("grpc-status").map(|code| Code::from_bytes(code.as_bytes()));
    assert_eq!(status(start(&server, classic("Ann"), &[]).await), Some(Code::Unauthenticated));

    let allowed = ["authorization: Bearer sesame"];
    let answer = start(&server, classic("Ann"), &allowed).await;
    let length = u32::from_be_bytes(answer.body[1..5].try_into().unwrap()) as usize;
    assert_eq!(StartResponse::decode(&answer.body[5..][..length]).unwrap().token.len(), 26);
    assert_says(&answer.text(), "grpc-status:0");
    assert_eq!(
        status(start(&server, classic("Bo"), &allowed).await),
        Some(Code::ResourceExhausted)
    );
}

#[tokio::test]
async fn the_page_of_another_site_starts_no_game() {
    let server = Server::start("").await;
    assert_eq!(start(&server, classic("Ann"), &["origin: http://example.org"]).await.status, 403);
    assert_eq!(server.metric("games").await, 0);
    let own = format!("origin: http://{}", server.address);
    assert_eq!(start(&server, classic("Ann"), &[&own]).await.status, 200);
    assert_eq!(server.metric("games").await, 1);
}
