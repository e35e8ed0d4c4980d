//! Windows can't poll its standard streams, so a wait on one lasts until it ends.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::time::Duration;

pub(super) fn unbuffered(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A caller with patience goes on to a read that may block. One without is told that it would.
pub(super) fn can_read(file: &File, patience: Duration) -> bool {
    !patience.is_zero() || file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub(super) fn can_write(_: &File, _: Duration) -> bool {
    true
}

pub(super) fn memory_limit() -> Option<u64> {
    None
}
