//! Converts between Rust types and the SQL values of either back end.

use std::sync::Arc;

use super::database::{Result, StoreError};
use crate::secret::Hashed;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A null has a type, because PostgreSQL needs the type of every parameter.
    Null(Kind),
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real,
    Text,
    Bytes,
}

pub trait ToValue {
    const KIND: Kind;

    fn to_value(&self) -> Value;
}

pub trait FromValue: Sized {
    /// Returns `None` if the value has another type or is out of range.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! to_value {
    ($($type:ty: $kind:ident, $convert:expr;)*) => {$(
        impl ToValue for $type {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                let convert: fn(&Self) -> _ = $convert;
                Value::$kind(convert(self))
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
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null(T::KIND), T::to_value)
    }
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $converted:expr;)*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                if let $pattern = value { $converted } else { None }
            }
        }

        impl FromRow for $type {
            fn from_row(row: Row) -> Result<Self> {
                <(Self,)>::from_row(row).map(|(first,)| first)
            }
        }
    )*};
}

from_value! {
    i64: Value::Integer(number) => Some(number);
    i32: Value::Integer(number) => number.try_into().ok();
    u32: Value::Integer(number) => number.try_into().ok();
    u16: Value::Integer(number) => number.try_into().ok();
    u8: Value::Integer(number) => number.try_into().ok();
    bool: Value::Integer(number) => Some(number != 0);
    f64: Value::Real(number) => Some(number);
    String: Value::Text(text) => Some(text);
    Vec<u8>: Value::Bytes(bytes) => Some(bytes);
    Hashed: Value::Bytes(bytes) => Some(Hashed::from_stored(&bytes));
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Null(_) => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// A row that a query returned.
pub struct Row {
    pub(super) columns: Arc<[String]>,
    pub(super) values: Vec<Value>,
}

impl Row {
    pub fn get<T: FromValue>(&self, column: &str) -> Result<T> {
        let index = self.columns.iter().position(|name| name == column);
        decode(index.and_then(|index| self.values.get(index)).cloned(), Some(column))
    }
}

fn decode<T: FromValue>(value: Option<Value>, column: Option<&str>) -> Result<T> {
    let unreadable = || StoreError::Unreadable { column: column.unwrap_or_default().into() };
    value.and_then(T::from_value).ok_or_else(unreadable)
}

pub trait FromRow: Sized {
    fn from_row(row: Row) -> Result<Self>;
}

impl FromRow for Row {
    fn from_row(row: Row) -> Result<Self> {
        Ok(row)
    }
}

impl<T: FromValue> FromRow for Option<T> {
    fn from_row(row: Row) -> Result<Self> {
        <(Self,)>::from_row(row).map(|(first,)| first)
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

/// Implements `FromRow` and `ToRow` for tuples of this length and every shorter length.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: FromValue, $($rest: FromValue),*> FromRow for ($first, $($rest),*) {
            fn from_row(Row { columns, values }: Row) -> Result<Self> {
                let mut values = values.into_iter();
                let mut names = columns.iter().map(String::as_str);
                Ok((
                    decode::<$first>(values.next(), names.next())?,
                    $(decode::<$rest>(values.next(), names.next())?),*
                ))
            }
        }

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

tuples!(A B C D E F G H);
