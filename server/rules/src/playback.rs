//! Plays recordings: turn by turn, or with seeking.

use std::sync::Arc;

use crate::{
    Damage, Game, Input, Intervention, Recording, RecordingError, recording::JournalEntry,
};

/// The most entries that a recording may have in one turn. Real games need fewer, and the limit
/// keeps a crafted recording from stalling playback.
const ENTRIES_IN_A_TURN: usize = 256;
/// The most times that a game may be loaded from a save. Playback must repeat each load's search
/// for a safe cell, which costs far more than a turn.
pub(crate) const MAX_RELOCATIONS: u8 = 200;
/// A replay keeps at most this many copies of its game to seek from.
const KEYFRAMES: u32 = 64;

/// A cursor in a recording, together with the game's state at that turn.
#[derive(Clone)]
pub struct Playback {
    recording: Arc<Recording>,
    pub(crate) game: Box<dyn Game>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) has_steered: Vec<bool>,
    next_entry: usize,
    pub(crate) last_entry_turn: u32,
    pub(crate) relocations: u8,
}

impl Playback {
    /// Creates a playback at turn 0.
    pub fn new(recording: Arc<Recording>) -> Result<Self, RecordingError> {
        let mut playback = Self {
            game: recording.setup.create()?,
            inputs: vec![Input::NONE; recording.roster.len()],
            has_steered: vec![false; recording.roster.len()],
            next_entry: recording.first_entry,
            last_entry_turn: 0,
            relocations: 0,
            recording,
        };
        playback.settle()?;
        Ok(playback)
    }

    /// Plays a recording to its last turn, and verifies every move and the checksum.
    pub fn at_end(recording: Arc<Recording>) -> Result<Self, RecordingError> {
        let mut playback = Self::new(recording)?;
        while playback.advance()? {}
        Ok(playback)
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Plays the next turn. Returns `false` if the recording has no more turns.
    pub fn advance(&mut self) -> Result<bool, RecordingError> {
        let turn = self.game.turn();
        if turn >= self.recording.turns {
            return Ok(false);
        }
        self.game.step(&self.inputs);
        if self.game.turn() == turn {
            return Err(RecordingError::Damaged(Damage::StopsEarly));
        }
        self.settle().map(|()| true)
    }

    /// Applies the entries of the current turn. On the last turn it also verifies the checksum.
    fn settle(&mut self) -> Result<(), RecordingError> {
        let Recording { setup, turns, checksum, .. } = &*self.recording;
        let journal = self.recording.journal();
        let turn = self.game.turn();
        for _ in 0..ENTRIES_IN_A_TURN {
            if self.next_entry == journal.len() {
                if turn == *turns && self.game.checksum() != *checksum {
                    return Err(RecordingError::Damaged(Damage::BadChecksum));
                }
                return Ok(());
            }
            let (entry, turns_later, rest) =
                JournalEntry::read(&journal[self.next_entry..], setup.seats)
                    .ok_or(RecordingError::Damaged(Damage::BadMove))?;
            match self.last_entry_turn.checked_add(turns_later) {
                Some(due) if due == turn => {}
                Some(due) if due <= *turns => return Ok(()),
                _ => return Err(RecordingError::Damaged(Damage::LateMove)),
            }
            if matches!(entry, JournalEntry::Intervention(Intervention::Relocate)) {
                if self.relocations == MAX_RELOCATIONS {
                    return Err(RecordingError::Damaged(Damage::TooManyLoads));
                }
                self.relocations += 1;
            }
            match entry {
                JournalEntry::Keys(seat, input) => {
                    self.inputs[usize::from(seat)] = input;
                    self.has_steered[usize::from(seat)] = true;
                }
                JournalEntry::Intervention(intervention) => intervention.apply_to(&mut *self.game),
            }
            self.next_entry = journal.len() - rest.len();
            self.last_entry_turn = turn;
        }
        Err(RecordingError::Damaged(Damage::TooManyMoves))
    }
}

/// A fully verified recording that supports seeking to any turn.
pub struct Replay {
    keyframes: Vec<Playback>,
    stride: u32,
    end: Playback,
}

impl Replay {
    /// Plays through a recording to verify it and collect keyframes. Fails with `TooSlow` as soon
    /// as `in_time` returns `false`.
    pub fn open(
        recording: Arc<Recording>,
        mut in_time: impl FnMut() -> bool,
    ) -> Result<Self, RecordingError> {
        let stride = (recording.turns / KEYFRAMES + 1).max(256);
        let mut playback = Playback::new(recording)?;
        let mut keyframes = vec![playback.clone()];
        while playback.advance()? {
            let turn = playback.game.turn();
            if turn.is_multiple_of(stride) {
                keyframes.push(playback.clone());
            }
            if turn.is_multiple_of(16) && !in_time() {
                return Err(RecordingError::TooSlow);
            }
        }
        Ok(Self { keyframes, stride, end: playback })
    }

    pub fn recording(&self) -> &Recording {
        &self.end.recording
    }

    /// Returns a playback at `turn`, or at the last turn if the recording is shorter.
    pub fn seek(&self, turn: u32) -> Playback {
        let keyframe = self.keyframes.get((turn / self.stride) as usize);
        let mut playback = match keyframe {
            Some(keyframe) if turn < self.recording().turns => keyframe.clone(),
            _ => self.end.clone(),
        };
        while playback.game.turn() < turn && playback.advance() == Ok(true) {}
        playback
    }
}
