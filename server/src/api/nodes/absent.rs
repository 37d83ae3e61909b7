//! Replaces this module in a build without PostgreSQL, where no process can be a node.

use std::{sync::Arc, time::Duration};

use futures_util::stream::BoxStream;
use http::{HeaderMap, Request, Response};
use snakepit_proto::v1::{PlayResponse, Refusal, services::Encoded};
use tokio::net::TcpStream;
use tonic::{body::Body, service::Routes};

use super::{Health, Services};
use crate::{
    cluster::membership::Membership,
    error::Error,
    limits::{Limits, Peer},
    lobby::Lobby,
    records::Records,
    store::Store,
};

type Responses<T> = BoxStream<'static, Result<T, Refusal>>;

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

    pub async fn accept(&self, _: TcpStream) -> Option<(TcpStream, Result<(), Error>)> {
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

    pub fn play<S>(self: Arc<Self>, _: &Services, _: S) -> Responses<PlayResponse> {
        match *self {}
    }

    pub async fn attend<S>(&self, _: &Services, _: S) -> Result<Responses<Encoded>, Refusal> {
        match *self {}
    }
}

pub fn client_of(_: &HeaderMap, limits: &Arc<Limits>) -> Peer {
    limits.exempt()
}
