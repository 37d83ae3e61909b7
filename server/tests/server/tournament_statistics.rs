//! A tournament's ratings, verdicts and report.

use std::fs;

use serde_json::{Value, json};

use crate::{
    harness::*,
    tournaments::{lines, tournament},
};

/// Runs a tournament on a small field. Returns how it ended, and its report.
async fn reported(flags: &str) -> (Outcome, Value) {
    let site = Site::new("");
    let flags = flags.split(' ').chain(["--option=size=7", "--report=report.json"]);
    let outcome = tournament(&site, &Vec::from_iter(flags)).await;
    let report = serde_json::from_slice(&fs::read(site.path("report.json")).unwrap()).unwrap();
    (outcome, report)
}

fn each<'a>(report: &'a Value, key: &str) -> Vec<&'a Value> {
    report["bots"].as_array().unwrap().iter().map(|bot| &bot[key]).collect()
}

#[tokio::test]
async fn in_a_duel_the_ratings_follow_the_wins() {
    for seed in 10..20 {
        let (outcome, report) = reported(&format!("--bot=a=easy --bot=b=easy --seed={seed}")).await;
        let [first, second] = [0, 1].map(|row| &report["bots"][row]);
        let lead = |key: &str| first[key].as_f64().unwrap() - second[key].as_f64().unwrap();
        assert!(lead("wins") >= 0.0 && (lead("wins") > 0.0) == (lead("elo") > 0.0), "{report}");
        assert_eq!(first["against"][second["name"].as_str().unwrap()]["won"], first["wins"]);
        assert_says(&outcome.stderr, " ± 34 ");
    }
}

#[tokio::test]
async fn paired_games_leave_a_bot_exactly_level_with_itself() {
    for (bots, games) in
        [("--bot=a=medium --bot=b=medium", 20), ("--bot=a=easy --bot=b=easy --bot=c=easy", 18)]
    {
        let (outcome, report) = reported(&format!("{bots} --paired --games=20")).await;
        assert!(each(&report, "elo").iter().all(|&elo| *elo == json!(0.0)), "{report}");
        let played = lines(outcome.succeeds());
        assert_eq!((played.len(), &played[0]["seed"]), (games, &played[1]["seed"]));
        assert_ne!(played[0]["seats"], played[1]["seats"]);
    }
}

#[tokio::test]
async fn an_sprt_stops_when_it_has_decided_and_tells_the_outcome_by_its_exit_status() {
    for (flags, code, result) in [
        ("--bot=new=medium --bot=old=easy --sprt 0,50", 0, "passed"),
        ("--bot=new=easy --bot=old=medium --sprt 0,50", 3, "failed"),
        ("--bot=new=easy --bot=old=easy --sprt -50,0", 0, "passed"),
        ("--bot=new=medium --bot=old=easy --sprt 0,5 --games=10", 4, "undecided"),
    ] {
        let (outcome, report) = reported(flags).await;
        assert_eq!((outcome.code, &report["sprt"]["result"]), (Some(code), &json!(result)));
        let games = outcome.stdout.lines().count();
        assert!(games < 200 && games.is_multiple_of(2) && report["games"] == games, "{report}");
        assert_eq!(reported(&format!("{flags} --jobs=5")).await.0.stdout, outcome.stdout);
    }
}

#[tokio::test]
async fn a_gauntlet_has_a_head_to_head_table_and_a_verdict_on_each_rival() {
    let flags = "--bot=mine=medium --bot=weak=easy --bot=twin=medium --players=2 --games=120";
    let (outcome, report) = reported(&format!("{flags} --gauntlet --paired")).await;
    assert_eq!(report["verdict"]["better"], json!([["mine", "weak"]]));
    assert_eq!(each(&report, "games"), [120, 60, 60]);
    for part in ["Won-lost-drawn", "mine is better than weak.", "can't tell mine from twin."] {
        assert_says(&outcome.stderr, part);
    }
    let games = lines(outcome.succeeds());
    let kill = games.iter().find(|game| game["killed_by"]["weak"] == "mine").unwrap();
    assert_eq!(kill["died_at"]["weak"], kill["turns"]);
}

#[tokio::test]
async fn bots_that_play_solo_are_compared_by_how_long_they_last() {
    for seats in [1, 2] {
        let flags =
            format!("--bot=a=easy --bot=b=medium --option=rules=solo --games=40 --players={seats}");
        let (outcome, report) = reported(&flags).await;
        assert_eq!(report["verdict"]["better"], json!([["b", "a"]]));
        assert_says(&outcome.stderr, "turns on average");
    }
    let (alone, report) = reported("--bot=a=easy --option=rules=solo").await;
    assert_eq!(each(&report, "elo"), [&Value::Null]);
    assert_says(&alone.stderr, "turns on average");
}
