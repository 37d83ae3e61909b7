//! A match of Versus: runs the rounds, awards points and ranks the players.

use super::{
    field::{MatchState, RoundField},
    layout, powers,
    spiral::{FIRST_WALL, LAST_WALL},
    view,
};
use crate::{
    Cause, EventKind, Fate, Feat, Game, Input, Phase, Player, Round, RoundPhase, Scene, Seat,
    badges::Feats, checksum::Checksum, position::TICKS_PER_SECOND,
};

const MAX_ROUNDS: u32 = 9;
/// `BREAK` is how many ticks the scoreboard is shown after a round. `READY` is how many ticks the
/// next map is shown before the fight begins.
pub const BREAK: u32 = 4 * TICKS_PER_SECOND;
pub const READY: u32 = 2 * TICKS_PER_SECOND;
pub const LAST_TURN: u32 = MAX_ROUNDS * (READY + LAST_WALL + BREAK);

const ROUND_POINTS: u32 = 100;
const KILL_POINTS: u32 = 50;
/// The penalty for blowing up oneself or a team-mate.
const FRIENDLY_FIRE_PENALTY: u32 = 50;

#[derive(Clone, Debug)]
pub struct Versus {
    pub field: RoundField,
    pub state: MatchState,
    pub round: Round,
    /// The status of each seat. A player's `length` holds the number of rounds won.
    pub players: Vec<Player>,
    feats: Vec<Feats>,
    /// Whether each seat was without a win when a rival needed only one more.
    was_far_behind: Vec<bool>,
}

impl Versus {
    pub fn new(seats: u8, wins_needed: u32, in_teams: bool, seed: u64) -> Self {
        let team = |seat| if in_teams { 1 + u8::from(seat >= seats.div_ceil(2)) } else { 0 };
        let teams: Vec<u8> = (0..seats).map(team).collect();
        let mut state = MatchState::new(seed);
        Self {
            field: RoundField::new(layout::generate(&teams, &mut state.rng), &mut state),
            state,
            // The first round has no ready phase, because the room shows its own countdown.
            round: Round {
                number: 1,
                wins_needed,
                phase: RoundPhase::Fight,
                since_turn: 0,
                winners: Vec::new(),
            },
            players: teams.into_iter().map(|team| Player { team, ..Player::default() }).collect(),
            feats: vec![Feats::default(); seats.into()],
            was_far_behind: vec![false; seats.into()],
        }
    }

    /// Returns the seats that have not left the match.
    fn present(&self) -> impl Iterator<Item = Seat> {
        (0..).zip(&self.players).filter(|(_, player)| player.fate.is_none()).map(|(seat, _)| seat)
    }

    fn are_allied(&self, one: Seat, other: Seat) -> bool {
        let team = |seat: Seat| self.players[usize::from(seat)].team;
        one == other || team(one) != 0 && team(one) == team(other)
    }

    fn is_one_side(&self, mut seats: impl Iterator<Item = Seat>) -> bool {
        seats.next().is_none_or(|first| seats.all(|seat| self.are_allied(first, seat)))
    }

    fn wins(&self, seat: Seat) -> u32 {
        self.players[usize::from(seat)].length
    }

    fn enter(&mut self, phase: RoundPhase) {
        self.round.phase = phase;
        self.round.since_turn = self.state.turn;
    }

    fn fight(&mut self, inputs: &[Input]) {
        let fallen = self.field.fight(inputs, &mut self.state);
        let mut friendly_fire = Vec::new();
        for &victim in &fallen {
            let bomber = match self.field.fighters[usize::from(victim)].out {
                Some(Fate { cause: Cause::OwnBomb, .. }) => Some(victim),
                out => out.and_then(|fate| fate.by_seat),
            };
            match bomber.filter(|&seat| self.players[usize::from(seat)].fate.is_none()) {
                Some(seat) if self.are_allied(seat, victim) => friendly_fire.push(seat),
                Some(seat) => self.reward_kill(seat, victim),
                None => {}
            }
        }
        // Penalties are applied after all rewards. A score can't fall below 0, so the result would
        // otherwise depend on the order of the kills within the tick.
        for seat in friendly_fire {
            let score = &mut self.players[usize::from(seat)].score;
            *score = score.saturating_sub(FRIENDLY_FIRE_PENALTY);
        }
        for (seat, fighter) in self.field.living() {
            let kinds = powers::kinds_collected(fighter.powers);
            self.feats[usize::from(seat)].raise(Feat::KindsOfPowerUp, kinds);
        }
        if self.is_one_side(self.field.living().map(|(seat, _)| seat)) {
            self.end_round(&fallen);
        }
    }

