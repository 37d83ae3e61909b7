//! The drawing, with what can be undone and what is saved.

use std::collections::VecDeque;

use super::drawing::Drawing;

const UNDO_STEPS: usize = 200;

/// Changes to one setting that follow each other are undone together.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Stroke,
    Title,
    Size,
    Mission,
}

pub struct Work {
    drawing: Drawing,
    before: VecDeque<Drawing>,
    undone: Vec<Drawing>,
    last_change: Change,
    /// As it was begun, opened or last saved. `None` if it is a draft from an earlier time.
    saved: Option<Drawing>,
}

impl Work {
    pub fn new(drawing: Drawing) -> Self {
        Self { saved: Some(drawing.clone()), ..Self::unsaved(drawing) }
    }

    pub fn unsaved(drawing: Drawing) -> Self {
        let (before, undone) = Default::default();
        Self { drawing, before, undone, last_change: Change::Stroke, saved: None }
    }

    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.drawing)
    }

    pub fn note_saved(&mut self, drawing: Drawing) {
        self.saved = Some(drawing);
    }

    pub fn change(&mut self, change: Change, drawing: Drawing) {
        if drawing == self.drawing {
            return;
        }
        let earlier = std::mem::replace(&mut self.drawing, drawing);
        if std::mem::replace(&mut self.last_change, change) != change || change == Change::Stroke {
            self.before.push_back(earlier);
        }
        if self.before.len() > UNDO_STEPS {
            self.before.pop_front();
        }
        self.undone.clear();
    }

    /// On the way from 21 to 30 a typed size is 3, which must cut nothing off for good.
    pub fn resize(&mut self, size: [u32; 2]) {
        let original = self.before.back().filter(|_| self.last_change == Change::Size);
        self.change(Change::Size, original.unwrap_or(&self.drawing).resized(size));
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.before.pop_back() {
            self.undone.push(std::mem::replace(&mut self.drawing, earlier));
        }
        self.last_change = Change::Stroke;
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.before.push_back(std::mem::replace(&mut self.drawing, later));
        }
        self.last_change = Change::Stroke;
    }
}
