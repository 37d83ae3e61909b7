//! These leave the spoken language alone, since other tests run beside them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};

use super::{Language, Message, args, catalogue::Catalogue};

/// The names of each message's values, by id.
type Messages = BTreeMap<String, BTreeSet<String>>;

/// The stems of the server's messages. Its own test holds those to what it sends.
const SENT: [&str; 12] = [
    "badge-",
    "server-",
    "fate-",
    "knockout-",
    "unranked-",
    "mode-",
    "label-",
    "option-",
    "choice-",
    "counter-",
    "map-",
    "bot_fault-",
];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn source(code: &str) -> String {
    fs::read_to_string(folder("languages").join(format!("{code}.ftl"))).unwrap()
}

fn catalogue(code: &str) -> Catalogue {
    Catalogue::parse(code, &source(code))
}

/// Notes the values in a pattern, and the keys of its variants.
fn survey(pattern: &Pattern<&str>, names: &mut BTreeSet<String>, keys: &mut Vec<Vec<String>>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                keys.push(Vec::from_iter(variants.iter().filter_map(
                    |variant| match variant.key {
                        VariantKey::Identifier { name } => Some(name.into()),
                        VariantKey::NumberLiteral { .. } => None,
                    },
                )));
                variants.iter().for_each(|variant| survey(&variant.value, names, keys));
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => _ = names.insert(id.name.into()),
            InlineExpression::StringLiteral { .. } => {}
            other => panic!("only values and strings may stand in braces: {other:?}"),
        }
    }
}

fn messages(source: &str) -> (Messages, Vec<Vec<String>>) {
    let resource = FluentResource::try_new(source.into()).map_err(|(_, errors)| errors).unwrap();
    let (mut messages, mut keys) = (Messages::new(), Vec::new());
    for entry in resource.entries() {
        let Entry::Message(message) = entry else { continue };
        let (id, mut names) = (message.id.name, BTreeSet::new());
        survey(message.value.as_ref().expect(id), &mut names, &mut keys);
        assert!(messages.insert(id.into(), names).is_none(), "{id} is there twice");
    }
    (messages, keys)
}

