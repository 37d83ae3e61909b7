//! The start screen: choose a game and its options, and play.

mod footer;
mod mode_cards;
mod options;

use eframe::egui::{Align, Key, Label, Layout, Rect, RichText, Ui, vec2};

use super::{
    Daily, Editor, Go, Help, Practice, Screen, SettingsScreen, load_question::ask_before_loading,
    server_form::ServerForm, sofa,
};
use crate::{
    connection::{
        Polled, calls,
        model::{self, KeptGame, Leaderboard, Menu, Mode, Profile, ReplaySource, Setup, TableView},
    },
    input,
    intent::Intent,
    shared::{Shared, has_seats},
    text::format,
    ui::{
        Palette, big_text,
        widgets::{
            Edge, FINGER, Form, RowAction, button, button_grid, button_row, card, columns,
            cut_bottom, cut_right, cut_top, fit, fit_line, fit_rest, from_right, leaderboard, logo,
            page, primary_button, row, slot,
        },
    },
};

pub struct Start {
    menu: Polled<Menu>,
    profile: Polled<Profile>,
    /// Whose leaderboard is shown.
    setup: Setup,
    leaderboard: Polled<Leaderboard>,
    server_form: Option<ServerForm>,
    shows_more_options: bool,
    asks_before_loading: bool,
    /// The server that the three calls above go to.
    connection: u32,
}

type Opener = fn(&Shared) -> Screen;

/// Where a button of a game's card leads.
#[derive(Clone)]
enum Way {
    Ask(Box<Intent>),
    Open(Opener),
}

impl Start {
    pub fn new(shared: &Shared) -> Self {
        let (server, setup) = (&shared.server, shared.setup(shared.mode()));
        Self {
            menu: server.poll(calls::menu()),
            profile: server.poll(calls::profile(shared.player_key())),
            leaderboard: top_ten(shared, &setup),
            setup,
            server_form: None,
            shows_more_options: false,
            asks_before_loading: false,
            connection: shared.connection,
        }
    }

    pub fn with_load_question(shared: &Shared) -> Self {
        Self { asks_before_loading: true, ..Self::new(shared) }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        if let Some(intent) = self.follow(ui, shared) {
            return Some(intent.into());
        }
        let (form, mut page) = (Form::of(ui.ctx()), page(ui));
        let mut header = form.cut(&mut page, Edge::Top, form.pick(48.0, FINGER));
        // On a phone Start game stays in sight, whatever scrolls.
        let pinned = match form {
            Form::Desktop => None,
            Form::Upright => Some(form.cut(&mut page, Edge::Bottom, 52.0)),
            Form::Sideways => Some(form.cut(&mut header, Edge::Right, page.width() * 0.4)),
        };
        let mut game = page;
        let (cards, footer) = (cut_top(&mut game, 168.0), cut_bottom(&mut game, 40.0));
        let scores = cut_right(&mut game, 330.0);

        let mut go = self.header(ui, header, shared);
        let (intent, from_footer, entered, watched) = columns(ui, page, 0.5, |columns| {
            let resumed =
                form.is_phone().then(|| self.offer_resume(columns.left(), header, shared));
            let entered = self.mode_cards(columns.left(), cards, shared);
            let way = card(columns.right(), game, |ui| self.game(ui, shared));
            let intent = match way {
                Some(Way::Ask(intent)) => Some(*intent),
                Some(Way::Open(open)) => {
                    go = Some(open(shared).into());
                    None
                }
                None => None,
            };
            let (from_footer, name_entered) = self.footer(columns.left(), footer, shared);
            let watched = card(columns.right(), scores, |ui| {
                let title = big_text(ui, tr!("start-top"), 19.0, Palette::of(ui.ctx()).text).rect;
                if let Some((place, _)) = self.leaderboard.value().and_then(Leaderboard::own_below)
                {
                    let line = title.with_max_x(ui.max_rect().right());
                    let line = line.with_min_x(title.right() + 8.0);
                    let ui = &mut from_right(ui, line);
                    fit_line(ui, &tr!("top-own-place", place), 15.0).weak().show(ui);
                }
                leaderboard(ui, self.leaderboard.get(), None)
            });
            (intent.or(resumed.flatten()), from_footer, entered || name_entered, watched)
        });
        let entered = pinned.is_some_and(|place| start_button(ui, place)) || entered;
        if let Some(RowAction::Watch(id)) = watched {
            go = Some(Go::from(Intent::Replay(ReplaySource::Result(id))));
        }
        // An Enter that comes before any control has the focus also starts the game.
        let unfocused = ui.memory(|memory| memory.focused().is_none());
        let entered = entered || (unfocused && input::take_key(ui.ctx(), Key::Enter));
        let mode = shared.mode();
        let intent = intent.or_else(|| entered.then(|| Intent::play(mode, shared.setup(mode))));
        go.or(from_footer).or(intent.map(Go::from))
    }

