//! What was painted, for measuring and testing the window.

use std::{
    env,
    fs::File,
    io::Write,
    sync::mpsc::{self, Sender},
    thread,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use eframe::egui::{Context, FullOutput, Id, Plugin, Pos2, RawInput};

use crate::connection::model::Frame;

/// Writes a line for each painted frame to the file that `SNAKEPIT_FRAME_LOG` names.
///
/// A line has the seconds since 1970, the seconds spent from taking the input to having the
/// triangles ready for the driver, the snakes on the field, the length of the longest, and the
/// frame's turn. Then come x and y of the reader as drawn, and as the frame has them, or -1.
pub struct FrameLog {
    lines: Sender<String>,
    began: Instant,
}

/// What the field showed in this pass.
#[derive(Clone, Copy, Default)]
struct Shown {
    snakes: usize,
    longest: usize,
    turn: u32,
    own: Option<[Pos2; 2]>,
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

    pub(super) fn note(ctx: &Context, frame: &Frame, own: Option<[Pos2; 2]>) {
        let longest = frame.snakes.iter().map(|snake| snake.cells.len()).max().unwrap_or(0);
        let load = Shown { snakes: frame.snakes.len(), longest, turn: frame.turn, own };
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
        let Shown { snakes, longest, turn, own } =
            ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let [drawn, real] = own.unwrap_or([Pos2::new(-1.0, -1.0); 2]);
        let places = format!("{} {} {} {}", drawn.x, drawn.y, real.x, real.y);
        // A full disk must not stop the game that is being measured.
        self.lines.send(format!("{now} {spent} {snakes} {longest} {turn} {places}\n")).ok();
    }
}

/// The field as it was last painted.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    pub frame: Frame,
    /// Where each seat's head or character is, in cells from the top left corner.
    pub places: Vec<Option<Pos2>>,
    /// How many cells the reader's snake covers, or 0 without one.
    pub own_length: f32,
}

impl Drawn {
    /// The field is recorded from the first call on, so that a player's window never pays for it.
    pub fn last(ctx: &Context) -> Option<Self> {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Option<Self>>(Id::NULL).clone())
    }

    pub(super) fn note(ctx: &Context, drawn: impl FnOnce() -> Self) {
        if ctx.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).is_some() {
            let drawn = Some(drawn());
            ctx.data_mut(|data| data.insert_temp(Id::NULL, drawn));
        }
    }
}
