//! A server whose ladder has a built-in bot and an HTTP one.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use crate::host::Host;

/// The bodies of a bot's `POST /move`s.
pub type Requests = Arc<Mutex<Vec<String>>>;

/// An HTTP bot that fails on turn 1, and otherwise goes left with a shout.
fn http_bot() -> (String, Requests) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, requests) =
        (format!("http://{}", listener.local_addr().unwrap()), Requests::default());
    let kept = requests.clone();
    thread::spawn(move || listener.incoming().flatten().for_each(|call| _ = answer(&call, &kept)));
    (url, requests)
}

fn answer(mut call: &TcpStream, requests: &Requests) -> Option<()> {
    let mut reader = BufReader::new(call);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).ok()?;
    let status = if body.contains(r#""turn":1,"#) { "500 Broken" } else { "200 OK" };
    if head.first()?.contains("/move") {
        requests.lock().unwrap().push(body);
    }
    let reply = r#"{"move":"left","shout":"<b>Port</b> helm"}"#;
    write!(call, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n{reply}").ok()
}

/// Its matches are short, since the HTTP bot soon leaves the field.
pub fn host_with_a_ladder() -> (Host, Requests) {
    let (url, requests) = http_bot();
    let bots = format!("{{ Ann = 'hard', Bo = '{url}' }}");
    let pace = "turn_seconds = 0.01, matches_per_hour = 3600, background_matches = 0";
    let config = format!("ladder = {{ {pace}, bots = {bots} }}");
    (Host::with(&config, &[]), requests)
}
