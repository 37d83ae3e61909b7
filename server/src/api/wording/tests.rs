//! Checks that the client's `en.ftl`, from which translators work, has exactly the English that the
//! server sends.

use std::{collections::BTreeMap, fs, path::Path};

use snakepit_battlesnake::FaultKind;
use snakepit_proto::v1::{Cause, Unranked};
use snakepit_rules::{BADGES, Course, MODES, Match, Mode, Participant, Setup, Strength};

use super::{endings, explain};
use crate::{api::wire, error::Error};

/// How many turns each mode is played for. It is enough for its late counters to appear.
const TURNS: u32 = 160;
const SENTENCES: [&str; 2] = ["server-", "fate-"];
const LABELS: [&str; 10] = [
    "badge-",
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

/// Returns the messages whose ids start with one of `stems`, with values written as in `format!`.
fn english(stems: &[&str]) -> BTreeMap<String, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../client/languages/en.ftl");
    let mut messages = Vec::<(String, String)>::new();
    for line in fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
        match (line.split_once(" ="), messages.last_mut()) {
            (Some((id, text)), _) if !id.starts_with(' ') => {
                messages.push((id.into(), text.into()))
            }
            // These lines list the variants of a value, which the server's sentence does not have.
            (_, Some(_)) if line.trim_start().starts_with(['[', '*']) => {}
            (_, Some((_, text))) => text.extend(["\n", line.trim()]),
            (_, None) => {}
        }
    }
    messages.retain(|(id, _)| stems.iter().any(|stem| id.starts_with(stem)));
    let plain = |text: &str| text.replace(" ->\n}", "}").replace("{ $", "{").replace(" }", "}");
    messages.into_iter().map(|(id, text)| (id, plain(text.trim()))).collect()
}

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("wording/tests.rs") => String::new(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// Returns the source of the server and the rules, with continued strings joined into one line.
fn code() -> String {
    let server = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = code_in(&server.join("src")) + &code_in(&server.join("rules/src"));
    code.split("\\\n").map(str::trim_start).collect()
}

/// Returns the id and the English of each `phrase!` in the code.
fn phrases(code: &str) -> impl Iterator<Item = (&str, &str)> {
    code.split("phrase!(").skip(1).map(|call| {
        let [_, id, _, english, rest] = call.splitn(5, '"').collect::<Vec<_>>()[..] else {
            panic!("no id and English in {call}");
        };
        for name in english.split('{').skip(1).filter_map(|part| part.split('}').next()) {
            let values = rest.split(';').next().unwrap().split(',').map(str::trim_start);
            let mut names = values.filter_map(|value| value.split([' ', ')', '\n']).next());
            assert!(names.any(|given| given == name), "{id} does not send {name}");
        }
        (id, english)
    })
}

/// Returns each cause with its words for the player and for the other players. Each cause appears
/// twice: with and without another player being responsible.
fn causes() -> impl Iterator<Item = (Cause, endings::EndingWords)> {
    let causes = (1..200).filter_map(|number| Cause::try_from(number).ok());
    causes.flat_map(|cause| [None, Some("")].map(|other| (cause, endings::words(cause, other))))
}

#[test]
fn the_client_has_each_sentence_of_the_server_in_the_same_english() {
    let code = code();
    let mut sent = BTreeMap::new();
    for (id, english) in Error::SENTENCES.iter().copied().chain(phrases(&code)) {
        assert_eq!(sent.insert(format!("server-{id}"), english.into()), None, "two have id {id}");
    }
    for (cause, endings::EndingWords { to_player: own, to_others: others }) in causes() {
        sent.insert(format!("server-ending_{}", endings::id(cause, own)), own.into());
        sent.insert(format!("fate-{}", endings::id(cause, others)), format!("{{name}} {others}"));
    }
    sent.insert(
        "fate-cleared_stages_one".into(),
        format!("{{name}} {}", endings::CLEARED_ONE_STAGE),
    );
    sent.insert("fate-removed".into(), format!("{{name}} {}", endings::REMOVED));
    let known = english(&SENTENCES);
    let missing = sent.iter().filter(|&(id, text)| known.get(id) != Some(text));
    let missing = missing.map(|(id, text)| format!("missing: {id} = {text}"));
    let unused = known.keys().filter(|id| !sent.contains_key(*id));
    let faults = Vec::from_iter(missing.chain(unused.map(|id| format!("unused: {id}"))));
    assert!(faults.is_empty(), "in en.ftl:\n{}", faults.join("\n"));
}

/// Plays a mode's first turns with each choice of each option, and returns the id and label of
/// every counter that appears.
fn counters(mode: &Mode) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    for option in mode.options {
        for choice in option.choices {
            let mut setup = Setup::new(mode);
            setup.options.insert(option.id.into(), choice.id.into());
            let roster = vec![Participant { name: "Bot".into(), bot: true }; setup.seats.into()];
            let mut played = Match::start(&setup, &roster).unwrap();
            let mut bots = Vec::from_iter(roster.iter().map(|_| (mode.bot)(Strength::Easy, 0)));
            while !played.game().is_over() && played.game().turn() < TURNS {
                let scene = played.game().scene();
                let shown = scene.counters.iter();
                found.extend(shown.map(|line| {
                    let id = if line.label_id.is_empty() { line.id } else { line.label_id };
                    (format!("counter-{id}"), line.label)
                }));
                assert!(played.step(|seat| bots[usize::from(seat)].choose(&scene, seat)));
            }
        }
    }
    found
}

