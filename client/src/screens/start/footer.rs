//! Who plays and where, and the ways to the other screens.

use eframe::egui::{Button, FontId, Rect, TextEdit, Ui, vec2};

use super::Start;
use crate::{
    connection::Failure,
    intent::Intent,
    platform::IN_BROWSER,
    screens::{Go, ReplayFiles, Screen, name_form::NAME_CODE_POINTS, server_form::ServerForm},
    shared::Shared,
    ui::{
        Palette,
        widgets::{
            Form, button_grid, button_row, card, cut_right, fit, row, setting_row, text_field,
        },
    },
};

type Way = (&'static str, fn(&Shared) -> Go);

impl Start {
    /// A line on a desktop, and a card on a phone. Also tells whether Enter was pressed in the name.
    pub(super) fn footer(
        &mut self,
        ui: &mut Ui,
        mut line: Rect,
        shared: &mut Shared,
    ) -> (Option<Go>, bool) {
        let mut ways: Vec<Way> = vec![(tr!("achievements"), |_| Intent::Achievements.into())];
        if !IN_BROWSER {
            ways.push((tr!("start-exit"), |_| Go::Exit));
        }
        let replays: Way =
            (tr!("start-replays"), |shared| Screen::ReplayFiles(ReplayFiles::new(shared)).into());
        let (way, entered) = if Form::of(ui.ctx()).is_phone() {
            ways.insert(1, replays);
            if self.has_ladder() {
                ways.insert(2, (tr!("ladder"), |_| Intent::Ladder.into()));
            }
            card(ui, line, |ui| {
                let entered =
                    setting_row(ui, tr!("name"), |ui| name(ui, ui.available_width(), shared));
                // A page can reach only the server that it came from.
                if !IN_BROWSER {
                    setting_row(ui, tr!("server"), |ui| {
                        self.server_button(ui, ui.available_width(), shared)
                    });
                }
                (button_grid(ui, &ways, 2), entered)
            })
        } else {
            let ends = cut_right(&mut line, 290.0);
            let (replays, entered) = row(ui, line, |ui| {
                ui.weak(tr!("name"));
                let entered = name(ui, 144.0, shared);
                ui.add_space(4.0);
                if !IN_BROWSER {
                    ui.weak(tr!("server"));
                    self.server_button(ui, ui.available_width() - 128.0, shared);
                }
                (button_row(ui, ui.available_rect_before_wrap(), &[replays]), entered)
            });
            (button_row(ui, ends, &ways).or(replays), entered)
        };
        (way.map(|way| way(shared)), entered)
    }

    fn server_button(&mut self, ui: &mut Ui, width: f32, shared: &Shared) {
        let palette = Palette::of(ui.ctx());
        let own = shared.is_on_own_server();
        let place = if own {
            tr!("start-this-computer").into()
        } else {
            shared.server.address().to_string()
        };
        let (state, colour) = match self.menu.get() {
            None => (tr!("start-connecting"), palette.weak),
            Some(Ok(_)) => (tr!("start-online"), palette.good),
            Some(Err(Failure::NeedsPassword(_))) => (tr!("start-locked"), palette.warning),
            Some(Err(_)) => (tr!("start-offline"), palette.danger),
        };
        let mark = ui.painter().layout_no_wrap(state.into(), FontId::proportional(13.0), colour);
        let room = vec2(width - mark.size().x - 34.0, 0.0);
        let text = Button::new(fit(ui, &place, 15.0, room).text()).right_text(mark);
        ui.spacing_mut().button_padding.x = 8.0;
        let response = ui.add_sized(vec2(width, ui.max_rect().height()), text.truncate());
        if response.accessible_name(tr!("start-server-state", place, state)).clicked() {
            self.server_form = Some(ServerForm::new(shared));
        }
    }
}

/// Tells whether Enter was pressed in it.
fn name(ui: &mut Ui, width: f32, shared: &mut Shared) -> bool {
    let name = TextEdit::singleline(&mut shared.name).char_limit(NAME_CODE_POINTS);
    let (name, entered) =
        text_field(ui, tr!("start-your-name"), width, name.hint_text(tr!("player")));
    if name.changed() {
        shared.settings.name.clone_from(&shared.name);
    }
    entered
}
