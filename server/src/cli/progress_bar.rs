//! The progress bar of the commands that go through a whole database.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Returns a bar that is drawn on standard error if that is a terminal, and erased when it is
/// dropped. `counted` says what it counts, as in "rows copied".
pub fn progress_bar(total: u64, counted: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} {msg}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(counted)
        .with_finish(ProgressFinish::AndClear)
}
