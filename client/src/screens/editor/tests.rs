use std::path::Path;

use proptest::prelude::*;

use super::{
    drawing::{Drawing, Spot},
    file_name::FileName,
    stroke::{Shape, Stroke, Tool},
    work::{Change, Work},
};
use crate::connection::model::{MapDrawing, MapSign};

fn room() -> Drawing {
    let mut room = Drawing::room(9, 6);
    room.mission = None;
    room
}

fn drawn(on: &Drawing, tool: Tool, spots: &[Spot]) -> Drawing {
    let mut stroke = Stroke::begin(tool, spots[0]);
    spots.iter().for_each(|&spot| stroke.go_to(spot));
    stroke.applied_to(on)
}

/// The rows between the first and the last.
#[track_caller]
fn assert_inside(drawing: &Drawing, rows: [&str; 4]) {
    assert_eq!(Vec::from_iter(drawing.to_text().lines().skip(1).take(4)), rows);
}

#[test]
fn a_pen_leaves_no_holes_and_a_line_or_a_box_minds_only_its_ends() {
    let with = |shape| drawn(&room(), Tool { shape, ..Tool::default() }, &[[2, 1], [2, 4], [6, 3]]);
    assert_inside(&with(Shape::Pen), ["101000001", "101000001", "101011101", "101100001"]);
    assert_inside(&with(Shape::Line), ["101000001", "100110001", "100001101", "100000001"]);
    assert_inside(&with(Shape::Box), ["101111101", "101000101", "101111101", "100000001"]);
    let fill = Tool { sign: MapSign::Outside, shape: Shape::Fill, ..Tool::default() };
    let filled = drawn(&with(Shape::Box), fill, &[[4, 2]]);
    assert_inside(&filled, ["101111101", "101999101", "101111101", "100000001"]);
}

#[test]
fn a_mirror_paints_the_other_side_too() {
    let with = |mirror| drawn(&room(), Tool { mirror, ..Tool::default() }, &[[2, 1]]);
    assert_inside(&with([true, false]), ["101000101", "100000001", "100000001", "100000001"]);
    assert_inside(&with([true, true]), ["101000101", "100000001", "100000001", "101000101"]);
}

#[test]
fn there_is_one_start_which_faces_the_way_it_was_dragged() {
    let start = Tool { sign: MapSign::Head, mirror: [true; 2], ..Tool::default() };
    let dragged = drawn(&room(), start, &[[4, 2], [7, 3]]);
    assert_inside(&dragged, ["100000001", "144430001", "100000001", "100000001"]);
    let moved = drawn(&dragged, start, &[[6, 4]]);
    assert_inside(&moved, ["100000001", "100000001", "100000001", "100000301"]);
    assert_eq!(drawn(&moved, start, &[[6, 4]]), room());
}

#[test]
fn a_size_that_is_typed_cuts_nothing_off_on_the_way_and_is_undone_at_once() {
    let walled = drawn(&room(), Tool::default(), &[[6, 2]]);
    let mut work = Work::new(room());
    work.change(Change::Stroke, walled.clone());
    work.resize([5, 6]);
    work.resize([11, 6]);
    assert_inside(work.drawing(), ["10000000001", "10000010001", "10000000001", "10000000001"]);
    work.undo();
    assert_eq!(work.drawing(), &walled);
    work.undo();
    assert!(work.is_saved() && !work.can_undo());
    work.redo();
    assert_eq!((work.drawing(), work.is_saved()), (&walled, false));
    work.change(Change::Stroke, room());
    assert!(!work.can_redo());
}

#[test]
fn a_name_never_leads_out_of_the_folder() {
    let path =
        |course: &str, name: &str| FileName { course: course.into(), name: name.into() }.path();
    assert_eq!(path("Ann's", " Зал 1.txt").unwrap(), Path::new("Ann's").join("Зал 1.txt"));
    for (course, name) in
        [("..", "a"), ("", "../a"), ("/tmp", "a"), ("C:", "a"), ("", "a\\b"), ("a", " ")]
    {
        assert!(path(course, name).is_err(), "{course} {name}");
    }
}

proptest! {
    #[test]
    fn whatever_a_server_or_a_draft_holds_can_be_drawn_on(
        width in 0..5_u32,
        signs in prop::collection::vec(0..8, 0..13),
        size in [5..9_u32, 5..9_u32],
    ) {
        let sent = MapDrawing { width, signs, ..MapDrawing::default() };
        if let Some(drawing) = Drawing::from_sent(sent.clone()) {
            prop_assert_eq!(drawing.to_sent(), sent);
            prop_assert_eq!(drawing.resized(size).size(), size);
        }
    }
}
