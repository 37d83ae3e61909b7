mod courses;
mod gates;
mod items;
mod missions;

use std::time::Duration;

use super::{
    Stages,
    items::Items,
    map::Map,
    mission::{Action, Mission},
};
use crate::{Cause, Cell, Entity, EntityKind, Game, Setup, sketch};

const SLOW: Duration = Duration::from_millis(500);
const ENDLESS: Mission = Mission { length: 99, growth: 99, poison: 99, gates: 99 };

/// A running stage that has only the drawn items: those that appear at random are taken away.
struct Drawn {
    game: Stages,
    last_drawn_id: u32,
}

impl Drawn {
    fn new(drawing: &str) -> Self {
        Self::course(&[(drawing, ENDLESS)])
    }

    fn course(stages: &[(&str, Mission)]) -> Self {
        let maps = stages.iter().map(|&(drawing, mission)| Map::drawn(drawing, mission));
        let mut game = Stages::new(maps.collect(), 0..stages.len(), 0, SLOW);
        let Stages { solo, stage, .. } = &mut game;
        solo.waiting = false;
        stage.items = Items::new(99);
        let mut gates = Vec::new();
        for Entity { kind, cell, .. } in sketch::scene(stages[0].0).entities {
            match kind {
                EntityKind::Growth => stage.items.put(Action::Growth, cell, solo),
                EntityKind::Poison => stage.items.put(Action::Poison, cell, solo),
                _ => gates.push(cell),
            }
        }
        if let Ok(pair) = gates.try_into() {
            stage.gates.open(pair, solo);
        }
        Self { last_drawn_id: solo.new_id(), game }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_inclusive(|_| true) {
            sketch::press(&mut self.game, key);
            for entity in
                self.game.scene().entities.iter().filter(|entity| entity.id > self.last_drawn_id)
            {
                self.game.stage.items.take(entity.cell);
            }
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, drawing: &str) -> &mut Self {
        sketch::assert_shows(&self.game.scene(), drawing);
        self
    }

    fn cause(&self) -> Option<Cause> {
        self.game.player(0).fate.map(|fate| fate.cause)
    }

    fn gates(&self) -> Vec<Cell> {
        let entities = self.game.scene().entities.into_iter();
        entities
            .filter(|entity| entity.kind == EntityKind::Gate)
            .map(|entity| entity.cell)
            .collect()
    }

    /// B, G, P and g, each with whether it is ticked.
    fn board(&self) -> Vec<(i32, bool)> {
        self.game.scene().counters.iter().map(|counter| (counter.value, counter.met)).collect()
    }
}

fn built_in(seed: u64, speed: &str) -> Box<dyn Game> {
    let options = [("speed".into(), speed.into())].into();
    Setup { seed, options, ..Setup::new(&super::MODE) }.create().unwrap()
}
