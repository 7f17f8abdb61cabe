//! A turn as a plain graph, found by taking every step that a state can take.
//!
//! It assumes only that the standings bear on a turn in two ways: which totals may be banked, and
//! what follows its end. So one graph serves all standings.

mod banks;
mod components;
mod explorer;
mod graphs;
mod positions;
mod refusals;
mod state_graph;
mod throws;
mod walk;

pub(crate) use components::Components;
pub(crate) use graphs::TurnGraphs;
pub(crate) use state_graph::{Gate, Leeway, StateGraph, VertexKind, does_not_settle};
pub(crate) use walk::StateWalk;

pub(crate) type FxIndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
