//! The expert's review of a loss: the last turn at which a snake could have escaped.

use std::collections::BTreeMap;

use eframe::egui::{Key, Label, RichText};

use crate::{
    connection::{
        Failure, ReplayBuffer, Server,
        model::{Direction, Escape, Frame, LossReview, Seat},
    },
    input,
    platform::Pending,
    ui::{prelude::*, seat_name},
};

/// The reviews that have been asked for, by seat.
#[derive(Default)]
pub struct Reviews(BTreeMap<u32, Review>);

enum Review {
    Searching(Pending<Result<Option<LossReview>, Failure>>),
    /// It holds `None` if the seat did not lose.
    Done(Option<LossReview>),
    Failed(Failure),
}

impl Reviews {
    /// Returns the last chance of a seat, once its review has arrived.
    pub fn escape(&self, seat: u32) -> Option<Escape> {
        match self.0.get(&seat)? {
            Review::Done(review) => review.as_ref()?.escape,
            _ => None,
        }
    }

    /// Asks for a seat's review unless that has been done, and takes in the answer.
    pub fn fetch(&mut self, seat: u32, buffer: &ReplayBuffer, server: &Server) {
        let ask = || Review::Searching(Pending::of(server.platform(), buffer.review(seat)));
        let review = self.0.entry(seat).or_insert_with(ask);
        if let Review::Searching(search) = review
            && let Some(answer) = search.take()
        {
            *review = answer.map_or_else(Review::Failed, Review::Done);
        }
    }

    /// Shows a seat's review. Returns the turn of its last chance if the viewer wants to go there.
    pub fn show(&self, ui: &mut Ui, seat: u32, seats: &[Seat], frame: &Frame) -> Option<u32> {
        let name = seat_name(seats, seat);
        let escape = match self.0.get(&seat)? {
            Review::Searching(_) | Review::Done(None) => return None,
            Review::Failed(cause) => return note(ui, tr!("review-failed", cause)),
            Review::Done(Some(LossReview { escape: None, .. })) => {
                return note(ui, tr!("review-no-chance", name));
            }
            Review::Done(Some(LossReview { escape: Some(escape), .. })) => escape,
        };
        let turn = escape.turn;
        let go = button(tr!("review-last-chance", turn), turn).selected(frame.turn == turn);
        let pressed = go.show_wide(ui, ui.available_width());
        if frame.turn == turn {
            let (played, better) = (way(escape.played()), way(escape.better()));
            note(
                ui,
                match escape.is_guess {
                    true => tr!("review-guess", name, played, better),
                    false => tr!("review-escape", name, played, better),
                },
            );
        }
        pressed.or(input::take_key(ui.ctx(), Key::L).then_some(turn))
    }
}

fn note(ui: &mut Ui, text: String) -> Option<u32> {
    ui.add(Label::new(RichText::new(text).size(font::NOTE)).wrap());
    None
}

fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Up | Direction::Unspecified => tr!("review-up"),
        Direction::Right => tr!("review-right"),
        Direction::Down => tr!("review-down"),
        Direction::Left => tr!("review-left"),
    }
}
