//! Deduplicates the maps in recordings, because they can be far larger than the rest of a recording.
//!
//! The maps are stored once, in the table `maps`. A recording's row holds only their hash and offset.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use serde_bytes::ByteBuf;
use snakepit_rules::maps_span;

use super::{
    database::Result,
    sql::{Transaction, sql},
};
use crate::secret::Hashed;

/// Maps below this size stay in the recording, because moving them would save too little.
const MIN_BYTES: usize = 256;

/// A recording or its first chunk, in the form in which it is written to a row.
pub struct WithoutMaps<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub maps_hash: Option<Hashed>,
    /// The offset in `bytes` at which the maps belong.
    pub maps_at: Option<i64>,
}

impl<'a> WithoutMaps<'a> {
    /// Wraps bytes that are stored unchanged.
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.into(), maps_hash: None, maps_at: None }
    }
}

/// Stores a recording's maps if they are new, and returns the recording without them.
pub async fn take_out<'a>(
    database: &mut Transaction,
    recording: &'a [u8],
) -> Result<WithoutMaps<'a>> {
    let Some(span) = maps_span(recording).filter(|span| span.len() >= MIN_BYTES) else {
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
        maps_hash: Some(hash),
        maps_at: Some(span.start as i64),
    })
}

/// A recording or a chunk, in the form in which it is read from its row joined with `maps`.
#[derive(Deserialize)]
pub struct RecordingRow {
    bytes: Option<ByteBuf>,
    maps: Option<ByteBuf>,
    maps_at: Option<i64>,
}

impl RecordingRow {
    /// Returns the bytes with the maps put back. If the maps are missing or wrong, the recording
    /// will fail its own checksum.
    pub fn into_bytes(self) -> Vec<u8> {
        let bytes = self.bytes.unwrap_or_default().into_vec();
        let halves = self.maps_at.and_then(|at| bytes.split_at_checked(at.try_into().ok()?));
        match self.maps.zip(halves) {
            Some((maps, (before, after))) => [before, &maps, after].concat(),
            None => bytes,
        }
    }

    pub fn read_bytes<'de, D: Deserializer<'de>>(row: D) -> std::result::Result<Vec<u8>, D::Error> {
        Self::deserialize(row).map(Self::into_bytes)
    }
}

/// Deletes the maps that no recording or checkpoint refers to any more.
pub async fn drop_unused(database: &mut Transaction) -> Result<()> {
    sql("DELETE FROM maps
         WHERE NOT EXISTS (SELECT 1 FROM recordings WHERE maps_hash = hash)
           AND NOT EXISTS (SELECT 1 FROM checkpoint_chunks WHERE maps_hash = hash)")
    .run(database)
    .await
}
