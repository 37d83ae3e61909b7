//! The recording format, which is used for replays, race ghosts, saves, checkpoints and proofs of
//! scores.
//!
//! A recording consists of `SNAKEPIT`, a format version byte, the [`Setup`] and the roster in
//! postcard, a list of entries, and a seal of 16 bytes. An entry is a postcard tuple of the turns
//! since the previous entry, a seat and a code. Everything before the seal is called the journal,
//! and is append-only.
//!
//! Format 2 wraps a recording together with notes, which the rules don't read. It consists of
//! `SNAKEPIT`, the byte 2, the recording and the notes as postcard byte lists, and a CRC-32 of all
//! preceding bytes.
//!
//! Format 3 is format 1 with additional codes that end a match in a draw. Only a recording that
//! contains such a code is marked as format 3.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Input, Intervention, Phrase, Seat, Setup, SetupError};

const MAGIC: &[u8] = b"SNAKEPIT";
const FORMAT_VERSION: u8 = 1;
const FORMAT_WITH_NOTES: u8 = 2;
const FORMAT_WITH_DRAW: u8 = 3;
/// The size of the seal, which holds the last turn, the game's checksum and a CRC-32 of all
/// preceding bytes. Each is little-endian.
const SEAL_BYTES: usize = 16;

/// The player on one seat of a recorded match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    pub name: String,
    pub bot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum RecordingError {
    NotARecording,
    NewerFormat(u8),
    Damaged(Damage),
    TooLong { turns: u32, limit: u32 },
    TooSlow,
    Setup(#[from] SetupError),
}

impl RecordingError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::NotARecording => phrase!("not_a_recording", "This is not a Snakepit recording."),
            Self::NewerFormat(format) => phrase!(
                "newer_format",
                "The recording uses format {format}, which needs a newer version of Snakepit.",
                format
            ),
            Self::Damaged(damage) => {
                let cause = damage.phrase();
                phrase!("recording_damaged", "The recording is damaged: {cause}.", cause)
                    .quoting("cause", &cause)
            }
            Self::TooLong { turns, limit } => phrase!(
                "recording_too_long",
                "The recording has {turns} turns, but the limit for this game is {limit}.",
                turns,
                limit
            ),
            Self::TooSlow => {
                phrase!("recording_too_slow", "The recording takes too long to process.")
            }
            Self::Setup(SetupError(cause)) => {
                phrase!("recording_unplayable", "The recording can't be played. {cause}", cause)
                    .quoting("cause", cause)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    NoVersion,
    CutShort,
    BadSetup,
    BadRoster,
    StopsEarly,
    BadChecksum,
    BadMove,
    LateMove,
    TooManyLoads,
    TooManyMoves,
    BadNotes,
}

impl Damage {
    fn phrase(self) -> Phrase {
        match self {
            Self::NoVersion => phrase!("damage_no_version", "it has no format version"),
            Self::CutShort => phrase!("damage_cut_short", "it is incomplete or has been modified"),
            Self::BadSetup => phrase!("damage_setup", "its setup is unreadable"),
            Self::BadRoster => {
                phrase!("damage_roster", "its player list doesn't match the number of seats")
            }
            Self::StopsEarly => {
                phrase!("damage_stops_early", "the game ends before the last recorded turn")
            }
            Self::BadChecksum => phrase!("damage_checksum", "its moves don't match its checksum"),
            Self::BadMove => phrase!("damage_move", "a move is unreadable"),
            Self::LateMove => phrase!("damage_late_move", "it has a move after the last turn"),
            Self::TooManyLoads => phrase!("damage_loads", "it has been loaded too many times"),
            Self::BadNotes => phrase!("damage_notes", "its notes are unreadable"),
            Self::TooManyMoves => phrase!("damage_moves", "one turn contains too many moves"),
        }
    }
}

/// A recording whose structure, CRC and setup are valid. Its moves are verified only when it is
/// played back.
#[derive(Debug)]
pub struct Recording {
    pub setup: Setup,
    pub roster: Vec<Participant>,
    pub turns: u32,
    pub(crate) checksum: u64,
    bytes: Vec<u8>,
    pub(crate) first_entry: usize,
    /// For format 2, the whole file and the byte range of its notes.
    wrapping: Option<(Vec<u8>, Range<usize>)>,
}

impl Recording {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, RecordingError> {
        if bytes.strip_prefix(MAGIC).and_then(<[u8]>::first) != Some(&FORMAT_WITH_NOTES) {
            return Self::parse_plain(bytes);
        }
        let (plain, notes) = unwrap(&bytes).ok_or(RecordingError::Damaged(Damage::CutShort))?;
        let plain = Self::parse_plain(plain.to_vec())?;
        Ok(Self { wrapping: Some((bytes, notes)), ..plain })
    }

    fn parse_plain(bytes: Vec<u8>) -> Result<Self, RecordingError> {
        match bytes.strip_prefix(MAGIC).ok_or(RecordingError::NotARecording)?.first() {
            Some(&version) if version > FORMAT_WITH_DRAW => {
                return Err(RecordingError::NewerFormat(version));
            }
            Some(&(FORMAT_VERSION | FORMAT_WITH_DRAW)) => {}
            _ => return Err(RecordingError::Damaged(Damage::NoVersion)),
        }
        let cut_short = RecordingError::Damaged(Damage::CutShort);
        let (journal, &found) = bytes.split_last_chunk::<SEAL_BYTES>().ok_or(cut_short.clone())?;
        let fields = u128::from_le_bytes(found);
        let turns = fields as u32;
        let checksum = (fields >> 32) as u64;
        if seal(journal, turns, checksum) != found {
            return Err(cut_short);
        }

        let header = journal.get(MAGIC.len() + 1..).ok_or(cut_short)?;
        let ((setup, roster), entries): ((Setup, Vec<Participant>), _) =
            postcard::take_from_bytes(header)
                .map_err(|_| RecordingError::Damaged(Damage::BadSetup))?;
        let limit = setup.check()?.max_turns;
        if turns > limit {
            return Err(RecordingError::TooLong { turns, limit });
        }
        if roster.len() != usize::from(setup.seats) {
            return Err(RecordingError::Damaged(Damage::BadRoster));
        }
        let first_entry = journal.len() - entries.len();
        Ok(Self { setup, roster, turns, checksum, bytes, first_entry, wrapping: None })
    }

    /// Returns the whole file that was parsed, including any notes.
    pub fn bytes(&self) -> &[u8] {
        self.wrapping.as_ref().map_or(&self.bytes, |(file, _)| file)
    }

    pub fn notes(&self) -> Option<&[u8]> {
        self.wrapping.as_ref().map(|(file, notes)| &file[notes.clone()])
    }

    /// Returns the recording without its seal and notes.
    pub(crate) fn journal(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - SEAL_BYTES]
    }
}

