//! A macro for the enums that the rules and the protocol both have.

/// Converts a value of an enum in `snakepit_rules` to the protocol's enum of the same name. List all
/// variants, as in `same_variant!(value, Direction: Up Down Left Right)`.
macro_rules! same_variant {
    ($value:expr, $name:ident: $($variant:ident)+) => {
        match $value {
            $(snakepit_rules::$name::$variant => snakepit_proto::v1::$name::$variant),+
        }
    };
}

pub(super) use same_variant;
