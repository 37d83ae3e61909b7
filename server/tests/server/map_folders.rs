//! Folders of maps, as `check-map` and a running server read them.

use std::fs;

use crate::harness::*;

fn stray(map: &str) -> String {
    map.replacen("1000", "100x", 2)
}

/// The ids of the courses on offer.
async fn courses(server: &Server) -> Vec<String> {
    let options = server.modes().await.unwrap().into_iter().flat_map(|mode| mode.options);
    let choices = options.filter(|option| option.id == "course").flat_map(|option| option.choices);
    choices.map(|choice| choice.id).collect()
}

async fn first_board(server: &Server, course: &str) -> Board {
    let request = StartRequest { options: options(&[("course", course)]), ..stages("Ann") };
    server.start_game(request).await.frame.board.unwrap()
}

#[tokio::test]
async fn notes_are_skipped_with_a_log_line_and_a_title_is_shown() {
    let site = Site::new("");
    site.write("maps/README.md", format!("# Our maps\n\nLike this:\n\n{}", map(9, "")));
    site.write("maps/0 ideas.txt", "More gates!\nAsk Bo about 2.txt\n");
    site.write("maps/notes.txt", "TODO\n====\nmake more maps");
    site.write("maps/how.md", format!("{}{}", map(9, ""), "Draw it like that.\n".repeat(30)));
    site.write("maps/1.txt", format!("Жанна's hall\n{}", map(15, "")));
    let server = site.serve(&["--stages", "maps"]).await;
    let game = server.start_game(stages("Ann")).await;
    assert_eq!(game.frame.board.unwrap().title, "Stage 1 of 1: Жанна's hall");
    assert_eq!(game.frame.counters[0].goal, Some(8), "notes take no place in the order");
    for name in ["README.md", "0 ideas.txt", "notes.txt", "how.md"] {
        let log = server.log();
        assert_says(log.lines().find(|line| line.contains(name)).unwrap(), "skipped");
    }
}

#[tokio::test]
async fn check_map_lists_every_fault_of_folders_and_of_several_files() {
    let site = Site::new("");
    site.write("maps/README.md", "Our maps");
    site.write("maps/1.txt", stray(&map(15, "")));
    site.write("maps/2.txt", map(15, ""));
    site.write("maps/hard/1.txt", format!("8\n6\n{}", map(15, "")));
    for args in
        [&["check-map", "maps"][..], &["check-map", "maps/1.txt", "maps/2.txt", "maps/hard"]]
    {
        let outcome = site.run(args).await;
        assert_eq!(outcome.code, Some(1));
        assert_says(&outcome.stdout, "maps/2.txt: sound");
        for part in ["maps/1.txt, line 2", "maps/1.txt, line 3", "lines 1 and 2 stand outside"] {
            assert_says(&outcome.stderr, part);
        }
    }
    site.run(&["check-map", "maps/2.txt", "maps/2.txt"]).await.succeeds();
    fs::create_dir(site.path("empty")).unwrap();
    let outcome = site.run(&["check-map", "empty"]).await;
    assert!(outcome.code == Some(1) && outcome.stderr.contains("holds no map"), "{outcome:?}");
}

#[tokio::test]
async fn each_subfolder_is_a_course_and_a_faulty_one_is_left_out() {
    let site = Site::new("");
    site.write("maps/Ann's caves/1.txt", map(17, ""));
    site.write("maps/drafts/1.txt", stray(&map(15, "")));
    let server = site.serve(&["--stages", "maps"]).await;
    let built_in = ["main", "meadows", "corridors", "islands", "trials"];
    assert_eq!(courses(&server).await, [&built_in[..], &["Ann's caves"]].concat());
    assert_says(&server.log(), "drafts/1.txt, line 2");
    assert_eq!(first_board(&server, "Ann's caves").await.width, 17);
    assert_eq!(first_board(&server, "main").await.title, "Stage 1 of 4: Garden");
    assert_eq!(first_board(&server, "islands").await.title, "Stage 1 of 6: Twins");
    let unknown = StartRequest { options: options(&[("course", "../maps")]), ..stages("Ann") };
    assert_refused(server.try_start(unknown).await, Code::InvalidArgument, "choose from main");
}

#[tokio::test]
async fn a_changed_folder_is_taken_up_while_games_and_replays_keep_their_maps() {
    let site = Site::new("");
    site.write("maps/1.txt", map(15, ""));
    let server = site.serve(&["--stages", "maps"]).await;
    let mut running = server.start_game(stages("Bo")).await;
    let result = server.ranked_stages_result("Ann").await;

    site.write("maps/1.txt", map(17, ""));
    site.write("maps/new/1.txt", map(19, ""));
    eventually(async || courses(&server).await.contains(&"new".into())).await;
    assert_eq!(first_board(&server, "main").await.width, 17);
    running.step(running.frame.snakes[0].heading()).await.unwrap();
    assert_eq!(running.frame.board.unwrap().width, 15);
    let replay = server.open_replay(open_replay_request::Source::ResultId(result.result_id)).await;
    assert_eq!(replay.unwrap().frame.unwrap().board.unwrap().width, 15);

    site.write("maps/new/1.txt", stray(&map(21, "")));
    eventually(async || server.log().contains("new/1.txt")).await;
    assert_eq!(first_board(&server, "new").await.width, 19, "the last good maps stay");

    site.write("maps/1.txt", stray(&map(21, "")));
    site.write("maps/newer/1.txt", map(19, ""));
    eventually(async || courses(&server).await.contains(&"newer".into())).await;
    eventually(async || server.log().contains("maps/1.txt, line 2")).await;
    assert_eq!(first_board(&server, "main").await.width, 17, "a fault holds back only its course");
}

