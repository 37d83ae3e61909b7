//! The port on which gRPC bots join a tournament. It is an ordinary server on a temporary database.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, anyhow};
use tempfile::TempDir;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::{plan::Plan, say};
use crate::{
    ServeArgs, Server, api, entrant::Program, lobby::Visitors, referee::room_settings,
    server::Hosting,
};

pub struct Port {
    pub visitors: Arc<Visitors>,
    stop: CancellationToken,
    serving: JoinHandle<anyhow::Result<()>>,
    _folder: TempDir,
}

impl Port {
    /// Returns `None` if the tournament has no gRPC entrant.
    pub async fn open(plan: &Plan, address: SocketAddr) -> anyhow::Result<Option<Self>> {
        let remote =
            plan.entrants.iter().filter(|entrant| matches!(entrant.program, Program::Grpc));
        let names: Vec<_> = remote.map(|entrant| entrant.name.clone()).collect();
        if names.is_empty() {
            return Ok(None);
        }
        let listener = api::listen(address)?;
        let folder = tempfile::tempdir().context("No temporary folder can be made")?;
        let database = Some(folder.path().join("tournament.db"));
        let server = Server::open(ServeArgs { database, ..ServeArgs::default() }).await?;
        say(format!("Waiting on {} for {}.", listener.local_addr()?, names.join(", ")));

        let settings = room_settings(&plan.setup, plan.timeout, &plan.rooms.config)
            .map_err(|error| anyhow!(api::sentence(&error)))?;
        let visitors = server.admit_visitors(names, settings);
        let hosting = Hosting { visitors: Some(visitors.clone()), ..Hosting::default() };
        let stop = CancellationToken::new();
        let serving = tokio::spawn(server.host(listener, hosting, stop.clone().cancelled_owned()));
        Ok(Some(Self { visitors, stop, serving, _folder: folder }))
    }

    /// Tells the bots that the tournament is over, and stops the server.
    pub async fn close(self) {
        self.visitors.dismiss();
        self.stop.cancel();
        // The server could only fail to store something, and it has nothing to store.
        let _ = self.serving.await;
    }
}
