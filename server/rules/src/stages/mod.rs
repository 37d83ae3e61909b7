//! Stages: a series of maps, each with a mission that involves growth, poison and gates.

mod bot;
mod built_in;
mod course;
mod gates;
mod goals;
mod items;
mod map;
mod mission;
mod mode;
#[cfg(test)]
mod tests;

use std::{ops::Range, sync::Arc, time::Duration};

pub use course::{Course, MAIN_COURSE};
pub(crate) use goals::stage_id;
pub use map::{
    Drawing, Inspection, MAX_MAP_BYTES, MapError, Sign, clean_map, inspect_map, is_mostly_a_map,
    looks_like_a_map,
};
pub use mission::Mission;
pub(crate) use mode::MODE;

use self::{
    gates::Gates,
    goals::Burst,
    items::Items,
    map::Map,
    mission::{Action, MissionProgress},
};
use crate::{
    Award, Cause, Direction, EventKind, Feat, Game, Input, Player, Scene, Seat, awards::Clear,
    badges::Feats, rng::Rng, snake::Move, solo::Solo,
};

const START_LENGTH: u32 = 5;
const SHORTEST: u32 = 3;
const ITEM_TIME: Duration = Duration::from_secs(5);
const GATE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
struct Stages {
    solo: Solo,
    course: Arc<[Map]>,
    seed: u64,
    interval: Duration,
    stage: StageState,
    /// The exclusive end of the range of stage indices to play.
    end: usize,
    /// How many turns each cleared stage took.
    splits: Vec<u32>,
    stars: Vec<Award>,
    feats: Feats,
}

/// The state that is reset for each map.
#[derive(Clone)]
struct StageState {
    index: usize,
    began: u32,
    rng: Rng,
    items: Items,
    gates: Gates,
    progress: MissionProgress,
    turns_made: u32,
    was_shortest: bool,
    gate_burst: Burst,
    item_burst: Burst,
}

impl StageState {
    fn new(index: usize, map: &Map, solo: &Solo, seed: u64, interval: Duration) -> Self {
        let turns =
            |time: Duration| ((time + interval / 2).as_millis() / interval.as_millis()) as u32;
        Self {
            index,
            began: solo.turn,
            rng: Rng::new(seed, index as u64),
            items: Items::new(turns(ITEM_TIME)),
            gates: Gates::new(turns(GATE_TIME)),
            progress: MissionProgress::new(map.mission, solo.snake.length()),
            turns_made: 0,
            was_shortest: false,
            gate_burst: Burst::GATES,
            item_burst: Burst::ITEMS,
        }
    }
}

/// Returns the bonus for clearing a stage. Fewer turns earn more, and the bonus is never 0.
fn clearing_points(turns: u32) -> u32 {
    200 + 200_000 / (100 + turns)
}

impl Stages {
    /// Creates a game of the maps whose indices are in `played`. The range must not be empty.
    fn new(course: Arc<[Map]>, played: Range<usize>, seed: u64, interval: Duration) -> Self {
        let map = &course[played.start];
        let end = played.end;
        let mut board = map.board.clone();
        if played.len() == 1 {
            Arc::make_mut(&mut board).stage.iter_mut().for_each(|stage| stage.is_only = true);
        }
        let solo = Solo::new(board, map.start.clone());
        let stage = StageState::new(played.start, map, &solo, seed, interval);
        let mut game = Self {
            solo,
            course,
            seed,
            interval,
            stage,
            end,
            splits: Vec::new(),
            stars: Vec::new(),
            feats: Feats::default(),
        };
        game.refresh();
        game
    }

    /// Moves the snake, through a gate if there is one ahead. Returns whether the snake survived.
    fn advance(&mut self) -> bool {
        let Self { solo, stage, .. } = self;
        let ahead = solo.board.grid.neighbour(solo.snake.head(), solo.snake.heading);
        let far_gate = ahead.and_then(|cell| stage.gates.partner(cell));
        let exit = far_gate.and_then(|gate| gates::exit(&solo.board, gate, solo.snake.heading));
        let to = exit.map(|(cell, _)| cell).or(ahead);
        if !solo.advance(Move::to(to, |cell| stage.items.at(cell) == Some(Action::Growth))) {
            return false;
        }
        stage.gates.track(exit.is_some());
        if let Some((_, heading)) = exit {
            solo.snake.heading = heading;
            stage.progress.count(Action::Gate, solo);
            stage.gate_burst.note(solo.turn, &mut self.feats);
        }
        true
    }

