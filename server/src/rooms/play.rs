//! The match in a room: its turns, and what follows from each.

use std::sync::Arc;

use snakepit_proto::v1;
use snakepit_rules::{Board, Input, Intervention, Match, Phase, Scene};
use tonic::Status;

use super::{
    controls::Controls,
    state::{MemberId, Stage, State},
};
use crate::{
    autoplay::{self, Bots},
    keeper::{self, Ending, LiveMatch},
    store::{self, Save},
    wire,
};

pub struct Play {
    pub live: Arc<LiveMatch>,
    /// The member on each seat. The seats after these are the built-in bots'.
    pub people: Vec<MemberId>,
    pub shown: Option<Arc<Shown>>,
    /// Away while they think.
    pub bots: Option<Bots>,
    /// The newest scene, until the bots have seen it.
    pub unseen_by_bots: Option<Scene>,
    /// The bots' inputs for the next turn, by seat.
    pub plans: Vec<Input>,
    /// A result holds a recording that stops before the match does.
    recording_is_partial: bool,
    bets_are_open: bool,
}

/// The newest frame, made once for all its readers.
pub struct Shown {
    pub frame: v1::Frame,
    pub board: Arc<Board>,
}

impl State {
    /// Puts the players on the seats of a new match, in the order of arrival.
    pub fn take_seats(&mut self, live: Arc<LiveMatch>, bots: Bots) {
        self.put_away_match();
        let people: Vec<_> = self.players().map(|(id, _)| id).collect();
        for (id, member) in &mut self.members {
            member.seat = people.iter().position(|seated| seated == id).map(|seat| seat as u8);
            (member.controls, member.ending) = (Controls::default(), None);
            member.purse.forget_bet();
        }
        self.play = Some(Play {
            live,
            people,
            shown: None,
            bots: Some(bots).filter(|bots| !bots.is_empty()),
            unseen_by_bots: None,
            plans: Vec::new(),
            recording_is_partial: false,
            bets_are_open: true,
        });
        self.match_number += 1;
        self.paused = false;
        self.stage = self.opening_stage();
        self.revision += 1;
        self.change_match(|_| {});
    }

    pub fn put_away_match(&mut self) {
        self.complete_recording();
        self.play = None;
        self.members.values_mut().for_each(|member| member.seat = None);
    }

    fn complete_recording(&mut self) {
        if let Some(play) = self.play.as_mut().filter(|play| play.recording_is_partial) {
            play.recording_is_partial = false;
            self.keeper.complete(&play.live);
        }
    }

    pub fn tick(&mut self) {
        let Some(play) = &mut self.play else { return };
        let mut inputs = std::mem::take(&mut play.plans);
        inputs.resize(play.live.roster.len(), Input::NONE);
        for (input, id) in inputs.iter_mut().zip(&play.people) {
            *input = self.members.get_mut(id).map_or(Input::NONE, |it| it.controls.take());
        }
        self.keeper.metrics.turns.inc();
        self.change_match(|game| {
            game.step(|seat| inputs[usize::from(seat)]);
        });
    }

    pub fn intervene(&mut self, intervention: Intervention) {
        if self.stage != Stage::Stopped {
            self.change_match(|game| game.intervene(intervention));
        }
    }

    /// The one way in which the match changes. Everyone gets the new frame, and whoever it has
    /// ended gets a result.
    fn change_match(&mut self, change: impl FnOnce(&mut Match)) {
        let Some(live) = self.play.as_ref().map(|play| play.live.clone()) else { return };
        let scene = live.with(|game| {
            change(game);
            autoplay::retire_winning_bots(game, &live.roster);
            game.game().scene()
        });
        if let Err(status) = scene.and_then(|scene| self.show(scene)) {
            self.fail(status);
        }
        self.wake_everyone();
    }

    fn show(&mut self, scene: Scene) -> Result<(), Status> {
        let Some(play) = &mut self.play else { return Ok(()) };
        let over = scene.phase == Phase::Over;
        for ((id, player), seat) in play.people.iter().zip(&scene.players).zip(0..) {
            if let Some(member) = self.members.get_mut(id)
                && player.fate.is_some()
                && member.ending.is_none()
            {
                member.ending = Some(self.keeper.conclude(&play.live, seat, &member.entrant)?);
                play.recording_is_partial = !over;
            }
        }
        let leaders: Vec<u32> = (0..)
            .zip(&scene.players)
            .filter(|(_, it)| it.place == 1)
            .map(|(seat, _)| seat)
            .collect();
        play.unseen_by_bots =
            (!over && play.people.len() < scene.players.len()).then(|| scene.clone());
        play.shown =
            Some(Arc::new(Shown { board: scene.board.clone(), frame: wire::frame(scene) }));

        match leaders[..] {
            [] if !over => {}
            [winner] => self.settle_bets(Some(winner)),
            _ => self.settle_bets(None),
        }
        if over {
            self.stop();
        }
        Ok(())
    }

    fn settle_bets(&mut self, winner: Option<u32>) {
        let Some(play) = self.play.as_mut().filter(|play| play.bets_are_open) else { return };
        play.bets_are_open = false;
        for member in self.members.values_mut() {
            member.purse.settle(winner, play.live.setup.seats.into());
        }
        self.revision += 1;
    }

    fn stop(&mut self) {
        self.complete_recording();
        (self.stage, self.paused) = (Stage::Stopped, false);
        self.revision += 1;
    }

    /// Stops a match that can't go on by its rules. Stakes go back, and the scores so far count.
    pub fn fail(&mut self, reason: Status) {
        if self.charter.alone {
            // Its token leads to its checkpoint from now on.
            return self.close(reason);
        }
        self.settle_bets(None);
        if self.play.as_ref().is_some_and(|play| !play.live.is_lost()) {
            self.intervene(Intervention::ServerStopped);
        }
        self.stop_reason = reason.message().into();
        self.stop();
    }

    pub fn shut_down(&mut self) {
        if self.stage != Stage::Stopped {
            self.fail(keeper::stopping());
        }
        self.close(keeper::stopping());
    }

    pub fn finish(&mut self, id: MemberId) -> Result<Arc<Ending>, Status> {
        if let Some(seat) = self.member(id)?.seat {
            self.intervene(Intervention::Finish(seat));
        }
        let ending = self.member(id)?.ending.clone();
        ending.ok_or_else(|| Status::failed_precondition("You have no seat in a match."))
    }

    pub fn save(&mut self, id: MemberId) -> Result<Save, Status> {
        let mode = self.charter.mode;
        let key = self.member(id)?.entrant.key;
        let refuse = |message: &str| Err(Status::failed_precondition(message));
        match (&self.play, key) {
            _ if !mode.can_save => refuse(&format!("{} can't be saved.", mode.title)),
            _ if !self.charter.alone => refuse("Only a game played alone can be saved."),
            _ if self.stage == Stage::Stopped => {
                refuse("The game is over; there is nothing to save.")
            }
            (Some(Play { live, .. }), _) if !live.with(|it| it.can_be_loaded())? => {
                refuse("This game has been saved and loaded too often; your last save is kept.")
            }
            (Some(Play { live, .. }), Some(key)) => live.with(|it| Save {
                key,
                match_id: live.id,
                mode: mode.id,
                score: it.game().player(0).score,
                duration_ms: store::millis(live.interval * it.game().turn()),
                recording: it.recording(),
            }),
            _ => refuse("Saving needs a player key, and this game was started without one."),
        }
    }
}
