//! One address does its worst within the default limits, while a player at another is timed.

mod attacker;
mod games;
mod reads;
mod replays;
mod rooms;
mod victim;

use std::{
    fs,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use serde_json::json;
use tokio::{task::JoinSet, time::sleep};

use self::attacker::{Arsenal, Attack, Attacker, KEY, LONG_RESULT_TOKEN, LONG_ROOMS};
use crate::{
    Args,
    grpc::Reads,
    recordings,
    report::{Misses, Stretch, round},
    seeding::{self, Seeder},
    server::{Folder, Server},
};

const CONFIG: &str = "limits.exempt_loopback = false";
/// The run stops here, so that a server without limits can't take the machine's memory.
const RUNAWAY_MIB: f64 = 1024.0;
const STORED_RESULTS: u32 = 50_000;

fn attacks() -> impl Iterator<Item = &'static Attack> {
    [reads::ATTACKS, games::ATTACKS, rooms::ATTACKS, replays::ATTACKS].into_iter().flatten()
}

/// Attacks that use up the address's memory or its requests would shut out the rest, so they go last.
fn place_in_mix(attack: &Attack) -> u8 {
    match attack.name {
        "flood" => 2,
        name => (attack.reads == Reads::OnlyHeaders || name.starts_with("stalled")).into(),
    }
}

pub fn choices() -> PossibleValuesParser {
    PossibleValuesParser::new(
        ["mix", "each"].into_iter().chain(attacks().map(|attack| attack.name)),
    )
}

/// The runs that a value of `--abuse` stands for.
pub fn runs(choice: &str) -> Vec<&str> {
    if choice == "each" { attacks().map(|attack| attack.name).collect() } else { vec![choice] }
}

pub async fn run(args: &Args, names: &[&str], misses: &mut Misses) -> Result<()> {
    let (seeded, arsenal) = prepare(args).await?;
    let arsenal = Rc::new(arsenal);
    for name in names {
        let folder = Folder::new()?;
        fs::copy(seeded.database(), folder.database())?;
        fs::create_dir(folder.maps())?;
        for (number, map) in recordings::large_maps().iter().enumerate() {
            fs::write(folder.maps().join(format!("{number}.txt")), map)?;
        }
        let server = Server::start_in(folder, &args.program, CONFIG).await?;
        let mut missed = Misses::default();
        besiege(args, server, name, &arsenal, &mut missed).await?;
        misses.0.extend(missed.0.iter().map(|miss| format!("{name}: {miss}")));
    }
    Ok(())
}

/// Stores what a patient attacker could have played earlier, and the games that the victim resumes.
async fn prepare(args: &Args) -> Result<(Folder, Arsenal)> {
    let folder = Folder::new()?;
    let mut seeder = Seeder::new(&folder).await?;
    seeder.add_results(STORED_RESULTS, KEY).await?;
    let long_result = seeder.add_finished(recordings::classic(199_000)?, LONG_RESULT_TOKEN).await?;
    let long_bomber = recordings::long_bomber()?;
    seeder.add_save(&long_bomber, KEY).await?;
    for number in 0..LONG_ROOMS {
        seeder.add_unfinished(&long_bomber, &seeding::token("ATTACKER", number)).await?;
    }
    victim::store_games(&mut seeder, args.seconds).await?;
    seeder.commit().await?;
    Ok((folder, Arsenal::new(long_result)?))
}

async fn besiege(
    args: &Args,
    server: Server,
    name: &str,
    arsenal: &Rc<Arsenal>,
    misses: &mut Misses,
) -> Result<()> {
    let duration = Duration::from_secs(args.seconds);
    let mut chosen: Vec<_> =
        attacks().filter(|attack| name == "mix" || attack.name == name).collect();
    chosen.sort_by_key(|attack| place_in_mix(attack));
    let (idle, size_before) = (server.sample()?, server.folder.database_mib());
    let mut report = victim::start(server.address, duration).await?;
    let before = server.sample()?;

    // In a mix they begin one after another, so that each gets its chance at the shared limits.
    let mut tasks = JoinSet::new();
    let mut attackers = Vec::new();
    for (place, attack) in (0..).zip(&chosen) {
        let attacker = Attacker::new(attack, server.address, arsenal.clone());
        let begins = Instant::now() + duration * 3 / 4 * place / chosen.len() as u32;
        attacker.spawn(&mut tasks, begins, chosen.len());
        attackers.push(attacker);
    }
    let mut size = size_before;
    let mut figures = loop {
        tokio::select! {
            figures = &mut report => break figures??,
            () = sleep(Duration::from_millis(50)) => {}
        }
        size = size.max(server.folder.database_mib());
        if server.peak_mib()? > RUNAWAY_MIB {
            break json!({ "stopped_early": true });
        }
    };
    let stretch = Stretch { idle, before, after: server.sample()? };
    figures["mode"] = "abuse".into();
    figures["attack"] = name.into();
    figures["peak_rss_mib"] = round(server.peak_mib()?, 1);
    figures["database_growth_mib"] = round(size - size_before, 1);
    figures["rounds"] = attackers.iter().map(|attacker| attacker.outcomes()).collect();
    drop(server);
    tasks.shutdown().await;

    misses.at_least(&figures, "bomber_frames_percent", 95.0);
    misses.at_most(&figures, "classic_turn_p99_ms", 50.0);
    misses.at_most(&figures, "top_scores_worst_ms", 250.0);
    misses.at_most(&figures, "resume_worst_ms", 250.0);
    misses.at_most(&figures, "victim_errors", 0.0);
    misses.at_most(&figures, "peak_rss_mib", 256.0);
    misses.at_most(&figures, "database_growth_mib", 20.0);
    stretch.print(figures)?;
    for attacker in attackers {
        ensure!(attacker.is_legal(), "The server calls a request wrong: {:?}", attacker.outcomes());
    }
    Ok(())
}
