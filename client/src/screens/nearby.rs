//! The servers on the local network. Looking for them opens a port, so the player must ask for it.

use eframe::egui::{Atom, Button, RichText, Ui, vec2};
use futures_util::StreamExt;

use crate::{
    connection::{Address, NearbyServer, nearby_servers},
    platform::Task,
    shared::Shared,
    ui::widgets::{button, caption},
};

const MOST_SHOWN: usize = 5;

/// Dropping it ends the search.
#[derive(Default)]
pub struct Nearby {
    search: Option<Task<Option<Vec<NearbyServer>>>>,
    found: Vec<NearbyServer>,
}

impl Nearby {
    /// Gives the server that the player picks.
    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Address> {
        let size = vec2(ui.available_width(), 36.0);
        let Some(search) = &self.search else {
            if button(ui, tr!("nearby-find"), size).clicked() {
                let mut lists = nearby_servers();
                self.search = Some(Task::spawn(&shared.platform, |reporter| async move {
                    while let Some(list) = lists.next().await {
                        reporter.report(|report| *report = Some(list));
                    }
                }));
            }
            return None;
        };
        if let Some(found) = search.take() {
            self.found = found;
        }
        if self.found.is_empty() {
            caption(ui, tr!("nearby-none"));
        }
        let mut picked = None;
        for NearbyServer { name, address } in self.found.iter().take(MOST_SHOWN) {
            let line =
                (name.as_str(), Atom::grow(), RichText::new(address.to_string()).small().weak());
            let response = ui.add_sized(size, Button::new(line).truncate());
            if response.accessible_name(tr!("nearby-at", name, address)).clicked() {
                picked = Some(address.clone());
            }
        }
        picked
    }
}
