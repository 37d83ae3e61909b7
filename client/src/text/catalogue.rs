//! The messages of one language.

use std::collections::BTreeMap;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_syntax::ast::Entry;

use super::{has_right_to_left, plurals};

/// They keep a name from drawing the words and numbers beside it into its own direction.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];
/// Shorter numbers read well without groups.
const LEAST_GROUPED_DIGITS: usize = 5;

pub struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// The messages without values, by id.
    plain: BTreeMap<String, String>,
    is_romanian: bool,
}

impl Catalogue {
    /// Leaves out what it can't read. The tests find that in the built-in files.
    pub fn parse(code: &str, source: &str) -> Self {
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(rest, _)| rest);
        let ids = Vec::from_iter(resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name.to_owned()),
            _ => None,
        }));
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        bundle.add_resource_overriding(resource);
        // Only a value that is written from the right needs the marks that isolate it.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) if number.options.use_grouping => {
                Some(super::digits(&plurals::write(number)))
            }
            FluentValue::Number(number) => Some(plurals::write(number).into()),
            FluentValue::String(text) if has_right_to_left(text) => {
                Some(format!("{}{text}{}", ISOLATES[0], ISOLATES[1]))
            }
            _ => None,
        }));
        let mut catalogue = Self {
            bundle,
            plain: BTreeMap::new(),
            is_romanian: code.split('-').next() == Some("ro"),
        };
        for id in ids {
            if let Some(text) = catalogue.format(&id, &FluentArgs::new()) {
                catalogue.plain.insert(id, text);
            }
        }
        catalogue
    }

    pub fn plain(&self, id: &str) -> Option<&str> {
        self.plain.get(id).map(String::as_str)
    }

    /// Nothing if the message is missing, or needs a value that is not given.
    pub fn format(&self, id: &str, args: &FluentArgs) -> Option<String> {
        let (pattern, mut errors) = (self.bundle.get_message(id)?.value()?, Vec::new());
        let corrected = self.is_romanian.then(|| plurals::for_romanian(args));
        let args = corrected.as_ref().unwrap_or(args);
        let text = self.bundle.format_pattern(pattern, Some(args), &mut errors).into_owned();
        errors.is_empty().then_some(text)
    }

    /// Puts this language's separators into a number such as `-12345.6`.
    pub fn separate(&self, written: &str) -> String {
        let (whole, fraction) = written.split_once('.').unzip();
        let whole = whole.unwrap_or(written);
        let digits = whole.trim_start_matches(['+', '-']);
        let mut text = String::from(&whole[..whole.len() - digits.len()]);
        for (index, digit) in digits.char_indices() {
            let begins_group = index > 0 && (digits.len() - index) % 3 == 0;
            if begins_group && digits.len() >= LEAST_GROUPED_DIGITS {
                text += self.plain("number-group").unwrap_or_default();
            }
            text.push(digit);
        }
        if let Some(fraction) = fraction {
            text.extend([self.plain("number-point").unwrap_or("."), fraction]);
        }
        text
    }
}
