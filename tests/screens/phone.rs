//! Every screen on a phone of 360 x 640, held either way.

use std::{collections::BTreeSet, fs};

use eframe::egui::{Key, LayerId, Pos2, Rect, Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};

use crate::{
    fingers::{SIDEWAYS, UPRIGHT},
    host::{Cable, Host},
    player::{Player, flags, home},
    rooms::host_a_room_of_two,
    solo::set_a_record,
};

const FINGER: f32 = 44.0;
const ROLES: [Role; 5] =
    [Role::Button, Role::RadioButton, Role::Slider, Role::TextInput, Role::PasswordInput];

#[derive(Debug)]
struct Control {
    name: String,
    rect: Rect,
    /// The part that is not scrolled or clipped away.
    shown: Rect,
}

impl Control {
    fn is_in_sight(&self) -> bool {
        self.shown.expand(0.5).contains_rect(self.rect)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: Rect, b: Rect| a.intersect(b).size().min_elem() > 0.5;
        let both_scroll = !self.is_in_sight() && !other.is_in_sight();
        meet(self.shown, other.shown) || (both_scroll && meet(self.rect, other.rect))
    }
}

/// The controls with these roles on the top dialog, or else on the screen.
fn controls(player: &Player, roles: &[Role]) -> Vec<Control> {
    let ctx = &player.window.ctx;
    let layer = ctx.memory(|memory| memory.top_modal_layer()).unwrap_or(LayerId::background());
    let widgets: Vec<_> =
        ctx.viewport(|viewport| viewport.prev_pass.widgets.get_layer(layer).copied().collect());
    let nodes = player.window.query_all(by());
    let nodes = nodes.filter(|node| roles.contains(&node.accesskit_node().role()));
    let control = |node: egui_kittest::Node| {
        let rect = node.rect();
        let is_it = |other: Rect| other.min.distance(rect.min) + other.max.distance(rect.max) < 0.5;
        let shown = widgets.iter().rfind(|widget| is_it(widget.rect))?.interact_rect;
        Some(Control { name: node.accesskit_node().label().unwrap_or_default(), rect, shown })
    };
    nodes.filter_map(control).collect()
}

pub fn control_names(player: &Player) -> BTreeSet<String> {
    controls(player, &ROLES).into_iter().map(|control| control.name).collect()
}

/// Checks the screen both ways up. The controls named must be in sight without scrolling.
#[track_caller]
pub fn fits(player: &mut Player, screen: &str, in_sight: &[&str]) {
    let mut faults = Vec::new();
    for size in [SIDEWAYS, UPRIGHT] {
        player.turns_to(size);
        let window = Rect::from_min_size(Pos2::ZERO, size).expand(0.5);
        let (all, bars) = (controls(player, &ROLES), controls(player, &[Role::ScrollBar]));
        let mut fault = |what: String| faults.push(format!("at {size}: {what}"));
        for (index, control) in all.iter().enumerate() {
            let scrolls = bars.iter().any(|bar| bar.rect.right() >= control.rect.right());
            if control.rect.size().min_elem() < FINGER - 0.5 {
                fault(format!("{control:?} is too small"));
            }
            if control.rect.left() < window.left() || control.rect.right() > window.right() {
                fault(format!("{control:?} is beside the window"));
            }
            if !(scrolls || (control.is_in_sight() && window.contains_rect(control.rect))) {
                fault(format!("{control:?} is out of reach"));
            }
            for other in all[..index].iter().filter(|other| other.overlaps(control)) {
                fault(format!("{control:?} overlaps {other:?}"));
            }
        }
        for name in in_sight {
            if !all.iter().any(|control| control.name == *name && control.is_in_sight()) {
                fault(format!("{name} is not in sight"));
            }
        }
    }
    assert!(faults.is_empty(), "{screen}: {faults:#?}");
}

