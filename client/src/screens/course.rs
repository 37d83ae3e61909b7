//! The stages of a course or the floors of a campaign, with their stars.

use super::{Go, Intent, achievements::row_intent, setup_lines};
use crate::{
    connection::{
        Queries, calls,
        model::{self, Mode, StageRecord, TableView},
        wording,
    },
    profile::Profile,
    text::format,
    ui::prelude::*,
};

#[derive(Default)]
pub struct CourseScreen {
    /// The number of the stage that the player has chosen, from 1.
    chosen: Option<u32>,
}

impl CourseScreen {
    /// A game that has a campaign is set to it.
    pub fn new(mode: &Mode, profile: &mut Profile) -> Self {
        if let Some(campaign) = mode.campaign.clone() {
            profile.settings.choose_option(mode, (campaign.option, campaign.choice));
        }
        Self::default()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        mode: &Mode,
        profile: &mut Profile,
        queries: &mut Queries,
    ) -> Option<Go> {
        let setup = profile.settings.setup(mode);
        let history = queries.poll(calls::course(profile.player_key(), setup.clone()));
        let stages = history.iter().flatten().next().map_or(&[][..], |history| &history.stages);
        let furthest = stages.iter().filter(|stage| stage.reached).count().max(1) as u32;
        let first_to_play = if mode.has_maps { furthest } else { 1 };
        let number =
            self.chosen.filter(|&number| number as usize <= stages.len()).unwrap_or(first_to_play);
        let stage = stages.get(number as usize - 1);
        let title = |number: u32| match mode.has_maps {
            true => stage_title(number, stages.get(number as usize - 1)),
            false => tr!("floor-number", number),
        };

        let alone = setup.clone().for_stage(number);
        let play_alone = stage.filter(|stage| stage.reached);
        let play_alone =
            play_alone.map(|_| Intent::Start { setup: alone.clone(), race: None }.into());
        let whole = Intent::play(mode, &profile.settings).into();
        let footer = match mode.has_maps {
            true => vec![
                optional_button(tr!("course-play-stage", number), play_alone).icon(Icon::Play),
                button(tr!("course-play-all"), whole),
            ],
            false => vec![button(tr!("course-play-campaign"), whole).icon(Icon::Play)],
        };
        let table = calls::leaderboard(alone.clone(), TableView::default(), profile.player_key());
        let table = (mode.has_maps && stage.is_some()).then(|| queries.poll(table));

        Page::new(ui, &mode.title, Go::Back).footer(footer).show(ui, |ui| {
            columns(ui, 0.58, |columns| {
                let is_fixed =
                    |id: &str| mode.campaign.as_ref().is_some_and(|own| own.option == id);
                let options = mode.options.iter().filter(|option| !is_fixed(&option.id));
                setup_lines::options(columns.left(), mode, options, &mut profile.settings);
                let medals = loaded(columns.left(), history.clone())?.medals;
                let stage = stage?;
                // In one column, the goals come before the grid, which fills the screen.
                card(columns.right(), |ui| {
                    heading(ui, &title(number));
                    star_lines(ui, &stage.stars, None);
                });
                if !mode.has_maps {
                    caption(columns.left(), tr!("course-floors"));
                }
                self.chosen = stage_cards(columns.left(), stages, number, title).or(self.chosen);
                if mode.has_maps {
                    caption(columns.left(), tr!("course-medals"));
                }
                medals.iter().for_each(|medals| medal_line(columns.left(), medals, None));
                if stage.best_time.is_some() {
                    let time = format::fine_clock(model::duration(stage.best_time));
                    figure(&mut line(columns.right(), size::LINE), tr!("course-best-time"), &time);
                }
                let table = table?;
                let picked = card(columns.right(), |ui| {
                    if !stage.reached {
                        caption(ui, tr!("course-locked"));
                    }
                    loaded(ui, table).and_then(|table| leaderboard(ui, &table, mode))
                });
                Some(row_intent(picked?, alone).into())
            })
        })
    }
}

/// Such as `3. Garden`, or `Stage 3` for a stage without a name.
pub fn stage_title(number: u32, stage: Option<&StageRecord>) -> String {
    match stage.map(wording::stage_name).filter(|name| !name.is_empty()) {
        Some(name) => tr!("numbered-name", number, name),
        None => tr!("stage-number", number),
    }
}
