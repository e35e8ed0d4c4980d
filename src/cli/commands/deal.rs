//! `numsmith deal`.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::TypedValueParser;
use numsmith::{Band, DealError, Dealer, Solver};

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::options::{self, DeckOptions, Limits, RuleOptions, choices};
use crate::cli::output::solution::{puzzle_fields, solution_fields, write_steps};
use crate::cli::output::{
    self, FAINT, Field, Format, FormatOption, Out, Printer, json_members, notice, phrase, progress,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  numsmith deal -n 10 --difficulty easy
  numsmith deal -p countdown --seed 7 --answers";

const COLUMNS: &[&str] = &["numbers", "target", "difficulty", "expression"];

#[derive(Args)]
pub(crate) struct Deal {
    /// How many puzzles to deal
    #[arg(short = 'n', long = "number", value_name = "N", default_value = "1", value_parser = options::positive)]
    number: NonZeroUsize,
    /// The same seed deals the same puzzles on every machine [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Deal only puzzles of this difficulty
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    #[arg(value_parser = choices::<Band>().try_map(|name| name.to_lowercase().parse::<Band>()))]
    difficulty: Option<Band>,
    #[command(flatten)]
    deck: DeckOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    format: FormatOption,
    /// Show a solution beside each puzzle, as the formats other than text always do
    #[arg(long, help_heading = "Output")]
    answers: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Deal {
    pub(super) fn run(self) -> Result {
        let budget = self.limits.budget()?;
        let game = self.rules.game(&budget)?;
        let pool = self.deck.pool(&game)?;
        let solver = Solver::new(game.rules).with_budget(budget.clone());
        let mut dealer = Dealer::new(solver, pool, options::seed(self.seed));
        if let Some(band) = self.difficulty {
            dealer = dealer.with_band(band);
        }
        let printer = self.format.printer(&[COLUMNS]);
        output::to_stdout(&budget, |out| {
            printer.header(out)?;
            let mut has_repeated = false;
            for (index, deal) in dealer.take(self.number.get()).enumerate() {
                let deal = deal.map_err(failure)?;
                if deal.is_repeat && !std::mem::replace(&mut has_repeated, true) {
                    out.flush()?;
                    notice::note(format_args!(
                        "the deck has only {} to fit, so the rest repeat",
                        phrase::counted(index as u64, "puzzle")
                    ));
                }
                self.write(out, &printer, &deal)?;
                output::keep_flowing(out)?;
                progress::show("dealing", index as u64, Some(self.number.get() as u64));
            }
            Ok(Exit::Done)
        })
    }

    /// Text is in the form that `--input` reads.
    fn write(&self, out: &mut Out, printer: &Printer, deal: &numsmith::Deal) -> io::Result<()> {
        let numsmith::Deal { puzzle, solution, difficulty, .. } = deal;
        let graded = [("difficulty", Field::Count((*difficulty).into()))];
        match printer.format {
            Format::Csv => printer.joined_record(out, &[&puzzle_fields(puzzle), &graded, &solution_fields(solution)]),
            Format::Json => {
                json_members(out, "{", &puzzle_fields(puzzle))?;
                json_members(out, ",", &[("status", Field::Text(&"solved")), ("count", Field::Null)])?;
                json_members(out, ",\"solutions\":[{", &solution_fields(solution))?;
                json_members(out, "}],", &graded)?;
                out.write_all(b"}\n")
            }
            Format::Text | Format::Steps => {
                write!(out, "{}: {}", puzzle.target(), phrase::hand(puzzle.numbers()))?;
                if self.answers || printer.format == Format::Steps {
                    write!(out, "  {}", printer.paint(FAINT, format_args!("# {solution}, difficulty {difficulty}")))?;
                }
                writeln!(out)?;
                if printer.format == Format::Steps { write_steps(out, solution, puzzle.numbers()) } else { Ok(()) }
            }
        }
    }
}

fn failure(error: DealError) -> Failure {
    match error {
        DealError::Stopped(stop) => stop.into(),
        DealError::NothingFits { .. } => Failure::Error(Exit::No, error.to_string()),
        _ => Failure::Error(Exit::Stopped, error.to_string()),
    }
}