/// Wraps a recording and its notes into a file of format 2.
pub fn with_notes(recording: &[u8], notes: &[u8]) -> Vec<u8> {
    let mut file = [MAGIC, &[FORMAT_WITH_NOTES]].concat();
    for part in [recording, notes] {
        append(&mut file, &part.len());
        file.extend(part);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// Splits a file of format 2 into the inner recording and the byte range of the notes.
fn unwrap(file: &[u8]) -> Option<(&[u8], Range<usize>)> {
    let (content, &crc) = file.split_last_chunk()?;
    let ((recording, notes), rest): ((&[u8], &[u8]), _) =
        postcard::take_from_bytes(content.get(MAGIC.len() + 1..)?).ok()?;
    let is_sound = rest.is_empty() && crc32fast::hash(content) == u32::from_le_bytes(crc);
    is_sound.then(|| (recording, content.len() - notes.len()..content.len()))
}

/// Returns the byte range of the setup's maps in a recording or journal of format 1, or `None` if
/// the bytes can't be parsed that far.
pub fn maps_span(bytes: &[u8]) -> Option<Range<usize>> {
    type BeforeMaps<'a> = (&'a str, u32, u64, u8, Vec<(&'a str, &'a str)>, Vec<(&'a str, u32)>);
    let setup = bytes.strip_prefix(MAGIC)?.strip_prefix(&[FORMAT_VERSION])?;
    let (_, maps): (BeforeMaps, _) = postcard::take_from_bytes(setup).ok()?;
    let (_, rest): (Vec<&[u8]>, _) = postcard::take_from_bytes(maps).ok()?;
    Some(bytes.len() - maps.len()..bytes.len() - rest.len())
}

/// Returns a copy of a recording in which one seat has another name. Play is not affected. Returns
/// `None` if the recording is damaged or has no such seat.
pub fn with_name(bytes: &[u8], seat: Seat, name: &str) -> Option<Vec<u8>> {
    let Recording { setup, mut roster, turns, checksum, bytes, first_entry, wrapping } =
        Recording::parse(bytes.to_vec()).ok()?;
    roster.get_mut(usize::from(seat))?.name = name.into();
    let mut renamed = bytes[..=MAGIC.len()].to_vec();
    append(&mut renamed, &(setup, roster));
    renamed.extend(&bytes[first_entry..bytes.len() - SEAL_BYTES]);
    renamed.extend(seal(&renamed, turns, checksum));
    Some(match wrapping {
        Some((file, notes)) => with_notes(&renamed, &file[notes]),
        None => renamed,
    })
}

/// Returns the first bytes of a journal: the magic bytes, format version, setup and roster.
pub(crate) fn header(setup: &Setup, roster: &[Participant]) -> Vec<u8> {
    let mut journal = [MAGIC, &[FORMAT_VERSION]].concat();
    append(&mut journal, &(setup, roster));
    journal
}

/// Changes a journal's format version to 3, which allows the codes for a draw.
pub(crate) fn mark_draw(journal: &mut [u8]) {
    journal[MAGIC.len()] = FORMAT_WITH_DRAW;
}

pub(crate) fn seal(journal: &[u8], turns: u32, checksum: u64) -> [u8; SEAL_BYTES] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(journal);
    crc.update(&turns.to_le_bytes());
    crc.update(&checksum.to_le_bytes());
    (u128::from(turns) | u128::from(checksum) << 32 | u128::from(crc.finalize()) << 96)
        .to_le_bytes()
}

fn append(journal: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, journal).expect("plain data can be written to a Vec");
}

/// One recorded change of input, or one intervention.
#[derive(Clone, Copy, Debug)]
pub(crate) enum JournalEntry {
    /// The seat's input from this turn on.
    Keys(Seat, Input),
    Intervention(Intervention),
}

impl JournalEntry {
    pub fn write(self, turns_later: u32, journal: &mut Vec<u8>) {
        let (seat, code): (Seat, u8) = match self {
            Self::Keys(seat, input) => (seat, input.to_bits()),
            Self::Intervention(Intervention::Finish(seat)) => (seat, 128),
            Self::Intervention(Intervention::Abandon(seat)) => (seat, 129),
            Self::Intervention(Intervention::TurnLimit) => (0, 130),
            Self::Intervention(Intervention::ServerStopped) => (0, 131),
            Self::Intervention(Intervention::Relocate) => (0, 132),
            Self::Intervention(Intervention::DrawFinished) => (0, 133),
            Self::Intervention(Intervention::DrawAbandoned) => (0, 134),
            Self::Intervention(Intervention::DrawServerStopped) => (0, 135),
        };
        append(journal, &(turns_later, seat, code));
    }

    /// Decodes the first entry in `bytes`. Returns the entry, the number of turns since the
    /// previous entry, and the remaining bytes.
    pub fn read(bytes: &[u8], seats: u8) -> Option<(Self, u32, &[u8])> {
        let ((turns_later, seat, code), rest): ((u32, Seat, u8), _) =
            postcard::take_from_bytes(bytes).ok()?;
        let entry = match code {
            128 => Self::Intervention(Intervention::Finish(seat)),
            129 => Self::Intervention(Intervention::Abandon(seat)),
            130 => Self::Intervention(Intervention::TurnLimit),
            131 => Self::Intervention(Intervention::ServerStopped),
            132 => Self::Intervention(Intervention::Relocate),
            133 => Self::Intervention(Intervention::DrawFinished),
            134 => Self::Intervention(Intervention::DrawAbandoned),
            135 => Self::Intervention(Intervention::DrawServerStopped),
            bits => Self::Keys(seat, Input::from_bits(bits)?),
        };
        (seat < seats).then_some((entry, turns_later, rest))
    }
}
