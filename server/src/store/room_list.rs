//! Lists and closes open rooms for the server's owner.

use std::collections::HashMap;

use serde::Deserialize;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    sql::sql,
};

#[derive(Deserialize)]
pub struct ListedRoom {
    pub code: String,
    pub mode: String,
    pub private: bool,
    pub phase: String,
    pub turn: u32,
    /// True if the owner has asked for the room to be closed, and no server has closed it yet.
    pub closing: bool,
    /// Each member's stored state, as JSON.
    #[serde(skip)]
    pub members: Vec<String>,
}

impl Store {
    /// Returns all rooms except solo games, sorted by code.
    pub async fn list_rooms(&self) -> Result<Vec<ListedRoom>> {
        let rooms = sql("SELECT code, mode, private, phase, turn, closing FROM checkpoints
             WHERE code IS NOT NULL ORDER BY code");
        let mut rooms: Vec<ListedRoom> = rooms.all(&self.readers).await?;
        let mut members = HashMap::<String, Vec<String>>::new();
        let states = sql("SELECT code, members.state
             FROM checkpoints JOIN checkpoint_members AS members USING (room_id)
             WHERE code IS NOT NULL AND members.state <> ''");
        for (code, state) in states.all(&self.readers).await? {
            members.entry(code).or_default().push(state);
        }
        for room in &mut rooms {
            room.members = members.remove(&room.code).unwrap_or_default();
        }
        Ok(rooms)
    }

    /// Marks a room to be closed by the server that runs it or next restores it. Returns `false` if
    /// there is no such room.
    pub async fn close_room(&self, code: &str) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let marked = sql("UPDATE checkpoints SET closing = 1 WHERE code = $1").bind(code);
        if marked.count_changes(&mut transaction).await? == 0 {
            return Ok(false);
        }
        self.commit_action(transaction, OwnerAction::CloseRoom { code: code.into() }).await?;
        Ok(true)
    }
}
