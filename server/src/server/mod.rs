//! Builds the server from its components, starts their tasks, and shuts them down.

mod actions;
mod args;
mod chores;
mod guests;
mod lan_address;
mod shutdown;
mod spool;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, anyhow, ensure};
use futures_util::{FutureExt, future::BoxFuture, stream::BoxStream};
use tokio::{net::TcpListener, sync::oneshot, task::JoinSet};
use tokio_util::task::TaskTracker;

pub use self::{
    args::ServeArgs,
    guests::{Guests, Inviter},
};
pub(crate) use self::{args::data_folder, lan_address::lan_address, spool::waiting_file};
use self::{
    chores::{follow_maps, reload, report_health, sweep, unless_damaged},
    guests::Invitations,
    shutdown::Shutdown,
};
use crate::{
    api::{self, Access, Announcements, Connections, Nodes, Router, Services, Site, Tls, Workers},
    cluster::Cluster,
    ladder::{Ladder, LadderRunner},
    limits::Limits,
    lobby::{Lobby, Orphans, Visitors},
    matches::{self, RoomSettings},
    metrics::Metrics,
    records::{self, Records, Replays, Writer},
    store::{Database, Location, OpenPurpose, Spool, Store},
    thread::Thread,
};

/// A server's optional features. `snakepit-server`, the launcher and a tournament each set different
/// fields.
#[derive(Default)]
pub(crate) struct Hosting {
    pub tls: Option<Arc<Tls>>,
    pub access: Access,
    pub site: Site,
    pub invitations: Option<Invitations>,
    pub metrics: Option<TcpListener>,
    /// Yields each time that the certificate and the maps should be reloaded.
    pub reloads: Option<BoxStream<'static, ()>>,
    /// The gRPC entrants, if this server exists only to let them join a tournament.
    pub visitors: Option<Arc<Visitors>>,
    /// What `WatchLadder` serves, on a server whose config has no ladder.
    pub ladder: Option<Arc<Ladder>>,
}

/// A server whose config, maps and database have been checked, and that is ready to serve.
pub struct Server {
    context: Arc<matches::Context>,
    limits: Arc<Limits>,
    lobby: Arc<Lobby>,
    store: Store,
    writer: Writer,
    spool: Option<Spool>,
    /// The connections to the other nodes, or `None` if this process is not a node.
    nodes: Option<Arc<Nodes>>,
    /// The id of the last entry in the log of the owner's actions when this server started.
    last_action: i64,
}

