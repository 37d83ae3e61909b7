//! The `maps` command, which lists the maps that players have shared, or removes one.

use std::io::{self, BufWriter, Write};

use anyhow::Context;
use clap::Subcommand;

use super::text::{in_terminal, time};
use crate::{
    identity::Tag,
    store::{SharedMap, Store},
};

#[derive(Subcommand)]
pub enum MapsCommand {
    /// Lists the shared maps, with each author's key and address as `bans add` takes them
    List,
    /// Removes a map with its results. Nobody can share that map again
    Remove {
        /// The map's id, or its link
        id: String,
    },
}

pub async fn run(command: MapsCommand, store: &Store) -> anyhow::Result<()> {
    match command {
        MapsCommand::List => list(store).await,
        MapsCommand::Remove { id } => {
            let id = id.trim().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
            let title = store.remove_shared_map(id).await.context("The map can't be removed")?;
            let title = title.with_context(|| format!("No shared map has the id {id:?}."))?;
            Ok(writeln!(io::stdout(), "Removed map {id}: {title:?}, with its results.")?)
        }
    }
}

/// The title comes last on each line, so that its width can't misalign another column.
async fn list(store: &Store) -> anyhow::Result<()> {
    let maps = store.all_shared_maps().await.context("The maps can't be read")?;
    if maps.is_empty() {
        writeln!(io::stderr(), "No map has been shared.")?;
    }
    let mut out = BufWriter::new(io::stdout());
    for SharedMap { id, title, key, address_tag, is_listed, plays, used_at } in maps {
        let state = if is_listed { "listed" } else { "unlisted" };
        let (used, key, title) = (time(used_at), Tag::from(key), in_terminal(&title));
        let address = address_tag.as_deref().unwrap_or("-");
        writeln!(
            out,
            "{id}  {used}  {state:8}  {plays:5} plays  key {key}  address {address:12}  {title}"
        )?;
    }
    Ok(out.flush()?)
}
