//! Stores the maps that players share, and puts them into the setups that name them.

use snakepit_rules::{
    MapError, Setup, clean_map,
    open_option::{SHARED_MAP, SHARED_MAP_DIGITS, title_of},
};

use super::Records;
use crate::{
    config::StorageConfig,
    error::{Error, Result},
    limits::{JobLength, Peer},
    secret::Hashed,
    store::{Database, NewSharedMap, Sharing, Store},
};

/// Stores a map at the expense of `peer`, and returns its id, which follows from its clean form.
pub async fn share_map(
    database: &Database,
    text: String,
    key: Hashed,
    peer: &Peer,
    limits: &StorageConfig,
) -> Result<String> {
    peer.check_write_limit()?;
    let _memory = peer.reserve_memory(text.len())?;
    let clean = peer.run_job(JobLength::Short, move |_| {
        clean_map(text.as_bytes(), 0).map_err(|MapError { line, column, cause, .. }| {
            Error::UnplayableMap { line, column, problem: cause }
        })
    });
    let text = &clean.await?;
    peer.try_charge_write(Records::COMMIT_BYTES + text.len())?;
    let id = hex::encode(&Hashed::of(text).0[..SHARED_MAP_DIGITS / 2]);
    let map = NewSharedMap { id: &id, title: title_of(text), text, key, address: peer.tag() };
    match database.paid_by(peer).share_map(&map, limits).await? {
        Sharing::Stored => Ok(id),
        Sharing::RemovedByOwner => Err(Error::MapRemoved),
        Sharing::AddressIsFull => {
            Err(Error::TooManyOwnMaps { limit: limits.max_shared_maps_per_address })
        }
        Sharing::ServerIsFull => Err(Error::TooManySharedMaps { limit: limits.max_shared_maps }),
    }
}

/// Puts the shared map that a setup names into it. Any other setup stays as it is.
pub async fn fetch_shared_map(store: &Store, setup: &mut Setup) -> Result<()> {
    if let Some(id) = setup.options.get(SHARED_MAP) {
        let (text, _) = store.shared_map(id).await?.ok_or(Error::UnknownSharedMap)?;
        setup.maps = vec![text];
    }
    Ok(())
}
