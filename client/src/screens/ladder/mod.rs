//! The server's ladder of bots: the live match and the table. It needs nobody at the keys.

mod table;

use eframe::egui::Vec2;
use web_time::Instant;

use self::table::TablePages;
use super::{Go, Intent, Route, seconds_until};
use crate::{
    connection::{
        Failure, LadderNews, Modes, Server, describe_options, follow_ladder,
        model::{self, LadderMatch, LadderTable, Mode, Phase, Seat},
    },
    platform::Task,
    ui::{FieldOptions, FieldView, paint_picture, prelude::*},
};

/// Of a larger match only the leaders are listed.
const MAX_PLAYERS: usize = 8;
const MIN_PLAYER_WIDTH: f32 = 200.0;

pub struct Ladder {
    feed: Task<LadderNews>,
    table: LadderTable,
    pages: TablePages,
    live: Option<LiveMatch>,
    outage: Option<Failure>,
}

/// The match that is being played, or that has just ended.
struct LiveMatch {
    number: u64,
    seats: Vec<Seat>,
    view: FieldView,
    next_match_at: Instant,
    is_voided: bool,
}

impl Ladder {
    pub fn new(server: &Server, table: LadderTable) -> Self {
        Self {
            feed: follow_ladder(server),
            table,
            pages: TablePages::default(),
            live: None,
            outage: None,
        }
    }

    /// Turns to another server. A projector has nobody at the keys who could open the ladder again.
    pub fn follow_server(&mut self, server: &Server) {
        self.feed = follow_ladder(server);
        self.live = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        less_motion: bool,
        now: Instant,
    ) -> Option<Go> {
        self.take_news();
        let mode = modes.get(&self.table.mode);
        let matches = button(tr!("ladder-matches"), Intent::Open(Route::BotMatches).into());
        Page::with_tools(ui, tr!("ladder"), Go::Back, [matches]).show(ui, |ui| {
            let height = ui.available_height();
            columns(ui, 0.5, |columns| {
                self.field(columns.left(), mode, height * 0.72, less_motion);
                card(columns.left(), |ui| self.status(ui, now));
                card(columns.right(), |ui| {
                    let options = describe_options(&mode.options, &self.table.options);
                    caption(
                        ui,
                        dotted([
                            &mode.title,
                            &options,
                            tr!("ladder-scale"),
                            &tr!("ladder-rated", count = self.table.matches),
                        ]),
                    );
                    let seats = self.live.as_ref().map_or(&[][..], |live| &live.seats);
                    self.pages.show(ui, &self.table.rows, seats, height, now);
                });
            });
            None
        })
    }

    fn take_news(&mut self) {
        let LadderNews { table, live, status } = self.feed.take();
        if let Some(table) = table {
            self.table = table;
        }
        if let Some(status) = status {
            self.outage = status.err();
        }
        let Some((
            LadderMatch { number, seats, frame: Some(frame), turn_interval, next_in, voided },
            arrived,
        )) = live
        else {
            return;
        };
        let same = self.live.take().filter(|live| live.number == number);
        let mut view = same.map(|live| live.view).unwrap_or_default();
        view.push(frame, model::interval(turn_interval));
        self.live = Some(LiveMatch {
            number,
            seats,
            view,
            next_match_at: arrived + model::duration(next_in),
            is_voided: voided,
        });
    }

    fn field(&mut self, ui: &mut Ui, mode: &Mode, max_height: f32, less_motion: bool) {
        let rect = next_rect(ui, ui.available_width().min(max_height));
        if let Some(LiveMatch { seats, view, .. }) = &mut self.live {
            view.show(ui, rect, &FieldOptions { seats, less_motion, ..FieldOptions::default() });
        } else if let Some(picture) = &mode.picture {
            paint_picture(ui, rect.shrink2(Vec2::splat(rect.height() / 5.0)), picture);
        }
    }

    /// The match with its turn and its players, or why there is none.
    fn status(&self, ui: &mut Ui, now: Instant) {
        let palette = Palette::of(ui.ctx());
        let live = self.live.as_ref().and_then(|live| {
            Some((live, Roster { frame: live.view.frame()?, seats: &live.seats, own: None }))
        });
        let (title, colour, clock) = match (&self.outage, live) {
            (Some(failure), _) if failure.is_outage() => {
                (tr!("wait-server").into(), palette.warning, None)
            }
            (Some(failure), _) => (failure.to_string(), palette.warning, None),
            (None, None) => (tr!("ladder-waiting").into(), palette.weak, None),
            (None, Some((live, roster))) if roster.frame.phase() == Phase::Over => {
                let seconds = seconds_until(ui.ctx(), live.next_match_at, now);
                let clock = (seconds > 0).then(|| tr!("ladder-next", seconds));
                if live.is_voided {
                    (tr!("ladder-voided").into(), palette.warning, None)
                } else {
                    let over = || tr!("results-match-over").into();
                    (roster.outcome().unwrap_or_else(over), palette.accent, clock)
                }
            }
            (None, Some((live, roster))) => {
                let turn = tr!("turn-number", turn = roster.frame.turn);
                (tr!("ladder-match", number = live.number), palette.text, Some(turn))
            }
        };
        let line = &mut line_from_right(ui, size::LINE);
        clock.map(|clock| fitted(line, &clock, font::BODY, palette.weak));
        fitted(&mut rest_of(line), &title, font::HEADING, colour);
        let Some((_, roster)) = live else { return };
        let mut players = roster.leaders(MAX_PLAYERS);
        // Lines that changed places with each meal could not be read from afar.
        players.sort_by_key(|player| player.seat);
        ui.spacing_mut().item_spacing = Vec2::X * space::LARGE;
        for (cell, player) in
            grid(ui, players.len(), MIN_PLAYER_WIDTH, size::LINE).into_iter().zip(players)
        {
            roster.standing(&mut region(ui, cell), player);
        }
    }
}
