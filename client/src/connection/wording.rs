//! The server's words in the player's language. Each is looked up by its id, and the server's
//! English is shown if there is no translation. Call these where the text is drawn.

use snakepit_proto::v1::{Refusal, Wording};

use super::model::{
    Badge, Board, BotAnswer, Counter, Fate, GameOver, MapFault, Mode, Room, StageRecord,
};
use crate::text::{Message, translated};

pub(super) fn message(english: &str, wording: Option<Wording>) -> Message {
    let Wording { id, values } = wording.unwrap_or_default();
    Message::from_server(english, &id, values)
}

pub(super) fn refusal(refusal: Refusal) -> Message {
    Message::from_server(&refusal.message, &refusal.id, refusal.values)
}

/// A text that the server has left empty stays empty.
fn label(id: &str, english: &str) -> String {
    translated(id, &[]).filter(|_| !english.is_empty()).unwrap_or_else(|| english.into())
}

/// Turns the name of an enum's value, such as `BOT_FAULT_BAD_JSON`, into `bot_fault-bad_json`.
fn id_of_value(family: &str, name: &str) -> String {
    name.to_ascii_lowercase().replacen(&format!("{family}_"), &format!("{family}-"), 1)
}

/// Translates every text of a mode, its options and their choices.
pub fn mode(mut mode: Mode) -> Mode {
    let id = &mode.id;
    for (family, part, text) in [
        ("mode", "", &mut mode.title),
        ("mode", "-summary", &mut mode.summary),
        ("mode", "-help", &mut mode.help),
        ("mode", "-guide", &mut mode.guide),
        ("mode", "-play-on", &mut mode.play_on_guide),
        ("label", "-length", &mut mode.length_label),
        ("label", "-action", &mut mode.action_label),
        ("label", "-restart", &mut mode.restart_label),
    ] {
        *text = label(&format!("{family}-{id}{part}"), text);
    }
    for option in &mut mode.options {
        option.label = label(&format!("option-{}", option.id), &option.label);
        for choice in &mut option.choices {
            let id = format!("choice-{}-{}", option.id, choice.label_id);
            choice.label = label(&id, &choice.label);
        }
    }
    mode
}

pub fn counter(counter: &Counter) -> String {
    let id = if counter.label_id.is_empty() { &counter.id } else { &counter.label_id };
    label(&format!("counter-{id}"), &counter.label)
}

pub fn badge_title(badge: &Badge) -> String {
    label(&format!("badge-{}", badge.id), &badge.title)
}

pub fn badge_description(badge: &Badge) -> String {
    label(&format!("badge-{}-how", badge.id), &badge.description)
}

/// Empty for a stage without a title.
pub fn stage_name(stage: &StageRecord) -> String {
    label(&format!("map-{}", stage.title_id), &stage.title)
}

/// Such as "Stage 2 of 4: Courtyard". Empty in a game with only one board.
pub fn board_title(board: &Board) -> String {
    let Some(stage) = &board.stage else { return board.title.clone() };
    let (number, count) = (stage.number, stage.count);
    match label(&format!("map-{}", stage.name_id), &stage.name).as_str() {
        _ if stage.is_floor => tr!("floor-of", number, count),
        "" => tr!("stage-of", number, count),
        name => tr!("stage-of-named", number, count, name),
    }
}

/// How the game of `name` ended, for everyone to read. `other` is the name in `fate.by_seat`.
pub fn fate(fate: &Fate, name: &str, other: &str) -> String {
    translated_fate("fate", fate, name, other).unwrap_or_else(|| format!("{name} {}", fate.phrase))
}

/// A short form of [`fate`], for a line below the player's name.
pub fn knockout(fate: &Fate, name: &str, other: &str) -> String {
    let in_family = |family| translated_fate(family, fate, name, other);
    in_family("knockout").or_else(|| in_family("fate")).unwrap_or_else(|| fate.phrase.clone())
}

fn translated_fate(family: &str, fate: &Fate, name: &str, other: &str) -> Option<String> {
    translated(&format!("{family}-{}", fate.phrase_id), &[("name", &name), ("other", &other)])
}

/// Why a bot's answer was not used. Empty if it was used.
pub fn bot_fault(answer: &BotAnswer) -> String {
    label(&id_of_value("bot_fault", answer.fault().as_str_name()), &answer.fault_description)
}

/// How the player's own game ended.
pub fn ending(result: &GameOver) -> String {
    message(&result.description, result.wording.clone()).to_string()
}

/// Why a result has no rank. Empty if it has one.
pub fn unranked(result: &GameOver) -> String {
    label(&id_of_value("unranked", result.unranked().as_str_name()), &result.unranked_description)
}

/// Why the server stopped a room. Empty if it has not.
pub fn stop_reason(room: &Room) -> String {
    stop_message(room).map(|reason| reason.to_string()).unwrap_or_default()
}

/// [`stop_reason`] for code that keeps the reason to show it later.
pub fn stop_message(room: &Room) -> Option<Message> {
    (!room.stop_reason.is_empty()).then(|| message(&room.stop_reason, room.stop_wording.clone()))
}

/// What is wrong with a map, as a part of a sentence: without a capital or a full stop.
pub fn map_fault(fault: &MapFault) -> String {
    message(&fault.cause, fault.wording.clone()).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::model::{BotFault, Unranked};

    #[test]
    fn each_bot_fault_and_unranked_reason_has_a_message_under_its_name() {
        let faults = (1..200).filter_map(|number| BotFault::try_from(number).ok());
        let reasons = (1..200).filter_map(|number| Unranked::try_from(number).ok());
        let faults = faults.map(|fault| id_of_value("bot_fault", fault.as_str_name()));
        let reasons = reasons.map(|reason| id_of_value("unranked", reason.as_str_name()));
        for id in faults.chain(reasons) {
            assert!(include_str!("../../languages/en.ftl").contains(&format!("\n{id} =")), "{id}");
        }
    }
}
