//! A top 10.

use eframe::egui::{Align, Layout, vec2};

use crate::{
    connection::model::{self, Leaderboard, Mode, Pace, ScoreEntry},
    text::format,
    ui::prelude::*,
};

/// What the player wants to do with the result of this id.
#[derive(Clone, Copy)]
pub enum RowAction {
    Watch(u64),
    Race(u64),
}

/// Shows the ten best results, and the player's own best if that is further down.
pub fn leaderboard(ui: &mut Ui, table: &Leaderboard, mode: &Mode) -> Option<RowAction> {
    if table.entries.is_empty() {
        placeholder(ui, Icon::Trophy, tr!("top-empty"), tr!("top-empty-advice"));
    }
    let own = table.own_below().map(|(rank, entry)| (*rank, entry));
    let rows = (1..=10).zip(&table.entries).chain(own);
    let action =
        rows.fold(None, |action, (rank, entry)| row(ui, table, rank, entry, mode).or(action));
    if table.replays_are_secret {
        caption(ui, tr!("top-secret"));
    }
    action
}

fn row(
    ui: &mut Ui,
    table: &Leaderboard,
    rank: u32,
    entry: &ScoreEntry,
    mode: &Mode,
) -> Option<RowAction> {
    let palette = Palette::of(ui.ctx());
    let is_own_below = rank as usize > table.entries.len();
    let is_newest = table.entries.iter().map(|entry| entry.id).max() == Some(entry.id);
    let mark = match entry.pace() {
        Pace::Fast => Some((tr!("top-fast"), palette.warning, tr!("top-fast-meaning"))),
        Pace::Slow => Some((tr!("top-slow"), palette.warning, tr!("top-slow-meaning"))),
        _ if is_own_below => Some((tr!("seat-you"), palette.accent, tr!("top-own-meaning"))),
        _ if is_newest => Some((tr!("top-newest"), palette.accent, tr!("top-newest-meaning"))),
        _ => None,
    };
    let trailing = |ui: &mut Ui| {
        let can_open = table.can_open(entry);
        let watch =
            icon_button(Icon::Play, tr!("top-watch-number", rank), RowAction::Watch(entry.id));
        let mut action = watch.enabled(can_open).show(ui);
        if mode.can_race {
            let race = button(tr!("top-race"), RowAction::Race(entry.id)).enabled(can_open);
            action = race.named(tr!("top-race-number", rank)).show(ui).or(action);
        }
        bold(ui, &format::number(entry.score), font::HEADING);
        if let Some((word, colour, meaning)) = mark {
            tag(ui, word, colour).on_hover_text(meaning);
        }
        action
    };
    let title = |ui: &mut Ui| {
        rank_label(ui, rank);
        truncated(ui, &entry.player_name, font::BODY, palette.text);
    };
    list_row(&details(entry, mode)).highlighted(is_own_below || is_newest).show(ui, trailing, title)
}

/// A place in a table. All places take the same width, so that the names after them line up.
pub fn rank_label(ui: &mut Ui, rank: u32) {
    let palette = Palette::of(ui.ctx());
    let colour = if rank <= 3 { palette.accent } else { palette.weak };
    let text = rank.to_string();
    let size = vec2(size::LINE.max(text.len() as f32 * font::BODY * 0.7), size::BADGE);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(size.x);
        big_text(ui, &text, font::BODY, colour);
    });
}

fn details(entry: &ScoreEntry, mode: &Mode) -> String {
    let time = format::clock(model::duration(entry.duration));
    let opponents = opponents(entry).map(|company| match entry.place {
        0 => company,
        place => tr!("top-place", place, company),
    });
    dotted([
        opponents.unwrap_or_default(),
        tr!("top-details", label = mode.length_label, length = entry.length, time),
        format::local_date(model::timestamp(entry.date)),
    ])
}

/// Whom the game was played against, such as `26 players (25 hard bots)`.
fn opponents(entry: &ScoreEntry) -> Option<String> {
    let ScoreEntry { seats, bots, .. } = *entry;
    (seats > 1).then(|| match entry.bot_strength.as_str() {
        _ if bots == 0 => tr!("top-seats", seats),
        "easy" => tr!("top-easy-bots", seats, bots),
        "medium" => tr!("top-medium-bots", seats, bots),
        "hard" => tr!("top-hard-bots", seats, bots),
        "expert" => tr!("top-expert-bots", seats, bots),
        _ => tr!("top-bots", seats, bots),
    })
}
