//! The map editor. It draws and keeps files; whether a map is sound, only the server says.

mod canvas;
mod check;
mod course_tables;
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

use eframe::egui::{Key, Modifiers};

use self::{
    canvas::MapCanvas,
    check::Check,
    course_tables::CourseTables,
    dialogs::EditorDialog,
    drafts::{Draft, DraftKeeper},
    drawing::Drawing,
    file_name::FileName,
    files::Replace,
    stroke::Tool,
    work::Work,
};
use super::{Go, Intent};
use crate::{
    connection::{
        Server,
        model::{COURSE, MAP, Mode, Setup},
    },
    input,
    platform::IN_BROWSER,
    profile::Profile,
    ui::prelude::*,
};

const DIGITS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

pub struct Editor {
    /// The mode and the speed in which the map is played.
    setup: Setup,
    tables: CourseTables,
    work: Work,
    tool: Tool,
    canvas: MapCanvas,
    check: Check,
    dialog: Option<EditorDialog>,
    /// A text field had the focus in the last frame.
    was_typing: bool,
    file: FileName,
    /// What this editor last saved under that name. Saving over it asks nothing.
    last_saved: Option<Drawing>,
    /// What this editor last gave the browser to download.
    downloaded: Option<Drawing>,
    /// The drawing that the player has agreed to lose.
    discarded: Option<Drawing>,
    /// What the player had asked for when they chose to save their changes first.
    after_saving: Option<EditorAction>,
    job: Option<files::Job>,
    /// Nothing is drawn until the drafts have been looked for.
    is_ready: bool,
    drafts: DraftKeeper,
}

#[derive(Clone)]
enum EditorAction {
    Undo,
    Redo,
    Play,
    LetTheBotTry,
    Share,
    New,
    Open,
    Browse,
    /// A file that was dropped on the window.
    Dropped(PathBuf),
    Read(PathBuf),
    Restore(Box<Draft>),
    /// Carries out the action, although the drawing is unsaved.
    Discard(Box<EditorAction>),
    /// Saves the drawing, and then carries out the action.
    SaveFirst(Box<EditorAction>),
    /// Carries out the action without asking about unsaved changes.
    Proceed(Box<EditorAction>),
    Save,
    SaveAs,
    CloseDialog,
    Back,
    /// Writes the file, but asks first if that would begin a new top 10 for its course.
    Write {
        file: FileName,
        replace: Replace,
    },
    WriteAnyway {
        file: FileName,
        replace: Replace,
    },
}

impl Editor {
    pub fn new(profile: &Profile, mode: &Mode) -> Self {
        let server = profile.server();
        let mut setup = profile.settings.setup(mode);
        setup.options.remove(COURSE);
        Self {
            tables: if profile.login.is_on_own_server() {
                CourseTables::of(mode)
            } else {
                CourseTables::default()
            },
            setup,
            work: Work::new(Drawing::default()),
            tool: Tool::default(),
            canvas: MapCanvas::default(),
            check: Check::default(),
            dialog: None,
            was_typing: false,
            file: FileName::default(),
            last_saved: None,
            downloaded: None,
            discarded: None,
            after_saving: None,
            job: Some(files::read_drafts(server)),
            is_ready: false,
            drafts: DraftKeeper::new(server),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, server: &Server) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let waiting = self.take_outcome(ctx, server);
        let answered = self.dialog.as_mut().and_then(|dialog| dialog.show(ctx, server));
        self.dialog.take_if(|_| answered.is_some());
        let asked = waiting.or(answered).or_else(|| self.take_keys(ctx));
        let pressed = Page::new(ui, tr!("editor"), EditorAction::Back)
            .show_workspace(ui, |map, tools| {
                self.is_ready.then(|| self.workspace(map, tools, server))?
            });
        let go = asked.or(pressed).and_then(|action| self.perform(action, ctx, server));
        if let Some(fault) = self.drafts.take_fault() {
            notices::warn(ctx, fault);
        }
        self.keep_draft();
        self.was_typing = ctx.text_edit_focused();
        go
    }

