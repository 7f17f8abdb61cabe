//! The files that each question's report has, which are known before any work is done.

use itertools::Itertools;

use super::balance::{compare, loadout, worth};
use super::document::{names, names_with_page};
use super::{Format, game, simulation, throw, turn};
use crate::analysis::TableName;
use crate::rules::Rules;

/// A question that is about to be asked, with all that the names of its files depend on.
///
/// A sweep is not among them, as its rows are saved while it runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// [`analyze`](crate::analyze)
    Analyze(&'a Rules),
    /// [`table`](crate::table), saved in a format
    Table(TableName, Format),
    /// [`check`](crate::check)
    Check,
    /// [`turn`](crate::turn)
    Turn(&'a Rules),
    /// [`game`](crate::game)
    Game,
    /// [`simulate`](crate::simulate)
    Simulate,
    /// [`balance`](crate::balance)
    Balance,
    /// [`compare`](crate::compare)
    Compare,
    /// [`loadout`](crate::loadout)
    Loadout,
}

impl Question<'_> {
    /// The name of every file that its report may have.
    pub fn file_names(self) -> Vec<String> {
        [self.sure_files(), self.possible_files()].concat()
    }

    /// The files that its report always has.
    pub(crate) fn sure_files(self) -> Vec<String> {
        match self {
            Self::Analyze(_) => {
                let tables = TableName::ALL.iter().map(|it| it.as_str()).collect_vec();
                names_with_page(&tables, &throw::CHARTS)
            }
            Self::Table(name, format) => vec![format!("{}.{}", name.as_str(), format.extension())],
            Self::Check => names(&["check"], &[]),
            Self::Turn(rules) if rules.turn.is_some() => names(&turn::TABLES, &turn::CHARTS),
            Self::Turn(_) => names(&turn::TABLES[..1], &turn::CHARTS[..1]),
            Self::Game => names(&game::TABLES[..1], &[]),
            Self::Simulate => names(&[simulation::TABLE], &[]),
            Self::Balance => names_with_page(&worth::TABLES, &[worth::CHART]),
            Self::Compare => names_with_page(&compare::TABLES, &compare::CHARTS),
            Self::Loadout => {
                [names(&[loadout::TABLE], &[]), vec![loadout::BEST_HAND.into()]].concat()
            }
        }
    }

    fn possible_files(self) -> Vec<String> {
        match self {
            Self::Analyze(rules) if rules.turn.is_some() => Self::Turn(rules).sure_files(),
            Self::Game => names(&game::TABLES[1..], &game::TABLES[1..]),
            _ => Vec::new(),
        }
    }
}
