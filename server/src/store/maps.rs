//! Stores the maps of recordings once, since they can be far larger than all the rest.

use std::borrow::Cow;

use snakepit_rules::maps_span;

use super::{
    database::Result,
    sql::{Transaction, sql},
    value::Row,
};
use crate::secret::Hashed;

/// Smaller maps would save less than their hash takes.
const LEAST_BYTES: usize = 256;

/// A recording, or the start of one, as its row holds it.
pub struct WithoutMaps<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub maps_hash: Option<Vec<u8>>,
    pub maps_at: Option<i64>,
}

impl<'a> WithoutMaps<'a> {
    /// Wraps bytes from which nothing is taken out.
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.into(), maps_hash: None, maps_at: None }
    }
}

/// Stores a recording's maps if they are new, and returns the recording without them.
pub async fn take_out<'a>(
    database: &mut Transaction,
    recording: &'a [u8],
) -> Result<WithoutMaps<'a>> {
    let Some(span) = maps_span(recording).filter(|span| span.len() >= LEAST_BYTES) else {
        return Ok(WithoutMaps::whole(recording));
    };
    let maps = &recording[span.clone()];
    let hash = Hashed::of(maps);
    let known = sql("SELECT EXISTS (SELECT 1 FROM maps WHERE hash = $1)");
    let known: bool = known.bind(hash).one(&mut *database).await?;
    if !known {
        let insert = sql("INSERT INTO maps (hash, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        insert.bind(hash).bind(maps).run(database).await?;
    }
    Ok(WithoutMaps {
        bytes: [&recording[..span.start], &recording[span.end..]].concat().into(),
        maps_hash: Some(hash.as_bytes().into()),
        maps_at: Some(span.start as i64),
    })
}

/// Makes a recording whole from a row's `maps` and `maps_at`. If they are missing or wrong, the
/// recording's own checksum tells.
pub fn put_back(mut recording: Vec<u8>, row: &Row) -> Result<Vec<u8>> {
    let maps: Option<Vec<u8>> = row.get("maps")?;
    let at = row.get::<Option<i64>>("maps_at")?.and_then(|at| usize::try_from(at).ok());
    if let (Some(maps), Some(at)) = (maps, at.filter(|&at| at <= recording.len())) {
        recording = [&recording[..at], &maps, &recording[at..]].concat();
    }
    Ok(recording)
}

pub async fn drop_unused(database: &mut Transaction) -> Result<()> {
    sql("DELETE FROM maps
         WHERE NOT EXISTS (SELECT 1 FROM recordings WHERE maps_hash = hash)
           AND NOT EXISTS (SELECT 1 FROM checkpoint_chunks WHERE maps_hash = hash)")
    .run(database)
    .await?;
    Ok(())
}
