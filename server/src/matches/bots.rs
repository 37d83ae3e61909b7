//! The built-in bots, which fill empty seats and play demos and `simulate`.

use std::time::{Duration, Instant};

use snakepit_rules::{
    Bot, Input, Intervention, Match, Mode, Participant, Scene, Seat, Setup, SetupError, Strength,
};

/// A bot's name begins with the letter of its seat.
const NAMES: &str = "Adder Boa Cobra Diamondback Eyelash Fang Garter Hognose Indigo Jararaca Krait \
    Lancehead Mamba Noodle Ouroboros Python Quickfang Rattler Sidewinder Taipan Urutu Viper \
    Whipsnake Xenodon Yellowbelly Zigzag";

/// The built-in bots of one match, each with its seat.
pub struct Bots(Vec<(Seat, Box<dyn Bot>)>);

impl Bots {
    pub fn new(mode: &Mode, seed: u64, seats: impl Iterator<Item = (Seat, Strength)>) -> Self {
        let bot = |(seat, strength): (Seat, _)| {
            (seat, (mode.bot)(strength, seed.wrapping_add(seat.into())))
        };
        Self(seats.map(bot).collect())
    }

    /// Returns an input for each seat. It is `Input::NONE` for people and for eliminated bots.
    pub fn choose(&mut self, scene: &Scene) -> Vec<Input> {
        let mut inputs = vec![Input::NONE; scene.players.len()];
        self.moves(scene).for_each(|chosen| inputs[usize::from(chosen.seat)] = chosen.input);
        inputs
    }

    /// Asks each bot that has not been eliminated for its move.
    pub fn moves(&mut self, scene: &Scene) -> impl Iterator<Item = BotMove> {
        let is_playing = |seat: Seat| scene.players[usize::from(seat)].fate.is_none();
        self.0.iter_mut().filter(move |(seat, _)| is_playing(*seat)).map(|(seat, bot)| {
            let began = Instant::now();
            let input = bot.choose(scene, *seat);
            BotMove { seat: *seat, input, thinking_time: began.elapsed() }
        })
    }
}

pub struct BotMove {
    pub seat: Seat,
    pub input: Input,
    pub thinking_time: Duration,
}

pub fn participant(seat: usize) -> Participant {
    let name = NAMES.split(' ').cycle().nth(seat).unwrap_or_default();
    Participant { name: name.into(), bot: true }
}

/// Ends the game of each bot that has won. Only a person may play on after winning.
pub fn retire_winners(played: &mut Match, roster: &[Participant]) {
    for (participant, seat) in roster.iter().zip(0..) {
        if participant.bot && played.game().has_won(seat) {
            played.intervene(Intervention::Finish(seat));
        }
    }
}

/// Plays a match among bots to its end, or until `keep_going` returns false. `strengths` is indexed
/// by seat, and its last entry applies to all further seats.
pub fn play(
    setup: &Setup,
    strengths: &[Strength],
    mut keep_going: impl FnMut() -> bool,
) -> Result<Match, SetupError> {
    let roster: Vec<_> = (0..setup.seats.into()).map(participant).collect();
    let mut played = Match::start(setup, &roster)?;
    let strength = |seat: Seat| {
        strengths.get(usize::from(seat)).or(strengths.last()).copied().unwrap_or(Strength::Hard)
    };
    let seats = (0..setup.seats).map(|seat| (seat, strength(seat)));
    let mut bots = Bots::new(played.mode(), setup.seed, seats);
    while !played.game().is_over() {
        let inputs = bots.choose(&played.game().scene());
        if !played.step(|seat| inputs[usize::from(seat)]) || !keep_going() {
            played.intervene(Intervention::TurnLimit);
        }
        retire_winners(&mut played, &roster);
    }
    Ok(played)
}
