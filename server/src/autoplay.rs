//! The built-in players: for empty seats, demos and `simulate`.

use snakepit_rules::{
    Bot, Input, Intervention, Match, Mode, Participant, Scene, Seat, Setup, SetupError, Strength,
};

/// A player that goes round in circles must not make a demo endless.
const TURN_LIMIT: u32 = 200_000;

/// The built-in players of one match, by seat.
#[derive(Default)]
pub struct Bots(Vec<(Seat, Box<dyn Bot>)>);

impl Bots {
    pub fn seat(&mut self, mode: &Mode, seed: u64, seat: Seat, strength: Strength) {
        self.0.push((seat, (mode.bot)(strength, seed.wrapping_add(seat.into()))));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One input for each seat of the scene: none for people, and for those who are out.
    pub fn choose(&mut self, scene: &Scene) -> Vec<Input> {
        let mut inputs = vec![Input::NONE; scene.players.len()];
        for (seat, bot) in &mut self.0 {
            if scene.players[usize::from(*seat)].fate.is_none() {
                inputs[usize::from(*seat)] = bot.choose(scene, *seat);
            }
        }
        inputs
    }
}

pub fn participant(seat: usize) -> Participant {
    Participant { name: format!("Bot_{seat}"), bot: true }
}

/// A person who has won may play on for length; a bot makes way.
pub fn retire_winning_bots(played: &mut Match, roster: &[Participant]) {
    for (participant, seat) in roster.iter().zip(0..) {
        if participant.bot && played.game().player(seat).place == 1 {
            played.intervene(Intervention::Finish(seat));
        }
    }
}

/// Plays a match of bots to its end. The last strength holds for all further seats.
pub fn play(setup: &Setup, strengths: &[Strength]) -> Result<Match, SetupError> {
    let roster: Vec<_> = (0..setup.seats.into()).map(participant).collect();
    let mut played = Match::start(setup, &roster)?;
    played.limit_turns(TURN_LIMIT);
    let mut bots = Bots::default();
    for seat in 0..setup.seats {
        let strength = strengths.get(usize::from(seat)).or(strengths.last());
        bots.seat(played.mode(), setup.seed, seat, strength.copied().unwrap_or(Strength::Hard));
    }
    while !played.game().is_over() {
        let inputs = bots.choose(&played.game().scene());
        if !played.step(|seat| inputs[usize::from(seat)]) {
            played.intervene(Intervention::TurnLimit);
        }
        retire_winning_bots(&mut played, &roster);
    }
    Ok(played)
}
