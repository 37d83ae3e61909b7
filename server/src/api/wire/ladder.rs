//! Converts the ladder's table and its current match to protocol messages.

use snakepit_proto::v1 as proto;
use tokio::time::Instant;

use super::{frame::without_score, room::seat, time::duration};
use crate::ladder::{Ladder, Live, Table};

pub fn ladder_table(ladder: &Ladder, table: &Table) -> proto::LadderTable {
    let rows = table.rows.iter().map(|(name, standing)| proto::LadderRow {
        name: name.clone(),
        rating: if standing.games == 0 { 0.0 } else { standing.rating },
        uncertainty: if standing.games == 0 { 0.0 } else { standing.uncertainty },
        matches: standing.games,
        wins: standing.wins,
        draws: standing.draws,
        timeouts: standing.conduct.timeouts(),
        errors: standing.conduct.errors(),
        answer_p50: standing.conduct.times.percentile(50).map(duration),
        answer_p99: standing.conduct.times.percentile(99).map(duration),
    });
    proto::LadderTable {
        mode: ladder.setup.mode.clone(),
        options: ladder.setup.options.clone(),
        matches: table.matches,
        rows: rows.collect(),
        last_result_id: table.last_result_id as u64,
    }
}

pub fn ladder_match(ladder: &Ladder, live: &Live) -> proto::LadderMatch {
    let Live { number, roster, scene, next_at } = live;
    let score = scene.players.first().map_or(0, |player| player.score);
    proto::LadderMatch {
        number: *number,
        seats: roster.iter().enumerate().map(|(number, player)| seat(number, player)).collect(),
        frame: Some(proto::Frame { score, ..without_score(scene.clone(), roster, true) }),
        turn_interval: Some(duration(ladder.turn_time)),
        next_in: next_at.map(|at| duration(at.saturating_duration_since(Instant::now()))),
    }
}
