//! Corrects the Romanian plural rule of `intl_pluralrules`, which Fluent gives no way to replace.
//!
//! In CLDR a number takes the form `few` if its last two digits are 01 to 19, except for 1 itself.
//! The crate omits the `% 100`, and picks `other` for 101 to 119, 201 to 219 and so on. It does pick
//! `few` for any number with a decimal, so those numbers get a decimal that is never written.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue, types::FluentNumber};

pub fn for_romanian<'a>(args: &'a FluentArgs) -> FluentArgs<'a> {
    let correct = |value: &FluentValue<'a>| match value.clone() {
        FluentValue::Number(mut number) if is_misjudged(&number) => {
            number.options.minimum_fraction_digits = Some(1);
            number.options.maximum_fraction_digits = Some(0);
            number.into()
        }
        other => other,
    };
    args.iter().map(|(name, value)| (name, correct(value))).collect()
}

fn is_misjudged(number: &FluentNumber) -> bool {
    let size = number.value.abs();
    let is_whole = size.fract() == 0.0 && number.options.minimum_fraction_digits.is_none();
    is_whole && size > 100.0 && (1.0..=19.0).contains(&(size % 100.0))
}

/// Writes a number without the decimal that [`for_romanian`] may have added.
pub fn write(number: &FluentNumber) -> Cow<'static, str> {
    match number.options.maximum_fraction_digits {
        Some(0) => number.value.to_string().into(),
        _ => number.as_string(),
    }
}
