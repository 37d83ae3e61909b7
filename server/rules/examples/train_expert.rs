//! Trains one of the expert's networks on games of the expert against itself, and prints the new
//! weights. It starts from the weights that are built in, so each run is one more generation.
//!
//! `train_expert duel|constrictor|general SAMPLES NODES SEED`

use std::{array, env, error::Error};

use fastrand::Rng;
use snakepit_rules::{
    Game, Input, Mode, Scene, Setup, SetupError,
    Variant::{self, *},
    expert::{CONSTRICTOR, DUEL, FEATURES, Features, GENERAL, HIDDEN, Network, describe, think},
};

/// How much of a position's target comes from the rest of its game, and not from its own search.
const HINDSIGHT: f32 = 0.85;
const MAX_TURNS: u32 = 700;
const EPOCHS: usize = 30;
const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.003;

/// A position's features, and the chance of winning that the network should give them.
type Sample = (Features, f32);

fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(env::args().skip(1));
    let [kind, count, nodes, seed] = &args[..] else {
        return Err("usage: train_expert duel|constrictor|general SAMPLES NODES SEED".into());
    };
    let (network, rules) = match kind.as_str() {
        "duel" => (DUEL.clone(), &[][..]),
        "constrictor" => (CONSTRICTOR.clone(), &[Constrictor, Constrictor, WrappedConstrictor][..]),
        "general" => (GENERAL.clone(), &[Standard, Standard, Wrapped, Royale, Royale][..]),
        _ => return Err("the network is duel, constrictor or general".into()),
    };
    let mut trainer = Trainer {
        network,
        nodes: nodes.parse()?,
        rng: Rng::with_seed(seed.parse()?),
        samples: Vec::new(),
    };
    while trainer.samples.len() < count.parse()? {
        let game = new_game(rules, &mut trainer.rng)?;
        trainer.play(game);
    }
    trainer.fit();
    println!("[");
    trainer.network.0.iter().for_each(|row| println!("{row:.3?},"));
    println!("]");
    Ok(())
}

