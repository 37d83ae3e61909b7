//! What can stand in a message. Only a number picks a plural, so a name stays text whatever it is.

use std::{io, path};

use fluent_bundle::{FluentValue, types::FluentNumber};

use super::Message;

pub trait Value {
    fn to_fluent(&self) -> FluentValue<'_>;
}

/// A number that is shown with one decimal.
pub struct Tenths(pub f32);

impl Value for Tenths {
    fn to_fluent(&self) -> FluentValue<'_> {
        let mut number = FluentNumber::from((f64::from(self.0) * 10.0).round() / 10.0);
        number.options.minimum_fraction_digits = Some(1);
        number.into()
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn to_fluent(&self) -> FluentValue<'_> {
        T::to_fluent(self)
    }
}

macro_rules! values {
    ($own:ident => $value:expr; $($kind:ty),+) => {$(
        impl Value for $kind {
            fn to_fluent(&self) -> FluentValue<'_> {
                let $own = self;
                $value.into()
            }
        }
    )+};
}

values!(number => *number; u8, u16, u32, u64, usize, i32);
values!(text => text[..].to_owned(); str, String);
values!(shown => shown.to_string(); char, Message, io::Error, path::Display<'_>);