#[test]
fn the_start_screen_help_and_settings_fit() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Classic");
    for game in ["Stages", "Arena", "Bomber", "Versus", "League", "Classic"] {
        player.touches(game);
        fits(
            &mut player,
            &format!("start of {game}"),
            &["Start game", "With friends", "Achievements", "Help", game],
        );
    }
    player.touches("Change your name");
    fits(&mut player, "name", &["Your name", "Save"]);
    player.touches("Cancel");
    player.touches("With friends");
    fits(&mut player, "with friends", &["Invite friends", "Same screen", "Quick join", "Rooms"]);
    player.touches("Back");
    player.touches("Help");
    fits(&mut player, "help", &["Back", "Game: Bomber"]);
    player.touches("Back");
    player.touches("Settings");
    fits(&mut player, "settings", &["Back", "Change your name"]);
    player.touches("Language: English");
    fits(&mut player, "languages", &["System default", "Русский", "Done"]);
    player.touches("Done");
    player.touches("Reset keys");
    fits(&mut player, "keys", &["Back"]);
    player.opens(&format!("Server: {}, online", host.address));
    fits(&mut player, "server", &["Server address", "Connect", "Cancel"]);
    player.touches("Cancel");
    player.rests();
}

#[test]
fn a_finger_scrolls_a_page_without_pressing_what_it_starts_on() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.turns_to(UPRIGHT);
    player.clicks("Settings");
    player.window.remove_cursor();
    player.rests();
    // This is the first touch that the window gets.
    let volume = player.window.get_by_label("Volume: 0%").rect();
    player.swipes(volume.center(), &[vec2(30.0, -150.0)]);
    let button = player.control("Volume: next").unwrap().rect();
    assert!(button.top() < volume.top() - 50.0);
    player.rests();
    let button = player.finds("Volume: next");
    player.swipes(button.center(), &[vec2(0.0, 100.0)]);
    player.rests();
    player.sees("Volume: 0%");
}

#[test]
fn a_notice_covers_no_button() {
    let host = Host::start();
    let text = "The tournament starts at six. ".repeat(6);
    host.sql(&format!(
        r#"INSERT INTO actions (done_at, done_by, action)
           VALUES (0, '', '{{"action": "announce", "text": "{text}", "until": 9000000000000}}')"#
    ));
    let mut player = Player::on_phone(&host, "Bomber");
    player.sees("The tournament");
    for next in ["Start game", "Pause", "Save game", "Finish game"] {
        for size in [SIDEWAYS, UPRIGHT] {
            player.turns_to(size);
            let notice = player.window.query_by_label_contains("The tournament");
            let notice = notice.unwrap_or_else(|| player.window.get_by_label("Saved")).rect();
            let covered = controls(&player, &ROLES).into_iter().find(|control| {
                !["D-pad", "Bomb"].contains(&&*control.name)
                    && control.shown.is_positive()
                    && control.shown.intersects(notice)
            });
            assert!(covered.is_none(), "before {next}, at {size}: {covered:?} under {notice}");
        }
        player.touches(next);
        player.runs_frames(10);
    }
}

#[test]
fn the_name_stays_in_sight_and_in_focus_when_the_keyboard_comes_up() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Classic");
    player.touches("Change your name");
    player.turns_to(vec2(360.0, 320.0));
    player.until("the name in sight", |player| {
        controls(player, &[Role::TextInput]).first()?.is_in_sight().then_some(())
    });
    player.control("Your name").unwrap().type_text("Ada");
    player.sees("Ada");
}

#[test]
fn the_tables_and_the_replay_files_fit() {
    let host = Host::start();
    for name in ["Ada", &"W".repeat(24), "Győző"] {
        crate::host::runtime().block_on(set_a_record(&host, name));
    }
    let mut player = Player::on_phone(&host, "Classic");
    player.touches("Achievements");
    player.finds("Race against #3");
    fits(&mut player, "achievements", &["Back"]);
    player.touches("Other tables");
    fits(&mut player, "choice of a table", &["Done"]);
    player.touches("Done");
    player.touches("Back");
    player.opens("Replays");
    player.sees("No replay files yet");
    fits(&mut player, "no replay files", &["Back", "Path"]);
    player.touches("Back");
    let folder = player.home.path().join("replays");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("Classic 2026-01-01 12.00.00.snakepit"), "junk").unwrap();
    player.opens("Replays");
    player.sees("Classic 2026");
    fits(&mut player, "replay files", &["Back"]);
}