    /// Keeps up with the server, and with the player's choice of server and setup.
    /// Gives what a dialog leads to, such as a pasted link.
    fn follow(&mut self, ui: &Ui, shared: &mut Shared) -> Option<Intent> {
        let mut linked = None;
        if let Some(form) = &mut self.server_form {
            if form.show(ui.ctx(), shared).is_some() {
                linked = self.server_form.take().and_then(|form| form.linked);
            }
            input::hide_keys(ui.ctx());
        }
        if self.shows_more_options {
            self.shows_more_options = options::show_the_rest(ui.ctx(), shared);
            input::hide_keys(ui.ctx());
        }
        if self.asks_before_loading {
            let answer = ask_before_loading(ui.ctx());
            self.asks_before_loading = answer.is_none();
            linked = (answer == Some(true)).then_some(Intent::LoadSave);
            input::hide_keys(ui.ctx());
        }
        if self.connection != shared.connection {
            let (server_form, shows_more_options) =
                (self.server_form.take(), self.shows_more_options);
            *self = Self { server_form, shows_more_options, ..Self::new(shared) };
        }
        if let Some(menu) = self.menu.value() {
            shared.update_modes(&menu.modes);
        }
        let setup = shared.setup(shared.mode());
        if self.setup != setup {
            self.leaderboard = top_ten(shared, &setup);
            self.setup = setup;
        }
        linked
    }

    fn header(&mut self, ui: &mut Ui, mut line: Rect, shared: &Shared) -> Option<Go> {
        let form = Form::of(ui.ctx());
        let corner = cut_right(&mut line, form.pick(208.0, 156.0));
        let invite = (shared.can_invite() && !form.is_phone()).then(|| {
            let label =
                if shared.invited_to().is_some() { tr!("invite-show") } else { tr!("invite") };
            line.max.x += 6.0;
            button_row(ui, cut_right(&mut line, 140.0).shrink2(vec2(0.0, 5.0)), &[(label, ())])
        });
        let ladder = (self.has_ladder() && !form.is_phone()).then(|| {
            line.max.x += 6.0;
            let place = cut_right(&mut line, 100.0).shrink2(vec2(0.0, 5.0));
            button_row(ui, place, &[(tr!("ladder"), Intent::Ladder)])
        });
        let corner = corner.shrink2(vec2(0.0, form.pick(5.0, 0.0)));
        row(ui, line, |ui| logo(ui, form.pick(46.0, 34.0)));
        let resumed = (!form.is_phone()).then(|| self.offer_resume(ui, line, shared));
        let go = resumed
            .flatten()
            .or(ladder.flatten())
            .map(Go::from)
            .or(invite.flatten().map(|()| Go::Invite(None)));
        let open: [(_, Opener); 2] = [
            (tr!("settings"), |_| Screen::Settings(SettingsScreen::default())),
            (tr!("help"), |shared| Screen::Help(Help::new(shared))),
        ];
        button_row(ui, corner, &open).map(|open| open(shared).into()).or(go)
    }

    fn has_ladder(&mut self) -> bool {
        self.menu.value().is_some_and(|menu| menu.has_ladder)
    }

    /// Tells whether Enter was pressed on the card that is chosen already.
    fn mode_cards(&mut self, ui: &mut Ui, place: Rect, shared: &mut Shared) -> bool {
        let height = mode_cards::phone_height(ui, shared.modes.all());
        let line = slot(ui, place, height);
        if shared.modes.all().len() == 1 && self.menu.get().is_some_and(Result::is_err) {
            let beside = line.with_min_x(line.left() + line.width() / 4.0);
            let text = RichText::new(tr!("start-no-server")).weak();
            row(ui, beside.shrink(8.0), |ui| match Form::of(ui.ctx()) {
                Form::Desktop => ui.put(beside, Label::new(text)),
                _ => ui.add(Label::new(text).wrap()),
            });
        }
        mode_cards::show(ui, line, shared.modes.all(), &mut shared.settings.mode)
    }

