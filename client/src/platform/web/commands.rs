//! Carries out what egui asks for and eframe can't do in a browser: copying without https, and
//! full screen.

use eframe::egui::{Context, FullOutput, OutputCommand, Plugin, RawInput, ViewportCommand};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlElement, HtmlInputElement};

use super::dom;

pub struct Commands;

impl Plugin for Commands {
    fn debug_name(&self) -> &'static str {
        "browser commands"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let is_full = dom::document().and_then(|page| page.fullscreen_element()).is_some();
        input.viewports.entry(input.viewport_id).or_default().fullscreen = Some(is_full);
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let has_clipboard = web_sys::window().is_some_and(|window| window.is_secure_context());
        output.platform_output.commands.retain(|command| match command {
            OutputCommand::CopyText(text) if !has_clipboard => copy_by_selecting(text).is_none(),
            _ => true,
        });
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let ViewportCommand::Fullscreen(wanted) = command {
                set_full_screen(*wanted);
            }
        }
    }
}

fn copy_by_selecting(text: &str) -> Option<()> {
    let page: HtmlDocument = dom::document()?.dyn_into().ok()?;
    let focused = page.active_element().and_then(|focused| focused.dyn_into::<HtmlElement>().ok());
    let field: HtmlInputElement = dom::create("input")?;
    field.set_class_name("unseen");
    // A field that can't be edited brings up no keyboard.
    field.set_read_only(true);
    field.set_value(text);
    page.body()?.append_child(&field).ok()?;
    field.select();
    let copied = page.exec_command("copy");
    field.remove();
    focused?.focus().ok()?;
    copied.ok()?.then_some(())
}

fn set_full_screen(wanted: bool) -> Option<()> {
    let page = dom::document()?;
    if wanted {
        page.document_element()?.request_fullscreen().ok()
    } else {
        page.fullscreen_element().map(|_| page.exit_fullscreen())
    }
}
