//! The short guide under the field, with the keys as they are bound, or what fingers do.

use eframe::egui::{Align, Context, Id, Key, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::{
    connection::model::{Clock, Direction, Keys, Mode},
    input::touch,
    profile::settings::{Bindings, Control, KeySets, key_name},
    shared::{Device, Person, Shared},
    ui::widgets::{Form, arrow_cap, fit, key_cap, row, seat_badge},
};

const HINT_HEIGHT: f32 = 24.0;

/// Who else has a seat in the match.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    None,
    /// Only bots, and people at this screen.
    Here,
    Elsewhere,
}

/// Some keys, and what they do.
#[derive(Clone, Debug, Hash)]
pub struct Hint {
    /// Whose they are, of several at this screen.
    seat: Option<u32>,
    keys: Vec<Key>,
    does: String,
}

impl Hint {
    pub fn new(keys: impl Into<Vec<Key>>, does: impl Into<String>) -> Self {
        Self { seat: None, keys: keys.into(), does: does.into() }
    }

    /// What one of the party plays this mode with.
    pub fn of_device(device: Device, mode: &Mode, sets: &KeySets) -> Self {
        let Device::Keys(set) = device else { return Self::new([], tr!("hint-gamepad")) };
        let (count, action) = match mode.keys() {
            Keys::Held => (Control::PLAYING.len(), label(mode, Control::Action)),
            _ => (Control::STEERING.len(), ""),
        };
        Self::new(sets.all().get(set).map_or(&[][..], |keys| &keys[..count]), action)
    }

    /// Without words, if it has keys.
    pub fn terse(self) -> Self {
        if self.keys.is_empty() { self } else { Self { does: String::new(), ..self } }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(seat) = self.seat {
            seat_badge(ui, seat);
            ui.add_space(2.0);
        }
        for key in &self.keys {
            match key {
                Key::ArrowUp => arrow_cap(ui, Direction::Up),
                Key::ArrowLeft => arrow_cap(ui, Direction::Left),
                Key::ArrowDown => arrow_cap(ui, Direction::Down),
                Key::ArrowRight => arrow_cap(ui, Direction::Right),
                Key::Escape => key_cap(ui, "Esc"),
                key => key_cap(ui, key_name(*key)),
            };
        }
        if !self.does.is_empty() {
            ui.add_space(3.0);
            ui.label(RichText::new(&self.does).size(14.0).weak());
        }
    }
}

/// What this mode calls a control, if it has a word of its own.
pub fn own_label(mode: &Mode, control: Control) -> Option<&str> {
    let label = match control {
        Control::Action => &mode.action_label,
        Control::Restart => &mode.restart_label,
        _ => return None,
    };
    Some(label.as_str()).filter(|label| !label.is_empty())
}

pub fn label(mode: &Mode, control: Control) -> &str {
    own_label(mode, control).unwrap_or(control.label())
}

/// What starting afresh is called, where a player alone may do so in mid-match.
pub fn restart_label(mode: &Mode) -> Option<&str> {
    own_label(mode, Control::Restart).filter(|_| mode.clock() == Clock::Server)
}

pub fn how_to_start(ctx: &Context, mode: &Mode) -> &'static str {
    let swipes = touch::is_in_use(ctx) && !touch::needs_pad(ctx, mode);
    if swipes { tr!("hint-swipe-to-start") } else { tr!("hint-press-to-start") }
}

/// How this mode is played here, as far as the strip has room to say.
pub fn hints(ctx: &Context, mode: &Mode, company: Company, bindings: &Bindings) -> Vec<Hint> {
    if touch::is_in_use(ctx) {
        return vec![Hint::new([], touch_hint(mode))];
    }
    let mut hints = key_hints(mode, company, bindings);
    if Form::of(ctx).is_phone() {
        hints.truncate(if mode.keys() == Keys::Held { 2 } else { 1 });
        hints[0].keys.truncate(Control::STEERING.len());
    }
    hints
}

/// The keys of each at this screen, beside the mark of their seat. A phone has no room for them.
pub fn party_hints(
    ctx: &Context,
    mode: &Mode,
    company: Company,
    seats: impl Iterator<Item = Option<u32>>,
    shared: &Shared,
) -> Vec<Hint> {
    if Form::of(ctx).is_phone() {
        return Vec::new();
    }
    let (people, settings) = (shared.party.people.iter(), &shared.settings);
    let own = |(seat, person): (_, &Person)| Hint {
        seat,
        ..Hint::of_device(person.device, mode, &settings.key_sets)
    };
    let mut hints: Vec<_> = seats.zip(people).map(own).collect();
    if hints.len() > 2 {
        return hints.into_iter().map(Hint::terse).collect();
    }
    let pause = settings.keys.first_key(Control::Pause).filter(|_| company == Company::Here);
    hints.extend(pause.map(|key| Hint::new([key], Control::Pause.label())));
    hints.push(Hint::new([Key::Escape], tr!("play-finish")));
    hints
}

