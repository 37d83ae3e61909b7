//! Decides how to make the browser's history match the stack of open screens.
//!
//! Each screen has one history entry. An entry stores its *depth*, which is 0 for the first screen,
//! so the depth is still known after a reload and after a jump over several entries.

use std::{mem, time::Duration};

use web_time::Instant;

/// How long to wait for `history.go`. A browser silently ignores it if the entry no longer exists.
pub const TRAVERSAL_TIMEOUT: Duration = Duration::from_secs(2);

/// A call to the browser's History API.
#[derive(Debug, PartialEq)]
pub enum HistoryCall<'a> {
    Push {
        depth: usize,
        path: &'a str,
    },
    Replace {
        depth: usize,
        path: &'a str,
    },
    /// Asynchronous: the browser reports its arrival later, with a `popstate` event.
    GoBack {
        entries: usize,
    },
}

/// What is known about the browser's history.
pub struct HistorySync {
    /// The depth of the browser's current entry.
    depth: usize,
    /// The current entry's path, if we have set it since the browser arrived there.
    path: Option<String>,
    /// The depth of the deepest entry that belongs to an open screen. Only an arrival below this
    /// depth counts as a press of Back.
    open_depth: usize,
    traversal: Option<Traversal>,
    back_presses: usize,
}

/// A [`HistoryCall::GoBack`] that has not arrived yet.
struct Traversal {
    /// Whether the browser has arrived at some other entry meanwhile.
    has_moved: bool,
    deadline: Instant,
}

impl HistorySync {
    /// `depth` is that of the entry at which the page was loaded.
    pub fn new(depth: usize) -> Self {
        Self { depth, path: None, open_depth: depth, traversal: None, back_presses: 0 }
    }

    /// Handles a `popstate` event. An entry has no depth if the user made it, by adding a fragment
    /// to the address.
    pub fn arrive(&mut self, depth: Option<usize>) {
        self.depth = depth.unwrap_or(self.depth.saturating_add(1));
        self.path = None;
        if let Some(presses) = self.open_depth.checked_sub(self.depth) {
            self.back_presses += presses;
            self.open_depth = self.depth;
            self.traversal = None;
        } else if let Some(traversal) = &mut self.traversal {
            traversal.has_moved = true;
        }
    }

    pub fn take_back_presses(&mut self) -> u32 {
        mem::take(&mut self.back_presses).try_into().unwrap_or(u32::MAX)
    }

    /// Makes the calls that bring the history closer to `paths`. If the browser refuses a call,
    /// this returns its error, and the next `show` tries again.
    pub fn show<E>(
        &mut self,
        paths: &[String],
        now: Instant,
        mut call: impl FnMut(HistoryCall) -> Result<(), E>,
    ) -> Result<(), E> {
        // `paths` is out of date until the app has seen the presses of Back.
        if paths.is_empty() || self.back_presses > 0 || self.is_traversing(now) {
            return Ok(());
        }
        let wanted_depth = paths.len() - 1;
        if self.depth > wanted_depth {
            self.open_depth = wanted_depth;
            call(HistoryCall::GoBack { entries: self.depth - wanted_depth })?;
            self.traversal =
                Some(Traversal { has_moved: false, deadline: now + TRAVERSAL_TIMEOUT });
            return Ok(());
        }
        for (depth, path) in paths.iter().enumerate().skip(self.depth) {
            if depth > self.depth {
                call(HistoryCall::Push { depth, path })?;
            } else if self.path.as_ref() != Some(path) {
                call(HistoryCall::Replace { depth, path })?;
            }
            self.depth = depth;
            self.open_depth = depth;
            self.path.get_or_insert_default().clone_from(path);
        }
        Ok(())
    }

