//! Exact answers about dice-scoring games: Greed, Farkle, Zilch, Cul de Chouette and house rules.
//!
//! A game is a rule file, read into [`Rules`]. From there:
//!
//! - [`Rules::score`] finds the true best [`Partition`] of a roll, and an [`Engine`] the one that
//!   a simple scorer would take;
//! - [`Analysis`] gives the odds of every roll and score as exact [`Fraction`]s;
//! - [`Check`] tests your own scorer on every roll, and says what is wrong with it;
//! - [`Turn`] and [`Game`] solve a turn for points, and a game for two for the win.
//!
//! ```
//! use hotdice::{Analysis, Rules};
//!
//! let rules = Rules::from_toml(r#"
//!     dice = 3
//!
//!     [[combo]]
//!     name = "pair"
//!     dice = "a a"
//!     score = "10 * a"
//! "#)?;
//! assert_eq!(rules.score(&rules.roll("4 2 4")?)?.points(), 40);
//! assert_eq!(Analysis::new(&rules)?.summary()[2].bust.to_string(), "5/9");
//! # Ok::<(), hotdice::Error>(())
//! ```
//!
//! The library never prints. Its default feature, `cli`, builds the `hotdice` command; turn it off
//! to do without the command-line and chart dependencies.

// Some private helpers serve the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod error;
mod limits;
mod progress;
mod words;

// Each of these imports only from those before it.
mod files;

mod dice;

mod rules;

mod score;

mod analysis;

mod check;

mod play;

#[cfg(feature = "cli")]
mod balance;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod cli;

pub use analysis::{
    Analysis, CombinationOdds, Difference, EngineComparison, EngineSummary, ScoreOdds, ScoredRoll,
    Summary,
};
pub use check::{Check, Mismatch, Verdict};
/// The `hotdice` command. It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use dice::{Face, Fraction, Roll};
pub use error::{Error, ErrorKind, Result};
pub use play::{Game, Turn};
pub use rules::{Engine, Rules};
pub use score::{Combination, Partition};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
