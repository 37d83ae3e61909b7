//! Turns off a table's triggers, indexes and foreign keys while a copy fills it.
//!
//! The triggers must be off, because the copy brings along the rows that they would derive. Indexes
//! and foreign keys are much faster to build once than to maintain row by row.

use serde::Deserialize;

use super::{
    database::Result,
    schema::TableSchema,
    sql::{Transaction, built_sql, sql},
};

/// SQLite can't drop a foreign key, so its keys stay on.
const ON_SQLITE: &str = r#"
    SELECT format('DROP %s "%w"', type, name) AS to_drop, sql AS to_create FROM sqlite_schema
    WHERE tbl_name = $1 AND type IN ('index', 'trigger') AND sql IS NOT NULL ORDER BY rowid"#;

const ON_POSTGRES: &str = "
    SELECT format('DROP TRIGGER %I ON %I', tgname, $1) AS to_drop, pg_get_triggerdef(oid) AS to_create
    FROM pg_trigger WHERE tgrelid = quote_ident($1)::regclass AND NOT tgisinternal
    UNION ALL
    SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index WHERE indrelid = quote_ident($1)::regclass AND NOT indisunique
    UNION ALL
    SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', $1, conname),
        format('ALTER TABLE %I ADD CONSTRAINT %I %s', $1, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = quote_ident($1)::regclass AND contype = 'f'";

/// The statements that drop and create one trigger, index or foreign key.
#[derive(Deserialize)]
struct Definition {
    to_drop: String,
    to_create: String,
}

/// What has been dropped. It must be created again before the transaction is committed.
#[must_use]
pub struct BulkLoad(Vec<Definition>);

impl BulkLoad {
    pub async fn begin(tables: &[TableSchema], database: &mut Transaction) -> Result<Self> {
        let query = if database.is_postgres() { ON_POSTGRES } else { ON_SQLITE };
        let mut dropped: Vec<Definition> = Vec::new();
        for table in tables {
            dropped.extend(sql(query).bind(&table.name).all::<Definition>(&mut *database).await?);
        }
        for definition in &dropped {
            built_sql(definition.to_drop.clone()).run(&mut *database).await?;
        }
        Ok(Self(dropped))
    }

    pub async fn finish(self, database: &mut Transaction) -> Result<()> {
        for definition in self.0 {
            built_sql(definition.to_create).run(&mut *database).await?;
        }
        Ok(())
    }
}
