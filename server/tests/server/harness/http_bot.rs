//! An HTTP bot that a test scripts, down to the bytes of its replies.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};

#[derive(Clone, Debug)]
pub struct Call {
    /// Counts the bot's connections.
    pub connection: usize,
    /// Such as `POST /move`.
    pub line: String,
    pub headers: Vec<String>,
    pub body: String,
}

impl Call {
    pub fn is(&self, name: &str) -> bool {
        self.line.contains(&format!("/{name}"))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// A move toward food that is not deadly at once.
    pub fn sensible_move(&self) -> &'static str {
        let request = self.json();
        let xy =
            |point: &Value| (point["x"].as_i64().unwrap_or(0), point["y"].as_i64().unwrap_or(0));
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let (board, (x, y)) = (&request["board"], xy(&request["you"]["head"]));
        let bodies = list(&board["snakes"]).into_iter().flat_map(|snake| list(&snake["body"]));
        let taken: Vec<_> = bodies.map(|point| xy(&point)).collect();
        let side = 0..board["width"].as_i64().unwrap_or(0);
        let steps = [("up", x, y + 1), ("right", x + 1, y), ("down", x, y - 1), ("left", x - 1, y)];
        let safe = steps.into_iter().filter(|&(_, x, y)| {
            side.contains(&x) && side.contains(&y) && !taken.contains(&(x, y))
        });
        let nearest = safe.min_by_key(|&(_, x, y)| {
            list(&board["food"])
                .iter()
                .map(xy)
                .map(|food| (food.0 - x).abs() + (food.1 - y).abs())
                .min()
        });
        nearest.map_or("up", |(name, ..)| name)
    }

    /// A good reply to any of the calls.
    pub fn reply(&self) -> String {
        let shout = format!("turn {}\n", self.json()["turn"]);
        json!({"move": self.sensible_move(), "shout": shout, "color": "#123456"}).to_string()
    }
}

pub fn send(out: &mut dyn Write, status: &str, body: &str) -> io::Result<()> {
    let length = body.len();
    out.write_all(format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n{body}").as_bytes())
}

/// What a script returns to close the connection.
pub fn hang_up() -> io::Result<()> {
    Err(io::ErrorKind::ConnectionAborted.into())
}

pub trait Script: Fn(&Call, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static {}

impl<F: Fn(&Call, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static> Script for F {}

pub struct HttpBot {
    pub address: SocketAddr,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl HttpBot {
    pub fn sensible() -> Self {
        Self::sensible_at(0)
    }

    pub fn sensible_at(port: u16) -> Self {
        Self::listen(port, None, |call, out| send(out, "200 OK", &call.reply()))
    }

    pub fn start(script: impl Script) -> Self {
        Self::start_with(None, script)
    }

    pub fn start_with(tls: Option<Arc<ServerConfig>>, script: impl Script) -> Self {
        Self::listen(0, tls, script)
    }

    fn listen(port: u16, tls: Option<Arc<ServerConfig>>, script: impl Script) -> Self {
        let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
        let bot = Self { address: listener.local_addr().unwrap(), calls: Arc::default() };
        let (calls, script) = (bot.calls.clone(), Arc::new(script));
        thread::spawn(move || {
            for (number, socket) in listener.incoming().flatten().enumerate() {
                let (calls, script, tls) = (calls.clone(), script.clone(), tls.clone());
                thread::spawn(move || match tls.map(|tls| ServerConnection::new(tls).unwrap()) {
                    Some(tls) => serve(StreamOwned::new(tls, socket), number, &calls, &*script),
                    None => serve(socket, number, &calls, &*script),
                });
            }
        });
        bot
    }

    /// It keeps a connection open, and meanwhile accepts no other.
    pub fn with_one_thread(script: impl Script) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let bot = Self { address: listener.local_addr().unwrap(), calls: Arc::default() };
        let calls = bot.calls.clone();
        thread::spawn(move || {
            for (number, socket) in listener.incoming().flatten().enumerate() {
                let _ = serve(socket, number, &calls, &script);
            }
        });
        bot
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// As `--bot` takes it.
    pub fn named(&self, name: &str) -> String {
        format!("--bot={name}={}", self.url())
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().clone()
    }

    pub fn calls_of(&self, name: &str) -> Vec<Call> {
        self.calls.lock().iter().filter(|call| call.is(name)).cloned().collect()
    }
}

fn serve(
    socket: impl Read + Write,
    connection: usize,
    calls: &Mutex<Vec<Call>>,
    script: &impl Script,
) -> io::Result<()> {
    let mut socket = BufReader::new(socket);
    loop {
        let head = socket.by_ref().lines().map_while(Result::ok);
        let mut headers: Vec<_> = head.take_while(|line| !line.is_empty()).collect();
        let Some(line) =
            headers.first().and_then(|line| line.strip_suffix(" HTTP/1.1")).map(String::from)
        else {
            return Ok(());
        };
        headers.remove(0);
        let length =
            headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let mut body = String::new();
        socket.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body)?;
        let call = Call { connection, line, headers, body };
        calls.lock().push(call.clone());
        script(&call, socket.get_mut())?;
    }
}
