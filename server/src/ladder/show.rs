//! Shows a match to the viewers at a pace that they can follow. The scenes come through a queue, so
//! the match's bots can go on to other matches long before the show ends.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Participant, Scene};
use tokio::{
    sync::mpsc::Receiver,
    time::{Instant, sleep},
};

use super::{Ladder, Live, game::Record};

/// How many scenes may wait to be shown. A match that gets further ahead waits for its show.
pub const QUEUED_SCENES: usize = 1024;
/// The first scene is shown for this many turn lengths, so that viewers can find the players.
const OPENING_TURNS: u32 = 6;
/// The last scene is shown for at least this long, unless the ladder's period is shorter.
const REST: Duration = Duration::from_secs(4);

pub enum Cue {
    Scene(Scene),
    /// The last scene. A void match has no record.
    End {
        scene: Scene,
        record: Option<Box<Record>>,
    },
}

pub struct Show {
    pub ladder: Arc<Ladder>,
    pub number: u64,
    pub roster: Arc<[Participant]>,
    /// The shortest time from the start of this show to the start of the next.
    pub period: Duration,
}

pub struct ShowEnd {
    pub next_at: Instant,
    /// The match, if it counts. It is rated only now, so that the table does not give its end away.
    pub record: Option<Box<Record>>,
}

impl Show {
    pub async fn run(self, mut cues: Receiver<Cue>) -> ShowEnd {
        let Self { ladder, number, roster, period } = self;
        let show = |scene, next_at, is_void| {
            ladder.show_live(Live { number, roster: roster.clone(), scene, next_at, is_void });
        };
        let began = Instant::now();
        let mut stays = ladder.turn_time * OPENING_TURNS;
        while let Some(cue) = cues.recv().await {
            match cue {
                Cue::Scene(scene) => {
                    show(scene, None, false);
                    sleep(std::mem::replace(&mut stays, ladder.turn_time)).await;
                }
                Cue::End { scene, record } => {
                    let rested = Instant::now() + REST.min(period);
                    let next_at =
                        if record.is_some() { rested.max(began + period) } else { rested };
                    show(scene, Some(next_at), record.is_none());
                    return ShowEnd { next_at, record };
                }
            }
        }
        ShowEnd { next_at: Instant::now(), record: None }
    }
}
