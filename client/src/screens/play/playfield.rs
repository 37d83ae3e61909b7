//! The field, with the panel on its right and a strip below.

use std::time::Duration;

use eframe::egui::{Pos2, Rect, ScrollArea, Ui, UiBuilder, Vec2, pos2, vec2};

use super::phone::{Needs, Places};
use crate::{
    connection::model::{Frame, Mode, Options, Phase, Player, Seat, Setup},
    connection::wording,
    session::tempo::{time_played, turn_interval},
    shared::{Shared, describe_options},
    text::format,
    ui::{
        FieldOptions, FieldView, Lettering, Palette, big_text,
        sound::Sounds,
        widgets::{
            FEED_LINES, Form, GAP, button_row, caption, card, cut_bottom, death_feed, fit_line,
            read_as, round_banner, round_standings, score_board, scrolled, split_row, standings,
        },
    },
};

const TITLE_SIZE: f32 = 22.0;
const MARGIN: f32 = 16.0;
const PANEL_WIDTH: f32 = 256.0;
const WIDEST_PANEL: f32 = 360.0;
const STRIP_HEIGHT: f32 = 56.0;
/// The strip needs this much for its keys and buttons, however narrow the field is.
const LEAST_STRIP_WIDTH: f32 = 600.0;
const BUTTON_HEIGHT: f32 = 36.0;
const FEED_LINE_HEIGHT: f32 = 32.0;
/// From the field's edge to the middle of a banner.
const BANNER_INSET: f32 = 46.0;
const PHONE_BANNER_INSET: f32 = 26.0;

pub struct Playfield {
    pub mode: Mode,
    pub options: Options,
    pub interval: Duration,
    /// Whose game is followed.
    pub seat: Option<u32>,
    /// False in a replay of several players, none of whom is "you".
    pub marks_seat: bool,
    /// The seats of several who play at this screen. Then `seat` is `None`.
    pub together: Vec<u32>,
    pub seats: Vec<Seat>,
    /// A line under the title.
    pub note: String,
    pub view: FieldView,
    sounds: Sounds,
    /// The widest that the field has been, so that the controls stay put from board to board.
    width: f32,
    /// The space in which that was so.
    space: Vec2,
}

pub struct Areas {
    /// Where a banner over the field hides the least.
    pub banner: Pos2,
    pub panel: Panel,
    pub strip: Rect,
    /// The pad and the action button go into the lower corners of this.
    pub thumbs: Rect,
}

#[derive(Clone, Copy)]
pub struct Panel {
    pub body: Rect,
    /// On a phone the score and the buttons are apart from the rest.
    bar: Option<Rect>,
}

impl Playfield {
    pub fn new(mode: &Mode, options: Options, interval: Duration, seat: Option<u32>) -> Self {
        let (mode, view) = (mode.clone(), FieldView::default());
        Self {
            mode,
            options,
            interval,
            seat,
            marks_seat: true,
            together: Vec::new(),
            seats: Vec::new(),
            note: String::new(),
            view,
            sounds: Sounds::default(),
            width: LEAST_STRIP_WIDTH,
            space: Vec2::ZERO,
        }
    }

    pub fn setup(&self) -> Setup {
        Setup { mode: self.mode.id.clone(), options: self.options.clone() }
    }

    /// Glides to the next frame, with its sounds. `speed` is 1 in a live game.
    pub fn advance(&mut self, frame: Frame, speed: f32, shared: &Shared) {
        if self.view.frame().is_none() {
            return self.jump(frame, shared);
        }
        shared.play(&self.sounds.new_cues(&frame, self.seat));
        let interval = turn_interval(&frame, self.interval);
        self.view.push(frame, interval.div_f32(speed));
    }

    pub fn jump(&mut self, frame: Frame, shared: &Shared) {
        self.sounds.skip(&frame);
        // This opens the device, so that it is ready for the first sound.
        shared.play(&[]);
        self.view.jump(frame);
    }

    /// Empties the field for the next match.
    pub fn clear(&mut self) {
        self.view = FieldView::default();
    }

    pub fn time_played(&self) -> Duration {
        self.view.frame().map_or(Duration::ZERO, |frame| time_played(frame, self.interval))
    }

    pub fn phase(&self) -> Phase {
        self.view.frame().map(Frame::phase).unwrap_or_default()
    }

    pub fn has_begun(&self) -> bool {
        self.view.frame().is_some_and(|frame| frame.turn > 0)
    }

