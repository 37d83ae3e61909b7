//! Runs the program in a folder of its own.

use std::{
    env, fs,
    io::{BufRead, BufReader, Read},
    net::SocketAddr,
    ops::Deref,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tonic::transport::Endpoint;

use super::{
    Client, Cluster, assert_says, eventually, poll, scratch_database::ScratchDatabase, soon,
};

const DATABASE: &str = "scores.db";
const CONFIG: &str = "server.toml";

/// The server under test. The variable names another, such as a released one that writes fixtures.
pub fn program() -> String {
    env::var("SNAKEPIT_TEST_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_snakepit-server").into())
}

/// The working folder of one test's processes, with their database and config.
#[derive(Clone)]
pub struct Site(Arc<TempDir>, Option<Arc<ScratchDatabase>>);

impl Site {
    /// On the back end that the tester has chosen.
    pub fn new(config: &str) -> Self {
        Self::with(ScratchDatabase::if_chosen(), config)
    }

    /// For a test about the database's file.
    pub fn sqlite(config: &str) -> Self {
        Self::with(None, config)
    }

    pub fn on(cluster: &Cluster, config: &str) -> Self {
        Self::with(Some(ScratchDatabase::until_the_cluster_ends(&cluster.url())), config)
    }

    fn with(postgres: Option<ScratchDatabase>, config: &str) -> Self {
        let site = Self(Arc::new(TempDir::new().unwrap()), postgres.map(Arc::new));
        site.configure(config);
        site
    }

    /// Tests play as fast as they can, so their games are ranked at any pace, unless the config has
    /// a `[games]` table of its own.
    pub fn configure(&self, config: &str) {
        let config = if config.contains("[games]") {
            config.into()
        } else if config.contains("games.") {
            format!("games.unrank_off_pace = false\n{config}")
        } else {
            format!("{config}\n[games]\nunrank_off_pace = false")
        };
        self.write(CONFIG, config);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.path(DATABASE)
    }

    /// `None` on SQLite.
    pub fn url(&self) -> Option<&str> {
        self.1.as_ref().map(|database| database.url.as_str())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A program that sees none of the tester's own settings or data.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_clear().env("HOME", self.0.path()).envs([
            ("SNAKEPIT_LISTEN", "127.0.0.1:0"),
            ("SNAKEPIT_METRICS", "127.0.0.1:0"),
            ("SNAKEPIT_DATABASE", DATABASE),
            ("SNAKEPIT_CONFIG", CONFIG),
        ]);
        command.envs(self.url().map(|url| ("SNAKEPIT_DATABASE_URL", url)));
        command
    }

    pub async fn serve(&self, flags: &[&str]) -> Server {
        self.launch(self.command(&program()).args(flags)).await
    }

    /// Serves with its date shifted by Debian's libfaketime, to `@2030-01-31 12:00:00` or by `+1d`.
    pub async fn serve_at(&self, time: &str) -> Server {
        let library =
            format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", env::consts::ARCH);
        assert!(fs::exists(&library).unwrap(), "libfaketime is not installed");
        let faked = [("FAKETIME", time), ("FAKETIME_DONT_FAKE_MONOTONIC", "1"), ("TZ", "UTC")];
        self.launch(self.command(&program()).env("LD_PRELOAD", library).envs(faked)).await
    }

    pub async fn launch(&self, command: &mut Command) -> Server {
        let mut process = Process::spawn(command);
        let mut announced = async |prefix: &str| {
            poll(async || {
                assert!(process.child.try_wait().unwrap().is_none(), "the server did not start");
                let stdout = process.stdout.text();
                stdout.lines().find_map(|line| line.strip_prefix(prefix)?.parse().ok())
            })
            .await
        };
        let (metrics, address) = (announced("Metrics on ").await, announced("Listening on ").await);
        let client = Client::new(endpoint(address));
        Server { site: self.clone(), address, metrics, process, client }
    }

    /// Runs the program to its end.
    pub async fn run(&self, args: &[&str]) -> Outcome {
        Process::spawn(self.command(&program()).args(args)).wait().await
    }
}

fn endpoint(address: SocketAddr) -> Endpoint {
    Endpoint::from_shared(format!("http://{address}")).unwrap()
}

