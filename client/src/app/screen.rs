//! The screens on the stack. Each is given only the parts of the client that it needs.

use eframe::egui::{Context, Ui, UiBuilder};
use web_time::Instant;

use crate::{
    connection::{Modes, Queries, is_multiplayer, model::Ticket},
    profile::{Device, Party, Profile},
    screens::{
        Go, Place, Route,
        achievements::Achievements,
        bot_matches::BotMatches,
        course::CourseScreen,
        daily::Daily,
        editor::Editor,
        friends,
        help::Help,
        key_sets::KeySetsScreen,
        ladder::Ladder,
        local_play, more,
        new_room::NewRoomScreen,
        play::PlayScreen,
        replay::ReplayScreen,
        replay_files::ReplayFiles,
        rooms::Rooms,
        settings::SettingsScreen,
        shared_maps::{self, SharedMapScreen},
        start,
    },
    ui::layout::canvas,
};

pub enum Screen {
    Start,
    More,
    Help(Help),
    Settings(SettingsScreen),
    Friends,
    /// Holds the first person's ticket, if the others are to join them in a room.
    LocalPlay(Option<Box<Ticket>>),
    KeySets(KeySetsScreen),
    Rooms(Rooms),
    NewRoom(NewRoomScreen),
    Achievements(Achievements),
    ReplayFiles(ReplayFiles),
    BotMatches(BotMatches),
    Ladder(Box<Ladder>),
    Daily(Daily),
    Course(CourseScreen),
    SharedMaps,
    SharedMap(SharedMapScreen),
    Editor(Box<Editor>),
    Play(Box<PlayScreen>),
    Replay(Box<ReplayScreen>),
}

impl Screen {
    /// `below` is the screen that the player comes from.
    pub fn open(
        route: Route,
        below: &Self,
        ctx: &Context,
        modes: &Modes,
        profile: &mut Profile,
    ) -> Self {
        let mode = modes.get(&profile.settings.mode);
        if matches!(below, Self::Start) && is_multiplayer(mode) {
            profile.party.mode.clone_from(&mode.id);
        }
        match route {
            Route::More => Self::More,
            Route::Help => Self::Help(Help { mode: mode.id.clone() }),
            Route::Settings => Self::Settings(SettingsScreen::default()),
            Route::Friends => Self::Friends,
            Route::LocalPlay(pad) => {
                pad.into_iter().for_each(|pad| local_play::join(ctx, profile, Device::Pad(pad)));
                match below {
                    Self::Play(play) => Self::LocalPlay(play.ticket().map(Box::new)),
                    _ => Self::LocalPlay(None),
                }
            }
            Route::KeySets => Self::KeySets(KeySetsScreen::default()),
            Route::Rooms => Self::Rooms(Rooms::default()),
            Route::NewRoom => Self::NewRoom(NewRoomScreen::default()),
            Route::Achievements => Self::Achievements(Achievements::new(modes, &profile.settings)),
            Route::ReplayFiles => Self::ReplayFiles(ReplayFiles::new(profile.server().platform())),
            Route::BotMatches => Self::BotMatches(BotMatches::default()),
            Route::Daily => Self::Daily(Daily::default()),
            Route::Course => Self::Course(CourseScreen::new(mode, profile)),
            Route::SharedMaps => Self::SharedMaps,
            Route::Editor => Self::Editor(Editor::new(profile, mode).into()),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        profile: &mut Profile,
        queries: &mut Queries,
        now: Instant,
    ) -> Option<Go> {
        // Each screen has ids of its own, so that the focus never lands on another's control.
        let own = UiBuilder::new().id_salt(std::mem::discriminant(self)).max_rect(canvas(ui));
        let ui = &mut ui.new_child(own);
        let less_motion = profile.settings.less_motion;
        match self {
            Self::Start => start::show(ui, modes, profile, queries),
            Self::More => more::show(ui, modes, profile, queries),
            Self::Help(screen) => screen.show(ui, modes, &profile.settings.keys),
            Self::Settings(screen) => screen.show(ui, modes, profile, queries),
            Self::Friends => friends::show(ui, modes, profile),
            Self::LocalPlay(ticket) => local_play::show(ui, modes, profile, ticket.as_deref()),
            Self::KeySets(screen) => screen.show(ui, &mut profile.settings.key_sets),
            Self::Rooms(screen) => screen.show(ui, modes, queries),
            Self::NewRoom(screen) => screen.show(ui, modes, profile),
            Self::Achievements(screen) => screen.show(ui, modes, profile, queries),
            Self::ReplayFiles(screen) => screen.show(ui),
            Self::BotMatches(screen) => screen.show(ui, modes, queries),
            Self::Ladder(screen) => screen.show(ui, modes, less_motion, now),
            Self::Daily(screen) => screen.show(ui, modes, profile, queries),
            Self::Course(screen) => {
                screen.show(ui, modes.get(&profile.settings.mode), profile, queries)
            }
            Self::SharedMaps => shared_maps::show_list(ui, profile.player_key(), queries),
            Self::SharedMap(screen) => screen.show(ui, modes, profile.player_key(), queries),
            Self::Editor(screen) => screen.show(ui, profile.server()),
            Self::Play(screen) => screen.show(ui, modes, profile, queries, now),
            Self::Replay(screen) => screen.show(ui, modes, profile.server(), less_motion, now),
        }
    }

    pub fn as_match(&mut self) -> Option<&mut PlayScreen> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    /// Whether a match that begins on this screen, or on one above it, leads back here.
    pub fn is_base_of_matches(&self) -> bool {
        matches!(
            self,
            Self::Start
                | Self::LocalPlay(_)
                | Self::Daily(_)
                | Self::Course(_)
                | Self::SharedMap(_)
                | Self::Editor(_)
        )
    }

    /// Where a reload comes back to, if the screen has a place of its own.
    pub fn place(&self, party: &Party) -> Option<Place> {
        match self {
            Self::Play(play) => Some(play.place(party)),
            Self::Replay(replay) => replay.place(),
            Self::Ladder(_) => Some(Place::Ladder),
            Self::Daily(_) => Some(Place::Daily),
            Self::SharedMap(screen) => Some(Place::SharedMap(screen.id.clone())),
            _ => None,
        }
    }
}
