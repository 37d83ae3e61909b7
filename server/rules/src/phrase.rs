//! Words for a player: English, with the id and values from which a client can translate it.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    /// It never changes.
    pub id: String,
    pub english: String,
    /// By name.
    pub values: Vec<(String, String)>,
}

/// A [`Phrase`] from its id, its English as a format string, and each value in that.
#[macro_export]
macro_rules! phrase {
    ($id:literal, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        $($(let $name = &$value;)?)*
        $crate::Phrase {
            id: $id.into(),
            english: format!($english),
            values: vec![$((stringify!($name).into(), $name.to_string())),*],
        }
    }};
}

impl Phrase {
    /// Says that the value `name` is `inner`, which can then be translated too.
    pub fn quoting(mut self, name: &str, inner: &Self) -> Self {
        self.values.push((format!("{name}.id"), inner.id.clone()));
        let nested = |(key, value): &(String, String)| (format!("{name}.{key}"), value.clone());
        self.values.extend(inner.values.iter().map(nested));
        self
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.english)
    }
}
