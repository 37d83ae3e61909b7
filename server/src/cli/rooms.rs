//! The `rooms` command, which lists the open rooms and their members, or closes a room.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, ensure};
use clap::Subcommand;
use serde_json::{Value, json};

use super::text::{in_json, in_terminal};
use crate::{
    identity::Tag,
    matches::Member,
    store::{ListedRoom, Location, Store},
};

#[derive(Subcommand)]
pub enum RoomsCommand {
    /// Lists the rooms of several, with each member's key and address as `bans add` takes them
    List {
        /// Prints a JSON line for each room
        #[arg(long)]
        json: bool,
    },
    /// Ends a room and tells its members. The scores so far count
    Close { code: String },
}

pub async fn run(command: RoomsCommand, database: &Location) -> anyhow::Result<()> {
    match command {
        RoomsCommand::List { json } => list(database, json).await,
        RoomsCommand::Close { code } => close(database, &code.trim().to_ascii_uppercase()).await,
    }
}

async fn list(database: &Location, as_json: bool) -> anyhow::Result<()> {
    let store = Store::open_to_query(database).await?;
    let rooms = store.list_rooms().await;
    store.close().await;
    let rooms = rooms.context("The rooms can't be read")?;
    let mut out = BufWriter::new(io::stdout());
    if rooms.is_empty() {
        writeln!(io::stderr(), "No room is open.")?;
    }
    for room in &rooms {
        if as_json {
            writeln!(out, "{}", in_json(&to_json(room).to_string()))?;
        } else {
            print(room, &mut out)?;
        }
    }
    Ok(out.flush()?)
}

/// Returns a room's members in the order in which they joined. A member whose stored state can't be
/// parsed is skipped, so that the room is still listed.
fn members(room: &ListedRoom) -> Vec<Member> {
    let read = room.members.iter().filter_map(|state| Member::from_json(state).ok());
    let mut members = Vec::from_iter(read);
    members.sort_by_key(|member| member.id);
    members
}

fn role(member: &Member) -> &'static str {
    match (member.spectator, member.identity.bot) {
        (true, _) => "spectator",
        (false, true) => "bot",
        (false, false) => "player",
    }
}

fn key_and_address(member: &Member) -> [Option<String>; 2] {
    [member.identity.key.map(Tag::from), member.address].map(|tag| Some(tag?.to_string()))
}

/// Prints a room and its members. A member's name comes last on the line, so that its width can't
/// misalign another column.
fn print(room: &ListedRoom, out: &mut impl Write) -> io::Result<()> {
    let ListedRoom { code, mode, private, phase, turn, closing, .. } = room;
    let access = if *private { "private" } else { "public" };
    let phase = if *closing { "closing" } else { phase };
    writeln!(out, "{}", in_terminal(&format!("{code}  {mode}  {access}  {phase}  turn {turn}")))?;
    for member in members(room) {
        let [key, address] = key_and_address(&member).map(|tag| tag.unwrap_or("-".into()));
        let role = role(&member);
        let name = in_terminal(member.shown_name());
        writeln!(out, "  {role:9}  key {key:12}  address {address:12}  {name}")?;
    }
    Ok(())
}

fn to_json(room: &ListedRoom) -> Value {
    let member = |member: &Member| {
        let [key, address] = key_and_address(member);
        json!({ "name": member.shown_name(), "role": role(member), "key": key, "address": address })
    };
    let ListedRoom { code, mode, private, phase, turn, closing, .. } = room;
    json!({
        "code": code, "mode": mode, "private": private, "phase": phase, "turn": turn,
        "closing": closing, "members": Vec::from_iter(members(room).iter().map(member)),
    })
}

async fn close(database: &Location, code: &str) -> anyhow::Result<()> {
    let store = Store::open_existing(database).await?;
    let found = store.close_room(code).await;
    store.close().await;
    ensure!(found.context("The room can't be closed")?, "No room has the code {code:?}.");
    Ok(writeln!(io::stdout(), "Room {code} closes within 2 s, or when a server next starts.")?)
}
