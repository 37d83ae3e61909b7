//! Frames as changes from the previous frame. The server calls [`diff`], and a reader keeps a
//! [`Rebuilder`]. `change.proto` specifies the format.

mod corrections;
mod edits;
mod item;
mod prediction;
#[cfg(test)]
mod tests;

use std::{fmt, mem::take};

use self::{
    corrections::{CorrectionReader, CorrectionWriter},
    edits::{apply_edits, diff_list},
    item::correct,
    prediction::predict_turn,
};
use crate::v1::{Frame, FrameChange};

/// Returns the change that turns `old` into `new`, or `None` if `new` must be sent complete. A
/// change can carry new tiles only if `old` has its tiles.
pub fn diff(mut old: Frame, new: &Frame) -> Option<FrameChange> {
    // Every field is named, so that a new field of `Frame` can't be forgotten here.
    let Frame {
        turn,
        score,
        phase,
        board,
        snakes,
        entities,
        counters,
        events,
        players,
        answers,
        tempo,
        round,
        ruleset,
        tight_field,
    } = new;
    let mut change = FrameChange { same_turn: old.turn == *turn, ..FrameChange::default() };
    if !change.same_turn {
        predict_turn(&mut old);
    }
    if old.score != *score {
        change.score = Some(*score);
    }
    if old.tempo != *tempo {
        change.tempo = Some((*tempo)?);
    }

    let mut old_board = old.board?;
    let board = board.as_ref()?;
    let old_tiles = take(&mut old_board.tiles);
    if !board.tiles.is_empty() && board.tiles.len() == old_tiles.len() {
        let mut corrections = CorrectionWriter::default();
        corrections.compare(&old_tiles, &board.tiles);
        change.tile_corrections = corrections.finish();
        change.board_revision = Some(board.revision);
        old_board.revision = board.revision;
        old_board.tiles.clone_from(&board.tiles);
    }

    let is_rest_equal = old.turn == *turn
        && old.phase == *phase
        && old_board == *board
        && old.answers == *answers
        && old.round == *round
        && old.ruleset == *ruleset
        && old.tight_field == *tight_field;
    if !is_rest_equal {
        return None;
    }

    let mut numbers = CorrectionWriter::default();
    (change.snake_edits, change.new_snakes) = diff_list(old.snakes, snakes, &mut numbers);
    (change.entity_edits, change.new_entities) = diff_list(old.entities, entities, &mut numbers);
    (change.counter_edits, change.new_counters) = diff_list(old.counters, counters, &mut numbers);
    (change.event_edits, change.new_events) = diff_list(old.events, events, &mut numbers);
    (change.player_edits, change.new_players) = diff_list(old.players, players, &mut numbers);
    change.corrections = numbers.finish();
    Some(change)
}

/// Rebuilds the complete frames of one stream.
#[derive(Debug, Default)]
pub struct Rebuilder {
    /// The stream's last frame, without its tiles.
    frame: Option<Frame>,
    /// The last tiles that the stream has carried.
    tiles: Vec<i32>,
}

impl Rebuilder {
    /// Remembers a complete frame as the base of the next change, and returns it.
    pub fn keep(&mut self, frame: Frame) -> Frame {
        let kept = self.frame.insert(frame.clone());
        if let Some(board) = kept.board.as_mut().filter(|board| !board.tiles.is_empty()) {
            self.tiles = take(&mut board.tiles);
        }
        frame
    }

    /// Returns the frame that a change describes. After an error, every change fails until the
    /// next complete frame.
    pub fn apply(&mut self, change: FrameChange) -> Result<Frame, MalformedChange> {
        let mut frame = self.frame.take().ok_or(MalformedChange)?;
        if !change.same_turn {
            predict_turn(&mut frame);
        }

        let mut numbers = CorrectionReader::new(&change.corrections);
        correct(&mut frame.snakes, &mut numbers);
        correct(&mut frame.entities, &mut numbers);
        correct(&mut frame.counters, &mut numbers);
        correct(&mut frame.players, &mut numbers);
        numbers.finish()?;

        apply_edits(&mut frame.snakes, &change.snake_edits, change.new_snakes)?;
        apply_edits(&mut frame.entities, &change.entity_edits, change.new_entities)?;
        apply_edits(&mut frame.counters, &change.counter_edits, change.new_counters)?;
        apply_edits(&mut frame.events, &change.event_edits, change.new_events)?;
        apply_edits(&mut frame.players, &change.player_edits, change.new_players)?;

        frame.score = change.score.unwrap_or(frame.score);
        frame.tempo = change.tempo.or(frame.tempo);
        if let Some(revision) = change.board_revision {
            let board = frame.board.as_mut().ok_or(MalformedChange)?;
            board.revision = revision;
            board.tiles = take(&mut self.tiles);
            let mut corrections = CorrectionReader::new(&change.tile_corrections);
            corrections.apply(&mut board.tiles);
            corrections.finish()?;
        }
        Ok(self.keep(frame))
    }

    /// Returns the frame of an `AttendResponse`, which has either field or neither.
    pub fn receive(
        &mut self,
        frame: Option<Frame>,
        change: Option<FrameChange>,
    ) -> Result<Option<Frame>, MalformedChange> {
        match frame {
            Some(frame) => Ok(Some(self.keep(frame))),
            None => change.map(|change| self.apply(change)).transpose(),
        }
    }
}

/// The error for a change that doesn't fit the frame before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MalformedChange;

impl fmt::Display for MalformedChange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("A frame change doesn't fit the frame before it.")
    }
}

impl std::error::Error for MalformedChange {}
