//! Which buttons a match offers: beside the field, in the pause, and after the game.

use super::{PlayAction, Question, host};
use crate::{
    connection::{
        model::{DAY, NewRoom, Stage, Unranked},
        special_game_name,
    },
    profile::{Device, Party},
    screens::{Go, Intent, achievements::challenge_button, key_guide},
    session::{
        RoomMembership, Session,
        link::{Command, LinkStatus},
    },
    ui::prelude::*,
};

type Buttons = Vec<Button<PlayAction>>;

fn send(label: &str, command: Command) -> Button<PlayAction> {
    button(label, PlayAction::Send(command))
}

fn leave(label: &str) -> Button<PlayAction> {
    button(label, PlayAction::Go(Go::Back))
}

pub fn can_finish(session: &Session) -> bool {
    session.is_playing() && !session.is_counting_down()
}

pub fn restart_label(session: &Session) -> Option<&str> {
    key_guide::restart_label(&session.mode).filter(|_| session.is_alone())
}

/// The buttons beside the field, and how many of the first of them must be shown in any window.
pub fn beside_field(session: &Session) -> (Buttons, usize) {
    let can_finish = can_finish(session);
    let manage = host::manage_button(session);
    let essential = if manage.is_some() && !session.is_playing() { 2 } else { 1 };
    let is_alone = session.is_alone();
    let buttons = [
        (is_alone || (session.can_pause() && can_finish))
            .then(|| button(tr!("pause"), PlayAction::TogglePause)),
        (is_alone || can_finish).then(|| send(tr!("play-finish"), Command::Finish)),
        (!is_alone).then(|| leave(tr!("play-leave"))),
        manage,
        session.can_save().then(|| send(tr!("save"), Command::Save)),
        restart_label(session).map(|label| send(label, Command::PlayAgain)),
    ];
    (buttons.into_iter().flatten().collect(), essential)
}

/// It offers everything, since a small window has room for only one button beside the field.
pub fn pause_dialog(
    ctx: &Context,
    session: &Session,
    has_save: bool,
    party: &Party,
) -> Option<PlayAction> {
    let load = button(tr!("start-load"), PlayAction::Ask(Question::LoadSave)).enabled(has_save);
    let buttons = [
        Some(button(tr!("resume"), PlayAction::TogglePause)),
        session.can_save().then(|| send(tr!("play-save-game"), Command::Save)),
        session.can_save().then_some(load),
        restart_label(session).map(|label| send(label, Command::PlayAgain)),
        Some(send(tr!("play-finish-game"), Command::Finish)),
    ];
    Dialog::new("pause", tr!("play-paused")).buttons(buttons.into_iter().flatten()).show(
        ctx,
        |ui| {
            match missing_gamepad(session, party) {
                Some(warning) => _ = ui.colored_label(Palette::of(ctx).warning, warning),
                None => caption(ui, tr!("play-clock-still")),
            }
            None
        },
    )
}

pub fn missing_gamepad(session: &Session, party: &Party) -> Option<String> {
    let index = party.index_of(Device::LostPad).filter(|_| session.is_local_multiplayer())?;
    Some(tr!("local-no-gamepad", name = party.people[index].name))
}

/// A game that has ended, and what its result can lead to.
pub struct Ending<'a> {
    pub session: &'a Session,
    /// The stage on which it ended.
    pub stage: Option<&'a Stage>,
    pub has_save: bool,
    pub daily_line: Option<String>,
}

impl Ending<'_> {
    /// The buttons of the result. They are disabled unless `is_ready`.
    pub fn buttons(self, is_ready: bool) -> Buttons {
        let session = self.session;
        let buttons = if session.is_alone() || session.is_over() {
            let replay = session.result().map(|result| {
                let stored =
                    (result.result_id != 0).then(|| Intent::watch_result(result.result_id).into());
                optional_button(tr!("play-watch-replay"), stored)
            });
            let load = button(tr!("start-load"), Intent::LoadSave.into()).enabled(self.has_save);
            let is_special = special_game_name(&session.options).is_some();
            vec![
                self.stage_button(),
                (!session.is_spectator() || session.is_host()).then(|| play_again(session)),
                host::game_button(session),
                host::manage_button(session),
                session.can_save().then_some(load),
                self.share_button(),
                replay,
                Some(leave(if is_special { tr!("back") } else { tr!("play-menu") })),
            ]
        } else {
            vec![
                session.has_only_bots().then(|| play_again(session)),
                Some(button(tr!("play-watch-on"), PlayAction::KeepWatching)),
                Some(leave(tr!("play-menu"))),
            ]
        };
        buttons.into_iter().flatten().map(|button| button.enabled(is_ready)).collect()
    }

    /// Leads to the stage on which a run of a whole course has ended, or on to the next stage
    /// after a stage that was cleared by itself.
    fn stage_button(&self) -> Option<Button<PlayAction>> {
        let &Stage { number, count, .. } = self.stage.filter(|_| self.session.mode.has_maps)?;
        let setup = self.session.setup();
        let (label, number) = match (setup.stage().is_some(), self.session.result()?.won) {
            (true, true) if number < count => (tr!("course-next").into(), number + 1),
            (false, false) if number > 1 => (tr!("course-retry", number), number),
            _ => return None,
        };
        Some(button(label, Intent::Start { setup: setup.for_stage(number), race: None }.into()))
    }

    /// A run of the daily game is secret, so it is shared as a line of text and not as a race.
    fn share_button(&self) -> Option<Button<PlayAction>> {
        let result = self.session.result().filter(|_| self.session.mode.can_race)?;
        if self.session.options.contains_key(DAY) {
            let line = self.daily_line.clone().map(PlayAction::CopyDailyLine);
            return Some(optional_button(tr!("daily-copy"), line));
        }
        let is_ranked =
            matches!(result.unranked(), Unranked::Unspecified | Unranked::OutsideTopTen);
        is_ranked.then(|| challenge_button(result.result_id, PlayAction::Go))
    }
}

fn play_again(session: &Session) -> Button<PlayAction> {
    let action = match &session.room {
        None => {
            // Whoever played the daily game on its own day gets today's next, even after midnight.
            let chose_the_day =
                session.result().is_some_and(|result| result.unranked() == Unranked::EarlierDay);
            let setup = if chose_the_day { session.setup() } else { session.setup().for_today() };
            Intent::Start { setup, race: session.race }.into()
        }
        Some(_) if session.status == LinkStatus::Connected => PlayAction::Send(Command::PlayAgain),
        Some(_) if session.is_alone() => {
            let (setup, room) = (session.setup(), NewRoom::default());
            let room = NewRoom { setup, wanted_players: 1, private: true, ..room };
            Intent::CreateRoom { room, at_once: false }.into()
        }
        // The others have this room's code, so a new room would separate us from them.
        Some(shared) if session.has_given_up() => rejoin(session, shared).into(),
        Some(_) => PlayAction::Send(Command::PlayAgain),
    };
    let usual = if session.is_spectator() { tr!("play-next-match") } else { tr!("play-again") };
    button(restart_label(session).unwrap_or(usual), action)
}

/// Leads back to the places that the room has kept, or else to new ones.
pub fn rejoin(session: &Session, shared: &RoomMembership) -> Intent {
    let tokens = session.players().iter().map(|player| player.link.token()).collect();
    let code = Some(shared.room.code.clone());
    Intent::Return { tokens, code, spectate: shared.spectate, party: Vec::new() }
}
