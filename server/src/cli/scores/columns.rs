//! The fields and columns in which results are printed.

use serde_json::json;

use crate::{
    cli::{
        report::{ExportField, Reported},
        table::{Align, format_table},
        text::{in_terminal, time},
    },
    identity::Tag,
    store::ResultRow,
};

impl Reported for ResultRow {
    const FIELDS: &[ExportField<Self>] = &[
        ("id", |row| json!(row.id)),
        ("date", |row| json!(time(row.ended_at))),
        ("mode", |row| json!(row.leaderboard.split('/').next())),
        ("table", |row| json!(row.leaderboard)),
        ("name", |row| json!(row.name)),
        ("key", |row| json!(row.key.map(|key| hex::encode(key.0)))),
        ("score", |row| json!(row.score)),
        ("length", |row| json!(row.length)),
        ("duration_ms", |row| json!(row.duration_ms)),
        ("wall_ms", |row| json!(row.wall_ms)),
        ("pace", |row| json!(row.pace.map(<&str>::from))),
        ("ranked", |row| json!(row.ranked)),
        ("unranked", |row| json!(unranked(row))),
        ("seats", |row| json!(Some(row.seats).filter(|&seats| seats > 0))),
        ("place", |row| json!(row.place)),
        ("won", |row| json!(row.won)),
        ("room", |row| json!(row.room_code)),
        ("address", |row| json!(row.address)),
    ];

    fn table(rows: &[Self]) -> String {
        if rows.is_empty() {
            return "There are no such results.".into();
        }
        let titles = [
            "ID", "DATE", "TABLE", "SCORE", "TIME", "WALL", "PLACE", "ROOM", "NOTE", "KEY",
            "ADDRESS", "NAME",
        ];
        let seconds = |millis: i64| format!("{:.1}s", millis as f64 / 1000.0);
        let cells = |row: &ResultRow| {
            [
                Some(row.id.to_string()),
                Some(time(row.ended_at)),
                Some(row.leaderboard.clone()),
                Some(row.score.to_string()),
                Some(seconds(row.duration_ms)),
                row.wall_ms.map(seconds),
                row.place.map(|place| format!("{place}/{}", row.seats)),
                row.room_code.clone(),
                unranked(row).or(row.pace.map(Into::into)).map(String::from),
                row.key.map(|key| Tag::from(key).to_string()),
                row.address.clone(),
                Some(row.name.clone()),
            ]
            .map(|cell| cell.map_or("-".into(), |text| in_terminal(&text)))
        };
        let columns = titles.map(|title| (title, Align::Left));
        format_table(columns, rows.iter().map(cells))
    }
}

/// Returns why a result is not on its leaderboard, or `None` if it is.
fn unranked(row: &ResultRow) -> Option<&'static str> {
    row.unranked.map(Into::into).or(row.outdone.then_some("outdone"))
}
