//! The first screen: choose a game, and play it.

use eframe::egui::{Color32, Key, Sense, Vec2};

use super::{Go, Intent, Route, rooms::room_row, setup_lines};
use crate::{
    connection::{
        Failure, Modes, Queries, calls, describe_options,
        model::{self, GameProgress, KeptGame, Mode, Progress, TableMedals},
    },
    input::{self, gamepad},
    platform::{IN_BROWSER, PadButton},
    profile::{Login, Profile, settings::Settings},
    text::format,
    ui::{paint_picture, prelude::*},
};

/// With less height left for it, the chosen game's card has no large picture.
const MIN_PICTURE_HEIGHT: f32 = 220.0;

pub fn show(
    ui: &mut Ui,
    modes: &Modes,
    profile: &mut Profile,
    queries: &mut Queries,
) -> Option<Go> {
    let reply = queries.poll(calls::menu()).map(|reply| reply.map(drop));
    let kept = queries.value(calls::profile(profile.player_key()));
    let unfinished = kept.and_then(|kept| kept.unfinished.into_iter().next());
    // Whoever opens the page's bare address has probably been asked to come.
    let rooms = IN_BROWSER.then(|| queries.value(calls::list_rooms())).flatten();
    let waiting =
        rooms.into_iter().flatten().find(|room| room.state() == model::RoomState::Waiting);
    let mode = modes.get(&profile.settings.mode);
    let play = Intent::play(mode, &profile.settings);
    let progress = queries.value(calls::progress(profile.player_key())).unwrap_or_default();
    let history = calls::history(profile.player_key(), profile.settings.setup(mode));
    let history = (!mode.id.is_empty()).then(|| queries.value(history)).flatten();
    let medals = history.and_then(|history| history.medals);
    let footer = [
        button(tr!("start-game"), play.clone().into()).icon(Icon::Play),
        button(tr!("friends"), Intent::Open(Route::Friends).into()).icon(Icon::People),
        button(tr!("achievements"), Intent::Open(Route::Achievements).into())
            .icon(Icon::Trophy)
            .note(tr!("start-top")),
    ];
    let exit = (!IN_BROWSER).then(|| button(tr!("start-exit"), Go::Exit));
    let page = Page::with_header(ui, |ui| header(ui, profile, reply.as_ref()));
    let go = page.footer(footer.into_iter().chain(exit)).show(ui, |ui| {
        let banner = ui.vertical(|ui| match (&reply, &unfinished) {
            (Some(Err(failure)), _) => offline_banner(ui, failure),
            (_, Some(game)) => resume_banner(ui, game, modes),
            _ => waiting.and_then(|room| room_row(ui, &room, modes)).map(Go::from),
        });
        let games =
            ui.vertical(|ui| games(ui, modes, &mut profile.settings, &progress, medals.as_ref()));
        games.inner.or(banner.inner)
    });
    // An Enter that comes before any control has the focus also starts the game.
    let is_unfocused = ui.memory(|memory| memory.focused().is_none());
    let is_entered = is_unfocused && input::take_key(ui.ctx(), Key::Enter);
    go.or(is_entered.then(|| play.into())).or_else(|| local_play_shortcut(ui))
}

/// T, or a gamepad's X or Y, leads straight to local multiplayer.
fn local_play_shortcut(ui: &Ui) -> Option<Go> {
    let opens = |button| matches!(button, PadButton::North | PadButton::West);
    let presses = gamepad::take_presses(ui.ctx(), |press| press.down && opens(press.button));
    let pad = presses.first().map(|press| press.pad);
    let is_asked = input::take_key(ui.ctx(), Key::T) || pad.is_some();
    is_asked.then(|| Intent::Open(Route::LocalPlay(pad)).into())
}

fn header(ui: &mut Ui, profile: &Profile, reply: Option<&Result<(), Failure>>) -> Option<Go> {
    let help = button(tr!("help"), Go::To(Route::Help)).show(ui);
    let settings = icon_button(Icon::Gear, tr!("settings"), Go::To(Route::Settings)).show(ui);
    let name = if profile.name.is_empty() { tr!("your-name") } else { &profile.name };
    let mut rename = button(name, Go::Rename).icon(Icon::Person).named(tr!("change-name"));
    if ui.available_width() < 3.0 * rename.width(ui) {
        rename = icon_button(Icon::Person, tr!("change-name"), Go::Rename);
    }
    let rename = rename.show(ui);
    let ui = &mut rest_of(ui);
    logo(ui, (ui.available_width() / 5.0).min(size::FINGER));
    status_light(ui, &profile.login, reply);
    help.or(settings).or(rename)
}

/// The server in use, and whether it answers, in words and as a colour.
pub fn server_status(ui: &Ui, login: &Login, reply: Option<&Result<(), Failure>>) -> ServerStatus {
    let palette = Palette::of(ui.ctx());
    let place = match login.is_on_own_server() {
        true => tr!("start-this-computer").into(),
        false => login.server().address().to_string(),
    };
    let (state, colour) = match reply {
        None => (tr!("start-connecting"), palette.weak),
        Some(Ok(())) => (tr!("start-online"), palette.good),
        Some(Err(Failure::NeedsPassword(_))) => (tr!("start-locked"), palette.warning),
        Some(Err(_)) => (tr!("start-offline"), palette.danger),
    };
    ServerStatus { description: tr!("start-server-state", place, state), place, colour }
}

pub struct ServerStatus {
    pub place: String,
    pub description: String,
    colour: Color32,
}

