//! The playing field, drawn smoothly from one frame to the next.

mod actors;
mod camera;
mod canvas;
mod effects;
mod ground;
mod hazards;
mod items;
mod look;
mod minimap;
mod motion;
mod pointers;
mod snake;
mod split;
mod tags;
#[cfg(test)]
mod tests;
mod trail;
mod warnings;

use std::time::Duration;

use eframe::egui::{Context, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use self::{
    camera::{Camera, Framing},
    canvas::Canvas,
    effects::Effects,
    ground::Ground,
    motion::Motion,
};
use super::{Drawn, FrameLog, palette::GROWTH};
use crate::connection::model::{Direction, Frame, Player, Reaction, Seat};
use crate::session::{
    grid::{Grid, step},
    prediction::OwnPlayer,
};

/// The height of a close-up, in cells.
const CLOSE_UP_CELLS: f32 = 3.0;

/// How to show a field.
#[derive(Clone, Copy, Default)]
pub struct FieldOptions<'a> {
    /// The reader's seat; `None` for one who watches.
    pub seat: Option<u32>,
    /// The seats of several who play at this screen. Then `seat` is only whom a pane follows.
    pub together: &'a [u32],
    /// Who sits where, for names and colours.
    pub seats: &'a [Seat],
    /// The reactions to show over the players on these seats.
    pub reactions: &'a [(u32, Reaction)],
    /// Keep the living player in the centre, even if the field would fit.
    pub centred: bool,
    /// Nothing glides, blinks or flies about.
    pub less_motion: bool,
    /// The clock is stopped, so everything stands on its cell.
    pub paused: bool,
}

/// Shows a game's frames as they come, and asks for repaints only while something moves.
#[derive(Default)]
pub struct FieldView {
    grid: Grid,
    ground: Ground,
    motion: Motion,
    effects: Effects,
    /// The seat that the camera last followed, and where it was.
    followed: Option<(u32, Pos2)>,
    /// A seat, and the move that its snake should have made.
    advice: Option<(u32, Direction)>,
}

impl FieldView {
    /// Moves on to the next frame, gliding there over `interval`.
    pub fn push(&mut self, mut frame: Frame, interval: Duration) {
        let Some(before) = self.motion.frame().filter(|before| before.turn <= frame.turn) else {
            return self.jump(frame);
        };
        self.effects.notice(before, &frame);
        self.take_tiles(&mut frame);
        self.motion.glide_to(frame, interval, &self.grid);
    }

    /// Shows a frame at once and without its effects: the first of a match, or one sought.
    pub fn jump(&mut self, mut frame: Frame) {
        self.take_tiles(&mut frame);
        self.effects = Effects::default();
        self.followed = None;
        self.motion.jump_to(frame);
    }

    /// Takes over the timing: sets how far the frame has glided in, and where local players are.
    pub fn pace(&mut self, progress: f32, own: Vec<OwnPlayer>) {
        self.motion.pace(progress, own);
    }

    /// Turns the reader's face towards a key just pressed, before the server has answered.
    pub fn hint(&mut self, direction: Direction) {
        self.motion.hint(direction);
    }

    /// Sets or clears an arrow that shows the move that a seat's snake should have made.
    pub fn advise(&mut self, advice: Option<(u32, Direction)>) {
        self.advice = advice;
    }

    /// The newest frame, without its tiles.
    pub fn frame(&self) -> Option<&Frame> {
        self.motion.frame()
    }

    /// The revision of the tiles that this view holds, or 0.
    pub fn board_revision(&self) -> u32 {
        self.grid.revision
    }

    /// How much of the available room `show` would cover.
    pub fn size_in(&self, ctx: &Context, available: Vec2, options: &FieldOptions) -> Vec2 {
        let room = Rect::from_min_size(Pos2::ZERO, available);
        self.camera(ctx, room, options).window.size()
    }

