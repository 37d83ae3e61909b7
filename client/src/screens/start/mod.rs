//! The start screen: choose a game and its options, and play.

mod mode_cards;

use eframe::egui::{Align, Button, Key, Label, Layout, Rect, RichText, TextEdit, Ui, vec2};
use snakepit_proto::v1::{
    Clock, GetProfileRequest, GetProfileResponse, KeptGame, Mode, open_replay_request::Source,
};

use super::{Go, Help, ReplayFiles, Screen, SettingsScreen, server_form::ServerForm};
use crate::{
    format, input,
    intent::Intent,
    net::Live,
    session::Session,
    settings::Table,
    view::{Palette, big_text, logo},
    widgets::{
        RowAction, TopTen, button, button_row, card, cut_bottom, cut_right, cut_top, option_rows,
        page, primary_button, row, text_field,
    },
};

/// Letters with their accents may take many code points. The server judges the name.
const NAME_CODE_POINTS: usize = 96;

pub struct Start {
    modes: Live<Vec<Mode>>,
    profile: Live<GetProfileResponse>,
    top_ten: TopTen,
    server_form: Option<ServerForm>,
    /// The server that the three questions above go to.
    connection: u32,
}

impl Start {
    pub fn new(session: &Session) -> Self {
        let server = &session.server;
        let request = GetProfileRequest { player_key: session.player_key() };
        Self {
            modes: server.keep_asking((), |server, ()| async move { server.modes().await }),
            profile: server.keep_asking(request, |server, request| async move {
                server.call(server.services()?.players().get_profile(request)).await
            }),
            top_ten: TopTen::new(server, session.table(session.mode())),
            server_form: None,
            connection: session.connection,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Go> {
        self.follow(ui, session);
        let mut page = page(ui);
        let (header, cards) = (cut_top(&mut page, 48.0), cut_top(&mut page, 168.0));
        let footer = cut_bottom(&mut page, 40.0);
        let table = cut_right(&mut page, 330.0);

        let mut go = self.header(ui, header, session);
        let entered = mode_cards::show(ui, cards, session.modes.all(), &mut session.settings.mode);
        if session.modes.all().len() == 1 && self.modes.get().is_some_and(Result::is_err) {
            let beside = cards.with_min_x(cards.left() + cards.width() / 4.0);
            ui.put(
                beside,
                Label::new(RichText::new("More games appear once a server answers.").weak()),
            );
        }
        let mode = session.mode().clone();
        let intent = card(ui, page, |ui| self.game(ui, &mode, session));
        let (from_footer, name_entered) = self.footer(ui, footer, session);
        let watched = card(ui, table, |ui| {
            big_text(ui, "Top 10", 19.0, Palette::of(ui.ctx()).text);
            self.top_ten.show(ui, None)
        });
        if let Some(RowAction::Watch(id)) = watched {
            go = Some(Go::from(Intent::Replay(Source::ResultId(id))));
        }
        // An Enter that comes before any control has the focus also starts the game.
        let unfocused = ui.memory(|memory| memory.focused().is_none());
        let entered =
            entered || name_entered || (unfocused && input::take_key(ui.ctx(), Key::Enter));
        let intent = intent.or_else(|| entered.then(|| Intent::play(&mode, session.table(&mode))));
        go.or(from_footer).or(intent.map(Go::from))
    }

    /// Keeps up with the server, and with the player's choice of server and table.
    fn follow(&mut self, ui: &Ui, session: &mut Session) {
        if let Some(form) = &mut self.server_form {
            if form.show(ui.ctx(), session).is_some() {
                self.server_form = None;
            }
            input::hide_keys(ui.ctx());
        }
        if self.connection != session.connection {
            *self = Self::new(session);
        }
        if let Some(modes) = self.modes.value() {
            session.modes.update(modes);
        }
        let table = session.table(session.mode());
        if self.top_ten.table != table {
            self.top_ten = TopTen::new(&session.server, table);
        }
    }

    fn header(&mut self, ui: &mut Ui, mut line: Rect, session: &Session) -> Option<Go> {
        let corner = cut_right(&mut line, 208.0).shrink2(vec2(0.0, 5.0));
        row(ui, line, |ui| logo(ui, 46.0));
        let mut go = None;
        if let Some(game) = self.profile.value().and_then(|profile| profile.unfinished.first()) {
            let offer = Rect::from_center_size(line.center() + vec2(120.0, 0.0), vec2(440.0, 46.0));
            go = offer_resume(ui, offer, game, session).map(Go::from);
        }
        type Opener = fn(&Session) -> Screen;
        let open: [(_, Opener); 2] = [
            ("Settings", |_| Screen::Settings(SettingsScreen::default())),
            ("Help", |session| Screen::Help(Help::new(session))),
        ];
        button_row(ui, corner, &open).map(|open| open(session).into()).or(go)
    }

    fn game(&mut self, ui: &mut Ui, mode: &Mode, session: &mut Session) -> Option<Intent> {
        let mut rest = ui.max_rect();
        let (others, main) = (cut_bottom(&mut rest, 38.0), cut_bottom(&mut rest, 54.0));
        ui.add(Label::new(RichText::new(&mode.summary).size(18.0)).truncate());
        ui.add_space(4.0);
        let mut table = session.table(mode);
        if option_rows(ui, &mode.options, &mut table.options) {
            session.settings.options.insert(mode.id.clone(), table.options.clone());
        }
        let start = row(ui, main, |ui| primary_button(ui, "Start game", main.size()));
        let other = button_row(ui, others, &other_ways(mode, &table));
        start.clicked().then(|| Intent::play(mode, table)).or(other)
    }

    /// Also tells whether Enter was pressed in the name.
    fn footer(&mut self, ui: &mut Ui, mut line: Rect, session: &mut Session) -> (Option<Go>, bool) {
        let ends = cut_right(&mut line, 330.0);
        let (go, entered) = row(ui, line, |ui| {
            ui.weak("Name");
            let name = TextEdit::singleline(&mut session.name).char_limit(NAME_CODE_POINTS);
            let (name, entered) = text_field(ui, "Your name", 160.0, name.hint_text("Player"));
            if name.changed() {
                session.settings.name.clone_from(&session.name);
            }
            ui.add_space(4.0);
            ui.weak("Server");
            self.server_button(ui, ui.available_width() - 128.0, session);
            let replays = button(ui, "Replays", vec2(ui.available_width(), line.height()));
            let open = || Screen::ReplayFiles(ReplayFiles::new(session)).into();
            (replays.clicked().then(open), entered)
        });
        let pressed = button_row(ui, ends, &[("Achievements", true), ("Exit", false)]);
        let pressed =
            pressed.map(|stay| if stay { Go::from(Intent::Achievements) } else { Go::Exit });
        (go.or(pressed), entered)
    }

    fn server_button(&mut self, ui: &mut Ui, width: f32, session: &Session) {
        let palette = Palette::of(ui.ctx());
        let own = session.is_on_own_server();
        let place = if own { "This computer".into() } else { session.server.address().to_string() };
        let (state, colour) = match self.modes.get() {
            None => ("connecting", palette.weak),
            Some(Ok(_)) => ("online", palette.good),
            Some(Err(failure)) if failure.code() == tonic::Code::Unauthenticated => {
                ("locked", palette.warning)
            }
            Some(Err(_)) => ("offline", palette.danger),
        };
        let text = Button::new(RichText::new(&place).size(15.0))
            .right_text(RichText::new(state).small().color(colour));
        ui.spacing_mut().button_padding.x = 10.0;
        let response = ui.add_sized(vec2(width, ui.max_rect().height()), text.truncate());
        if response.accessible_name(format!("Server: {place}, {state}")).clicked() {
            self.server_form = Some(ServerForm::new(session));
        }
    }
}

fn offer_resume(ui: &mut Ui, rect: Rect, game: &KeptGame, session: &Session) -> Option<Intent> {
    let palette = Palette::of(ui.ctx());
    ui.painter().rect_filled(rect, 12, palette.background.lerp_to_gamma(palette.accent, 0.2));
    let text = format!(
        "Unfinished {}: {}, {}",
        session.modes.get(&game.mode).title,
        format::count(game.score, "point"),
        format::clock(format::duration(game.duration)),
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
fn other_ways(mode: &Mode, table: &Table) -> Vec<(&'static str, Intent)> {
    let shared = mode.clock() == Clock::Server && mode.max_players > 1;
    let ways = [
        (mode.can_save, "Load save", Intent::LoadSave),
        (shared, "Quick join", Intent::QuickJoin(table.clone())),
        (shared, "Rooms", Intent::Rooms),
        (mode.contest, "Watch bots", Intent::watch_bots(table.clone())),
        (true, "Watch a demo", Intent::demo(table.clone())),
    ];
    ways.into_iter().filter(|way| way.0).map(|(_, label, intent)| (label, intent)).collect()
}
