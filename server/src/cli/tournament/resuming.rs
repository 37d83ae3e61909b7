//! Decides whether to resume an interrupted tournament or to start it again.

use std::io::{self, IsTerminal, Write};

use anyhow::{bail, ensure};

use super::{plan::Plan, say};
use crate::entrant::Program;

/// Returns whether to resume, and asks the user if the flags don't decide it. `kept` is the number
/// of games that the interrupted run finished.
pub fn should_resume(plan: &Plan, kept: u64) -> anyhow::Result<bool> {
    let args = &plan.args;
    if kept == 0 || args.fresh {
        return Ok(false);
    }
    // Built-in bots can't have changed since the interruption, because a journal is only found by
    // the version of the program that wrote it.
    let outside = plan.entrants.iter().filter(|bot| !matches!(bot.program, Program::BuiltIn(_)));
    let names: Vec<_> = outside.map(|bot| bot.name.as_str()).collect();
    if args.resume || names.is_empty() {
        return Ok(true);
    }
    let situation = format!(
        "This command was interrupted after {kept} of {} games, and {} may have changed since.",
        plan.count(),
        names.join(" or ")
    );
    let advice = "Add --resume to keep those games, or --fresh to start again.";
    ensure!(io::stdin().is_terminal() && io::stderr().is_terminal(), "{situation} {advice}");
    say(situation);
    loop {
        let _ = write!(io::stderr(), "Resume with those games, or start fresh? [r/f] ");
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            bail!("\n{advice}");
        }
        match answer.trim().to_lowercase().as_str() {
            "r" | "resume" => return Ok(true),
            "f" | "fresh" => return Ok(false),
            _ => {}
        }
    }
}
