//! The announcements that the server's owner wants every player to read.

use std::collections::VecDeque;

use parking_lot::Mutex;
use snakepit_proto::v1::Announcement;

use crate::store;

const MAX_ACTIVE: usize = 5;

/// The most recent announcements, oldest first.
#[derive(Default)]
pub struct Announcements(Mutex<VecDeque<TimedAnnouncement>>);

struct TimedAnnouncement {
    announcement: Announcement,
    /// When the announcement expires, in milliseconds since 1970.
    until: i64,
}

impl Announcements {
    pub fn add(&self, id: i64, text: String, until: i64) {
        let now = store::now();
        let mut all = self.0.lock();
        all.push_back(TimedAnnouncement {
            announcement: Announcement { id: id as u64, text },
            until,
        });
        all.retain(|timed| timed.until > now);
        if all.len() > MAX_ACTIVE {
            all.pop_front();
        }
    }

    /// Returns the announcements that have not expired.
    pub(super) fn active(&self) -> Vec<Announcement> {
        let now = store::now();
        let all = self.0.lock();
        all.iter()
            .filter(|timed| timed.until > now)
            .map(|timed| timed.announcement.clone())
            .collect()
    }
}
