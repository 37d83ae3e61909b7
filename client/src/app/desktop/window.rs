//! Opens the native window, or says what keeps it from opening.

use std::{net::SocketAddr, path::PathBuf, sync::Arc};

use anyhow::{Context, anyhow};
use directories::{ProjectDirs, UserDirs};
use eframe::egui::ViewportBuilder;

use super::logging;
use crate::{App, Launch, WindowArgs, profile::OwnServer, ui::widgets};

const USUAL_SIZE: [f32; 2] = [1000.0, 700.0];
const SMALLEST_SIZE: [f32; 2] = [750.0, 525.0];

fn folders() -> anyhow::Result<ProjectDirs> {
    ProjectDirs::from("", "", "snakepit").context("this user has no home folder")
}

/// Where the settings are kept.
pub(super) fn settings_folder() -> anyhow::Result<PathBuf> {
    Ok(folders()?.config_dir().into())
}

/// Where the editor saves maps.
pub fn map_folder() -> anyhow::Result<PathBuf> {
    Ok(folders()?.data_dir().join("maps"))
}

/// `after_close` runs when the window closes, even if the process ends before this returns.
pub fn run(
    own_server: Option<SocketAddr>,
    hosting: Option<Arc<dyn OwnServer>>,
    args: WindowArgs,
    after_close: impl FnOnce() + 'static,
) -> anyhow::Result<()> {
    logging::start();
    args.speak();
    // Check the flags first, so that no window flashes up before an error.
    args.address()?;
    args.credentials()?;
    #[cfg(target_os = "linux")]
    check_desktop()?;

    let folders = folders()?;
    let downloads = UserDirs::new().and_then(|user| user.download_dir().map(Into::into));
    let launch = Launch {
        args,
        own_server,
        settings_folder: settings_folder()?,
        replay_folder: downloads.unwrap_or_else(|| folders.data_dir().join("replays")),
        map_folder: map_folder()?,
    };
    let viewport = ViewportBuilder::default()
        .with_app_id("snakepit")
        .with_icon(widgets::window_icon())
        .with_inner_size(USUAL_SIZE)
        .with_min_inner_size(SMALLEST_SIZE);
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let mut app = App::new(&creation.egui_ctx, launch)?.after_close(after_close);
        hosting.into_iter().for_each(|server| app.host(server));
        Ok(Box::new(app))
    });
    eframe::run_native("Snakepit", options, create).map_err(|error| match error {
        eframe::Error::AppCreation(cause) => anyhow!("{cause}"),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            // winit's message starts with a location in its own source code, which is cut off.
            let text = error.to_string();
            let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
            anyhow!("can't open a window: {}", cause.map_or(text.as_str(), |(_, cause)| cause))
        }
        eframe::Error::NoGlutinConfigs(..) => {
            anyhow!("OpenGL is missing (on Debian: libgl1 and libgl1-mesa-dri)")
        }
        _ => anyhow!("can't draw with OpenGL: {error}"),
    })
}

/// Checks for a display and for the libraries without which winit would panic or fail.
#[cfg(target_os = "linux")]
pub fn check_desktop() -> anyhow::Result<()> {
    use anyhow::ensure;

    use crate::platform::{is_env_set, is_wayland};

    let wayland = is_wayland();
    ensure!(
        wayland || is_env_set("DISPLAY"),
        "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set"
    );
    ensure!(
        xkbcommon_dl::xkbcommon_option().is_some(),
        "the system library libxkbcommon is missing (on Debian: libxkbcommon0)"
    );
    ensure!(
        wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        "the system library libxkbcommon-x11 is missing (on Debian: libxkbcommon-x11-0)"
    );
    ensure!(
        wayland || has_x11_libraries(),
        "a system library of X11 is missing (on Debian: libx11-6, libx11-xcb1, libxcursor1 and libxi6)"
    );
    Ok(())
}

#[cfg(target_os = "linux")]
fn has_x11_libraries() -> bool {
    use x11_dl::{xcursor::Xcursor, xinput2::XInput2, xlib::Xlib, xlib_xcb::Xlib_xcb};

    Xlib::open().is_ok()
        && Xlib_xcb::open().is_ok()
        && Xcursor::open().is_ok()
        && XInput2::open().is_ok()
}
