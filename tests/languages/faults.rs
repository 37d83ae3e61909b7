//! Finds the text that can't be read whole, in what a window has painted.

use eframe::egui::{Rect, Shape, epaint::ClippedShape};

use crate::player::Player;

const SLACK: f32 = 1.0;

pub struct Text {
    pub text: String,
    /// Round the glyphs.
    ink: Rect,
    clip: Rect,
    is_cut_short: bool,
    /// The button, card or plate that it is written on.
    ground: Option<Rect>,
}

/// The texts in sight, without those that a dialog or a plate covers.
pub fn texts(player: &Player) -> Vec<Text> {
    let (window, mut texts) = (player.window.ctx.content_rect(), Vec::<Text>::new());
    let (mut grounds, mut rest) = (Vec::<Rect>::new(), player.window.output().shapes.clone());
    rest.reverse();
    while let Some(ClippedShape { clip_rect, shape, .. }) = rest.pop() {
        let clip = clip_rect.intersect(window);
        match shape {
            Shape::Vec(shapes) => {
                rest.extend(
                    shapes.into_iter().rev().map(|shape| ClippedShape::new(clip_rect, shape)),
                );
            }
            Shape::Rect(plate) if plate.fill.a() > 0 && plate.blur_width == 0.0 => {
                let shown = plate.rect.intersect(clip);
                texts.retain(|text| !shown.intersects(text.ink.intersect(text.clip)));
                grounds.retain(|ground| !plate.rect.contains_rect(*ground));
                grounds.extend((plate.corner_radius.nw >= 8).then_some(plate.rect));
            }
            Shape::Text(shape) => {
                let ink = shape.galley.mesh_bounds.translate(shape.pos.to_vec2());
                let ground = grounds.iter().rfind(|ground| ground.contains(ink.center())).copied();
                let (text, is_cut_short) = (shape.galley.text().into(), shape.galley.elided);
                if ink.is_positive() && clip.y_range().intersects(ink.y_range()) {
                    texts.push(Text { text, ink, clip, is_cut_short, ground });
                }
            }
            _ => {}
        }
    }
    texts
}

pub fn clipped(player: &Player) -> Vec<String> {
    let (texts, mut faults) = (texts(player), Vec::new());
    for (index, Text { text, ink, clip, is_cut_short, ground }) in texts.iter().enumerate() {
        let inner = ink.shrink(SLACK);
        // Lists scroll up and down, so a clip may cut a line that way.
        let is_beside = inner.left() < clip.left() || inner.right() > clip.right();
        let shown = inner.intersect(*clip);
        let sticks_out =
            ground.is_some_and(|ground| shown.is_positive() && !ground.contains_rect(shown));
        for (is_so, fault) in [
            (*is_cut_short, "is cut short"),
            (is_beside, "is clipped"),
            (sticks_out, "sticks out of what it is written on"),
        ] {
            faults.extend(is_so.then(|| format!("{text:?} {fault}")));
        }
        // An outline is the same text, painted several times.
        for other in texts[..index].iter().filter(|other| other.text != *text) {
            if shown.intersect(other.ink.intersect(other.clip)).size().min_elem() > SLACK {
                faults.push(format!("{text:?} overlaps {:?}", other.text));
            }
        }
    }
    faults
}
