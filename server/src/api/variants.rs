//! Maps an enum of the rules to the protocol's enum of the same name and variants.

macro_rules! same_variant {
    ($value:expr, $name:ident: $($variant:ident)+) => {
        match $value {
            $(snakepit_rules::$name::$variant => snakepit_proto::v1::$name::$variant),+
        }
    };
}

pub(super) use same_variant;
