//! The `bans` command, which manages bans, and the `announce` command, which shows a message to all
//! players.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use anyhow::{Context, bail, ensure};
use clap::{ArgGroup, Args, Subcommand};
use jiff::{SignedDuration, Span, SpanRelativeTo};

use crate::{
    ban::{Ban, Target},
    identity::{Tag, is_forbidden},
    secret::{self, Hashed},
    store::{self, Location, Store},
};

const MAX_CHARACTERS: usize = 200;
const MAX_DURATION: SignedDuration = SignedDuration::from_hours(100 * 365 * 24);

#[derive(Subcommand)]
pub enum BansCommand {
    /// Shuts somebody out, and ends what they have open
    Add(NewBan),
    /// Lists the bans in force
    List,
    /// Ends a ban, by the id that the list gives
    Lift { id: i64 },
}

#[derive(Args)]
#[command(group(ArgGroup::new("whom").required(true).multiple(true)))]
pub struct NewBan {
    /// A key as the lists of rooms and results show it, or the secret key itself
    #[arg(long, group = "whom", value_parser = key)]
    key: Option<Target>,
    /// An IP address, a range such as 192.0.2.0/24, or an address as the lists show it
    #[arg(long, group = "whom", value_parser = address)]
    address: Option<Target>,
    /// The key that played this result, or its address if it had no key
    #[arg(long, group = "whom", value_name = "ID")]
    result: Option<i64>,
    /// Such as 30m, 12h or 7d. Without it the ban is for good
    #[arg(long = "for", value_name = "TIME", value_parser = length)]
    length: Option<SignedDuration>,
    /// Shown to the one who is banned
    #[arg(long, value_name = "TEXT", value_parser = line)]
    reason: Option<String>,
}

#[derive(Args)]
pub struct AnnounceArgs {
    /// One line of up to 200 characters
    #[arg(value_parser = line)]
    text: String,
    /// For so long, those who connect get it too
    #[arg(long = "for", value_name = "TIME", value_parser = length, default_value = "1m")]
    length: SignedDuration,
}

pub async fn run(command: BansCommand, database: &Location) -> anyhow::Result<()> {
    let store = match command {
        BansCommand::List => Store::open_to_query(database).await?,
        BansCommand::Add(_) | BansCommand::Lift { .. } => Store::open_existing(database).await?,
    };
    let outcome = match command {
        BansCommand::Add(ban) => add(&store, ban).await,
        BansCommand::List => list(&store).await,
        BansCommand::Lift { id } => lift(&store, id).await,
    };
    store.close().await;
    outcome
}

pub async fn announce(announcement: AnnounceArgs, database: &Location) -> anyhow::Result<()> {
    let store = Store::open_existing(database).await?;
    let stored = store.announce(announcement.text, from_now(announcement.length)).await;
    store.close().await;
    stored.context("The announcement can't be stored")?;
    Ok(writeln!(io::stdout(), "Announced. Players see it within a few seconds.")?)
}

async fn add(store: &Store, new: NewBan) -> anyhow::Result<()> {
    let mut targets = Vec::from_iter(new.key.into_iter().chain(new.address));
    if let Some(id) = new.result {
        let origin = store.origin_of_result(id).await.context("The result can't be read")?;
        targets.push(match origin.with_context(|| format!("There is no result {id}."))? {
            (Some(key), _) => Target::Key(key),
            (None, Some(address)) => Target::Address(address),
            (None, None) => bail!("Result {id} has neither a key nor an address."),
        });
    }
    let until = new.length.map(from_now);
    let reason = new.reason.unwrap_or_default();
    let mut added = BTreeMap::new();
    for target in targets {
        let ban = Ban { target, until, reason: reason.clone() };
        added.insert(store.add_ban(&ban).await.context("The ban can't be stored")?, ban);
    }
    print(&added)
}

async fn list(store: &Store) -> anyhow::Result<()> {
    let bans = store.bans().await.context("The bans can't be read")?;
    if bans.is_empty() {
        writeln!(io::stderr(), "Nobody is banned.")?;
    }
    print(&bans)
}

fn print(bans: &BTreeMap<i64, Ban>) -> anyhow::Result<()> {
    for (id, ban) in bans {
        let end = ban.end().map_or("for good".into(), |end| format!("until {end}"));
        let reason =
            if ban.reason.is_empty() { String::new() } else { format!(": {:?}", ban.reason) };
        writeln!(io::stdout(), "Ban {id} on {} {end}{reason}", ban.target)?;
    }
    Ok(())
}

async fn lift(store: &Store, id: i64) -> anyhow::Result<()> {
    let target = store.lift_ban(id).await.context("The ban can't be lifted")?;
    let target = target.with_context(|| format!("There is no ban {id}."))?;
    Ok(writeln!(io::stdout(), "Lifted ban {id} on {target}.")?)
}

fn from_now(length: SignedDuration) -> i64 {
    store::now() + store::millis(length.unsigned_abs())
}

fn key(text: &str) -> anyhow::Result<Target> {
    let whole_hash = || hex::FromHex::from_hex(text).ok().map(Hashed);
    let hash = || whole_hash().or(secret::required_key(text).ok()).map(Tag::from);
    let tag = text.parse().ok().or_else(hash);
    tag.map(Target::Key).context("A key is 12 or 64 hex digits from a list, or a player's secret.")
}

fn address(text: &str) -> anyhow::Result<Target> {
    Target::of_address(text)
        .context("That is no IP address or range, nor 12 hex digits from a list.")
}

fn length(text: &str) -> anyhow::Result<SignedDuration> {
    let length =
        text.parse().and_then(|span: Span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let length = length.ok().filter(|length| length.is_positive() && *length <= MAX_DURATION);
    length.context("A time is such as 90s, 30m, 12h, 7d or 4w, and at most 100 years.")
}

fn line(text: &str) -> anyhow::Result<String> {
    let text = text.trim();
    ensure!(!text.chars().any(is_forbidden), "It must be one line, with no control characters.");
    let fits = (1..=MAX_CHARACTERS).contains(&text.chars().count());
    ensure!(fits, "It must have 1 to {MAX_CHARACTERS} characters.");
    Ok(text.into())
}
