//! The server process under load, and what Linux and its metrics tell of it.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::sleep,
};

use crate::grpc::{BYTES_RECEIVED, BYTES_SENT};

/// `/proc` counts CPU time in hundredths of a second.
const MICROS_IN_A_CLOCK_TICK: f64 = 10_000.0;

pub struct Server {
    pub address: SocketAddr,
    metrics: SocketAddr,
    process: Process,
    pub folder: Folder,
    /// How long the program took until it listened.
    pub start_time: Duration,
}

/// A server's files, which go when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Result<Self> {
        // Under `target`, as the system's temporary folder may be in memory and spare the disk.
        Ok(Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?))
    }

    pub fn database(&self) -> PathBuf {
        self.0.path().join("load.db")
    }

    pub fn maps(&self) -> PathBuf {
        self.0.path().join("maps")
    }

    /// The size of the database with its write-ahead log.
    pub fn database_mib(&self) -> f64 {
        let size = |name| fs::metadata(self.0.path().join(name)).map_or(0, |file| file.len());
        (size("load.db") + size("load.db-wal")) as f64 / f64::from(1 << 20)
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Running totals at one moment.
pub struct Sample {
    pub at: Instant,
    pub server: Cpu,
    pub client: Cpu,
    pub rss_kib: f64,
    pub bytes_in: f64,
    pub bytes_out: f64,
}

pub struct Cpu {
    pub total_us: f64,
    pub system_us: f64,
}

impl Server {
    /// Returns once the server has settled, so that a sample shows it idle.
    pub async fn start(program: &Path, config: &str) -> Result<Self> {
        Self::start_in(Folder::new()?, program, config).await
    }

    /// Serves the folder's database, and its maps if it has any.
    pub async fn start_in(folder: Folder, program: &Path, config: &str) -> Result<Self> {
        Self::start_on(folder, program, config, None).await
    }

    /// With a URL it serves from PostgreSQL.
    pub async fn start_on(
        folder: Folder,
        program: &Path,
        config: &str,
        url: Option<&str>,
    ) -> Result<Self> {
        let config_file = folder.0.path().join("load.toml");
        fs::write(&config_file, config)?;
        let mut command = Command::new(program);
        match url {
            Some(url) => command.env("SNAKEPIT_DATABASE_URL", url).env_remove("SNAKEPIT_DATABASE"),
            None => command.arg("--database").arg(folder.database()),
        };
        if folder.maps().exists() {
            command.arg("--stages").arg(folder.maps());
        }
        let spawned = Instant::now();
        let child = command
            .args(["--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--log-level", "warn"])
            .arg("--config")
            .arg(config_file)
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("{} can't be started", program.display()))?;
        let mut process = Process(child);
        let mut lines = BufReader::new(process.0.stdout.as_mut().context("No output")?).lines();
        let mut announced = |prefix: &str| -> Result<SocketAddr> {
            let line = lines.next().context("The server did not start")??;
            Ok(line.strip_prefix(prefix).with_context(|| format!("It said {line:?}"))?.parse()?)
        };
        let (metrics, address) = (announced("Metrics on ")?, announced("Listening on ")?);
        let start_time = spawned.elapsed();
        sleep(Duration::from_secs(1)).await;
        Ok(Self { address, metrics, process, folder, start_time })
    }

    /// Ends the process, and returns its files.
    pub fn kill(self) -> Folder {
        self.folder
    }

    pub fn sample(&self) -> Result<Sample> {
        Ok(Sample {
            at: Instant::now(),
            server: cpu(&self.process.0.id().to_string())?,
            client: cpu("self")?,
            rss_kib: self.status_kib("VmRSS:")?,
            bytes_in: BYTES_SENT.get() as f64,
            bytes_out: BYTES_RECEIVED.get() as f64,
        })
    }

    /// The most resident memory that the server has had.
    pub fn peak_mib(&self) -> Result<f64> {
        Ok(self.status_kib("VmHWM:")? / 1024.0)
    }

    fn status_kib(&self, label: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let value = status.lines().find_map(|line| line.strip_prefix(label));
        Ok(value.context("The server has exited")?.trim_end_matches("kB").trim().parse()?)
    }

    /// Each series by its name and labels, in the server's order.
    pub async fn metrics(&self) -> Result<Vec<(String, f64)>> {
        let mut socket = TcpStream::connect(self.metrics).await?;
        socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await?;
        let mut page = String::new();
        socket.read_to_string(&mut page).await?;
        let series = page.lines().filter(|line| line.starts_with("snakepit_")).map(|line| {
            let (name, value) = line.rsplit_once(' ').context("A metric has no value")?;
            Ok((name.to_owned(), value.parse()?))
        });
        series.collect()
    }
}

pub fn cpu(pid: &str) -> Result<Cpu> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let micros = |field: usize| -> Result<f64> {
        let ticks = after_name.split_whitespace().nth(field).context("/proc is unreadable")?;
        Ok(ticks.parse::<f64>()? * MICROS_IN_A_CLOCK_TICK)
    };
    let (user_us, system_us) = (micros(11)?, micros(12)?);
    Ok(Cpu { total_us: user_us + system_us, system_us })
}
