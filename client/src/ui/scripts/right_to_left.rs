//! Draws Arabic and Hebrew in reading order. egui shapes a word, but sets all words from the left.

use std::sync::Arc;

use eframe::egui::{
    Context, FullOutput, Galley, Plugin,
    text::{ByteIndex, LayoutJob, LayoutSection},
};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

use super::each_text;
use crate::text::{has_right_to_left, is_right_to_left};

const MIRRORED: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("{", "}"), ("<", ">"), ("«", "»")];

/// It changes only what is painted, so a screen reader and the clipboard get the text as typed.
#[derive(Default)]
pub struct RightToLeft {
    /// What the last pass has laid out again.
    reordered: Vec<Arc<Galley>>,
}

impl Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let before = std::mem::take(&mut self.reordered);
        each_text(output, |text| {
            if has_right_to_left(text.galley.text()) {
                let job = in_visual_order(&text.galley.job);
                text.galley = ctx.fonts_mut(|fonts| fonts.layout_job(job));
                self.reordered.push(text.galley.clone());
            }
        });
        // New glyphs reach the texture only with the next pass.
        if self.reordered.iter().any(|new| !before.iter().any(|old| old.job == new.job)) {
            ctx.request_repaint();
        }
    }
}

/// Gives each right-to-left word a section, which egui shapes by itself, and sorts the sections.
fn in_visual_order(job: &LayoutJob) -> LayoutJob {
    let levels = BidiInfo::new(&job.text, Some(Level::ltr())).levels;
    let mut pieces: Vec<(usize, String)> = Vec::new();
    let mut last = None;
    for (start, letter) in job.text.char_indices() {
        let class = bidi_class(letter);
        let is_word = is_right_to_left(letter);
        // Arabic digits stand alone, or the shaper would turn the number round.
        let kind = ((is_word || levels[start].is_ltr()) && class != BidiClass::AN)
            .then_some((is_word, levels[start]));
        let is_mark = matches!(class, BidiClass::NSM | BidiClass::BN);
        match pieces.last_mut() {
            Some((_, piece)) if is_mark || kind.is_some() && kind == last => piece.push(letter),
            _ => {
                pieces.push((start, letter.into()));
                last = kind;
            }
        }
    }
    let piece_levels: Vec<_> = pieces.iter().map(|&(start, _)| levels[start]).collect();
    let mut visual = LayoutJob { text: String::new(), sections: Vec::new(), ..job.clone() };
    for index in BidiInfo::reorder_visual(&piece_levels) {
        let ((start, piece), from) = (&pieces[index], ByteIndex(visual.text.len()));
        visual.text += if piece_levels[index].is_rtl() { mirrored(piece) } else { piece };
        let format = job.format_at_byte(ByteIndex(*start)).clone();
        visual.sections.push(LayoutSection::new(from..ByteIndex(visual.text.len()), format));
    }
    visual
}

fn mirrored(piece: &str) -> &str {
    let mut pairs = MIRRORED.iter().flat_map(|&(open, close)| [(open, close), (close, open)]);
    pairs.find(|&(one, _)| one == piece).map_or(piece, |(_, other)| other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_set_from_the_right_and_the_sentence_round_them_from_the_left() {
        for (text, from_the_left) in [
            ("דוד לוי", &["לוי", " ", "דוד"][..]),
            ("דוד לוי won the match.", &["לוי", " ", "דוד", " won the match."]),
            ("You hit عبد الله.", &["You hit ", "الله", " ", "عبد", "."]),
            ("דָּוִד 12", &["12", " ", "דָּוִד"]),
            ("علي ١٢", &["١", "٢", " ", "علي"]),
            ("דוד (לוי)", &["(", "לוי", ")", " ", "דוד"]),
        ] {
            let job = in_visual_order(&LayoutJob::single_section(text.into(), Default::default()));
            let range = |section: &LayoutSection| {
                &job.text[section.byte_range.start.0..section.byte_range.end.0]
            };
            assert_eq!(job.sections.iter().map(range).collect::<Vec<_>>(), from_the_left);
        }
    }
}
