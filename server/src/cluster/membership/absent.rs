//! Replaces the `membership` module in a build without PostgreSQL, where no process can be a node.

use crate::error::Result;

pub enum Membership {}

impl Membership {
    pub fn is_lease_in_doubt(&self) -> bool {
        match *self {}
    }

    pub fn is_leader(&self) -> bool {
        match *self {}
    }

    pub async fn is_alive(&self, _: i64) -> Result<bool> {
        match *self {}
    }
}
