//! Who plays and where, and the ways to the other screens.

use eframe::egui::{Button, Rect, RichText, TextEdit, Ui, vec2};

use super::Start;
use crate::{
    intent::Intent,
    platform::IN_BROWSER,
    protocol::Failure,
    screens::{Go, ReplayFiles, Screen, name_form::NAME_CODE_POINTS, server_form::ServerForm},
    shared::Shared,
    view::Palette,
    widgets::{Form, button_grid, button_row, card, cut_right, row, setting_row, text_field},
};

type Way = (&'static str, fn(&Shared) -> Go);

const ACHIEVEMENTS: Way = ("Achievements", |_| Intent::Achievements.into());
const EXIT: Way = ("Exit", |_| Go::Exit);
const LADDER: Way = ("Ladder", |_| Intent::Ladder.into());
const REPLAYS: Way = ("Replays", |shared| Screen::ReplayFiles(ReplayFiles::new(shared)).into());

impl Start {
    /// A line on a desktop, and a card on a phone. Also tells whether Enter was pressed in the name.
    pub(super) fn footer(
        &mut self,
        ui: &mut Ui,
        mut line: Rect,
        shared: &mut Shared,
    ) -> (Option<Go>, bool) {
        let mut ways = if IN_BROWSER { vec![ACHIEVEMENTS] } else { vec![ACHIEVEMENTS, EXIT] };
        let (way, entered) = if Form::of(ui.ctx()).is_phone() {
            ways.insert(1, REPLAYS);
            if self.has_ladder() {
                ways.insert(2, LADDER);
            }
            card(ui, line, |ui| {
                let entered = setting_row(ui, "Name", |ui| name(ui, ui.available_width(), shared));
                // A page can reach only the server that it came from.
                if !IN_BROWSER {
                    setting_row(ui, "Server", |ui| {
                        self.server_button(ui, ui.available_width(), shared)
                    });
                }
                (button_grid(ui, &ways, 2), entered)
            })
        } else {
            let ends = cut_right(&mut line, 330.0);
            let (replays, entered) = row(ui, line, |ui| {
                ui.weak("Name");
                let entered = name(ui, 160.0, shared);
                ui.add_space(4.0);
                if !IN_BROWSER {
                    ui.weak("Server");
                    self.server_button(ui, ui.available_width() - 128.0, shared);
                }
                (button_row(ui, ui.available_rect_before_wrap(), &[REPLAYS]), entered)
            });
            (button_row(ui, ends, &ways).or(replays), entered)
        };
        (way.map(|way| way(shared)), entered)
    }

    fn server_button(&mut self, ui: &mut Ui, width: f32, shared: &Shared) {
        let palette = Palette::of(ui.ctx());
        let own = shared.is_on_own_server();
        let place = if own { "This computer".into() } else { shared.server.address().to_string() };
        let (state, colour) = match self.menu.get() {
            None => ("connecting", palette.weak),
            Some(Ok(_)) => ("online", palette.good),
            Some(Err(Failure::NeedsPassword(_))) => ("locked", palette.warning),
            Some(Err(_)) => ("offline", palette.danger),
        };
        let text = Button::new(RichText::new(&place).size(15.0))
            .right_text(RichText::new(state).small().color(colour));
        ui.spacing_mut().button_padding.x = 10.0;
        let response = ui.add_sized(vec2(width, ui.max_rect().height()), text.truncate());
        if response.accessible_name(format!("Server: {place}, {state}")).clicked() {
            self.server_form = Some(ServerForm::new(shared));
        }
    }
}

/// Tells whether Enter was pressed in it.
fn name(ui: &mut Ui, width: f32, shared: &mut Shared) -> bool {
    let name = TextEdit::singleline(&mut shared.name).char_limit(NAME_CODE_POINTS);
    let (name, entered) = text_field(ui, "Your name", width, name.hint_text("Player"));
    if name.changed() {
        shared.settings.name.clone_from(&shared.name);
    }
    entered
}
