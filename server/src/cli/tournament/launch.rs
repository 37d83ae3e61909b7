//! Starts and stops the bots that are given as `cmd:COMMAND`.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    net::TcpListener,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use snakepit_battlesnake::printable;
use tokio::{net::TcpStream, time::sleep};

use super::{journal, plan::Plan, say, standings::Standings};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How much of the end of a bot's output is shown when the bot has exited.
const TAIL_BYTES: u64 = 1500;

/// A bot that is to be started.
pub struct BotCommand {
    /// The bot's index among the plan's entrants.
    pub entrant: usize,
    pub name: String,
    pub command: String,
    pub port: u16,
}

/// Returns this many different ports that are free just now.
pub fn free_ports(count: usize) -> io::Result<Vec<u16>> {
    let listeners: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0")).collect();
    listeners.into_iter().map(|listener| Ok(listener?.local_addr()?.port())).collect()
}

/// A running bot. Dropping it stops the bot, and every process that the bot has started.
pub struct BotProcess<'a> {
    bot: &'a BotCommand,
    output: PathBuf,
    group: Group,
}

impl<'a> BotProcess<'a> {
    /// Starts a bot, with its output in a file beside the games, or else beside the journal.
    pub fn start(bot: &'a BotCommand, plan: &Plan, is_resumed: bool) -> anyhow::Result<Self> {
        let BotCommand { entrant, name, command, port } = bot;
        let number = entrant + 1;
        let safe_name = name.replace(|sign: char| !sign.is_alphanumeric(), "_");
        let file_name = format!("bot-{number}-{safe_name}.log");
        let output = match plan.args.replays.as_ref().or(plan.args.logs.as_ref()) {
            Some(folder) => folder.join(file_name),
            None => journal::folder()?.join(format!("{}-{file_name}", plan.key())),
        };
        let start = || {
            fs::create_dir_all(output.with_file_name(""))?;
            let file = File::options().append(true).create(true).open(&output)?;
            if !is_resumed {
                File::create(&output)?;
            }
            let mut shell = Group::shell(command);
            // Python would keep its last lines in a buffer, and lose them when it is stopped.
            shell.env("PORT", port.to_string()).env("PYTHONUNBUFFERED", "1");
            Group::spawn(shell.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file))
        };
        let shown = output.display();
        let group = start()
            .with_context(|| format!("{name} can't be started with its output in {shown}"))?;
        say(format!("Started {name} with PORT={port}. Its output is in {shown}."));
        Ok(Self { bot, output, group })
    }

    pub async fn wait_until_listening(&mut self, patience: Duration) -> anyhow::Result<()> {
        let BotCommand { name, port, .. } = self.bot;
        let began = Instant::now();
        while TcpStream::connect(("localhost", *port)).await.is_err() {
            // A command that succeeds may have left its bot running in the background.
            if self.group.leader.try_wait()?.is_some_and(|status| !status.success()) {
                bail!("{name} exited before it listened.");
            }
            if began.elapsed() >= patience {
                bail!(
                    "{name} did not listen on port {port} within {} s. It must take its port from \
                     the environment variable PORT. --wait allows more time.",
                    patience.as_secs()
                );
            }
            sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }

    /// Returns what the user should know if the bot has exited by itself or has had errors: its exit
    /// status and last lines of output, or where that output is.
    pub fn trouble(&mut self, standings: &Standings) -> Option<String> {
        let Some(status) = self.group.leader.try_wait().ok()? else {
            let (name, output) = (&self.bot.name, self.output.display());
            let errors = standings.all[self.bot.entrant].totals.conduct.errors();
            return (errors > 0)
                .then(|| format!("\n{name} has had errors. Look for the cause in {output}\n"));
        };
        let mut tail = Vec::new();
        let _ = File::open(&self.output).and_then(|mut file| {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
            file.take(TAIL_BYTES).read_to_end(&mut tail)
        });
        let tail = String::from_utf8_lossy(&tail);
        let lines = String::from_iter(tail.lines().map(|line| format!("  {}\n", printable(line))));
        let heading = if lines.is_empty() { "It printed nothing." } else { "Its last output:" };
        Some(format!("\n{} has ended ({status}). {heading}\n{lines}", self.bot.name))
    }
}

/// A process and its descendants.
struct Group {
    leader: Child,
    /// A shell that stops the group once its standard input closes. That also happens if the
    /// tournament is killed and can't clean up.
    #[cfg(unix)]
    guard: Child,
}

#[cfg(unix)]
impl Group {
    /// The guard's script. The group gets 2 s to end by itself.
    const GUARD: &str = r#"read -r _; kill -TERM -"$0"; tries=20
        while [ $((tries -= 1)) -ge 0 ]; do kill -0 -"$0" || exit; sleep 0.1; done; kill -KILL -"$0""#;

    fn shell(script: &str) -> Command {
        use std::os::unix::process::CommandExt;
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).process_group(0);
        shell
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut leader = command.spawn()?;
        let mut guard = Self::shell(Self::GUARD);
        guard.arg(leader.id().to_string());
        let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Ok(Self { guard: guard.inspect_err(|_| drop(leader.kill()))?, leader })
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        self.guard.stdin = None;
        let _ = (self.leader.wait(), self.guard.wait());
    }
}

#[cfg(windows)]
impl Group {
    fn shell(script: &str) -> Command {
        use std::os::windows::process::CommandExt;
        let mut shell = Command::new("cmd");
        shell.arg("/C").raw_arg(script);
        shell
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.spawn()? })
    }
}

#[cfg(windows)]
impl Drop for Group {
    fn drop(&mut self) {
        let id = self.leader.id().to_string();
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output();
    }
}