/// Starts a game under one of these rules with a random size and number of seats. Without rules to
/// choose from, it starts a standard duel.
fn new_game(rules: &[Variant], rng: &mut Rng) -> Result<Box<dyn Game>, SetupError> {
    let mut setup = Setup { seed: rng.u64(..), seats: 2, ..Setup::new(Mode::find("league")?) };
    if let Some(variant) = rng.choice(rules) {
        let size = ["7", "7", "11", "11", "11", "11", "11", "11", "11", "19"][rng.usize(..10)];
        setup.seats = [2, 2, 3, 4, 4, 4, 4, 8][rng.usize(..8)];
        setup.options.insert("rules".into(), variant.id().into());
        setup.options.insert("size".into(), size.into());
    }
    setup.create()
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Returns a random move for each seat that hits no wall and no body.
fn random_moves(scene: &Scene, rng: &mut Rng) -> Vec<Input> {
    let is_free =
        |cell| scene.snakes.iter().all(|own| !own.cells[..own.cells.len() - 1].contains(&cell));
    let mut moves = vec![Input::NONE; scene.players.len()];
    for snake in &scene.snakes {
        let steps = scene.board.grid.neighbours(snake.cells[0]).filter(|&(_, cell)| is_free(cell));
        moves[usize::from(snake.seat)] =
            rng.choice(Vec::from_iter(steps)).map(|(way, _)| way).into();
    }
    moves
}

struct Trainer {
    network: Network,
    nodes: u32,
    rng: Rng,
    samples: Vec<Sample>,
}

impl Trainer {
    /// Returns each seat's move and its chance of winning.
    fn search(&self, scene: &Scene) -> (Vec<Input>, Vec<f32>) {
        let seats = 0..scene.players.len() as u8;
        let thoughts =
            Vec::from_iter(seats.map(|seat| think(scene, seat, &self.network, self.nodes)));
        // Each search assumes the worst, so the chances are corrected to add up to 1.
        let sum: f32 = thoughts.iter().flatten().map(|thought| chance(thought.log_odds)).sum();
        let missing = (1.0 - sum).max(0.0) / scene.snakes.len() as f32;
        let results = thoughts.into_iter().map(|thought| match thought {
            Some(thought) => {
                (thought.way.into(), chance(thought.log_odds) / sum.max(1.0) + missing)
            }
            None => (Input::NONE, 0.0),
        });
        results.unzip()
    }

    fn add(&mut self, scene: &Scene, chances: &[f32]) {
        let sample = |(seat, &chance)| Some((describe(scene, seat)?, chance));
        self.samples.extend((0..).zip(chances).filter_map(sample));
    }

    /// Plays a game, and adds its positions to the samples (temporal difference learning).
    fn play(&mut self, mut game: Box<dyn Game>) {
        let mut history = Vec::new();
        while !game.is_over() && game.turn() < MAX_TURNS {
            // A search mostly meets positions that good play never reaches, so those are learnt too.
            if self.rng.bool() {
                let mut detour = game.boxed_clone();
                for _ in 0..self.rng.u32(1..7) {
                    detour.step(&random_moves(&detour.scene(), &mut self.rng));
                }
                if !detour.is_over() {
                    let scene = detour.scene();
                    self.add(&scene, &self.search(&scene).1);
                }
            }
            let scene = game.scene();
            let (moves, chances) = self.search(&scene);
            history.push((scene, chances));
            game.step(&moves);
        }
        let firsts =
            Vec::from_iter(game.scene().players.iter().map(|own| f32::from(own.place <= 1)));
        let mut targets = Vec::from_iter(firsts.iter().map(|own| own / firsts.iter().sum::<f32>()));
        for (scene, chances) in history.iter().rev() {
            for (target, chance) in targets.iter_mut().zip(chances) {
                *target = HINDSIGHT * *target + (1.0 - HINDSIGHT) * chance;
            }
            self.add(scene, &targets);
        }
    }

    /// Lowers the cross-entropy on the samples with the Adam optimiser.
    fn fit(&mut self) {
        let mut moments = [(0.0, 0.0); HIDDEN * (FEATURES + 2)];
        let steps = EPOCHS * self.samples.len() / BATCH;
        for step in 0..steps {
            let gradient = self.gradient();
            let warm_up = (step as f32 / 200.0).min(1.0);
            let rate = LEARNING_RATE * warm_up * (1.0 - step as f32 / steps as f32);
            let weights = self.network.0.as_flattened_mut().iter_mut();
            for ((weight, slope), (mean, square)) in
                weights.zip(gradient.as_flattened()).zip(&mut moments)
            {
                // The tiny constant keeps the numbers from becoming subnormal, which is slow.
                *mean = 0.9 * *mean + 0.1 * slope + 1e-12;
                *square = 0.995 * *square + 0.005 * slope * slope + 1e-12;
                *weight -= rate * (*mean / (f32::sqrt(*square) + 1e-4) + WEIGHT_DECAY * *weight);
            }
        }
    }

    /// Returns the gradient of the weights on a random batch of samples.
    fn gradient(&mut self) -> [[f32; HIDDEN]; FEATURES + 2] {
        let mut gradient = [[0.0; HIDDEN]; FEATURES + 2];
        let outputs = self.network.0[FEATURES + 1];
        for _ in 0..BATCH {
            let (features, target) = &self.samples[self.rng.usize(..self.samples.len())];
            let hidden = self.network.hidden(features);
            let error = chance(self.network.output(&hidden)) - target;
            let blame: [f32; HIDDEN] =
                array::from_fn(|unit| if hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
            for (input, row) in features.iter().chain([&1.0]).zip(&mut gradient) {
                row.iter_mut().zip(blame).for_each(|(slope, blame)| *slope += input * blame);
            }
            let last_row = gradient[FEATURES + 1].iter_mut();
            last_row.zip(hidden).for_each(|(slope, activation)| *slope += error * activation);
        }
        gradient
    }
}
