//! The map editor. It draws and keeps files; whether a map is sound, only the server says.

mod canvas;
mod check;
mod dialogs;
mod drafts;
mod drawing;
mod file_name;
mod files;
mod panel;
mod stroke;
#[cfg(test)]
mod tests;
mod work;

use std::path::PathBuf;

use eframe::egui::{Context, Key, Modifiers, Rect, Ui, vec2};

use self::{
    canvas::Canvas,
    check::Check,
    dialogs::Dialog,
    drafts::{Draft, DraftKeeper},
    drawing::Drawing,
    file_name::FileName,
    stroke::Tool,
    work::Work,
};
use super::Go;
use crate::{
    connection::model::{COURSE, MAP, Setup},
    input,
    intent::Intent,
    platform::IN_BROWSER,
    shared::Shared,
    ui::{
        Lettering,
        widgets::{
            Edge, Form, button_grid, button_row, caption, card, cut_right, fit_rest, foot, row,
            scrolled, titled_page,
        },
    },
};

const DIGITS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

pub struct Editor {
    /// The mode and the speed in which the map is played.
    setup: Setup,
    work: Work,
    tool: Tool,
    canvas: Canvas,
    check: Check,
    dialog: Option<Dialog>,
    /// A text field had the focus in the last frame.
    was_typing: bool,
    file: FileName,
    /// What this editor last saved under that name. Saving over it asks nothing.
    last_saved: Option<Drawing>,
    /// What this editor last gave the browser to download.
    downloaded: Option<Drawing>,
    /// The drawing that the player has agreed to lose.
    discarded: Option<Drawing>,
    job: Option<files::Job>,
    /// Nothing is drawn until the drafts have been looked for.
    is_ready: bool,
    drafts: DraftKeeper,
}

#[derive(Clone)]
enum Action {
    Undo,
    Redo,
    Play,
    LetTheBotTry,
    New,
    Open,
    Browse,
    /// A file that was dropped on the window.
    Dropped(PathBuf),
    Read(PathBuf),
    Restore(Box<Draft>),
    /// Carries out the action, although the drawing is unsaved.
    Discard(Box<Action>),
    Save,
    SaveAs,
    Write {
        file: FileName,
        replace: bool,
    },
}

