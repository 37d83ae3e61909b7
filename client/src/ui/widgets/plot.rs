//! A player's results over time.

use eframe::egui::{
    Align2, FontId, Pos2, Rect, Response, Role, Sense, Stroke, Vec2, WidgetInfo, lerp, pos2, vec2,
};

use crate::ui::prelude::*;

const HEIGHT: f32 = 110.0;

/// Scores from the oldest to the newest as a line, with a star on the best. It takes the whole width.
pub fn history_plot(ui: &mut Ui, scores: &[u32]) -> Response {
    let palette = Palette::of(ui.ctx());
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let best = scores.iter().copied().max().unwrap_or(0);
    response.widget_info(|| {
        let name = tr!("plot-summary", count = scores.len(), best);
        WidgetInfo::labeled(Role::Image, true, name)
    });

    let painter = ui.painter();
    let caption = |at: Pos2, anchor: Align2, text: &str| {
        painter.text(at, anchor, text, FontId::proportional(12.0), palette.weak)
    };
    let top_label = caption(rect.min + vec2(0.0, 9.0), Align2::LEFT_CENTER, &best.to_string());
    let area = Rect::from_min_max(
        pos2(top_label.right() + 14.0, top_label.center().y),
        rect.max - vec2(9.0, 20.0),
    );
    caption(pos2(top_label.right(), area.bottom()), Align2::RIGHT_CENTER, "0");
    for y in [area.top(), area.center().y, area.bottom()] {
        painter.hline(area.x_range(), y, Stroke::new(1.0, palette.line));
    }
    if scores.len() > 1 {
        caption(pos2(area.left(), rect.bottom()), Align2::LEFT_BOTTOM, tr!("plot-earlier"));
        caption(pos2(area.right(), rect.bottom()), Align2::RIGHT_BOTTOM, tr!("plot-latest"));
    }

    let points = plot_points(area, scores, best);
    // Separate segments, because the joints of one line grow spikes at sharp peaks.
    for pair in points.windows(2) {
        painter.line_segment([pair[0], pair[1]], Stroke::new(1.5, palette.accent));
    }
    let radius = (area.width() / scores.len() as f32 / 3.0).clamp(1.0, 3.0);
    for &point in &points {
        painter.circle_filled(point, radius, palette.accent);
    }
    if let Some(index) = scores.iter().position(|&score| score == best) {
        let star = Rect::from_center_size(points[index], Vec2::splat(17.0));
        paint_icon(painter, star, Icon::Star, palette.accent);
    }
    response
}

fn plot_points(area: Rect, scores: &[u32], best: u32) -> Vec<Pos2> {
    let point = |(index, &score): (usize, &u32)| {
        let along = if scores.len() > 1 { index as f32 / (scores.len() - 1) as f32 } else { 0.5 };
        let height = score as f32 / best.max(1) as f32;
        pos2(lerp(area.x_range(), along), area.bottom() - area.height() * height)
    };
    scores.iter().enumerate().map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plot_spans_its_area_and_centres_a_lone_result() {
        let area = Rect::from_min_size(Pos2::ZERO, vec2(100.0, 50.0));
        let points = plot_points(area, &[0, 40, 20], 40);
        assert_eq!(points, [pos2(0.0, 50.0), pos2(50.0, 0.0), pos2(100.0, 25.0)]);
        assert_eq!(plot_points(area, &[0], 0), [pos2(50.0, 50.0)]);
    }
}
