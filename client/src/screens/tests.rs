use eframe::egui::{Color32, Shape};
use egui_kittest::{Harness, kittest::Queryable};
use snakepit_proto::v1::{Cause, Choice, GameOver, Mode, ModeOption};

use super::play::ending;
use crate::{App, Launch, WindowArgs, session::Modes, view::Palette};

fn has_fill(shape: &Shape, colour: Color32) -> bool {
    matches!(shape, Shape::Rect(rect) if rect.fill == colour)
}

#[test]
fn a_bold_ending_is_yellow_for_a_win_and_red_for_a_death_only() {
    let mode = Mode { bold_ending: true, ..Mode::default() };
    for (cause, won, expected) in [
        (Cause::Escaped, true, [true, false]),
        (Cause::Burned, false, [false, true]),
        (Cause::Finished, false, [false, false]),
    ] {
        let result = GameOver { cause: cause.into(), won, ..GameOver::default() };
        let mut window = Harness::new_ui(|ui| ending::show(ui.ctx(), &mode, &result, |_| ()));
        window.run_steps(4);
        let (palette, shapes) = (Palette::of(&window.ctx), &window.output().shapes);
        let painted = |colour| shapes.iter().any(|clipped| has_fill(&clipped.shape, colour));
        assert_eq!([palette.victory, palette.defeat].map(painted), expected, "{cause:?}");
    }
}

#[test]
fn a_server_with_a_hundred_games_and_choices_leaves_the_menus_usable() {
    let names = || (0..100).map(|number| format!("n{number}"));
    let choices = names().map(|id| Choice { label: id.clone(), id }).collect();
    let options = vec![ModeOption { label: "Size".into(), choices, ..ModeOption::default() }];
    let mode =
        |id: String| Mode { title: id.clone(), id, options: options.clone(), ..Mode::default() };
    let folder = tempfile::tempdir().unwrap();
    Modes::last_seen(folder.path()).update(&names().map(mode).collect::<Vec<_>>());

    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let launch = Launch {
        args: WindowArgs::default(),
        own_server: silent.local_addr().ok(),
        settings_folder: folder.path().into(),
        replay_folder: folder.path().into(),
    };
    let mut window = (Harness::builder().with_size([1000.0, 700.0]))
        .build_eframe(|creation| App::new(&creation.egui_ctx, launch).unwrap());
    window.get_by_label("Help").click();
    window.run_steps(4);
    assert!(window.query_by_label("Game: n99").is_some());
}
