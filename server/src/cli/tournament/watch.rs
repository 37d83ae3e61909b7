//! `--watch`: shows each game as text on standard error, and to viewers in the form of a ladder.

use std::{
    fmt::Write as _,
    io::{self, IsTerminal},
    sync::{Arc, OnceLock},
    time::Duration,
};

use snakepit_rules::{Participant, Scene, Setup, draw};
use tokio::time::{Instant, sleep_until};

use super::{say, standings::Standings};
use crate::{
    api::cause_id,
    entrant::Entrant,
    ladder::{Ladder, LadderTable, Live, Standing},
    referee::elo::Elo,
};

/// The longest that a turn is drawn out. It is lively but easy to follow.
const TURN_TIME: Duration = Duration::from_millis(150);
/// The first and the last scene of a game stay for this many turns.
const PAUSE_TURNS: u32 = 8;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub struct Watch {
    pub view: Arc<Ladder>,
    /// The lines that tell where else the games can be watched.
    pub directions: OnceLock<String>,
}

impl Watch {
    pub fn new(setup: &Setup) -> Self {
        let view = Ladder::new(setup.clone(), setup.interval().min(TURN_TIME)).into();
        Self { view, directions: Default::default() }
    }

    /// Waits until `due`, shows a scene of the game with this number, and sets `due` for the next scene.
    pub async fn show_scene(
        &self,
        number: u64,
        roster: &Arc<[Participant]>,
        scene: &Scene,
        due: &mut Instant,
    ) {
        sleep_until(*due).await;
        let is_over = scene.players.iter().all(|player| player.fate.is_some());
        let turns = if scene.turn == 0 || is_over { PAUSE_TURNS } else { 1 };
        *due = Instant::now() + self.view.turn_time * turns;
        let next_at = is_over.then_some(*due);
        self.view.show_live(Live {
            number,
            roster: roster.clone(),
            scene: scene.clone(),
            next_at,
            is_void: false,
        });
        let text = as_text(number, roster, scene);
        say(match self.directions.get().filter(|_| io::stderr().is_terminal()) {
            Some(directions) => format!("{CLEAR_SCREEN}{text}\n{directions}"),
            None => text,
        });
        if is_over {
            sleep_until(*due).await;
        }
    }

    pub fn show_table(&self, entrants: &[Entrant], standings: &Standings, games: u64) {
        let rows = standings.ranking().into_iter().map(|(entrant, elo)| Standing {
            name: entrants[entrant].name.clone(),
            elo: elo.unwrap_or(Elo::UNKNOWN),
            totals: standings.all[entrant].totals.clone(),
            is_online: true,
        });
        self.view.show_table(LadderTable {
            matches: games,
            last_result_id: 0,
            rows: rows.collect(),
        });
    }
}

fn as_text(number: u64, roster: &[Participant], scene: &Scene) -> String {
    let mut text = format!("Game {number}, turn {}\n", scene.turn);
    // Only the games with snakes can be drawn here. The client's `watch --text` draws them all.
    if scene.round.is_none() {
        // A space after each sign makes the cells square.
        text.extend(
            draw(scene)
                .chars()
                .flat_map(|sign| [Some(sign), (sign != '\n').then_some(' ')])
                .flatten(),
        );
        text.push('\n');
    }
    for ((player, participant), letter) in scene.players.iter().zip(roster).zip('A'..) {
        let state = match (&player.fate, player.health) {
            (Some(fate), _) => format!("place {}, {}", player.place, cause_id(fate)),
            (None, Some(health)) => format!("length {}, health {health}", player.length),
            (None, None) => format!("score {}", player.score),
        };
        let _ = writeln!(text, "{letter} {}: {state}", participant.name);
    }
    text
}
