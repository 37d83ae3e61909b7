//! A sentence that is kept as an id with values, and translated each time it is shown.

use std::{collections::BTreeMap, fmt};

use fluent_bundle::{FluentArgs, FluentValue, types::FluentNumber};

use super::{Language, catalogue::Catalogue};

/// How deeply the server's sentences may be nested.
const MAX_DEPTH: usize = 6;

/// A sentence whose `Display` uses the language that is current at that moment.
///
/// `message!` makes one from a message of the client, [`Message::from_server`] from a sentence of
/// the server, and `From` from text that has no translation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    id: String,
    /// A value `x` that is a sentence itself has its id in `x.id`, and its own values in `x.NAME`.
    values: BTreeMap<String, String>,
    /// What is shown when there is no translation. With `None`, that comes from `en.ftl`.
    english: Option<String>,
}

impl Message {
    /// Use `message!`, whose ids and values a test checks.
    pub fn new(id: &str, values: &[(&str, &dyn fmt::Display)]) -> Self {
        let values = values.iter().map(|&(name, value)| (name.into(), value.to_string()));
        Self { id: id.into(), values: values.collect(), english: None }
    }

    /// A sentence of the server, with the id and values that came with it.
    pub fn from_server(english: &str, id: &str, values: BTreeMap<String, String>) -> Self {
        Self { id: id_in_catalogue(id), values, english: Some(english.into()) }
    }

    /// The id in the language files, such as `server-name_too_long`.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub(super) fn in_language(&self, translation: Option<&Catalogue>) -> String {
        let format = |catalogue| translate(catalogue, &self.id, &self.values, "");
        let english = || self.english.clone().or_else(|| format(Language::english()));
        translation.and_then(format).or_else(english).unwrap_or_else(|| self.id.clone())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.in_language(Language::translation()))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { english: Some(text), ..Self::default() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// A mode's title inside a sentence shares its message with the title in the menu.
fn id_in_catalogue(sent: &str) -> String {
    if sent.starts_with("mode-") { sent.into() } else { format!("server-{sent}") }
}

/// Formats a message with the values whose names begin with `prefix`.
fn translate(
    catalogue: &Catalogue,
    id: &str,
    values: &BTreeMap<String, String>,
    prefix: &str,
) -> Option<String> {
    let mut args = FluentArgs::new();
    for (key, text) in values {
        let Some(name) = key.strip_prefix(prefix).filter(|name| !name.contains('.')) else {
            continue;
        };
        let inner = values.get(&format!("{key}.id")).filter(|_| key.split('.').count() < MAX_DEPTH);
        let inner = inner
            .and_then(|id| translate(catalogue, &id_in_catalogue(id), values, &format!("{key}.")));
        args.set(name, inner.map_or_else(|| number_or_text(text), FluentValue::from));
    }
    catalogue.format(id, &args)
}

/// A number picks its plural, but is written as it came, since it may be somebody's name.
fn number_or_text(text: &str) -> FluentValue<'_> {
    let Some(number) = text.parse::<u32>().ok().filter(|number| number.to_string() == text) else {
        return text.into();
    };
    let mut number = FluentNumber::from(number);
    number.options.use_grouping = false;
    number.into()
}