    /// Whether somebody who is still in the match has no connection to it.
    pub fn lacks_a_player(&self) -> bool {
        let players = self.view.frame().into_iter().flat_map(|frame| &frame.players);
        players.zip(&self.seats).any(|(player, seat)| player.fate.is_none() && !seat.connected)
    }

    pub fn player(&self) -> Option<&Player> {
        self.view.frame()?.players.iter().find(|player| Some(player.seat) == self.seat)
    }

    pub fn is_knocked_out(&self) -> bool {
        self.player().is_some_and(|player| player.knockout.is_some())
    }

    /// Paints the field as large as the window allows.
    pub fn show(&mut self, ui: &mut Ui, paused: bool, needs: Needs, shared: &Shared) -> Areas {
        let options = FieldOptions {
            seat: self.seat.filter(|_| self.marks_seat),
            together: &self.together,
            seats: &self.seats,
            centred: self.mode.centred_view,
            less_motion: shared.settings.less_motion,
            paused,
        };
        if Form::of(ui.ctx()).is_phone() {
            let Places { room, bar, panel, strip, thumbs } =
                self.places(ui, needs, |space| match self.view.frame() {
                    Some(_) => self.view.size_in(ui.ctx(), space, &options),
                    None => space,
                });
            let field = self.view.show(ui, room, &options);
            let field = if field.is_positive() { field } else { room };
            self.show_round(ui, field);
            // The pad lies along the bottom.
            let top = field.center_top() + vec2(0.0, PHONE_BANNER_INSET);
            let banner = if needs.pad { top } else { self.quiet_spot(field, PHONE_BANNER_INSET) };
            return Areas { banner, panel: Panel { body: panel, bar: Some(bar) }, strip, thumbs };
        }
        let window = ui.max_rect().shrink(MARGIN);
        let space = window.size() - vec2(PANEL_WIDTH + GAP, STRIP_HEIGHT + GAP / 2.0);
        if std::mem::replace(&mut self.space, space) != space {
            self.width = LEAST_STRIP_WIDTH;
        }
        let wanted =
            self.view.frame().map_or(0.0, |_| self.view.size_in(ui.ctx(), space, &options).x);
        self.width = self.width.max(wanted.round());
        let width = self.width.min(space.x);
        // Names and causes of death can use what the field leaves.
        let spare = if self.seats.len() > 1 { (space.x - width).floor() } else { 0.0 };
        let panel_width = (PANEL_WIDTH + spare).min(WIDEST_PANEL);
        let left = (window.center().x - (width + GAP + panel_width) / 2.0).round();
        let area = Rect::from_min_size(pos2(left, window.top()), vec2(width, space.y));
        let field = self.view.show(ui, area, &options);
        self.show_round(ui, field);
        Areas {
            banner: self.quiet_spot(if field.is_positive() { field } else { area }, BANNER_INSET),
            panel: Panel {
                body: Rect::from_min_size(
                    pos2(area.right() + GAP, window.top()),
                    vec2(panel_width, window.height()),
                ),
                bar: None,
            },
            thumbs: area,
            strip: Rect::from_x_y_ranges(
                area.x_range(),
                window.bottom() - STRIP_HEIGHT..=window.bottom(),
            ),
        }
    }

    fn show_round(&self, ui: &Ui, field: Rect) {
        if let Some(frame) = self.view.frame() {
            round_banner(
                ui.ctx(),
                field,
                frame,
                &self.seats,
                self.seat.filter(|_| self.marks_seat),
            );
        }
    }

    /// The middle of the top or the bottom edge, whichever has fewer heads and things near it.
    fn quiet_spot(&self, field: Rect, inset: f32) -> Pos2 {
        let bottom_is_busier = self.view.frame().is_some_and(|frame| {
            let Some(board) = frame.board.as_ref().filter(|board| board.width > 0) else {
                return false;
            };
            // A head counts for more than a thing.
            let heads = frame
                .snakes
                .iter()
                .flat_map(|snake| snake.cells.first())
                .flat_map(|&head| [head; 4]);
            let cells = heads.chain(frame.entities.iter().map(|entity| entity.cell));
            let lean = cells.map(|cell| {
                match u64::from(cell / board.width) * 5 / u64::from(board.height.max(1)) {
                    0 => -1,
                    4 => 1,
                    _ => 0,
                }
            });
            !self.mode.centred_view && lean.sum::<i32>() > 0
        });
        let inset = vec2(0.0, inset);
        if bottom_is_busier { field.center_top() + inset } else { field.center_bottom() - inset }
    }