impl Server {
    /// Reads the config and the maps, and creates or migrates the database.
    ///
    /// # Errors
    /// Fails if a file can't be used. The error names the file, and the file is left unchanged.
    // The future is boxed to keep the launcher's build fast, as explained at `host`.
    #[inline(never)]
    pub fn open(args: ServeArgs) -> BoxFuture<'static, anyhow::Result<Self>> {
        Box::pin(
            async move { Self::open_at(&Location::File(args.database_path()?), &args, None).await },
        )
    }

    /// Like `open`, but uses `database` instead of the database in `args`. On PostgreSQL, `address` is
    /// where the other nodes reach this server.
    pub(crate) async fn open_at(
        database: &Location,
        args: &ServeArgs,
        address: Option<String>,
    ) -> anyhow::Result<Self> {
        let (config, rulebook) = args.read_rules()?;
        let store = Store::open_for(OpenPurpose::Serve, database).await?;
        let unreadable = || format!("The database {database} can't be read");
        rulebook.days.set_secret(store.daily_secret().await.with_context(unreadable)?);
        let last_action = store.last_action_id().await.with_context(unreadable)?;
        let bans = store.bans().await.with_context(unreadable)?;
        let process = (store.register_process())
            .with_context(|| format!("No lock file can be made beside {database}"))?;
        tracing::info!(database = database.to_string(), "Opened the database");
        let spool = spool::prepare(&store, database, args, &config).await?;
        // Only a process on PostgreSQL is a node.
        let (cluster, nodes) = match address.filter(|_| store.is_postgres()) {
            Some(address) => {
                let lease = config.nodes.lease_seconds.0;
                let nodes = Arc::new(Nodes::join(&store, process.id, address, lease).await?);
                (Arc::new(Cluster::of_node(process, nodes.membership())), Some(nodes))
            }
            None => (Arc::new(Cluster::alone(process)), None),
        };

        let metrics = Arc::new(Metrics::default());
        let limits = Limits::new(config.limits.clone(), metrics.clone());
        limits.set_secret(rulebook.days.secret_for("addresses"));
        limits.set_bans(bans.into_values());
        let (records, inbox) = Records::new(&config, metrics.clone());
        let writer = Writer::new(store.clone(), cluster.clone(), inbox, &config);
        let context = Arc::new(matches::Context { cluster, config, records, rulebook, metrics });
        let lobby = Lobby::new(context.clone(), Database::new(store.clone()));
        Ok(Self { context, limits, lobby, store, writer, spool, nodes, last_action })
    }

    /// Lets the gRPC bots with these names join a tournament. It also turns off the per-address limits,
    /// because the bots play as fast as they can.
    pub(crate) fn admit_visitors(
        &self,
        names: Vec<String>,
        settings: RoomSettings,
    ) -> Arc<Visitors> {
        self.limits.exempt_all();
        Arc::new(Visitors::new(self.lobby.clone(), names, settings))
    }

    /// Offers the maps in the player's own folder as courses. The folder need not exist yet.
    pub fn add_own_maps(&self, folder: PathBuf) -> anyhow::Result<()> {
        self.context.rulebook.courses.add_own_folder(folder)
    }

    /// Serves the launcher's window on `listener`, and the friends whom its player invites. When
    /// `shutdown` resolves, stores every game and returns within 5 s.
    ///
    /// # Errors
    /// Fails if the last results or checkpoints could be stored neither in the database nor in the spool,
    /// or if the database turns out to be damaged.
    pub async fn serve(
        self,
        listener: TcpListener,
        guests: Guests,
        shutdown: impl Future<Output = ()> + Send,
    ) -> anyhow::Result<()> {
        let hosting = Hosting {
            access: Access { by_address_only: true, ..Access::default() },
            site: guests.site,
            invitations: Some(guests.invitations),
            ..Hosting::default()
        };
        self.host(listener, hosting, shutdown.boxed()).await
    }

    /// Serves on `listener` until `stop` resolves, and then shuts down.
    // An unboxed future is compiled by the crate that awaits it, together with everything that it
    // calls. Without the box, the launcher would compile the whole server again, unoptimised.
    #[inline(never)]
    pub(crate) fn host<'a>(
        self,
        listener: TcpListener,
        hosting: Hosting,
        stop: BoxFuture<'a, ()>,
    ) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(self.run(listener, hosting, stop))
    }

    async fn run(
        self,
        listener: TcpListener,
        hosting: Hosting,
        stop: BoxFuture<'_, ()>,
    ) -> anyhow::Result<()> {
        let Self { context, limits, lobby, store, writer, spool, nodes, last_action } = self;
        let matches::Context { cluster, config, records, rulebook, metrics } = &*context;
        let announcements = Arc::new(Announcements::default());
        let node = nodes.is_some().then(|| cluster.id());
        let replays = Arc::new(Replays::new(lobby.database.clone(), node, &config.limits));
        let attendance = TaskTracker::new();
        let new_runner = |ladder| LadderRunner::new(ladder, &lobby, store.clone(), limits.exempt());
        let runner = config.ladder.clone().map(new_runner).transpose()?;
        let entrance = runner.as_ref().map(|runner| runner.entrance.clone());
        let services = Services {
            entrance: entrance.clone(),
            ladder: runner.as_ref().map(|runner| runner.ladder.clone()).or(hosting.ladder),
            announcements: announcements.clone(),
            lobby: lobby.clone(),
            nodes: nodes.clone(),
            visitors: hosting.visitors,
            replays: replays.clone(),
            attendance: attendance.clone(),
        };
        let site = hosting.site.with_tls(hosting.tls.is_some());
        let (router, health) = Router::new(services, site, &hosting.access).await?;
        let connections = Connections::new(router, limits.clone(), hosting.tls.clone(), config);
        let no_threads = "The server's threads can't be started";
        let workers = Workers::start().context(no_threads)?;
        // Rooms tick on the current thread. Background tasks get their own thread, so that they
        // can't delay a tick.
        let chores = Thread::start("chores".into()).context(no_threads)?;
        let ladder = runner.map(LadderRunner::start).transpose().context(no_threads)?;

        let mut tasks = JoinSet::new();
        let mut spawn = |task: BoxFuture<'static, ()>| _ = tasks.spawn_on(task, &chores.runtime);
        let (writing, writer_stop) = writer.start();
        spawn(writing.boxed());
        let (report_damage, mut damage) = oneshot::channel();
        let pruning =
            records::prune_forever(store.clone(), config.storage.clone(), limits.exempt());
        spawn(unless_damaged(store.clone(), pruning, report_damage).boxed());
        let follow = actions::follow(
            store.clone(),
            replays.clone(),
            limits.clone(),
            announcements,
            entrance,
            last_action,
        );
        spawn(follow.boxed());
        for orphans in [Orphans::SharedRooms, Orphans::ForgottenGames] {
            spawn(lobby.clone().adopt_forever(orphans, limits.exempt()).boxed());
        }
        if let Some(nodes) = nodes.clone() {
            spawn(nodes.keep_lease(lobby.clone(), records.clone(), health.clone()).boxed());
        }
        spawn(sweep(lobby.clone(), replays, limits.clone()).boxed());
        if rulebook.courses.folders().next().is_some() {
            spawn(follow_maps(rulebook.clone()).boxed());
        }
        if let Some(reloads) = hosting.reloads {
            spawn(reload(reloads, hosting.tls, rulebook.clone(), records.clone()).boxed());
        }
        if let Some(listener) = hosting.metrics {
            tasks.spawn(api::serve_metrics(listener, metrics.clone()));
        }

        let mut accepting = Box::pin(api::accept_all(listener, connections.clone(), &workers));
        let failure = tokio::select! {
            () = &mut accepting => None,
            () = guests::welcome(hosting.invitations, &connections, &workers) => None,
            () = report_health(&health, records) => None,
            () = stop => None,
            ended = tasks.join_next() => ended.and_then(Result::err),
        };

        if let Some(nodes) = &nodes {
            nodes.stop_forwarding();
        }
        drop(ladder);
        // Connections are still accepted while the games are stored, so that health checks get an
        // answer.
        let shutdown = Shutdown::begin(&health, &lobby, records).await;
        let stored = tokio::select! {
            () = accepting => Ok(()),
            stored = shutdown.store_everything() => stored,
        };
        tokio::join!(
            shutdown.give_up_lease(nodes.as_deref()),
            shutdown.disconnect_clients(&attendance, &connections, &limits)
        );
        drop(workers);
        let stored = shutdown.finish(stored, writer_stop, spool, tasks, &store).await;
        if let Ok(damage) = damage.try_recv() {
            return Err(match stored {
                Ok(()) => damage,
                Err(unstored) => anyhow!("{damage} {unstored:#}"),
            });
        }
        ensure!(failure.is_none(), "The server stopped because one of its tasks failed.");
        stored
    }
}
