//! Stands for the PostgreSQL back end in a build without it. None of these types has a value.

use std::fmt;

use super::{
    database::{Result, Store},
    location::Purpose,
    sql::{Answer, Query},
};

#[derive(Clone)]
pub enum Url {}

impl Url {
    pub fn parse(_: &str) -> anyhow::Result<Self> {
        anyhow::bail!(
            "This program was built without PostgreSQL; build it with the feature `postgres`."
        )
    }

    pub async fn open(&self, _: Purpose) -> anyhow::Result<Store> {
        match *self {}
    }
}

impl fmt::Display for Url {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

#[derive(Clone)]
pub enum Pool {}

impl Pool {
    pub async fn run(&self, _: Query) -> Result<Answer> {
        match *self {}
    }

    pub async fn begin(&self, _: &'static str) -> Result<Transaction> {
        match *self {}
    }

    pub async fn close(&self) {}
}

pub enum Transaction {}

impl Transaction {
    pub async fn run(&mut self, _: Query) -> Result<Answer> {
        match *self {}
    }

    pub async fn commit(self) -> Result<()> {
        match self {}
    }
}
