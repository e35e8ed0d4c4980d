//! The ways that one search shares its work between threads. It starts none until it has proved long.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::budget::Stop;
use super::meter::Meter;

const PIECES_PER_THREAD: usize = 12;

impl Meter<'_> {
    /// Whether [`Self::map`] would use threads, so that jobs are worth gathering.
    #[inline]
    pub(crate) fn is_parallel(&self) -> bool {
        self.pool(usize::MAX).is_some()
    }

    /// The threads that [`Self::share`] can keep busy.
    pub(crate) fn threads(&self) -> usize {
        self.pool(usize::MAX).map_or(1, ThreadPool::current_num_threads)
    }

    /// The threads for so many jobs, once the search has proved long. A job that is on one of them works alone.
    #[inline]
    fn pool(&self, jobs: usize) -> Option<&ThreadPool> {
        (self.is_long() && jobs > 1).then(|| self.budget.pool())?.filter(|pool| pool.current_thread_index().is_none())
    }

    /// Lets each worker, on a thread of its own, take the next of `jobs` until they are done or one fails.
    /// `run` is also given the job's place.
    pub(crate) fn share<W: Send, J: Sync>(
        &self,
        workers: &mut [W],
        jobs: &[J],
        run: impl Fn(&mut W, usize, &J) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let next = AtomicUsize::new(0);
        let work = |worker: &mut W| {
            let mut own = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&place| place < jobs.len());
            own.try_for_each(|place| run(worker, place, &jobs[place])).inspect_err(|_| next.store(jobs.len(), Relaxed))
        };
        match self.pool(workers.len()) {
            Some(pool) => pool.install(|| workers.par_iter_mut().with_max_len(1).try_for_each(work)),
            None => workers.iter_mut().try_for_each(work),
        }
    }

    /// Maps `jobs` in order, on threads once the search has proved long.
    pub(crate) fn map<'j, J: Sync, R: Send>(
        &self,
        jobs: &'j [J],
        run: impl Fn(&'j J) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        match self.pool(jobs.len()) {
            Some(pool) => pool.install(|| jobs.par_iter().with_max_len(jobs.len() / 256 + 1).map(&run).collect()),
            None => jobs.iter().map(run).collect(),
        }
    }

    /// Sorts `items`, on threads if they are many.
    pub(crate) fn sort<T: Ord + Send>(&self, items: &mut [T]) {
        match self.pool(items.len() >> 13) {
            Some(pool) => pool.install(|| items.par_sort_unstable()),
            None => items.sort_unstable(),
        }
    }

    /// Runs pieces of `jobs` on threads, while the calling thread gives `take` their results in order.
    pub(crate) fn stream<'j, J: Sync, R: Send, E: From<Stop>>(
        &self,
        jobs: &'j [J],
        run: impl Fn(&'j [J]) -> Result<R, Stop> + Sync,
        mut take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(pool) = self.pool(jobs.len()) else {
            return take(run(jobs)?);
        };
        let (run, is_over) = (&run, &AtomicBool::new(false));
        pool.in_place_scope_fifo(|scope| {
            let start = |piece| {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| _ = (!is_over.load(Relaxed)).then(|| sender.send(run(piece))));
                receiver
            };
            let pieces = jobs.chunks(jobs.len().div_ceil(PIECES_PER_THREAD * pool.current_num_threads()));
            let receivers: Vec<_> = pieces.map(start).collect();
            let ending = receivers.iter().flat_map(mpsc::Receiver::recv).try_for_each(|result| take(result?));
            is_over.store(true, Relaxed);
            ending
        })
    }
}
