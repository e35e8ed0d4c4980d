//! Keeps two shared libraries out of the command, since loading them adds 0.2 ms to jobs that take little more than 1.

// The unwinder, which only a panic's backtrace uses.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// Defines the C library's functions that the progress bar and the plot call, so that `libm` isn't needed.
macro_rules! stand_in {
    ($($name:ident($($argument:ident),*)),*) => {$(
        // SAFETY: it has the signature and the meaning of the C function that it replaces.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),*) -> f64 {
            libm::$name($($argument),*)
        }
    )*};
}

stand_in!(log(x), log2(x), pow(x, y));