    /// Notes the feats of a round that has just been won. `last_out` has the seats that fell last.
    fn note_round_feats(&mut self, last_out: &[Seat]) {
        let seconds = self.field.age.saturating_sub(FIRST_WALL) / TICKS_PER_SECOND;
        for (seat, _) in self.field.living() {
            let feats = &mut self.feats[usize::from(seat)];
            feats.raise(Feat::SecondsAmongWalls, seconds);
            if last_out.iter().any(|&victim| self.field.kicker_of_fire_at(victim) == Some(seat)) {
                feats.count(Feat::RoundsWonByKick);
            }
        }
        let needed = self.round.wins_needed;
        let is_match_point = self.present().any(|seat| self.wins(seat) + 1 == needed);
        for (seat, player) in self.players.iter().enumerate() {
            self.was_far_behind[seat] |= needed > 1 && is_match_point && player.length == 0;
            if self.was_far_behind[seat] && player.length >= needed {
                self.feats[seat].count(Feat::Comebacks);
            }
        }
    }

    fn reward_kill(&mut self, seat: Seat, victim: Seat) {
        let player = &mut self.players[usize::from(seat)];
        player.score += KILL_POINTS;
        player.kills += 1;
        let MatchState { events, turn, .. } = &mut self.state;
        let cell = self.field.cell_of(victim);
        events.push(*turn, EventKind::EnemyDestroyed, cell, KILL_POINTS, Some(seat));
    }

    fn end_round(&mut self, last_out: &[Seat]) {
        let survivor = self.field.living().next().map(|(seat, _)| seat);
        let has_won = |&seat: &Seat| survivor.is_some_and(|last| self.are_allied(last, seat));
        self.round.winners = self.present().filter(has_won).collect();
        for &seat in &self.round.winners {
            let player = &mut self.players[usize::from(seat)];
            player.score += ROUND_POINTS;
            player.length += 1;
        }
        self.note_round_feats(last_out);
        self.field.bombs.clear();
        self.enter(RoundPhase::Over);
        let is_decided = self.present().any(|seat| self.wins(seat) >= self.round.wins_needed);
        if is_decided || self.round.number == MAX_ROUNDS {
            self.settle(None);
        } else {
            self.state.note(EventKind::RoundEnded, 0, None);
        }
    }

    fn set_up_round(&mut self) {
        let teams: Vec<u8> = self.players.iter().map(|player| player.team).collect();
        let mut layout = layout::generate(&teams, &mut self.state.rng);
        layout.board.revision = self.field.board.revision + 1;
        self.field = RoundField::new(layout, &mut self.state);
        for (fighter, player) in self.field.fighters.iter_mut().zip(&self.players) {
            fighter.out = player.fate;
        }
        self.round.number += 1;
        self.round.winners.clear();
        self.enter(RoundPhase::Ready);
    }

