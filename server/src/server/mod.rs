//! Puts the parts together, and runs them.

mod actions;
mod args;
mod chores;
mod guests;
mod node;
mod shutdown;
mod spool;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use futures_util::{FutureExt, future::BoxFuture, stream::BoxStream};
use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use self::{
    args::ServeArgs,
    guests::{Guests, Inviter},
};
use self::{
    chores::{follow_maps, reload, report_health, sweep},
    guests::Invitations,
    shutdown::Shutdown,
};
pub(crate) use self::{node::own_address, spool::waiting_file};
use crate::{
    api::{self, Access, Announcements, Connections, Nodes, Router, Services, Site, Tls, Workers},
    ladder::LadderRunner,
    limits::Limits,
    lobby::{Lobby, Orphans, Visitors},
    matches::{self, RoomSettings},
    metrics::Metrics,
    records::{self, Records, Replays, Writer},
    store::{Database, Location, OpenPurpose, Spool, Store},
    thread::Thread,
};

/// What a server offers beyond playing. Which parts are set depends on the program that runs it.
#[derive(Default)]
pub(crate) struct Hosting {
    pub tls: Option<Arc<Tls>>,
    pub access: Access,
    pub site: Site,
    pub invitations: Option<Invitations>,
    pub metrics: Option<TcpListener>,
    /// Each item asks for the certificate and the maps to be read again.
    pub reloads: Option<BoxStream<'static, ()>>,
    /// Makes the server the port of a tournament.
    pub visitors: Option<Arc<Visitors>>,
}

/// A server whose config, maps and database have been checked, and that is ready to serve.
pub struct Server {
    context: Arc<matches::Context>,
    limits: Arc<Limits>,
    lobby: Arc<Lobby>,
    store: Store,
    writer: Writer,
    spool: Option<Spool>,
    /// `None` unless this process is a node.
    nodes: Option<Arc<Nodes>>,
    /// The id of the owner's last action before this server started.
    last_action: i64,
}

impl Server {
    /// Reads the config and the maps, and creates or migrates the database.
    ///
    /// # Errors
    /// Fails if a file can't be used. The error names the file, and the file is left unchanged.
    // The future is boxed for the reason that `running` gives.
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
        let (cluster, nodes) = node::join(&store, process, address, &config).await?;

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

    /// Prepares the server for a tournament's gRPC bots of these names. They play as fast as they can,
    /// so no per-address limit applies to them.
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
    /// Fails if the last results or checkpoints could be stored neither in the database nor in the spool.
    pub async fn serve(
        self,
        listener: TcpListener,
        guests: Guests,
        shutdown: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let hosting = Hosting {
            access: Access { by_address_only: true, ..Access::default() },
            site: guests.site,
            invitations: Some(guests.invitations),
            ..Hosting::default()
        };
        self.host(listener, hosting, shutdown).await
    }

    pub(crate) async fn host(
        self,
        listener: TcpListener,
        hosting: Hosting,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let stopping = CancellationToken::new();
        let mut running = self.running(listener, hosting, stopping.clone());
        tokio::select! {
            outcome = &mut running => return outcome,
            () = stop => stopping.cancel(),
        }
        running.await
    }

    /// A future that is not boxed is compiled by the crate that awaits it, with all that it
    /// calls. The launcher would then build the whole server again, and unoptimised.
    #[inline(never)]
    fn running(
        self,
        listener: TcpListener,
        hosting: Hosting,
        stop: CancellationToken,
    ) -> BoxFuture<'static, anyhow::Result<()>> {
        Box::pin(self.run(listener, hosting, stop))
    }

    async fn run(
        self,
        listener: TcpListener,
        hosting: Hosting,
        stop: CancellationToken,
    ) -> anyhow::Result<()> {
        let Self { context, limits, lobby, store, writer, spool, nodes, last_action } = self;
        let matches::Context { cluster, config, records, rulebook, metrics } = &*context;
        let announcements = Arc::new(Announcements::default());
        let node = nodes.is_some().then(|| cluster.id());
        let replays = Arc::new(Replays::new(lobby.database.clone(), node, &config.limits));
        let attendance = TaskTracker::new();
        let organise =
            |ladder| LadderRunner::new(ladder, context.clone(), store.clone(), limits.exempt());
        let organiser = config.ladder.clone().map(organise).transpose();
        let organiser = organiser?;
        let services = Services {
            ladder: organiser.as_ref().map(|organiser| organiser.ladder.clone()),
            announcements: announcements.clone(),
            lobby: lobby.clone(),
            nodes: nodes.clone(),
            visitors: hosting.visitors,
            replays: replays.clone(),
            attendance: attendance.clone(),
        };
        let (router, health) = Router::new(services, hosting.site, &hosting.access).await?;
        let connections = Connections::new(router, limits.clone(), hosting.tls.clone(), config);
        let no_threads = "The server's threads can't be started";
        let workers = Workers::start().context(no_threads)?;
        // Rooms tick on the current thread, so everything that may take long runs on another.
        let chores = Thread::start("chores".into()).context(no_threads)?;
        let ladder = organiser.map(LadderRunner::start).transpose().context(no_threads)?;

        let mut tasks = JoinSet::new();
        let mut spawn = |task: BoxFuture<'static, ()>| _ = tasks.spawn_on(task, &chores.runtime);
        let (writing, writer_stop) = writer.start();
        spawn(writing.boxed());
        spawn(records::prune_forever(store.clone(), config.storage.clone()).boxed());
        let follower = actions::Follower {
            store: store.clone(),
            replays: replays.clone(),
            limits: limits.clone(),
            announcements,
        };
        spawn(follower.follow(last_action).boxed());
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
            () = stop.cancelled() => None,
            ended = tasks.join_next() => ended.and_then(Result::err),
        };

        stop.cancel();
        if let Some(nodes) = &nodes {
            nodes.stop_forwarding();
        }
        drop(ladder);
        // Connections are still taken while the games are stored, so that health can be asked.
        let shutdown = Shutdown::begin(&health, &lobby, records).await;
        let stored = tokio::select! {
            () = accepting => Ok(()),
            stored = shutdown.store_everything() => stored,
        };
        tokio::join!(
            shutdown.give_up_lease(nodes.as_deref()),
            shutdown.see_clients_off(&attendance, &connections, &limits)
        );
        drop(workers);
        let stored = shutdown.finish(stored, writer_stop, spool, tasks, &store).await;
        ensure!(failure.is_none(), "The server stopped because one of its tasks failed.");
        stored
    }
}
