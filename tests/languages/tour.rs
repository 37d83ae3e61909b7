//! Goes through every screen and dialog, against the real server.

use std::{
    env, fs,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use eframe::egui::Key;
use futures_util::future::{BoxFuture, ready};
use snakepit_client::{Failure, Language, OwnServer, message};

use crate::{
    faults,
    host::{Cable, Host},
    ladder_host::host_with_a_ladder,
    link::Distance,
    sole_speaker,
    tourist::{Tour, Tourist, say},
};

const MODES: [&str; 6] = ["stages", "arena", "bomber", "versus", "league", "classic"];
/// So that the panel shows the round trip.
const FAR: Distance = Distance { round_trip_ms: 150, jitter_ms: 0, stall_one_in: 0, seed: 0 };
const PARTS: [fn(&Tour); 15] = [
    menus, invitation, classic, tables, stages, editor, bomber, rooms, evening, contests, ladder,
    local_play, trouble, sharing, campaign,
];

fn check(tours: impl IntoIterator<Item = Tour>) {
    let (_turn, mut faults) = (sole_speaker(), Vec::new());
    for tour in tours {
        let next = AtomicUsize::new(0);
        let walk = || {
            while let Some(part) = PARTS.get(next.fetch_add(1, Ordering::Relaxed)) {
                part(&tour);
            }
        };
        // Most of the time goes in waiting for the server's clock.
        let walked =
            thread::scope(|scope| [(); 3].map(|()| scope.spawn(walk)).map(|way| way.join()));
        faults.extend(walked.iter().any(Result::is_err).then(|| "the tour lost its way".into()));
        faults.extend(tour.faults.into_inner().unwrap());
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn no_text_is_clipped_or_left_in_english_in_a_padded_language() {
    check([Tour::padded()]);
}

/// `SNAKEPIT_TEST_LANGUAGE` narrows it to one, by its code or its file.
#[test]
#[ignore = "needs fonts-nanum"]
fn no_text_is_clipped_in_any_language() {
    match env::var("SNAKEPIT_TEST_LANGUAGE") {
        Ok(code) => check([Tour::of(&code)]),
        Err(_) => check(Language::all().iter().map(|language| Tour::of(language.code))),
    }
}

#[test]
fn a_label_that_fits_nowhere_is_found() {
    let (_turn, host, folder) = (sole_speaker(), Host::start(), tempfile::tempdir().unwrap());
    let (file, endless) = (folder.path().join("xx.ftl"), "W".repeat(60));
    fs::write(&file, format!("help = {endless}")).unwrap();
    let tour = Tour::of(file.to_str().unwrap());
    let player = tour.start(&host, "Sly", "classic");
    assert_eq!(faults::clipped(&player), [format!("{endless:?} is cut short")]);
}

fn menus(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "classic");
    for mode in MODES {
        player.picks(&format!("mode-{mode}")).looks_at(&format!("start-{mode}"));
        player.picks("help").looks_at(&format!("help-{mode}")).picks("back");
    }
    player.picks("change-name").looks_at("change-name").picks("cancel");
    player.picks("friends").reads("quick-join").looks_at("friends").picks("back");
    player.picks("settings").looks_at("settings");
    player.picks("transfer").reads("transfer-warning").looks_at("transfer").picks("done");
    player.sets("settings-language", "language-name").looks_at("languages").picks("done");
    let state: [(_, &dyn snakepit_client::Value); 2] =
        [("place", &host.address.to_string()), ("state", &say("start-online"))];
    player.picks_named(&message("start-server-state", &state)).looks_at("server").picks("cancel");
    player.picks("back").picks("start-more").looks_at("more");
    player.picks("daily").reads("daily-today").looks_at("daily").picks("back");
    player.picks("start-replays").reads("replay-no-files").looks_at("replay-files");
    player.picks("matches").reads("matches-none-yet").looks_at("no-matches");
    player.picks("back").picks("back").picks("back");
    player.uses_a_finger().picks("help").looks_at("help-touch");
}

/// Stands for the launcher's server, and opens no port.
struct Shut {
    has_page: bool,
}

impl OwnServer for Shut {
    fn invite(&self, _: String) -> BoxFuture<'static, Result<SocketAddr, String>> {
        Box::pin(ready(Ok(([192, 168, 100, 200], 50051).into())))
    }

    fn stop_inviting(&self) {}

    fn has_page(&self) -> bool {
        self.has_page
    }
}

fn invitation(tour: &Tour) {
    let (host, _) = host_with_a_ladder();
    for (has_page, screen) in [(true, "invite-page"), (false, "invite-link")] {
        let mut player = tour.on_own_server(&host);
        player.window.state_mut().host(Arc::new(Shut { has_page }));
        player
            .reads("mode-league")
            .looks_at("start-launcher")
            .picks_via("friends", "invite")
            .looks_at("invite");
        player.picks("open").reads("invite-stop").looks_at(screen);
        player.picks("done").picks("back").picks("settings").picks("transfer");
        player.reads("transfer-warning").looks_at(&format!("{screen}-transfer"));
        assert!(player.control(&say("invite-stop")).is_none(), "friends may be playing");
    }
}

fn tables(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "league");
    player.picks("start-game").finishes().reads("play-watch-on").looks_at("contest-place");
    host.let_a_script_take_the_top();
    player.picks("play-again").sees_no_more(&say("play-watch-on"));
    player.finishes().reads("unranked-outside_top_ten");
    player.until("the place", |player| player.text("13").or(player.text("14")));
    player.looks_at("own-place").picks("play-menu");
    player.picks("achievements").reads("plot-title").reads("top-fast").looks_at("table-outside");
    player
        .picks("top-change")
        .sets("top-rows", "top-players-bests")
        .sets("top-period", "top-this-week");
    player.sees_no_more(&say("top-fast"));
    for mode in MODES {
        player.sets("game", &format!("mode-{mode}")).looks_at(&format!("tables-{mode}"));
    }
    player.picks("done").looks_at("table-views");
}