pub fn touch_hint(mode: &Mode) -> &'static str {
    if mode.keys() == Keys::Held { tr!("hint-pad") } else { tr!("hint-swipe") }
}

/// The keys of one who plays this mode, alone or with others.
pub fn key_hints(mode: &Mode, company: Company, bindings: &Bindings) -> Vec<Hint> {
    let (held, alone) = (mode.keys() == Keys::Held, company == Company::None);
    let steering = |slot: usize| Control::STEERING.map(|control| bindings.keys(control)[slot]);
    let keys: Vec<_> = steering(0).into_iter().chain(steering(1)).flatten().collect();
    let mut hints = vec![Hint::new(keys, if held { tr!("hint-walk") } else { tr!("hint-steer") })];
    let offered = [
        held,
        company != Company::Elsewhere,
        alone && mode.can_save,
        alone && restart_label(mode).is_some(),
    ];
    for (control, offered) in Control::OTHERS.into_iter().zip(offered) {
        let key = bindings.first_key(control).filter(|_| offered);
        hints.extend(key.map(|key| Hint::new([key], label(mode, control))));
    }
    hints.push(Hint::new([Key::Escape], tr!("play-finish")));
    hints
}

pub fn watching(ctx: &Context) -> Vec<Hint> {
    Vec::from_iter((!touch::is_in_use(ctx)).then(|| Hint::new([Key::Escape], tr!("play-leave"))))
}

/// Beside the field of a phone each hint has a line of its own.
fn lines<'a>(ctx: &Context, hints: &'a [Hint]) -> impl Iterator<Item = &'a [Hint]> + use<'a> {
    hints.chunks(if Form::of(ctx) == Form::Sideways { 1 } else { usize::MAX })
}

/// On a phone the text wraps: to two lines under the field, and to three beside it.
fn text_height(ctx: &Context) -> f32 {
    if Form::of(ctx) == Form::Sideways { 48.0 } else { 32.0 }
}

/// What the guide needs on a phone.
pub fn height(ctx: &Context, hints: &[Hint]) -> f32 {
    text_height(ctx) + lines(ctx, hints).count() as f32 * HINT_HEIGHT
}

pub fn show(ui: &mut Ui, strip: Rect, text: RichText, hints: &[Hint]) {
    let (ctx, form) = (&ui.ctx().clone(), Form::of(ui.ctx()));
    let text_height = form.pick(strip.height() * 0.45, text_height(ctx));
    let (upper, mut lower) = strip.split_top_bottom_at_y(strip.top() + text_height);
    let centred = UiBuilder::new().max_rect(upper).layout(Layout::top_down(Align::Center));
    let room = upper.size() + vec2(0.0, 2.0);
    fit(ui, text.text(), form.pick(15.0, 13.0), room).styled(text).show(&mut ui.new_child(centred));
    lower.set_height(form.pick(lower.height(), HINT_HEIGHT));
    for (index, hints) in lines(ctx, hints).enumerate() {
        centre(ui, lower.translate(vec2(0.0, index as f32 * HINT_HEIGHT)), index, hints);
    }
}

/// The first cut takes the second keys for steering, and each further one the last hint.
fn shortened(hints: &[Hint], cuts: usize) -> Vec<Hint> {
    let mut hints = hints[..hints.len() - cuts.saturating_sub(1)].to_vec();
    if let Some(first) = hints.first_mut().filter(|first| cuts > 0 && first.seat.is_none()) {
        first.keys.truncate(Control::STEERING.len());
    }
    hints
}

/// The hints are centred, and shortened, by the width that they had in the last pass.
fn centre(ui: &mut Ui, line: Rect, number: usize, hints: &[Hint]) {
    let id = Id::unique("width of the guide").with(number);
    let content = id.with((hints, line.width() as i32));
    let (measured, known, cuts) = ui.data(|data| data.get_temp(id)).unwrap_or((id, 0.0_f32, 0));
    let cuts = if measured == content { cuts } else { 0 };
    let width = row(ui, Rect::from_center_size(line.center(), vec2(known, line.height())), |ui| {
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
        for (index, hint) in shortened(hints, cuts).iter().enumerate() {
            ui.add_space(if index == 0 { 0.0 } else { 12.0 });
            hint.show(ui);
        }
        ui.min_rect().width()
    });
    let is_too_wide = width > line.width() && cuts < hints.len();
    ui.data_mut(|data| data.insert_temp(id, (content, width, cuts + usize::from(is_too_wide))));
    if is_too_wide || (width - known).abs() > 1.0 {
        ui.ctx().request_discard("the guide is not centred yet");
        ui.ctx().request_repaint();
    }
}
