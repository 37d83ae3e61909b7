//! A far server feels like a near one. All of this runs on the clients' clock, through a delayed link.

mod arena;
mod bomber;
mod convergence;
mod simulated_room;
mod solo;

use std::time::Duration;

use eframe::egui::{Key, Pos2, Vec2};
use snakepit_client::Drawn;
use snakepit_proto::v1::{Direction, Frame};

use crate::{clock, link::Distance, player::Player};

/// Clockwise from up, as the protocol numbers them from 1.
const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
const STEPS: [Vec2; 4] = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
const LOOPBACK: Distance = Distance { round_trip_ms: 0, jitter_ms: 0, stall_one_in: 0, seed: 1 };
const FAR: [Distance; 3] = [far(80), far(150), far(250)];
/// The time between two pictures.
const PICTURE: Duration = Duration::from_millis(16);

const fn far(round_trip_ms: u64) -> Distance {
    Distance { round_trip_ms, jitter_ms: 20, stall_one_in: 0, seed: round_trip_ms }
}

/// An index into `ARROWS`.
fn way_of(direction: Direction) -> usize {
    direction as usize - 1
}

fn centre(frame: &Frame, cell: u32) -> Pos2 {
    let width = frame.board.as_ref().unwrap().width;
    Pos2::new((cell % width) as f32 + 0.5, (cell / width) as f32 + 0.5)
}

/// The cells at which seat 0's snake turned in these frames, each with the way that it took.
fn corners(frames: &[Frame]) -> Vec<(Pos2, usize)> {
    let corner = |pair: &[Frame]| {
        let [before, after] = [0, 1].map(|index| &pair[index].snakes[0]);
        let cell = centre(&pair[0], before.cells[0]).floor();
        (before.heading != after.heading).then(|| (cell, way_of(after.heading())))
    };
    frames.windows(2).filter_map(corner).collect()
}

impl Player {
    fn drawn(&self) -> Drawn {
        Drawn::last(&self.window.ctx).expect("a field was painted")
    }

    fn own_place(&self) -> Pos2 {
        self.drawn().places[0].expect("the player is on the field")
    }

    fn waits_for_a_field(&mut self) {
        self.until("a field", |player| Drawn::last(&player.window.ctx));
    }

    /// Lets `time` pass with a picture at each `PICTURE`, and shows each picture to `look`.
    /// What is left of the time passes after the last picture.
    fn watches(&mut self, time: Duration, mut look: impl FnMut(&Self)) {
        let end = clock::now() + time;
        while clock::now() + PICTURE <= end {
            clock::advance(PICTURE);
            self.paints();
            look(self);
        }
        clock::advance(end.saturating_duration_since(clock::now()));
    }

    fn taps(&mut self, key: Key) {
        self.window.key_press(key);
        self.paints();
    }

    fn holds(&mut self, key: Key, down: bool) {
        if down {
            self.window.key_down(key)
        } else {
            self.window.key_up(key)
        }
        self.paints();
    }
}
