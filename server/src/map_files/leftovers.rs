//! Recognises the files and folders that editors and other tools leave beside the maps.
//!
//! A backup of a map is itself a valid map, so only the name can tell the two apart. Matching
//! ignores case, except for `NUMBERED_MARKS` and `TEMPORARY_PREFIXES`.

use std::path::Path;

/// The fixed names of files and folders that operating systems, archivers and editors create.
const NAMES: [&str; 11] = [
    "desktop.ini",
    "thumbs.db",
    "ehthumbs.db",
    "icon\r",
    "nohup.out",
    "__macosx",
    "@eadir",
    "$recycle.bin",
    "lost+found",
    "system volume information",
    "nppbackup",
];
/// The name prefixes of hidden files and of Microsoft Office's lock files.
const PREFIXES: [&str; 2] = [".", "~$"];
/// Extensions that mark a backup anywhere after the first dot, as in `1.bak.txt` and `1.txt.bak.2`.
const BACKUP_EXTENSIONS: [&str; 3] = ["bak", "backup", "orig"];
/// Extensions that mark a leftover only at the end of a name, because many are also ordinary words.
const LAST_EXTENSIONS: [&str; 15] = [
    "old",
    "rej",
    "swp",
    "swo",
    "tmp",
    "temp",
    "save",
    "autosave",
    "part",
    "partial",
    "download",
    "crdownload",
    "lock",
    "rpmsave",
    "rpmnew",
];
/// What Dropbox, Nextcloud, Syncthing and Seafile put in the name of a copy that failed to sync.
const CONFLICT_MARKS: [&str; 4] =
    ["conflicted copy", "(case conflict", ".sync-conflict-", "(sfconflict"];
/// Marks that are followed by a number: a process id from `git mergetool`, or a date from ownCloud.
const NUMBERED_MARKS: [&str; 5] = ["_BACKUP_", "_BASE_", "_LOCAL_", "_REMOTE_", "_conflict-"];
/// The prefixes of the temporary files of `sed -i` and `perl -i`. Six random letters or digits
/// follow.
const TEMPORARY_PREFIXES: [&str; 2] = ["sed", "XX"];
const MAP_EXTENSIONS: [&str; 5] = [".txt", ".csv", ".tsv", ".map", ".md"];

pub fn is_leftover(path: &Path) -> bool {
    let Some(name) = path.file_name().map(|name| name.to_string_lossy()) else { return false };
    let lower = name.to_ascii_lowercase();
    NAMES.contains(&lower.as_str())
        || PREFIXES.iter().any(|prefix| lower.starts_with(prefix))
        || lower.ends_with('~')
        || (lower.starts_with('#') && lower.ends_with('#'))
        || CONFLICT_MARKS.iter().any(|mark| lower.contains(mark))
        || has_leftover_extension(&lower)
        || has_numbered_mark(&name)
        || is_temporary(&name)
        || extends_a_neighbours_name(path, &name)
}

/// Returns whether the name has a leftover's extension. A number or a date may follow the
/// extension, as in `1.bak2` and `1.save.1`.
fn has_leftover_extension(name: &str) -> bool {
    let is_numbering = |character: char| character.is_ascii_digit() || "-_".contains(character);
    let extensions = name.split('.').skip(1).map(|part| part.trim_end_matches(is_numbering));
    let extensions: Vec<_> = extensions.filter(|extension| !extension.is_empty()).collect();
    extensions.iter().any(|extension| BACKUP_EXTENSIONS.contains(extension))
        || extensions.last().is_some_and(|last| LAST_EXTENSIONS.contains(last))
}

/// Returns whether the name has one of the `NUMBERED_MARKS` and then a number. The number must have
/// at least three digits, so that `MOON_BASE_2.txt` still counts as a map.
fn has_numbered_mark(name: &str) -> bool {
    let mut rests = NUMBERED_MARKS.iter().filter_map(|mark| Some(name.split_once(mark)?.1));
    rests.any(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() >= 3)
}

/// Returns whether this is the name of a temporary file of `sed` or `perl`. Words such as
/// `seduction` and `sediment1` are also a prefix plus six characters, so lower-case letters that
/// are followed only by digits, or by nothing, don't count.
fn is_temporary(name: &str) -> bool {
    TEMPORARY_PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(|rest| {
        let word = rest.trim_end_matches(|character: char| character.is_ascii_digit());
        rest.len() == 6
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !word.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

/// Returns whether the name is another map's name plus a suffix. Tools such as `sed -i` accept any
/// suffix for a backup, so `1.txt-e` and `1.txt.monday` count as backups if `1.txt` is in the same
/// folder.
fn extends_a_neighbours_name(path: &Path, name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let found = MAP_EXTENSIONS.iter().flat_map(|extension| lower.match_indices(extension));
    let mut ends = found.map(|(start, extension)| start + extension.len());
    ends.any(|end| end < name.len() && path.with_file_name(&name[..end]).is_file())
}
