//! Translates between the rules' terms and the protocol's.

mod frame;
mod mode;

use std::time::Duration;

use snakepit_proto::v1;
use snakepit_rules::{Direction, Input, Keys, Participant};
use tonic::{Code, Status};

pub use self::{
    frame::{add_tiles, cause, frame, frame_for, snake},
    mode::mode,
};

pub fn input(input: Option<&v1::Input>, keys: Keys) -> Result<Input, Status> {
    let Some(input) = input else { return Ok(Input::NONE) };
    let tapped = direction(input.direction)?;
    match keys {
        Keys::Tapped if input.action || !input.held.is_empty() => Err(Status::invalid_argument(
            "This mode's keys are tapped: send `direction`, not `held` or `action`.",
        )),
        Keys::Tapped => Ok(tapped.into()),
        Keys::Held if tapped.is_some() => Err(Status::invalid_argument(
            "This mode's keys are held: send `held` and `action`, not `direction`.",
        )),
        Keys::Held => {
            let action = if input.action { Input::ACTION } else { Input::NONE };
            input.held.iter().try_fold(action, |keys, &held| Ok(keys.with(direction(held)?)))
        }
    }
}

fn direction(number: i32) -> Result<Option<Direction>, Status> {
    match v1::Direction::try_from(number) {
        Ok(v1::Direction::Unspecified) => Ok(None),
        Ok(v1::Direction::Up) => Ok(Some(Direction::Up)),
        Ok(v1::Direction::Right) => Ok(Some(Direction::Right)),
        Ok(v1::Direction::Down) => Ok(Some(Direction::Down)),
        Ok(v1::Direction::Left) => Ok(Some(Direction::Left)),
        Err(_) => Err(Status::invalid_argument(format!("Unknown direction {number}."))),
    }
}

pub fn seat(number: usize, participant: &Participant) -> v1::Seat {
    v1::Seat {
        seat: number as u32,
        player_name: participant.name.clone(),
        letter: ('A'..='Z').nth(number).unwrap_or('?').into(),
        bot: participant.bot,
        connected: false,
        host: false,
    }
}

pub fn refusal(status: &Status) -> v1::Refusal {
    v1::Refusal { code: status.code().into(), message: status.message().into(), turn: None }
}

/// tonic reports a message over the limit as `OUT_OF_RANGE`, and we have no other use for that.
pub fn name_size_limit(status: Status) -> Status {
    if status.code() != Code::OutOfRange {
        return status;
    }
    let sizes = status.message().rsplit_once("too large: ").map_or("", |(_, sizes)| sizes);
    Status::resource_exhausted(format!("The message is too large: {sizes}."))
}

pub fn duration(duration: Duration) -> prost_types::Duration {
    duration.try_into().unwrap_or_default()
}

pub fn duration_of_millis(millis: i64) -> prost_types::Duration {
    duration(Duration::from_millis(millis.try_into().unwrap_or(0)))
}

pub fn timestamp(millis: i64) -> prost_types::Timestamp {
    let prost_types::Duration { seconds, nanos } = duration_of_millis(millis);
    prost_types::Timestamp { seconds, nanos }
}

/// Maps an enum of the rules to the protocol's enum of the same name and variants.
macro_rules! same_variant {
    ($value:expr, $name:ident: $($variant:ident)+) => {
        match $value {
            $(snakepit_rules::$name::$variant => snakepit_proto::v1::$name::$variant),+
        }
    };
}
use same_variant;