fn ladder(tour: &Tour) {
    let (host, _) = host_with_a_ladder();
    let mut player = tour.start(&host, "Sly", "league");
    player.picks_via("start-more", "ladder").sees(&message("outcome-player", &[("name", &"Ann")]));
    player.looks_at("ladder").picks("ladder-matches");
    let watch = message("matches-watch", &[("id", &"\0")]);
    let (before, after) = watch.split_once('\0').unwrap();
    let watch = player.until("a match", |player| {
        player.texts().into_iter().find(|text| {
            let id = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            id.is_some_and(|id| id.parse::<u64>().is_ok())
        })
    });
    player.looks_at("matches").picks_named(&watch).reads("answers-copy");
    [Key::ArrowLeft, Key::Home, Key::ArrowRight].into_iter().for_each(|key| player.presses(key));
    player.reads("bot_fault-status").looks_at("answers");
}

fn classic(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "classic");
    player.link.set_distance(FAR);
    player.picks("start-more").sets("option-tasks", "choice-tasks-on").picks("start-game");
    player.reads("hint-press-to-start").looks_at("classic").presses(Key::ArrowUp);
    player.reads("server-ending_left_field").looks_at("classic-end");
    player
        .picks("play-watch-replay")
        .reads("replay-seek")
        .reads("server-ending_left_field")
        .looks_at("replay");
    player.picks("back").picks("play-menu").picks("start-game").reads("hint-press-to-start");
    player.uses_a_finger().looks_at("classic-touch").presses(Key::ArrowUp);
    player.picks("pause").reads("play-clock-still").looks_at("pause");
}

fn stages(tour: &Tour) {
    let (floor, start) = ("1000000001\n", "1444430001\n");
    let map = format!(
        "mission: length=0 growth=0 poison=0 gates=0\n1111111111\n{floor}{start}{floor}1111111111"
    );
    let host = Host::with_stages(&[&map, &map.replacen(floor, "1100000001\n", 1)]);
    let mut player = tour.start(&host, "Sly", "stages");
    player.picks("start-game");
    for (screen, next) in [("stage-cleared", "play-again"), ("stage-again", "play-menu")] {
        player.reads("hint-press-to-start").lets_pass(Duration::from_millis(100));
        player.presses(Key::D);
        player.sees(&message("stage-of", &[("number", &2), ("count", &2)]));
        player.looks_at(screen).presses(Key::Escape);
        player.reads("server-ending_finished").looks_at(&format!("{screen}-end")).picks(next);
    }
    player.picks("course-choose").reads("course-medals").looks_at("course");
    player.picks_named(&message("course-play-stage", &[("number", &2)]));
    player.reads("hint-press-to-start").presses(Key::D);
    player.sees(&message("award-new", &[("what", &say("star-cleared"))]));
    player.looks_at("single-stage-end").picks("back").picks("back");
    player.picks("achievements").reads("plot-title").looks_at("achievements");

    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "stages");
    player.picks("course-choose").reads("star-cleared").looks_at("course-new");
    player.picks("course-play-all").reads("hint-press-to-start").looks_at("stage");
    player.presses(Key::D);
    player.sees_no_more(&say("hint-press-to-start"));
    player.presses(Key::A);
    player.reads("reversal-title").looks_at("reversal");
}

