//! The main job, with the real programs: only keys and clicks go in, and only pixels come out.

mod desktop;
#[path = "../screens/running.rs"]
mod running;

use std::{
    fs,
    net::{SocketAddr, TcpListener, TcpStream},
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use desktop::{Colour, Desktop, Picture};
use running::{Running, program};
use snakepit_proto::v1::{ScoreEntry, TopScoresRequest, game_service_client::GameServiceClient};

const HEAD: Colour = [0xff, 0x8a, 0x24];
const FRUIT: Colour = [0xf5, 0x48, 0x4a];
const MAIN_BUTTON: Colour = [0xff, 0xc9, 0x3c];
const DIMMED_MAIN_BUTTON: Colour = [0x58, 0x4d, 0x2b];
const NEWEST_ROW: Colour = [0x43, 0x42, 0x35];
/// In pixels.
const CELL: i32 = 28;
/// Without gliding, the snake is always drawn on its cell.
const SETTINGS: &str =
    "version = 1\nvolume = 0\nless_motion = true\noptions.classic.speed = 'slow'";

#[track_caller]
fn until(what: &str, mut check: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !check() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        sleep(Duration::from_millis(15));
    }
}

fn serve(address: SocketAddr, folder: &Path) -> Running {
    let mut server = program("snakepit-server");
    server.args(["--listen", &address.to_string(), "--database"]).arg(folder.join("snakepit.db"));
    let server = Running::start(&mut server);
    until("the server", || TcpStream::connect(address).is_ok());
    server
}

fn top_ten(address: SocketAddr) -> Vec<ScoreEntry> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let mut games = GameServiceClient::connect(format!("http://{address}")).await.unwrap();
        let options = [("speed".into(), "slow".into())].into();
        let table = games
            .top_scores(TopScoresRequest { mode: "classic".into(), options, ..Default::default() })
            .await;
        table.unwrap().into_inner().entries
    })
}

// The screens differ in how wide their main button and their marked row are.
fn is_start_screen(picture: &Picture) -> bool {
    picture.widest(MAIN_BUTTON) > 500
}

/// A dialog has three buttons to a line, or two if it is a ranked result with its challenge.
fn has_dialog(picture: &Picture) -> bool {
    (130..240).contains(&picture.widest(MAIN_BUTTON))
}

fn is_game_over(picture: &Picture) -> bool {
    has_dialog(picture) && !is_server_unavailable(picture)
}

/// This dialog lies over the start screen.
fn is_server_unavailable(picture: &Picture) -> bool {
    has_dialog(picture) && picture.widest(DIMMED_MAIN_BUTTON) > 500
}

fn is_achievements_with_a_result(picture: &Picture) -> bool {
    picture.widest(NEWEST_ROW) > 500
}

/// Steers by what the screen shows until the head is on a fruit. A slow machine may take
/// several games for that.
fn eat_a_fruit(desktop: &Desktop) {
    let (mut last_head, mut fruit, mut heading) = (None, None, None);
    until("a fruit to be eaten", || {
        let picture = desktop.look();
        let Some(head) = picture.find(HEAD, CELL as usize) else {
            if is_game_over(&picture) {
                desktop.xdotool("key Return");
            }
            (last_head, fruit, heading) = (None, None, None);
            return false;
        };
        fruit = fruit.or_else(|| picture.find(FRUIT, CELL as usize));
        let Some(fruit) = fruit else { return false };
        let [right, down] = [0, 1].map(|axis| (fruit[axis] - head[axis]) * 2 / CELL);
        if last_head.replace(head) != Some(head) || heading.is_none() {
            let ways =
                [(down < 0, "Up"), (right > 0, "Right"), (down > 0, "Down"), (right < 0, "Left")];
            let closer =
                (0..4).filter(|&way| ways[way].0).find(|way| heading != Some((way + 2) % 4));
            let way = closer.unwrap_or((heading.unwrap_or(0) + 1) % 4);
            if [right, down] != [0, 0] && heading.replace(way) != Some(way) {
                desktop.xdotool(&format!("key {}", ways[way].1));
            }
        }
        [right, down] == [0, 0]
    });
}

