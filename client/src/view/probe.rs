//! A log of painted frames, for measuring the real window.

use std::{
    env,
    fs::File,
    io::Write,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use eframe::egui::{Context, FullOutput, Id, Plugin, RawInput};
use snakepit_proto::v1::Frame;

/// Writes a line for each painted frame to the file that `SNAKEPIT_FRAME_LOG` names.
///
/// A line has the seconds since 1970, the seconds spent from taking the input to having the
/// triangles ready for the driver, the snakes on the field, and the length of the longest.
pub struct Probe {
    log: File,
    began: Instant,
}

/// What the field showed in this pass.
#[derive(Clone, Copy, Default)]
struct Load {
    snakes: usize,
    longest: usize,
}

impl Probe {
    /// Starts the log, if one is asked for.
    pub fn install(ctx: &Context) {
        let Some(path) = env::var_os("SNAKEPIT_FRAME_LOG") else { return };
        match File::create(&path) {
            Ok(log) => ctx.add_plugin(Self { log, began: Instant::now() }),
            Err(error) => eprintln!("Can't write the frame log {}: {error}", path.display()),
        }
    }

    pub(super) fn note(ctx: &Context, frame: &Frame) {
        let longest = frame.snakes.iter().map(|snake| snake.cells.len()).max().unwrap_or(0);
        let load = Load { snakes: frame.snakes.len(), longest };
        ctx.data_mut(|data| data.insert_temp(Id::NULL, load));
    }
}

impl Plugin for Probe {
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
        self.log.write_all(format!("{now} {spent} {snakes} {longest}\n").as_bytes()).ok();
    }
}
