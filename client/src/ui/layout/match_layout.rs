//! Where the parts of a match go. The field gets as much of the window as it can use.

use eframe::egui::{Rect, Ui, Vec2, vec2};

use super::{Edge, cell_width, cut, line, notices, region};
use crate::{
    input::touch::{ACTION_BUTTON_SIZE, PAD_SIZE},
    ui::{
        Palette,
        tokens::{control_height, gap, is_compact, padding, size, space},
        widgets::Button,
    },
};

const PANEL_WIDTHS: (f32, f32) = (250.0, 340.0);
const SIDE_WIDTH: f32 = 208.0;
const BUTTON_WIDTH: f32 = 88.0;
const MIN_SCORE_WIDTH: f32 = 120.0;
/// The strip needs this much for its keys and buttons, however narrow the field is.
const MIN_STRIP_WIDTH: f32 = 600.0;

/// How the touch pad and the field share the window.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PadSpace {
    #[default]
    NoPad,
    /// The camera follows the player, who is therefore never under a thumb.
    OverField,
    BesideField,
}

/// What a screen wants to show beside the field.
#[derive(Clone, Copy, Default)]
pub struct MatchNeeds {
    pub pad: PadSpace,
    /// How many buttons there are, and how many of them must be shown in any window.
    pub buttons: usize,
    pub essential_buttons: usize,
    /// How many lines of details must be shown in any window.
    pub detail_lines: usize,
    /// The strip holds two lines of controls, not a hint.
    pub strip_has_controls: bool,
}

pub struct MatchLayout {
    /// The field lies in the middle of this.
    pub field: Rect,
    pub title: Option<Rect>,
    pub score: Rect,
    pub details: Rect,
    pub buttons: Rect,
    /// How many of the buttons there is room for.
    pub button_count: usize,
    pub strip: Rect,
    /// The pad and the action button go into the lower corners of this.
    pub thumbs: Rect,
}

impl MatchLayout {
    /// `field_size` tells how much of an area the field would cover.
    pub fn new(ui: &Ui, needs: MatchNeeds, field_size: impl FnOnce(Vec2) -> Vec2) -> Self {
        let ctx = ui.ctx();
        let window = ui.max_rect().shrink(if is_compact(ctx) { 6.0 } else { space::LARGE });
        let layout = if window.width() < window.height() * 1.2 || window.width() < 540.0 {
            Self::stacked(ui, window, needs, field_size)
        } else if is_compact(ctx) {
            Self::with_side_column(window, needs)
        } else {
            Self::with_panel(ui, window, needs, field_size)
        };
        let is_strip_free = !needs.strip_has_controls && layout.strip.width() >= SIDE_WIDTH;
        notices::place_in(ctx, if is_strip_free { layout.strip } else { layout.field });
        layout
    }

    /// Shows as many of `all` as there is room for. Gives the value of the one that is pressed.
    pub fn show_buttons<T>(&self, ui: &mut Ui, all: Vec<Button<T>>) -> Option<T> {
        let height = control_height(ui.ctx());
        let lines = (self.buttons.height() / (height + space::SMALL)).round().max(1.0);
        let across = self.button_count.div_ceil(lines as usize).max(1);
        let mut all = all.into_iter().take(self.button_count);
        let ui = &mut region(ui, self.buttons);
        let mut pressed = None;
        while all.len() > 0 {
            let line = &mut line(ui, height);
            let width = cell_width(line, all.len().min(across));
            for button in all.by_ref().take(across) {
                pressed = button.show_wide(line, width).or(pressed);
            }
        }
        pressed
    }

    /// For a tall window: the score above the field, and the rest below it.
    fn stacked(
        ui: &Ui,
        window: Rect,
        needs: MatchNeeds,
        field_size: impl FnOnce(Vec2) -> Vec2,
    ) -> Self {
        let gap = gap(ui.ctx());
        let mut rest = window;
        let (score, buttons, button_count) = top_bar(&mut rest, needs);
        let is_beside = needs.pad == PadSpace::BesideField;
        let pad = is_beside.then(|| cut(&mut rest, Edge::Bottom, PAD_SIZE, 0.0));
        let strip = cut(&mut rest, Edge::Bottom, strip_height(needs, 2.0), gap);
        let details_height = (needs.detail_lines as f32 * size::LINE).min(rest.height() / 2.0);
        let space = (rest.size() - Vec2::Y * (details_height + gap)).max(Vec2::splat(size::FINGER));
        let covered = cut(&mut rest, Edge::Top, field_size(space).y.min(space.y), gap);
        let field = Rect::from_center_size(covered.center(), vec2(space.x, covered.height()));
        let thumbs = pad.unwrap_or(field);
        Self { field, title: None, score, details: rest, buttons, button_count, strip, thumbs }
    }

