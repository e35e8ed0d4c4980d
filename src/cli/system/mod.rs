//! The process's surroundings: its memory, and streams whose waits obey the time limit and Ctrl-C.

#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static"), panic = "abort"))]
mod linking;
mod memory;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod platform;
mod stream;

pub(crate) use memory::available_memory;
pub(crate) use stream::{Sink, Source};
