//! The start screen: choose a game and its options, and play.

mod mode_cards;

use eframe::egui::{Align, Button, Key, Label, Layout, Rect, RichText, TextEdit, Ui, vec2};

use super::{Go, Help, ReplayFiles, Screen, SettingsScreen, server_form::ServerForm};
use crate::{
    format, input,
    intent::Intent,
    net::Polled,
    protocol::{
        Failure, calls,
        model::{self, Clock, KeptGame, Mode, Profile, ReplaySource, ScoreEntry, Setup},
    },
    shared::Shared,
    view::{Palette, big_text},
    widgets::{
        RowAction, button, button_row, card, cut_bottom, cut_right, cut_top, leaderboard, logo,
        option_rows, page, primary_button, row, text_field,
    },
};

/// Letters with their accents may take many code points. The server judges the name.
const NAME_CODE_POINTS: usize = 96;

pub struct Start {
    modes: Polled<Vec<Mode>>,
    profile: Polled<Profile>,
    /// Whose leaderboard is shown.
    setup: Setup,
    leaderboard: Polled<Vec<ScoreEntry>>,
    server_form: Option<ServerForm>,
    /// The server that the three calls above go to.
    connection: u32,
}

impl Start {
    pub fn new(shared: &Shared) -> Self {
        let (server, setup) = (&shared.server, shared.setup(shared.mode()));
        Self {
            modes: server.poll(calls::list_modes()),
            profile: server.poll(calls::profile(shared.player_key())),
            leaderboard: server.poll(calls::leaderboard(setup.clone())),
            setup,
            server_form: None,
            connection: shared.connection,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        self.follow(ui, shared);
        let mut page = page(ui);
        let (header, cards) = (cut_top(&mut page, 48.0), cut_top(&mut page, 168.0));
        let footer = cut_bottom(&mut page, 40.0);
        let scores = cut_right(&mut page, 330.0);

        let mut go = self.header(ui, header, shared);
        let entered = mode_cards::show(ui, cards, shared.modes.all(), &mut shared.settings.mode);
        if shared.modes.all().len() == 1 && self.modes.get().is_some_and(Result::is_err) {
            let beside = cards.with_min_x(cards.left() + cards.width() / 4.0);
            ui.put(
                beside,
                Label::new(RichText::new("More games appear once a server answers.").weak()),
            );
        }
        let mode = shared.mode().clone();
        let intent = card(ui, page, |ui| self.game(ui, &mode, shared));
        let (from_footer, name_entered) = self.footer(ui, footer, shared);
        let watched = card(ui, scores, |ui| {
            big_text(ui, "Top 10", 19.0, Palette::of(ui.ctx()).text);
            leaderboard(ui, self.leaderboard.get(), None)
        });
        if let Some(RowAction::Watch(id)) = watched {
            go = Some(Go::from(Intent::Replay(ReplaySource::Result(id))));
        }
        // An Enter that comes before any control has the focus also starts the game.
        let unfocused = ui.memory(|memory| memory.focused().is_none());
        let entered =
            entered || name_entered || (unfocused && input::take_key(ui.ctx(), Key::Enter));
        let intent = intent.or_else(|| entered.then(|| Intent::play(&mode, shared.setup(&mode))));
        go.or(from_footer).or(intent.map(Go::from))
    }

    /// Keeps up with the server, and with the player's choice of server and setup.
    fn follow(&mut self, ui: &Ui, shared: &mut Shared) {
        if let Some(form) = &mut self.server_form {
            if form.show(ui.ctx(), shared).is_some() {
                self.server_form = None;
            }
            input::hide_keys(ui.ctx());
        }
        if self.connection != shared.connection {
            *self = Self::new(shared);
        }
        if let Some(modes) = self.modes.value() {
            shared.update_modes(modes);
        }
        let setup = shared.setup(shared.mode());
        if self.setup != setup {
            self.leaderboard = shared.server.poll(calls::leaderboard(setup.clone()));
            self.setup = setup;
        }
    }

    fn header(&mut self, ui: &mut Ui, mut line: Rect, shared: &Shared) -> Option<Go> {
        let corner = cut_right(&mut line, 208.0).shrink2(vec2(0.0, 5.0));
        row(ui, line, |ui| logo(ui, 46.0));
        let mut go = None;
        if let Some(game) = self.profile.value().and_then(|profile| profile.unfinished.first()) {
            let offer = Rect::from_center_size(line.center() + vec2(120.0, 0.0), vec2(440.0, 46.0));
            go = offer_resume(ui, offer, game, shared).map(Go::from);
        }
        type Opener = fn(&Shared) -> Screen;
        let open: [(_, Opener); 2] = [
            ("Settings", |_| Screen::Settings(SettingsScreen::default())),
            ("Help", |shared| Screen::Help(Help::new(shared))),
        ];
        button_row(ui, corner, &open).map(|open| open(shared).into()).or(go)
    }

    fn game(&mut self, ui: &mut Ui, mode: &Mode, shared: &mut Shared) -> Option<Intent> {
        let mut rest = ui.max_rect();
        let (others, main) = (cut_bottom(&mut rest, 38.0), cut_bottom(&mut rest, 54.0));
        ui.add(Label::new(RichText::new(&mode.summary).size(18.0)).truncate());
        ui.add_space(4.0);
        let mut setup = shared.setup(mode);
        if option_rows(ui, &mode.options, &mut setup.options) {
            shared.settings.options.insert(mode.id.clone(), setup.options.clone());
        }
        let start = row(ui, main, |ui| primary_button(ui, "Start game", main.size()));
        let has_save = self.profile.value().is_some_and(|profile| profile.has_save);
        let other = button_row(ui, others, &other_ways(mode, &setup, has_save));
        start.clicked().then(|| Intent::play(mode, setup)).or(other)
    }

    /// Also tells whether Enter was pressed in the name.
    fn footer(&mut self, ui: &mut Ui, mut line: Rect, shared: &mut Shared) -> (Option<Go>, bool) {
        let ends = cut_right(&mut line, 330.0);
        let (go, entered) = row(ui, line, |ui| {
            ui.weak("Name");
            let name = TextEdit::singleline(&mut shared.name).char_limit(NAME_CODE_POINTS);
            let (name, entered) = text_field(ui, "Your name", 160.0, name.hint_text("Player"));
            if name.changed() {
                shared.settings.name.clone_from(&shared.name);
            }
            ui.add_space(4.0);
            ui.weak("Server");
            self.server_button(ui, ui.available_width() - 128.0, shared);
            let replays = button(ui, "Replays", vec2(ui.available_width(), line.height()));
            let open = || Screen::ReplayFiles(ReplayFiles::new(shared)).into();
            (replays.clicked().then(open), entered)
        });
        let pressed = button_row(ui, ends, &[("Achievements", true), ("Exit", false)]);
        let pressed =
            pressed.map(|stay| if stay { Go::from(Intent::Achievements) } else { Go::Exit });
        (go.or(pressed), entered)
    }

    fn server_button(&mut self, ui: &mut Ui, width: f32, shared: &Shared) {
        let palette = Palette::of(ui.ctx());
        let own = shared.is_on_own_server();
        let place = if own { "This computer".into() } else { shared.server.address().to_string() };
        let (state, colour) = match self.modes.get() {
            None => ("connecting", palette.weak),
            Some(Ok(_)) => ("online", palette.good),
            Some(Err(Failure::NeedsPassword(_))) => ("locked", palette.warning),
            Some(Err(_)) => ("offline", palette.danger),
        };
        let text = Button::new(RichText::new(&place).size(15.0))
            .right_text(RichText::new(state).small().color(colour));
        ui.spacing_mut().button_padding.x = 10.0;
        let response = ui.add_sized(vec2(width, ui.max_rect().height()), text.truncate());
        if response.accessible_name(format!("Server: {place}, {state}")).clicked() {
            self.server_form = Some(ServerForm::new(shared));
        }
    }
}

fn offer_resume(ui: &mut Ui, rect: Rect, game: &KeptGame, shared: &Shared) -> Option<Intent> {
    let palette = Palette::of(ui.ctx());
    ui.painter().rect_filled(rect, 12, palette.background.lerp_to_gamma(palette.accent, 0.2));
    let text = format!(
        "Unfinished {}: {}, {}",
        shared.modes.get(&game.mode).title,
        format::count(game.score, "point"),
        format::clock(model::duration(game.duration)),
    );
    let resume = row(ui, rect.shrink(6.0), |ui| {
        ui.add_space(8.0);
        let rest = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let resume = button(ui, "Resume", vec2(100.0, 34.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(text).truncate())
            });
            resume
        });
        rest.inner
    });
    resume.clicked().then(|| Intent::Reclaim(game.clone()))
}

/// What a mode offers beside Start game.
fn other_ways(mode: &Mode, setup: &Setup, has_save: bool) -> Vec<(&'static str, Intent)> {
    let has_rooms = mode.clock() == Clock::Server && mode.max_players > 1;
    let ways = [
        (mode.can_save && has_save, "Load save", Intent::LoadSave),
        (has_rooms, "Quick join", Intent::QuickJoin(setup.clone())),
        (has_rooms, "Rooms", Intent::Rooms),
        (mode.contest, "Watch bots", Intent::watch_bots(setup.clone())),
        (true, "Watch a demo", Intent::demo(setup.clone())),
    ];
    ways.into_iter().filter(|way| way.0).map(|(_, label, intent)| (label, intent)).collect()
}