/// A running server, and one client of it.
pub struct Server {
    pub site: Site,
    pub address: SocketAddr,
    metrics: SocketAddr,
    process: Process,
    client: Client,
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Server {
    pub async fn start(config: &str) -> Self {
        Site::new(config).serve(&[]).await
    }

    pub fn endpoint(&self) -> Endpoint {
        endpoint(self.address)
    }

    /// Connections from another loopback address, of which Linux has many.
    #[cfg(target_os = "linux")]
    pub fn endpoint_from(&self, number: u8) -> Endpoint {
        self.endpoint().local_address(Some([127, 0, 0, number].into()))
    }

    #[cfg(target_os = "linux")]
    pub fn visitor(&self, number: u8) -> Client {
        Client::new(self.endpoint_from(number))
    }

    /// Sends a signal, and doesn't wait for what comes of it.
    pub fn send(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub async fn exit(mut self) -> Outcome {
        self.process.wait().await
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process.child)
    }

    pub fn log(&self) -> String {
        self.process.stderr.text()
    }

    /// It must end within 5 s of the signal.
    pub async fn signal(self, signal: Signal) -> Outcome {
        let asked = Instant::now();
        self.send(signal);
        let outcome = self.exit().await;
        assert!(asked.elapsed() < Duration::from_secs(5), "it took {:?}", asked.elapsed());
        outcome
    }

    /// Any signal but `KILL` must stop it cleanly. Gives the whole log.
    pub async fn stop(self, signal: Signal) -> String {
        let outcome = self.signal(signal).await;
        assert_eq!(outcome.code, (signal != Signal::KILL).then_some(0), "{outcome:?}");
        outcome.stderr
    }

    pub async fn restart(self, signal: Signal) -> Self {
        let site = self.site.clone();
        self.stop(signal).await;
        site.serve(&[]).await
    }

    /// The whole HTTP answer of the metrics port.
    pub async fn get(&self, path: &str) -> String {
        let mut socket = TcpStream::connect(self.metrics).await.unwrap();
        socket.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await.unwrap();
        let mut page = String::new();
        soon(socket.read_to_string(&mut page)).await.unwrap();
        page
    }

    pub async fn metric(&self, name: &str) -> u32 {
        let page = self.get("/metrics").await;
        let prefix = format!("snakepit_{name} ");
        let value = page.lines().find_map(|line| line.strip_prefix(&prefix));
        value.unwrap_or_else(|| panic!("{name} is not in {page}")).parse().unwrap()
    }

    #[track_caller]
    pub fn metric_reaches(&self, name: &str, value: u32) -> impl Future<Output = ()> {
        eventually(async move || self.metric(name).await == value)
    }
}

/// How a run of the program ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Gives what it printed.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// It must have failed with one line that holds each of the parts.
    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) {
        assert_eq!((self.code, self.stderr.lines().count()), (Some(1), 1), "{self:?}");
        for part in parts {
            assert_says(&self.stderr, part);
        }
    }
}

/// It never outlives its test, and a panic in it fails the test.
pub struct Process {
    child: Child,
    stdout: Tap,
    stderr: Tap,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = Tap::new(child.stdout.take().unwrap());
        let stderr = Tap::new(child.stderr.take().unwrap());
        Self { child, stdout, stderr }
    }

    pub fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// What it has written so far to standard output, and to standard error.
    pub fn printed(&self) -> (String, String) {
        (self.stdout.text(), self.stderr.text())
    }

    pub async fn wait(&mut self) -> Outcome {
        let code = poll(async || self.child.try_wait().unwrap()).await.code();
        Outcome { code, stdout: self.stdout.whole_text(), stderr: self.stderr.whole_text() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let log = self.stderr.whole_text();
        if thread::panicking() {
            eprintln!("The log of process {}:\n{log}", self.child.id());
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}

/// Collects what comes through a pipe, a line at a time.
struct Tap {
    text: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
}

impl Tap {
    fn new(pipe: impl Read + Send + 'static) -> Self {
        let text = Arc::<Mutex<String>>::default();
        let collected = text.clone();
        let reader = thread::spawn(move || {
            for line in BufReader::new(pipe).lines() {
                collected.lock().push_str(&(line.unwrap() + "\n"));
            }
        });
        Self { text, reader: Some(reader) }
    }

    fn text(&self) -> String {
        self.text.lock().clone()
    }

    /// Waits for the pipe to close.
    fn whole_text(&mut self) -> String {
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap();
        }
        self.text()
    }
}
