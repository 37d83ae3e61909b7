//! The record that a race is run against.

use std::sync::Arc;

use snakepit_proto::v1;
use snakepit_rules::{Playback, Recording, Setup};
use tonic::Status;

use crate::{replays, store::Store, wire};

pub struct Ghost(Playback);

impl Ghost {
    /// The ghost of a result, standing at a turn, and the setup that it played.
    pub async fn summon(store: &Store, result_id: i64, turn: u32) -> Result<(Self, Setup), Status> {
        let (bytes, _) = replays::public_recording(store, result_id).await?;
        replays::off_thread(move || {
            let recording = Arc::new(Recording::parse(bytes).map_err(replays::lost)?);
            let mode = recording.setup.check().map_err(crate::rulebook::invalid)?;
            if !mode.can_race {
                let message = format!("A record of {} can't be raced.", mode.title);
                return Err(Status::invalid_argument(message));
            }
            let mut ghost = Self(Playback::new(recording.clone()).map_err(replays::lost)?);
            ghost.catch_up(turn);
            Ok((ghost, recording.setup.clone()))
        })
        .await
    }

    fn catch_up(&mut self, turn: u32) {
        while self.0.game().turn() < turn && self.0.advance() == Ok(true) {}
    }

    /// Adds the record's snake, while it lasts, and the player's lead over it.
    pub fn haunt(&mut self, frame: &mut v1::Frame) {
        self.catch_up(frame.turn);
        let record = self.0.game();
        if record.turn() == frame.turn {
            let snakes = record.scene().snakes.into_iter().map(wire::snake);
            frame.snakes.extend(snakes.map(|snake| v1::Snake { ghost: true, ..snake }));
        }
        frame.counters.push(v1::Counter {
            id: "lead".into(),
            label: "Lead".into(),
            value: frame.score.wrapping_sub(record.player(0).score) as i32,
            style: v1::CounterStyle::Difference.into(),
            ..v1::Counter::default()
        });
    }
}
