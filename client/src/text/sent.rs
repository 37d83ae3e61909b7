//! The server's words. It sends English, which is shown wherever there is no translation.

use std::collections::BTreeMap;

use fluent_bundle::{FluentArgs, FluentValue, types::FluentNumber};

use super::{
    Language, Values,
    catalogue::{Catalogue, ISOLATES},
};
use crate::connection::model::{Board, Counter, Fate, Mode};

type SentValues = BTreeMap<String, String>;

/// How many sentences may lie one inside another.
const DEEPEST: usize = 6;

/// A sentence that came with an id and values.
pub fn sentence(english: &str, id: &str, values: &SentValues) -> String {
    let translated = Language::translation().and_then(|own| translate(own, id, values, ""));
    translated.unwrap_or_else(|| english.into())
}

/// A value `x` that is a sentence itself has its id in `x.id`, and its own values in `x.NAME`.
pub(super) fn translate(
    own: &Catalogue,
    id: &str,
    values: &SentValues,
    prefix: &str,
) -> Option<String> {
    let mut args = FluentArgs::new();
    for (key, text) in values {
        let Some(name) = key.strip_prefix(prefix).filter(|name| !name.contains('.')) else {
            continue;
        };
        let inner = values.get(&format!("{key}.id")).filter(|_| key.split('.').count() < DEEPEST);
        let inner = inner.and_then(|id| translate(own, id, values, &format!("{key}.")));
        let value = match inner {
            Some(sentence) => sentence.into(),
            None if name == "title" => label("mode-", text).into(),
            None => as_sent(text),
        };
        args.set(name, value);
    }
    own.format(&format!("server-{id}"), &args)
}

/// A number picks its plural, but is written as it came, since it may be somebody's name.
fn as_sent(text: &str) -> FluentValue<'_> {
    let Some(number) = text.parse::<u32>().ok().filter(|number| number.to_string() == text) else {
        return text.into();
    };
    let mut number = FluentNumber::from(number);
    number.options.use_grouping = false;
    number.into()
}

/// The translation of the message whose id begins with `stem`, if its English is what was sent. So
/// a host's own course keeps its name, and help that a newer server has rewritten is not stale.
pub fn label<'a>(stem: &str, english: &'a str) -> &'a str {
    let translate = |own: &'static Catalogue| own.plain(Language::english().id_of(stem, english)?);
    Language::translation().and_then(translate).unwrap_or(english)
}

/// Likewise for a message with values.
fn matching(id: &str, values: &Values, english: &str) -> Option<String> {
    let (own, args) = (Language::translation()?, super::args(values));
    Language::english().format(id, &args).filter(|known| known.replace(ISOLATES, "") == english)?;
    own.format(id, &args)
}

pub fn mode(mut mode: Mode) -> Mode {
    let translate = |stem: &str, text: &mut String| *text = label(stem, text).into();
    let stem = format!("mode-{}", mode.id);
    for text in [&mut mode.title, &mut mode.summary, &mut mode.help, &mut mode.guide] {
        translate(&stem, text);
    }
    translate(&stem, &mut mode.play_on_guide);
    for text in [&mut mode.length_label, &mut mode.action_label, &mut mode.restart_label] {
        translate("label-", text);
    }
    for option in &mut mode.options {
        translate(&format!("option-{}", option.id), &mut option.label);
        for choice in &mut option.choices {
            translate(&format!("choice-{}-{}", option.id, choice.id), &mut choice.label);
        }
    }
    mode
}

pub fn counter(counter: &Counter) -> &str {
    label(&format!("counter-{}", counter.id), &counter.label)
}

pub fn stage_name(english: &str) -> &str {
    label("map-", english)
}

pub fn board_title(board: &Board) -> String {
    let Some(stage) = board.stage.as_ref().filter(|_| Language::translation().is_some()) else {
        return board.title.clone();
    };
    let (number, count) = (stage.number, stage.count);
    match stage_name(&stage.name) {
        "" => tr!("stage-of", number, count),
        name => tr!("stage-of-named", number, count, name),
    }
}

/// How the game of `name` ended, for everyone to read. `other` is the name in `fate.by_seat`.
pub fn fate(fate: &Fate, name: &str, other: &str) -> String {
    let english = format!("{name} {}", fate.phrase);
    of_cause("fate", fate, name, other, &english).unwrap_or(english)
}

/// The same without the name, for a line below that.
pub fn knockout(fate: &Fate, name: &str, other: &str) -> String {
    if Language::translation().is_none() {
        return fate.phrase.clone();
    }
    let short = of_cause("knockout", fate, name, other, &fate.phrase);
    short.unwrap_or_else(|| self::fate(fate, name, other))
}

fn of_cause(family: &str, fate: &Fate, name: &str, other: &str, english: &str) -> Option<String> {
    let cause = fate.cause().as_str_name().trim_start_matches("CAUSE_").to_ascii_lowercase();
    let values: &Values = &[("name", &name), ("other", &other)];
    ["", "_by", "_one"]
        .iter()
        .find_map(|form| matching(&format!("{family}-{cause}{form}"), values, english))
}
