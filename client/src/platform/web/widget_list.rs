//! Lets a script read what the canvas shows, as a screen reader would on the desktop.
//!
//! `snakepitWidgets()` gives JSON with each widget's name and box, in the page's pixels. The browser
//! tests use it to find widgets. It costs nothing until its first call, which returns nothing.

use std::sync::Arc;

use eframe::egui::{Context, FullOutput, Plugin};
use js_sys::Reflect;
use parking_lot::Mutex;
use serde::Serialize;
use wasm_bindgen::closure::Closure;

#[derive(Serialize)]
struct Widget {
    name: String,
    /// Left, top, right and bottom.
    edges: [f64; 4],
}

#[derive(Clone, Default)]
struct WidgetList(Arc<Mutex<Vec<Widget>>>);

pub fn offer(ctx: &Context) {
    let (ctx, list) = (ctx.clone(), WidgetList::default());
    ctx.add_plugin(list.clone());
    let read = Closure::<dyn Fn() -> String>::new(move || {
        let widgets = list.0.lock();
        if widgets.is_empty() {
            ctx.enable_accesskit();
            ctx.request_repaint();
        }
        serde_json::to_string(&*widgets).unwrap_or_default()
    });
    _ = Reflect::set(&js_sys::global(), &"snakepitWidgets".into(), &read.into_js_value());
}

impl Plugin for WidgetList {
    fn debug_name(&self) -> &'static str {
        "widget list"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let zoom = f64::from(ctx.zoom_factor());
        let widgets = tree.nodes.iter().filter_map(|(_, node)| {
            let (name, bounds) = (node.label().or(node.value())?.into(), node.bounds()?);
            let edges = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|edge| edge * zoom);
            Some(Widget { name, edges })
        });
        *self.0.lock() = widgets.collect();
    }
}
