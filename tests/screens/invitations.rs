//! Links that friends send.

use eframe::egui::Key;

use crate::{
    host::Host,
    player::{Player, command_line, home},
};

/// A player who waits in a room, and the link to it.
fn waiting(host: &Host) -> (Player, String) {
    let mut ada = Player::of(host, "Arena");
    ada.opens("Quick join");
    let code = ada.sees("Room code ").replace("Room code ", "");
    (ada, format!("http://{}/room/{code}", host.address))
}

#[test]
fn a_link_leads_into_its_room_from_the_command_line_and_from_any_other_server() {
    let (host, other) = (Host::start(), Host::start());
    let (mut ada, link) = waiting(&host);

    let mut by_flag = Player::open(home("name = 'Bo'"), command_line(&["--server", &link]), None);
    by_flag.sees("Arena lobby");

    let mut as_address = Player::of(&other, "Classic");
    as_address.opens(&format!("Server: {}, online", other.address));
    as_address.types("Server address", &link);
    as_address.presses(Key::Enter);
    as_address.sees("Arena lobby");

    let mut as_code = Player::of(&other, "Bomber");
    as_code.opens("Rooms");
    as_code.types("Room code", &link);
    as_code.clicks("Watch");
    as_code.sees("Arena lobby");

    ada.sees("Players: 3 of 4");
    ada.sees("1 spectator");
}
