//! The four places of a party: who has joined, and which keys are still free.

use eframe::egui::{Rect, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};

use crate::{
    connection::model::Mode,
    input,
    screens::{name_form::NAME_CODE_POINTS, play::guide::Hint},
    shared::{Device, Party, Shared},
    ui::{
        INK, Lettering, Palette, big_text, seat_letter,
        widgets::{Edge, Form, Icon, icon_button, row, slot, text_field},
    },
};

/// `area` is where they are on a desktop.
pub fn show(ui: &mut Ui, mut area: Rect, mode: &Mode, shared: &mut Shared) {
    let (form, sets) = (Form::of(ui.ctx()), &shared.settings.key_sets);
    let height = (area.height() + form.gap()) / Party::LARGEST as f32 - form.gap();
    let party = &mut shared.party;
    let devices = (0..sets.all().len()).map(Device::Keys);
    let free: Vec<_> = devices.filter(|&keys| party.index_of(keys).is_none()).collect();
    let (mut free, mut leaving) = (free.into_iter(), None);
    for index in 0..Party::LARGEST {
        let place = slot(ui, form.cut(&mut area, Edge::Top, height), 92.0);
        match party.people.get_mut(index) {
            Some(person) => {
                let keys = Hint::of_device(person.device, mode, sets);
                if taken_place(ui, place, index as u32, &mut person.name, &keys) {
                    leaving = Some(index);
                }
            }
            None => free_place(
                ui,
                place,
                free.next().map(|keys| Hint::of_device(keys, mode, sets).terse()),
            ),
        }
    }
    if let Some(index) = leaving {
        party.people.remove(index);
    }
}

/// Gives the square of the mark, and the two lines beside it.
fn parts(ui: &Ui, place: Rect) -> [Rect; 3] {
    let form = Form::of(ui.ctx());
    let mut rest = place.shrink2(form.pick(vec2(22.0, 26.0), vec2(8.0, 8.0)));
    let side = form.pick(84.0, 44.0);
    let mark =
        Rect::from_center_size(form.cut(&mut rest, Edge::Left, side).center(), Vec2::splat(side));
    rest.min.x += form.pick(6.0, 0.0);
    [mark, form.cut(&mut rest, Edge::Top, 44.0), rest]
}

/// Tells whether the person leaves.
fn taken_place(ui: &mut Ui, place: Rect, seat: u32, name: &mut String, keys: &Hint) -> bool {
    let (palette, [mark, mut upper, lower]) = (Palette::of(ui.ctx()), parts(ui, place));
    let (painter, letter) = (ui.painter(), seat_letter(seat).to_string());
    painter.rect(
        place,
        12,
        palette.panel,
        Stroke::new(2.5, palette.seat(seat)),
        StrokeKind::Inside,
    );
    painter.circle_filled(mark.center(), mark.width() / 2.0, palette.seat(seat));
    Lettering::new(painter, &letter, mark.width() * 0.6).bold(painter, mark.center(), INK);
    row(ui, lower, |ui| keys.show(ui));
    let corner = Form::of(ui.ctx()).cut(&mut upper, Edge::Right, 44.0);
    let field = TextEdit::singleline(name).char_limit(NAME_CODE_POINTS);
    row(ui, upper, |ui| text_field(ui, &tr!("sofa-name-of", letter), upper.width(), field));
    let cross = row(ui, corner, |ui| icon_button(ui, Icon::Cross, &tr!("sofa-take-out", letter)));
    input::is_deliberate_click(&cross)
}

fn free_place(ui: &mut Ui, place: Rect, keys: Option<Hint>) {
    let (palette, [mark, upper, lower]) = (Palette::of(ui.ctx()), parts(ui, place));
    let line = Stroke::new(1.5, palette.line);
    ui.painter().rect_stroke(place, 12, line, StrokeKind::Inside);
    ui.painter().circle_stroke(mark.center(), mark.width() / 2.0 - 1.0, line);
    row(ui, upper, |ui| big_text(ui, tr!("sofa-press"), 20.0, palette.text));
    row(ui, lower, |ui| {
        keys.iter().for_each(|keys| keys.show(ui));
        ui.add_space(4.0);
        let pad = Form::of(ui.ctx()).pick(tr!("sofa-or-gamepad"), tr!("sofa-or-pad"));
        Hint::new([], pad).show(ui);
    });
}
