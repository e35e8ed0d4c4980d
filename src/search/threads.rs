//! The ways that one search shares its work between threads. It starts none until it has proved long.

use super::budget::Stop;
use super::crew::Crew;
use super::meter::Meter;

/// The most items that are sorted between looks at the clock, and the fewest that are worth sharing.
const LONGEST_SORT: usize = 1 << 19;
const SHORTEST_SHARED_SORT: usize = 1 << 13;

impl Meter<'_> {
    #[inline]
    fn crew(&self) -> &Crew {
        if self.is_long() { self.budget.crew() } else { Crew::ALONE }
    }

    /// Whether [`Self::map`] would use threads, so that jobs are worth gathering.
    #[inline]
    pub(crate) fn is_parallel(&self) -> bool {
        self.threads() > 1
    }

    /// The threads that [`Self::share`] can keep busy.
    #[inline]
    pub(crate) fn threads(&self) -> usize {
        self.crew().threads()
    }

    /// Drops `garbage`, on another thread if there is one.
    #[inline]
    pub(crate) fn discard(&self, garbage: impl Send + 'static) {
        self.crew().discard(garbage);
    }

    /// Lets each worker, on a thread of its own, take the next of `jobs` until they are done or one fails.
    /// `run` is also given the job's place.
    pub(crate) fn share<W: Send, J: Sync>(
        &self,
        workers: &mut [W],
        jobs: &[J],
        run: impl Fn(&mut W, usize, &J) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        self.crew().stream(workers, jobs.iter().enumerate(), |worker, (place, job)| run(worker, place, job), Ok)
    }

    fn in_order<J, R: Send, E: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        run: impl Fn(J) -> Result<R, E> + Sync,
        take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let crew = self.crew();
        crew.stream(&mut vec![(); crew.threads()], jobs, |(), job| run(job), take)
    }

    /// Runs `jobs` side by side, and fails as the first of them that does.
    pub(crate) fn try_each<J, E: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        run: impl Fn(J) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.in_order(jobs, run, Ok)
    }

    /// Maps `jobs` side by side, and keeps their order.
    pub(crate) fn map<J, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = J, IntoIter: Send>,
        run: impl Fn(J) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let jobs = jobs.into_iter();
        let mut results = Vec::with_capacity(jobs.size_hint().0);
        let keep = |result| {
            results.push(result);
            Ok(())
        };
        self.in_order(jobs, run, keep).map(|()| results)
    }

    /// Runs pieces of `jobs` side by side, and gives `take` their results in order.
    pub(crate) fn stream<'j, J: Sync, R: Send, E: Send>(
        &self,
        jobs: &'j [J],
        run: impl Fn(&'j [J]) -> Result<R, E> + Sync,
        take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        self.in_order(self.crew().pieces(jobs), run, take)
    }

    /// Sorts `items`. A long list is first split at medians, so that threads can share it and a stop ends it in time.
    pub(crate) fn sort<T: Ord + Send>(&self, items: &mut [T]) -> Result<(), Stop> {
        if items.len() <= SHORTEST_SHARED_SORT {
            items.sort_unstable();
            return Ok(());
        }
        let longest = items.len().div_ceil(self.threads()).clamp(SHORTEST_SHARED_SORT, LONGEST_SORT);
        let mut pieces = vec![items];
        while pieces[0].len() > longest {
            let halves = self.map(pieces, |piece| {
                let (lower, _, higher) = piece.select_nth_unstable(piece.len() / 2);
                self.check().map(|()| [lower, higher])
            })?;
            pieces = halves.into_flattened();
        }
        self.try_each(pieces.into_iter(), |piece| self.check().map(|()| piece.sort_unstable()))
    }
}
