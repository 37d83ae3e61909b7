//! A game for one on the client's clock.

use std::time::Instant;

use eframe::egui::{Context, Key, RichText, Ui};
use snakepit_proto::v1::{Frame, GameOver, Phase, ResumeResponse};

use super::{
    Go, Problem,
    play::{
        Areas, Pause, Playfield, Targets,
        ending::{self, Curtain},
        guide,
    },
};
use crate::{
    format, input,
    intent::Intent,
    net::{SoloCommand, SoloLink},
    session::Session,
    settings::Control,
    widgets::{banner, choices},
};

pub struct Solo {
    field: Playfield,
    targets: Targets,
    link: SoloLink,
    token: String,
    race: Option<u64>,
    pause: Pause,
    /// Whether the timer was last told to stand still.
    timer_paused: bool,
    end: Option<(GameOver, Curtain)>,
}

#[derive(Clone, Copy)]
enum Press {
    Pause,
    Finish,
}

impl Solo {
    pub fn new(
        session: &mut Session,
        token: String,
        game: ResumeResponse,
        race: Option<u64>,
    ) -> Self {
        let interval = format::interval(game.turn_interval);
        let frame: Frame = game.frame.unwrap_or_default();
        let link = SoloLink::open(&session.server, token.clone(), &frame, interval);
        let mut field =
            Playfield::new(session.modes.get(&game.mode), game.options, interval, Some(0));
        field.jump(frame, session);
        session.settings.last_played = Some(field.table());
        let pause = if field.phase() == Phase::Running { Pause::On } else { Pause::Off };
        let targets = Targets::new(session, field.table());
        let mut solo =
            Self { field, targets, link, token, race, pause, timer_paused: false, end: None };
        solo.tell_timer();
        solo
    }

    pub fn update(&mut self, ctx: &Context, session: &mut Session) -> Option<Go> {
        let news = self.link.news();
        if let Some(frame) = news.frame {
            self.field.advance(frame, 1.0, session);
        }
        if let Some(mut result) = news.game_over {
            let curtain = self.end.take().map(|(_, curtain)| curtain).unwrap_or_else(|| {
                if let Some(frame) = result.frame.take() {
                    self.field.advance(frame, 1.0, session);
                }
                Curtain::new(Some(&result))
            });
            self.end = Some((result, curtain));
            self.pause = Pause::Off;
        }
        self.pause.advance(ctx, Instant::now());
        self.tell_timer();
        let way_back = || Intent::Resume { token: self.token.clone(), race: self.race };
        news.failure.map(|failure| Problem::in_game(way_back(), failure, true))
    }

    pub fn look_away(&mut self) {
        if self.field.phase() == Phase::Running && self.end.is_none() {
            self.pause = Pause::On;
            self.tell_timer();
        }
    }

    fn tell_timer(&mut self) {
        let paused = self.pause.stops_the_clock();
        if std::mem::replace(&mut self.timer_paused, paused) != paused {
            self.link.send(SoloCommand::SetPaused(paused));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let curtain_is_down = match &mut self.end {
            Some((_, curtain)) => curtain.guard(ctx, &session.settings.keys),
            None => {
                self.take_keys(ctx, session);
                false
            }
        };
        let Areas { banner: spot, panel, strip } =
            self.field.show(ui, self.pause.stops_the_clock(), session);
        let hints = guide::hints(&self.field.mode, true, &session.settings.keys);
        guide::show(ui, strip, RichText::new(&self.field.mode.guide), &hints);
        let buttons = [("Pause", Press::Pause), ("Finish", Press::Finish)];
        let pressed = self.field.panel(ui, panel, &buttons, |ui| {
            self.field.scores(ui);
            self.targets.show(ui);
        });

        if let Some((result, _)) = &self.end {
            return curtain_is_down.then(|| self.show_result(ctx, result)).flatten();
        }
        if self.field.phase() == Phase::WaitingForKey && self.pause == Pause::Off {
            banner(ctx, "first key", spot, |ui| {
                ui.label(RichText::new("Press a direction to start").size(19.0));
            });
        }
        let from_pause = self.pause.show(ctx, spot, &[("Finish game", Press::Finish)]);
        pressed.or(from_pause).into_iter().for_each(|press| self.press(press));
        self.tell_timer();
        None
    }

    fn take_keys(&mut self, ctx: &Context, session: &Session) {
        // In the pause the arrows do nothing either, or a last key would put the focus on Finish.
        for stroke in input::take_strokes(ctx, &session.settings.keys, |_| true) {
            match stroke.control.direction() {
                _ if !stroke.down => {}
                Some(direction) if self.pause == Pause::Off => {
                    self.field.view.hint(direction);
                    self.link.send(SoloCommand::Steer(direction));
                }
                None if stroke.control == Control::Pause => self.press(Press::Pause),
                _ => {}
            }
        }
        if input::take_key(ctx, Key::Escape) {
            self.press(Press::Finish);
        }
    }

    fn press(&mut self, press: Press) {
        match press {
            Press::Pause => self.pause.toggle(Instant::now()),
            Press::Finish => self.link.send(SoloCommand::Finish),
        }
        self.tell_timer();
    }

    fn show_result(&self, ctx: &Context, result: &GameOver) -> Option<Go> {
        let again = Intent::Start { table: self.field.table(), race: self.race };
        let mut offered = vec![("Play again", Some(again))];
        offered.extend(ending::replay(result).map(|replay| ("Watch replay", Some(replay))));
        offered.push(("Menu", None));
        let picked = ending::show(ctx, &self.field.mode, result, |ui| choices(ui, &offered))?;
        Some(picked.map_or(Go::Back, Go::from))
    }
}
