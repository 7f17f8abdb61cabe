//! The files that each question's report has, which are known before any work is done.

use itertools::Itertools;

use super::balance::{compare, loadout, review, worth};
use super::document::{names, names_with_page};
use super::{Format, card, export, grade, race, simulation, throw, turn};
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
    Game(&'a Rules),
    /// [`simulate`](crate::simulate)
    Simulate,
    /// [`grade`](crate::grade)
    Grade,
    /// [`grade_log`](crate::grade_log)
    GradeLog,
    /// [`export`](crate::export)
    Export,
    /// [`review`](crate::review)
    Review,
    /// [`balance`](crate::balance)
    Balance,
    /// [`compare`](crate::compare)
    Compare,
    /// [`loadout`](crate::loadout)
    Loadout,
}

impl<'a> Question<'a> {
    #[cfg(feature = "files")]
    pub(crate) fn name(self) -> String {
        let name = match self {
            Self::Table(..) => return format!("table {}", self.sure_files().concat()),
            Self::Analyze(_) => "analyze",
            Self::Check => "check",
            Self::Turn(_) => "turn",
            Self::Game(_) => "game",
            Self::Simulate => "simulate",
            Self::Grade => "grade",
            Self::GradeLog => "grade log",
            Self::Export => "export",
            Self::Review => "review",
            Self::Balance => "balance",
            Self::Compare => "compare",
            Self::Loadout => "loadout",
        };
        name.into()
    }

    /// The rules that it is about, where the names of its files depend on them.
    pub fn rules(self) -> Option<&'a Rules> {
        match self {
            Self::Analyze(rules) | Self::Turn(rules) | Self::Game(rules) => Some(rules),
            _ => None,
        }
    }

    /// The name of every file that its report may have.
    pub fn file_names(self) -> Vec<String> {
        [self.sure_files(), self.possible_files()].concat()
    }

    /// The files that its report always has.
    pub(crate) fn sure_files(self) -> Vec<String> {
        match self {
            Self::Analyze(_) => {
                let tables = TableName::ALL.iter().map(|name| name.as_str()).collect_vec();
                names_with_page(&tables, &throw::CHARTS)
            }
            Self::Table(name, format) => vec![format!("{}.{}", name.as_str(), format.extension())],
            Self::Check => names(&["check"], &[]),
            Self::Turn(rules) => turn::file_names(rules),
            Self::Game(rules) if rules.card.is_some() => names(&card::TABLES[..1], &[]),
            Self::Game(_) => names(&race::TABLES[..1], &[]),
            Self::Simulate => names_with_page(&simulation::TABLES, &[]),
            Self::Grade => names(&grade::BOT_TABLES, &[]),
            Self::GradeLog => names_with_page(&grade::LOG_TABLES, &[grade::LOG_CHART]),
            Self::Export => {
                [names(&export::TABLES[..2], &[]), vec![export::COMPACT.into()]].concat()
            }
            Self::Review => names_with_page(&review::TABLES, &[]),
            Self::Balance => names_with_page(&worth::TABLES, &[worth::CHART]),
            Self::Compare => names_with_page(&compare::TABLES, &compare::CHARTS),
            Self::Loadout => {
                [names(&[loadout::TABLE], &[]), vec![loadout::BEST_HAND.into()]].concat()
            }
        }
    }

    fn possible_files(self) -> Vec<String> {
        match self {
            Self::Analyze(rules) => {
                let turn = rules.has_turn().then(|| turn::file_names(rules));
                let card = rules.card.as_ref().map(|_| names(&card::TABLES, &card::CHARTS));
                turn.into_iter().chain(card).concat()
            }
            Self::Game(rules) if rules.card.is_some() => [
                names(&card::TABLES[1..], &card::CHARTS),
                names(&[card::TARGETS], &[card::TARGETS]),
            ]
            .concat(),
            Self::Game(_) => names(&race::TABLES[1..], &race::TABLES[1..]),
            Self::Turn(_) => turn::optional_file_names(),
            Self::Simulate => names(&[], &simulation::CHARTS),
            Self::Export => names(&export::TABLES[2..], &[]),
            Self::Review => names(&[], &review::CHARTS),
            Self::Balance => names(&[worth::TRIGGERS], &[]),
            Self::Loadout => names(&[loadout::BADGES], &[]),
            _ => Vec::new(),
        }
    }
}
