//! Several people at one keyboard.

use std::{collections::BTreeSet, fs, time::Duration};

use eframe::egui::{Key, Role};
use egui_kittest::kittest::{Queryable, by};
use snakepit_client::Drawn;
use snakepit_proto::v1::{Direction, EventKind};

use crate::{
    host::{Cable, Host},
    link::Distance,
    player::Player,
};

/// On the screen where people join, after these keys have been pressed.
pub fn party(host: &Host, game: &str, keys: &[Key]) -> Player {
    let mut party = Player::named("", host, game);
    party.opens("Same screen");
    party.sees("Press to join");
    keys.iter().for_each(|&key| party.presses(key));
    party
}

pub fn drawn(party: &mut Player) -> Drawn {
    party.until("a field", |party| Drawn::last(&party.window.ctx))
}

/// The seat of the first who drops a bomb.
pub fn first_bomber(party: &mut Player) -> Option<u32> {
    let events = Drawn::last(&party.window.ctx)?.frame.events;
    events.iter().find(|event| event.kind() == EventKind::BombDropped)?.seat
}

pub fn fields(party: &Player) -> usize {
    party.window.query_all(by().role(Role::Image).label("Playing field")).count()
}

/// Turns each seat's snake by its own keys, and waits until the server has turned it.
pub fn each_turns(party: &mut Player, seats: &[(u32, [Key; 2])]) {
    let heading = |drawn: &Drawn, seat| {
        drawn.frame.snakes.iter().find(|snake| snake.seat == seat).map(|snake| snake.heading())
    };
    let (before, mut wanted) = (drawn(party), Vec::new());
    for &(seat, [up, left]) in seats {
        let is_level = matches!(heading(&before, seat), Some(Direction::Left | Direction::Right));
        party.presses(if is_level { up } else { left });
        wanted.push((seat, if is_level { Direction::Up } else { Direction::Left }));
    }
    party.until("every turn", |party| {
        let now = drawn(party);
        wanted.retain(|&(seat, way)| heading(&now, seat) != Some(way));
        wanted.is_empty().then_some(())
    });
}

#[test]
fn four_presses_start_a_match_in_which_each_steers_their_own() {
    let host = Host::start();
    let mut party = Player::of(&host, "Classic");
    party.presses(Key::T);
    party.sees("Press to join");
    for key in [Key::D, Key::ArrowUp, Key::Enter] {
        party.presses(key);
    }
    each_turns(&mut party, &[(0, [Key::W, Key::A]), (1, [Key::ArrowUp, Key::ArrowLeft])]);
    assert_eq!((party.room().seats.len(), fields(&party)), (2, 1));

    party.sees("Final standings");
    // Nobody steers any more, so either may win, or neither.
    if let Some(title) = party.text(" wins") {
        party.sees(&title.replace(" wins", ", points so far: 2"));
    }
    let code = party.room().code;
    party.clicks("Play again");
    party.until("the next match", |party| (party.room().match_number == 2).then_some(()));
    assert_eq!(party.room().code, code);
    party.clicks("Leave");
    party.sees("Name for player B");
    party.clicks("Back");
    party.clicks("Start game");
    party.sees("Press a direction");
}

#[test]
fn four_get_a_pane_each_and_a_pause_holds_them_all() {
    let host = Host::start();
    let mut party = party(&host, "Bomber", &[Key::Space, Key::W, Key::I, Key::Num8]);
    party.clicks("Start match");
    party.sees("Pause");
    party.sees_no_more("Starting in");
    assert_eq!(fields(&party), 4);
    party.presses(Key::Num0);
    assert_eq!(party.until("a bomb", first_bomber), 3);

    party.presses(Key::P);
    party.until("a paused room", |party| party.room().paused.then_some(()));
    party.runs_frames(3);
    let turn = drawn(&mut party).frame.turn;
    party.lets_pass(Duration::from_millis(300));
    assert_eq!(drawn(&mut party).frame.turn, turn);
    party.clicks("Finish game");
    party.sees("Match over");
    party.sees("Player 4 ");
}

