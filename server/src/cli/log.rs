//! The `log` command, which prints the audit log of the owner's commands.

use std::io::{self, Write};

use anyhow::Context;

use super::text::{in_json, in_terminal, time};
use crate::store::{Location, LoggedAction, Store};

pub async fn run(database: &Location) -> anyhow::Result<()> {
    let store = Store::open_to_query(database).await?;
    let actions = store.actions_after(0).await;
    store.close().await;
    for LoggedAction { done_at, done_by, json, .. } in actions.context("The log can't be read")? {
        let user = if done_by.is_empty() { "-".into() } else { in_terminal(&done_by) };
        writeln!(io::stdout(), "{}  {user}  {}", time(done_at), in_json(&json))?;
    }
    Ok(())
}
