//! The player key with which the bridge owns its names on a ladder, from run to run.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::connection::ServerId;

const FILE_NAME: &str = "bridge.key";

pub fn random_key() -> io::Result<String> {
    let half = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
    Ok(format!("{:016x}{:016x}", half()?, half()?))
}

/// Returns this user's key for a server. It is derived from a secret in `folder`, so that the key
/// that one server is sent is useless on any other.
pub fn lasting_key(folder: &Path, server: &ServerId) -> anyhow::Result<String> {
    let path = folder.join(FILE_NAME);
    let secret = read_or_create(folder, &path)
        .with_context(|| format!("can't keep the bot's key in {}", path.display()))?;
    ensure!(!secret.trim().is_empty(), "{} is empty; delete it to get a new key", path.display());
    let hash = Sha256::digest(format!("{} {}", secret.trim(), server.0));
    Ok(hash.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn read_or_create(folder: &Path, path: &Path) -> io::Result<String> {
    if !path.try_exists()? {
        fs::create_dir_all(folder)?;
        // Only the current user can read a temporary file.
        let mut file = NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", random_key()?)?;
        file.as_file().sync_data()?;
        // Of several bridges that start at once, the first writes the secret for all.
        match file.persist_noclobber(path) {
            Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(lost.error);
            }
            _ => {}
        }
    }
    fs::read_to_string(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_lasts_and_differs_between_users_and_between_servers() {
        let [ann, bo] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let key = |home: &tempfile::TempDir, server: &str| {
            lasting_key(&home.path().join("new"), &ServerId(server.into())).unwrap()
        };
        assert_eq!(key(&ann, "school"), key(&ann, "school"));
        assert_ne!(key(&ann, "school"), key(&ann, "club"));
        assert_ne!(key(&ann, "school"), key(&bo, "school"));
    }
}
