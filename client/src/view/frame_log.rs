//! A log of painted frames, for measuring the real window.

use std::{
    env,
    fs::File,
    io::Write,
    sync::mpsc::{self, Sender},
    thread,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use crate::protocol::model::Frame;
use eframe::egui::{Context, FullOutput, Id, Plugin, RawInput};

/// Writes a line for each painted frame to the file that `SNAKEPIT_FRAME_LOG` names.
///
/// A line has the seconds since 1970, the seconds spent from taking the input to having the
/// triangles ready for the driver, the snakes on the field, and the length of the longest.
pub struct FrameLog {
    lines: Sender<String>,
    began: Instant,
}

/// What the field showed in this pass.
#[derive(Clone, Copy, Default)]
struct Load {
    snakes: usize,
    longest: usize,
}

impl FrameLog {
    /// Starts the log, if one is asked for.
    pub fn install(ctx: &Context) {
        let Some(path) = env::var_os("SNAKEPIT_FRAME_LOG") else { return };
        let (lines, unwritten) = mpsc::channel::<String>();
        thread::spawn(move || {
            let written = File::create(&path).and_then(|mut log| {
                unwritten.iter().try_for_each(|line| log.write_all(line.as_bytes()))
            });
            if let Err(error) = written {
                tracing::warn!(%error, path = %path.display(), "The frame log can't be written");
            }
        });
        ctx.add_plugin(Self { lines, began: Instant::now() });
    }

    pub(super) fn note(ctx: &Context, frame: &Frame) {
        let longest = frame.snakes.iter().map(|snake| snake.cells.len()).max().unwrap_or(0);
        let load = Load { snakes: frame.snakes.len(), longest };
        ctx.data_mut(|data| data.insert_temp(Id::NULL, load));
    }
}

impl Plugin for FrameLog {
    fn debug_name(&self) -> &'static str {
        "frame log"
    }

    fn input_hook(&mut self, _: &Context, _: &mut RawInput) {
        self.began = Instant::now();
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        // eframe tessellates out of a plugin's sight, so the same work is done here to time it.
        ctx.tessellate(output.shapes.clone(), output.pixels_per_point);
        let spent = self.began.elapsed().as_secs_f64();
        let Load { snakes, longest } =
            ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        // A full disk must not stop the game that is being measured.
        self.lines.send(format!("{now} {spent} {snakes} {longest}\n")).ok();
    }
}
