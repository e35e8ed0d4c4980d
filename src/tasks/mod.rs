//! Jobs built on the solver.