fn sharing(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "stages");
    player.picks_via("start-more", "shared-maps").reads("shared-none").looks_at("no-shared-maps");
    player.picks("editor").reads("editor-playable").picks("editor-share");
    player.reads("shared-needs-title").types(&say("editor-title"), "Sly");
    player.picks("editor-share");
    player.reads("shared-link-advice").looks_at("map-link").picks("done");
    player.reads("shared-clear-to-list").looks_at("shared-map").picks("back").picks("back");
    player.reads("shared-unlisted").looks_at("shared-maps");
}

fn campaign(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "bomber");
    player.picks("course-campaign").reads("star-all-power-ups").looks_at("floors");
    player.picks("course-play-campaign").reads("counter-lives").looks_at("campaign");
    player.until("a lost life", |player| {
        player.presses(Key::Space);
        player.text(&say("play-life-lost-fire"))
    });
    player.looks_at("life-lost");
}

fn editor(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "stages");
    let folder = player.home.path().join("maps");
    player.picks_via("start-more", "editor").reads("editor-playable").looks_at("editor");
    player.picks("editor-open").reads("editor-open-map").looks_at("editor-open").picks("cancel");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("1.txt"), "11111\n101\n11111").unwrap();
    fs::write(folder.join("2.txt"), "11111\n10000\n11111").unwrap();
    player.picks("editor-open").picks_named("1.txt").reads("editor-failed");
    player.looks_at("editor-bad-file").picks("ok").picks("editor-open").picks_named("2.txt");
    // The editor gives it a capital.
    player.sees(&String::from_iter(say("server-map_gap").chars().skip(1)));
    player.sets("mission", "editor-own-mission").looks_at("editor-fault");
    player.picks("editor-new").looks_at("editor-unsaved").picks("editor-save");
    player.looks_at("editor-save").picks("save").reads("editor-replace-title");
    player.looks_at("editor-replace");
}

fn bomber(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "bomber");
    player.link.set_distance(FAR);
    player.picks("start-game").reads("counter-enemies").looks_at("bomber");
    player.picks("pause").picks("play-save-game").reads("play-saved").looks_at("bomber-pause");
    player.picks("start-load").looks_at("load-question").picks("cancel");
    player.picks("resume").until("the end", |player| {
        player.presses(Key::Space);
        player.text(&say("results-game-over"))
    });
    player
        .looks_at("bomber-end")
        .picks("label-bomber-restart")
        .sees_no_more(&say("results-game-over"));
    player.uses_a_finger().lets_pass(Duration::from_secs(2));
    player.looks_at("bomber-touch");
    host.set_cable(Cable::Frozen);
    player.reads("lost-title").looks_at("connection-lost").picks("lost-give-up");
    host.set_cable(Cable::Plugged);
    player.reads("resume").looks_at("unfinished");
}

/// Gives the code of a new public room for two, whose match ends as soon as one of them is out.
fn open_a_room(player: &mut Tourist) -> String {
    player.picks_via("friends", "rooms").picks("rooms-new").looks_at("new-room");
    let fewer = message("previous-of", &[("name", &say("rooms-players"))]);
    player.picks_named(&fewer).picks_named(&fewer);
    player.picks("rooms-create").reads("lobby-start");
    player.room().code
}

fn rooms(tour: &Tour) {
    let host = Host::start();
    let [mut owner, mut guest] = ["Sly", "Lynx"].map(|name| tour.start(&host, name, "arena"));
    guest.picks_via("friends", "rooms").reads("rooms-none").looks_at("no-rooms");
    guest.types(&say("room-code"), "?????");
    guest.picks("join").reads("server-unknown_code").looks_at("refusal").picks("ok");
    let code = open_a_room(&mut owner);
    let join = message("rooms-join-code", &[("code", &code)]);
    guest.sees(&join);
    guest.looks_at("rooms").picks_named(&join).reads("seat-host").looks_at("lobby-guest");
    owner.sees("Lynx");
    owner.looks_at("lobby").picks("host-manage").looks_at("manage");
    owner.picks_named(&message("host-remove-name", &[("name", &"Lynx")]));
    owner.looks_at("remove").picks("cancel");
    if owner.control(&say("done")).is_some() {
        owner.picks("done");
    }
    owner.picks("lobby-start").reads("play-field").looks_at("countdown");
    // Nobody steers, so the match is soon over.
    guest.reads("play-menu").looks_at("ranking-guest");
    owner.reads("play-again").looks_at("ranking").picks("host-manage").looks_at("manage-later");
    owner.picks_named(&message("host-remove-name", &[("name", &"Lynx")])).picks("host-remove");
    guest.reads("server-removed").looks_at("removed");
}

