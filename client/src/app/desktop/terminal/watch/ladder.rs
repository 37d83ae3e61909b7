//! `snakepit-client watch --text LADDER`: the ladder's live match and its table.

use std::{
    fmt::Write as _,
    io::{self, Write},
    thread,
};

use anyhow::bail;
use snakepit_battlesnake::printable;

use super::{match_page, page_break};
use crate::{
    connection::{
        LadderNews, Server, follow_ladder,
        model::{LadderMatch, LadderRow, LadderTable},
    },
    ui::TextView,
};

/// Prints a page for each change, until the program is stopped. It waits for a server that restarts.
pub fn watch(server: &Server) -> anyhow::Result<()> {
    let feed = follow_ladder(server);
    let mut out = io::stdout().lock();
    let mut match_text = String::new();
    let mut table_text = String::new();
    let mut is_connected = false;
    loop {
        thread::park();
        let LadderNews { table, live, status } = feed.take();
        if table.is_some() || live.is_some() {
            is_connected = true;
            table_text = table.as_ref().map_or(table_text, table_page);
            match_text = live.and_then(|(live, _)| live_page(&live)).unwrap_or(match_text);
            write!(out, "{}{match_text}{table_text}", page_break())?;
            out.flush()?;
        }
        if let Some(Err(failure)) = status {
            if table_text.is_empty() || !failure.is_temporary() {
                bail!(printable(&failure.to_string()));
            }
            if std::mem::take(&mut is_connected) {
                eprintln!("Reconnecting...");
            }
        }
    }
}

fn live_page(live: &LadderMatch) -> Option<String> {
    let frame = live.frame.as_ref()?;
    let note = if live.voided { " (not counted: a bot went offline)" } else { "" };
    let title = format!("Match {}{note}", live.number);
    Some(match_page(&title, &live.seats, frame, &TextView::default().render(frame)) + "\n")
}

/// The name comes last on each line, so that its width can't misalign another column.
fn table_page(table: &LadderTable) -> String {
    let mut page = format!("Rated matches: {}\n", table.matches);
    page += "  #    Elo     ±  Played    Won  Status   Bot\n";
    for (rank, row) in (1..).zip(&table.rows) {
        let LadderRow { name, elo, elo_margin, matches, wins, offline, .. } = row;
        let [elo, margin] = [elo, elo_margin].map(|number| {
            if *matches == 0 { "-".into() } else { (number.round() as i64).to_string() }
        });
        let status = if *offline { "offline" } else { "online" };
        let name = printable(name);
        _ = writeln!(
            page,
            "{rank:3} {elo:>6} {margin:>5} {matches:7} {wins:6}  {status:7}  {name}"
        );
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_its_rating_and_status_and_its_name_cannot_command_the_terminal() {
        let rated = LadderRow {
            name: "Ann".into(),
            elo: -0.3,
            elo_margin: 35.6,
            matches: 9,
            wins: 4,
            ..LadderRow::default()
        };
        let new = LadderRow { name: "\x1b[2JBo".into(), offline: true, ..LadderRow::default() };
        let page = table_page(&LadderTable { rows: vec![rated, new], ..LadderTable::default() });
        assert_eq!(
            Vec::from_iter(page.lines().skip(2)),
            [
                "  1      0    36       9      4  online   Ann",
                "  2      -     -       0      0  offline   [2JBo"
            ]
        );
    }
}
