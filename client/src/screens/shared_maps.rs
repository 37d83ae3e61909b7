//! The maps that players have shared: their list, and the page of one map with its top 10.

use super::{Go, Intent, Route, achievements::row_intent, dialogs::LinkDialog};
use crate::{
    connection::{
        Modes, Queries, calls,
        model::{COURSE, Options, SHARED_MAP, Setup, SharedMap, TableView},
    },
    ui::{paint_picture, prelude::*},
};

const PICTURE_HEIGHT: f32 = 220.0;

pub fn show_list(ui: &mut Ui, player_key: String, queries: &mut Queries) -> Option<Go> {
    let maps = queries.poll(calls::shared_maps(player_key));
    let draw = button(tr!("editor"), Go::To(Route::Editor));
    Page::narrow(ui, tr!("shared-maps"), Go::Back).footer([draw]).show(ui, |ui| {
        card(ui, |ui| {
            let maps = loaded(ui, maps)?;
            if maps.is_empty() {
                placeholder(ui, Icon::Star, tr!("shared-none"), tr!("shared-none-advice"));
            }
            maps.iter().fold(None, |picked, map| row(ui, map).or(picked))
        })
    })
}

fn title(map: &SharedMap) -> &str {
    if map.title.is_empty() { tr!("shared-untitled") } else { &map.title }
}

fn row(ui: &mut Ui, map: &SharedMap) -> Option<Go> {
    let state = match (map.own, map.listed) {
        (true, false) => tr!("shared-unlisted"),
        (true, true) => tr!("shared-own"),
        (false, _) => "",
    };
    let open = button(tr!("shared-open"), Intent::OpenMap(map.id.clone()).into());
    list_row(&dotted([&tr!("shared-plays", count = map.plays), state])).show(
        ui,
        |ui| open.named(tr!("shared-open-named", title = title(map))).show(ui),
        |ui| _ = truncated(ui, title(map), font::BODY, Palette::of(ui.ctx()).text),
    )
}

pub struct SharedMapScreen {
    pub id: String,
    /// These begin with the defaults, so that all who follow a link meet on one leaderboard.
    options: Options,
}

impl SharedMapScreen {
    pub fn new(id: String) -> Self {
        Self { options: [(SHARED_MAP.into(), id.clone())].into(), id }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        player_key: String,
        queries: &mut Queries,
    ) -> Option<Go> {
        let answer = queries.poll(calls::shared_map(self.id.clone(), player_key.clone()));
        let mode = answer.iter().flatten().next().map(|page| modes.get(&page.mode));
        let setup = mode.map(|mode| Setup { mode: mode.id.clone(), options: self.options.clone() });
        let play = setup.clone().map(|setup| Intent::Start { setup, race: None }.into());
        let footer = [
            optional_button(tr!("play"), play).icon(Icon::Play),
            button(tr!("invite-show"), Go::ShowLink(LinkDialog::to_map(&self.id).into())),
        ];
        Page::new(ui, tr!("shared-map"), Go::Back).footer(footer).show(ui, |ui| {
            let page = loaded(ui, answer)?;
            let (map, mode, setup) = (page.map?, mode?, setup?);
            let table =
                queries.poll(calls::leaderboard(setup.clone(), TableView::default(), player_key));
            columns(ui, 0.45, |columns| {
                card(columns.left(), |ui| {
                    truncated(ui, title(&map), font::HEADING, Palette::of(ui.ctx()).accent);
                    let rect =
                        next_rect(ui, PICTURE_HEIGHT.min(ui.ctx().content_rect().height() / 4.0));
                    page.picture.iter().for_each(|picture| _ = paint_picture(ui, rect, picture));
                    let offered = mode.options.iter().filter(|option| option.id != COURSE);
                    let changed = option_lines(ui, offered, &self.options);
                    self.options.extend(changed);
                    caption(
                        ui,
                        match (map.own, map.listed) {
                            (true, false) => tr!("shared-clear-to-list"),
                            (true, true) => tr!("shared-listed"),
                            (false, _) => tr!("shared-advice"),
                        },
                    );
                });
                let picked = card(columns.right(), |ui| {
                    loaded(ui, table).and_then(|table| leaderboard(ui, &table, mode))
                });
                Some(row_intent(picked?, setup).into())
            })
        })
    }
}
