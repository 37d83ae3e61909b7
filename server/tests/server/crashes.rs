//! Rounds of `kill -9` under load. `SNAKEPIT_FAULT_ROUNDS=100` makes the full run.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    time::Duration,
};

use futures_util::future::join_all;
use tonic::Status;

use crate::harness::*;

const PLAYERS: usize = 12;
const SAVERS: usize = 2;

/// What the players have been told, over all rounds.
#[derive(Default)]
struct Ledger {
    /// Each game has a name of its own. This holds the id and score of its result.
    results: RefCell<BTreeMap<String, (u64, u32)>>,
    /// For each key, a turn that its save is at or beyond.
    saves: RefCell<BTreeMap<String, u32>>,
    started: Cell<u32>,
    saved: Cell<u32>,
    resumed: Cell<u32>,
}

/// The name and token of a game whose result its player has not been told.
type Unsettled = Option<(String, String)>;

/// Plays game after game, beginning with the one that the last kill cut off.
async fn play(client: Client, ledger: &Ledger, unsettled: &mut Unsettled) -> Result<(), Status> {
    loop {
        let (name, mut game) = if let Some((name, token)) = unsettled.clone() {
            let frame = match client.try_resume(&token).await {
                // It was killed before its first checkpoint.
                Err(status) if status.code() == Code::NotFound => {
                    *unsettled = None;
                    continue;
                }
                resumed => resumed?.frame.unwrap(),
            };
            ledger.resumed.update(|count| count + 1);
            (name, Solo { client: client.clone(), token, frame })
        } else {
            let name = format!("Game {}", ledger.started.replace(ledger.started.get() + 1));
            let game = client.try_start(classic(&name)).await?;
            *unsettled = Some((name.clone(), game.token.clone()));
            (name, game)
        };
        while game.frame.phase() != Phase::Over && fastrand::u8(..20) != 0 {
            if game.step(toward_fruit(&game.frame, 0)).await?.is_some() {
                break;
            }
        }
        let mut result = game.try_finish().await?;
        while result.storage() != Storage::Stored {
            result = game.try_finish().await?;
        }
        ledger.results.borrow_mut().insert(name, (result.result_id, result.score));
        *unsettled = None;
    }
}

/// Loads the key's last save, which must be there, and then saves at each tick.
async fn save(client: Client, ledger: &Ledger, key: String) -> Result<(), Status> {
    let saved_at = ledger.saves.borrow().get(&key).copied();
    let mut player = if saved_at.is_some() {
        client.load(&key).await?
    } else {
        let entrant = Some(Entrant { player_key: key.clone(), ..Default::default() });
        let ticket = client.create_room(CreateRoomRequest { entrant, ..bomber(1) }).await?;
        client.attend(&ticket.token).await?
    };
    assert!(Some(player.frame().turn) >= saved_at, "a save was lost");
    loop {
        player.read().await?;
        match player.save().await {
            // An enemy has caught the player, whose last save must still hold.
            Err(status) if status.code() == Code::FailedPrecondition => continue,
            outcome => outcome?,
        }
        ledger.saves.borrow_mut().insert(key.clone(), player.frame().turn);
        ledger.saved.update(|count| count + 1);
    }
}

#[tokio::test]
async fn no_result_or_save_that_was_told_is_lost_or_doubled() {
    let rounds = std::env::var("SNAKEPIT_FAULT_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let site = Site::new(&format!("games.checkpoint_seconds = 0.02\n{QUICK_ROOMS}"));
    let ledger = Ledger::default();
    let mut unsettled = vec![Unsettled::None; PLAYERS];
    let keys = || (0..SAVERS).map(|number| format!("{KEY}-{number}"));
    for _ in 0..rounds {
        let server = site.serve(&[]).await;
        let connect = || Client::new(server.endpoint());
        let players = join_all(unsettled.iter_mut().map(|game| play(connect(), &ledger, game)));
        let savers = join_all(keys().map(|key| save(connect(), &ledger, key)));
        let told = || (ledger.results.borrow().len(), ledger.saved.get());
        let (results, saves) = told();
        let killer = async {
            eventually(async || told().0 > results + PLAYERS && told().1 > saves).await;
            tokio::time::sleep(Duration::from_millis(fastrand::u64(..200))).await;
            server.stop(Signal::KILL).await;
        };
        let (players, savers, ()) = tokio::join!(players, savers, killer);
        for status in players.into_iter().chain(savers).filter_map(Result::err) {
            let is_hang_up = [Code::Unavailable, Code::Unknown, Code::Cancelled, Code::Internal];
            assert!(is_hang_up.contains(&status.code()), "{status}");
        }
    }

    let server = site.serve(&[]).await;
    let (results, saves) = (ledger.results.take(), ledger.saves.take());
    let numbered = "FROM results WHERE player_name LIKE 'Game %' ORDER BY id";
    let column = async |name: &str| site.sql(&format!("SELECT {name} {numbered}")).await;
    let (numbers, ids, scores) = (
        column("CAST(substr(player_name, 6) AS INTEGER)").await,
        column("id").await,
        column("score").await,
    );
    let stored: BTreeMap<_, _> = (0..ids.len())
        .map(|row| (format!("Game {}", numbers[row]), (ids[row] as u64, scores[row] as u32)))
        .collect();
    assert_eq!(stored.len(), ids.len(), "a result was doubled");
    for (name, told) in &results {
        assert_eq!(stored.get(name), Some(told), "{name}");
    }
    for (key, turn) in &saves {
        assert!(server.load(key).await.unwrap().frame().turn >= *turn);
    }
    assert_eq!(site.count("checkpoints JOIN results USING (match_id)").await, 0);
    let verified = site.run(&["verify"]).await.succeeds();
    let (results, saves, resumed) = (results.len(), ledger.saved.get(), ledger.resumed.get());
    println!(
        "{rounds} kills: {results} results and {saves} saves told, {resumed} games resumed. {verified}"
    );
}
