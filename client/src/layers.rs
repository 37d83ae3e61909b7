//! Holds the modules to their order, so that no import cycle can come about.

use std::{collections::BTreeMap, fs, path::Path};

/// Each may use only those before it.
const LAYERS: &[&str] =
    &["text", "platform", "connection", "profile", "input", "session", "ui", "screens", "app"];

/// The path and the code of each file below `path`, without comments.
fn sources(path: &Path) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//")));
    vec![(path.to_string_lossy().replace('\\', "/"), code.join("\n"))]
}

fn files_of(layer: &str) -> Vec<(String, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The top-level modules that follow `crate::`, alone or in a list.
fn imports(code: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        found.extend(words(rest).next());
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, ',') if !rest[at + 1..].trim_start().starts_with('}') => {
                    found.extend(words(&rest[at..]).next());
                }
                _ => {}
            }
        }
    }
    found
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_eq!(imports("use crate::{a::{b, c}, d,}; crate::e(f, g);"), ["a", "d", "e"]);
    for (height, layer) in LAYERS.iter().enumerate() {
        for (path, code) in files_of(layer) {
            let above = imports(&code).into_iter().find(|name| LAYERS[height + 1..].contains(name));
            assert_eq!(above, None, "{path}");
        }
    }
}

#[test]
fn only_the_connection_knows_protobuf_and_a_session_knows_no_egui() {
    for &layer in LAYERS {
        let forbidden: &[&str] = match layer {
            "connection" => &["egui"],
            "session" | "text" => &["egui", "prost", "tonic"],
            _ => &["prost", "tonic"],
        };
        for (path, code) in files_of(layer) {
            assert_eq!(words(&code).find(|word| forbidden.contains(word)), None, "{path}");
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = BTreeMap::new();
    for (path, code) in LAYERS.iter().flat_map(|layer| files_of(layer)) {
        // The browser and the desktop each have their own version of a few things.
        let home = path.replace("/web/", "/desktop/");
        let home = home.split_once("/desktop/").map_or(&*home, |(layer, _)| layer).to_owned();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        for line in code.lines().filter(|_| !path.ends_with("tests.rs")) {
            let mut words = words(line).skip_while(|word| ["pub", "super", "crate"].contains(word));
            if let (Some("struct" | "enum" | "trait"), Some(name)) = (words.next(), words.next()) {
                let first = homes.entry(name.to_owned()).or_insert(home.clone());
                assert_eq!(*first, home, "two types are named {name}");
            }
        }
    }
    assert!(homes.contains_key("Session"), "the check sees types");
}