#[test]
fn the_rooms_and_the_lobby_fit() {
    let host = Host::start();
    let mut ada = Player::on_phone(&host, "Arena");
    ada.opens("Quick join");
    let code = ada.sees("Room code ").replace("Room code ", "");
    let mut bo = Player::on_phone(&host, "Arena");
    bo.opens("Rooms");
    bo.sees(&format!("Join {code}"));
    fits(&mut bo, "rooms", &["Back", &format!("Join {code}"), "Room code"]);
    bo.touches("New room");
    fits(&mut bo, "new room", &["Back", "Create room"]);
    bo.touches("Back");
    bo.touches(&format!("Join {code}"));
    bo.touches("Copy code");
    bo.sees("copied.");
    fits(&mut bo, "lobby of a guest", &["Back", "Copy code"]);
    ada.sees("Players: 2 of");
    fits(&mut ada, "lobby of the host", &["Back", "Start now", "Copy code"]);
    ada.touches("Manage");
    fits(&mut ada, "the host's dialog", &["Room: Locked", "Done"]);
    ada.touches("Remove Player 2");
    fits(&mut ada, "removal", &["Remove", "Cancel"]);
    ada.touches("Remove");
    bo.sees("The host has removed you");
}

#[test]
fn problems_fit() {
    let host = Host::start();
    host.set_cable(Cable::Pulled);
    let mut player = Player::open(home("theme = [["), flags(&host), None);
    player.sees("Notice");
    fits(&mut player, "notice", &["OK"]);
    player.touches("OK");
    player.sees(", offline");
    fits(&mut player, "start without a server", &["Start game"]);
    player.touches("Start game");
    player.sees("Server unavailable");
    fits(&mut player, "server unavailable", &["Retry", "Back"]);
}

#[test]
fn no_size_of_window_is_too_small_or_too_odd_for_any_screen() {
    let host = Host::start();
    crate::host::runtime().block_on(set_a_record(&host, "Ada"));
    for (game, buttons) in [
        ("Classic", "Help"),
        ("Classic", "Settings"),
        ("Classic", "Achievements"),
        ("Classic", "Replays"),
        ("Stages", "Watch a demo"),
        ("Arena", "Rooms, New room, Create room"),
        ("Arena", "Watch bots"),
        ("Bomber", "Start game, Pause, Finish game"),
    ] {
        let mut player = Player::on_phone(&host, game);
        for button in buttons.split(", ") {
            player.opens(button);
            player.runs_frames(10);
            for size in [[1.0, 1.0], [200.0, 900.0], [3000.0, 60.0], [560.0, 160.0], [740.0, 730.0]]
            {
                player.turns_to(size.into());
            }
            player.turns_to(UPRIGHT);
            assert!(!controls(&player, &ROLES).is_empty(), "nothing to press after {button}");
        }
    }
}

#[test]
fn a_game_played_alone_fits_from_start_to_end() {
    let host = Host::start();
    for game in ["Classic", "Stages", "Bomber"] {
        let mut player = Player::on_phone(&host, game);
        player.touches("Start game");
        player.sees("Score: 0");
        fits(&mut player, game, &["Pause"]);
        player.touches("Pause");
        if game == "Bomber" {
            player.touches("Save game");
            player.sees("Load save");
        }
        fits(&mut player, &format!("pause of {game}"), &["Resume", "Finish game"]);
        player.touches("Finish game");
        player.finds("Menu");
        fits(&mut player, &format!("end of {game}"), &["Menu"]);
    }
}

#[test]
fn the_field_takes_the_screen() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Classic");
    player.touches("Start game");
    player.sees("Swipe to start");
    for size in [SIDEWAYS, UPRIGHT] {
        player.turns_to(size);
        let field = player.window.get_by_label("Playing field").rect();
        assert!(field.size().min_elem() >= 320.0, "{field} at {size}");
        assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(field), "{field} at {size}");
    }
    player.rests();
}

#[test]
fn a_bold_ending_a_lost_server_and_the_offer_to_resume_fit() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Bomber");
    player.touches("Start game");
    player.touches("Bomb");
    player.finds("New map");
    fits(&mut player, "bold ending", &["New map", "Menu"]);
    player.touches("New map");
    player.sees_no_more("Game over");
    player.sees_no_more("Time: 0:00");
    host.set_cable(Cable::Frozen);
    player.sees("Connection lost");
    fits(&mut player, "connection lost", &["Stop trying"]);
    player.touches("Stop trying");
    host.set_cable(Cable::Plugged);
    player.sees("Unfinished Bomber");
    fits(&mut player, "offer to resume", &["Resume", "Start game"]);
}

