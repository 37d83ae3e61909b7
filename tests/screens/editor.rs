//! The map editor.

use std::fs;

use eframe::egui::{Key, Modifiers, Pos2, vec2};

use crate::{
    courses::easy_map,
    host::{Cable, Host},
    player::{Player, command_line, flags, home},
    tables::clear_the_stage,
};

const SOUND: &str = "This map is playable.";

pub fn editing(mut player: Player) -> Player {
    player.opens("Map editor");
    player.sees(SOUND);
    player
}

/// The middle of a cell of a new map. The cells are whole pixels, in a frame of 4.
fn cell(player: &mut Player, x: i32, y: i32) -> Pos2 {
    let view = player.finds("Map");
    let side = ((view.size().min_elem() - 8.0) / 21.0).floor();
    view.center() + vec2(x as f32 - 10.0, y as f32 - 10.0) * side
}

fn drags(player: &mut Player, from: [i32; 2], to: [i32; 2]) {
    let [from, to] = [from, to].map(|[x, y]| cell(player, x, y));
    player.swipes(from, &[to - from]);
}

pub fn with_command(player: &mut Player, key: Key) {
    player.window.key_press_modifiers(Modifiers::COMMAND, key);
    player.runs_frames(2);
}

#[test]
fn a_fault_is_named_as_it_is_drawn_and_a_sound_map_is_played_with_one_key() {
    let host = Host::start();
    let mut player = editing(Player::of(&host, "Stages"));
    player.clicks("Paint: Floor");
    drags(&mut player, [0, 5], [2, 5]);
    player.sees("A gap in the outer wall");
    player.presses(Key::P);
    player.sees("This map isn't playable yet.");
    with_command(&mut player, Key::Z);
    player.sees(SOUND);
    with_command(&mut player, Key::Y);
    player.sees_no_more(SOUND);
    player.clicks("Undo");
    player.sees(SOUND);

    player.types("Title", "Big Pit");
    player.presses(Key::Escape);
    player.presses(Key::P);
    player.sees("Stage 1 of 1: Big Pit");
    player.presses(Key::Escape);
    player.sees("Games on your own maps aren't ranked.");
    player.clicks("Back");
    player.sees(SOUND);
    player.presses(Key::B);
    player.sees("Played by Adder");
    player.sees("Stage 1 of 1: Big Pit");
    player.presses(Key::Escape);
    player.sees("Unsaved: New map");
    player.rests();
}

#[test]
fn a_map_is_saved_as_text_and_never_over_another_without_a_word() {
    let host = Host::start();
    let mut player = editing(Player::of(&host, "Stages"));
    let file = player.home.path().join("maps/Caves/Зал.txt");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "another map").unwrap();
    player.clicks("Shape: Line");
    player.clicks("Mirror: Horiz.");
    drags(&mut player, [2, 3], [5, 3]);
    player.clicks("Paint: Start");
    drags(&mut player, [6, 1], [9, 1]);
    player.clicks("Save");
    player.types("File name", "../Зал");
    player.presses(Key::Enter);
    player.sees("The name can't contain '/'.");
    player.types("File name", "Зал");
    player.types("Course", "Caves");
    player.presses(Key::Enter);
    player.sees("A map named Зал already exists.");
    assert_eq!(fs::read_to_string(&file).unwrap(), "another map");
    player.clicks("Replace");
    player.sees("Saved as");
    let text = fs::read_to_string(&file).unwrap();
    let top = [
        "mission: length=8 growth=3 poison=1 gates=1",
        "211111111111111111112",
        "104444300000000000001",
        "100000000000000000001",
        "101111000000000111101",
    ];
    assert_eq!(Vec::from_iter(text.lines().take(5)), top);
}

#[test]
fn a_file_opens_however_it_was_written_or_its_faults_are_named() {
    let (host, home) = (Host::start(), home(""));
    let folder = home.path().join("maps");
    fs::create_dir(&folder).unwrap();
    let rows = "##########\r\n#........#\r\n#........#\r\n#........#\r\n##########\r\n";
    fs::write(folder.join("hall.map"), format!("The hall\r\n{rows}")).unwrap();
    fs::write(folder.join("odd.txt"), format!("8\n6\n{rows}")).unwrap();
    let mut player = Player::open(home, flags(&host), None);
    player.clicks("Stages");
    let mut player = editing(player);
    player.clicks("Open…");
    player.clicks("odd.txt");
    player.sees("lines 1 and 2 stand outside the map");
    player.clicks("OK");
    drags(&mut player, [3, 3], [4, 3]);
    player.clicks("Open…");
    player.clicks("Discard");
    player.clicks("hall.map");
    player.sees("The hall");
    with_command(&mut player, Key::S);
    player.sees("Save map");
    player.presses(Key::Enter);
    player.sees("Saved as");
    let digits = rows.replace('#', "1").replace('.', "0").replace('\r', "");
    assert_eq!(
        fs::read_to_string(folder.join("hall.txt")).unwrap(),
        format!("title: The hall\n{digits}")
    );
}

