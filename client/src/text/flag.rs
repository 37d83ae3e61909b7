//! `--language`.

use std::{fs, path::Path};

use fluent_bundle::FluentResource;

use super::Language;

/// Reads the value of `--language`.
pub fn parse_language(text: &str) -> Result<&'static Language, String> {
    if text.ends_with(".ftl") {
        return read(Path::new(text));
    }
    let codes = Vec::from_iter(Language::all().iter().map(|language| language.code));
    Language::find(text).ok_or(format!("choose from {}", codes.join(", ")))
}

/// A translator's file, whose name is its code.
fn read(path: &Path) -> Result<&'static Language, String> {
    let source = fs::read_to_string(path).map_err(|error| error.to_string())?;
    if let Err((_, errors)) = FluentResource::try_new(source.clone())
        && let Some(error) = errors.first()
    {
        let before = source.bytes().take(error.pos.start);
        return Err(format!("line {}: {error}", before.filter(|&byte| byte == b'\n').count() + 1));
    }
    let source = &*source.leak();
    let code = &*path.file_stem().unwrap_or_default().to_string_lossy().into_owned().leak();
    let name = source.lines().find_map(|line| line.strip_prefix("language-name ="));
    Ok(Box::leak(Box::new(Language::new(code, name.unwrap_or(code).trim(), Some(source)))))
}
