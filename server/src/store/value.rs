//! The SQL values of either back end, and the Rust types that can be bound to a statement.

use crate::secret::Hashed;

/// An SQL value. Even a null has a type, because PostgreSQL needs the type of every parameter.
#[derive(Clone)]
pub enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Value {
    pub fn is_null(&self) -> bool {
        matches!(
            self,
            Self::Integer(None) | Self::Real(None) | Self::Text(None) | Self::Bytes(None)
        )
    }
}

pub trait ToValue {
    /// The null of this type.
    const NULL: Value;

    fn to_value(&self) -> Value;
}

macro_rules! to_value {
    ($($type:ty: $kind:ident, $convert:expr;)*) => {$(
        impl ToValue for $type {
            const NULL: Value = Value::$kind(None);

            fn to_value(&self) -> Value {
                let convert: fn(&Self) -> _ = $convert;
                Value::$kind(Some(convert(self)))
            }
        }
    )*};
}

to_value! {
    i64: Integer, |&number| number;
    i32: Integer, |&number| number.into();
    u32: Integer, |&number| number.into();
    u16: Integer, |&number| number.into();
    u8: Integer, |&number| number.into();
    bool: Integer, |&flag| flag.into();
    f64: Real, |&number| number;
    // PostgreSQL rejects NUL in text, and one such value would make its whole batch fail on every
    // retry.
    str: Text, |text| text.replace('\0', "\u{FFFD}");
    String: Text, |text| text.replace('\0', "\u{FFFD}");
    [u8]: Bytes, |bytes| bytes.to_vec();
    Vec<u8>: Bytes, |bytes| bytes.clone();
    Hashed: Bytes, |hash| hash.as_bytes().to_vec();
}

impl<T: ToValue + ?Sized> ToValue for &T {
    const NULL: Value = T::NULL;

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    const NULL: Value = T::NULL;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::to_value)
    }
}

/// One row of a statement's `{rows}`.
pub trait ToRow {
    fn to_row(self) -> Vec<Value>;
}

impl ToRow for Vec<Value> {
    fn to_row(self) -> Vec<Value> {
        self
    }
}

/// Implements `ToRow` for tuples of this length and every shorter length.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: ToValue, $($rest: ToValue),*> ToRow for ($first, $($rest),*) {
            #[allow(non_snake_case)]
            fn to_row(self) -> Vec<Value> {
                let ($first, $($rest),*) = self;
                vec![$first.to_value(), $($rest.to_value()),*]
            }
        }

        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J);
