//! Converts the ladder's table and its current match to protocol messages.

use snakepit_proto::v1 as proto;
use tokio::time::Instant;

use super::{frame::without_score, room::seat, time::duration};
use crate::ladder::{Ladder, LadderTable, Live, Standing};

/// `LadderRow.rating` has a scale of its own, on which 0 Elo is 25, and 191 Elo are 6 points.
const AVERAGE_RATING: f64 = 25.0;
const POINTS_PER_ELO: f64 = 6.0 / 191.0;

fn ladder_row(Standing { name, elo, totals, is_online }: &Standing) -> proto::LadderRow {
    let if_rated = |number: f64| if totals.games == 0 { 0.0 } else { number };
    proto::LadderRow {
        name: name.clone(),
        elo: if_rated(elo.value),
        elo_margin: if_rated(elo.margin()),
        rating: if_rated(AVERAGE_RATING + elo.value * POINTS_PER_ELO),
        uncertainty: if_rated(elo.deviation * POINTS_PER_ELO),
        offline: !is_online,
        matches: totals.games,
        wins: totals.wins,
        draws: totals.draws,
        timeouts: totals.conduct.timeouts(),
        errors: totals.conduct.errors(),
        answer_p50: totals.conduct.times.percentile(50).map(duration),
        answer_p99: totals.conduct.times.percentile(99).map(duration),
    }
}

pub fn ladder_table(ladder: &Ladder, table: &LadderTable, revision: u64) -> proto::LadderTable {
    proto::LadderTable {
        mode: ladder.setup.mode.clone(),
        options: ladder.setup.options.clone(),
        matches: table.matches,
        rows: table.rows.iter().map(ladder_row).collect(),
        revision,
        last_result_id: table.last_result_id as u64,
    }
}

pub fn ladder_match(ladder: &Ladder, live: &Live) -> proto::LadderMatch {
    let Live { number, roster, scene, next_at, is_void } = live;
    let score = scene.players.first().map_or(0, |player| player.score);
    proto::LadderMatch {
        number: *number,
        seats: roster.iter().enumerate().map(|(number, player)| seat(number, player)).collect(),
        frame: Some(proto::Frame { score, ..without_score(scene.clone(), roster, true) }),
        voided: *is_void,
        turn_interval: Some(duration(ladder.turn_time)),
        next_in: next_at.map(|at| duration(at.saturating_duration_since(Instant::now()))),
    }
}
