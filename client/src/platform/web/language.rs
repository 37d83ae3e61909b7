//! The browser's languages, and the translations, which the page fetches when it needs one.

use super::dom;
use crate::text::Language;

pub fn locales() -> Vec<String> {
    let Some(window) = web_sys::window() else { return Vec::new() };
    window.navigator().languages().iter().filter_map(|locale| locale.as_string()).collect()
}

/// Makes a language's messages ready. If its file can't be had, the page goes on in English.
pub async fn load(language: &'static Language) {
    if !language.is_loaded()
        && let Some(bytes) = dom::fetch(&format!("language-{}", language.code)).await
    {
        language.load(&String::from_utf8_lossy(&bytes));
    }
    declare();
}

/// Screen readers and the browser's offer to translate go by this.
fn declare() -> Option<()> {
    dom::document()?.document_element()?.set_attribute("lang", Language::in_use()).ok()
}
