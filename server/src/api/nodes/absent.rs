//! A stub that replaces the `nodes` module in a build without PostgreSQL, where no process can be a
//! node.

use std::{sync::Arc, time::Duration};

use http::{HeaderMap, Request, Response};
use snakepit_proto::v1::{PlayResponse, services::Encoded};
use tokio::net::TcpStream;
use tonic::{body::Body, service::Routes};

use super::{Health, Services, streams::Messages};
use crate::{
    cluster::membership::Membership,
    error::Result,
    limits::{Limits, Peer},
    lobby::Lobby,
    records::Records,
    store::Store,
};

pub enum Nodes {}

impl Nodes {
    pub async fn join(_: &Store, _: i64, _: String, _: Duration) -> anyhow::Result<Self> {
        anyhow::bail!("This program was built without PostgreSQL, so it can't be a node.")
    }

    pub fn membership(&self) -> Arc<Membership> {
        match *self {}
    }

    pub async fn keep_lease(self: Arc<Self>, _: Arc<Lobby>, _: Arc<Records>, _: Health) {}

    pub fn stop_forwarding(&self) {}

    pub async fn release_lease(&self) {}

    pub fn is_preface(&self, _: u8) -> bool {
        match *self {}
    }

    pub async fn accept(&self, _: TcpStream) -> Option<(TcpStream, Result<()>)> {
        match *self {}
    }

    pub async fn call(
        self: Arc<Self>,
        _: Arc<Services>,
        _: Routes,
        _: Peer,
        _: Request<Body>,
    ) -> Response<Body> {
        match *self {}
    }

    pub fn play<S>(self: Arc<Self>, _: &Services, _: S) -> Messages<PlayResponse> {
        match *self {}
    }

    pub async fn attend<S>(self: Arc<Self>, _: &Services, _: S) -> Result<Messages<Encoded>> {
        match *self {}
    }
}

pub fn client_of(_: &HeaderMap, limits: &Arc<Limits>) -> Peer {
    limits.exempt()
}
