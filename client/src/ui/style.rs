//! How a palette dresses egui's own widgets.

use eframe::egui::{
    self, Color32, Context, CornerRadius, CursorIcon, Event, FontId, Margin, Plugin, Shadow,
    Stroke, StrokeKind, Style, TextStyle, Ui, Visuals, style::ScrollStyle, vec2,
};

use super::{Palette, Theme};

pub(super) fn apply(ctx: &Context, palette: &Palette) {
    let base = if palette.theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark };
    ctx.set_theme(base);
    ctx.style_mut_of(base, |style| {
        lay_out(style);
        style.visuals = base.default_visuals();
        colour(&mut style.visuals, palette);
    });
    ctx.add_plugin(FocusRing::default());
    super::scripts::install(ctx);
    super::lettering::install_bold_face(ctx);
}

fn lay_out(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(16.0)),
        (TextStyle::Button, FontId::proportional(16.0)),
        (TextStyle::Heading, FontId::proportional(26.0)),
        (TextStyle::Monospace, FontId::monospace(15.0)),
    ]);
    style.interaction.selectable_labels = false;
    // People play the build that has debug assertions, so egui's notes to developers stay off the screen.
    #[cfg(debug_assertions)]
    {
        style.debug.show_unaligned = false;
        style.debug.consecutive_multipass_warning_cutoff = None;
    }
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(14.0, 6.0);
    spacing.interact_size = vec2(40.0, 30.0);
    spacing.menu_margin = Margin::same(8);
    // A thin bar that is always there tells that a list goes on.
    spacing.scroll =
        ScrollStyle { foreground_color: true, dormant_handle_opacity: 0.4, ..ScrollStyle::thin() };
}

fn colour(visuals: &mut Visuals, palette: &Palette) {
    let border = Stroke::new(1.0, palette.line);
    let lit = palette.raised.lerp_to_gamma(palette.text, 0.12);
    let widgets = &mut visuals.widgets;
    for (widget, fill, stroke) in [
        (&mut widgets.noninteractive, palette.panel, border),
        (&mut widgets.inactive, palette.raised, border),
        (&mut widgets.hovered, lit, Stroke::new(1.0, palette.weak)),
        (&mut widgets.active, lit, Stroke::new(1.0, palette.weak)),
        (&mut widgets.open, lit, border),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = stroke;
        widget.fg_stroke = Stroke::new(1.8, palette.text);
        widget.corner_radius = CornerRadius::same(8);
        widget.expansion = 0.0;
    }
    // The heavier of egui's two ways to draw glyphs, since the font is thin.
    visuals.text_options = Visuals::dark().text_options;
    visuals.weak_text_color = Some(palette.weak);
    visuals.selection.bg_fill = palette.accent;
    visuals.selection.stroke = Stroke::new(1.0, palette.on_accent);
    visuals.faint_bg_color = palette.panel.lerp_to_gamma(palette.raised, 0.4);
    visuals.extreme_bg_color = palette.background;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.danger;
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = border;
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.window_shadow =
        Shadow { offset: [0, 8], blur: 28, spread: 0, color: Color32::from_black_alpha(90) };
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(CursorIcon::PointingHand);
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.focus);
    // A blinking cursor would repaint a still screen for ever.
    visuals.text_cursor.blink = false;
}

/// Rings whichever control has the focus, so that none can forget to show it.
#[derive(Default)]
struct FocusRing {
    /// A finger was used last, and it has no use for the focus.
    is_touched: bool,
}

impl Plugin for FocusRing {
    fn debug_name(&self) -> &'static str {
        "focus ring"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        self.is_touched = ctx.input(|input| {
            input.raw.events.iter().fold(self.is_touched, |is_touched, event| match event {
                Event::Touch { .. } => true,
                Event::Key { .. } => false,
                _ => is_touched,
            })
        });
        if self.is_touched && !ctx.text_edit_focused() {
            return;
        }
        let Some(id) = ctx.memory(|memory| memory.focused()) else { return };
        let Some(widget) = ctx.viewport(|viewport| viewport.this_pass.widgets.get(id).copied())
        else {
            return;
        };
        if widget.interact_rect.is_positive() {
            ctx.layer_painter(widget.layer_id)
                .with_clip_rect(widget.interact_rect.expand(5.0))
                .rect_stroke(
                    widget.rect.expand(1.5),
                    10,
                    Stroke::new(2.5, Palette::of(ctx).focus),
                    StrokeKind::Outside,
                );
        }
    }
}
