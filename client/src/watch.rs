//! `snakepit-client watch --text`: a room's frames as letters in a terminal.

use std::{
    fmt::Write as _,
    io::{self, IsTerminal, Write},
    thread,
};

use anyhow::{Context, bail};
use clap::Args;
use snakepit_proto::v1::{Entrant, Frame, ListRoomsRequest, Room, RoomState, Ticket};

use crate::{
    WindowArgs,
    intent::{Granted, Intent},
    net::{Failure, Link, Network, RoomLink, Server},
    settings::Table,
    view::{TextView, cause_phrase},
};

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(Args)]
pub struct WatchArgs {
    /// Print the frames as letters
    #[arg(long, required = true)]
    text: bool,
    /// The room's code [default: a public room, or else a new match of bots]
    code: Option<String>,
}

pub fn run(args: &WatchArgs, connection: &WindowArgs) -> anyhow::Result<()> {
    let this_thread = thread::current();
    let network = Network::start(move || this_thread.unpark())?;
    let address = connection.address()?.unwrap_or_default();
    let server = Server::new(&network, address.clone(), &connection.credentials()?);
    let watch = || {
        let ticket = server.wait_for(enter(&server, args.code.clone()))?;
        let link = RoomLink::open(&server, ticket.token);
        let outcome = print_match(&link, ticket.room.unwrap_or_default());
        link.leave();
        outcome
    };
    watch().with_context(|| format!("can't watch on {address}"))
}

async fn enter(server: &Server, code: Option<String>) -> anyhow::Result<Ticket> {
    let plain = |failure: Failure| anyhow::anyhow!(printable(&failure.to_string()));
    let intent = match code {
        Some(code) => Intent::Join { code, spectate: true },
        None => any_match(server).await.map_err(plain)?,
    };
    match intent.pursue(server.clone(), Entrant::default()).await.map_err(plain)? {
        (_, Granted::Room { ticket, .. }) => Ok(ticket),
        _ => bail!(Failure::incomplete()),
    }
}

async fn any_match(server: &Server) -> Result<Intent, Failure> {
    let mut rooms = server.services()?.rooms();
    let mut listed = server.call(rooms.list_rooms(ListRoomsRequest::default())).await?.rooms;
    listed.retain(|room| room.state() != RoomState::Stopped);
    if let Some(room) = listed.pop() {
        return Ok(Intent::Join { code: room.code, spectate: true });
    }
    let contest = server.modes().await?.into_iter().find(|mode| mode.contest);
    let mode = contest.ok_or_else(|| Failure::Unavailable("No room is open.".into()))?.id;
    Ok(Intent::watch_bots(Table { mode, ..Table::default() }))
}

fn print_match(link: &RoomLink, mut room: Room) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let page_break = if out.is_terminal() { CLEAR_SCREEN } else { "\n" };
    let mut field = TextView::default();
    let mut announced = false;
    loop {
        thread::park();
        let news = link.news();
        room = news.room.unwrap_or(room);
        if let Some(frame) = news.frame {
            write!(out, "{page_break}{}", page(&room, &frame, &field.render(&frame)))?;
            out.flush()?;
        } else if !std::mem::replace(&mut announced, true) && room.state() == RoomState::Waiting {
            writeln!(out, "Room {} is waiting for players.", printable(&room.code))?;
        }
        if room.state() == RoomState::Stopped {
            let why =
                if room.stop_reason.is_empty() { "The match is over." } else { &room.stop_reason };
            return Ok(writeln!(out, "{}", printable(why))?);
        }
        match news.link {
            Some(Link::Lost(failure)) => bail!(printable(&failure.to_string())),
            Some(Link::Reconnecting { .. }) => eprintln!("Reconnecting..."),
            Some(Link::Up) | None => {}
        }
    }
}

fn page(room: &Room, frame: &Frame, field: &str) -> String {
    let mut page = format!("Room {}, turn {}\n", printable(&room.code), frame.turn);
    _ = writeln!(page, "{}", field.trim_end_matches('\n'));
    for (seat, player) in room.seats.iter().zip(&frame.players) {
        let mut line = format!("{} {:>5}  {}", seat.letter, player.score, seat.player_name);
        if let Some(fate) = &player.fate {
            _ = write!(line, " {}", cause_phrase(fate, &room.seats));
        }
        if player.place != 0 {
            _ = write!(line, " (place {})", player.place);
        }
        _ = writeln!(page, "{}", printable(&line));
    }
    page
}

/// Keeps a server's text from commanding the terminal or turning the line round.
fn printable(text: &str) -> String {
    let commands =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(commands, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use snakepit_proto::v1::{Player, Seat};

    use super::*;

    #[test]
    fn a_name_cannot_command_the_terminal() {
        let player_name = "\x1b[2JЖанна\u{9b}\n\u{202e}".into();
        let seat = Seat { letter: "A".into(), player_name, ..Seat::default() };
        let room = Room { code: "ABCDE".into(), seats: vec![seat], ..Room::default() };
        let player = Player { score: 3, ..Player::default() };
        let frame = Frame { turn: 7, players: vec![player], ..Frame::default() };
        assert_eq!(
            page(&room, &frame, "aaA\n"),
            "Room ABCDE, turn 7\naaA\nA     3  �[2JЖанна���\n"
        );
    }
}
