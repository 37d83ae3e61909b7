//! The preview that a messenger shows for a link.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::harness::{
    http::{exchange, send},
    *,
};

const INDEX: &str = include_str!("../../../client/web/index.html");

fn site_with_the_page() -> Site {
    let site = Site::new("");
    site.write("web/index.html", INDEX);
    site.write("web/index.html.gz", "compressed");
    site
}

fn image_url(page: &str) -> &str {
    let (_, rest) = page.split_once(r#"property="og:image" content=""#).unwrap();
    rest.split('"').next().unwrap()
}

async fn page_for_host(server: &Server, host: &str) -> String {
    let mut socket = TcpStream::connect(server.address).await.unwrap();
    let request = format!("GET / HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n\r\n");
    socket.write_all(request.as_bytes()).await.unwrap();
    let mut response = String::new();
    soon(socket.read_to_string(&mut response)).await.unwrap();
    response.split_once("\r\n\r\n").unwrap().1.into()
}

#[tokio::test]
async fn a_link_has_a_title_and_a_picture_with_an_absolute_url() {
    let server = site_with_the_page().serve(&["--web", "web"]).await;
    let address = server.address;
    let page = send(address, "GET /room/ABCDE", &["accept-encoding: gzip"], &[]).await;
    assert_eq!(page.header("content-encoding"), None);
    assert_says(&page.text(), r#"property="og:title""#);
    assert_eq!(image_url(&page.text()), format!("http://{address}/@PREVIEW@"));

    let proxied = send(address, "GET /", &["x-forwarded-proto: https"], &[]).await;
    assert_eq!(image_url(&proxied.text()), format!("https://{address}/@PREVIEW@"));
    for host in ["snake.example.org", "[::1]:7"] {
        let page = page_for_host(&server, host).await;
        assert_eq!(image_url(&page), format!("http://{host}/@PREVIEW@"));
    }
}

#[tokio::test]
async fn with_tls_the_pictures_url_is_https() {
    let site = site_with_the_page();
    let authority = tls::certify(&site, "ours");
    let server =
        site.serve(&["--web", "web", "--tls-cert", "ours.pem", "--tls-key", "ours.key"]).await;
    let socket = tls::connect(server.address, &authority).await;
    let page = exchange(socket, server.address, "GET /", &[], &[]).await;
    assert_eq!(image_url(&page.text()), format!("https://{}/@PREVIEW@", server.address));
}

#[tokio::test]
async fn a_host_header_that_is_no_host_name_never_reaches_the_page() {
    let server = site_with_the_page().serve(&["--web", "web"]).await;
    for host in [r#"a"><script>"#, "a'b", "a&quot;b", "user@a", "a/b", "", &"a".repeat(300)] {
        assert_eq!(page_for_host(&server, host).await, INDEX, "{host}");
    }
}