#[test]
fn a_party_far_away_plays_with_somebody_elsewhere_and_each_is_drawn_ahead() {
    let host = Host::start();
    let mut ada = Player::of(&host, "Bomber");
    ada.opens("Quick join");
    ada.sees("Room code");
    let mut party = party(&host, "Bomber", &[Key::I, Key::W]);
    party.link.set_distance(Distance { round_trip_ms: 150, ..Distance::default() });
    party.types("Name for player B", "Wanda");
    party.opens("Quick join");
    party.sees("Players: 3 of 3");
    ada.sees("Wanda");
    ada.clicks("Start now");
    party.sees("Ping");
    party.sees_no_more("Starting in");
    party.presses(Key::P);
    party.sees("can't pause");
    party.presses(Key::E);
    assert_eq!(party.until("a bomb", first_bomber), 2);

    // With no more frames, only what is drawn ahead can move.
    host.set_cable(Cable::Frozen);
    party.runs_frames(2);
    let (before, mut have_moved) = (drawn(&mut party).places, [false; 3]);
    for keys in [[Key::I, Key::W], [Key::J, Key::A], [Key::K, Key::S], [Key::L, Key::D]] {
        keys.into_iter().for_each(|key| party.window.key_down(key));
        party.runs_frames(6);
        let places = drawn(&mut party).places;
        for (seat, has_moved) in have_moved.iter_mut().enumerate() {
            *has_moved |= places[seat].unwrap().distance(before[seat].unwrap()) > 0.1;
        }
        keys.into_iter().for_each(|key| party.window.key_up(key));
    }
    assert_eq!(have_moved, [false, true, true]);
}

#[test]
fn one_is_not_a_party_and_rebound_keys_and_names_are_remembered() {
    let host = Host::start();
    let mut party = party(&host, "Arena", &[Key::W]);
    party.presses(Key::Enter);
    party.sees("At least two");
    party.clicks("Keys");
    party.clicks("Set 3, Up: I");
    party.presses(Key::Y);
    party.sees("Set 3, Up: Y");
    party.presses(Key::Escape);
    party.presses(Key::I);
    assert_eq!(party.text("Name for player B"), None);
    party.presses(Key::Y);
    party.types("Name for player B", "Yann");
    party.opens("Rooms");
    party.sees("Open rooms");
    let settings = fs::read_to_string(party.quit().path().join("settings.toml")).unwrap();
    assert!(settings.contains(r#"["Y", "J", "K", "L", "U"]"#), "{settings}");
    assert!(settings.contains(r#"friends = ["Yann"]"#), "{settings}");
}

#[test]
fn friends_who_finish_a_match_early_both_finish_it_and_nobody_wins() {
    let host = Host::start();
    let mut party = party(&host, "Versus", &[Key::Space, Key::W]);
    party.clicks("Start match");
    party.until("a knockout", |party| {
        party.presses(Key::E);
        party.text("Player 2 blew themselves up")
    });
    party.sees("Player 1 wins round 1");
    party.presses(Key::Escape);
    party.sees("No winner");
    party.sees("Player 1 quit early");
    party.sees("Player 2 quit early");
    assert_eq!((party.text(" wins"), party.text("points so far: 2")), (None, None));
}

#[test]
fn when_the_first_leaves_the_party_the_others_stay_who_they_are() {
    the_owner_leaves_and_comes_back(Some("Ada"), "Ada");
}

#[test]
fn an_owner_without_a_name_comes_back_as_player_1() {
    the_owner_leaves_and_comes_back(None, "Player 1");
}

fn the_owner_leaves_and_comes_back(own_name: Option<&str>, name_on_return: &str) {
    let host = Host::start();
    let mut party = Player::named("", &host, "Arena");
    own_name.inspect(|name| party.takes_the_name(name));
    party.opens("Same screen");
    party.sees("Press to join");
    [Key::ArrowUp, Key::W, Key::I].into_iter().for_each(|key| party.presses(key));
    let plays_until_there_are = |results: usize, party: &mut Player| {
        party.clicks("Start match");
        party.sees("Final standings");
        party.until("the results", |_| (host.result_owners().len() == results).then_some(()));
        party.clicks("Menu");
    };
    plays_until_there_are(3, &mut party);
    party.clicks("Remove player A");
    plays_until_there_are(5, &mut party);
    // The owner comes back, in the last place.
    party.presses(Key::Num8);
    party.types("Name for player C", name_on_return);
    plays_until_there_are(8, &mut party);

    let identities = BTreeSet::from_iter(host.result_owners());
    let keys = BTreeSet::from_iter(identities.iter().map(|(_, key)| key));
    assert_eq!((identities.len(), keys.len()), (3, 3), "{identities:#?}");
}
