//! The keyboard focus: where it rests, and how Left and Right move it.

use eframe::egui::{Context, Event, FocusDirection, Id, Key, Response, Vec2, WidgetRect};

use crate::ui::tokens::space;

fn offered_id() -> Id {
    Id::unique("default focus")
}

/// Names a control that takes the focus while no other has it. The last one named wins.
pub fn offer_focus(response: &Response) {
    let is_reachable = response.ctx.memory(|memory| memory.allows_interaction(response.layer_id));
    if response.enabled() && is_reachable {
        response.ctx.data_mut(|data| data.insert_temp(offered_id(), Some(response.id)));
    }
}

/// Call this at the end of a frame.
pub fn update_focus(ctx: &Context) {
    step_to_neighbour(ctx);
    focus_default_control(ctx);
}

/// Makes sure that Enter and the arrows always have a control to work from.
fn focus_default_control(ctx: &Context) {
    let offered = ctx.data_mut(|data| data.remove_temp::<Option<Id>>(offered_id())).flatten();
    // While Tab wraps round, nothing has the focus for one frame.
    let is_tab = |event: &Event| matches!(event, Event::Key { key: Key::Tab, pressed: true, .. });
    let is_tabbing = ctx.input(|input| input.raw.events.iter().any(is_tab));
    let focused = ctx.memory(|memory| memory.focused());
    let is_on_screen = |id| ctx.viewport(|viewport| viewport.this_pass.widgets.contains(id));
    // A focus that the player has not moved passes on when a better place appears.
    let given = offered_id().with("given");
    let is_unmoved = focused == ctx.data(|data| data.get_temp(given));
    let is_free = is_unmoved || !focused.is_some_and(is_on_screen);
    if let Some(id) = offered.filter(|&id| is_free && !is_tabbing && focused != Some(id)) {
        ctx.data_mut(|data| data.insert_temp(given, id));
        ctx.memory_mut(|memory| memory.request_focus(id));
        ctx.request_repaint();
    } else if !is_unmoved {
        ctx.data_mut(|data| data.remove::<Id>(given));
    }
}

/// egui moves the focus by the distance between centres. From a wide button, that leads to the line
/// below rather than to the button beside it.
fn step_to_neighbour(ctx: &Context) {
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
        let beside = from.rect.center() + Vec2::X * side * (from.rect.width() / 2.0 + space::LARGE);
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
