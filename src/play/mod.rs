//! Turns and whole games. Each part imports only from those before it.

pub(crate) mod state;

pub(crate) mod graph;

pub(crate) mod solve;

pub(crate) mod policy;

pub(crate) mod matches;

pub(crate) mod simulate;
pub(crate) mod turn;