#[test]
fn the_client_has_each_label_of_the_server_in_the_same_english() {
    let mut sent = Vec::new();
    for mode in MODES {
        let texts = [
            ("mode", "", mode.title),
            ("mode", "-summary", mode.summary),
            ("mode", "-help", mode.help),
            ("mode", "-guide", mode.guide),
            ("mode", "-play-on", mode.play_on_guide),
            ("label", "-length", mode.length_label),
            ("label", "-action", mode.action_label),
            ("label", "-restart", mode.restart_label),
        ];
        sent.extend(
            texts.map(|(family, part, text)| (format!("{family}-{}{part}", mode.id), text)),
        );
        for option in mode.options {
            sent.push((format!("option-{}", option.id), option.label));
            let choices = option.choices.iter();
            sent.extend(choices.map(|one| (format!("choice-{}-{}", option.id, one.id), one.label)));
        }
        sent.extend(counters(mode));
    }
    for badge in BADGES {
        sent.push((format!("badge-{}", badge.id), badge.title));
        sent.push((format!("badge-{}-how", badge.id), badge.description));
    }
    let stages = Course::built_in().iter().flat_map(Course::stages);
    sent.extend(stages.map(|stage| (format!("map-{}", stage.name_id), stage.name.as_str())));
    let reasons = (1..200).filter_map(|number| Unranked::try_from(number).ok());
    sent.extend(reasons.map(|reason| ("unranked-".into(), explain(reason))));
    let kinds = (0..100).filter_map(|number| postcard::from_bytes::<FaultKind>(&[number]).ok());
    sent.extend(kinds.map(|kind| ("bot_fault-".into(), kind.sentence())));
    // "7 x 7" needs no translation.
    sent.retain(|(_, text)| text.matches(char::is_alphabetic).count() > 1);
    sent.sort();
    sent.dedup();

    let known = english(&LABELS);
    let code = code();
    let is = |(stem, text): &(String, &str), (id, own): (&String, &String)| {
        // The client's own test checks the rest of an id that is the name of an enum's value.
        (id == stem || stem.ends_with('-') && id.starts_with(stem)) && own == text
    };
    let missing = sent.iter().filter(|sent| !known.iter().any(|known| is(sent, known)));
    let missing = missing.map(|(stem, text)| format!("missing: {stem} = {text}"));
    // Some labels are sent only in a race, with a host's own maps, or late in a game. For those it is
    // enough that the source has them.
    let is_in_code = |text: &str| code.contains(&format!("\"{text}\""));
    let unused = known.iter().filter(|&known| !sent.iter().any(|sent| is(sent, known)));
    let unused =
        unused.filter(|(_, text)| !is_in_code(text)).map(|(id, _)| format!("unused: {id}"));
    let faults = Vec::from_iter(missing.chain(unused));
    assert!(faults.is_empty(), "in en.ftl:\n{}", faults.join("\n"));
}

#[test]
fn a_winner_is_told_of_the_win_and_not_of_a_crash() {
    let told = |cause, won| endings::describe_cause(cause, None, won).english;
    for cause in
        [Cause::LeftField, Cause::HeadOn, Cause::OwnBomb, Cause::TurnLimit, Cause::Finished]
    {
        assert_eq!(told(cause, true), "You won the match.");
    }
    assert_eq!(told(Cause::LeftField, false), "You ran off the edge of the field.");
    assert_eq!(told(Cause::Escaped, true), "You reached the exit.");
}

#[test]
fn a_hosts_course_and_map_have_no_ids_even_with_built_in_names() {
    let built_in = &Course::built_in()[1];
    let changed = format!("{}\n", built_in.maps[0]);
    let own = Course::new(&built_in.id, &built_in.label, [changed].into()).unwrap();
    let [sent, sent_own] = [built_in, &own]
        .map(|course| wire::stages(course, &[], &Default::default(), false).remove(0));
    assert_eq!((&*sent.title, &*sent.title_id), ("Clearing", "clearing"));
    assert_eq!((&*sent_own.title, &*sent_own.title_id), ("Clearing", ""));
    assert_eq!([built_in, &own].map(|course| wire::course(course).label_id), ["meadows", ""]);
}