#[test]
fn a_contest_fits_with_its_bets_and_its_ranking() {
    let host = Host::start();
    let mut watcher = Player::on_phone(&host, "Arena");
    watcher.opens("Watch bots");
    watcher.touches("Bet on B");
    fits(&mut watcher, "betting", &["Stake: next", "Bet on A", "Leave"]);
    watcher.sees("You bet 20 on");
    fits(&mut watcher, "watching", &["Leave"]);

    let (mut ada, code) = host_a_room_of_two(&host);
    let mut bo = Player::on_phone(&host, "Arena");
    bo.opens("Rooms");
    bo.types("Room code", &code);
    bo.touches("Join");
    bo.sees("starts when everyone is ready");
    ada.clicks("Start now");
    bo.sees("Score: ");
    fits(&mut bo, "contest", &[]);
    bo.sees("Final standings");
    bo.finds("Menu");
    fits(&mut bo, "ranking", &["Play again", "Menu"]);
}

#[test]
fn a_ranking_of_four_needs_no_scrolling_on_a_phone_held_sideways() {
    let host = Host::start();
    let mut party =
        crate::together::party(&host, "Arena", &[Key::W, Key::I, Key::Num8, Key::Space]);
    party.clicks("Start match");
    party.sees("Final standings");
    party.turns_to(SIDEWAYS);
    party.finds("Play again");
    assert!(controls(&party, &[Role::ScrollBar]).is_empty());
}

#[test]
fn a_player_who_keeps_tapping_a_button_of_the_result_presses_it() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Classic");
    player.touches("Start game");
    player.sees("to start");
    player.lets_pass(std::time::Duration::from_millis(100));
    player.presses(Key::W);
    player.sees("Game over");
    // The first taps are ignored as meant for the game, and each later tap repeats the one before.
    player.until("the start screen", |player| {
        let menu = player.window.query_all_by_label("Menu").next_back().map(|menu| menu.rect());
        if let Some(menu) = menu {
            player.touches_at(menu.center());
        }
        player.text("Start game")
    });
}

#[test]
fn a_players_own_results_fit() {
    let host = Host::with_stages(&[&crate::courses::easy_map("Ash")]);
    let mut player = Player::on_phone(&host, "Stages");
    player.touches("Start game");
    player.sees("to start");
    player.lets_pass(std::time::Duration::from_millis(100));
    player.presses(Key::D);
    player.touches("Menu");
    player.touches("Achievements");
    player.sees("Watch your best game");
    fits(&mut player, "own results", &["Back"]);
}

#[test]
fn a_replay_fits_and_is_worked_by_touch() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Stages");
    player.opens("Watch a demo");
    player.touches("Pause");
    let transport = ["Seek", "Step back", "Play", "Step forward", "Speed: 1x", "Back"];
    fits(&mut player, "replay", &transport);
    player.touches("Speed: 1x");
    player.sees("Speed: 2x");
    let bar = player.finds("Seek");
    player.swipes(bar.center(), &[pos2(0.0, bar.center().y) - bar.center()]);
    let last = player.sees("Turn 0 of ").replace("Turn 0 of ", "");
    player.touches("Save to file");
    player.sees("Saved as");
    player.presses(Key::End);
    player.sees(&format!("Turn {last} of"));
    fits(&mut player, "end of a replay", &["Back"]);
}

#[test]
fn the_daily_game_practice_and_the_editor_fit() {
    let host = Host::start();
    let mut player = Player::on_phone(&host, "Classic");
    player.touches("Options and more");
    fits(&mut player, "more", &["Back", "Daily game", "Start game"]);
    player.opens("Daily game");
    player.sees("Day: Today");
    fits(&mut player, "daily game", &["Back", "Play", "Day: previous"]);
    player.goes_to_the_start();
    player.touches("Stages");
    player.opens("Pick a stage");
    player.sees(", locked");
    fits(&mut player, "course", &["Back", "Play stage 1", "Whole course"]);
    player.touches("Back");
    player.opens("Map editor");
    player.sees("This map is playable.");
    fits(&mut player, "editor", &["Back", "Play", "Paint: Wall"]);
    player.touches("Save");
    fits(&mut player, "saving a map", &["File name", "Cancel"]);
}

#[test]
fn playing_together_fits() {
    let host = Host::start();
    let mut party = crate::together::party(&host, "Arena", &[Key::W, Key::I]);
    party.clicks("Bots: 1");
    fits(&mut party, "play together", &["Start match", "Back"]);
    party.turns_to(vec2(1000.0, 700.0));
    party.clicks("Keys");
    fits(&mut party, "sets of keys", &["Back"]);
}
