//! A top 10, the player's own results in it, and the badges.

use super::{Go, Intent, dialogs::LinkDialog};
use crate::{
    connection::{
        Modes, Queries, calls, describe_options,
        model::{self, Badge, History, Mode, Period, Setup, TableView},
        setup_of,
    },
    profile::{Profile, settings::Settings},
    text::format,
    ui::prelude::*,
};

pub struct Achievements {
    setup: Setup,
    view: TableView,
    shows_filters: bool,
}

impl Achievements {
    /// Opens on the top 10 of the game that was played last.
    pub fn new(modes: &Modes, settings: &Settings) -> Self {
        let setup = match &settings.last_played {
            Some(played) => setup_of(modes.get(&played.mode), &played.options),
            None => settings.setup(modes.get(&settings.mode)),
        };
        Self { setup, view: TableView::default(), shows_filters: false }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        profile: &Profile,
        queries: &mut Queries,
    ) -> Option<Go> {
        if self.shows_filters && self.filters(ui.ctx(), modes, &profile.settings).is_some() {
            self.shows_filters = false;
        }
        let mode = modes.get(&self.setup.mode);
        let setup = self.setup.clone();
        let table =
            queries.poll(calls::leaderboard(setup.clone(), self.view, profile.player_key()));
        let history = queries.value(calls::history(profile.player_key(), setup.clone()));
        let progress = queries.value(calls::progress(profile.player_key()));
        Page::new(ui, tr!("achievements"), Go::Back).show(ui, |ui| {
            columns(ui, 0.62, |columns| {
                let picked = card(columns.left(), |ui| {
                    self.table_heading(ui, mode);
                    loaded(ui, table).and_then(|table| leaderboard(ui, &table, mode))
                });
                let own = card(columns.right(), |ui| own_results(ui, history, mode));
                if let Some(progress) = progress {
                    card(columns.right(), |ui| badges(ui, &progress.badges, modes, mode));
                }
                picked.map(|row| row_intent(row, setup).into()).or(own)
            })
        })
    }

    fn table_heading(&mut self, ui: &mut Ui, mode: &Mode) {
        let line = &mut line_from_right(ui, control_height(ui.ctx()));
        self.shows_filters |= button(tr!("top-change"), ()).show(line).is_some();
        heading(&mut rest_of(line), &tr!("top-of", title = mode.title));
        let splitting = mode.options.iter().filter(|option| option.splits_tables);
        let period = periods().into_iter().skip(1).find(|(_, period)| *period == self.view.period);
        let filters = [
            &*describe_options(splitting, &self.setup.options),
            period.map_or("", |(label, _)| label),
            if self.view.one_per_player { tr!("top-players-bests") } else { "" },
        ];
        caption(ui, dotted(filters));
    }

    /// The dialog that chooses another table. Gives `Some` when it is closed.
    fn filters(&mut self, ctx: &Context, modes: &Modes, settings: &Settings) -> Option<()> {
        let mode = modes.get(&self.setup.mode);
        Dialog::new("tables", tr!("top-choose")).buttons([button(tr!("done"), ())]).show(
            ctx,
            |ui| {
                let tab = mode_tabs(ui, &modes.all(), &mode.id);
                choose(ui, tr!("top-period"), &mut self.view.period, &periods());
                let rows = [(tr!("top-every-game"), false), (tr!("top-players-bests"), true)];
                choose(ui, tr!("top-rows"), &mut self.view.one_per_player, &rows);
                let splitting = mode.options.iter().filter(|option| option.splits_tables);
                let changed = option_lines(ui, splitting, &self.setup.options);
                self.setup.options.extend(changed);
                if let Some(mode) = tab {
                    self.setup = settings.setup(mode);
                }
                None
            },
        )
    }
}

fn periods() -> [(&'static str, Period); 3] {
    [
        (tr!("top-all-time"), Period::Unspecified),
        (tr!("top-this-week"), Period::ThisWeek),
        (tr!("top-today"), Period::Today),
    ]
}

/// What a button of a row leads to, in the table of this setup.
pub fn row_intent(action: RowAction, setup: Setup) -> Intent {
    match action {
        RowAction::Watch(id) => Intent::watch_result(id),
        RowAction::Race(id) => Intent::Start { setup, race: Some(id) },
    }
}

fn own_results(ui: &mut Ui, history: Option<History>, mode: &Mode) -> Option<Go> {
    heading(ui, tr!("best-title"));
    let history = history?;
    history
        .medals
        .iter()
        .for_each(|medals| medal_line(ui, medals, history.best.as_ref().map(|best| best.score)));
    let Some(best) = &history.best else {
        caption(ui, tr!("best-none"));
        return None;
    };
    let line = &mut line_from_right(ui, size::FINGER);
    let watch = button(tr!("watch"), Intent::watch_result(best.id).into()).icon(Icon::Play);
    let watch = watch.named(tr!("best-watch")).show(line);
    let accent = Palette::of(ui.ctx()).accent;
    big_text(&mut rest_of(line), &format::number(best.score), font::HERO, accent);
    caption(ui, format::local_date(model::timestamp(best.date)));
    let challenge = buttons(ui, mode.can_race.then(|| challenge_button(best.id, |go| go)));
    ui.separator();
    caption(ui, tr!("plot-title"));
    history_plot(ui, &Vec::from_iter(history.results.iter().map(|result| result.score)));
    watch.or(challenge)
}

/// The button that shows a link with which a friend races a result.
pub fn challenge_button<T>(result_id: u64, wrap: impl FnOnce(Go) -> T) -> Button<T> {
    button(tr!("challenge"), wrap(Go::ShowLink(LinkDialog::to_race(result_id).into())))
}

/// Every game's badges, with those of the `first` game at the top.
fn badges(ui: &mut Ui, all: &[Badge], modes: &Modes, first: &Mode) {
    let count = all.iter().filter(|badge| badge.earned).count();
    heading(ui, &tr!("badges", count, all = all.len()));
    let mut games = modes.all();
    games.sort_by_key(|mode| mode.id != first.id);
    for mode in games {
        ui.separator();
        caption(ui, tr!("badges-of", title = mode.title));
        all.iter()
            .filter(|badge| badge.mode == mode.id)
            .for_each(|badge| badge_lines(ui, badge, false));
    }
}
