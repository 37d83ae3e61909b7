//! The open rooms, as the server's owner lists and closes them.

use std::collections::HashMap;

use super::{
    actions::{self, Action},
    database::{Result, Store},
    sql::sql,
};

pub struct ListedRoom {
    pub code: String,
    pub mode: String,
    pub private: bool,
    pub phase: String,
    pub turn: u32,
    /// It is to be closed, and no server has done so yet.
    pub closing: bool,
    /// The stored state of each.
    pub members: Vec<String>,
}

impl Store {
    /// By code.
    pub async fn list_rooms(&self) -> Result<Vec<ListedRoom>> {
        let rooms = sql("SELECT code, mode, private, phase, turn, closing FROM checkpoints
             WHERE code IS NOT NULL ORDER BY code");
        let rooms: Vec<(String, _, _, _, _, _)> = rooms.all(&self.readers).await?;
        let mut members = HashMap::<String, Vec<String>>::new();
        let states = sql("SELECT code, members.state
             FROM checkpoints JOIN checkpoint_members AS members USING (room_id)
             WHERE code IS NOT NULL AND members.state <> ''");
        for (code, state) in states.all(&self.readers).await? {
            members.entry(code).or_default().push(state);
        }
        let listed = rooms.into_iter().map(|(code, mode, private, phase, turn, closing)| {
            let members = members.remove(&code).unwrap_or_default();
            ListedRoom { code, mode, private, phase, turn, closing, members }
        });
        Ok(listed.collect())
    }

    /// Asks whichever server has the room, or next takes it up, to close it. Gives `false` if
    /// there is no such room.
    pub async fn close_room(&self, code: &str) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let marked = sql("UPDATE checkpoints SET closing = 1 WHERE code = $1").bind(code);
        if marked.run(&mut transaction).await? == 0 {
            return Ok(false);
        }
        actions::log(&mut transaction, &Action::CloseRoom { code: code.into() }).await?;
        self.commit(transaction).await.map(|()| true)
    }
}
