//! The servers on the local network. Looking for them opens a port, so the player must ask for it.

use std::sync::Arc;

use futures_util::StreamExt;

use crate::{
    connection::{Address, NearbyServer, nearby_servers},
    platform::{Platform, Task},
    ui::prelude::*,
};

const MAX_SHOWN: usize = 5;

/// Dropping it ends the search.
#[derive(Default)]
pub struct Nearby {
    search: Option<Task<Option<Vec<NearbyServer>>>>,
    found: Vec<NearbyServer>,
}

impl Nearby {
    /// Gives the server that the player picks.
    pub fn show(&mut self, ui: &mut Ui, platform: &Arc<dyn Platform>) -> Option<Address> {
        let width = ui.available_width();
        let Some(search) = &self.search else {
            button(tr!("nearby-find"), ()).show_wide(ui, width)?;
            let mut lists = nearby_servers();
            self.search = Some(Task::spawn(platform, |reporter| async move {
                while let Some(list) = lists.next().await {
                    reporter.report(|report| *report = Some(list));
                }
            }));
            return None;
        };
        if let Some(found) = search.take() {
            self.found = found;
        }
        if self.found.is_empty() {
            caption(ui, tr!("nearby-none"));
        }
        self.found.iter().take(MAX_SHOWN).fold(None, |picked, NearbyServer { name, address }| {
            button(tr!("nearby-at", name, address), address.clone()).show_wide(ui, width).or(picked)
        })
    }
}
