//! `numsmith completions` and `numsmith man`, both generated from the options themselves.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, Command, ValueHint};
use clap_complete::Shell;
use numsmith::Budget;

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::output;

pub(super) const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  numsmith completions bash > ~/.local/share/bash-completion/completions/numsmith
  numsmith completions fish > ~/.config/fish/completions/numsmith.fish";

pub(super) const MAN_EXAMPLES: &str = "\
Examples:
  numsmith man | man -l -
  numsmith man --dir ~/.local/share/man/man1";

#[derive(Args)]
pub(crate) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

#[derive(Args)]
pub(crate) struct Man {
    /// Write a page for every command into this folder instead
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    dir: Option<PathBuf>,
}

impl Completions {
    pub(super) fn run(self, mut command: Command) -> Result {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "numsmith", &mut script);
        output::to_stdout(&Budget::default(), |out| Ok(out.write_all(&script)?))?;
        Ok(Exit::Done)
    }
}

impl Man {
    pub(super) fn run(self, command: Command) -> Result {
        match self.dir {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder))
                .map_err(|error| Failure::of_io(format_args!("write to {}", folder.display()), error))?,
            None => output::to_stdout(&Budget::default(), |out| Ok(clap_mangen::Man::new(command).render(out)?))?,
        }
        Ok(Exit::Done)
    }
}