    /// Whether a traversal is still under way. Gives up on one that has timed out.
    fn is_traversing(&mut self, now: Instant) -> bool {
        let expired = self.traversal.take_if(|traversal| now >= traversal.deadline);
        if expired.is_some_and(|traversal| !traversal.has_moved) {
            // The browser has dropped the earlier entry, so the current entry takes its place.
            self.depth = self.open_depth;
            self.path = None;
        }
        self.traversal.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A model of a browser tab, in which `history.go` takes effect only in `settle`.
    struct FakeTab {
        /// Each entry's depth and path.
        entries: Vec<(usize, String)>,
        current: usize,
        pending_back: usize,
        calls: usize,
        now: Instant,
        sync: HistorySync,
    }

    impl FakeTab {
        fn at(path: &str) -> Self {
            let entries = vec![(0, path.into())];
            let sync = HistorySync::new(0);
            Self { entries, current: 0, pending_back: 0, calls: 0, now: Instant::now(), sync }
        }

        fn showing(paths: &[&str]) -> Self {
            let mut tab = Self::at("/");
            tab.show(paths);
            tab
        }

        fn show(&mut self, paths: &[&str]) {
            let paths = Vec::from_iter(paths.iter().map(ToString::to_string));
            let shown = self.sync.show(&paths, self.now, |call| {
                self.calls += 1;
                match call {
                    HistoryCall::Push { depth, path } => {
                        self.current += 1;
                        self.entries.truncate(self.current);
                        self.entries.push((depth, path.into()));
                    }
                    HistoryCall::Replace { depth, path } => {
                        self.entries[self.current] = (depth, path.into());
                    }
                    HistoryCall::GoBack { entries } => self.pending_back += entries,
                }
                Ok::<_, ()>(())
            });
            shown.unwrap();
        }

        fn go_to(&mut self, entry: usize) {
            self.current = entry;
            self.sync.arrive(Some(self.entries[entry].0));
        }

        fn settle(&mut self) {
            let entries = mem::take(&mut self.pending_back);
            self.go_to(self.current - entries);
        }

        /// The paths up to the current entry.
        fn paths(&self) -> Vec<&str> {
            self.entries[..=self.current].iter().map(|(_, path)| path.as_str()).collect()
        }
    }

    #[test]
    fn a_deep_link_gets_the_first_screen_beneath_it_and_then_nothing_more_is_called() {
        let mut tab = FakeTab::at("/room/abcd");
        for _ in 0..3 {
            tab.show(&[]);
            tab.show(&["/", "/room/ABCD"]);
        }
        assert_eq!((tab.paths(), tab.calls), (vec!["/", "/room/ABCD"], 2));
    }

    #[test]
    fn closing_several_screens_is_one_traversal_and_a_new_screen_waits_for_it() {
        let mut tab = FakeTab::showing(&["/", "/a", "/b", "/c"]);
        tab.show(&["/"]);
        tab.show(&["/"]);
        tab.show(&["/", "/d"]);
        assert_eq!((tab.pending_back, tab.entries.len()), (3, 4));
        tab.settle();
        assert_eq!(tab.sync.take_back_presses(), 0);
        tab.show(&["/", "/d"]);
        assert_eq!(tab.paths(), ["/", "/d"]);
    }

    #[test]
    fn back_is_counted_once_and_an_entry_returns_if_its_screen_stays_open() {
        let mut tab = FakeTab::showing(&["/", "/a", "/b"]);
        tab.go_to(0);
        tab.show(&["/", "/a", "/b"]);
        assert_eq!(tab.paths(), ["/"], "the app has not seen the presses yet");
        assert_eq!([tab.sync.take_back_presses(), tab.sync.take_back_presses()], [2, 0]);
        tab.show(&["/", "/a"]);
        assert_eq!(tab.paths(), ["/", "/a"]);
    }

    #[test]
    fn a_reload_reuses_the_entries_that_are_there() {
        let mut tab = FakeTab::showing(&["/", "/", "/room/ABCD"]);
        tab.sync = HistorySync::new(2);
        tab.show(&["/", "/room/ABCD"]);
        tab.settle();
        tab.show(&["/", "/room/ABCD"]);
        assert_eq!(tab.sync.take_back_presses(), 0);
        assert_eq!(tab.paths(), ["/", "/room/ABCD"]);
    }

    #[test]
    fn forward_is_undone_and_closes_no_screen() {
        let mut tab = FakeTab::showing(&["/", "/a", "/b"]);
        tab.go_to(1);
        assert_eq!(tab.sync.take_back_presses(), 1);
        tab.go_to(2);
        tab.show(&["/", "/a"]);
        tab.settle();
        assert_eq!(tab.sync.take_back_presses(), 0);
        assert_eq!(tab.paths(), ["/", "/a"]);
    }

    #[test]
    fn back_during_our_own_traversal_counts_once() {
        let mut tab = FakeTab::showing(&["/", "/a", "/b", "/c"]);
        tab.show(&["/", "/a"]);
        tab.go_to(2);
        tab.show(&["/", "/a"]);
        tab.settle();
        assert_eq!(tab.sync.take_back_presses(), 1);
        assert_eq!(tab.paths(), ["/"]);
    }

    #[test]
    fn a_traversal_that_the_browser_ignores_times_out() {
        let mut tab = FakeTab::at("/room/ABCD");
        tab.sync = HistorySync::new(2);
        tab.show(&["/"]);
        tab.now += TRAVERSAL_TIMEOUT;
        tab.show(&["/"]);
        assert_eq!(tab.entries, [(0, "/".into())]);
    }

    #[test]
    fn a_refused_call_is_made_again() {
        let mut tab = FakeTab::showing(&["/"]);
        assert_eq!(tab.sync.show(&["/".into(), "/a".into()], tab.now, |_| Err(())), Err(()));
        tab.show(&["/", "/a"]);
        assert_eq!(tab.paths(), ["/", "/a"]);
    }
}
