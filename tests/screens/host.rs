//! A real server in this process, behind a cable that a test can pull.

use std::{
    fs,
    net::SocketAddr,
    path::PathBuf,
    sync::Arc,
    thread::{self, JoinHandle},
};

use snakepit_server::{Guests, ServeArgs, Server};
use sqlx::{ConnectOptions, Executor, sqlite::SqliteConnectOptions};
use tempfile::TempDir;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    runtime::{Builder, Runtime},
    sync::{oneshot, watch},
};

use crate::{clock, real_server};

/// Lobbies wait for their host, and one slow enemy on a large map leaves a player in peace.
/// The clients' clock runs faster than the server's, so games are ranked at any pace.
const CONFIG: &str = "
games = { unrank_off_pace = false }
rooms = { gather_seconds = 600, wait_seconds = 600, countdown_seconds = 1, betting_seconds = 8 }
modes.bomber = { width = 41, height = 41, box_percent = 75, enemies = 1, enemy_speed = 2 }
";

#[derive(Clone, Copy, PartialEq)]
pub enum Cable {
    Plugged,
    /// Connections open and then nothing moves, as with a server that is suspended.
    Frozen,
    /// Connections close, as with a server that is killed.
    Pulled,
}

pub struct Host {
    pub address: SocketAddr,
    /// The player's folder of maps, which the launcher's server offers. It counts from the next start.
    pub own_maps: Option<PathBuf>,
    /// The server's thread keeps it until its last write.
    folder: Arc<TempDir>,
    cable: watch::Sender<(Cable, SocketAddr)>,
    server: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    _relay: oneshot::Sender<()>,
}

impl Host {
    pub fn start() -> Self {
        Self::with_stages(&[])
    }

    /// With no maps, Stages has its own.
    pub fn with_stages(maps: &[&str]) -> Self {
        Self::with("", maps)
    }

    /// `config` is added to the usual one.
    pub fn with(config: &str, maps: &[&str]) -> Self {
        let (runtime, listener, address) = listen();
        let (cable, state) = watch::channel((Cable::Pulled, address));
        let (_relay, dropped) = oneshot::channel();
        runtime.spawn(relay(listener, state));
        thread::spawn(move || runtime.block_on(dropped));
        let folder = Arc::new(TempDir::new().unwrap());
        fs::write(folder.path().join("config.toml"), [CONFIG, config].concat()).unwrap();
        for (number, map) in (1..).zip(maps) {
            fs::create_dir_all(folder.path().join("maps")).unwrap();
            fs::write(folder.path().join(format!("maps/{number}.txt")), map).unwrap();
        }
        let mut host = Self { address, own_maps: None, folder, cable, server: None, _relay };
        host.serve();
        host
    }

    /// Starts a server on the database.
    pub fn serve(&mut self) {
        let (database, config) =
            (Some(self.database()), Some(self.folder.path().join("config.toml")));
        let stages = Some(self.folder.path().join("maps")).filter(|maps| maps.exists());
        let args = ServeArgs { database, config, stages, web: None };
        let (guests, _) = Guests::new(None).unwrap();
        let (runtime, listener, address) = listen();
        let server = runtime.block_on(Server::open(args)).unwrap();
        self.own_maps.iter().for_each(|folder| server.add_own_maps(folder.clone()).unwrap());
        let (stop, stopped) = oneshot::channel();
        let folder = self.folder.clone();
        let serving = move || {
            runtime.block_on(server.serve(listener, guests, async { _ = stopped.await })).unwrap();
            drop(folder);
        };
        self.server = Some((stop, thread::spawn(serving)));
        real_server::set_frozen(false);
        self.cable.send_replace((Cable::Plugged, address));
    }

    /// Stops the server as Ctrl-C does.
    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.server.take() {
            drop(stop);
            clock::while_doing(|| thread.join().unwrap());
        }
        self.set_cable(Cable::Pulled);
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("snakepit.db")
    }

    pub fn sql(&self, statement: &str) {
        let database = SqliteConnectOptions::new().filename(self.database());
        runtime()
            .block_on(async {
                database.connect().await?.execute(sqlx::AssertSqlSafe(statement.to_owned())).await
            })
            .unwrap();
    }

    /// The stored results' names, each with the hash of its player key, oldest first.
    pub fn result_owners(&self) -> Vec<(String, String)> {
        let database = SqliteConnectOptions::new().filename(self.database());
        let query = sqlx::query_as("SELECT player_name, hex(key_hash) FROM results ORDER BY id");
        runtime().block_on(async { query.fetch_all(&mut database.connect().await?).await }).unwrap()
    }

    /// Puts twelve better results, old and sped up, above the only one.
    pub fn let_a_script_take_the_top(&self) {
        self.sql(
            "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 12)
             INSERT INTO results (match_id, seat, table_key, player_name, score, length, duration_ms,
                 ended_at, unranked, rank_told, best_told, pace, seats, bots, bot_strength)
             SELECT match_id, 50 + n, table_key, 'Script', 9000, 9, 1, 0, 0, 0, 0, 1,
                 seats, bots, bot_strength FROM results, copies",
        );
    }

    pub fn set_cable(&self, cable: Cable) {
        real_server::set_frozen(cable == Cable::Frozen);
        self.cable.send_modify(|state| state.0 = cable);
    }
}

pub fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

pub fn listen() -> (Runtime, TcpListener, SocketAddr) {
    let runtime = runtime();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    (runtime, listener, address)
}

async fn relay(listener: TcpListener, state: watch::Receiver<(Cable, SocketAddr)>) {
    while let Ok((mut client, _)) = listener.accept().await {
        let mut state = state.clone();
        tokio::spawn(async move {
            let (cable, server) = *state.borrow_and_update();
            if cable == Cable::Plugged {
                let mut server = TcpStream::connect(server).await.ok()?;
                client.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
                tokio::select! {
                    _ = copy_bidirectional(&mut client, &mut server) => return None,
                    _ = state.changed() => {}
                }
            }
            state.wait_for(|state| state.0 != Cable::Frozen).await.ok().map(drop)
        });
    }
}
