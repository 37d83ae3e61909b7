//! The URL of a PostgreSQL database, which is displayed without its password.

use std::{fmt, sync::Arc};

use anyhow::{anyhow, ensure};
use sqlx::{ConnectOptions, postgres::PgConnectOptions};

/// The URL parameters that are accepted. The driver would ignore an unknown parameter and log its
/// value, which might be a password.
const PARAMETERS: [&str; 11] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "options",
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
];

/// A parsed URL. It must not derive `Debug`, which would show the password.
#[derive(Clone)]
pub struct Url(pub(super) Arc<PgConnectOptions>);

impl Url {
    /// Parses a URL. No error quotes the text, because any part of a malformed URL may be the
    /// password.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let malformed = || {
            anyhow!(
                "The database's URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, with \
                 any of @ / ? # % in the password written as %40 %2F %3F %23 %25."
            )
        };
        let rest = text.strip_prefix("postgres://").or_else(|| text.strip_prefix("postgresql://"));
        let rest = rest.ok_or_else(malformed)?;
        // An unescaped `/` or `?` in a password would end the host early, and the rest of the
        // password would be displayed.
        let after_host = rest.find(['/', '?']).map_or("", |end| &rest[end..]);
        ensure!(!after_host.contains('@') && !rest.contains('#'), malformed());
        let pairs = after_host.split_once('?').map_or("", |(_, pairs)| pairs).split_terminator('&');
        ensure!(
            pairs.filter_map(|pair| pair.split('=').next()).all(|key| PARAMETERS.contains(&key)),
            "The database's URL has a parameter that is none of {}.",
            PARAMETERS.join(", ")
        );
        let options: PgConnectOptions =
            text.parse().map_err(|_| match after_host.contains('?') {
                true => anyhow!("{} Check the values of its parameters too.", malformed()),
                false => malformed(),
            })?;
        Ok(Self(options.disable_statement_logging().into()))
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let user = self.0.get_username();
        let port = self.0.get_port();
        let name = self.0.get_database().unwrap_or(user);
        match self.0.get_socket() {
            Some(folder) => write!(f, "postgres:///{name}?host={}&user={user}", folder.display()),
            None => write!(f, "postgres://{user}@{}:{port}/{name}", self.0.get_host()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_url_nor_its_refusal_shows_the_password() {
        for (text, is_sound) in [
            ("postgres://ann:s3cret@db.example:5433/pit", true),
            ("postgresql://ann:s3cret%40%2F@db.example:5433/pit?sslmode=verify-full", true),
            ("postgres://db.example:5433/pit?user=ann&password=s3cret", true),
            ("postgres://ann:a@s3cret@db.example:5433/pit", true),
            ("postgres://ann:12/s3cret@db.example/pit", false),
            ("postgres://ann:12?s3cret@db.example/pit", false),
            ("postgres://ann:12#s3cret@db.example/pit", false),
            ("postgres://ann:s3cret/pit", false),
            ("postgres://db.example/pit?password=a&s3cret", false),
            ("postgres://db.example/pit?sslmode=s3cret", false),
            ("mysql://ann:s3cret@db.example/pit", false),
            ("host=db.example password=s3cret", false),
        ] {
            match Url::parse(text) {
                Ok(url) if is_sound => {
                    assert_eq!(url.to_string(), "postgres://ann@db.example:5433/pit");
                }
                Err(error) if !is_sound => assert!(!format!("{error:?}").contains("s3cret")),
                _ => panic!("{text} is misjudged"),
            }
        }
    }
}