    /// Shows the panel: the title, `content`, and at its foot the buttons, two to a row.
    pub fn panel<T: Clone>(
        &self,
        ui: &mut Ui,
        Panel { mut body, bar }: Panel,
        buttons: &[(&str, T)],
        content: impl FnOnce(&mut Ui),
    ) -> Option<T> {
        if let Some(bar) = bar {
            let pressed = self.bar(ui, bar, &mut body, buttons);
            scrolled(ui, body, content);
            return pressed;
        }
        card(ui, body, |ui| {
            let rows = buttons.len().div_ceil(2) as f32;
            let mut body = ui.max_rect();
            let mut foot = cut_bottom(&mut body, rows * (BUTTON_HEIGHT + 8.0) - 8.0);
            let mut upper = ui.new_child(UiBuilder::new().max_rect(body));
            self.title(&mut upper);
            ScrollArea::vertical().auto_shrink(false).show(&mut upper, content);
            ui.spacing_mut().button_padding.x = 4.0;
            buttons.chunks(2).fold(None, |pressed, pair| {
                let line = foot.with_max_y(foot.top() + BUTTON_HEIGHT);
                foot.min.y += BUTTON_HEIGHT + 8.0;
                button_row(ui, line, pair).or(pressed)
            })
        })
    }

    fn title(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        big_text(ui, &self.mode.title, TITLE_SIZE, Palette::of(ui.ctx()).text);
        let board = self.view.frame().and_then(|frame| frame.board.as_ref());
        let board = board.map(wording::board_title).unwrap_or_default();
        for line in [board, describe_options(&self.mode, &self.options), self.note.clone()] {
            if !line.is_empty() {
                caption(ui, line);
            }
        }
        ui.separator();
        ui.add_space(2.0);
    }

    pub fn title_width(&self, ui: &Ui) -> f32 {
        Lettering::new(ui.painter(), &self.mode.title, TITLE_SIZE).size().x
    }

    /// The score, length and time, the score board, and how the others are doing.
    /// A finger that steers can't scroll, so a phone then shows only what fits.
    pub fn scores(&self, ui: &mut Ui, to_beat: &[(&str, u32)], is_steered: bool) {
        if Form::of(ui.ctx()).is_phone() {
            return self.lines(ui, to_beat, !is_steered);
        }
        let Some(frame) = self.view.frame() else { return };
        let palette = Palette::of(ui.ctx());
        // The rows of a full match of rounds need the room, and have the score too.
        let is_crowded = frame.round.is_some() && frame.players.len() > 6;
        if let Some(player) = self.player().filter(|_| !is_crowded) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                caption(ui, tr!("score"));
                let score = big_text(ui, &format::number(player.score), 44.0, palette.accent);
                read_as(&score, &format::named(tr!("score"), &format::number(player.score)));
            });
            if !self.mode.length_is_shown {
                figure(ui, &self.mode.length_label, &format::number(player.length));
            }
            player.health.iter().for_each(|health| figure(ui, tr!("health"), &health.to_string()));
        }

        figure(ui, tr!("time"), &format::clock(self.time_played()));
        score_board(ui, frame, self.seat);
        if frame.round.is_some() {
            ui.separator();
            round_standings(ui, frame, &self.seats, self.seat.filter(|_| self.marks_seat));
        } else if frame.players.len() > 1 {
            ui.separator();
            let ends = frame.players.iter().filter(|player| player.fate.is_some()).count();
            let feed = ends.min(FEED_LINES) as f32 * FEED_LINE_HEIGHT + 20.0;
            let height = (ui.max_rect().bottom() - ui.cursor().top() - feed).max(96.0);
            ScrollArea::vertical().id_salt("standings").max_height(height).show(ui, |ui| {
                standings(ui, frame, &self.seats, self.seat.filter(|_| self.marks_seat));
            });
            ui.separator();
            death_feed(ui, frame, &self.seats);
        }
        super::scores_to_beat::show(ui, to_beat);
    }
}

pub(super) fn figure(ui: &mut Ui, label: &str, value: &str) {
    let name = |ui: &mut Ui| _ = fit_line(ui, label, 15.0).weak().show(ui);
    split_row(ui, 22.0, name, |ui| {
        let shown = big_text(ui, value, 17.0, Palette::of(ui.ctx()).text);
        read_as(&shown, &format::named(label, value));
    });
}