    fn eat(&mut self) {
        let Self { solo, stage, .. } = self;
        let Some(item) = stage.items.take(solo.snake.head()) else { return };
        if item == Action::Poison {
            solo.snake.shrink(&mut solo.occupancy);
        }
        stage.progress.count(item, solo);
        stage.was_shortest |= solo.snake.length() == SHORTEST;
        stage.item_burst.note(solo.turn, &mut self.feats);
    }

    /// Notes the stars and feats of the stage that has just been cleared.
    fn reward_clear(&mut self) {
        let Self { solo, stage, .. } = self;
        self.stars.extend(self.course[stage.index].goals.earned(Clear {
            time: self.interval * (solo.turn - stage.began),
            turns_made: stage.turns_made,
            length: solo.snake.length(),
            spare_poison: stage.progress.spare(Action::Poison),
            spare_gates: stage.progress.spare(Action::Gate),
            ..Clear::default()
        }));
        if stage.was_shortest {
            self.feats.count(Feat::ClearsAfterShortest);
        }
        if self.course.len() > 1 && self.splits.len() + 1 == self.course.len() {
            self.feats.count(Feat::CoursesCleared);
        }
    }

    fn clear_stage(&mut self) {
        let Self { solo, stage, .. } = self;
        let points = clearing_points(solo.turn - stage.began);
        self.splits.push(solo.turn - stage.began);
        let next = self.course[..self.end].get(stage.index + 1);
        if let Some(map) = next {
            solo.move_to(map.board.clone(), map.start.clone());
            *stage = StageState::new(stage.index + 1, map, solo, self.seed, self.interval);
        }
        solo.note(EventKind::StageCleared, solo.snake.head(), points);
        if next.is_none() {
            solo.win(Cause::ClearedStages);
        }
    }

    /// Replaces expired items, and opens or moves the gates.
    fn refresh(&mut self) {
        let Self { solo, stage, .. } = self;
        stage.items.refresh(solo, &mut stage.rng);
        if stage.progress.longest() >= gates::OPEN_FROM_LENGTH {
            let region = self.course[stage.index].regions.around(solo.snake.head());
            stage.gates.refresh(&region.gate_sites, solo, &mut stage.rng);
        }
    }

    fn reverses(&self, key: Option<Direction>) -> bool {
        key == Some(self.solo.snake.heading.opposite())
    }
}

impl Game for Stages {
    fn step(&mut self, inputs: &[Input]) {
        let key = inputs.first().and_then(|input| input.direction());
        if self.is_over() || self.solo.waiting && (key.is_none() || self.reverses(key)) {
            return;
        }
        self.solo.waiting = false;
        self.solo.turn += 1;
        if self.reverses(key) {
            return self.solo.die(Cause::Reversed);
        }
        self.stage.turns_made += u32::from(key.is_some_and(|key| key != self.solo.snake.heading));
        self.solo.snake.steer(key);
        if !self.advance() {
            return;
        }
        self.eat();
        if self.solo.snake.length() < SHORTEST {
            return self.solo.die(Cause::TooShort);
        }
        if self.stage.progress.is_complete() {
            self.reward_clear();
            self.clear_stage();
        }
        if !self.is_over() {
            self.refresh();
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        self.solo.end(seat, cause);
    }

    fn turn(&self) -> u32 {
        self.solo.turn
    }

    fn splits(&self) -> &[u32] {
        &self.splits
    }

    fn stars(&self) -> Vec<Award> {
        self.stars.clone()
    }

    /// A map that anybody has drawn could give a feat away, so only built-in maps count.
    fn feat(&self, _: Seat, feat: Feat) -> u32 {
        if self.course.iter().all(goals::is_built_in) { self.feats.get(feat) } else { 0 }
    }

    fn is_over(&self) -> bool {
        self.solo.fate.is_some()
    }

    fn player(&self, seat: Seat) -> Player {
        self.solo.player(seat)
    }

    fn scene(&self) -> Scene {
        let Self { solo, stage, .. } = self;
        let entities = stage.items.entities(solo.turn).chain(stage.gates.entities(solo));
        solo.scene(entities.collect(), stage.progress.counters(solo.snake.length()))
    }

    fn checksum(&self) -> u64 {
        let StageState { index, began, rng, items, gates, progress, .. } = &self.stage;
        let mut checksum = self.solo.checksum();
        items.add_to(&mut checksum);
        gates.add_to(&mut checksum);
        progress.add_to(&mut checksum);
        checksum.add(self.seed).add(*index as u64).add(*began).add(rng.position()).finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
