//! A puzzle and a solution, for the commands that print them.

use std::io::{self, Write};

use numsmith::{Number, Puzzle, Solution};

use super::Field;

pub(crate) fn puzzle_fields(puzzle: &Puzzle) -> [(&'static str, Field<'_>); 2] {
    [("numbers", Field::Hand(puzzle.numbers())), ("target", Field::Value(puzzle.target()))]
}

pub(crate) fn solution_fields(solution: &Solution) -> [(&'static str, Field<'_>); 2] {
    [("expression", Field::Text(solution)), ("value", Field::Value(solution.value()))]
}

pub(crate) fn write_steps(out: &mut impl Write, solution: &Solution, hand: &[Number]) -> io::Result<()> {
    solution.steps(hand).iter().try_for_each(|step| writeln!(out, "  {step}"))
}
