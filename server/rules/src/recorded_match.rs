//! A match: a game together with the recording of its inputs and interventions.

use std::sync::Arc;

use crate::{
    Game, Input, Intervention, Mode, Participant, Playback, Recording, RecordingError, Seat, Setup,
    SetupError,
    playback::MAX_RELOCATIONS,
    recording::{self, JournalEntry},
};

#[derive(Clone)]
pub struct Match {
    mode: &'static Mode,
    game: Box<dyn Game>,
    journal: Vec<u8>,
    /// Each seat's most recently recorded input. The journal stores only changes.
    inputs: Vec<Input>,
    /// Whether each seat has ever pressed a key.
    has_steered: Vec<bool>,
    last_entry_turn: u32,
    relocations: u8,
    turn_limit: u32,
    /// Whether an intervention ended the match in a draw. Such a recording needs format 3.
    is_drawn: bool,
}

impl Match {
    pub fn start(setup: &Setup, roster: &[Participant]) -> Result<Self, SetupError> {
        let mode = setup.check()?;
        if roster.len() != usize::from(setup.seats) {
            return Err(SetupError(phrase!(
                "wrong_roster",
                "The player list doesn't match the number of seats."
            )));
        }
        Ok(Self {
            mode,
            game: setup.create()?,
            journal: recording::header(setup, roster),
            inputs: vec![Input::NONE; roster.len()],
            has_steered: vec![false; roster.len()],
            last_entry_turn: 0,
            relocations: 0,
            turn_limit: mode.max_turns,
            is_drawn: false,
        })
    }

    /// Resumes a match from the end of its recording.
    pub fn restore(recording: &Arc<Recording>) -> Result<Self, RecordingError> {
        Self::restore_while(recording, || true)
    }

    /// Works like [`Self::restore`], but fails with `TooSlow` as soon as `in_time` returns `false`.
    pub fn restore_while(
        recording: &Arc<Recording>,
        mut in_time: impl FnMut() -> bool,
    ) -> Result<Self, RecordingError> {
        let mode = recording.setup.check()?;
        let mut playback = Playback::new(recording.clone())?;
        while playback.advance()? {
            if playback.game.turn().is_multiple_of(16) && !in_time() {
                return Err(RecordingError::TooSlow);
            }
        }
        let Playback { game, inputs, has_steered, last_entry_turn, relocations, .. } = playback;
        let journal = recording.journal().to_vec();
        Ok(Self {
            mode,
            game,
            journal,
            inputs,
            has_steered,
            last_entry_turn,
            relocations,
            turn_limit: mode.max_turns,
            is_drawn: false,
        })
    }

    /// Sets the turn on which the match ends. The mode's own limit still applies.
    pub fn limit_turns(&mut self, turns: u32) {
        self.turn_limit = turns.min(self.mode.max_turns);
    }

    pub fn turn_limit(&self) -> u32 {
        self.turn_limit
    }

    pub fn mode(&self) -> &'static Mode {
        self.mode
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Returns whether a seat has achieved anything that the player should be congratulated on. In
    /// a contest a snake moves by itself, so points scored without any key press count only if the
    /// seat wins.
    pub fn has_gained(&self, seat: Seat) -> bool {
        let has_steered = self.has_steered.get(usize::from(seat)) == Some(&true);
        let is_luck = self.mode.contest && !has_steered && self.game.player(seat).place != 1;
        self.game.has_gained(seat) && !is_luck
    }

    /// Plays a turn with each seat's input. Returns `false` if the game is over or is waiting for a
    /// key.
    pub fn step(&mut self, mut input_of: impl FnMut(Seat) -> Input) -> bool {
        let turn = self.game.turn();
        let mut all_seats = [Input::NONE; Seat::MAX as usize];
        let inputs = &mut all_seats[..self.inputs.len()];
        for (seat, input) in inputs.iter_mut().enumerate() {
            *input = input_of(seat as Seat);
        }
        self.game.step(inputs);
        if self.game.turn() == turn {
            return false;
        }
        for (seat, &input) in inputs.iter().enumerate() {
            if std::mem::replace(&mut self.inputs[seat], input) != input {
                self.has_steered[seat] = true;
                self.record(turn, JournalEntry::Keys(seat as Seat, input));
            }
        }
        if self.game.turn() >= self.turn_limit {
            self.intervene(Intervention::TurnLimit);
        }
        true
    }

    /// Applies and records an intervention. Does nothing if the seat's game or the match has
    /// already ended.
    pub fn intervene(&mut self, intervention: Intervention) {
        let applies = match intervention {
            Intervention::Finish(seat) | Intervention::Abandon(seat) => {
                usize::from(seat) < self.inputs.len() && self.game.player(seat).fate.is_none()
            }
            Intervention::Relocate => !self.game.is_over() && self.can_be_loaded(),
            _ => !self.game.is_over(),
        };
        if applies {
            self.relocations += u8::from(intervention == Intervention::Relocate);
            self.is_drawn |= intervention.is_draw();
            self.record(self.game.turn(), JournalEntry::Intervention(intervention));
            intervention.apply_to(&mut *self.game);
        }
    }

    /// Returns whether the match is still under the limit on how often it may be loaded from a
    /// save.
    pub fn can_be_loaded(&self) -> bool {
        self.relocations < MAX_RELOCATIONS
    }

    fn record(&mut self, turn: u32, entry: JournalEntry) {
        entry.write(turn - self.last_entry_turn, &mut self.journal);
        self.last_entry_turn = turn;
    }

    /// Returns the journal: the append-only part of the recording, which is everything but the
    /// seal.
    pub fn journal(&self) -> &[u8] {
        &self.journal
    }

    /// Returns the seal. Appending it to the current journal gives a complete recording.
    pub fn seal(&self) -> [u8; 16] {
        recording::seal(&self.journal, self.game.turn(), self.game.checksum())
    }

    /// Returns the recording of the match so far, in the format that [`Recording::parse`] reads.
    pub fn recording(&self) -> Vec<u8> {
        let mut bytes = self.journal.clone();
        if self.is_drawn {
            recording::mark_draw(&mut bytes);
        }
        bytes.extend(recording::seal(&bytes, self.game.turn(), self.game.checksum()));
        bytes
    }
}
