//! Left and Right between buttons that stand side by side.

use eframe::egui::{Context, FocusDirection, Key, Vec2, WidgetRect};

use super::GAP;

/// Ends a frame. egui goes by the distance between middles, which from a wide button leads to the
/// line below rather than to the button beside it.
pub fn step_to_neighbour(ctx: &Context) {
    let is_pressed = |&(key, _): &(Key, f32)| ctx.input(|input| input.key_pressed(key));
    let side = [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)].into_iter().find(is_pressed);
    let (Some((_, side)), Some(focused)) = (side, ctx.memory(|memory| memory.focused())) else {
        return;
    };
    // Sliders and text fields can be dragged, and have their own use for the arrows.
    let is_button = |widget: &&WidgetRect| {
        widget.enabled && widget.sense.is_focusable() && !widget.sense.senses_drag()
    };
    let neighbour = ctx.viewport(|viewport| {
        let widgets = &viewport.this_pass.widgets;
        let from = widgets.get(focused).filter(is_button)?;
        let beside = from.rect.center() + Vec2::X * side * (from.rect.width() / 2.0 + GAP + 2.0);
        let mut buttons = widgets.get_layer(from.layer_id).filter(is_button);
        Some(buttons.find(|button| button.rect.contains(beside))?.id)
    });
    if let Some(id) = neighbour {
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.request_focus(id);
        });
        ctx.request_repaint();
    }
}
