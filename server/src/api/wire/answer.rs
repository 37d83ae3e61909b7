//! Converts a bot's recorded answer, and the review of a loss, to the messages that a replay shows.

use snakepit_battlesnake::{FaultKind, printable};
use snakepit_proto::v1 as proto;
use snakepit_rules::{Direction, Escape, Input, Keys, Review};

use super::frame::direction;
use crate::{api::variants::same_variant, notes::NotedAnswer};

pub fn answer(
    NotedAnswer { seat, micros, input, shout }: NotedAnswer,
    keys: Keys,
) -> proto::BotAnswer {
    let shout = printable(&shout);
    let answer = proto::BotAnswer { seat: seat.into(), micros, shout, ..Default::default() };
    match input {
        Ok(input) => proto::BotAnswer { input: Some(pressed(input, keys)), ..answer },
        Err(fault) => proto::BotAnswer {
            fault: kind(fault.kind).into(),
            fault_description: fault.kind.sentence().into(),
            fault_detail: printable(&fault.detail),
            ..answer
        },
    }
}

fn pressed(input: Input, keys: Keys) -> proto::Input {
    match keys {
        Keys::Tapped => {
            proto::Input { direction: input.direction().map_or(0, direction), ..Default::default() }
        }
        Keys::Held => proto::Input {
            held: Direction::ALL
                .into_iter()
                .filter(|&key| input.holds(key))
                .map(direction)
                .collect(),
            action: input.holds(Input::ACTION),
            ..Default::default()
        },
    }
}

fn kind(kind: FaultKind) -> proto::BotFault {
    same_variant!(kind, FaultKind as BotFault:
        Timeout Connection Redirect Status TooLong BadJson BadMove)
}

pub fn review(Review { died_at, escape }: Review) -> proto::LossReview {
    let escape = escape.map(|Escape { turn, played, better, is_guess }| proto::Escape {
        turn,
        played: direction(played),
        better: direction(better),
        is_guess,
    });
    proto::LossReview { died_at, escape }
}
