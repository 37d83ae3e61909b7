//! Checkpoints of rooms of several, and who owns each.

use std::collections::HashSet;

use super::{
    database::{Result, Store},
    results::{self, NewResults, Verdict, WholeRecording},
    rows::{Placing, Unranked, now},
    sql::{Transaction, sql},
};
use crate::secret::Hashed;

/// What a room has gained since its last checkpoint. Its results are part of it, so that a restored
/// room never plays a seat whose result was told.
pub struct RoomCheckpoint<'a> {
    pub code: &'a str,
    pub claim: i64,
    /// The process that has the room from now on.
    pub owner: Option<i64>,
    /// The room may have no row yet.
    pub is_new: bool,
    /// It takes the place of all earlier ones.
    pub is_whole: bool,
    /// The room has closed, and only its results stay.
    pub is_last: bool,
    /// `None` if only turns have passed.
    pub state: Option<RoomState>,
    /// Those that are new or have changed, by token. The state of an expelled member is empty:
    /// its row only lets the token find the room.
    pub members: Vec<(Hashed, String)>,
    pub left: Vec<Hashed>,
    pub journal: Option<Journal>,
    pub results: Vec<&'a NewResults>,
    /// Each is a match that went on after its last result, and its whole recording.
    pub recordings: &'a [(i64, WholeRecording)],
}

#[derive(Clone)]
pub struct RoomState {
    pub json: String,
    pub mode: &'static str,
    pub private: bool,
    pub phase: &'static str,
    pub players: u32,
    pub spectators: u32,
}

/// The end of a match's recording.
#[derive(Clone)]
pub struct Journal {
    pub match_id: i64,
    pub turn: u32,
    pub seal: [u8; 16],
    /// Where `chunk` begins: 0 in a match's first checkpoint.
    pub start: usize,
    pub chunk: Vec<u8>,
}

#[derive(Clone)]
pub struct RoomOwner {
    pub code: String,
    pub claim: i64,
    pub owner: Option<i64>,
    pub closing: bool,
}

/// A room as its last checkpoint has it.
pub struct StoredRoom {
    pub state: String,
    pub members: Vec<String>,
    pub recording: Option<Vec<u8>>,
}

/// What a seat was told when its result was stored.
pub struct ToldResult {
    pub seat: u8,
    pub placing: Placing,
    pub unranked: Option<Unranked>,
}

/// Which room to look for.
#[derive(Clone)]
pub enum WantedRoom {
    Token(Hashed),
    Code(String),
}

impl From<(String, i64, Option<i64>, bool)> for RoomOwner {
    fn from((code, claim, owner, closing): (String, i64, Option<i64>, bool)) -> Self {
        Self { code, claim, owner, closing }
    }
}

macro_rules! owners {
    ($condition:literal) => {
        concat!("SELECT code, claim, owner, closing = 1 FROM rooms ", $condition)
    };
}

