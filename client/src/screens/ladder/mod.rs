//! The server's ladder of bots: the live match and the table. It needs nobody at the keys.

mod live;
mod table;

use eframe::egui::{Key, Label, Rect, RichText, Ui, vec2};

use self::live::Live;
use super::Go;
use crate::{
    connection::{Failure, LadderNews, follow_ladder, model::LadderTable},
    input,
    intent::Intent,
    platform::Task,
    shared::{Shared, describe_options},
    ui::{
        Palette, big_text, paint_picture,
        widgets::{
            Edge, FINGER, Form, GAP, button_row, caption, card, columns, cut_right, cut_top, row,
            scrolled, slot,
        },
    },
};

const MARGIN: f32 = 16.0;
/// The field takes what the table leaves, up to a square.
const TABLE_SHARE: f32 = 0.54;
/// Enough for every column.
const TABLE_WIDTH: f32 = 630.0;
const STATUS_HEIGHT: f32 = 30.0;

pub struct Ladder {
    feed: Task<LadderNews>,
    table: LadderTable,
    pages: table::Pages,
    live: Option<Live>,
    outage: Option<Failure>,
}

#[derive(Clone, Copy)]
enum Press {
    Matches,
    Back,
}

impl Ladder {
    pub fn new(shared: &Shared, table: LadderTable) -> Self {
        let (feed, pages) = (follow_ladder(&shared.server), table::Pages::new(shared.now));
        Self { feed, table, pages, live: None, outage: None }
    }

    pub fn follow_server(&mut self, shared: &Shared) {
        self.feed = follow_ladder(&shared.server);
        self.live = None;
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        self.take_news();
        let form = Form::of(ui.ctx());
        let mut page = ui.max_rect().shrink(form.pick(MARGIN, 10.0));
        let table_width = (page.width() * TABLE_SHARE).min(TABLE_WIDTH);
        // Unlike a menu it fills the whole window, which may be a projector's.
        let side = (page.width() - table_width - GAP).min(page.height());
        let field = match form {
            Form::Upright => Rect::NOTHING,
            _ => form.cut(&mut page, Edge::Left, side),
        };
        let header = form.cut(&mut page, Edge::Top, FINGER);
        let pressed = header_line(ui, header);

        if form != Form::Upright {
            self.field(ui, field, shared);
        }
        let mut table = page;
        let lines = self.live.as_ref().map_or(0.0, Live::players_height);
        let status = cut_top(&mut table, STATUS_HEIGHT + lines + 2.0 * MARGIN);
        let mut cards = |ui: &mut Ui| {
            if form == Form::Upright {
                let square = slot(ui, field, page.width().min(page.height() * 0.6));
                self.field(ui, square, shared);
            }
            card(ui, status, |ui| self.status(ui, shared));
            card(ui, table, |ui| self.standings(ui, shared));
        };
        match form {
            Form::Sideways => scrolled(ui, page, cards),
            _ => columns(ui, page, 1.0, |columns| cards(columns.left())),
        }
        let escaped = input::take_key(ui.ctx(), Key::Escape);
        Some(match pressed.or(escaped.then_some(Press::Back))? {
            Press::Matches => Intent::BotMatches.into(),
            Press::Back => Go::Back,
        })
    }

    fn take_news(&mut self) {
        let LadderNews { table, live, status } = self.feed.take();
        if let Some(table) = table {
            self.table = table;
        }
        if let Some((live, arrived)) = live {
            self.live.get_or_insert_with(|| Live::new(arrived)).advance(live, arrived);
        }
        if let Some(status) = status {
            self.outage = status.err();
        }
    }

    fn field(&mut self, ui: &mut Ui, rect: Rect, shared: &Shared) {
        match (&mut self.live, &shared.modes.get(&self.table.mode).picture) {
            (Some(live), _) => live.field(ui, rect, shared),
            (None, Some(picture)) => {
                _ = paint_picture(ui, rect.shrink(rect.width() / 5.0), picture)
            }
            (None, None) => {}
        }
    }

    fn status(&self, ui: &mut Ui, shared: &Shared) {
        let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), STATUS_HEIGHT));
        let say = |ui: &mut Ui, text: &str, color| {
            let text = RichText::new(text).size(form.pick(20.0, 16.0)).color(color);
            row(ui, line, |ui| _ = ui.add(Label::new(text).truncate()));
        };
        match (&self.outage, &self.live) {
            (Some(failure), _) if failure.is_outage() => {
                say(ui, tr!("wait-server"), palette.warning);
            }
            (Some(failure), _) => say(ui, &failure.to_string(), palette.warning),
            (None, None) => say(ui, tr!("ladder-waiting"), palette.weak),
            (None, Some(live)) => live.headline(ui, line, shared.now),
        }
        self.live.iter().for_each(|live| live.players(ui));
    }

    fn standings(&mut self, ui: &mut Ui, shared: &Shared) {
        let seats = self.live.as_ref().map_or(&[][..], |live| &live.seats);
        let mode = shared.modes.get(&self.table.mode);
        let mut about = vec![mode.title.clone(), describe_options(mode, &self.table.options)];
        about.push(tr!("ladder-rated", count = self.table.matches));
        about.retain(|part| !part.is_empty());
        caption(ui, about.join("  ·  "));
        table::show(ui, &self.table.rows, seats, &mut self.pages, shared.now);
    }
}

fn header_line(ui: &mut Ui, mut line: Rect) -> Option<Press> {
    let form = Form::of(ui.ctx());
    let corner = cut_right(&mut line, form.pick(228.0, 148.0));
    let size = form.pick(34.0, 24.0);
    row(ui, line, |ui| big_text(ui, tr!("ladder"), size, Palette::of(ui.ctx()).text));
    let buttons = [(tr!("ladder-matches"), Press::Matches), (tr!("back"), Press::Back)];
    button_row(ui, corner.shrink2(vec2(0.0, form.pick(3.0, 0.0))), &buttons)
}
