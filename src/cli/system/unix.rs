//! What Unix offers: unbuffered standard streams that can be polled, and resource limits.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, getrlimit};

pub(super) fn unbuffered(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

pub(super) fn can_read(file: &File, patience: Duration) -> bool {
    is_ready(file, PollFlags::IN, patience)
}

pub(super) fn can_write(file: &File, patience: Duration) -> bool {
    is_ready(file, PollFlags::OUT, patience)
}

pub(super) fn write(mut file: &File, bytes: &[u8]) -> io::Result<usize> {
    /// The most that a pipe with any room takes without blocking.
    const PIPE_PAGE: usize = 4096;
    file.write(&bytes[..bytes.len().min(PIPE_PAGE)])
}

/// A fault counts as ready, so that the read or write reports it.
fn is_ready(file: &File, event: PollFlags, patience: Duration) -> bool {
    let outcome = poll(&mut [PollFd::new(file, event)], Timespec::try_from(patience).ok().as_ref());
    !matches!(outcome, Ok(0) | Err(rustix::io::Errno::INTR))
}

/// Half of `ulimit -v` or `-d`, since address space is reserved well ahead of its use.
pub(super) fn memory_limit() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| Some(getrlimit(resource).current? / 2)).min()
}
