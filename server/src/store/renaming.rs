//! Renames a player everywhere in a match, so that its replay agrees with its results.

use std::{borrow::Cow, collections::BTreeMap};

use snakepit_rules::{Seat, with_name};

use super::{
    database::Result,
    maps::{self, RecordingRow},
    sql::{Transaction, sql},
};

/// Renames a seat in a match's result, standings and recording. If the match is still being played,
/// the name is also kept in `renamed_seats`, so that the match's later writes use it.
///
/// To remove a result, call this first, because the match's row may be deleted with the result.
pub async fn rename(
    database: &mut Transaction,
    match_id: i64,
    seat: Seat,
    name: &str,
) -> Result<()> {
    for text in [
        "UPDATE results SET player_name = $3 WHERE match_id = $1 AND seat = $2",
        "UPDATE standings SET name = $3 WHERE match_id = $1 AND seat = $2",
        "INSERT INTO renamed_seats
         SELECT $1, $2, $3, room_id FROM matches JOIN checkpoints ON code = room_code
         WHERE matches.match_id = $1
         ON CONFLICT (match_id, seat) DO UPDATE SET name = $3",
    ] {
        sql(text).bind(match_id).bind(seat).bind(name).run(&mut *database).await?;
    }
    let stored = sql("SELECT recordings.bytes, maps_at, maps.bytes AS maps
         FROM recordings LEFT JOIN maps ON hash = maps_hash WHERE match_id = $1");
    let Some(row) = stored.bind(match_id).optional::<RecordingRow>(&mut *database).await? else {
        return Ok(());
    };
    // A damaged recording is left unchanged. It can't be replayed, so nobody sees the old name.
    if let Some(renamed) = with_name(&row.into_bytes(), seat, name) {
        let stored = maps::take_out(database, &renamed).await?;
        sql("UPDATE recordings SET bytes = $2, maps_hash = $3, maps_at = $4 WHERE match_id = $1")
            .bind(match_id)
            .bind(&*stored.bytes)
            .bind(stored.maps_hash)
            .bind(stored.maps_at)
            .run(database)
            .await?;
    }
    Ok(())
}

/// Returns the new names of the seats that were renamed while a match was being played.
pub async fn new_names(
    database: &mut Transaction,
    match_id: i64,
) -> Result<BTreeMap<Seat, String>> {
    let names = sql("SELECT seat, name FROM renamed_seats WHERE match_id = $1").bind(match_id);
    Ok(names.all::<(Seat, String)>(database).await?.into_iter().collect())
}

/// Applies `new_names` to a recording from the match's room, which still has the old names.
pub async fn keep_new_names<'a>(
    database: &mut Transaction,
    match_id: i64,
    recording: &'a [u8],
) -> Result<Cow<'a, [u8]>> {
    let names = new_names(database, match_id).await?;
    Ok(names.iter().fold(recording.into(), |recording, (seat, name)| {
        with_name(&recording, *seat, name).map_or(recording, Cow::Owned)
    }))
}
