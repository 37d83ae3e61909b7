//! Reports why the program can't start, also where there is no terminal to read it in.

use std::io::{self, Write};

use eframe::egui::{Ui, ViewportBuilder, ViewportCommand};

use crate::{
    profile::settings::Theme,
    ui::{
        apply_theme,
        layout::Dialog,
        widgets::{self, button, update_focus},
    },
};

/// Prints `message`. If nobody would see that, it also shows a window and waits until that closes.
pub fn report_start_error(message: &str, from_desktop: bool) {
    _ = writeln!(io::stderr(), "{message}");
    if (from_desktop || stderr_is_discarded()) && show_window(message).is_err() {
        // The error may be that no window can be drawn. The system's dialog needs no OpenGL.
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title(tr!("cannot-start")).set_description(message).show();
    }
}

#[cfg(unix)]
fn stderr_is_discarded() -> bool {
    use std::{fs, os::unix::fs::MetadataExt};

    let identity = |path| fs::metadata(path).map(|file| (file.mode(), file.rdev())).ok();
    identity("/dev/stderr").is_some_and(|stderr| Some(stderr) == identity("/dev/null"))
}

#[cfg(not(unix))]
fn stderr_is_discarded() -> bool {
    false
}

fn show_window(message: &str) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    super::window::check_desktop()?;
    let viewport = ViewportBuilder::default()
        .with_app_id("snakepit")
        .with_icon(widgets::window_icon())
        .with_inner_size([560.0, 280.0]);
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        apply_theme(&creation.egui_ctx, Theme::default());
        Ok(Box::new(ErrorWindow(message.into())))
    });
    eframe::run_native(tr!("cannot-start"), options, create)
        .map_err(|error| anyhow::anyhow!("{error}"))
}

struct ErrorWindow(String);

impl eframe::App for ErrorWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx();
        let dialog = Dialog::new("error", tr!("cannot-start")).buttons([button(tr!("close"), ())]);
        if dialog.show_text(ctx, &self.0).is_some() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        update_focus(ctx);
    }
}
