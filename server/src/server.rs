//! Puts the parts together, runs them, and stops them in order.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, anyhow, ensure};
use tokio::{
    net::TcpListener,
    task::JoinSet,
    time::{Instant, sleep, timeout_at},
};
use tokio_rustls::TlsAcceptor;

use crate::{
    config::Config,
    keeper::Keeper,
    metrics::Metrics,
    net::{self, Door, Gate, Workers},
    quota::{Quotas, Resource},
    rulebook::Rulebook,
    services::Services,
    store::Store,
};

const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// How long after the signal the last writes may take.
const WRITING_TIME: Duration = Duration::from_millis(3500);
/// How long the rooms get to tell their members, of whom a frozen one is never done.
const TELLING_TIME: Duration = Duration::from_secs(2);
/// How long the last messages get to reach their clients.
const FAREWELL_TIME: Duration = Duration::from_millis(300);

/// How a server is set up.
#[derive(Clone, Default, clap::Args)]
pub struct ServeArgs {
    /// The SQLite database [default: snakepit.db in the user's data folder]
    #[arg(long, env = "SNAKEPIT_DATABASE", value_name = "FILE", global = true)]
    pub database: Option<PathBuf>,
    /// A TOML file of limits, lobby times and tunables
    #[arg(long, env = "SNAKEPIT_CONFIG", value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// A folder of stage maps to play in place of the built-in ones
    #[arg(long, env = "SNAKEPIT_STAGES", value_name = "DIR", global = true)]
    pub stages: Option<PathBuf>,
}

impl ServeArgs {
    pub(crate) fn database_path(&self) -> anyhow::Result<PathBuf> {
        let default = || directories::ProjectDirs::from("", "", "snakepit");
        (self.database.clone())
            .or_else(|| Some(default()?.data_dir().join("snakepit.db")))
            .context("This user has no data folder; name a database with --database.")
    }

    pub(crate) fn read_rules(&self) -> anyhow::Result<(Config, Rulebook)> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let rulebook = Rulebook::new(&config, self.stages.as_deref())?;
        Ok((config, rulebook))
    }
}

/// What only a server for other machines needs.
#[derive(Default)]
pub(crate) struct Hosting {
    pub tls: Option<TlsAcceptor>,
    pub password: Option<String>,
    pub metrics: Option<TcpListener>,
}

/// A server whose config, maps and database have been checked.
pub struct Server {
    config: Config,
    rulebook: Rulebook,
    store: Store,
}

impl Server {
    /// Reads the config and the maps, and creates or migrates the database.
    ///
    /// # Errors
    /// Names the file that can't be used, which is left as it was.
    pub async fn open(args: ServeArgs) -> anyhow::Result<Self> {
        let (config, rulebook) = args.read_rules()?;
        let database = args.database_path()?;
        let store = Store::open(&database).await?;
        tracing::info!(?database, "Opened the database");
        Ok(Self { config, rulebook, store })
    }

    /// Serves until `shutdown` resolves, then stores every game and returns within 5 s.
    ///
    /// # Errors
    /// If the last results or checkpoints could not be stored.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        self.host(listener, Hosting::default(), shutdown).await
    }

    pub(crate) async fn host(
        self,
        listener: TcpListener,
        hosting: Hosting,
        shutdown: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let (config, metrics) = (Arc::new(self.config), Arc::new(Metrics::default()));
        let quotas = Quotas::new(config.limits.clone(), metrics.clone());
        let (keeper, writer) = Keeper::new(self.store, config.clone(), metrics.clone());
        let services = Services::new(keeper.clone(), self.rulebook);
        let gate = Gate::new(services.routes().await?, hosting.password.as_deref());
        let door = Door::new(gate, quotas.clone(), hosting.tls, &config.limits);
        let workers = Workers::start().context("The server's threads can't be started")?;

        let mut tasks = JoinSet::new();
        tasks.spawn(writer.run());
        tasks.spawn(keeper.clone().run_upkeep());
        tasks.spawn(sweep(services.clone(), quotas));
        if let Some(listener) = hosting.metrics {
            tasks.spawn(net::serve_metrics(listener, metrics.clone()));
        }
        let failure = tokio::select! {
            () = net::accept_all(listener, door, &workers) => None,
            () = shutdown => None,
            ended = tasks.join_next() => ended.and_then(Result::err),
        };

        tracing::info!("Shutting down");
        let deadline = Instant::now() + WRITING_TIME;
        keeper.stop_admitting();
        services.rooms.shut_down();
        let mut stored = store_everything(&keeper, deadline).await;
        services.attendance.close();
        let told_by = deadline.min(Instant::now() + TELLING_TIME);
        let _ = timeout_at(told_by, services.attendance.wait()).await;
        if metrics.in_use[Resource::Connection as usize].get() > 0 {
            sleep(FAREWELL_TIME).await;
        }
        drop(workers);
        // A game may have begun or been finished while the clients were told.
        if stored.is_ok() {
            stored = store_everything(&keeper, deadline + 2 * FAREWELL_TIME).await;
        }
        tasks.shutdown().await;
        let _ = timeout_at(deadline + 3 * FAREWELL_TIME, keeper.store.close()).await;
        ensure!(failure.is_none(), "The server stopped because one of its tasks failed.");
        stored
    }
}

async fn sweep(services: Arc<Services>, quotas: Arc<Quotas>) {
    loop {
        sleep(SWEEP_EVERY).await;
        services.sweep();
        quotas.sweep();
    }
}

async fn store_everything(keeper: &Keeper, deadline: Instant) -> anyhow::Result<()> {
    let mut cause = "The database is too slow.".to_owned();
    let attempts = async {
        while let Err(status) = keeper.flush(None).await {
            cause = status.message().into();
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout_at(deadline, attempts).await.map_err(|_| {
        let results = keeper.metrics.pending_results.get();
        anyhow!("The last checkpoints and {results} pending results were not stored. {cause}")
    })
}
