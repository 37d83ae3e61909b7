//! The lines that the server's owner wants everyone to read.

use parking_lot::Mutex;

use crate::store;

#[derive(Default)]
pub struct Announcements(Mutex<Vec<(u64, String, i64)>>);

impl Announcements {
    pub(super) fn standing(&self) -> Vec<(u64, String)> {
        let (all, now) = (self.0.lock(), store::now());
        all.iter().filter(|line| line.2 > now).map(|line| (line.0, line.1.clone())).collect()
    }
}