impl Store {
    /// Stores all or none. Gives the codes of the rooms whose claims hold, and the verdicts on their
    /// seats in order. Nothing is written for the others, which have another owner now.
    pub async fn add_room_checkpoints(
        &self,
        rooms: &[RoomCheckpoint<'_>],
    ) -> Result<(HashSet<String>, Vec<Verdict>)> {
        let has_results =
            rooms.iter().any(|room| !room.results.is_empty() || !room.recordings.is_empty());
        let mut transaction =
            if has_results { self.begin().await? } else { self.begin_shared().await? };
        let owned = present_claims(&mut transaction, rooms).await?;
        let rooms: Vec<_> = rooms.iter().filter(|room| owned.contains(room.code)).collect();
        let (closed, open): (Vec<&RoomCheckpoint<'_>>, Vec<_>) =
            rooms.iter().partition(|room| room.is_last);
        write_states(&mut transaction, &open).await?;
        write_chunks(&mut transaction, &open).await?;
        let matches: Vec<_> = rooms.iter().flat_map(|room| &room.results).copied().collect();
        let verdicts = results::add_all(&mut transaction, &matches).await?;
        for room in &rooms {
            for (match_id, recording) in room.recordings {
                results::complete(&mut transaction, *match_id, recording).await?;
            }
        }
        // This comes last, since the results above need the room's renamed seats.
        sql("DELETE FROM rooms WHERE code IN (VALUES {rows})")
            .rows(closed.iter().map(|room| (room.code,)))
            .run(&mut transaction)
            .await?;
        self.commit(transaction).await?;
        Ok((owned, verdicts))
    }

    pub async fn room_owner(&self, wanted: &WantedRoom) -> Result<Option<RoomOwner>> {
        let query = match wanted {
            WantedRoom::Token(token) => {
                sql(owners!("JOIN room_members USING (code) WHERE token_hash = $1")).bind(*token)
            }
            WantedRoom::Code(code) => sql(owners!("WHERE code = $1")).bind(code),
        };
        let found: Option<(String, i64, Option<i64>, bool)> = query.optional(&self.readers).await?;
        Ok(found.map(RoomOwner::from))
    }

    /// All rooms but those of other nodes.
    pub async fn rooms_not_elsewhere(&self, process: i64) -> Result<Vec<RoomOwner>> {
        let query = match self.is_postgres() {
            true => {
                sql(owners!("WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner AND id <> $1)"))
                    .bind(process)
            }
            false => sql(owners!("")),
        };
        let rooms: Vec<(String, i64, Option<i64>, bool)> = query.all(&self.readers).await?;
        Ok(rooms.into_iter().map(RoomOwner::from).collect())
    }

    /// Claims a room for `process` and reads it, unless somebody else has claimed it meanwhile.
    pub async fn take_room(
        &self,
        room: &RoomOwner,
        process: i64,
        new_claim: i64,
    ) -> Result<Option<StoredRoom>> {
        let mut transaction = self.begin_shared().await?;
        let taken: Option<(String, Option<Vec<u8>>)> =
            sql("UPDATE rooms SET claim = $3, owner = $4 WHERE code = $1 AND claim = $2
             RETURNING state, seal")
            .bind(&room.code)
            .bind(room.claim)
            .bind(new_claim)
            .bind(process)
            .optional(&mut transaction)
            .await?;
        let Some((state, seal)) = taken else { return Ok(None) };
        let members = sql("SELECT state FROM room_members WHERE code = $1 AND state <> ''");
        let members = members.bind(&room.code).all(&mut transaction).await?;
        let chunks = sql("SELECT bytes FROM room_chunks WHERE code = $1 ORDER BY start");
        let chunks: Vec<Vec<u8>> = chunks.bind(&room.code).all(&mut transaction).await?;
        self.commit(transaction).await?;
        let recording = seal.map(|seal| [chunks.concat(), seal].concat());
        Ok(Some(StoredRoom { state, members, recording }))
    }

    pub async fn release_room(&self, code: &str, claim: i64) -> Result<()> {
        let release = sql("UPDATE rooms SET owner = NULL WHERE code = $1 AND claim = $2");
        release.bind(code).bind(claim).run(&self.writer).await?;
        Ok(())
    }

    pub async fn discard_room(&self, code: &str, claim: i64) -> Result<()> {
        let delete = sql("DELETE FROM rooms WHERE code = $1 AND claim = $2");
        delete.bind(code).bind(claim).run(&self.writer).await?;
        Ok(())
    }

    /// What each seat of a match that has a result was told.
    pub async fn placings(&self, match_id: i64) -> Result<Vec<ToldResult>> {
        let rows =
            sql("SELECT seat, id, rank_told, best_told, unranked FROM results WHERE match_id = $1");
        let rows: Vec<(u8, i64, u32, bool, i32)> = rows.bind(match_id).all(&self.readers).await?;
        let placing = |(seat, id, rank, best, unranked)| ToldResult {
            seat,
            placing: Placing::told(id, rank, best, unranked),
            unranked: Unranked::from_column(unranked),
        };
        Ok(rows.into_iter().map(placing).collect())
    }
}

/// Gives the rooms whose claims hold. Their rows stay locked, so nobody takes them before the commit.
async fn present_claims(
    transaction: &mut Transaction,
    rooms: &[RoomCheckpoint<'_>],
) -> Result<HashSet<String>> {
    sql("INSERT INTO rooms (code, claim) VALUES {rows} ON CONFLICT (code) DO NOTHING")
        .rows(rooms.iter().filter(|room| room.is_new).map(|room| (room.code, room.claim)))
        .run(&mut *transaction)
        .await?;
    let owned: Vec<String> = sql("WITH new (room, old_claim, owner, turn, seal) AS (VALUES {rows})
         UPDATE rooms SET owner = new.owner, turn = new.turn, seal = new.seal, updated_at = $1
         FROM new WHERE code = room AND claim = old_claim RETURNING code")
    .bind(now())
    .rows(rooms.iter().map(|room| {
        let journal = room.journal.as_ref();
        let (turn, seal) = (journal.map_or(0, |end| end.turn), journal.map(|end| &end.seal[..]));
        (room.code, room.claim, room.owner, turn, seal)
    }))
    .all(transaction)
    .await?;
    Ok(owned.into_iter().collect())
}

async fn write_states(transaction: &mut Transaction, rooms: &[&RoomCheckpoint<'_>]) -> Result<()> {
    sql("WITH new (room, state, mode, private, phase, players, spectators) AS (VALUES {rows})
         UPDATE rooms SET state = new.state, mode = new.mode, private = new.private,
             phase = new.phase, players = new.players, spectators = new.spectators
         FROM new WHERE code = room")
    .rows(rooms.iter().filter_map(|room| {
        let RoomState { json, mode, private, phase, players, spectators } = room.state.as_ref()?;
        Some((room.code, json.as_str(), *mode, *private, *phase, *players, *spectators))
    }))
    .run(&mut *transaction)
    .await?;
    sql("DELETE FROM room_members WHERE code IN (VALUES {rows})")
        .rows(rooms.iter().filter(|room| room.is_whole).map(|room| (room.code,)))
        .run(&mut *transaction)
        .await?;
    sql("DELETE FROM room_members WHERE token_hash IN (VALUES {rows})")
        .rows(rooms.iter().flat_map(|room| &room.left).map(|&token| (token,)))
        .run(&mut *transaction)
        .await?;
    sql("INSERT INTO room_members (token_hash, code, state) VALUES {rows}
         ON CONFLICT (token_hash) DO UPDATE SET state = excluded.state")
    .rows(rooms.iter().flat_map(|room| {
        room.members.iter().map(|(token, state)| (*token, room.code, state.as_str()))
    }))
    .run(transaction)
    .await?;
    Ok(())
}

async fn write_chunks(transaction: &mut Transaction, rooms: &[&RoomCheckpoint<'_>]) -> Result<()> {
    let begins_afresh = |room: &&&RoomCheckpoint<'_>| {
        room.journal.as_ref().is_none_or(|journal| journal.start == 0)
    };
    sql("DELETE FROM room_chunks WHERE code IN (VALUES {rows})")
        .rows(rooms.iter().filter(begins_afresh).map(|room| (room.code,)))
        .run(&mut *transaction)
        .await?;
    sql("INSERT INTO room_chunks (code, start, bytes) VALUES {rows}")
        .rows(rooms.iter().filter_map(|room| {
            let journal = room.journal.as_ref().filter(|journal| !journal.chunk.is_empty())?;
            Some((room.code, journal.start as i64, &journal.chunk[..]))
        }))
        .run(transaction)
        .await?;
    Ok(())
}
