//! Translatable messages: English text, with the id and values that a client needs to translate it.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    /// The key by which clients look up a translation. It must never change.
    pub id: String,
    pub english: String,
    /// The name and value of each placeholder.
    pub values: Vec<(String, String)>,
}

/// Builds a [`Phrase`] from its id, an English format string, and the values of that string's
/// placeholders.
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
    /// Records that the placeholder `name` holds the phrase `inner`, so that a client can translate
    /// that too.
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