#[test]
fn unsaved_work_is_on_disk_while_the_program_runs_and_needs_no_server() {
    let host = Host::start();
    let mut player = editing(Player::of(&host, "Stages"));
    host.set_cable(Cable::Pulled);
    player.clicks("Paint: Floor");
    player.types("Title", "Kept");
    drags(&mut player, [0, 5], [2, 5]);
    player.sees("Couldn't check the map.");
    host.set_cable(Cable::Plugged);
    player.sees("A gap in the outer wall");

    // A second program gets what a crash would leave. The file holds a byte for each cell.
    let (profile, copy) = (player.home.path().to_owned(), home(""));
    let with_gap = [[2].as_slice(), &[1; 20], &[2]].concat();
    let has_gap = |bytes: &Vec<u8>| bytes.windows(22).any(|part| part == with_gap);
    let bytes = player.until("draft", |_| {
        let files = fs::read_dir(&profile).unwrap().flatten();
        let drafts = files.filter(|file| file.file_name().to_string_lossy().starts_with("unsaved"));
        drafts.filter_map(|file| fs::read(file.path()).ok()).find(has_gap)
    });
    // This is the file's name in release 0.2.0.
    fs::write(copy.path().join("unsaved-map"), bytes).unwrap();
    let mut player = Player::open(copy, flags(&host), None);
    player.clicks("Stages");
    player.opens("Map editor");
    player.sees("Your unsaved map was restored.");
    player.sees("Kept");
    player.sees("A gap in the outer wall");
}

#[test]
fn the_keys_alone_draw_a_box() {
    let host = Host::start();
    let mut player = editing(Player::of(&host, "Stages"));
    player.clicks("Shape: Box");
    player.control("Map").unwrap().focus();
    use Key::{ArrowDown, ArrowRight, Num2, Space};
    for key in [Num2, ArrowDown, Space, ArrowRight, ArrowRight, ArrowDown, Space] {
        player.presses(key);
    }
    with_command(&mut player, Key::S);
    player.types("File name", "box");
    player.presses(Key::Enter);
    player.sees("Saved as");
    let text = fs::read_to_string(player.home.path().join("maps/box.txt")).unwrap();
    assert_eq!(Vec::from_iter(text.lines().skip(11).take(2)), ["100000000022200000001"; 2]);
}

#[test]
fn saving_in_the_question_about_unsaved_changes_goes_on_to_what_was_asked_for() {
    let host = Host::start();
    let mut player = editing(Player::of(&host, "Stages"));
    player.types("Title", "Kept");
    for control in ["New", "Save…", "Cancel", "Save", "Save"] {
        player.clicks(control);
    }
    // The first save was cancelled, and New with it.
    player.sees("Saved as");
    player.types("Title", "Changed");
    for control in ["Open…", "Save…"] {
        player.clicks(control);
    }
    player.sees("Open a map");
    let saved = fs::read_to_string(player.home.path().join("maps/Kept.txt")).unwrap();
    assert!(saved.contains("Changed"), "{saved}");
}

#[test]
fn a_map_that_would_begin_a_new_top_10_for_its_course_is_saved_only_after_a_warning() {
    let (mut host, home) = (Host::start(), home("name = 'Ada'\noptions.stages.course = 'own'"));
    let maps = home.path().join("maps");
    fs::create_dir_all(&maps).unwrap();
    fs::write(maps.join("a.txt"), easy_map("Ash")).unwrap();
    host.stop();
    host.own_maps = Some(maps.clone());
    host.serve();
    let mut player = Player::open(home, command_line(&[]), Some(host.address));
    player.clicks("Stages");
    player.clicks("Start game");
    clear_the_stage(&mut player);
    player.sees("#1 in the top 10");
    player.clicks("Menu");

    let mut player = editing(player);
    player.clicks("Save");
    player.types("File name", "b");
    player.presses(Key::Enter);
    player.sees("Start new leaderboards?");
    assert!(!maps.join("b.txt").exists());
    player.clicks("Save anyway");
    player.sees("Saved as");
    assert!(maps.join("b.txt").exists());
}
