//! Checks whether one of the owner's HTTP bots is online.

use std::time::Duration;

use snakepit_battlesnake::{Bot, FaultKind, Url};
use tokio::time::{sleep, timeout};

/// How often an unreachable bot is checked, and how long it has to answer the check.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// The longest that an absent bot waits for its next match.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

pub async fn is_reachable(url: &Url) -> bool {
    let answer = Bot::new(url.clone(), CHECK_INTERVAL).info().await;
    !answer.is_err_and(|fault| matches!(fault.kind, FaultKind::Connection | FaultKind::Timeout))
}

/// Waits until an absent bot should get another match. If the bot is unreachable, the wait ends as
/// soon as it can be reached. If it is reachable but gave no move, the wait lasts for `pause`,
/// because only a match can show whether the bot works again.
pub async fn wait_for_next_try(url: &Url, pause: Duration) {
    if is_reachable(url).await {
        return sleep(pause.min(LONGEST_PAUSE)).await;
    }
    let reached = async {
        loop {
            sleep(CHECK_INTERVAL).await;
            if is_reachable(url).await {
                break;
            }
        }
    };
    // The wait has a timeout, because a working bot is not required to answer `GET /`.
    let _ = timeout(LONGEST_PAUSE, reached).await;
}