fn evening(tour: &Tour) {
    let host = Host::start();
    let [mut owner, mut guest] = ["Sly", "Lynx"].map(|name| tour.start(&host, name, "arena"));
    owner.picks_via("friends", "invite").reads("lobby-when-ready").looks_at("party");
    guest.picks_via("friends", "rooms").types(
        &say("room-code"),
        &owner.until("code", |owner| Some(owner.room().code).filter(|code| !code.is_empty())),
    );
    guest.picks("join").picks("lobby-ready").picks("reaction-laugh");
    owner.picks("local-add").reads("local-you-first").presses(Key::W);
    owner.looks_at("add-players").picks("back");
    owner
        .picks("host-manage")
        .picks_named(&message("named-value", &[("name", &say("evening-goal")), ("value", &"10")]));
    let fewer = message("previous-of", &[("name", &say("bots"))]);
    for count in [2, 1] {
        owner.sees(&message("named-value", &[("name", &say("bots")), ("value", &count)]));
        owner.picks_named(&fewer);
    }
    owner
        .picks("done")
        .looks_at("party-ready")
        .picks("host-change-game")
        .looks_at("next-game")
        .picks("cancel");
    guest.uses_a_finger().sets("controller-screen", "controller-only").looks_at("party-phone");
    owner.picks("lobby-start");
    guest.reads("controller-show-field").looks_at("controller");
    for number in 1..=5 {
        for player in [&mut guest, &mut owner] {
            player.picks("play-finish");
        }
        owner.reads("host-change-game");
        if number < 5 {
            owner.looks_at("points").picks("play-again").picks("lobby-start");
        }
    }
    owner.sees(&message("evening-won", &[("name", &"Sly")]));
    owner.looks_at("podium");
}

fn contests(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "arena");
    player
        .picks_via("start-more", "start-watch-bots")
        .picks_named(&message("bet-on", &[("letter", &"B")]));
    player.looks_at("bets").reads("counter-next_ring").looks_at("arena-watched");

    let mut player =
        tour.open(&host, "name = 'Sly'\nmode = 'league'\noptions.league.rules = 'royale'");
    player.picks("start-game");
    player.reads("counter-hazard").looks_at("league");
    player.reads("play-menu").looks_at("league-end");
    let mut player = tour.start(&host, "Sly", "league");
    player.picks_via("start-more", "start-demo").reads("answers-copy").looks_at("league-replay");

    let mut player = tour.start(&host, "Sly", "versus");
    player
        .picks("start-more")
        .sets("option-teams", "choice-teams-two")
        .picks("start-game")
        .reads("team-gold");
    player.looks_at("versus").until("the end of a round", |player| {
        player.presses(Key::Space);
        player.text(&say("play-knocked-out"))
    });
    player.looks_at("versus-out");
}

fn local_play(tour: &Tour) {
    let host = Host::start();
    let mut player = tour.start(&host, "Sly", "versus");
    player
        .picks_via("friends", "local")
        .reads("local-press")
        .picks("keys")
        .looks_at("key-sets")
        .picks("back");
    [Key::ArrowUp, Key::W].into_iter().for_each(|key| player.presses(key));
    player.looks_at("local").picks("local-start").reads("play-finish").looks_at("together");
    player.until("the end of a round", |player| {
        player.presses(Key::Space);
        player.text(&message("round-first-to", &[("wins", &2)]))
    });
    player.looks_at("round-end").picks("play-finish").reads("play-again").looks_at("together-end");
}

fn trouble(tour: &Tour) {
    let host = Host::start();
    host.set_cable(Cable::Pulled);
    let mut player = tour.open(&host, "theme = [[");
    player.reads("error-note").looks_at("notice").picks("ok");
    player.reads("start-no-server").looks_at("offline");
    player.picks("start-game").reads("error-unavailable").looks_at("unavailable");

    let mut host = Host::start();
    let mut player = tour.start(&host, "Sly", "arena");
    host.sql(
        r#"INSERT INTO actions (done_at, done_by, action)
           VALUES (0, '', '{"action": "announce", "text": "18:00", "until": 9000000000000}')"#,
    );
    player.reads("announcement").looks_at("announcement").sees_no_more(&say("announcement"));
    player
        .link
        .fail_next("CreateRoom", Failure::NeedsPassword(say("server-password_needed").into()));
    player.picks("start-game").reads("error-password").looks_at("password").picks("back");
    player.picks("start-game").reads("play-field").sees_no_more(&say("play-starts-in"));
    host.stop();
    // So that a slow machine can't miss the countdown.
    host.sql(
        "UPDATE checkpoints
         SET state = json_set(state, '$.room.settings.times.countdown.secs', 99)",
    );
    host.serve();
    player.reads("play-goes-on-in").looks_at("restored");

    let link = format!("http://{}/room/ABCDE", host.address);
    tour.follow(&link).reads("join-question").looks_at("name");
}