    fn take_keys(&mut self, ctx: &Context) -> Option<EditorAction> {
        if !self.is_ready {
            return None;
        }
        let with = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
        if with(Modifiers::COMMAND, Key::S) {
            return Some(EditorAction::Save);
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
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, EditorAction::Redo),
            (Modifiers::COMMAND, Key::Y, EditorAction::Redo),
            (Modifiers::COMMAND, Key::Z, EditorAction::Undo),
            (Modifiers::COMMAND, Key::O, EditorAction::Open),
            (Modifiers::NONE, Key::P, EditorAction::Play),
            (Modifiers::NONE, Key::B, EditorAction::LetTheBotTry),
        ];
        let pressed = keys.into_iter().find(|&(modifiers, key, _)| with(modifiers, key));
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().into()));
        pressed.map(|(.., action)| action).or(dropped.map(EditorAction::Dropped))
    }

    fn workspace(&mut self, map: &mut Ui, tools: &mut Ui, server: &Server) -> Option<EditorAction> {
        map.spacing_mut().item_spacing.y = 0.0;
        let view = next_rect(map, map.available_height() - size::FINGER);
        let view = self.canvas.take_input(map, view, self.tool, &mut self.work);
        let pressed = self.panel(tools);
        let shown = self.canvas.shown(&self.work);
        self.check.follow(&shown, server);
        self.canvas.paint(map, &view, self.tool, &shown, &self.check);
        self.check.show(&mut line(map, size::FINGER));
        pressed
    }

    fn panel(&mut self, ui: &mut Ui) -> Option<EditorAction> {
        let tests = [
            button(tr!("play"), EditorAction::Play).icon(Icon::Play),
            button(tr!("editor-bot"), EditorAction::LetTheBotTry),
            button(tr!("editor-share"), EditorAction::Share),
        ];
        let test = buttons(ui, tests);
        let tool = card(ui, |ui| panel::tools(ui, &mut self.tool, &self.work));
        let file = card(ui, |ui| {
            let name =
                if self.file.name.is_empty() { tr!("editor-new-map") } else { &self.file.name };
            let is_saved = self.work.is_saved() || self.is_downloaded();
            caption(ui, if is_saved { name.into() } else { tr!("editor-unsaved", name) });
            let actions = [
                button(tr!("editor-new"), EditorAction::New),
                button(tr!("editor-open"), EditorAction::Open),
                button(tr!("save"), EditorAction::Save),
                button(tr!("editor-save-as"), EditorAction::SaveAs),
            ];
            buttons(ui, actions)
        });
        card(ui, |ui| panel::map_settings(ui, &mut self.work));
        test.or(tool).or(file)
    }

    fn perform(&mut self, action: EditorAction, ctx: &Context, server: &Server) -> Option<Go> {
        self.canvas.cancel_stroke();
        ctx.request_repaint();
        let action = match action {
            EditorAction::New | EditorAction::Open | EditorAction::Dropped(_)
                if !self.work.is_saved() =>
            {
                self.dialog =
                    Some(EditorDialog::Discard { action, is_downloaded: self.is_downloaded() });
                return None;
            }
            EditorAction::Discard(action) => {
                self.discarded = Some(self.work.drawing().clone());
                *action
            }
            EditorAction::SaveFirst(action) => {
                // A download can be cancelled, so in a browser the drawing also stays as a draft.
                self.after_saving = Some(EditorAction::Proceed(action));
                EditorAction::Save
            }
            EditorAction::Proceed(action) => *action,
            action => action,
        };
        match action {
            EditorAction::Undo => self.work.undo(),
            EditorAction::Redo => self.work.redo(),
            EditorAction::Play => {
                return self.play(|setup| Intent::Start { setup, race: None }, ctx);
            }
            EditorAction::LetTheBotTry => return self.play(Intent::demo, ctx),
            EditorAction::Share if self.work.drawing().title.trim().is_empty() => {
                notices::warn(ctx, tr!("shared-needs-title"));
            }
            EditorAction::Share => {
                return self.playable_text(ctx).map(|text| Intent::ShareMap(text).into());
            }
            EditorAction::New => self.begin(Work::new(Drawing::default()), FileName::default()),
            EditorAction::Open if !IN_BROWSER => self.dialog = Some(EditorDialog::open(server)),
            EditorAction::Open | EditorAction::Browse => self.job = Some(files::browse(server)),
            EditorAction::Dropped(path) | EditorAction::Read(path) => {
                self.job = Some(files::read(path, server))
            }
            EditorAction::Restore(draft) => self.restore(*draft),
            EditorAction::Save if let Some(last_saved) = &self.last_saved => {
                let replace = Replace::IfItHolds(last_saved.to_text());
                return self.perform(
                    EditorAction::Write { file: self.file.clone(), replace },
                    ctx,
                    server,
                );
            }
            EditorAction::Save | EditorAction::SaveAs => {
                let mut file = self.file.clone();
                if file.name.is_empty() {
                    file.name = FileName::name_for(&self.work.drawing().title);
                }
                self.dialog = Some(EditorDialog::save(file));
            }
            EditorAction::Write { file, replace } => {
                let tables = self.tables.of_course(&file);
                self.job =
                    Some(files::write(file, replace, tables, self.work.drawing().clone(), server));
            }
            EditorAction::WriteAnyway { file, replace } => {
                self.job = Some(files::write(
                    file,
                    replace,
                    Vec::new(),
                    self.work.drawing().clone(),
                    server,
                ));
            }
            EditorAction::CloseDialog => self.after_saving = None,
            EditorAction::Back => return Some(Go::Back),
            EditorAction::Discard(_) | EditorAction::SaveFirst(_) | EditorAction::Proceed(_) => {}
        }
        None
    }

    fn play(&self, how: fn(Setup) -> Intent, ctx: &Context) -> Option<Go> {
        let mut setup = self.setup.clone();
        setup.options.insert(MAP.into(), self.playable_text(ctx)?);
        Some(how(setup).into())
    }

    /// The map's text. If the map has a fault, the player is told so instead.
    fn playable_text(&self, ctx: &Context) -> Option<String> {
        if self.check.has_found_a_fault() {
            notices::warn(ctx, tr!("editor-unplayable"));
            return None;
        }
        Some(self.work.drawing().to_text())
    }
}