    /// For a low window: everything else in a narrow column, or with a pad in one on each side.
    fn with_side_column(window: Rect, needs: MatchNeeds) -> Self {
        let gap = space::TIGHT;
        let mut field = window;
        if needs.pad == PadSpace::BesideField {
            let mut details = cut(&mut field, Edge::Left, PAD_SIZE, gap);
            let mut strip = cut(&mut field, Edge::Right, ACTION_BUTTON_SIZE, gap);
            let score = cut(&mut details, Edge::Top, size::FINGER, gap);
            cut(&mut details, Edge::Bottom, PAD_SIZE, 0.0);
            let button_count = needs.essential_buttons;
            let height = button_count as f32 * (size::FINGER + space::SMALL) - space::SMALL;
            let buttons = cut(&mut strip, Edge::Top, height, space::SMALL);
            cut(&mut strip, Edge::Bottom, ACTION_BUTTON_SIZE, 0.0);
            let thumbs = window;
            return Self {
                field,
                title: None,
                score,
                details,
                buttons,
                button_count,
                strip,
                thumbs,
            };
        }
        let width = (field.width() - field.height() * 1.3).clamp(SIDE_WIDTH, PANEL_WIDTHS.1);
        let mut details = cut(&mut field, Edge::Right, width, space::SMALL);
        let (score, buttons, button_count) = top_bar(&mut details, needs);
        if needs.pad == PadSpace::OverField {
            cut(&mut details, Edge::Bottom, ACTION_BUTTON_SIZE, 0.0);
        }
        let strip = cut(&mut details, Edge::Bottom, strip_height(needs, 3.0), gap);
        Self { field, title: None, score, details, buttons, button_count, strip, thumbs: window }
    }

    /// For a large window: a card beside the field, and the strip below the field.
    fn with_panel(
        ui: &Ui,
        window: Rect,
        needs: MatchNeeds,
        field_size: impl FnOnce(Vec2) -> Vec2,
    ) -> Self {
        let ctx = ui.ctx();
        let gap = gap(ctx);
        let strip_height = strip_height(needs, 1.5);
        let space = window.size() - vec2(PANEL_WIDTHS.0, strip_height) - Vec2::splat(gap);
        let width = field_size(space).x.round().max(MIN_STRIP_WIDTH).min(space.x);
        let panel_width = (PANEL_WIDTHS.0 + space.x - width).floor().min(PANEL_WIDTHS.1);
        let whole = vec2(width + gap + panel_width, window.height());
        let mut field = Rect::from_center_size(window.center(), whole);
        let panel = cut(&mut field, Edge::Right, panel_width, gap);
        let strip = cut(&mut field, Edge::Bottom, strip_height, gap);
        ui.painter().add(Palette::of(ctx).card().inner_margin(0).paint(panel.shrink(1.0)));

        let mut details = panel.shrink(padding(ctx));
        let title = Some(cut(&mut details, Edge::Top, size::LINE + space::SMALL, space::TIGHT));
        let score = cut(&mut details, Edge::Top, 1.5 * size::FINGER, space::SMALL);
        let lines = needs.buttons.div_ceil(2) as f32;
        let height = lines * (control_height(ctx) + space::SMALL) - space::SMALL;
        let buttons = cut(&mut details, Edge::Bottom, height, gap);
        let button_count = needs.buttons;
        Self { field, title, score, details, buttons, button_count, strip, thumbs: field }
    }
}

/// The height for two lines of controls, or for `text_lines` of small text and a line of key hints.
fn strip_height(needs: MatchNeeds, text_lines: f32) -> f32 {
    if needs.strip_has_controls {
        return 2.0 * size::FINGER + space::TIGHT;
    }
    // A player who has the pad is shown no key hints.
    let hints = if needs.pad == PadSpace::NoPad { size::LINE } else { 0.0 };
    text_lines * space::LARGE + hints + space::TIGHT
}

/// Takes the score and the essential buttons off the top of `area`, on one line if they fit.
fn top_bar(area: &mut Rect, needs: MatchNeeds) -> (Rect, Rect, usize) {
    let mut line = cut(area, Edge::Top, size::FINGER, space::TIGHT);
    let width_of = |count: usize| count as f32 * (BUTTON_WIDTH + space::SMALL) - space::SMALL;
    let has_room = |count| line.width() - width_of(count) >= MIN_SCORE_WIDTH;
    let is_roomy = line.width() - width_of(needs.buttons) >= 3.0 * MIN_SCORE_WIDTH;
    let count = if is_roomy { needs.buttons } else { needs.essential_buttons };
    if has_room(count) {
        let buttons = cut(&mut line, Edge::Right, width_of(count), space::TIGHT);
        return (line, buttons, count);
    }
    (cut(area, Edge::Top, size::FINGER, space::TIGHT), line, count)
}
