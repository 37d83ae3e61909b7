//! The map on screen, and the pointer and the keys that draw on it.

use eframe::egui::{
    self, CursorIcon, FocusDirection, Key, PointerButton, Pos2, Rect, Response, Role, Sense,
    StrokeKind, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::{
    check::Check,
    drawing::{Drawing, Spot},
    stroke::{Stroke, Tool},
    work::{Change, Work},
};
use crate::{
    connection::model::{Board, Direction, Frame, MapSign, Snake, Tile},
    input,
    ui::{paint_picture, prelude::*},
};

/// No zoom makes a cell larger than this, in points.
const LARGEST_CELL: f32 = 56.0;
const ARROWS: [(Key, Spot); 4] = [
    (Key::ArrowUp, [0, -1]),
    (Key::ArrowDown, [0, 1]),
    (Key::ArrowLeft, [-1, 0]),
    (Key::ArrowRight, [1, 0]),
];

pub struct MapCanvas {
    stroke: Option<Stroke>,
    /// The cell that the keys work on, while they are in use.
    cursor: Option<Spot>,
    /// Two fingers have touched, and not all have lifted yet.
    is_pinched: bool,
    /// With 1 the whole map is in view.
    zoom: f32,
    /// From the middle of the view to that of the map.
    shift: Vec2,
    /// Where the cells were last painted.
    field: Rect,
}

impl Default for MapCanvas {
    fn default() -> Self {
        let (shift, field) = (Vec2::ZERO, Rect::NOTHING);
        Self { stroke: None, cursor: None, is_pinched: false, zoom: 1.0, shift, field }
    }
}

impl MapCanvas {
    pub fn cancel_stroke(&mut self) {
        self.stroke = None;
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// The drawing with the stroke that is under way.
    pub fn shown(&self, work: &Work) -> Drawing {
        let drawing = work.drawing();
        self.stroke.as_ref().map_or_else(|| drawing.clone(), |stroke| stroke.applied_to(drawing))
    }

    pub fn take_input(&mut self, ui: &Ui, view: Rect, tool: Tool, work: &mut Work) -> Response {
        let response = ui.interact(view, ui.scope_id().with("map"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("editor-map")));
        offer_focus(&response);
        self.move_view(ui, &response, work.drawing());
        self.follow_pointer(ui, &response, tool, work);
        if response.has_focus() {
            self.follow_keys(ui, view, tool, work);
        }
        response.on_hover_cursor(CursorIcon::Crosshair)
    }

    fn move_view(&mut self, ui: &Ui, response: &Response, drawing: &Drawing) {
        let (view, touch) = (response.rect, ui.input(|input| input.multi_touch()));
        let touch = touch.filter(|touch| view.contains(touch.start_pos));
        self.is_pinched =
            touch.is_some() || self.is_pinched && ui.input(|input| input.any_touches());
        if self.is_pinched {
            self.stroke = None;
        }
        let [width, height] = drawing.size().map(|side| side as f32);
        let fitting_cell = (view.size() / vec2(width, height)).min_elem();
        if let Some(fixed) = touch.map(|touch| touch.center_pos).or(response.hover_pos()) {
            let (factor, step) = ui.input(|input| (input.zoom_delta(), input.translation_delta()));
            let zoom = (self.zoom * factor).min(LARGEST_CELL / fitting_cell).max(1.0);
            let arm = fixed - view.center();
            self.shift = arm + (self.shift - arm) * (zoom / self.zoom) + step;
            self.zoom = zoom;
        }
        if response.dragged_by(PointerButton::Middle) {
            self.shift += response.drag_delta();
        }
        let beyond = vec2(width, height) * fitting_cell * self.zoom - view.size();
        let slack = beyond.max(Vec2::ZERO) / 2.0;
        self.shift = self.shift.min(slack).max(-slack);
    }

    /// Reads the events in order, so that a quick stroke between two frames loses nothing.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, tool: Tool, work: &mut Work) {
        let is_reachable = |at: Pos2| {
            response.rect.contains(at)
                && ui.memory(|memory| memory.allows_interaction(ui.layer_id()))
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                egui::Event::PointerButton { pos, button, pressed: true, .. }
                    if is_reachable(pos) && !self.is_pinched =>
                {
                    let sign = match button {
                        PointerButton::Primary => tool.sign,
                        PointerButton::Secondary => MapSign::Floor,
                        _ => continue,
                    };
                    response.request_focus();
                    let spot = self.field.contains(pos).then(|| self.spot_at(pos, work.drawing()));
                    self.stroke = spot.map(|spot| Stroke::begin(Tool { sign, ..tool }, spot));
                    self.cursor = None;
                }
                egui::Event::PointerMoved(pos) if self.cursor.is_none() => {
                    let spot = self.spot_at(pos, work.drawing());
                    self.stroke.iter_mut().for_each(|stroke| stroke.go_to(spot));
                }
                egui::Event::PointerButton { pressed: false, .. } if self.cursor.is_none() => {
                    self.finish_stroke(work);
                }
                _ => {}
            }
        }
        // A touch that is cancelled has no release.
        if self.cursor.is_none() && !ui.input(|input| input.pointer.any_down()) {
            self.finish_stroke(work);
        }
    }

    /// At the map's edge an arrow moves the focus on instead.
    fn follow_keys(&mut self, ui: &Ui, view: Rect, tool: Tool, work: &mut Work) {
        let middle = work.drawing().size().map(|side| side as i32 / 2);
        for (key, [right, down]) in ARROWS {
            let to = self.cursor.map_or(middle, |[x, y]| [x + right, y + down]);
            if work.drawing().get(to).is_some() && input::take_key(ui.ctx(), key) {
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.cursor = Some(to);
                self.stroke.iter_mut().for_each(|stroke| stroke.go_to(to));
                let cell = self.rect_of(to, work.drawing()).center();
                let inner = view.shrink(LARGEST_CELL / 2.0);
                self.shift += cell.min(inner.max).max(inner.min) - cell;
            }
        }
        self.cursor = self.cursor.map(|spot| work.drawing().nearest(spot));
        let is_pressed = [Key::Space, Key::Enter].iter().any(|&key| input::take_key(ui.ctx(), key));
        match self.cursor {
            Some(_) if is_pressed && self.stroke.is_some() => self.finish_stroke(work),
            Some(spot) if is_pressed => {
                self.stroke = Some(Stroke::begin(tool, spot));
                if !tool.spans() {
                    self.finish_stroke(work);
                }
            }
            None if is_pressed && self.stroke.is_none() => self.cursor = Some(middle),
            _ => {}
        }
    }

    fn finish_stroke(&mut self, work: &mut Work) {
        if let Some(stroke) = self.stroke.take() {
            work.change(Change::Stroke, stroke.applied_to(work.drawing()));
        }
    }

    fn cell_side(&self, drawing: &Drawing) -> f32 {
        self.field.width() / drawing.size()[0] as f32
    }

    /// The cell nearest to a place.
    fn spot_at(&self, place: Pos2, drawing: &Drawing) -> Spot {
        let cells = ((place - self.field.min) / self.cell_side(drawing)).floor();
        drawing.nearest([cells.x as i32, cells.y as i32])
    }

    fn rect_of(&self, [x, y]: Spot, drawing: &Drawing) -> Rect {
        let side = self.cell_side(drawing);
        Rect::from_min_size(self.field.min + vec2(x as f32, y as f32) * side, Vec2::splat(side))
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        view: &Response,
        tool: Tool,
        drawing: &Drawing,
        check: &Check,
    ) {
        let (palette, mut ui) = (Palette::of(ui.ctx()), ui.new_child(UiBuilder::new()));
        ui.set_clip_rect(view.rect);
        let room =
            Rect::from_center_size(view.rect.center() + self.shift, view.rect.size() * self.zoom);
        let start = check.start(drawing);
        self.field = paint_picture(&ui, room, &picture(drawing, start));
        if !self.field.is_positive() {
            return;
        }
        let (painter, side) = (ui.painter(), self.cell_side(drawing));
        let ring = |rect: Rect, width: f32, colour| {
            painter.rect_stroke(rect, 2, egui::Stroke::new(width, colour), StrokeKind::Outside);
        };
        ring(self.field, 1.0, palette.line);
        // The server lays the snake only on a sound map, and a moment after the stroke.
        for (cell, sign) in (0..).zip(drawing.signs()) {
            if matches!(sign, MapSign::Head | MapSign::Body) && !start.contains(&cell) {
                let radius = side * if *sign == MapSign::Head { 0.45 } else { 0.3 };
                let centre = self.rect_of(drawing.spot(cell), drawing).center();
                painter.circle_filled(centre, radius, palette.good);
            }
        }
        let axis = egui::Stroke::new(1.0, palette.focus);
        if tool.mirror[0] {
            painter.vline(self.field.center().x, self.field.y_range(), axis);
        }
        if tool.mirror[1] {
            painter.hline(self.field.x_range(), self.field.center().y, axis);
        }
        for spot in check.faulty_spots(drawing) {
            let cell = self.rect_of(spot, drawing);
            painter.rect_filled(cell, 2, palette.danger.gamma_multiply(0.55));
            ring(cell.expand((7.0 - side / 2.0).max(0.0)), 3.0, palette.danger);
        }
        let hovered = view.hover_pos().filter(|&at| self.field.contains(at));
        let cursor = self.cursor.filter(|_| view.has_focus());
        if let Some(spot) = cursor.or(hovered.map(|at| self.spot_at(at, drawing))) {
            for image in tool.images(spot, drawing) {
                ring(self.rect_of(image, drawing), 2.0, palette.accent);
            }
        }
    }
}

fn picture(drawing: &Drawing, start: &[u32]) -> Frame {
    let tile = |sign: &MapSign| match sign {
        MapSign::Floor | MapSign::Head | MapSign::Body => Tile::Floor,
        MapSign::Wall => Tile::Wall,
        MapSign::ImmuneWall => Tile::ImmuneWall,
        MapSign::Outside | MapSign::Unspecified => Tile::Outside,
    };
    let ([width, height], tiles) = (drawing.size(), drawing.signs().iter().map(tile));
    let tiles = tiles.map(i32::from).collect();
    let snake = start.first_chunk().map(|&[head, neck]| {
        let heading = match i64::from(head) - i64::from(neck) {
            1 => Direction::Right,
            -1 => Direction::Left,
            2.. => Direction::Down,
            _ => Direction::Up,
        };
        Snake { cells: start.to_vec(), heading: heading.into(), ..Snake::default() }
    });
    Frame {
        board: Some(Board { width, height, revision: 1, tiles, ..Board::default() }),
        snakes: snake.into_iter().collect(),
        ..Frame::default()
    }
}
