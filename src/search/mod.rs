//! The searches. Each strategy fills a [`Graph`] of derivations, from which [`Listing`] reads the
//! distinct solutions, so they all list the same solutions in the same order.

mod backtrack;
mod budget;
mod chain;
mod filler;
mod filter;
mod fold;
mod grammar;
mod graph;
mod growth;
mod halt;
mod hand;
mod join;
mod listing;
mod meet;
mod meter;
mod moves;
mod nearest;
mod pattern;
mod reached;
mod regroup;
mod screen;
mod split;
mod stats;
mod strategy;
mod sweep;
mod tables;
mod threads;
mod window;

pub(crate) use backtrack::Backtrack;
pub use backtrack::{Pruning, prune};
pub use budget::{Budget, Progress, Stop};
pub(crate) use filler::Fillers;
pub(crate) use fold::first_by_folding;
pub(crate) use grammar::Grammar;
pub(crate) use graph::Graph;
pub(crate) use hand::Hand;
pub(crate) use listing::{Listing, Scratch, Solutions};
pub(crate) use meet::{Appetite, Bound, Meet};
pub(crate) use meter::{LONG, Meter};
pub(crate) use nearest::nearest_distance;
pub(crate) use reached::Reached;
pub use stats::Stats;
pub use strategy::{Strategy, UnknownStrategy};
pub(crate) use sweep::{SweepCache, probe, reachable};
pub(crate) use tables::{Store, Tables};
