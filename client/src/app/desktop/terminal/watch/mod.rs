//! `snakepit-client watch --text`: the frames of a room or of the ladder as letters in a terminal.

mod ladder;

use std::{
    fmt::Write as _,
    io::{self, IsTerminal, Write},
    sync::Arc,
    thread,
};

use anyhow::{Context, anyhow, bail};
use clap::Args;
use snakepit_battlesnake::printable;

use crate::{
    WindowArgs,
    app::request::{Destination, carry_out},
    connection::{
        Failure, LADDER_CODE, Server, calls,
        model::{Entrant, Frame, Room, RoomState, Seat, Setup, Ticket},
    },
    platform::{Desktop, Folders, Pending, Platform},
    screens::Intent,
    session::link::{Link, LinkStatus},
    ui::{TextView, widgets::fate_line},
};

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(Args)]
pub struct WatchArgs {
    /// Print the frames as letters
    #[arg(long, required = true)]
    text: bool,
    /// The room's code, or LADDER [default: a public room, or else a new match of bots]
    code: Option<String>,
}

pub fn run(args: &WatchArgs, connection: &WindowArgs) -> anyhow::Result<()> {
    let this_thread = thread::current();
    let desktop = Desktop::start(Folders::default(), move || this_thread.unpark())?;
    let platform: Arc<dyn Platform> = Arc::new(desktop);
    let address = connection.address()?.unwrap_or_default();
    let server = Server::new(&platform, address.clone(), connection.credentials()?);
    let outcome = match &args.code {
        Some(code) if code.trim().eq_ignore_ascii_case(LADDER_CODE) => ladder::watch(&server),
        code => watch(&server, code.clone()),
    };
    platform.close();
    outcome.with_context(|| format!("can't watch on {address}"))
}

fn watch(server: &Server, code: Option<String>) -> anyhow::Result<()> {
    let entering = Pending::of(server.platform(), enter(server.clone(), code));
    let ticket = loop {
        thread::park();
        if let Some(entered) = entering.take() {
            break entered.map_err(|failure| anyhow!(printable(&failure.to_string())))?;
        }
    };
    let link = Link::room(server, &ticket, Vec::new());
    let outcome = print_match(&link, ticket.room);
    link.leave_room();
    outcome
}

async fn enter(server: Server, code: Option<String>) -> Result<Ticket, Failure> {
    let intent = match code {
        Some(code) => Intent::Join { code, spectate: true },
        None => any_match(&server).await?,
    };
    match carry_out(intent, server, vec![Entrant::default()]).await? {
        (_, Destination::Room { room, mut tokens, .. }) => {
            Ok(Ticket { token: tokens.swap_remove(0), room: *room })
        }
        _ => Err(Failure::INCOMPLETE),
    }
}

async fn any_match(server: &Server) -> Result<Intent, Failure> {
    let listed = server.call(&calls::list_rooms()).await?;
    if let Some(room) = listed.into_iter().rfind(|room| room.state() != RoomState::Stopped) {
        return Ok(Intent::Join { code: room.code, spectate: true });
    }
    let contest = server.call(&calls::menu()).await?.modes.into_iter().find(|mode| mode.contest);
    let mode = contest.ok_or_else(|| Failure::NotFound("No room is open.".into()))?.id;
    Ok(Intent::watch_bots(Setup { mode, ..Setup::default() }))
}

fn print_match(link: &Link, mut room: Room) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let page_break = page_break();
    let mut field = TextView::default();
    let mut announced = false;
    loop {
        thread::park();
        let updates = link.updates();
        room = updates.room.map_or(room, |(room, _)| room);
        for frame in updates.frames.iter().map(|arrival| &arrival.frame) {
            write!(out, "{page_break}{}", page(&room, frame, &field.render(frame)))?;
            out.flush()?;
        }
        if room.state() == RoomState::Waiting && !std::mem::replace(&mut announced, true) {
            writeln!(out, "Room {} is waiting for players.", printable(&room.code))?;
        }
        if room.state() == RoomState::Stopped {
            let why =
                if room.stop_reason.is_empty() { "The match is over." } else { &room.stop_reason };
            return Ok(writeln!(out, "{}", printable(why))?);
        }
        match updates.status {
            Some(LinkStatus::Lost(failure)) => bail!(printable(&failure.to_string())),
            Some(LinkStatus::Reconnecting { .. }) => eprintln!("Reconnecting..."),
            Some(LinkStatus::Connected) | None => {}
        }
    }
}

/// Returns what is printed before each page.
fn page_break() -> &'static str {
    if io::stdout().is_terminal() { CLEAR_SCREEN } else { "\n" }
}

fn page(room: &Room, frame: &Frame, field: &str) -> String {
    match_page(&format!("Room {}", room.code), &room.seats, frame, field)
}

/// Returns a heading, the field, and a line for each player.
fn match_page(title: &str, seats: &[Seat], frame: &Frame, field: &str) -> String {
    let mut page = format!("{}, turn {}\n", printable(title), frame.turn);
    _ = writeln!(page, "{}", field.trim_end_matches('\n'));
    for (seat, player) in seats.iter().zip(&frame.players) {
        let fate = player.fate.as_ref().map(|fate| fate_line(seats, seat.seat, fate));
        let name = fate.as_ref().unwrap_or(&seat.player_name);
        let mut line = format!("{} {:>5}  {name}", seat.letter, player.score);
        if player.place != 0 {
            _ = write!(line, " (place {})", player.place);
        }
        _ = writeln!(page, "{}", printable(&line));
    }
    page
}

#[cfg(test)]
mod tests {
    use crate::connection::model::Player;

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
            "Room ABCDE, turn 7\naaA\nA     3   [2JЖанна   \n"
        );
    }
}
