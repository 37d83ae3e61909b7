//! Holds the modules to their order, so that no import circle can come about.

use std::{fs, path::Path};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "thread",
    "resource",
    "error",
    "secret",
    "identity",
    "results",
    "entrant",
    "notes",
    "lookalikes",
    "ban",
    "metrics",
    "config",
    "map_files",
    "rulebook",
    "limits",
    "store",
    "cluster",
    "records",
    "matches",
    "referee",
    "lobby",
    "ladder",
    "api",
    "server",
    "cli",
];

fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![fs::read_to_string(path.with_extension("rs")).unwrap()],
    }
}

fn code_of(layer: &str) -> String {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
        .concat()
        .replace("(in crate::", "(")
}

/// The words that follow `crate::`, up to the end of the statement.
fn imports(code: &str) -> Vec<&str> {
    let statements = code.split("crate::").skip(1).filter_map(|rest| rest.split(';').next());
    let words = statements.flat_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (height, layer) in LAYERS.iter().enumerate() {
        let code = code_of(layer);
        let above: Vec<_> =
            imports(&code).into_iter().filter(|name| LAYERS[height + 1..].contains(name)).collect();
        assert!(above.is_empty(), "{layer} uses {above:?}");
    }
    assert!(imports(&code_of("lobby")).contains(&"matches"), "the check sees imports");
}

#[test]
fn only_api_knows_protobuf_and_only_the_store_knows_sql() {
    for &layer in LAYERS {
        // The table of errors gives each its gRPC status code, which is a plain enum.
        let code = code_of(layer).replace("use tonic::Code;", "");
        // The check of a name is shared with the client, and has no protobuf in it.
        let code = code.replace("use snakepit_proto::name::", "");
        for (name, home) in
            [("tonic", "api"), ("prost", "api"), ("snakepit_proto", "api"), ("sqlx", "store")]
        {
            assert_eq!(code.contains(&format!("{name}::")), layer == home, "{name} in {layer}");
        }
    }
}
