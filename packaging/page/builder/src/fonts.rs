//! The fonts that the page downloads.

use read_fonts::{FontRef, collections::IntSet};
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};

/// Noto Sans KR, with the 2,350 syllables in common use. Its name table holds its licence.
pub fn korean() -> Vec<u8> {
    rwml_fonts::noto_sans_kr_subset().into()
}

/// Latin, Greek, Cyrillic, Hebrew, Arabic, punctuation, currency signs and arrows.
const BOLD_CHARACTERS: &str = "20-24f,300-52f,590-6ff,1e00-1eff,2000-206f,20a0-20bf,2190-2212";

/// Returns a subset of the desktop's bold face, which is a quarter of its size.
pub fn bold() -> anyhow::Result<Vec<u8>> {
    let font = FontRef::new(dejavu::sans_condensed::bold())?;
    let extra_glyphs = IntSet::empty();
    let scripts = IntSet::all();
    // The name table holds the font's licence, so all of it is kept.
    let name_ids = IntSet::all();
    let name_languages = IntSet::all();
    let plan = Plan::new(
        &extra_glyphs,
        &skera::parse_unicodes(BOLD_CHARACTERS)?,
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &scripts,
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &name_ids,
        &name_languages,
    );
    Ok(skera::subset_font(&font, &plan)?)
}
