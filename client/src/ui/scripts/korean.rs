//! Korean text on a desktop that has no font for it.

use eframe::egui::{Context, FontId, FullOutput, Plugin, text::LayoutJob};

use super::each_text;

pub fn has_korean_font(ctx: &Context) -> bool {
    ctx.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), '한'))
}

/// True once in a run, after the first Korean text that could not be drawn.
pub fn take_korean_font_notice(ctx: &Context) -> bool {
    let take = |plugin: &mut NoBoxes| std::mem::take(&mut plugin.notice_is_due);
    ctx.with_plugin(take).unwrap_or(false)
}

pub fn has_hangul(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_hangul)
}

fn is_hangul(letter: char) -> bool {
    matches!(letter, '\u{1100}'..='\u{11ff}' | '\u{3131}'..='\u{318e}' | '\u{ac00}'..='\u{d7a3}')
}

/// Paints a question mark for each Korean letter while there is no font.
#[derive(Default)]
pub struct NoBoxes {
    has_met_one: bool,
    notice_is_due: bool,
}

impl Plugin for NoBoxes {
    fn debug_name(&self) -> &'static str {
        "no boxes"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        each_text(output, |text| {
            if !has_hangul(text.galley.text()) || has_korean_font(ctx) {
                return;
            }
            let job = with_question_marks(&text.galley.job);
            text.galley = ctx.fonts_mut(|fonts| fonts.layout_job(job));
            if !std::mem::replace(&mut self.has_met_one, true) {
                self.notice_is_due = true;
                ctx.request_repaint();
            }
        });
    }
}

fn with_question_marks(job: &LayoutJob) -> LayoutJob {
    let mut marked = LayoutJob { text: String::new(), sections: Vec::new(), ..job.clone() };
    for section in &job.sections {
        let text = &job.text[section.byte_range.start.0..section.byte_range.end.0];
        marked.append(&text.replace(is_hangul, "?"), section.leading_space, section.format.clone());
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_font_no_box_is_painted_and_the_player_is_told_once() {
        let ctx = Context::default();
        ctx.add_plugin(NoBoxes::default());
        let paint = |text: &str| {
            let (mut output, mut painted) =
                (ctx.run_ui(Default::default(), |ui| drop(ui.label(text))), String::new());
            each_text(&mut output, |text| painted += text.galley.text());
            output.textures_delta.clear();
            (painted, take_korean_font_notice(&ctx))
        };
        assert_eq!(paint("Жанна"), ("Жанна".into(), false));
        assert_eq!(paint("박건후 won."), ("??? won.".into(), true));
        assert_eq!(paint("박건후 won."), ("??? won.".into(), false));
    }
}
