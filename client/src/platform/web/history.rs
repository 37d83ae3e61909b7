//! Connects [`HistorySync`] to the browser's History API.

use std::{cell::RefCell, rc::Rc};

use eframe::egui::Context;
use gloo_events::EventListener;
use web_sys::History;
use web_time::Instant;

use crate::platform::history::{HistoryCall, HistorySync, TRAVERSAL_TIMEOUT};

pub struct BrowserHistory {
    ctx: Context,
    history: History,
    sync: Rc<RefCell<HistorySync>>,
    _on_popstate: EventListener,
}

impl BrowserHistory {
    pub fn attach(ctx: &Context) -> Option<Self> {
        let window = web_sys::window()?;
        let history = window.history().ok()?;
        let depth = current_depth(&history).unwrap_or(0);
        // The first entry needs its depth before the user can leave it and come back.
        _ = history.replace_state(&depth.into(), "");
        let sync = Rc::new(RefCell::new(HistorySync::new(depth)));
        let on_popstate = EventListener::new(&window, "popstate", {
            let (ctx, history, sync) = (ctx.clone(), history.clone(), sync.clone());
            move |_| {
                sync.borrow_mut().arrive(current_depth(&history));
                ctx.request_repaint();
            }
        });
        Some(Self { ctx: ctx.clone(), history, sync, _on_popstate: on_popstate })
    }

    pub fn show(&self, paths: &[String], now: Instant) {
        // A browser refuses calls that come too often. A later frame repeats them.
        _ = self.sync.borrow_mut().show(paths, now, |call| match call {
            HistoryCall::Push { depth, path } => {
                self.history.push_state_with_url(&depth.into(), "", Some(path))
            }
            HistoryCall::Replace { depth, path } => {
                self.history.replace_state_with_url(&depth.into(), "", Some(path))
            }
            HistoryCall::GoBack { entries } => {
                self.ctx.request_repaint_after(TRAVERSAL_TIMEOUT);
                self.history.go_with_delta(-i32::try_from(entries).unwrap_or(i32::MAX))
            }
        });
    }

    pub fn take_back_presses(&self) -> u32 {
        self.sync.borrow_mut().take_back_presses()
    }
}

fn current_depth(history: &History) -> Option<usize> {
    Some(history.state().ok()?.as_f64()? as usize)
}
