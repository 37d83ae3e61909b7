use proptest::{prelude::*, sample::Index};

use super::{
    MAX_MAP_BYTES, Map, Regions, Sign, clean_map, inspect_map, is_mostly_a_map, looks_like_a_map,
};
use crate::{
    Direction, Setup, StageGoals, Tile,
    open_option::without_title,
    sketch,
    stages::{MODE, built_in::ORIGINAL, mission::Mission},
};

impl Map {
    /// A map that skips the checks, so that a test can keep it tiny.
    pub fn drawn(drawing: &str, mission: Mission) -> Self {
        let mut scene = sketch::scene(drawing);
        Self {
            regions: Regions::survey(&scene.board, 8),
            board: scene.board,
            start: scene.snakes.remove(0),
            mission,
            title: String::new(),
            has_own_start: true,
            has_own_mission: true,
            goals: StageGoals::default(),
        }
    }
}

const ROOM: &str = "\
2111111112
1000000001
1000000001
1000000001
2111111112
";
const MISSION: &str = "mission: length=9 growth=2 poison=0 gates=1\n";

fn clean(text: &str) -> String {
    clean_map(text.as_bytes(), 0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The room with some of a line overwritten, counting from 1.
fn room_with(line: usize, column: usize, patch: &str) -> String {
    let mut text = ROOM.to_owned();
    let at = (line - 1) * 11 + column - 1;
    text.replace_range(at..at + patch.len(), patch);
    text
}

#[track_caller]
fn assert_refused(text: &str, beginning: &str) {
    let message = clean_map(text.as_bytes(), 0).expect_err(text).to_string();
    assert!(message.starts_with(beginning), "{message}");
}

fn spellings(rows: &str, mission: &str) -> Vec<Vec<u8>> {
    let parted = |by: &str, before: &str, after: &str| {
        let cells = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(by);
        rows.lines().map(|row| format!("{before}{}{after}\n", cells(row))).collect::<String>()
    };
    let (width, height) = (rows.lines().next().unwrap().len(), rows.lines().count());
    let plain = format!("{mission}{rows}");
    let mut texts = vec![
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', "\n\n \t\n"),
        plain.replace('\n', "  \n"),
        plain.replace('\n', " # a note\n"),
        plain.to_uppercase(),
        plain.trim_end().into(),
        plain.replace('=', " = ").replace(" g", ", g"),
        format!("\u{FEFF}{plain}"),
        format!("{rows}{mission}"),
        format!("Stage 1: Жанна's garden\n=======\n{plain}"),
        format!("Level 12\n{width} {height}\n{plain}"),
        format!("{width}\n{height}\n{plain}"),
        format!("#########\n# A map #\n#########\n{plain}"),
        format!("{height}x{width}\nMy map\n{plain}"),
        format!("{mission}{width},{height},,,\n{}", parted(",", "", ",,")),
        format!("sep=;\n{mission};;;\n{}", parted("\";\"", "\"", "\"")),
    ];
    texts.extend(
        [" ", "\t", ", ", ";", "\u{A0}"].map(|by| mission.to_owned() + &parted(by, " ", "")),
    );
    let mut files: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    for text in [format!("\u{FEFF}{plain}"), plain.clone()] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    files.push([b"Caf\xE9\n", plain.as_bytes()].concat());
    files
}

#[test]
fn every_spelling_gives_the_same_clean_form() {
    for (rows, mission) in ORIGINAL.into_iter().flat_map(|rows| [(rows, ""), (rows, MISSION)]) {
        for file in spellings(rows, mission) {
            let shown = String::from_utf8_lossy(&file);
            let form = clean_map(&file, 0).unwrap_or_else(|error| panic!("{error}\n{shown}"));
            assert_eq!(without_title(&form), format!("{mission}{rows}"), "{shown}");
            assert!(looks_like_a_map(&file), "{shown}");
        }
    }
}

#[test]
fn built_in_maps_have_immune_walls_wherever_walls_bend_or_meet() {
    for text in ORIGINAL {
        let board = Map::parse(text.as_bytes(), 3).unwrap().board;
        for cell in (0..board.grid.area()).filter(|&cell| board.tile(cell).is_wall()) {
            let [up, right, down, left] =
                Direction::ALL.map(|way| board.tile_beside(cell, way).is_wall());
            assert_eq!(board.tile(cell) == Tile::ImmuneWall, (up || down) && (left || right));
        }
    }
}

#[test]
fn a_start_is_drawn_marked_or_chosen() {
    let start = |text: &str| {
        let start = Map::parse(text.as_bytes(), 0).unwrap().start;
        (start.cells, start.heading)
    };
    assert_eq!(start(&room_with(2, 3, "344")), (vec![12, 13, 14], Direction::Left));
    assert_eq!(start(&room_with(2, 6, "s")), (vec![15, 14, 13, 12, 11], Direction::Right));
    assert_eq!(clean(&room_with(2, 6, "S")), room_with(2, 2, "44443"));
    assert_eq!(start(ROOM), (vec![25, 24, 23, 22, 21], Direction::Right));
    assert_eq!(clean(ROOM), ROOM);
}

#[test]
fn a_map_without_a_mission_gets_that_of_its_position_or_the_last() {
    let mission = |text: &str, at| Map::parse(text.as_bytes(), at).unwrap().mission.to_string();
    assert_eq!(mission(ROOM, 2), "mission: length=10 growth=7 poison=3 gates=1");
    assert_eq!(mission(ROOM, 40), "mission: length=12 growth=9 poison=3 gates=2");
    assert_eq!(mission(&format!("{MISSION}{ROOM}"), 2), MISSION.trim_end());
}

#[test]
fn floor_that_the_wall_does_not_enclose_is_outside() {
    let framed = |fill: &str| {
        let rows: String = ROOM.lines().map(|row| format!("{fill}{row}{fill}\n")).collect();
        format!("{}\n{rows}", fill.repeat(12))
    };
    assert_eq!(clean(&framed("0")), framed("9"));
}

#[test]
fn a_thick_outer_wall_holds_gates() {
    let rows: String = ROOM.lines().map(|row| format!("1{row}1\n")).collect();
    let map = Map::parse(format!("{0}\n{rows}{0}", "1".repeat(12)).as_bytes(), 0).unwrap();
    assert_eq!(map.regions.around(map.start.cells[0]).gate_sites.len(), 22);
}

#[test]
fn faults_of_the_text_are_named_with_their_place() {
    assert_refused("", "line 1, column 1: the file has no rows");
    assert_refused(&room_with(3, 7, "x"), "line 3, column 7: 'x' is not a cell");
    assert_refused(&room_with(1, 4, "l"), "line 1, column 4: 'l' is not a cell");
    assert_refused(&room_with(3, 7, "5"), "line 3, column 7: '5' is not a cell");
    assert_refused(&room_with(3, 7, "\x1B"), r"line 3, column 7: '\u{1b}' is not a cell");
    assert_refused("2.0,1.0,2.0", "line 1, column 2: '.' is not a cell");
    assert_refused(&format!("{ROOM}The end"), "line 6, column 1: 'T' is not a cell");
    assert_refused(&room_with(3, 10, " "), "line 3, column 10: this row is too short");
    assert_refused(&room_with(1, 10, " "), "line 1, column 10: this row is too short");
    assert_refused(&ROOM.replacen("01\n", "001\n", 1), "line 2, column 11: this row is too long");
    for numbers in ["10 6", "3", "2024 12"] {
        assert_refused(
            &format!("\n{numbers}\n{ROOM}"),
            "line 2, column 1: these numbers are neither",
        );
    }
}

const PICTURE: &str = "\
##########
#........#
#...##...#
#........#
##########
";

#[test]
fn a_picture_with_hashes_dots_or_spaces_is_read() {
    let digits = PICTURE.replace('#', "1").replace('.', "0");
    let parted = |text: &str, by: &str| -> String {
        let cells = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(by) + "\n";
        text.lines().map(cells).collect()
    };
    for wall in ["#", "1"] {
        for floor in [".", " ", "0"] {
            let rows = PICTURE.replace('#', wall).replace('.', floor);
            let indented: String = rows.lines().map(|row| format!("    {row}  \r\n\r\n")).collect();
            let sheets = [",", ";", "\t"].map(|by| parted(&rows, by).replace(' ', ""));
            let others = [parted(&rows, " "), format!("# A note\n10 5\n{rows}# The end"), indented];
            for text in others.iter().chain(&sheets).chain([&rows]) {
                assert_eq!(clean(text), digits, "{text}");
            }
            let whole = format!("Hall\n{rows}{MISSION}");
            assert_eq!(clean(&whole), format!("title: Hall\n{MISSION}{digits}"));
        }
    }
    assert_eq!(clean(&digits.replace("011", "0##")), digits);
    assert!(clean(&PICTURE.replacen("......", ".....s", 1)).contains("1044443001"));
}

#[test]
fn a_picture_may_have_any_outline() {
    let rows = "  ######\n###....#\n#......####\n#.........#\n###########";
    let digits = "99111111999\n11100001999\n10000001111\n10000000001\n11111111111\n";
    assert_eq!([clean(rows), clean(&rows.replace('.', " "))], [digits; 2]);
}

#[test]
fn a_picture_that_is_ambiguous_is_refused_for_that() {
    let altered = |to| PICTURE.replace("#...##...#", to);
    assert_refused(&altered("#.. ##...#"), "line 3, column 4: this space could be floor or");
    assert_refused(&altered("#..0##...#"), "line 2, column 2: '.' is not a cell here: dots");
    assert_refused(&altered("# the middle"), "line 3, column 3: # stands for a wall in this map");
    assert_refused(&altered("#\t#").replace('.', " "), "line 3, column 2: a tab could stand for");
    assert_refused(&altered("#...##..#"), "line 3, column 10: this row is too short");
    assert_refused(&altered("#..x##...#"), "line 3, column 4: 'x' is not a cell");
    assert_refused(&altered("#...##....").replace('.', " "), "line 3, column 10: a gap in the");
    assert_refused("# # # # #\n#  #    #\n# # # # #", "line 2, column 4: spaces part the cells");
    let message = clean_map(room_with(3, 3, "  ").as_bytes(), 0).unwrap_err().cause.english;
    assert!(message.ends_with("spaces stand for floor only in a map that has no 0"), "{message}");
    // A banner is no reason to blame anything but the typing error.
    let bannered = format!("##########\n# Hall #\n##########\n{}", room_with(3, 7, "x"));
    assert_refused(&bannered, "line 6, column 7: 'x' is not a cell");
}

#[test]
fn a_title_is_kept_as_plain_text() {
    let long = "Ab ".repeat(30);
    for (above, title) in [
        ("Жанна's garden\n=======\nby Ann", "Жанна's garden"),
        ("\u{FEFF}== Level #2 ==  # a note", "Level #2"),
        ("sep=;\n\"Hall, east\";;;", "Hall, east"),
        ("F# minor # a note", "F# minor"),
        ("TITLE: 1001 # length=3", "1001 # length=3"),
        ("A\u{1b}[2J\u{202E}B", "A[2JB"),
        (&long, "Ab Ab Ab Ab Ab Ab Ab Ab Ab Ab Ab Ab Ab …"),
    ] {
        let form = clean(&format!("{above}\n{ROOM}"));
        assert_eq!(form, format!("title: {title}\n{ROOM}"));
        assert_eq!(clean(&form), form);
    }
    assert_eq!(clean(&format!("# Only a comment\n-----\n{ROOM}")), ROOM);
}

#[test]
fn bare_numbers_around_the_rows_are_refused_as_what_they_are() {
    for rows in [ROOM, PICTURE] {
        for (above, below, line, place) in [
            ("8\n6\n", "", 1, "lines 1 and 2 stand"),
            ("3\n2\n1\n", "", 1, "lines 1 to 3 stand"),
            ("10 4 2 1\n", "", 1, "this line stands"),
            ("10 5\n", "2, 3\n", 7, "this line stands"),
        ] {
            let error = clean_map(format!("{above}{rows}{below}").as_bytes(), 0).unwrap_err();
            assert_eq!(error.line, line, "{error}");
            for part in [&format!("{place} outside the map"), "put `s` in a row", "`mission: "] {
                assert!(error.cause.contains(part), "{error}");
            }
        }
    }
}

#[test]
fn faults_of_one_kind_are_found_together() {
    let places = |text: String| {
        let first = clean_map(text.as_bytes(), 0).unwrap_err();
        Vec::from_iter([&first].into_iter().chain(&first.others).map(|it| (it.line, it.column)))
    };
    let rows = |second, fourth| format!("1111111111\n{second}\n1000000001\n{fourth}\n1111111111");
    assert_eq!(places(rows("10x0000001", "100000001")), [(2, 3), (4, 10)]);
    assert_eq!(places(rows("1000000001", "by Ann")), [(4, 1)]);
    let mut gaps = places(rows("0000000001", "1000000000"));
    gaps.sort_unstable();
    assert_eq!(gaps, [(2, 1), (4, 10)]);
}

#[test]
fn words_below_the_rows_and_walls_of_other_characters_are_named() {
    assert_refused(
        &format!("{PICTURE}by Ann"),
        "line 6, column 1: 'b' is not a cell; a title goes",
    );
    for wall in ["X", "*", "=", "█"] {
        let text = format!("Hall\n\n{}", PICTURE.replace('#', wall).replace('.', " "));
        assert_refused(&text, &format!("line 3, column 1: '{wall}' is not a cell; draw walls"));
        assert!(is_mostly_a_map(text.as_bytes()), "{text}");
    }
    assert_refused("TODO\n====\nmaze", "line 1, column 1: the file has no rows");
}

#[test]
fn notes_are_told_from_maps_with_faults() {
    for notes in [
        "To do:\n- more maps\n",
        "Log\n-----\n2024-12-01\n2024-12-02\nMade 2.txt\n",
        "01.12.2024\n02.12.2024\n03.12.2024",
        "TODO\n====\nmake more maps",
        "Ideas\n\nmaze\nring",
        "Maps by Ann\n-----------\nTODO",
        "tests\n=====\n1. Bo\n2. Al\n3. Ed",
        "********\n* TODO *\n********",
        "########\n#      #\n# TODO #\n########\nmore maps\nmore gates\nless poison",
    ] {
        assert!(!looks_like_a_map(notes.as_bytes()), "{notes}");
    }
    let stray = room_with(3, 7, "x");
    let crosses = PICTURE.replace('#', "X");
    let frame = "+-----+\n|     |\n+-----+";
    for faulty in [&stray, &ROOM[..15], &crosses, frame, "7", "", "\u{FEFF} \r\n"] {
        assert!(looks_like_a_map(faulty.as_bytes()), "{faulty}");
    }
}

#[test]
fn an_editor_gets_the_drawing_of_a_faulty_map_and_the_cell_at_fault() {
    let found = inspect_map(format!("Hall\n{MISSION}{}", room_with(3, 10, "0")).as_bytes());
    let drawing = found.drawing.unwrap();
    assert_eq!((drawing.title.as_str(), drawing.signs[29]), ("Hall", Sign::Floor));
    assert_eq!(drawing.mission.map(|mission| mission.length), Some(9));
    assert_eq!(found.start.unwrap_err().cell, Some(29));
    assert!(inspect_map(room_with(3, 7, "x").as_bytes()).drawing.is_none());
}

#[test]
fn faults_of_the_mission_are_named_with_their_place() {
    let refused = |from, to, message| assert_refused(&(MISSION.replace(from, to) + ROOM), message);
    refused("growth", "grow", "line 1, column 19: \"grow\" is not a goal");
    refused("=9", "=-9", "line 1, column 17: length needs a whole number");
    refused("=9", "=1000", "line 1, column 17: length needs a whole number");
    refused("=9", "=9.5", "line 1, column 18: \".\" is not a goal");
    refused("growth", "length", "line 1, column 19: the mission names length twice");
    refused(" gates=1", "", "line 1, column 36: the mission has no goal for gates");
    refused("mission", "mision", "line 1, column 1: this line sets goals");
    assert_refused(&format!("{MISSION}{ROOM}{MISSION}"), "line 7, column 1: this is a second");
}

#[test]
fn a_mission_that_the_map_cannot_meet_is_refused() {
    let cannot = "line 1, column 1: the map can't meet the mission";
    assert_refused(&(MISSION.replace("=9", "=22") + ROOM), cannot);
    assert_refused(&ROOM.replace('1', "2"), cannot);
    assert_refused(&format!("{0}\n1{1}1\n{0}", "1".repeat(40), "0".repeat(38)), cannot);
    clean(&(MISSION.replace("gates=1", "gates=0") + &ROOM.replace('1', "2")));
}

#[test]
fn a_gap_is_named_where_it_is() {
    let gap = "a gap in the outer wall";
    assert_refused(&room_with(1, 4, "0"), &format!("line 1, column 4: {gap}"));
    assert_refused(&room_with(3, 10, "0"), &format!("line 3, column 10: {gap}"));
    let framed: String = room_with(4, 1, "0").lines().map(|row| format!("00{row}\n")).collect();
    assert_refused(&framed, &format!("line 4, column 3: {gap}"));
    // The sound room must not pass for the whole map.
    let two_rooms = format!("{ROOM}{}", &room_with(3, 1, "0")[11..]);
    assert_refused(&two_rooms, &format!("line 7, column 1: {gap}"));
    assert!(clean_map(room_with(3, 5, "9").as_bytes(), 0).is_err());
}

#[test]
fn faults_of_the_start_are_named_with_their_place() {
    assert_refused(&room_with(2, 6, "s0s"), "line 2, column 8: this is a second start");
    assert_refused(&room_with(2, 3, "44"), "line 2, column 3: this piece of the snake");
    assert_refused(&room_with(2, 3, "34404"), "line 2, column 7: this piece of the snake");
    assert_refused(&room_with(2, 3, "434"), "line 2, column 4: the snake's body could go on");
    assert_refused(&room_with(2, 3, "34"), "line 2, column 3: the snake needs at least 3");
    assert_refused(&room_with(2, 3, "1s1"), "line 2, column 4: a straight snake of 5");
}

fn square(side: usize) -> String {
    let wall = "1".repeat(side) + "\n";
    format!("{wall}{}{wall}", format!("1{}1\n", "0".repeat(side - 2)).repeat(side - 2))
}

#[test]
fn sizes_are_capped() {
    assert_eq!(clean(&format!("255\n{}", square(255))), square(255));
    assert_refused(&square(256), "line 256, column 1: a map has at most 255 x 255");
    assert_refused(&"1".repeat(256), "line 1, column 256: a map has at most 255 x 255");
    assert_refused(&"\n".repeat(MAX_MAP_BYTES + 1), "line 1, column 1: the file is larger");
}

#[test]
fn a_setup_checks_its_maps_again_and_caps_them() {
    let refusal = |maps| Setup { maps, ..Setup::new(&MODE) }.create().err().unwrap().to_string();
    assert!(
        refusal(vec![ROOM.into(), room_with(3, 7, "x")]).starts_with("Map 2, line 3, column 7")
    );
    assert_eq!(refusal(vec![ROOM.into(); 101]), "Stages allows up to 100 maps, not 101.");
    assert_eq!(refusal(vec![square(255); 8]), "The maps have more than 500000 cells in total.");
}

/// Whatever is accepted loads again unchanged, and can be played.
fn check(bytes: &[u8]) {
    let Ok(form) = clean_map(bytes, 0) else { return };
    assert_eq!(clean(&form), form);
    let mut game = Setup { maps: vec![form], ..Setup::new(&MODE) }.create().unwrap();
    let mut bot = (MODE.bot)(crate::Strength::Hard, 0);
    for _ in 0..40 {
        game.step(&[bot.choose(&game.scene(), 0)]);
    }
    assert!(game.turn() > 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>) {
        check(&bytes);
    }

    #[test]
    fn altered_maps_never_panic(
        map in prop::sample::select(vec![ROOM, ORIGINAL[1], PICTURE]),
        edits in prop::collection::vec((any::<Index>(), prop::sample::select(&b"00011112349s \n#.,\t=x\xFF"[..])), 0..8),
    ) {
        let mut bytes = format!("{MISSION}{map}").into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        check(&bytes);
    }
}

#[test]
fn a_long_row_and_many_blank_lines_are_read_in_one_pass() {
    let half = MAX_MAP_BYTES / 2 - 1;
    let text = format!("1{}{}", " ".repeat(half), "\n".repeat(half));
    assert_eq!(clean_map(text.as_bytes(), 0).unwrap_err().line, 1);
}
