//! All options of the chosen game, and the other ways to play or watch it.

use super::{Go, Intent, Route, setup_lines};
use crate::{
    connection::{Modes, Queries, calls},
    profile::Profile,
    ui::{paint_picture, prelude::*},
};

const PICTURE_HEIGHT: f32 = 200.0;
const MIN_BUTTON_WIDTH: f32 = 140.0;

pub fn show(
    ui: &mut Ui,
    modes: &Modes,
    profile: &mut Profile,
    queries: &mut Queries,
) -> Option<Go> {
    let kept = queries.value(calls::profile(profile.player_key()));
    let has_save = kept.is_some_and(|kept| kept.has_save);
    let settings = &mut profile.settings;
    let mode = modes.get(&settings.mode);
    let setup = settings.setup(mode);
    let links = [
        (mode.has_daily_game, tr!("daily"), Go::To(Route::Daily)),
        (mode.has_maps, tr!("course-choose"), Go::To(Route::Course)),
        (mode.campaign.is_some(), tr!("course-campaign"), Go::To(Route::Course)),
        (mode.has_maps, tr!("shared-maps"), Go::To(Route::SharedMaps)),
        (mode.has_maps, tr!("editor"), Go::To(Route::Editor)),
        (mode.can_save && has_save, tr!("start-load"), Intent::LoadSaveOrAsk.into()),
        (mode.contest, tr!("start-watch-bots"), Intent::watch_bots(setup.clone()).into()),
        (true, tr!("start-demo"), Intent::demo(setup.clone()).into()),
        (true, tr!("start-replays"), Go::To(Route::ReplayFiles)),
        (modes.has_ladder(), tr!("ladder"), Intent::Ladder.into()),
    ];
    let links = Vec::from_iter(links.into_iter().filter(|(is_offered, ..)| *is_offered));
    let start = button(tr!("start-game"), Intent::play(mode, settings).into()).icon(Icon::Play);
    Page::new(ui, &mode.title, Go::Back).footer([start]).show(ui, |ui| {
        columns(ui, 0.4, |columns| {
            let has_room =
                columns.are_two() && columns.left().available_height() > 2.0 * PICTURE_HEIGHT;
            let go = card(columns.left(), |ui| {
                if let Some(picture) = mode.picture.as_ref().filter(|_| has_room) {
                    let rect = next_rect(ui, PICTURE_HEIGHT);
                    paint_picture(ui, rect, picture);
                }
                heading(ui, tr!("more-ways"));
                let cells = grid(ui, links.len(), MIN_BUTTON_WIDTH, control_height(ui.ctx()));
                let shown = links.into_iter().zip(cells);
                shown.fold(None, |pressed, ((_, label, go), cell)| {
                    button(label, go).show_in(ui, cell).or(pressed)
                })
            });
            card(columns.right(), |ui| {
                heading(ui, tr!("more-options"));
                setup_lines::options(ui, mode, &mode.options, settings);
                setup_lines::opponents(ui, mode, settings);
            });
            go
        })
    })
}
