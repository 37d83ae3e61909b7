//! Lists the files in `languages`, so that adding a language takes nothing but its file.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=languages");
    let is_page = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("languages"))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ftl"));
    paths.sort_by_key(|path| (!path.ends_with("en.ftl"), path.clone()));

    let mut list = format!("static LANGUAGES: [Language; {}] = [\n", paths.len());
    for path in paths {
        let code = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = fs::read_to_string(&path)?;
        let name = text.lines().find_map(|line| line.strip_prefix("language-name ="));
        let name = name.ok_or(format!("{} has no language-name", path.display()))?.trim();
        // The page fetches a translation when it needs one.
        let source = Some(text.as_str()).filter(|_| !is_page || code == "en");
        writeln!(list, "Language::new({code:?}, {name:?}, {source:?}),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), list + "];")?)
}