fn status_light(ui: &mut Ui, login: &Login, reply: Option<&Result<(), Failure>>) {
    let status = server_status(ui, login, reply);
    let (rect, light) = ui.allocate_exact_size(Vec2::splat(space::SMALL), Sense::hover());
    ui.painter().circle_filled(rect.center(), space::TIGHT, status.colour);
    read_as(&light, &status.description);
    light.on_hover_text(status.description);
    let is_remote = !IN_BROWSER && !login.is_on_own_server();
    if is_remote && text_width(ui, &status.place, font::NOTE) < ui.available_width() {
        tag(ui, &status.place, Palette::of(ui.ctx()).weak);
    }
}

fn offline_banner(ui: &mut Ui, failure: &Failure) -> Option<Go> {
    let remedy = match failure {
        Failure::NeedsPassword(_) => {
            Some(button(tr!("error-enter-password"), Go::EnterPassword(None)))
        }
        // A page can reach only the server that it came from.
        _ => (!IN_BROWSER).then(|| button(tr!("change-server"), Go::ChooseServer(None))),
    };
    let title = |ui: &mut Ui| {
        fitted(ui, tr!("start-no-server"), font::BODY, Palette::of(ui.ctx()).warning);
    };
    list_row(&failure.to_string()).show(ui, |ui| remedy?.show(ui), title)
}

fn resume_banner(ui: &mut Ui, game: &KeptGame, modes: &Modes) -> Option<Go> {
    let time = format::clock(model::duration(game.duration));
    let title = tr!("start-unfinished", title = modes.get(&game.mode).title);
    let resume = button(tr!("resume"), Intent::Reclaim(game.clone()).into());
    list_row(&tr!("start-unfinished-score", points = game.score, time)).highlighted(true).show(
        ui,
        |ui| resume.show(ui),
        |ui| _ = fitted(ui, &title, font::BODY, Palette::of(ui.ctx()).text),
    )
}

/// A card for each game, and below them the chosen game with its main options.
fn games(
    ui: &mut Ui,
    modes: &Modes,
    settings: &mut Settings,
    progress: &Progress,
    medals: Option<&TableMedals>,
) -> Option<Go> {
    let mode = modes.get(&settings.mode);
    if modes.all().is_empty() {
        card(ui, |ui| {
            placeholder(ui, Icon::Play, tr!("start-no-games"), tr!("start-no-games-advice"))
        });
        return None;
    }
    // Until the server has answered, each card keeps the place for its medals free.
    let blank = |mode: &&Mode| GameProgress { mode: mode.id.clone(), ..GameProgress::default() };
    let games = [progress.games.clone(), modes.all().iter().map(blank).collect()].concat();
    if let Some(pressed) = mode_cards(ui, &modes.all(), &mode.id, &games) {
        if pressed.id == mode.id && ui.input(|input| input.key_pressed(Key::Enter)) {
            return Some(Intent::play(mode, settings).into());
        }
        settings.mode.clone_from(&pressed.id);
    }
    let height = (ui.available_height() - 2.0 * padding(ui.ctx()) - space::TIGHT).floor();
    card(ui, |ui| {
        columns(ui, 0.47, |columns| {
            let has_picture = columns.are_two() && height >= MIN_PICTURE_HEIGHT;
            if has_picture {
                let rect = next_rect(columns.left(), height);
                let rect = rect.with_max_x(rect.right() - space::MEDIUM);
                mode.picture
                    .iter()
                    .for_each(|picture| _ = paint_picture(columns.left(), rect, picture));
                columns
                    .right()
                    .add_space(((height - MIN_PICTURE_HEIGHT) / 2.0 - size::FINGER).max(0.0));
                bold(columns.right(), &mode.title, font::TITLE);
                caption(columns.right(), &mode.summary);
            } else {
                caption(columns.left(), &mode.summary);
            }
            // On a phone, a contest's options leave no room for its goal.
            if has_picture || (!columns.are_two() && !mode.contest) {
                let goal = &mut line(columns.right(), size::LINE);
                medals.into_iter().for_each(|medals| medal_line(goal, medals, None));
            }
            let featured = mode.options.iter().filter(|option| option.featured);
            setup_lines::options(columns.right(), mode, featured, settings);
            setup_lines::opponents(columns.right(), mode, settings);
            let side = if has_picture { columns.right() } else { columns.left() };
            more_line(side, mode, settings, progress.daily_streak)
        })
    })
}

/// The ways to the game's goals and to its other options, and the options that are not the usual.
fn more_line(ui: &mut Ui, mode: &Mode, settings: &Settings, streak: u32) -> Option<Go> {
    let goals = match mode {
        Mode { has_daily_game: true, .. } if streak > 0 => {
            Some(button(tr!("daily-with-streak", count = streak), Go::To(Route::Daily)))
        }
        Mode { has_daily_game: true, .. } => Some(button(tr!("daily"), Go::To(Route::Daily))),
        Mode { has_maps: true, .. } => Some(button(tr!("course-choose"), Go::To(Route::Course))),
        Mode { campaign: Some(_), .. } => {
            Some(button(tr!("course-campaign"), Go::To(Route::Course)))
        }
        _ => None,
    };
    let more = button(tr!("start-more"), Go::To(Route::More));
    let go = buttons(ui, goals.into_iter().chain([more]));
    let hidden = mode.options.iter().filter(|option| !option.featured);
    let unusual = describe_options(hidden, &settings.setup(mode).options);
    if !unusual.is_empty() {
        fitted(&mut line(ui, size::LINE), &unusual, font::SMALL, Palette::of(ui.ctx()).weak);
    }
    go
}
