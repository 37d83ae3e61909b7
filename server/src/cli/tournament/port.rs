//! The port on which gRPC bots join a tournament. An ordinary server with a temporary database
//! listens on it.

use std::sync::Arc;

use anyhow::Context;
use futures_util::FutureExt;
use tempfile::TempDir;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::{plan::Plan, say};
use crate::{
    ServeArgs, Server, api, entrant::Program, lobby::Visitors, referee::room_settings,
    server::Hosting,
};

pub struct Port {
    /// The connected gRPC bots. Each game reserves the bots that it needs from here.
    pub visitors: Arc<Visitors>,
    stop: CancellationToken,
    serving: JoinHandle<anyhow::Result<()>>,
    /// Holds the database, and is deleted when the port is dropped.
    _folder: TempDir,
}

impl Port {
    /// Starts the server. Returns `None` if the tournament has no gRPC entrant.
    pub async fn open(plan: &Plan) -> anyhow::Result<Option<Self>> {
        let remote =
            plan.entrants.iter().filter(|entrant| matches!(entrant.program, Program::Grpc));
        let names: Vec<_> = remote.map(|entrant| entrant.name.clone()).collect();
        if names.is_empty() {
            return Ok(None);
        }
        let listener = api::listen(plan.args.listen)?;
        let folder = tempfile::tempdir().context("No temporary folder can be made")?;
        let database = Some(folder.path().join("tournament.db"));
        let server = Server::open(ServeArgs { database, ..ServeArgs::default() }).await?;
        say(format!("Waiting on {} for {}.", listener.local_addr()?, names.join(", ")));

        let settings = room_settings(&plan.setup, plan.timeout, &plan.rooms.config)?;
        let visitors = server.admit_visitors(names, settings);
        let hosting = Hosting { visitors: Some(visitors.clone()), ..Hosting::default() };
        let stop = CancellationToken::new();
        let serving =
            tokio::spawn(server.host(listener, hosting, stop.clone().cancelled_owned().boxed()));
        Ok(Some(Self { visitors, stop, serving, _folder: folder }))
    }

    /// Tells the bots that the tournament is over, and stops the server.
    pub async fn close(self) {
        self.visitors.dismiss();
        self.stop.cancel();
        // The error is ignored: a server fails only if it can't store its games, and this database
        // is about to be deleted.
        let _ = self.serving.await;
    }
}
