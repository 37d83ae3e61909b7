use eframe::egui::{Key, Shape};
use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{
    connection::model::{
        Counter, CounterStyle, Fate, Frame, Leaderboard, Mode, Player, ScoreEntry, Seat,
    },
    ui::{Palette, Theme, apply_theme},
};

fn counter(label: &str, value: i32) -> Counter {
    Counter { label: label.to_owned(), value, ..Counter::default() }
}

#[test]
fn a_counter_has_one_line_and_a_goal_of_zero_is_no_goal() {
    let counters = [
        Counter { goal: Some(8), met: true, ..counter("Length", 6) },
        Counter { goal: Some(3), ..counter("Growth", 1) },
        Counter { goal: Some(0), met: true, ..counter("Gates", 2) },
        Counter { best: Some(9), ..counter("Size", 7) },
        Counter { style: CounterStyle::Difference.into(), ..counter("Lead", 40) },
        Counter { style: CounterStyle::Flag.into(), ..counter("Bomb", 1) },
    ];
    let harness =
        Harness::new_ui(|ui| counters.iter().for_each(|counter| counter_line(ui, counter)));
    let goals = ["Length", "6", "Length: goal complete", "1 of 3", "Growth: goal not complete"];
    for text in goals.into_iter().chain(["Gates", "2", "7 / 9", "+40", "Yes"]) {
        harness.get_by_label(text);
    }
    assert_eq!(harness.query_all_by_label_contains("goal").count(), 2);
}

/// Ann and Di play on; Bo ran into Di, and Cy starved later.
fn contest() -> (Frame, Vec<Seat>) {
    let died = |phrase: &str, turn| Some(Fate { phrase: phrase.into(), turn, ..Fate::default() });
    let rows = [
        ("Ann", 4, None),
        ("Bo", 30, died("ran into Di", 10)),
        ("Cy", 3, died("starved", 20)),
        ("Di", 7, None),
    ];
    let (players, seats) = (0..)
        .zip(rows)
        .map(|(seat, (name, score, fate))| {
            let player = Player { seat, score, fate, ..Player::default() };
            (player, Seat { seat, player_name: name.to_owned(), ..Seat::default() })
        })
        .unzip();
    (Frame { players, ..Frame::default() }, seats)
}

fn assert_top_down(harness: &Harness, labels: &[&str]) {
    let tops: Vec<_> =
        labels.iter().map(|label| harness.get_by_label(label).rect().top()).collect();
    assert!(tops.is_sorted(), "{labels:?} stand at {tops:?}");
}

#[test]
fn standings_put_the_living_first_and_the_feed_the_newest_death() {
    let (mut frame, seats) = contest();
    frame.players[3].kills = 1;
    let harness = Harness::new_ui(|ui| {
        let roster = Roster { frame: &frame, seats: &seats, own: Some(0) };
        roster.standings(ui);
        roster.latest_fates().into_iter().for_each(|(seat, fate)| roster.feed_line(ui, seat, fate));
    });
    assert_top_down(&harness, &["Di", "1 kill", "Ann", "Cy", "Bo", "Cy starved", "Bo ran into Di"]);
}

#[test]
fn shortened_standings_keep_the_readers_own_row() {
    let (frame, _) = contest();
    let seats = |own, count| {
        let leaders = Roster { frame: &frame, seats: &[], own }.leaders(count);
        Vec::from_iter(leaders.iter().map(|player| player.seat))
    };
    assert_eq!(seats(None, 2), [3, 0]);
    assert_eq!(seats(Some(1), 2), [3, 1]);
    assert!(seats(Some(1), 0).is_empty());
}

#[test]
fn a_long_name_leaves_the_score_in_its_column() {
    let (frame, mut seats) = contest();
    seats[0].player_name = "W".repeat(24);
    let harness = Harness::builder()
        .with_size([200.0, 300.0])
        .build_ui(|ui| Roster { frame: &frame, seats: &seats, own: None }.standings(ui));
    assert_eq!(harness.get_by_label("4").rect().right(), harness.get_by_label("7").rect().right());
}

#[test]
fn an_icon_button_has_a_name_and_shows_the_focus_in_every_theme() {
    for theme in Theme::ALL {
        let mut harness = Harness::new_ui(|ui| {
            icon_button(Icon::Play, "Play", ()).show(ui);
        });
        apply_theme(&harness.ctx, theme);
        let focus = Palette::of(&harness.ctx).focus;
        let is_ringed = |harness: &Harness| {
            let mut shapes = harness.output().shapes.iter();
            shapes.any(
                |clipped| matches!(&clipped.shape, Shape::Rect(rect) if rect.stroke.color == focus),
            )
        };
        harness.run();
        assert!(!is_ringed(&harness));
        harness.key_press(Key::Tab);
        harness.run();
        assert!(harness.get_by_label("Play").is_focused() && is_ringed(&harness), "{theme:?}");
    }
}

#[test]
fn a_leaderboard_row_tells_the_seats_and_the_strength_of_the_bots() {
    let entry = |id, seats, bots, strength: &str| ScoreEntry {
        id,
        seats,
        bots,
        bot_strength: strength.into(),
        player_name: format!("Player {id}"),
        ..ScoreEntry::default()
    };
    let entries = vec![
        entry(1, 26, 25, "hard"),
        entry(2, 2, 1, "easy"),
        entry(3, 4, 0, ""),
        entry(4, 1, 0, ""),
    ];
    let table = Leaderboard { entries, ..Default::default() };
    let harness = Harness::new_ui(|ui| {
        leaderboard(ui, &table, &Mode::default());
    });
    for text in ["26 players (25 hard bots)", "2 players (1 easy bot)", "4 players"] {
        harness.get_by_label_contains(text);
    }
    assert_eq!(
        harness.query_all_by_label_contains("players").count(),
        3,
        "a game for one names none"
    );
}
