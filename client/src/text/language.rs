//! The languages on offer, and the one that is spoken.

use std::sync::OnceLock;

use parking_lot::RwLock;

use super::catalogue::Catalogue;

// English is the first.
include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// One for the whole process, so that `Display` can translate.
static SPOKEN: RwLock<&Language> = RwLock::new(&LANGUAGES[0]);

pub struct Language {
    pub code: &'static str,
    /// In the language itself.
    pub name: &'static str,
    built_in: Option<&'static str>,
    catalogue: OnceLock<Catalogue>,
}

impl Language {
    pub(super) const fn new(
        code: &'static str,
        name: &'static str,
        built_in: Option<&'static str>,
    ) -> Self {
        Self { code, name, built_in, catalogue: OnceLock::new() }
    }

    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// The language of a code or a locale, such as `ru`, `ko-KR` or `hu_HU.UTF-8`.
    pub fn find(locale: &str) -> Option<&'static Self> {
        let tag = locale.split(['.', '@']).next().unwrap_or_default().replace('_', "-");
        let tag = if matches!(tag.as_str(), "C" | "POSIX") { "en" } else { &tag };
        let named = |code: &str| LANGUAGES.iter().find(|own| own.code.eq_ignore_ascii_case(code));
        named(tag).or_else(|| named(tag.split('-').next()?))
    }

    /// The chosen language, or else the first of the system's that is on offer, or else English.
    pub fn best(chosen: &str, locales: &[String]) -> &'static Self {
        let of_system = || locales.iter().find_map(|locale| Self::find(locale));
        Self::find(chosen).or_else(of_system).unwrap_or(&LANGUAGES[0])
    }

    pub fn spoken() -> &'static Self {
        *SPOKEN.read()
    }

    /// One that is not built in reads as English until it is loaded.
    pub fn speak(&'static self) {
        self.built_in.into_iter().for_each(|source| self.load(source));
        *SPOKEN.write() = self;
    }

    pub fn load(&self, source: &str) {
        self.catalogue.get_or_init(|| Catalogue::parse(self.code, source));
    }

    pub fn is_loaded(&self) -> bool {
        self.catalogue.get().is_some()
    }

    /// The code of the language in which messages come out just now.
    pub fn in_use() -> &'static str {
        let spoken = Self::spoken();
        if spoken.is_loaded() { spoken.code } else { LANGUAGES[0].code }
    }

    pub(super) fn english() -> &'static Catalogue {
        let Self { code, built_in, catalogue, .. } = &LANGUAGES[0];
        catalogue.get_or_init(|| Catalogue::parse(code, built_in.unwrap_or_default()))
    }

    /// The spoken language's messages, unless that is English.
    pub(super) fn translation() -> Option<&'static Catalogue> {
        let spoken = Self::spoken();
        spoken.catalogue.get().filter(|_| !std::ptr::eq(spoken, &LANGUAGES[0]))
    }
}
