//! Validates what clients send, and converts it to the server's types.

use snakepit_proto::v1 as proto;
use snakepit_rules::{Direction, Input, Keys, Mode, Strength};

use crate::{
    error::{Error, Result},
    identity::Identity,
    matches::{Press, Reaction},
};

pub fn identity(entrant: Option<proto::Entrant>) -> Result<Identity> {
    let proto::Entrant { player_name, player_key, bot, colour } = entrant.unwrap_or_default();
    Identity::new(&player_name, &player_key, bot)?.with_colour(colour)
}

pub fn strength(number: i32) -> Result<Option<Strength>> {
    match proto::BotStrength::try_from(number) {
        Ok(proto::BotStrength::Unspecified) => Ok(None),
        Ok(proto::BotStrength::Easy) => Ok(Some(Strength::Easy)),
        Ok(proto::BotStrength::Medium) => Ok(Some(Strength::Medium)),
        Ok(proto::BotStrength::Hard) => Ok(Some(Strength::Hard)),
        Ok(proto::BotStrength::Expert) => Ok(Some(Strength::Expert)),
        Err(_) => Err(Error::UnknownBotStrength { number }),
    }
}

pub fn reaction(number: i32) -> Result<Reaction> {
    match proto::Reaction::try_from(number) {
        Ok(proto::Reaction::ThumbsUp) => Ok(Reaction::ThumbsUp),
        Ok(proto::Reaction::Laugh) => Ok(Reaction::Laugh),
        Ok(proto::Reaction::Wow) => Ok(Reaction::Wow),
        Ok(proto::Reaction::Sad) => Ok(Reaction::Sad),
        Ok(proto::Reaction::Angry) => Ok(Reaction::Angry),
        Ok(proto::Reaction::Heart) => Ok(Reaction::Heart),
        Ok(proto::Reaction::Unspecified) | Err(_) => Err(Error::UnknownReaction { number }),
    }
}

pub fn press(request: &proto::AttendRequest, mode: &Mode) -> Result<Press> {
    let &proto::AttendRequest { sequence, turn, in_order, .. } = request;
    let input = request.input.as_ref().map(|pressed| input(Some(pressed), mode)).transpose()?;
    Ok(Press { input, sequence, turn, in_order })
}

pub fn input(input: Option<&proto::Input>, mode: &Mode) -> Result<Input> {
    let Some(input) = input else { return Ok(Input::NONE) };
    let tapped = direction(input.direction)?;
    let action = if input.action { Input::ACTION } else { Input::NONE };
    let lacks_the_action = input.action && mode.action_label.is_empty();
    match mode.keys {
        Keys::Tapped if lacks_the_action || !input.held.is_empty() => Err(Error::KeysAreTapped),
        Keys::Tapped => Ok(action.with(tapped)),
        Keys::Held if tapped.is_some() => Err(Error::KeysAreHeld),
        Keys::Held => {
            input.held.iter().try_fold(action, |keys, &held| Ok(keys.with(direction(held)?)))
        }
    }
}

fn direction(number: i32) -> Result<Option<Direction>> {
    match proto::Direction::try_from(number) {
        Ok(proto::Direction::Unspecified) => Ok(None),
        Ok(proto::Direction::Up) => Ok(Some(Direction::Up)),
        Ok(proto::Direction::Right) => Ok(Some(Direction::Right)),
        Ok(proto::Direction::Down) => Ok(Some(Direction::Down)),
        Ok(proto::Direction::Left) => Ok(Some(Direction::Left)),
        Err(_) => Err(Error::UnknownDirection { number }),
    }
}
