//! Finds and makes the elements of the page.

use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{Document, Element, Response};

pub fn document() -> Option<Document> {
    web_sys::window()?.document()
}

pub fn element(id: &str) -> Option<Element> {
    document()?.get_element_by_id(id)
}

pub fn create<T: JsCast>(tag: &str) -> Option<T> {
    document()?.create_element(tag).ok()?.dyn_into().ok()
}

/// Downloads the file that the element with this id links to.
pub async fn fetch(id: &str) -> Option<Vec<u8>> {
    let address = element(id)?.get_attribute("href")?;
    let answer = web_sys::window()?.fetch_with_str(&address).await.ok()?;
    let answer = answer.dyn_into::<Response>().ok().filter(Response::ok)?;
    Some(Uint8Array::new(&answer.array_buffer().ok()?.await.ok()?).to_vec())
}
