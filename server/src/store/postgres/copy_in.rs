//! Inserts rows with `COPY`, which is several times faster than `INSERT`.

use super::Session;
use crate::store::{database::Result, value::Value};

/// The signature of the binary format, followed by empty flags and an empty header extension.
const HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
const NULL_LENGTH: i32 = -1;
const END_OF_ROWS: i16 = -1;

impl Session {
    /// Inserts rows into `target`, which is a table's name followed by its list of columns.
    pub async fn copy_in(&mut self, target: &str, rows: Vec<Vec<Value>>) -> Result<()> {
        let statement = format!("COPY {target} FROM STDIN (FORMAT binary)");
        self.work(move |connection| {
            Box::pin(async move {
                let mut copy = connection.copy_in_raw(&statement).await?;
                copy.send(encode(rows)).await?;
                copy.finish().await.map(drop)
            })
        })
        .await
    }
}

/// Encodes rows for columns of the types `BIGINT`, `DOUBLE PRECISION`, `TEXT` and `BYTEA`.
fn encode(rows: Vec<Vec<Value>>) -> Vec<u8> {
    let mut data = HEADER.to_vec();
    for row in rows {
        data.extend_from_slice(&(row.len() as i16).to_be_bytes());
        for value in row {
            let field: &[u8] = match &value {
                Value::Integer(Some(number)) => &number.to_be_bytes(),
                Value::Real(Some(number)) => &number.to_be_bytes(),
                Value::Text(Some(text)) => text.as_bytes(),
                Value::Bytes(Some(bytes)) => bytes,
                _ => {
                    data.extend_from_slice(&NULL_LENGTH.to_be_bytes());
                    continue;
                }
            };
            data.extend_from_slice(&(field.len() as i32).to_be_bytes());
            data.extend_from_slice(field);
        }
    }
    data.extend_from_slice(&END_OF_ROWS.to_be_bytes());
    data
}
