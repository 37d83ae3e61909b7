//! Replaces the PostgreSQL back end in a build without it. These types are empty enums, so their
//! methods can never be called.

use std::fmt;

use super::{
    database::{Result, Store},
    driver::{Query, QueryOutput},
    location::OpenPurpose,
    value::Value,
};

#[derive(Clone)]
pub enum Url {}

impl Url {
    pub fn parse(_: &str) -> anyhow::Result<Self> {
        anyhow::bail!(
            "This program was built without PostgreSQL; build it with the feature `postgres`."
        )
    }

    pub async fn open(&self, _: OpenPurpose) -> anyhow::Result<Store> {
        match *self {}
    }
}

impl fmt::Display for Url {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

#[derive(Clone)]
pub enum ConnectionPool {}

impl ConnectionPool {
    pub async fn session(&self) -> Result<Session> {
        match *self {}
    }

    pub async fn begin(&self, _: &'static str) -> Result<Session> {
        match *self {}
    }

    pub async fn close(&self) {}
}

pub enum Session {}

impl Session {
    pub async fn run(&mut self, _: Query) -> Result<QueryOutput> {
        match *self {}
    }

    pub async fn copy_in(&mut self, _: &str, _: Vec<Vec<Value>>) -> Result<()> {
        match *self {}
    }

    pub async fn commit(self) -> Result<()> {
        match self {}
    }
}
