//! A match's notes: what each bot answered in each turn. A recording of format 2 stores the notes
//! next to the moves.
//!
//! The notes are a [`Heading`] followed by a list of [`NotedAnswer`]s for each turn, all encoded
//! with postcard. The fields and their order are part of the stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use snakepit_battlesnake::{Customizations, Fault};
use snakepit_rules::{Damage, Input, Recording, RecordingError, Seat};

/// Once the notes exceed this size, further answers are stored without shouts and error details, so
/// that the longest match still fits in a replay file.
const BYTES_WITH_TEXT: usize = 1 << 20;
/// The size limit of the heading and of one turn's answers. It limits what decoding can allocate.
const MAX_PART_BYTES: usize = 48 << 10;

/// The details of a match that its scenes and answers don't contain. They are needed to rebuild the
/// requests that were sent to the bots.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    pub game_id: String,
    pub source: String,
    pub timeout: Duration,
    /// The seats whose answers are recorded, each with its bot's appearance.
    pub seats: Vec<(Seat, Customizations)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotedAnswer {
    pub seat: Seat,
    pub micros: u32,
    pub input: Result<Input, Fault>,
    pub shout: String,
}

pub struct Notes {
    pub heading: Heading,
    bytes: Vec<u8>,
    /// The offset in `bytes` of each turn's answers.
    turns: Vec<u32>,
}

impl Notes {
    pub fn new(heading: Heading) -> Self {
        let mut bytes = Vec::new();
        append(&mut bytes, &heading);
        Self { heading, bytes, turns: Vec::new() }
    }

    /// Reads and validates a recording's notes. A recording without notes yields empty notes.
    pub fn of(recording: &Recording) -> Result<Self, RecordingError> {
        let Some(bytes) = recording.notes() else {
            return Ok(Self::new(Heading {
                game_id: "replay".into(),
                source: "custom".into(),
                timeout: recording.setup.interval(),
                seats: Vec::new(),
            }));
        };
        let unreadable = RecordingError::Damaged(Damage::BadNotes);
        let is_seated = |seat: Seat| seat < recording.setup.seats;
        let (heading, mut start) = read::<Heading>(bytes)
            .filter(|(heading, _)| heading.seats.iter().all(|&(seat, _)| is_seated(seat)))
            .ok_or(unreadable.clone())?;
        let mut turns = Vec::new();
        while start < bytes.len() {
            let (_, length) = read::<Vec<NotedAnswer>>(&bytes[start..])
                .filter(|(answers, _)| answers.len() <= recording.roster.len())
                .filter(|(answers, _)| answers.iter().all(|answer| is_seated(answer.seat)))
                .filter(|_| turns.len() <= recording.turns as usize)
                .ok_or(unreadable.clone())?;
            turns.push(start as u32);
            start += length;
        }
        Ok(Self { heading, bytes: bytes.into(), turns })
    }

    /// Appends the next turn's answers. If the notes have outgrown `BYTES_WITH_TEXT`, the shouts
    /// and error details are first cleared from `answers`.
    pub fn push(&mut self, answers: &mut [NotedAnswer]) {
        for answer in answers.iter_mut().filter(|_| self.bytes.len() > BYTES_WITH_TEXT) {
            answer.shout.clear();
            if let Err(fault) = &mut answer.input {
                fault.detail.clear();
            }
        }
        self.turns.push(self.bytes.len() as u32);
        append(&mut self.bytes, &answers);
    }

    /// Returns what the bots answered when they were shown the scene of `turn`.
    pub fn answers(&self, turn: u32) -> Vec<NotedAnswer> {
        let start = self.turns.get(turn as usize);
        start.and_then(|&start| read(&self.bytes[start as usize..])).unwrap_or_default().0
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("plain data can be written to a Vec");
}

/// Decodes the first value in `bytes`. Returns the value and its encoded length.
fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, usize)> {
    let part = &bytes[..bytes.len().min(MAX_PART_BYTES)];
    let (value, rest) = postcard::take_from_bytes(part).ok()?;
    Some((value, part.len() - rest.len()))
}

#[cfg(test)]
mod tests {
    use snakepit_battlesnake::FaultKind;
    use snakepit_rules::{Direction, MODES, Match, Participant, Setup, with_notes};

    use super::*;

    fn notes() -> Notes {
        let seats = vec![(0, Customizations { color: "#fff".into(), ..Default::default() })];
        let timeout = Duration::from_millis(500);
        Notes::new(Heading { game_id: "g".into(), source: "s".into(), timeout, seats })
    }

    fn answer(shout: &str) -> NotedAnswer {
        NotedAnswer { seat: 0, micros: 300, input: Ok(Direction::Left.into()), shout: shout.into() }
    }

    /// Attaches the notes to the recording of a one-turn solo game, and reads them back.
    fn reread(bytes: &[u8]) -> Result<Notes, RecordingError> {
        let roster = [Participant { name: "Ann".into(), bot: true }];
        let mut played = Match::start(&Setup::new(MODES[0]), &roster).unwrap();
        played.step(|_| Direction::Up.into());
        Notes::of(&Recording::parse(with_notes(&played.recording(), bytes))?)
    }

    #[test]
    fn the_stored_form_never_changes() {
        let failed = NotedAnswer { input: Err(Fault::new(FaultKind::Status, "500")), ..answer("") };
        let mut notes = notes();
        notes.push(&mut [answer("hi")]);
        notes.push(&mut [failed.clone()]);
        let stored = b"\x01g\x01s\0\x80\xca\xb5\xee\x01\x01\0\x04#fff\0\0\
                       \x01\0\xac\x02\0\x08\x02hi\x01\0\xac\x02\x01\x03\x03500\0";
        assert_eq!(notes.bytes(), stored);
        let read = reread(stored).unwrap();
        assert_eq!(
            [0, 1, 2].map(|turn| read.answers(turn)),
            [vec![answer("hi")], vec![failed], vec![]]
        );
    }

    #[test]
    fn notes_that_do_not_fit_their_recording_are_refused() {
        let one = || vec![answer("")];
        for turns in [
            vec![vec![NotedAnswer { seat: 1, ..answer("") }]],
            vec![vec![answer(""), answer("")]],
            vec![vec![answer(&"x".repeat(MAX_PART_BYTES))]],
            vec![one(), one(), one()],
        ] {
            let mut notes = notes();
            turns.into_iter().for_each(|mut answers| notes.push(&mut answers));
            assert!(reread(notes.bytes()).is_err());
        }
        assert!(reread(&[notes().bytes(), &[1]].concat()).is_err());
    }

    #[test]
    fn endless_shouting_leaves_room_for_the_moves() {
        let mut notes = notes();
        for _ in 0..5000 {
            notes.push(&mut vec![answer(&"🐍".repeat(256)); 16]);
        }
        assert!(notes.bytes().len() < 2 << 20);
        assert_eq!(notes.answers(4999), vec![answer(""); 16]);
    }
}
