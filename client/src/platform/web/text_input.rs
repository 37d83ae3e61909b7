//! Corrects how eframe uses the hidden `<input>` through which a page gets typed text.
//!
//! eframe 0.38 (`text_agent.rs`) has two faults there. It does not always empty the input when the
//! focus moves to another field. And for a password field it takes the input's whole value as newly
//! typed, and ignores composed text, which is how Android's keyboards type.

use eframe::egui::{Context, FullOutput, IMEPurpose, Id, Plugin};

use super::dom;

/// These keep a keyboard from correcting a password, and a browser from remembering or checking it.
const PASSWORD_ATTRIBUTES: [(&str, &str); 3] =
    [("autocomplete", "off"), ("autocorrect", "off"), ("spellcheck", "false")];

#[derive(Default)]
pub struct TextInput {
    /// The text field that the hidden input is typing into.
    field: Option<Id>,
}

impl Plugin for TextInput {
    fn debug_name(&self) -> &'static str {
        "text input"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(ime) = &mut output.platform_output.ime else {
            self.field = None;
            return;
        };
        // eframe's code for ordinary fields handles composition. egui still masks the text.
        let purpose = std::mem::replace(&mut ime.purpose, IMEPurpose::Normal);
        // eframe empties the input on request, but only while the page has the focus.
        let field = ctx.memory(|memory| memory.focused());
        if field != self.field && ctx.input(|input| input.raw.focused) {
            self.field = field;
            ime.should_interrupt_composition = true;
            set_attributes(purpose == IMEPurpose::Password);
        }
    }
}

fn set_attributes(is_password: bool) -> Option<()> {
    let input = dom::document()?.query_selector("input[type=text]").ok()??;
    for (name, value) in PASSWORD_ATTRIBUTES {
        let outcome = if is_password {
            input.set_attribute(name, value)
        } else {
            input.remove_attribute(name)
        };
        outcome.ok()?;
    }
    Some(())
}
