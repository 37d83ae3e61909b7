//! Reads a row into any type that derives `Deserialize`.
//!
//! - A single value, such as a number, is the first column.
//! - A tuple takes the columns in order.
//! - A struct takes the columns that have the names of its fields. So does a struct inside a tuple
//!   or inside another struct.

use std::fmt::Display;

use serde::de::{
    self, Deserializer, IntoDeserializer, Visitor,
    value::{MapDeserializer, SeqDeserializer},
};

use super::{
    database::{Result, StoreError},
    value::Value,
};
use crate::secret::Hashed;

#[derive(Clone, Copy)]
pub struct RowDeserializer<'a> {
    columns: &'a [String],
    row: &'a [Value],
    /// The index of the column that is being read, or `None` for a field that has no column.
    index: Option<usize>,
}

impl<'a> RowDeserializer<'a> {
    pub fn new(columns: &'a [String], row: &'a [Value]) -> Self {
        Self { columns, row, index: Some(0) }
    }

    fn value(self) -> Result<&'a Value> {
        self.index.and_then(|index| self.row.get(index)).ok_or_else(|| self.unreadable())
    }

    fn integer(self) -> Result<i64> {
        let Value::Integer(Some(number)) = self.value()? else { return Err(self.unreadable()) };
        Ok(*number)
    }

    fn bytes(self) -> Result<&'a [u8]> {
        let Value::Bytes(Some(bytes)) = self.value()? else { return Err(self.unreadable()) };
        Ok(bytes)
    }

    fn unreadable(self) -> StoreError {
        let column = self.index.and_then(|index| self.columns.get(index));
        StoreError::Unreadable { column: column.cloned().unwrap_or_default() }
    }
}

impl<'de> Deserializer<'de> for RowDeserializer<'_> {
    type Error = StoreError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let read: Result<_> = match self.value()? {
            Value::Integer(Some(number)) => visitor.visit_i64(*number),
            Value::Real(Some(number)) => visitor.visit_f64(*number),
            Value::Text(Some(text)) => visitor.visit_str(text),
            Value::Bytes(Some(bytes)) => visitor.visit_bytes(bytes),
            _ => visitor.visit_none(),
        };
        read.map_err(|_| self.unreadable())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value()?.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.integer()? != 0)
    }

    /// Clamps the number, so that one row that was edited by hand can't break a whole list.
    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.integer()?.clamp(0, u32::MAX.into()))
    }

    /// Reads a seat. A number that is out of range becomes 255, which is not a seat in any match.
    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u8(self.integer()?.try_into().unwrap_or(u8::MAX))
    }

    /// Reads a `Vec<u8>`, byte by byte. For long values, `serde_bytes::ByteBuf` is faster.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(self.bytes()?.iter().copied()))
    }

    /// Reads a `Hashed`, which is the only newtype in a row.
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        let Hashed(bytes) = Hashed::from_stored(self.bytes()?);
        visitor.visit_newtype_struct(SeqDeserializer::new(bytes.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let columns = (0..length).map(|index| Self { index: Some(index), ..self });
        visitor.visit_seq(SeqDeserializer::new(columns))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let columns = fields.iter().map(|&field| {
            let index = self.columns.iter().position(|column| column == field);
            (field, Self { index, ..self })
        });
        visitor.visit_map(MapDeserializer::new(columns))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct
        map enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, StoreError> for RowDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl de::Error for StoreError {
    fn custom<T: Display>(message: T) -> Self {
        sqlx::Error::decode(message.to_string()).into()
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use crate::store::{StoreError, sql::sql, testing};

    #[derive(Debug, PartialEq, Deserialize)]
    struct Entry {
        score: u32,
        name: Option<String>,
    }

    #[tokio::test]
    async fn a_struct_is_read_by_name_and_needs_a_column_for_every_field() {
        let (store, _guard) = testing::store().await;
        let row = sql("SELECT 2, CAST(NULL AS TEXT) AS name, -5 AS score");
        let read: (bool, Entry) = row.one(&store.readers).await.unwrap();
        assert_eq!(read, (true, Entry { score: 0, name: None }));

        assert!(sql("SELECT 5 AS score").one::<Entry>(&store.readers).await.is_err());
        let wrong = sql("SELECT 5 AS score, 6 AS name").one::<Entry>(&store.readers).await;
        assert!(matches!(wrong, Err(StoreError::Unreadable { column }) if column == "name"));
    }
}
