//! A PostgreSQL of one test's own, which the test may stop or freeze.

use std::{
    fs::{self, File},
    net::TcpListener,
    os::unix::{fs::chown, process::CommandExt},
    path::PathBuf,
    process::{Child, Command},
};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{eventually, poll};

/// PostgreSQL refuses to run as root, whose tests run it as this user and group.
const NOBODY: u32 = 65534;

/// Below the ports of outgoing connections, so that none takes it while its program is stopped.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(20_000..30_000));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub struct Cluster {
    folder: TempDir,
    port: u16,
    running: Option<Child>,
}

impl Cluster {
    pub const PASSWORD: &str = "open-sesame";

    pub async fn start() -> Self {
        let mut cluster =
            Self { folder: TempDir::new().unwrap(), port: free_port(), running: None };
        let password = cluster.folder.path().join("password");
        fs::write(&password, Self::PASSWORD).unwrap();
        if geteuid().is_root() {
            for path in [cluster.folder.path(), &password] {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        let flags = "-D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-sync";
        let made = cluster.command("initdb").args(flags.split(' ')).status();
        assert!(made.expect("PostgreSQL is installed").success(), "{}", cluster.log());
        cluster.resume().await;
        cluster
    }

    /// Of the database `postgres`, as the superuser.
    pub fn url(&self) -> String {
        format!("postgres://postgres:{}@127.0.0.1:{}/postgres", Self::PASSWORD, self.port)
    }

    /// Ends every session, as a host's restart does.
    pub async fn stop(&mut self) {
        self.end(Signal::INT).await;
    }

    /// Ends it without a checkpoint, so that it must recover from its log.
    pub async fn crash(&mut self) {
        self.end(Signal::QUIT).await;
    }

    /// Starts it after a stop, and waits until it takes connections.
    pub async fn resume(&mut self) {
        let flags = format!("-D data -h 127.0.0.1 -p {} -c unix_socket_directories= -F", self.port);
        self.running = Some(self.command("postgres").args(flags.split(' ')).spawn().unwrap());
        eventually(async || {
            let ended = self.running.as_mut().unwrap().try_wait().unwrap();
            assert!(ended.is_none(), "{}", self.log());
            PgConnection::connect(&self.url()).await.is_ok()
        })
        .await;
    }

    pub async fn restart(&mut self) {
        self.stop().await;
        self.resume().await;
    }

    /// Its sockets stay open, and nothing answers on them.
    pub fn freeze(&self) {
        self.signal_all(Signal::STOP);
    }

    pub fn thaw(&self) {
        self.signal_all(Signal::CONT);
    }

    async fn end(&mut self, signal: Signal) {
        let mut child = self.running.take().unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        poll(async || child.try_wait().unwrap()).await;
    }

    /// Each of its processes leads a group of its own, so they are found by their parent.
    fn signal_all(&self, signal: Signal) {
        let Some(parent) = &self.running else { return };
        let _ = kill_process(Pid::from_child(parent), signal);
        let mark = format!("\nPPid:\t{}\n", parent.id());
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            if fs::read_to_string(entry.path().join("status"))
                .is_ok_and(|text| text.contains(&mark))
                && let Some(pid) = entry.file_name().to_str().and_then(|pid| pid.parse().ok())
            {
                let _ = kill_process(Pid::from_raw(pid).unwrap(), signal);
            }
        }
    }

    fn command(&self, program: &str) -> Command {
        // Debian keeps these programs off the path.
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let installed = versions.map(|version| version.path().join("bin").join(program));
        let path = installed.filter(|path| path.exists()).max().unwrap_or(PathBuf::from(program));
        let log = self.folder.path().join("log");
        let log = File::options().create(true).append(true).open(log).unwrap();
        let mut command = Command::new(path);
        command.current_dir(self.folder.path()).env("LC_ALL", "C");
        command.stdout(log.try_clone().unwrap()).stderr(log);
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.thaw();
        if let Some(mut child) = self.running.take() {
            let _ = kill_process(Pid::from_child(&child), Signal::QUIT);
            let _ = child.wait();
        }
    }
}
