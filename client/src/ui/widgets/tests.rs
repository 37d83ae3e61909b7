use eframe::egui::{Key, Shape};
use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{
    connection::model::{Counter, CounterStyle, Fate, Frame, Player, ScoreEntry, Seat},
    ui::{Palette, Theme},
};

fn counter(label: &str, value: i32) -> Counter {
    Counter { label: label.to_owned(), value, ..Counter::default() }
}

#[test]
fn the_score_board_shows_each_style_and_ticks_a_goal_for_good() {
    let counters = vec![
        Counter { best: Some(9), goal: Some(8), met: true, ..counter("Length", 6) },
        Counter { goal: Some(3), ..counter("Growth", 1) },
        Counter { style: CounterStyle::Difference.into(), ..counter("Lead", 40) },
        Counter { style: CounterStyle::Flag.into(), seat: Some(0), ..counter("Bomb", 1) },
        Counter { style: CounterStyle::Flag.into(), seat: Some(1), ..counter("Bomb", 0) },
    ];
    let frame = Frame { counters, ..Frame::default() };
    let harness = Harness::new_ui(|ui| score_board(ui, &frame, Some(0)));
    for text in
        ["6 / 9", "+40", "Yes", "8 of 8", "Length: goal met", "1 of 3", "Growth: goal not met"]
    {
        harness.get_by_label(text);
    }
    assert!(harness.query_by_label("No").is_none(), "another seat's counter is shown");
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
        standings(ui, &frame, &seats, Some(0));
        death_feed(ui, &frame, &seats);
    });
    assert_top_down(&harness, &["Di", "1 kill", "Ann", "Cy", "Bo", "Cy starved", "Bo ran into Di"]);
}

#[test]
fn shortened_standings_keep_the_readers_own_row() {
    let (frame, _) = contest();
    let seats = |own, count| Vec::from_iter(leaders(&frame, own, count).iter().map(|p| p.seat));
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
        .build_ui(|ui| standings(ui, &frame, &seats, None));
    assert_eq!(harness.get_by_label("4").rect().right(), harness.get_by_label("7").rect().right());
}

#[test]
fn an_icon_button_has_a_name_and_shows_the_focus_in_every_theme() {
    for theme in Theme::ALL {
        let mut harness = Harness::new_ui(|ui| {
            icon_button(ui, Icon::Play, "Play");
        });
        crate::ui::apply_theme(&harness.ctx, theme);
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
    let table = Ok(crate::connection::model::Leaderboard { entries, ..Default::default() });
    let harness = Harness::new_ui(|ui| {
        leaderboard(ui, Some(&table), None);
    });
    for text in ["26 seats, 25 hard bots", "2 seats, 1 easy bot", "4 seats"] {
        harness.get_by_label(text);
    }
    assert_eq!(harness.query_all_by_label_contains("seat").count(), 3, "a lone seat is not named");
}
