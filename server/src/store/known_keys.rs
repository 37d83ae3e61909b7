//! Finds a player key that owns something in this database.

use super::{
    database::{Result, Store},
    sql::sql,
};
use crate::secret::Hashed;

impl Store {
    /// The hash that begins with `prefix`, if it owns a result, a save or an unfinished game.
    pub async fn key_with_prefix(&self, prefix: [u8; 8]) -> Result<Option<Hashed>> {
        let padded = |filler| {
            Hashed(std::array::from_fn(|index| prefix.get(index).copied().unwrap_or(filler)))
        };
        let found = sql("SELECT key_hash FROM results WHERE key_hash >= $1 AND key_hash <= $2
             UNION ALL SELECT key_hash FROM saves WHERE key_hash >= $1 AND key_hash <= $2
             UNION ALL SELECT key_hash FROM checkpoints WHERE key_hash >= $1 AND key_hash <= $2
             LIMIT 1");
        found.bind(padded(0)).bind(padded(u8::MAX)).optional(&self.readers).await
    }
}
