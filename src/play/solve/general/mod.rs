//! Solves any finite graph. It is far slower than a kernel, and assumes nothing of a graph's shape.

mod components;
mod solver;

pub(crate) use solver::solve_in_general;
