//! Value tables, keyed by a hash of the sorted numbers so that hands and targets share them.

mod build;
mod ladder;
mod needs;
mod route;
mod sharing;
mod shelf;
mod sink;
mod store;
mod table;

pub(super) use build::Values;
pub(super) use ladder::Ladder;
pub(super) use needs::Needs;
pub(super) use route::Route;
pub(super) use shelf::{Id, Key, Shelf, Shelved};
pub(super) use sink::{Forks, Sink, Source};
pub(crate) use store::{Store, Tables};
pub(super) use table::Table;
