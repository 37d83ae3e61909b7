//! Creates the desktop client, from its command line and its folders.

use std::{net::SocketAddr, path::PathBuf, sync::Arc};

use eframe::egui::Context;
use futures_util::stream::BoxStream;

use crate::{
    App, WindowArgs,
    app::Startup,
    connection::{Address, Intercept, Transport},
    platform::{Desktop, Folders, PadReading, Platform},
    profile::{ServerChoice, SettingsStore, settings::Settings},
    screens::{Intent, SharedLink},
    text::{Language, format},
    ui::{FrameLog, Sprites},
};

/// What the client starts from.
pub struct Launch {
    /// The command line.
    pub args: WindowArgs,
    /// The server that runs in this process, if one does.
    pub own_server: Option<SocketAddr>,
    /// Holds the settings, and the last list of modes.
    pub settings_folder: PathBuf,
    /// Where replay files are saved and looked for.
    pub replay_folder: PathBuf,
    /// Where the editor saves maps.
    pub map_folder: PathBuf,
}

impl Launch {
    fn folders(&self) -> Folders {
        Folders {
            settings: self.settings_folder.clone(),
            replays: self.replay_folder.clone(),
            maps: self.map_folder.clone(),
        }
    }

    fn server(&self, settings: &Settings) -> anyhow::Result<ServerChoice> {
        let (args, own_server) = (&self.args, self.own_server.map(Address::from));
        let address = args.address()?.or(own_server.clone()).unwrap_or(settings.server.clone());
        // A host may have the password's variable set for a server of their own. A remembered
        // server must not get that password.
        let is_meant = args.server.is_some() || address == Address::default();
        Ok(ServerChoice {
            address,
            expected: None,
            own_server,
            password: args.password.clone().filter(|password| is_meant && !password.is_empty()),
            authority: args.credentials()?.authority,
        })
    }
}

impl App {
    /// Reads the settings and starts the network thread. It needs no server.
    pub fn new(ctx: &Context, launch: Launch) -> anyhow::Result<Self> {
        let window = ctx.clone();
        let desktop = Desktop::start(launch.folders(), move || window.request_repaint())?;
        Self::on(ctx, launch, desktop)
    }

    /// For tests: the client takes its time from `runtime`, `intercept` wraps its transport, and
    /// `gamepads` replaces the real gamepads.
    pub fn with_clock_and_link(
        ctx: &Context,
        launch: Launch,
        runtime: tokio::runtime::Handle,
        intercept: impl Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync + 'static,
        gamepads: BoxStream<'static, PadReading>,
    ) -> anyhow::Result<Self> {
        let window = ctx.clone();
        let wake = move || window.request_repaint();
        let desktop =
            Desktop::on(runtime, launch.folders(), wake).with_test_hook(Intercept::new(intercept));
        Self::on(ctx, launch, desktop.with_gamepads(gamepads))
    }

    /// Does all the reading from disk, before the first frame.
    fn on(ctx: &Context, launch: Launch, desktop: Desktop) -> anyhow::Result<Self> {
        FrameLog::install(ctx);
        format::time_zone();
        let platform: Arc<dyn Platform> = Arc::new(desktop);
        let (store, settings, notice) = SettingsStore::open(&platform);
        let preferred = Language::best(&settings.language, &platform.locales());
        platform.speak(launch.args.language.unwrap_or(preferred));
        let server = launch.server(&settings)?;
        let mut notices = Sprites::install(ctx, launch.args.theme.as_deref());
        notices.extend(notice);
        let intent = (launch.args.replay.map(Intent::ReplayFile))
            .or(launch.args.load.then_some(Intent::LoadSaveOrAsk))
            .or_else(|| launch.args.server?.parse::<SharedLink>().ok()?.intent);
        let startup = Startup { server, name: launch.args.name, notices, intent };
        Self::start(ctx, platform, store, settings, startup)
    }
}
