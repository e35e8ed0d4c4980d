//! One module a command: its options, its library call and its output.

mod census;
mod check;
mod compare;
mod deal;
mod manual;
mod presets;
mod reach;
mod solve;

use clap::Subcommand;
pub(crate) use solve::Solve;

use super::exit::Result;

// Deferring builds a command's options only if it runs, which saves start-up time.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// List every distinct solution (the default command)
    #[command(after_help = solve::EXAMPLES)]
    Solve(Solve),
    /// Show which targets a hand can make, and how
    #[command(after_help = reach::EXAMPLES)]
    Reach(reach::Reach),
    /// Solve every hand that a deck can deal
    #[command(after_help = census::EXAMPLES)]
    Census(census::Census),
    /// Judge an answer
    #[command(after_help = check::EXAMPLES)]
    Check(check::Check),
    /// Deal random puzzles that have a solution
    #[command(after_help = deal::EXAMPLES)]
    Deal(deal::Deal),
    /// Race search strategies and pruning rules
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Compare),
    /// List the presets, or print one as a rules file
    #[command(after_help = presets::EXAMPLES)]
    Presets(presets::Presets),
    /// Print a completion script for a shell
    #[command(after_help = manual::COMPLETIONS_EXAMPLES)]
    Completions(manual::Completions),
    /// Print the man page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man(manual::Man),
}

impl Command {
    /// `interface` describes the whole command line.
    pub(crate) fn run(self, interface: fn() -> clap::Command) -> Result {
        match self {
            Self::Solve(command) => command.run(),
            Self::Reach(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Deal(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Presets(command) => command.run(),
            Self::Completions(command) => command.run(interface()),
            Self::Man(command) => command.run(interface()),
        }
    }
}
