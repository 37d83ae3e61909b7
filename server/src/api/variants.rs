//! A macro that converts our enums to protocol enums whose variants have the same names.

/// Converts a value of one of our enums to the protocol's enum. List all variants, as in
/// `same_variant!(value, Strength as BotStrength: Easy Medium Hard)`. For an enum of `snakepit_rules`
/// that has the same name in the protocol, one name is enough.
macro_rules! same_variant {
    ($value:expr, $ours:ident as $theirs:ident: $($variant:ident)+) => {
        match $value {
            $($ours::$variant => snakepit_proto::v1::$theirs::$variant),+
        }
    };
    ($value:expr, $name:ident: $($variant:ident)+) => {
        match $value {
            $(snakepit_rules::$name::$variant => snakepit_proto::v1::$name::$variant),+
        }
    };
}

pub(super) use same_variant;