/// Opens a program's window, with its profile in `folder`, and presses Enter.
fn start_a_game(program: &mut Command, desktop: &Desktop, folder: &Path) -> Running {
    fs::create_dir(folder.join("snakepit")).unwrap();
    fs::write(folder.join("snakepit/settings.toml"), SETTINGS).unwrap();
    let window = Running::start(desktop.show(program));
    until("the start screen", || is_start_screen(&desktop.look()));
    desktop.focus();
    // A compositor drops a key that comes before it has handed the focus on.
    until("the game", || {
        desktop.xdotool("key Return sleep 0.3");
        !is_start_screen(&desktop.look())
    });
    window
}

fn see_the_result_in_achievements(desktop: &Desktop) {
    until("the start screen", || is_start_screen(&desktop.look()));
    desktop.xdotool("mousemove 500 664 sleep 0.2 click 1");
    until("the result in Achievements", || is_achievements_with_a_result(&desktop.look()));
    desktop.xdotool("key Escape");
    until("the start screen", || is_start_screen(&desktop.look()));
}

#[test]
#[ignore = "needs Xvfb, xdotool, OpenGL and `cargo build`"]
fn a_fruit_is_eaten_ranked_and_kept_and_a_killed_server_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    play_the_main_job(&Desktop::start(folder.path()), folder.path());
}

#[test]
#[ignore = "needs Xvfb, xdotool, weston, OpenGL and `cargo build`"]
fn the_same_holds_on_wayland() {
    let folder = tempfile::tempdir().unwrap();
    play_the_main_job(&Desktop::start(folder.path()).with_wayland(), folder.path());
}

fn play_the_main_job(desktop: &Desktop, folder: &Path) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let server = serve(address, folder);
    let flags = ["--server", &address.to_string(), "--name", "Ada"];
    let _client = start_a_game(program("snakepit-client").args(flags), desktop, folder);

    eat_a_fruit(desktop);
    desktop.xdotool("key Escape");
    until("the game over", || is_game_over(&desktop.look()));
    until("the stored result", || !top_ten(address).is_empty());
    let table = top_ten(address);
    assert_eq!(table[0].player_name, "Ada");
    assert!(table[0].score >= 10 && table[0].length >= 4, "{table:?}");
    until("the menu", || {
        desktop.xdotool("key Escape sleep 1");
        is_start_screen(&desktop.look())
    });
    see_the_result_in_achievements(desktop);

    drop(server);
    let server = serve(address, folder);
    assert_eq!(top_ten(address), table);
    see_the_result_in_achievements(desktop);

    desktop.xdotool("key Return");
    until("the next game", || !is_start_screen(&desktop.look()));
    drop(server);
    until("the dialog", || is_server_unavailable(&desktop.look()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_launcher_plays_on_a_server_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::start(folder.path());
    let _launcher = start_a_game(&mut program("snakepit"), &desktop, folder.path());
    until("the snake", || desktop.look().find(HEAD, CELL as usize).is_some());
    desktop.xdotool("key Up");
    until("the game over", || is_game_over(&desktop.look()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_launcher_started_from_the_desktop_shows_why_its_server_cannot_start() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::start(folder.path());
    let database = folder.path().join("snakepit.db");
    fs::write(&database, "These words are no database. ".repeat(40)).unwrap();
    let mut launcher = program("snakepit");
    launcher.arg("--from-desktop").arg("--database").arg(database);
    let mut launcher = Running::start(desktop.show(&mut launcher));
    until("the message", || desktop.look().widest(MAIN_BUTTON) > 400);
    desktop.focus();
    desktop.xdotool("key Return");
    until("the program to fail", || launcher.exit_code() == Some(1));
}