#[tokio::test]
async fn an_empty_file_and_a_faulty_map_named_md_are_faults() {
    let site = Site::new("");
    site.write("maps/1.txt", map(15, ""));
    site.write("maps/2.md", map(15, "").replacen("1000", "0000", 1));
    site.write("maps/3.txt", "");
    let outcome = site.run(&["check-map", "maps"]).await;
    assert_eq!(outcome.code, Some(1));
    for part in ["maps/2.md, line", "maps/3.txt, line 1"] {
        assert_says(&outcome.stderr, part);
    }
}

/// What tools leave beside `1.txt`. The test fills each with a valid map.
const LEFTOVERS: [&str; 27] = [
    "1.txt.bak",
    "1.BAK",
    "1.bak2",
    "1.bak.txt",
    "1.txt~",
    "1.txt.~2~",
    ".1.txt.swp",
    "1.swp",
    "gone.txt.orig",
    "gone.txt.rej",
    "gone.txt.save.1",
    "gone.old",
    "A1B2.tmp",
    "2.txt.crdownload",
    "#1.txt#",
    "~$1.csv",
    "1.txt-e",
    "1.txt.monday",
    "1.txt___jb_old___",
    "sedA8x0Qz",
    "XXk3Tq9b",
    "Thumbs.db",
    "1 (Ann's conflicted copy 2025-06-01).txt",
    "1.sync-conflict-20250601-101500-ABCDEFG.txt",
    "1_REMOTE_4711.txt",
    "__MACOSX",
    "caves.bak",
];

#[tokio::test]
async fn what_editors_leave_behind_is_skipped_and_logged_and_the_top_10_stays() {
    let site = Site::new("");
    site.write("maps/1.txt", map(15, ""));
    let server = site.serve(&["--stages", "maps"]).await;
    server.ranked_stages_result("Ann").await;
    let offered = courses(&server).await;

    for name in LEFTOVERS {
        let is_folder = ["__MACOSX", "caves.bak"].contains(&name);
        site.write(&format!("maps/{name}{}", if is_folder { "/1.txt" } else { "" }), map(17, ""));
    }
    for name in LEFTOVERS {
        let is_its_line = |line: &str| line.contains(name) && line.contains("Skipped");
        eventually(async || server.log().lines().any(is_its_line)).await;
    }
    // The new title shows when the server has finished reading the folder.
    site.write("maps/1.txt", format!("Hall\n{}", map(15, "")));
    eventually(async || first_board(&server, "main").await.title == "Stage 1 of 1: Hall").await;
    assert_eq!(courses(&server).await, offered);
    assert_eq!(server.top("stages", &[]).await.len(), 1);

    let report = site.run(&["check-map", "maps"]).await.succeeds();
    for name in LEFTOVERS {
        assert_says(&report, &format!("maps/{name}: skipped"));
    }
    assert_says(&report, "1 in all");
    let report = site.run(&["check-map", "maps/1.txt", "maps/1.txt.bak"]).await.succeeds();
    assert_says(&report, "maps/1.txt.bak: skipped");
    assert_eq!(site.run(&["check-map", "maps/1.txt.bak"]).await.succeeds(), map(17, ""));
}

#[tokio::test]
async fn maps_whose_names_only_resemble_leftovers_are_kept() {
    let site = Site::new("");
    let names = [
        "#1.txt",
        "2.old town.txt",
        "3.temp.txt",
        "backup.txt",
        "old",
        "seduction",
        "level.1",
        "level.10",
        "castle.map.1",
        "MOON_BASE_2.txt",
        "conflict.txt",
    ];
    for name in names {
        site.write(&format!("maps/{name}"), map(15, ""));
    }
    let report = site.run(&["check-map", "maps"]).await.succeeds();
    assert_says(&report, &format!("{} in all", names.len()));
}

#[tokio::test]
async fn a_title_is_kept_as_typed_and_survives_the_editor() {
    let site = Site::new("");
    site.write("maps/1.txt", format!("F# minor\n{}", map(15, "")));
    let server = site.serve(&["--stages", "maps"]).await;
    assert_eq!(first_board(&server, "main").await.title, "Stage 1 of 1: F# minor");

    let title_of = async |line: &str, gap: &str| {
        let file = format!("{line}\n{}", map(15, gap)).into_bytes();
        let checked = server.games().check_map(CheckMapRequest { file }).await.unwrap();
        checked.into_inner().drawing.unwrap().title
    };
    for title in
        ["F# minor", "C#", "F## and G#", "Level #2", "A*", "-40 degrees", "Wait;", "The \"Pit\""]
    {
        assert_eq!(title_of(title, "").await, title);
        assert_eq!(title_of(&format!("{title}  # a note"), "").await, title);
        // A spreadsheet saves it so.
        let cell = format!("\"{}\"", title.replace('"', "\"\""));
        assert_eq!(title_of(&format!("{cell};;;"), ";").await, title);
        assert_eq!(title_of(&format!("{cell},\"\",\"\""), ",").await, title);
    }
    // The editor writes this line.
    for title in ["F# minor", "# 1 # 2", "*Stars*", "\"Quoted\"", ", and then;", "title: 1001"] {
        assert_eq!(title_of(&format!("title: {title}"), "").await, title);
    }
    assert_eq!(title_of("title: F# minor;;;", ";").await, "F# minor");
}
