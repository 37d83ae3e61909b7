//! The browser's languages, and the translations, which the page fetches when it needs one.

use parking_lot::Mutex;

use super::dom;
use crate::text::Language;

/// The language whose translation last failed to load. It is global because the first translation
/// is fetched before the platform exists.
static FAILED: Mutex<Option<&Language>> = Mutex::new(None);

pub fn locales() -> Vec<String> {
    let Some(window) = web_sys::window() else { return Vec::new() };
    window.navigator().languages().iter().filter_map(|locale| locale.as_string()).collect()
}

/// Fetches a translation unless it is loaded already. If that fails, the page stays in English.
pub async fn load(language: &'static Language) {
    if !language.is_loaded() {
        match dom::fetch(&format!("language-{}", language.code)).await {
            Some(bytes) => language.load(&String::from_utf8_lossy(&bytes)),
            None => *FAILED.lock() = Some(language),
        }
    }
    declare();
}

/// Reports a failed translation once, unless the player has chosen another language meanwhile.
pub fn take_notice() -> Option<String> {
    let failed = FAILED.lock().take()?;
    let is_still_missing = failed.code == Language::spoken().code && !failed.is_loaded();
    is_still_missing.then(|| tr!("translation-load-failed", language = failed.name))
}

/// Sets the page's `lang`, which screen readers and the browser's offer to translate rely on.
fn declare() -> Option<()> {
    dom::document()?.document_element()?.set_attribute("lang", Language::in_use()).ok()
}