    /// Ends the match and ranks the remaining seats. `cut_short` is the cause if the match was
    /// stopped early.
    fn settle(&mut self, cut_short: Option<Cause>) {
        let seats: Vec<Seat> = self.present().collect();
        let ahead =
            |seat| seats.iter().filter(|&&other| self.wins(other) > self.wins(seat)).count();
        let places: Vec<_> = seats.iter().map(|&seat| (seat, ahead(seat) as u32 + 1)).collect();
        let firsts = places.iter().filter(|&&(_, place)| place == 1);
        let has_winner = self.is_one_side(firsts.map(|&(seat, _)| seat));
        for (seat, place) in places {
            let won = has_winner && place == 1;
            let (cause, by_seat) = match (cut_short, self.field.fighters[usize::from(seat)].out) {
                (Some(cause), _) => (cause, None),
                _ if won => (Cause::WonMatch, None),
                (_, Some(out)) => (out.cause, out.by_seat),
                (_, None) => (Cause::LastRound, None),
            };
            let player = &mut self.players[usize::from(seat)];
            player.place = place;
            player.fate = Some(Fate { cause, turn: self.state.turn, by_seat, won });
            if won {
                self.state.note(EventKind::Won, self.field.cell_of(seat), Some(seat));
            }
        }
    }

    /// Removes a seat from the match, and ranks it behind all seats that remain. If only one player
    /// or team remains, the match ends.
    fn leave(&mut self, seat: Seat, cause: Cause) {
        let fate = Fate { cause, turn: self.state.turn, by_seat: None, won: false };
        let place = self.present().count() as u32;
        let player = &mut self.players[usize::from(seat)];
        player.fate = Some(fate);
        player.place = place;
        self.field.fighters[usize::from(seat)].out.get_or_insert(fate);
        if self.is_one_side(self.present()) {
            self.settle(None);
        }
    }
}

impl Game for Versus {
    fn step(&mut self, inputs: &[Input]) {
        if self.is_over() {
            return;
        }
        self.state.turn += 1;
        match (self.round.phase, self.state.turn - self.round.since_turn) {
            (RoundPhase::Fight, _) => self.fight(inputs),
            (RoundPhase::Over, BREAK) => self.set_up_round(),
            (RoundPhase::Over, _) => self.field.move_fighters(inputs, self.state.turn),
            (RoundPhase::Ready, READY) => {
                self.enter(RoundPhase::Fight);
                self.state.note(EventKind::RoundBegan, 0, None);
            }
            (RoundPhase::Ready, _) => {}
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        match seat {
            Some(seat) if self.present().any(|present| present == seat) => self.leave(seat, cause),
            Some(_) => {}
            None => self.settle(Some(cause)),
        }
    }

    fn end_in_a_draw(&mut self, cause: Cause) {
        for player in self.players.iter_mut().filter(|player| player.fate.is_none()) {
            player.place = 1;
            player.fate = Some(Fate { cause, turn: self.state.turn, by_seat: None, won: false });
        }
    }

    fn turn(&self) -> u32 {
        self.state.turn
    }

    fn feat(&self, seat: Seat, feat: Feat) -> u32 {
        self.feats.get(usize::from(seat)).map_or(0, |feats| feats.get(feat))
    }

    fn is_over(&self) -> bool {
        self.present().next().is_none()
    }

    fn player(&self, seat: Seat) -> Player {
        let Some(fighter) = self.field.fighters.get(usize::from(seat)) else {
            return Player::default();
        };
        let powers = fighter.out.is_none().then_some(fighter.powers);
        Player { knockout: fighter.out, powers, ..self.players[usize::from(seat)] }
    }

    fn scene(&self) -> Scene {
        let turn = self.state.turn;
        Scene {
            turn,
            phase: if self.is_over() { Phase::Over } else { Phase::Running },
            board: self.field.board.clone(),
            snakes: Vec::new(),
            entities: view::entities(&self.field, &self.round, turn),
            counters: vec![view::countdown(&self.field)],
            events: self.state.events.shown_at(turn),
            players: (0..self.players.len() as Seat).map(|seat| self.player(seat)).collect(),
            tempo: None,
            round: Some(self.round.clone()),
            ruleset: None,
        }
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        sum.add(self.state.turn).add(self.state.rng.position());
        sum.add(self.round.number).add(self.round.phase as u8).add(self.round.since_turn);
        self.field.add_to(&mut sum);
        for player in &self.players {
            sum.add_player(player).add(player.place).add(player.kills);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
