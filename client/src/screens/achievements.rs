//! The top 10s, and the player's own results in each.

use eframe::egui::{Ui, vec2};

use super::Go;
use crate::{
    connection::{
        Polled, calls,
        model::{
            self, History, Leaderboard, ModeOption, Options, Period, ReplaySource, Setup, TableView,
        },
    },
    intent::Intent,
    shared::{Shared, setup_of},
    text::format,
    ui::{
        Palette, big_text,
        widgets::{
            Edge, Form, RowAction, button, caption, card, columns, cut_left, cut_top, history_plot,
            leaderboard, list, mode_tabs, option_line, option_rows, row, segments, titled_page,
        },
    },
};

/// On a desktop.
const OPTIONS_ACROSS: usize = 3;

pub struct Achievements {
    setup: Setup,
    view: TableView,
    leaderboard: Polled<Leaderboard>,
    history: Polled<History>,
}

impl Achievements {
    /// Opens on the setup last played.
    pub fn new(shared: &Shared) -> Self {
        let played = shared.settings.last_played.as_ref();
        let setup = played.map(|played| setup_of(shared.modes.get(&played.mode), &played.options));
        let (setup, view) =
            (setup.unwrap_or_else(|| shared.setup(shared.mode())), TableView::default());
        Self {
            leaderboard: poll_table(shared, &setup, view),
            history: poll_history(shared, &setup),
            setup,
            view,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let (mut page, back) = titled_page(ui, tr!("achievements"));
        let mut setup = self.setup.clone();
        if mode_tabs(ui, &mut page, shared.modes.all(), &mut setup.mode) {
            setup = shared.setup(shared.modes.get(&setup.mode));
        }
        let mode = shared.modes.get(&setup.mode);
        let options = Vec::from_iter(mode.options.iter().filter(|option| option.splits_tables));
        let mut table = page;
        let lines = options.len().div_ceil(OPTIONS_ACROSS).min(2);
        let above = (lines > 0).then(|| cut_top(&mut table, 24.0 + 42.0 * lines as f32));
        let own = cut_left(&mut table, 226.0);
        let picked = columns(ui, page, 0.4, |columns| {
            if let Some(place) = above {
                card(columns.left(), place, |ui| choose_table(ui, &options, &mut setup.options));
            }
            if setup != self.setup {
                self.leaderboard = poll_table(shared, &setup, self.view);
                (self.history, self.setup) = (poll_history(shared, &setup), setup.clone());
            }
            let own_best = card(columns.left(), own, |ui| self.own_results(ui));
            let from_table = card(columns.right(), table, |ui| {
                if choose_view(ui, &mut self.view) {
                    self.leaderboard = poll_table(shared, &setup, self.view);
                }
                leaderboard(ui, self.leaderboard.get(), Some(mode))
            });
            from_table.or(own_best)
        });
        let intent = match picked {
            Some(RowAction::Watch(id)) => Intent::Replay(ReplaySource::Result(id)),
            Some(RowAction::Race(id)) => Intent::Start { setup, race: Some(id) },
            None => return back.then_some(Go::Back),
        };
        Some(Go::from(intent))
    }

    fn own_results(&mut self, ui: &mut Ui) -> Option<RowAction> {
        ui.spacing_mut().item_spacing.y = 4.0;
        caption(ui, tr!("best-title"));
        let history = self.history.value()?;
        let Some(best) = &history.best else {
            ui.label(tr!("best-none"));
            return None;
        };
        let watch = ui.horizontal(|ui| {
            big_text(ui, &format::number(best.score), 34.0, Palette::of(ui.ctx()).accent);
            ui.add_space(ui.available_width() - 84.0);
            button(ui, tr!("watch"), [84.0, 30.0].into()).accessible_name(tr!("best-watch"))
        });
        caption(ui, format::local_date(model::timestamp(best.date)));
        ui.add_space(10.0);
        let scores: Vec<_> = history.results.iter().map(|result| result.score).collect();
        caption(ui, tr!("plot-title"));
        ui.add_space(4.0);
        history_plot(ui, &scores);
        watch.inner.clicked().then_some(RowAction::Watch(best.id))
    }
}

fn poll_table(shared: &Shared, setup: &Setup, view: TableView) -> Polled<Leaderboard> {
    shared.server.poll(calls::leaderboard(setup.clone(), view, shared.player_key()))
}

fn poll_history(shared: &Shared, setup: &Setup) -> Polled<History> {
    shared.server.poll(calls::history(shared.player_key(), setup.clone()))
}

fn choose_table(ui: &mut Ui, offered: &[&ModeOption], options: &mut Options) {
    if Form::of(ui.ctx()).is_phone() {
        option_rows(ui, offered.iter().copied(), options);
        return;
    }
    list(ui, "options", |ui| {
        offered.chunks(OPTIONS_ACROSS).for_each(|line| option_line(ui, line, options));
    });
}

/// Tells whether the player changed it.
fn choose_view(ui: &mut Ui, view: &mut TableView) -> bool {
    let form = Form::of(ui.ctx());
    let mut next_line = || ui.allocate_space(vec2(ui.available_width(), form.target(32.0))).1;
    let mut first = next_line();
    let second =
        if form.is_phone() { next_line() } else { form.cut(&mut first, Edge::Right, 246.0) };
    let periods = [
        (tr!("top-all-time"), Period::Unspecified),
        (tr!("top-this-week"), Period::ThisWeek),
        (tr!("top-today"), Period::Today),
    ];
    let rows = [(tr!("top-every-game"), false), (tr!("top-players-bests"), true)];
    if !form.is_phone() {
        first.set_width(first.width().min(312.0));
    }
    row(ui, first, |ui| segments(ui, tr!("top-period"), &mut view.period, &periods))
        | row(ui, second, |ui| segments(ui, tr!("top-rows"), &mut view.one_per_player, &rows))
}
