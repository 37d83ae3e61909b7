//! Runs wasm-bindgen, which generates the JavaScript that the client's module needs.

use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// The client as a browser loads it.
pub struct Client {
    pub wasm: Vec<u8>,
    pub bindings: String,
}

/// wasm-opt is not run on the result, because it saves only 0.2% of the download.
pub fn generate(module: &Path) -> anyhow::Result<Client> {
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("client")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(true)
        .generate_output()?;
    Ok(Client { wasm: output.wasm_mut().emit_wasm(), bindings: output.js().to_owned() })
}