fn differences(wanted: &Messages, found: &Messages) -> Vec<String> {
    let faults = wanted.iter().filter_map(|(id, names)| match found.get(id) {
        None => Some(format!("{id} is missing")),
        Some(own) => (own != names).then(|| format!("{id} has the values {own:?}, not {names:?}")),
    });
    let unused = found.keys().filter(|id| !wanted.contains_key(*id));
    faults.chain(unused.map(|id| format!("{id} is unused"))).collect()
}

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("text/tests.rs") => String::new(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The messages that the code asks for.
fn uses(code: &str) -> Messages {
    let code =
        String::from_iter(code.lines().map(str::trim).filter(|line| !line.starts_with("//")));
    let mut used = Messages::new();
    for (at, start) in code.match_indices("tr!(\"").chain(code.match_indices("message!(\"")) {
        if code[..at].ends_with(char::is_alphanumeric) {
            continue;
        }
        let (id, rest) = code[at + start.len()..].split_once('"').unwrap();
        let (mut depth, mut outermost) = (0, String::new());
        for letter in rest.chars() {
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            match depth {
                ..0 => break,
                0 => outermost.push(letter),
                _ => {}
            }
        }
        let names = outermost.split(',').filter_map(|value| value.split_whitespace().next());
        let names = BTreeSet::from_iter(names.map(String::from));
        assert_eq!(*used.entry(id.into()).or_insert(names.clone()), names, "values of {id}");
    }
    used
}

#[test]
fn english_has_the_messages_that_the_code_uses_and_no_others() {
    let mut used = uses(&code_in(&folder("src")));
    used.extend(["language-name", "number-group", "number-point"].map(|id| (id.into(), [].into())));
    let mut english = messages(&source("en")).0;
    english.retain(|id, _| used.contains_key(id) || !SENT.iter().any(|stem| id.starts_with(stem)));
    let faults = differences(&used, &english);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_language_has_the_messages_and_values_of_english() {
    let (english, english_keys) = messages(&source("en"));
    let plurals = ["zero", "one", "two", "few", "many", "other"];
    for language in Language::all() {
        let (own, keys) = messages(&source(language.code));
        let mut faults = differences(&english, &own);
        for keys in keys.iter().filter(|keys| !english_keys.contains(keys)) {
            if !keys.iter().all(|key| plurals.contains(&key.as_str())) {
                faults.push(format!("{keys:?} are neither plurals nor the keys of English"));
            }
        }
        assert!(faults.is_empty(), "{}: {faults:#?}", language.code);
    }
}

#[test]
fn the_check_finds_what_is_missing_unused_or_mismatched() {
    let used = uses(r#"tr!("a", n = f(1, 2), name); tr!("b"); include_str!("c")"#);
    let found = messages("a = { $n ->\n *[other] { $who }\n}\nd = D\n").0;
    assert_eq!(
        differences(&used, &found),
        [r#"a has the values {"n", "who"}, not {"n", "name"}"#, "b is missing", "d is unused"]
    );
}

#[test]
fn plurals_follow_the_language() {
    for (code, expected) in [
        ("en", ["1 spectator", "2 spectators", "5 spectators", "21 spectators"]),
        ("ru", ["1 зритель", "2 зрителя", "5 зрителей", "21 зритель"]),
        ("ro", ["1 spectator", "2 spectatori", "5 spectatori", "21 de spectatori"]),
        ("hu", ["1 néző", "2 néző", "5 néző", "21 néző"]),
    ] {
        let own = catalogue(code);
        let say = |count: u32| own.format("lobby-spectators", &args(&[("count", &count)])).unwrap();
        assert_eq!([1, 2, 5, 21].map(say), expected);
    }
}

#[test]
fn numbers_follow_the_language() {
    for (code, expected) in [
        ("ru", ["9999", "-1\u{a0}234\u{a0}567,5", "+0,5"]),
        ("ro", ["9999", "-1.234.567,5", "+0,5"]),
        ("ko", ["9999", "-1,234,567.5", "+0.5"]),
    ] {
        let own = catalogue(code);
        assert_eq!(["9999", "-1234567.5", "+0.5"].map(|number| own.separate(number)), expected);
    }
}

#[test]
fn the_setting_goes_before_the_system_and_english_comes_last() {
    let best = |chosen, locales: &[&str]| {
        Language::best(chosen, &Vec::from_iter(locales.iter().map(|&locale| locale.into()))).code
    };
    assert_eq!(best("", &["xx-XX", "ko-KR", "ru"]), "ko");
    assert_eq!(best("", &["hu_HU.UTF-8"]), "hu");
    assert_eq!(best("", &["C", "ru-RU"]), "en");
    assert_eq!(best("ro", &["ru"]), "ro");
    assert_eq!(best("xx", &["RU"]), "ru");
    assert_eq!(best("", &["xx"]), "en");
}

#[test]
fn a_sentence_of_the_server_is_translated_only_if_its_id_and_values_are_known() {
    let source = "server-outer = <{ $inner }>\nserver-inner = { $name } x{ $count ->\n \
                  [few] few\n *[many] many\n}\n";
    let own = Catalogue::parse("ru", source);
    let say = |id, values: &[(&str, &str)]| {
        let values = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Message::from_server("English", id, values).in_language(Some(&own))
    };
    for name in ["007", "12345", "1e3", "{ $count }"] {
        assert_eq!(say("inner", &[("name", name), ("count", "3")]), format!("{name} xfew"));
    }
    assert_eq!(say("inner", &[("name", "Bo")]), "English");
    assert_eq!(say("newer", &[]), "English");
    let nested =
        |id| [("inner", "Hi"), ("inner.id", id), ("inner.name", "Bo"), ("inner.count", "5")];
    assert_eq!(say("outer", &nested("inner")), "<Bo xmany>");
    assert_eq!(say("outer", &nested("newer")), "<Hi>");
}

#[test]
fn a_message_is_worded_in_the_language_of_the_moment() {
    let russian = catalogue("ru");
    let own = message!("lobby-spectators", count = 2);
    assert_eq!(own.in_language(None), "2 spectators");
    assert_eq!(own.in_language(Some(&russian)), "2 зрителя");
    assert_eq!(Message::from("As typed").in_language(Some(&russian)), "As typed");

    let values = [("title", "Renamed"), ("title.id", "mode-arena")];
    let values = values.map(|(name, value)| (name.into(), value.into())).into();
    let sent = Message::from_server("Renamed can't be saved.", "not_saveable", values);
    assert_eq!(sent.in_language(None), "Renamed can't be saved.");
    assert!(sent.in_language(Some(&russian)).contains(russian.plain("mode-arena").unwrap()));
}

#[test]
fn whole_numbers_take_the_plural_forms_of_cldr() {
    let source = "n = { $n } { $n ->\n [one] one\n [few] few\n [many] many\n *[other] other\n}\n";
    let cldr = |code, n: u32| match (code, n, n % 10, n % 100) {
        ("en" | "hu" | "ro", 1, _, _) => "one",
        ("ro", 0, _, _) | ("ro", _, _, 1..=19) => "few",
        ("ru", _, _, 11..=14) => "many",
        ("ru", _, 1, _) => "one",
        ("ru", _, 2..=4, _) => "few",
        ("ru", ..) => "many",
        _ => "other",
    };
    for code in ["en", "hu", "ko", "ro", "ru"] {
        let own = Catalogue::parse(code, source);
        for n in 0..1300 {
            let expected = format!("{n} {}", cldr(code, n));
            assert_eq!(own.format("n", &args(&[("n", &n)])).unwrap(), expected, "{code}");
            assert_eq!(Message::new("n", &[("n", &n)]).in_language(Some(&own)), expected, "{code}");
        }
    }
}

#[test]
fn the_faults_of_a_drawing_quote_no_codes_of_the_map_file() {
    let faults = "no_floor gap no_start little_floor few_gates second_start forked_body loose_body \
                  short_snake tight_start no_way_on";
    let values = ["needed", "found", "least", "length"].map(|name| (name, &"N" as _));
    for language in Language::all() {
        let own = catalogue(language.code);
        for fault in faults.split(' ') {
            let text = own.format(&format!("server-map_{fault}"), &args(&values)).unwrap();
            assert!(!text.contains(|letter: char| letter.is_ascii_digit()), "{text}");
        }
    }
}
