//! Three nodes behind HAProxy in round robin, under load, while they and their database fail.
//!
//! `SNAKEPIT_FAULT_ROUNDS=100` makes the full run, which also holds the times to their limits.

mod load;

use std::{
    collections::BTreeMap,
    env,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::timeout;

use self::load::{Ledger, Worst};
use crate::harness::{
    proxy::{Proxy, TRUST_PROXY},
    *,
};

/// The lease, the countdown and the checkpoints are the defaults. Bomber's one enemy is slow and far off.
const CONFIG: &str = "
modes.bomber = { width = 41, height = 41, enemies = 1, enemy_speed = 2 }
rooms.gather_seconds = 0.05
";
const LEASE: Duration = Duration::from_secs(4);
/// More rounds are shared among sites that run side by side.
const ROUNDS_ON_A_SITE: usize = 50;

fn chosen_rounds() -> Option<usize> {
    env::var("SNAKEPIT_FAULT_ROUNDS").ok().map(|rounds| rounds.parse().unwrap())
}

struct Nodes {
    site: Site,
    servers: Vec<Server>,
    balancer: Proxy,
}

impl Nodes {
    async fn start(cluster: &Cluster) -> Self {
        let site = Site::on(cluster, &format!("{CONFIG}{TRUST_PROXY}"));
        let mut servers = Vec::new();
        for _ in 0..3 {
            servers.push(site.serve(&["--listen", &format!("127.0.0.1:{}", free_port())]).await);
        }
        let addresses: Vec<_> = servers.iter().map(|server| server.address).collect();
        Self { site, servers, balancer: Proxy::haproxy(&addresses).await }
    }

    async fn under_load(&mut self, faults: impl AsyncFnOnce(&mut Self, &Ledger)) -> Ledger {
        let (ledger, balancer) = (Ledger::default(), self.balancer.endpoint());
        let faults = async {
            ledger.all_go_on().await;
            faults(self, &ledger).await;
            ledger.all_go_on().await;
        };
        tokio::select! {
            () = ledger.play(&balancer) => unreachable!(),
            () = faults => {}
        }
        ledger
    }

    /// Stops the oldest node, and starts it again once every match has gone on without it.
    async fn replace_one(&mut self, signal: Signal, ledger: &Ledger) {
        let server = self.servers.remove(0);
        let address = server.address.to_string();
        server.stop(signal).await;
        ledger.all_go_on().await;
        self.servers.push(self.site.serve(&["--listen", &address]).await);
        // The balancer takes a moment to find it.
        ledger.all_go_on().await;
    }

    /// Each result that was told as stored must be there once, as it was told.
    async fn check_results(&self, ledger: &Ledger, pending_ones_too: bool) {
        for server in &self.servers {
            server.metric_reaches("pending_results", 0).await;
        }
        let rows =
            "SELECT CAST(substr(player_name, 6) AS BIGINT) * 1000000000000 + id * 1000000 + score
            FROM results WHERE player_name LIKE 'Game %'";
        let rows = self.site.sql(rows).await;
        let parts =
            |row: &i64| (row / 1_000_000_000_000, row / 1_000_000 % 1_000_000, row % 1_000_000);
        let stored: BTreeMap<_, _> = (rows.iter().map(parts))
            .map(|(number, id, score)| (format!("Game {number}"), (score as u32, id as u64)))
            .collect();
        assert_eq!(stored.len(), rows.len(), "a result was doubled");
        for (name, &(score, id)) in ledger.results.borrow().iter() {
            match (id, stored.get(name)) {
                (Some(id), row) => assert_eq!(row, Some(&(score, id)), "{name}"),
                (None, row) if pending_ones_too => {
                    assert_eq!(row.map(|row| row.0), Some(score), "{name}")
                }
                (None, _) => {}
            }
        }
        self.site.run(&["verify"]).await.succeeds();
    }
}

fn report(fault: &str, ledger: &Ledger) {
    let figures = |worst: &Worst| {
        let (pause, absence, rewind) = (worst.pause.get(), worst.absence.get(), worst.rewind.get());
        let returns = worst.returns.get();
        format!(
            "{returns} returns, longest takeover {absence:.1?}, pause {pause:.1?}, lost play {rewind:.1?}"
        )
    };
    let (results, turns) =
        (ledger.results.borrow().len(), ledger.turns.borrow().iter().sum::<u32>());
    println!("{fault}: {results} results, {turns} turns");
    println!("  alone: {}\n  in rooms: {}", figures(&ledger.alone), figures(&ledger.in_rooms));
}

fn assert_no_turn_was_lost(ledger: &Ledger) {
    assert_eq!([ledger.alone.rewind.get(), ledger.in_rooms.rewind.get()], [Duration::ZERO; 2]);
}

fn assert_pauses_in_the_full_run(ledger: &Ledger, most_seconds: u64) {
    let longest = ledger.alone.pause.get().max(ledger.in_rooms.pause.get());
    assert!(
        chosen_rounds().is_none() || longest <= Duration::from_secs(most_seconds),
        "{longest:?}"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL and HAProxy"]
async fn stopping_and_starting_each_node_in_turn_loses_no_turn() {
    let cluster = Cluster::start().await;
    let mut nodes = Nodes::start(&cluster).await;
    let rounds = chosen_rounds().map_or(3, |rounds| rounds.min(12));
    let ledger = nodes.under_load(async |nodes, ledger| {
        for _ in 0..rounds {
            nodes.replace_one(Signal::TERM, ledger).await;
        }
    });
    let ledger = ledger.await;
    report(&format!("{rounds} stops"), &ledger);
    assert!(ledger.in_rooms.returns.get() > 0);
    assert_no_turn_was_lost(&ledger);
    assert_pauses_in_the_full_run(&ledger, 5);
    nodes.check_results(&ledger, true).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and HAProxy"]
async fn the_matches_of_a_killed_node_go_on_and_no_told_result_is_lost_or_doubled() {
    let (cluster, rounds) = (Cluster::start().await, chosen_rounds().unwrap_or(3));
    let on_a_site = async |rounds: usize| {
        let mut nodes = Nodes::start(&cluster).await;
        let ledger = nodes.under_load(async |nodes, ledger| {
            for _ in 0..rounds {
                nodes.replace_one(Signal::KILL, ledger).await;
            }
        });
        let ledger = ledger.await;
        report(&format!("{rounds} kills"), &ledger);
        assert!(ledger.results.borrow().values().any(|(_, id)| id.is_some()));
        assert_pauses_in_the_full_run(&ledger, 10);
        assert!(
            chosen_rounds().is_none() || ledger.in_rooms.rewind.get() <= Duration::from_secs(2)
        );
        nodes.check_results(&ledger, false).await;
    };
    let shares =
        (0..rounds).step_by(ROUNDS_ON_A_SITE).map(|done| ROUNDS_ON_A_SITE.min(rounds - done));
    join_all(shares.map(on_a_site)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and HAProxy"]
async fn a_node_that_thaws_after_its_lease_writes_nothing_and_stops_serving_what_it_lost() {
    let cluster = Cluster::start().await;
    let mut nodes = Nodes::start(&cluster).await;
    let ledger = nodes.under_load(async |Nodes { site, servers, .. }, ledger| {
        let (frozen, other) = (&servers[0], &servers[1]);
        let stale = frozen.scoring_game("Cy").await;
        let mut stream = stale.stream().await.unwrap();
        let own = format!("nodes WHERE address = '{}'", frozen.address);
        let id = site.sql(&format!("SELECT id FROM {own}")).await[0];
        // In its countdown the room has no played turn that could still be on its way.
        let mut ann = frozen.host(bomber(2)).await;
        let _bo = frozen.join(&ann, "Bo").await;
        ann.until_state(RoomState::Countdown).await;
        let stored = format!("checkpoints WHERE code = '{}' AND seal IS NOT NULL", ann.room().code);
        eventually(async || site.count(&stored).await == 1).await;

        frozen.send(Signal::STOP);
        eventually(async || site.count(&own).await == 0).await;
        ledger.all_go_on().await;
        let mut moved = other.resume(&stale.token).await;
        moved.advance().await;
        let result = moved.finish().await;
        // Only shared rooms move by themselves. A solo game waits for its player to ask for it.
        let left_behind = format!("checkpoints WHERE owner = {id} AND code IS NOT NULL");
        eventually(async || site.count(&left_behind).await == 0).await;
        // What it sent before it froze.
        while timeout(Duration::from_millis(100), ann.read()).await.is_ok() {}
        let last_turn = ann.frame().turn;
        let room =
            format!("SELECT claim # owner FROM checkpoints WHERE code = '{}'", ann.room().code);
        let claim = site.sql(&room).await;

        // These wait for it in its sockets.
        stream.send(PlayRequest { turn: stale.frame.turn, ..Default::default() });
        let thaw = async { frozen.send(Signal::CONT) };
        let (finished, ()) = tokio::join!(stale.try_finish(), thaw);
        assert_refused(stream.answer().await, Code::Unavailable, "moving");
        while ann.read().await.is_ok() {}
        assert_eq!(ann.frame().turn, last_turn);
        let finished = finished.map(|told| told.result_id).map_err(|status| status.code());
        assert!([Ok(result.result_id), Err(Code::Unavailable)].contains(&finished));

        eventually(async || site.count(&own).await == 1).await;
        assert_eq!(site.sql(&room).await, claim);
        assert_eq!(stale.finish().await.result_id, result.result_id);
        assert_eq!(site.count("results WHERE player_name = 'Cy'").await, 1);
        // A finished solo game has no checkpoint. A shared room keeps one beside its results.
        let finished_games = "checkpoints JOIN results USING (match_id) WHERE code IS NULL";
        assert_eq!(site.count(finished_games).await, 0);
        assert_eq!(frozen.attend(&ann.token).await.unwrap().room().code, ann.room().code);
    });
    let ledger = ledger.await;
    report("A frozen node", &ledger);
    nodes.check_results(&ledger, false).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and HAProxy"]
async fn games_go_on_while_postgresql_restarts_or_hangs_and_nothing_is_lost() {
    let mut cluster = Cluster::start().await;
    let mut nodes = Nodes::start(&cluster).await;
    let ledger = nodes.under_load(async |nodes, ledger| {
        let outlast_the_leases = async || {
            let began = Instant::now();
            while began.elapsed() < 2 * LEASE {
                ledger.all_go_on().await;
            }
        };
        cluster.restart().await;
        ledger.all_go_on().await;
        cluster.crash().await;
        outlast_the_leases().await;
        cluster.resume().await;
        outlast_the_leases().await;
        cluster.freeze();
        outlast_the_leases().await;
        cluster.thaw();
        outlast_the_leases().await;
        assert!(nodes.servers.iter().all(|server| !server.log().contains("lapsed")));
    });
    let ledger = ledger.await;
    report("PostgreSQL away", &ledger);
    assert_no_turn_was_lost(&ledger);
    nodes.check_results(&ledger, true).await;
}
