//! A menu screen: a header, a body that scrolls, and main buttons that always stay in view.

use eframe::egui::{Align, Layout, Rect, Ui, UiBuilder, Vec2, vec2};

use super::{Edge, child, cut, notices, region, rest_of, scrolled};
use crate::{
    connection::model::Direction,
    ui::{
        tokens::{control_height, font, gap, is_compact, padding, size, space},
        widgets::{Button, Icon, bold, buttons, buttons_height, icon_button},
    },
};

/// A larger window has margins round the page.
const MAX_SIZE: Vec2 = vec2(980.0, 760.0);
const NARROW_WIDTH: f32 = 640.0;
/// A smaller window shows only a part of the screen.
const MIN_WINDOW: Vec2 = vec2(300.0, 160.0);
const MAX_FOOTER_WIDTH: f32 = 620.0;
/// In a lower window, the main button shares a line with the others.
const TALL_FOOTER_FROM: f32 = 480.0;

/// The area that a screen may fill.
pub fn canvas(ui: &Ui) -> Rect {
    Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(MIN_WINDOW))
}

/// `T` is what the player can ask for on the page.
pub struct Page<T> {
    /// The area that is not laid out yet.
    rest: Rect,
    pressed: Option<T>,
    footer: Vec<Button<T>>,
}

impl<T> Page<T> {
    /// A page with a header of its own, which `header` fills from right to left.
    pub fn with_header(ui: &mut Ui, header: impl FnOnce(&mut Ui) -> Option<T>) -> Self {
        Self::open(ui, MAX_SIZE.x, header)
    }

    /// A page with a title and a Back button. Back and Esc give `back`.
    pub fn new(ui: &mut Ui, title: &str, back: T) -> Self {
        Self::with_tools(ui, title, back, [])
    }

    /// Like `new`, for a page with a single column.
    pub fn narrow(ui: &mut Ui, title: &str, back: T) -> Self {
        Self::open(ui, NARROW_WIDTH, |ui| title_line(ui, title, back))
    }

    /// Like `new`, with further buttons at the right end of the header.
    pub fn with_tools(
        ui: &mut Ui,
        title: &str,
        back: T,
        tools: impl IntoIterator<Item = Button<T>>,
    ) -> Self {
        Self::with_header(ui, |ui| {
            let tool = tools.into_iter().fold(None, |pressed, tool| tool.show(ui).or(pressed));
            title_line(ui, title, back).or(tool)
        })
    }

    fn open(ui: &mut Ui, width: f32, header: impl FnOnce(&mut Ui) -> Option<T>) -> Self {
        let window = ui.max_rect().shrink(padding(ui.ctx()));
        let size = window.size().min(vec2(width, MAX_SIZE.y));
        let mut rest = Rect::from_center_size(window.center(), size);
        let line = cut(&mut rest, Edge::Top, size::FINGER, gap(ui.ctx()));
        let pressed = header(&mut child(ui, line, Layout::right_to_left(Align::Center)));
        Self { rest, pressed, footer: Vec::new() }
    }

    /// Adds the buttons at the foot. The first is the main one, which Enter presses.
    pub fn footer(self, buttons: impl IntoIterator<Item = Button<T>>) -> Self {
        Self { footer: buttons.into_iter().collect(), ..self }
    }

    /// Shows `body` in an area that scrolls. Gives what was pressed anywhere on the page.
    pub fn show(self, ui: &mut Ui, body: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
        self.show_fixed(ui, |ui, visible, height| {
            scrolled(ui, visible, |ui| {
                // A notice hides the end of the body, but must not make it change its layout.
                // After `set_max_height`, egui would lay a card below that height over the last one.
                let rect =
                    Rect::from_min_size(ui.max_rect().min, vec2(ui.available_width(), height));
                ui.spacing_mut().item_spacing.y = gap(ui.ctx());
                ui.scope_builder(UiBuilder::new().max_rect(rect), body).inner
            })
        })
    }

    /// Shows a workspace that does not scroll, with `tools` beside or below it.
    pub fn show_workspace(
        self,
        ui: &mut Ui,
        content: impl FnOnce(&mut Ui, &mut Ui) -> Option<T>,
    ) -> Option<T> {
        self.show_fixed(ui, |ui, visible, height| {
            let gap = gap(ui.ctx());
            let mut main = Rect::from_min_size(visible.min, vec2(visible.width(), height));
            let tools = if main.width() > height {
                let width = (main.width() * 0.55).min(380.0);
                let tools = cut(&mut main, Edge::Right, width, gap);
                notices::place_in(ui.ctx(), tools);
                tools
            } else {
                cut(&mut main, Edge::Bottom, height * 0.42, gap)
            };
            let mut main = region(ui, main);
            scrolled(ui, tools.intersect(visible), |tools| content(&mut main, tools))
        })
    }

    /// `body` gets the part of the page that is visible, and the height that it has without notices.
    fn show_fixed(
        mut self,
        ui: &mut Ui,
        body: impl FnOnce(&mut Ui, Rect, f32) -> Option<T>,
    ) -> Option<T> {
        let ctx = &ui.ctx().clone();
        let footer =
            (!self.footer.is_empty()).then(|| Footer::cut(ui, &mut self.rest, &self.footer));
        let height = self.rest.height();
        notices::place_in(ctx, self.rest);
        let visible = self.rest.with_max_y(self.rest.bottom() - notices::height(ctx).min(height));
        let from_body = body(ui, visible, height);
        let from_footer = footer.and_then(|footer| footer.show(ui, self.footer));
        from_body.or(from_footer).or(self.pressed)
    }
}

fn title_line<T>(ui: &mut Ui, title: &str, back: T) -> Option<T> {
    let ui = &mut rest_of(ui);
    let back = icon_button(Icon::Arrow(Direction::Left), tr!("back"), back);
    let pressed = back.default_focus().escape().show(ui);
    ui.add_space(space::TIGHT);
    bold(ui, title, font::TITLE);
    pressed
}

/// Where the buttons at the foot of a page go.
struct Footer {
    /// Present if the main button has a line of its own.
    main: Option<Rect>,
    others: Rect,
}

impl Footer {
    fn cut<T>(ui: &mut Ui, page: &mut Rect, all: &[Button<T>]) -> Self {
        let ctx = &ui.ctx().clone();
        let margin = (page.width() - MAX_FOOTER_WIDTH).max(0.0) / 2.0;
        let measuring = region(ui, page.shrink2(Vec2::X * margin));
        let is_tall = ctx.content_rect().height() >= TALL_FOOTER_FROM;
        let extra = if is_compact(ctx) { space::SMALL } else { space::LARGE };
        let main_height = is_tall.then(|| control_height(ctx) + extra);
        let others_height = buttons_height(&measuring, &all[usize::from(is_tall)..]);
        let between = if others_height > 0.0 { space::SMALL } else { 0.0 };
        let height = others_height + main_height.map_or(0.0, |main| main + between);
        let mut others = cut(page, Edge::Bottom, height, gap(ctx)).shrink2(Vec2::X * margin);
        let main = main_height.map(|height| cut(&mut others, Edge::Top, height, between));
        Self { main, others }
    }

    fn show<T>(self, ui: &mut Ui, all: Vec<Button<T>>) -> Option<T> {
        let mut all = all.into_iter();
        let main = all.next()?.primary();
        match self.main {
            Some(rect) => main.show_in(ui, rect).or(buttons(&mut region(ui, self.others), all)),
            None => buttons(&mut region(ui, self.others), [main].into_iter().chain(all)),
        }
    }
}
