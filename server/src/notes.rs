//! What bots answered in a match. A recording of format 2 holds this beside the moves.
//!
//! The notes are a [`Heading`], and then a list of [`Answer`]s for each turn, all in postcard. The
//! fields and their order are part of the format.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use snakepit_battlesnake::{Customizations, Fault};
use snakepit_rules::{Damage, Input, Recording, RecordingError, Seat};

/// Beyond this size no more text is noted, so that the longest match still fits in a replay file.
const BYTES_WITH_TEXT: usize = 1 << 20;
/// The heading and each turn are shorter than this, which bounds what reading one allocates.
const MAX_PART_BYTES: usize = 48 << 10;

/// What the requests of a match hold beside its scenes and answers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    pub game_id: String,
    pub source: String,
    pub timeout: Duration,
    /// The seats whose answers are noted.
    pub seats: Vec<(Seat, Customizations)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub seat: Seat,
    pub micros: u32,
    pub input: Result<Input, Fault>,
    pub shout: String,
}

pub struct Notes {
    pub heading: Heading,
    bytes: Vec<u8>,
    /// Where each turn's answers begin.
    turns: Vec<u32>,
}

impl Notes {
    pub fn new(heading: Heading) -> Self {
        let mut bytes = Vec::new();
        append(&mut bytes, &heading);
        Self { heading, bytes, turns: Vec::new() }
    }

    /// A plain recording gives notes of no seat.
    pub fn of(recording: &Recording) -> Result<Self, RecordingError> {
        let Some(bytes) = recording.notes() else {
            let (game_id, source) = ("replay".into(), "custom".into());
            let timeout = recording.setup.interval();
            return Ok(Self::new(Heading { game_id, source, timeout, seats: Vec::new() }));
        };
        let unreadable = RecordingError::Damaged(Damage::BadNotes);
        let is_seated = |seat: Seat| seat < recording.setup.seats;
        let (heading, mut start) = read::<Heading>(bytes)
            .filter(|(heading, _)| heading.seats.iter().all(|&(seat, _)| is_seated(seat)))
            .ok_or(unreadable.clone())?;
        let mut turns = Vec::new();
        while start < bytes.len() {
            let (_, length) = read::<Vec<Answer>>(&bytes[start..])
                .filter(|(answers, _)| answers.len() <= recording.roster.len())
                .filter(|(answers, _)| answers.iter().all(|answer| is_seated(answer.seat)))
                .filter(|_| turns.len() <= recording.turns as usize)
                .ok_or(unreadable.clone())?;
            turns.push(start as u32);
            start += length;
        }
        Ok(Self { heading, bytes: bytes.into(), turns })
    }

    /// Adds the next turn. It takes out of the answers what there is no room for.
    pub fn push(&mut self, answers: &mut [Answer]) {
        for answer in answers.iter_mut().filter(|_| self.bytes.len() > BYTES_WITH_TEXT) {
            answer.shout.clear();
            if let Err(fault) = &mut answer.input {
                fault.detail.clear();
            }
        }
        self.turns.push(self.bytes.len() as u32);
        append(&mut self.bytes, &answers);
    }

    /// The answers to the scene of this turn.
    pub fn answers(&self, turn: u32) -> Vec<Answer> {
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

/// The first value, and how many bytes it takes.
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

    fn answer(shout: &str) -> Answer {
        Answer { seat: 0, micros: 300, input: Ok(Direction::Left.into()), shout: shout.into() }
    }

    /// Beside a game for one of one turn.
    fn reread(bytes: &[u8]) -> Result<Notes, RecordingError> {
        let roster = [Participant { name: "Ann".into(), bot: true }];
        let mut played = Match::start(&Setup::new(MODES[0]), &roster).unwrap();
        played.step(|_| Direction::Up.into());
        Notes::of(&Recording::parse(with_notes(&played.recording(), bytes))?)
    }

    #[test]
    fn the_stored_form_never_changes() {
        let failed = Answer { input: Err(Fault::new(FaultKind::Status, "500")), ..answer("") };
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
            vec![vec![Answer { seat: 1, ..answer("") }]],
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