impl Editor {
    pub fn new(shared: &Shared) -> Self {
        let mut setup = shared.setup(shared.mode());
        setup.options.remove(COURSE);
        Self {
            setup,
            work: Work::new(Drawing::default()),
            tool: Tool::default(),
            canvas: Canvas::default(),
            check: Check::default(),
            dialog: None,
            was_typing: false,
            file: FileName::default(),
            last_saved: None,
            downloaded: None,
            discarded: None,
            job: Some(files::read_drafts(shared)),
            is_ready: false,
            drafts: DraftKeeper::new(shared),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        self.take_outcome(shared);
        let asked = self.show_dialog(ctx, shared).or_else(|| self.take_keys(ctx));
        let (page, back) = titled_page(ui, tr!("editor"));
        let pressed = if self.is_ready { self.lay_out(ui, page, shared) } else { None };
        let go = asked.or(pressed).and_then(|action| self.perform(action, ctx, shared));
        if let Some(fault) = self.drafts.take_fault() {
            shared.toasts.warn(fault);
        }
        self.keep_draft();
        self.was_typing = ctx.text_edit_focused();
        go.or(back.then_some(Go::Back))
    }

    fn show_dialog(&mut self, ctx: &Context, shared: &Shared) -> Option<Action> {
        let closed = self.dialog.as_mut()?.show(ctx, shared);
        input::hide_keys(ctx);
        let action = closed?;
        self.dialog = None;
        action
    }

    fn take_keys(&mut self, ctx: &Context) -> Option<Action> {
        if !self.is_ready {
            return None;
        }
        let with = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
        if with(Modifiers::COMMAND, Key::S) {
            return Some(Action::Save);
        }
        // egui has taken the focus off a text field by now, and Esc meant no more than that.
        if (self.was_typing || self.canvas.is_drawing()) && input::take_key(ctx, Key::Escape) {
            self.canvas.cancel_stroke();
        }
        if ctx.text_edit_focused() {
            return None;
        }
        for (key, (_, sign)) in DIGITS.into_iter().zip(panel::signs()) {
            if with(Modifiers::NONE, key) {
                self.tool.sign = sign;
            }
        }
        let keys = [
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Action::Redo),
            (Modifiers::COMMAND, Key::Y, Action::Redo),
            (Modifiers::COMMAND, Key::Z, Action::Undo),
            (Modifiers::COMMAND, Key::O, Action::Open),
            (Modifiers::NONE, Key::P, Action::Play),
            (Modifiers::NONE, Key::B, Action::LetTheBotTry),
        ];
        let pressed = keys.into_iter().find(|&(modifiers, key, _)| with(modifiers, key));
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().into()));
        pressed.map(|(.., action)| action).or(dropped.map(Action::Dropped))
    }

    fn lay_out(&mut self, ui: &mut Ui, mut page: Rect, shared: &Shared) -> Option<Action> {
        let form = Form::of(ui.ctx());
        let header = page.with_min_y(page.top() - 58.0).with_max_y(page.top() - 14.0);
        let (edge, size) = match form {
            Form::Desktop => (Edge::Right, 350.0),
            Form::Upright => (Edge::Bottom, page.height() * 0.4),
            Form::Sideways => (Edge::Right, (page.width() * 0.55).min(350.0)),
        };
        let mut side = form.cut(&mut page, edge, size);
        let verdict = form.cut(&mut page, Edge::Bottom, form.pick(36.0, 44.0));
        let view = self.canvas.take_input(ui, page, self.tool, &mut self.work);
        let pressed = if form.is_phone() {
            let plays = form.cut(&mut side, Edge::Top, 44.0);
            let played = button_row(
                ui,
                plays,
                &[(tr!("play"), Action::Play), (tr!("editor-bot"), Action::LetTheBotTry)],
            );
            played.or(scrolled(ui, side, |ui| card(ui, side, |ui| self.panel(ui))))
        } else {
            card(ui, side, |ui| self.panel(ui)).or(self.header(ui, header))
        };
        let shown = self.canvas.shown(&self.work);
        self.check.follow(&shown, shared);
        self.canvas.paint(ui, &view, self.tool, &shown, &self.check);
        self.check.show(ui, verdict);
        pressed
    }

    /// The file's name and its buttons, between the title and Back.
    fn header(&self, ui: &mut Ui, line: Rect) -> Option<Action> {
        let title = Lettering::new(ui.painter(), tr!("editor"), 30.0).size().x + 20.0;
        let mut line = line.with_min_x(line.left() + title).with_max_x(line.right() - 132.0);
        let buttons = cut_right(&mut line, 424.0).shrink2(vec2(0.0, 3.0));
        let name = if self.file.name.is_empty() { tr!("editor-new-map") } else { &self.file.name };
        let is_saved = self.work.is_saved() || self.is_downloaded();
        let state = if is_saved { name.into() } else { tr!("editor-unsaved", name) };
        row(ui, line, |ui| fit_rest(ui, &state, 16.0).weak().show(ui));
        button_row(ui, buttons, &file_actions())
    }

    fn panel(&mut self, ui: &mut Ui) -> Option<Action> {
        let pressed = self.tools(ui);
        ui.separator();
        self.settings(ui);
        if Form::of(ui.ctx()).is_phone() {
            ui.separator();
            return button_grid(ui, &file_actions(), 2).or(pressed);
        }
        ui.separator();
        caption(ui, panel::advice(self.tool));
        let place = foot(ui, 46.0);
        let plays =
            [(tr!("editor-play-key"), Action::Play), (tr!("editor-bot-key"), Action::LetTheBotTry)];
        button_row(ui, place, &plays).or(pressed)
    }

    fn perform(&mut self, action: Action, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        self.canvas.cancel_stroke();
        ctx.request_repaint();
        let action = match action {
            Action::New | Action::Open | Action::Dropped(_) if !self.work.is_saved() => {
                self.dialog = Some(Dialog::Discard { action, is_downloaded: self.is_downloaded() });
                return None;
            }
            Action::Discard(action) => {
                self.discarded = Some(self.work.drawing().clone());
                *action
            }
            action => action,
        };
        match action {
            Action::Undo => self.work.undo(),
            Action::Redo => self.work.redo(),
            Action::Play => return self.play(|setup| Intent::Start { setup, race: None }, shared),
            Action::LetTheBotTry => return self.play(Intent::demo, shared),
            Action::New => self.begin(Work::new(Drawing::default()), FileName::default()),
            Action::Open if !IN_BROWSER => self.dialog = Some(Dialog::open(shared)),
            Action::Open | Action::Browse => self.job = Some(files::browse(shared)),
            Action::Dropped(path) | Action::Read(path) => {
                self.job = Some(files::read(path, shared))
            }
            Action::Restore(draft) => self.restore(*draft),
            Action::Save if let Some(last_saved) = &self.last_saved => {
                let drawing = self.work.drawing().clone();
                self.job = Some(files::write_again(self.file.clone(), last_saved, drawing, shared));
            }
            Action::Save | Action::SaveAs => {
                let mut file = self.file.clone();
                if file.name.is_empty() {
                    file.name = FileName::name_for(&self.work.drawing().title);
                }
                self.dialog = Some(Dialog::save(file));
            }
            Action::Write { file, replace } => {
                self.job = Some(files::write(file, replace, self.work.drawing().clone(), shared));
            }
            Action::Discard(_) => {}
        }
        None
    }

    fn play(&self, how: fn(Setup) -> Intent, shared: &mut Shared) -> Option<Go> {
        if self.check.has_found_a_fault() {
            shared.toasts.warn(tr!("editor-unplayable"));
            return None;
        }
        let mut setup = self.setup.clone();
        setup.options.insert(MAP.into(), self.work.drawing().to_text());
        Some(how(setup).into())
    }
}

fn file_actions() -> [(&'static str, Action); 4] {
    [
        (tr!("editor-new"), Action::New),
        (tr!("editor-open"), Action::Open),
        (tr!("save"), Action::Save),
        (tr!("editor-save-as"), Action::SaveAs),
    ]
}