    /// Paints the field in the middle of `rect`, and gives the part that it covers.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, options: &FieldOptions) -> Rect {
        let now = ui.input(|input| input.time);
        let gliding = self.motion.advance(now, options.less_motion || options.paused);
        self.follow(options.seat);
        let camera = self.camera(ui.ctx(), rect, options);
        if camera.framing != Framing::Whole
            && options.seat.is_none()
            && !options.together.is_empty()
        {
            return self.show_split(ui, rect, options);
        }
        let Some(frame) = self.motion.frame().filter(|_| !self.grid.is_empty()) else {
            return camera.window;
        };
        FrameLog::note(ui.ctx(), frame, options.seat.and_then(|seat| self.places_of(seat)));
        Drawn::note(ui.ctx(), || {
            let place = |player: &Player| self.motion.position_of(player.seat, &self.grid);
            let own =
                frame.snakes.iter().find(|snake| Some(snake.seat) == options.seat && !snake.ghost);
            Drawn {
                frame: frame.clone(),
                places: frame.players.iter().map(place).collect(),
                own_length: own.map_or(0.0, |own| self.motion.trail(own, &self.grid).length + 1.0),
            }
        });
        ui.interact(camera.window, ui.scope_id().with(("field", options.seat)), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("play-field")));

        let canvas = Canvas::new(ui, camera, &self.grid, &self.motion, frame, options);
        paint_scene(&canvas, &mut self.ground);
        // Name tags would cover the cells that the advice is about.
        if self.advice.is_none() {
            tags::paint(&canvas);
        }
        pointers::paint(&canvas);
        if let Some((seat, direction)) = self.advice
            && let Some(([_, head], way)) = self.places_of(seat).zip(step(direction))
        {
            pointers::arrow(canvas.pen(self.grid.wrapped(head + way)).facing(way), GROWTH);
        }
        let lively = self.effects.paint(&canvas, now);
        if camera.framing == Framing::Following {
            minimap::paint(&canvas, &self.ground);
        }
        canvas.paint_window_edge();
        if gliding || lively {
            ui.ctx().request_repaint();
        }
        camera.window
    }

    /// Paints a still close-up of the cells round a seat's player into `rect`.
    pub fn paint_close_up(&self, ui: &Ui, rect: Rect, seat: u32) {
        let Some((frame, [_, place])) = self.frame().zip(self.places_of(seat)) else { return };
        let cell = (rect.height() / CLOSE_UP_CELLS).round().max(1.0);
        let origin = (rect.center() - place.to_vec2() * cell).round();
        let camera = Camera { framing: Framing::Centred, window: rect, origin, cell };
        let mut motion = Motion::default();
        motion.jump_to(frame.clone());
        let options = FieldOptions { less_motion: true, ..FieldOptions::default() };
        let canvas = Canvas::new(ui, camera, &self.grid, &motion, frame, &options);
        paint_scene(&canvas, &mut Ground::new(&self.grid));
        canvas.pen(place).arc(1.0, 0.0, 1.0, 0.08, canvas.palette.defeat);
    }

    /// Where a seat's head or character is drawn, and where the frame has it.
    fn places_of(&self, seat: u32) -> Option<[Pos2; 2]> {
        let frame = self.frame()?;
        let snake = frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost);
        let real = match snake {
            Some(snake) => self.grid.centre(*snake.cells.first()?),
            None => self.grid.place(motion::character_of(frame, seat)?),
        };
        Some([self.motion.position_of(seat, &self.grid)?, real])
    }

    fn take_tiles(&mut self, frame: &mut Frame) {
        let Some(board) = &mut frame.board else { return };
        if self.grid.update(board) {
            self.ground = Ground::new(&self.grid);
        }
        board.tiles = Vec::new();
    }

    /// Follows the reader while alive, then stays with one other player for as long as that lasts.
    fn follow(&mut self, own: Option<u32>) {
        let Some(frame) = self.motion.frame() else { return };
        let locate = |seat: u32| Some((seat, self.motion.position_of(seat, &self.grid)?));
        let leader = || {
            let playing = frame.players.iter().filter(|player| player.fate.is_none());
            locate(playing.max_by_key(|player| player.score)?.seat)
        };
        self.followed = (own.and_then(locate))
            .or_else(|| locate(self.followed?.0))
            .or_else(leader)
            .or(self.followed);
    }

    fn camera(&self, ctx: &Context, room: Rect, options: &FieldOptions) -> Camera {
        let competes = (options.seat.is_some() || !options.together.is_empty())
            && self.frame().is_some_and(|frame| frame.players.len() > 1);
        let pixels_per_point = ctx.pixels_per_point();
        let framing = if options.centred {
            Framing::Centred
        } else {
            Framing::for_field(self.grid.size(), room.size(), competes)
        };
        let focus = self.followed.map_or((self.grid.size() / 2.0).to_pos2(), |(_, place)| place);
        Camera::new(framing, self.grid.size(), room, focus, pixels_per_point)
    }
}

/// Paints a mode's picture, whole and still, in the middle of `rect`. Gives where its cells lie.
pub fn paint_picture(ui: &Ui, rect: Rect, picture: &Frame) -> Rect {
    let mut grid = Grid::default();
    if let Some(board) = &picture.board {
        grid.update(board);
    }
    if grid.is_empty() || !ui.is_rect_visible(rect) {
        return Rect::NOTHING;
    }
    let mut motion = Motion::default();
    motion.jump_to(picture.clone());
    let camera = Camera::new(Framing::Whole, grid.size(), rect, Pos2::ZERO, ui.pixels_per_point());
    let options = FieldOptions { less_motion: true, ..FieldOptions::default() };
    paint_scene(
        &Canvas::new(ui, camera, &grid, &motion, picture, &options),
        &mut Ground::new(&grid),
    );
    Rect::from_min_size(camera.origin, grid.size() * camera.cell)
}

fn paint_scene(canvas: &Canvas, ground: &mut Ground) {
    ground.paint(canvas);
    if ground.pictured {
        warnings::paint_shadows(canvas);
    } else {
        warnings::paint_stripes(canvas);
    }
    hazards::paint(canvas);
    snake::paint_ghosts(canvas);
    items::paint_under_snakes(canvas);
    snake::paint_living(canvas);
    snake::paint_health(canvas);
    items::paint_over_snakes(canvas);
    actors::paint(canvas);
}
