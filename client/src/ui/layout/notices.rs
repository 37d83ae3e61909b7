//! Toasts and the server's announcements. Each layout keeps a place for them that holds no button.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use eframe::egui::{
    Align2, Area, Context, FontId, Galley, Id, Label, Order, Rect, Stroke, TextFormat, Vec2,
    text::LayoutJob, vec2,
};

use crate::ui::{
    Palette,
    tokens::{font, space},
};

const TOAST_SECONDS: f64 = 2.0;
/// Long, because a player in a match can only glance at it.
const ANNOUNCEMENT_SECONDS: f64 = 10.0;
const SECONDS_PER_CHARACTER: f64 = 0.06;
const MAX_ANNOUNCEMENT_LENGTH: usize = 200;
const MARGIN: Vec2 = vec2(space::MEDIUM, space::TIGHT);

#[derive(Clone, Copy, PartialEq)]
enum NoticeKind {
    Info,
    Warning,
    Announcement,
}

#[derive(Clone)]
struct Notice {
    kind: NoticeKind,
    text: String,
    /// When it disappears, on egui's clock. This is set when it is first shown.
    until: Option<f64>,
}

#[derive(Clone, Default)]
struct Notices {
    /// The first is on screen. A toast goes before the announcements, and replaces the last toast.
    queue: VecDeque<Notice>,
    /// The notice lies along the bottom edge of this area.
    area: Option<Rect>,
    is_below_a_dialog: bool,
}

fn with<R>(ctx: &Context, change: impl FnOnce(&mut Notices) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn info(ctx: &Context, text: impl Into<String>) {
    toast(ctx, NoticeKind::Info, text.into());
}

pub fn warn(ctx: &Context, text: impl Into<String>) {
    toast(ctx, NoticeKind::Warning, text.into());
}

fn toast(ctx: &Context, kind: NoticeKind, text: String) {
    with(ctx, |notices| {
        notices.queue.retain(|notice| notice.kind == NoticeKind::Announcement);
        notices.queue.iter_mut().for_each(|interrupted| interrupted.until = None);
        notices.queue.push_front(Notice { kind, text, until: None });
    });
    ctx.request_repaint();
}

pub fn announce(ctx: &Context, text: &str) {
    let text = text.chars().take(MAX_ANNOUNCEMENT_LENGTH).collect();
    let notice = Notice { kind: NoticeKind::Announcement, text, until: None };
    with(ctx, |notices| notices.queue.push_back(notice));
    ctx.request_repaint();
}

/// Puts the notice along the bottom edge of `area` in this frame, unless a dialog is open.
pub(super) fn place_in(ctx: &Context, area: Rect) {
    with(ctx, |notices| {
        if !notices.is_below_a_dialog {
            notices.area = Some(area);
        }
    });
}

/// Like `place_in`, for a dialog. The screen behind the dialog can't change it.
pub(super) fn place_below_dialog(ctx: &Context, area: Rect) {
    with(ctx, |notices| (notices.area, notices.is_below_a_dialog) = (Some(area), true));
}

/// How much of its area the notice takes.
pub(super) fn height(ctx: &Context) -> f32 {
    laid_out(ctx).map_or(0.0, |(text, _)| text.size().y + 2.0 * MARGIN.y + space::SMALL)
}

fn laid_out(ctx: &Context) -> Option<(Arc<Galley>, NoticeKind)> {
    let (notice, area) = with(ctx, |notices| notices.queue.front().cloned().zip(notices.area))?;
    let palette = Palette::of(ctx);
    let format = |colour| TextFormat::simple(FontId::proportional(font::SMALL), colour);
    let mut job = LayoutJob::default();
    if notice.kind == NoticeKind::Announcement {
        job.append(&format!("{}  ", tr!("announcement")), 0.0, format(palette.accent));
    }
    job.append(&notice.text, 0.0, format(palette.text));
    job.wrap.max_width = (area.width() - 2.0 * MARGIN.x - space::TIGHT).max(1.0);
    Some((ctx.fonts_mut(|fonts| fonts.layout_job(job)), notice.kind))
}

/// Shows the first notice, and removes it when its time is up. Call this at the end of a frame.
pub fn show(ctx: &Context) {
    let now = ctx.input(|input| input.time);
    let shown = laid_out(ctx);
    let (until, area) = with(ctx, |notices| {
        let until = notices.queue.front_mut().map(|notice| notice.deadline(now));
        notices.queue.pop_front_if(|_| until.is_some_and(|until| until <= now));
        notices.is_below_a_dialog = false;
        (until, notices.area.take())
    });
    let (Some((text, kind)), Some(until), Some(area)) = (shown, until, area) else { return };
    ctx.request_repaint_after(Duration::try_from_secs_f64(until - now).unwrap_or_default());
    let palette = Palette::of(ctx);
    let edge = match kind {
        NoticeKind::Info => palette.good,
        NoticeKind::Warning => palette.warning,
        NoticeKind::Announcement => palette.accent,
    };
    let frame = palette.card().fill(palette.raised).stroke(Stroke::new(2.0, edge));
    let overlay = Area::new(Id::unique(text.text())).order(Order::Tooltip).interactable(false);
    overlay.pivot(Align2::CENTER_BOTTOM).fixed_pos(area.center_bottom()).show(ctx, |ui| {
        frame.inner_margin(MARGIN).show(ui, |ui| ui.add(Label::new(text)));
    });
}

impl Notice {
    fn deadline(&mut self, now: f64) -> f64 {
        let is_announcement = self.kind == NoticeKind::Announcement;
        let least = if is_announcement { ANNOUNCEMENT_SECONDS } else { TOAST_SECONDS };
        let characters = self.text.chars().count().min(MAX_ANNOUNCEMENT_LENGTH);
        *self.until.get_or_insert(now + least + SECONDS_PER_CHARACTER * characters as f64)
    }
}
