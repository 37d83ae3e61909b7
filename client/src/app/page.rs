//! Starts the client on the canvas of the page, or shows why it can't start.

use std::{panic, process::ExitCode, sync::Arc};

use anyhow::Context as _;
use eframe::{WebOptions, WebRunner, egui::Context};
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

use crate::{
    app::{App, Startup},
    connection::ServerId,
    platform::{Platform, Web, element, fetch_bold_face, read_tab_state, write_tab_state},
    profile::{ServerChoice, SettingsStore, stored_language},
    screens::Place,
};

/// Returns at once. The browser's events drive the client from then on.
pub fn main() -> ExitCode {
    panic::set_hook(Box::new(|_| set_status(Some(tr!("page-stopped")))));
    wasm_bindgen_futures::spawn_local(async {
        let fault = start().await.err().map(|fault| tr!("page-cannot-start", fault));
        set_status(fault.as_deref());
    });
    ExitCode::SUCCESS
}

async fn start() -> Result<(), String> {
    let canvas = element("game").and_then(|canvas| canvas.dyn_into::<HtmlCanvasElement>().ok());
    let canvas = canvas.ok_or("the page has no canvas.")?;
    fetch_bold_face().await;
    Web::load_language(&stored_language()).await;
    let create: eframe::AppCreator<'_> =
        Box::new(|creation| Ok(Box::new(open(&creation.egui_ctx)?)));
    let started = WebRunner::new().start(canvas, WebOptions::default(), create).await;
    started.map_err(|fault| fault.as_string().unwrap_or_else(|| format!("{fault:?}")))
}

fn open(ctx: &Context) -> anyhow::Result<App> {
    let web = Web::start(ctx);
    let (origin, path) = web.location();
    let platform: Arc<dyn Platform> = Arc::new(web);
    let (store, settings, notice) = SettingsStore::open(&platform);
    let tab_state = read_tab_state().and_then(|text| serde_json::from_str(&text).ok());
    let (last_place, last_server): (Place, Option<String>) = tab_state.unwrap_or_default();
    let address = origin.parse().with_context(|| format!("{origin} is no server's address."))?;
    let server =
        ServerChoice { address, expected: last_server.map(ServerId), ..ServerChoice::default() };
    let mut notices = Vec::from_iter(notice);
    let intent = last_place.first_intent(&path).unwrap_or_else(|fault| {
        notices.push(fault.to_string());
        None
    });
    App::start(ctx, platform, store, settings, Startup { server, name: None, notices, intent })
}

/// Remembers where the player is, and on which server, for `open` after a reload.
pub(super) fn store_place(place: &Place, server: Option<&ServerId>) {
    if let Ok(text) = serde_json::to_string(&(place, server.map(|ServerId(id)| id))) {
        write_tab_state(&text);
    }
}

/// Shows a sentence over the game, or with `None` uncovers the game.
fn set_status(sentence: Option<&str>) {
    let (Some(cover), Some(status)) = (element("cover"), element("status")) else { return };
    status.set_text_content(sentence);
    cover.set_class_name(if sentence.is_some() { "failed" } else { "done" });
}
