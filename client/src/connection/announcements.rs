//! Keeps asking a server for what its owner has to say.

use std::{collections::VecDeque, time::Duration};

use super::Server;
use crate::{connection::calls, platform::Task};

const ASK_EVERY: Duration = Duration::from_secs(5);
/// So many wait for a window that is not looking. Older ones are dropped.
const KEPT: usize = 5;

/// Wakes the window only for a line that is new.
pub struct Announcements(Task<VecDeque<String>>);

impl Announcements {
    pub fn of(server: &Server) -> Self {
        let asked = server.clone();
        Self(Task::spawn(server.platform(), |reporter| async move {
            let mut newest = 0;
            loop {
                // The screen on show reports a server that fails.
                if let Ok(standing) = asked.call(&calls::list_announcements()).await {
                    let new = Vec::from_iter(standing.into_iter().filter(|line| line.id > newest));
                    for line in new {
                        newest = line.id;
                        reporter.report(|lines: &mut VecDeque<_>| {
                            lines.push_back(line.text.clone());
                            lines.drain(..lines.len().saturating_sub(KEPT));
                        });
                    }
                }
                asked.sleep(ASK_EVERY).await;
            }
        }))
    }

    /// The lines that have come since the last call, oldest first.
    pub fn take(&self) -> VecDeque<String> {
        self.0.take()
    }
}