    fn game(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Way> {
        let (form, mode) = (Form::of(ui.ctx()), &shared.mode().clone());
        let mut rest = ui.max_rect();
        let room = vec2(ui.available_width(), form.pick(0.0, f32::INFINITY));
        fit(ui, &mode.summary, form.pick(18.0, 16.0), room).show(ui);
        ui.add_space(form.pick(4.0, 0.0));
        self.shows_more_options |= options::show(ui, mode, shared);
        let setup = shared.setup(mode);
        let has_save = self.profile.value().is_some_and(|profile| profile.has_save);
        let other_ways = other_ways(mode, &setup, has_save);
        let together = |ui: &mut Ui, rect| sofa::entrance(ui, rect).map(Box::new).map(Way::Ask);
        if form.is_phone() {
            let line = slot(ui, rest, FINGER);
            return together(ui, line).or(button_grid(ui, &other_ways, 2));
        }
        let (others, mut main) = (cut_bottom(&mut rest, 38.0), cut_bottom(&mut rest, 54.0));
        let beside = cut_right(&mut main, 170.0);
        let start = start_button(ui, main).then(|| Way::Ask(Intent::play(mode, setup).into()));
        start.or(together(ui, beside)).or(button_row(ui, others, &other_ways))
    }

    /// On a desktop the offer lies in the `header`.
    fn offer_resume(&mut self, ui: &mut Ui, header: Rect, shared: &Shared) -> Option<Intent> {
        let game = self.profile.value()?.unfinished.first()?;
        // The logo takes the left of the header.
        let left = (header.right() - 467.0).max(header.left() + 214.0);
        let place = header
            .with_min_x(left)
            .with_max_x(header.right().min(left + 440.0))
            .shrink2(vec2(0.0, 1.0));
        let rect = slot(ui, place, FINGER + 12.0);
        resume_line(ui, rect, game, shared)
    }
}

fn top_ten(shared: &Shared, setup: &Setup) -> Polled<Leaderboard> {
    shared.server.poll(calls::leaderboard(setup.clone(), TableView::default(), shared.player_key()))
}

fn start_button(ui: &mut Ui, rect: Rect) -> bool {
    row(ui, rect, |ui| primary_button(ui, tr!("start-game"), rect.size())).clicked()
}

fn resume_line(ui: &mut Ui, rect: Rect, game: &KeptGame, shared: &Shared) -> Option<Intent> {
    let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
    ui.painter().rect_filled(rect, 12, palette.background.lerp_to_gamma(palette.accent, 0.2));
    let (title, points) = (&shared.modes.get(&game.mode).title, game.score);
    let time = format::clock(model::duration(game.duration));
    let lines = [tr!("start-unfinished", title), tr!("start-unfinished-score", points, time)];
    let text = lines.join(form.pick(" ", "\n"));
    let resume = row(ui, rect.shrink(6.0), |ui| {
        ui.add_space(8.0);
        let rest = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let resume = button(ui, tr!("resume"), vec2(100.0, 34.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                fit_rest(ui, &text, 16.0).show(ui)
            });
            resume
        });
        rest.inner
    });
    resume.clicked().then(|| Intent::Reclaim(game.clone()))
}

/// What a mode offers beside Start game.
fn other_ways(mode: &Mode, setup: &Setup, has_save: bool) -> Vec<(&'static str, Way)> {
    let has_rooms = has_seats(mode);
    let ways = [
        (mode.can_save && has_save, tr!("start-load"), Intent::LoadSaveOrAsk),
        (has_rooms, tr!("start-quick-join"), Intent::QuickJoin(setup.clone())),
        (has_rooms, tr!("start-rooms"), Intent::Rooms),
        (mode.contest, tr!("start-watch-bots"), Intent::watch_bots(setup.clone())),
        (true, tr!("start-demo"), Intent::demo(setup.clone())),
    ];
    let screens: [(_, _, Opener); 3] = [
        (mode.has_daily_game, tr!("daily"), |shared| Screen::Daily(Box::new(Daily::new(shared)))),
        (mode.has_maps, tr!("practice"), |shared| {
            Screen::Practice(Box::new(Practice::new(shared)))
        }),
        (mode.has_maps, tr!("editor"), |shared| Screen::Editor(Box::new(Editor::new(shared)))),
    ];
    let screens = screens.map(|(offered, label, open)| (offered, label, Way::Open(open)));
    let ways = ways.map(|(offered, label, intent)| (offered, label, Way::Ask(intent.into())));
    screens
        .into_iter()
        .chain(ways)
        .filter(|way| way.0)
        .map(|(_, label, way)| (label, way))
        .collect()
}
