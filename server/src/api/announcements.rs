//! The lines that the server's owner wants everyone to read.

use std::collections::VecDeque;

use parking_lot::Mutex;
use snakepit_proto::v1::Announcement;

use crate::store;

const MAX_STANDING: usize = 5;

/// Each with the time at which it ends, in milliseconds since 1970.
#[derive(Default)]
pub struct Announcements(Mutex<VecDeque<(Announcement, i64)>>);

impl Announcements {
    pub fn add(&self, id: i64, text: String, until: i64) {
        let (mut lines, now) = (self.0.lock(), store::now());
        lines.push_back((Announcement { id: id as u64, text }, until));
        lines.retain(|&(_, until)| until > now);
        if lines.len() > MAX_STANDING {
            lines.pop_front();
        }
    }

    pub(super) fn standing(&self) -> Vec<Announcement> {
        let (lines, now) = (self.0.lock(), store::now());
        lines.iter().filter(|(_, until)| *until > now).map(|(line, _)| line.clone()).collect()
    }
}
