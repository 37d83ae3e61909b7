//! How setups are checked, timed and sorted into top 10s.

use snakepit_rules::{Match, Mode, Setup};

use crate::play::{roster, setup};

#[test]
fn a_wrong_setup_is_refused_with_its_cause() {
    let classic = || setup("classic", 0, &[]);
    let refusals = [
        (
            Setup { mode: "tetris".into(), ..classic() },
            "Unknown mode \"tetris\"; choose from classic, stages, arena, bomber, versus, league.",
        ),
        (
            setup("classic", 0, &[("colour", "red")]),
            "Unknown Classic option \"colour\"; choose from speed, obstacles, tasks, edges, size, fruit.",
        ),
        (
            setup("classic", 0, &[("speed", "warp\n")]),
            "Unknown speed choice \"warp\\n\"; choose from slow, normal, fast, rising.",
        ),
        (Setup { seats: 2, ..classic() }, "Classic is for 1 player, not 2."),
        (Setup { seats: 27, ..setup("arena", 0, &[]) }, "Arena is for 2 to 26 players, not 27."),
        (Setup { maps: vec!["1".into()], ..classic() }, "Classic has no maps."),
        (Setup { maps: vec![], ..setup("stages", 0, &[]) }, "Stages needs at least one map."),
        (
            Setup { tunables: [("fuse".into(), 1)].into(), ..classic() },
            "Unknown Classic setting \"fuse\"; this mode has no settings.",
        ),
    ];
    for (setup, sentence) in refusals {
        assert_eq!(setup.create().err().unwrap().to_string(), sentence);
    }
    assert!(Match::start(&classic(), &roster(2)).is_err());
}

#[test]
fn a_tunable_must_lie_in_its_range() {
    for tunable in Mode::find("bomber").unwrap().tunables {
        let mut setup = setup("bomber", 0, &[]);
        setup.tunables.insert(tunable.id.into(), tunable.range.end() + 1);
        let sentence = setup.check().err().unwrap().to_string();
        assert!(sentence.starts_with(&format!("{} must be from", tunable.id)), "{sentence}");
    }
}

#[test]
fn speeds_set_the_interval() {
    let millis = |mode, options: &[_]| setup(mode, 0, options).interval().as_millis();
    let speeds = |mode| ["slow", "normal", "fast"].map(|speed| millis(mode, &[("speed", speed)]));
    assert_eq!((speeds("classic"), millis("classic", &[])), ([250, 150, 90], 150));
    assert_eq!((speeds("stages"), millis("stages", &[])), ([500, 250, 150], 500));
}

#[test]
fn a_table_is_named_by_what_differs_from_the_defaults() {
    assert_eq!(setup("classic", 9, &[]).table(), "classic/1");
    assert_eq!(Setup { options: [].into(), ..setup("classic", 0, &[]) }.table(), "classic/1");
    let options = [("tasks", "on"), ("speed", "fast")];
    assert_eq!(setup("classic", 0, &options).table(), "classic/1 speed=fast tasks=on");
    assert_eq!(Setup { seats: 9, ..setup("arena", 0, &[("compact", "on")]) }.table(), "arena/1");
    assert_eq!(setup("stages", 0, &[]).table(), "stages/1");
}

#[test]
fn own_maps_and_tunables_get_tables_of_their_own() {
    let with_maps = |maps: &[&str]| {
        Setup { maps: maps.iter().map(|&map| map.into()).collect(), ..setup("stages", 0, &[]) }
            .table()
    };
    assert_eq!(with_maps(&["a", "b"]), "stages/1 #b8a09d21ba187da6");
    assert_ne!(with_maps(&["a", "b"]), with_maps(&["b", "a"]));
    assert_ne!(with_maps(&["a", "b"]), with_maps(&["ab"]));

    let mut bomber = setup("bomber", 0, &[]);
    *bomber.tunables.values_mut().next().unwrap() += 1;
    assert!(bomber.table().starts_with("bomber/1 #"));
}

#[test]
fn tunables_start_a_new_table_for_a_single_floor_but_not_for_the_campaign() {
    for (floors, is_same) in [("single", false), ("campaign", true)] {
        let usual = setup("bomber", 1, &[("floors", floors)]);
        let mut tuned = usual.clone();
        tuned.tunables.insert("enemies".into(), 9);
        assert_eq!(tuned.table() == usual.table(), is_same, "{floors}");
    }
}
