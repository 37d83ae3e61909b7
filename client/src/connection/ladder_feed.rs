//! Follows a server's ladder for as long as it is shown, through any outage.

use std::time::Duration;

use web_time::Instant;

use super::Server;
use crate::{
    connection::{
        Failure, calls,
        model::{LadderMatch, LadderPosition, LadderTable},
    },
    platform::{Reporter, Task},
};

/// The room code that stands for the ladder.
#[cfg(not(target_arch = "wasm32"))]
pub const LADDER_CODE: &str = "LADDER";
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// What has happened since the window last looked.
#[derive(Default)]
pub struct LadderNews {
    pub table: Option<LadderTable>,
    /// With the time of its arrival.
    pub live: Option<(LadderMatch, Instant)>,
    /// How the last call went.
    pub status: Option<Result<(), Failure>>,
}

pub fn follow_ladder(server: &Server) -> Task<LadderNews> {
    Task::spawn(server.platform(), |reporter| follow(server.clone(), reporter))
}

async fn follow(server: Server, reporter: Reporter<LadderNews>) {
    let mut known = LadderPosition::default();
    loop {
        let (table, live) = match server.call(&calls::watch_ladder(known)).await {
            Ok((None, None)) => continue,
            Ok(news) => news,
            Err(failure) => {
                reporter.report(|news| news.status = Some(Err(failure)));
                // A server that comes back may count afresh.
                known = LadderPosition::default();
                server.sleep(RETRY_PAUSE).await;
                continue;
            }
        };
        known.matches = table.as_ref().map(|table| table.matches).or(known.matches);
        known.revision = table.as_ref().map(|table| table.revision).or(known.revision);
        if let Some(live) = &live {
            known.match_number = live.number;
            known.turn = live.frame.as_ref().map_or(0, |frame| frame.turn);
        }
        let live = live.map(|live| (live, server.now()));
        reporter.report(|news| {
            news.table = table.or(news.table.take());
            news.live = live.or(news.live.take());
            news.status = Some(Ok(()));
        });
    }
}
