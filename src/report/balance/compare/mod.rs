//! The report on rule sets side by side.

mod page;

use itertools::Itertools;
use serde_json::json;

use crate::analysis::Summary;
use crate::balance::compare::{Contender, common_rolls};
use crate::dice::Roll;
use crate::report::chart::{Axis, Chart, Mark, Panel, Plot, Scale, Series};
use crate::report::{Answer, Block, Cell, Json, Table, row, turn};
use crate::words::{counted, grouped, listed, percent, printable, rounded};

pub(crate) const TABLES: [&str; 2] = ["compare", "compare-rolls"];
pub(crate) const CHARTS: [&str; 2] = ["compare-summary", "compare-distribution"];
const ROLLS_SHOWN: usize = 10;

pub(crate) struct CompareReport<'a> {
    contenders: &'a [Contender<'a>],
    /// What each is called in charts and on the page.
    names: Vec<String>,
    /// Of rules compared with themselves: what was set.
    changes: &'a [(String, String)],
    common: usize,
    differing: Vec<(Roll, Vec<i64>)>,
}

impl<'a> CompareReport<'a> {
    /// `changes` are given if there are two contenders, and they make the second of the first.
    pub fn new(contenders: &'a [Contender<'a>], changes: &'a [(String, String)]) -> Self {
        let own_names = contenders.iter().map(|it| it.analysis.rules.name().to_string());
        let names = match changes {
            [_, ..] => vec!["Before".into(), "After".into()],
            [] if own_names.clone().all_unique() => own_names.collect(),
            [] => contenders.iter().map(|it| it.label.clone()).collect(),
        };
        let mut common = 0;
        let differing = common_rolls(contenders)
            .inspect(|_| common += 1)
            .filter(|(_, scores)| !scores.iter().all_equal())
            .collect();
        Self { contenders, names, changes, common, differing }
    }

    fn named(&self) -> impl Iterator<Item = (&str, &Contender<'a>)> {
        self.names.iter().map(String::as_str).zip(self.contenders)
    }

    fn subject(&self) -> String {
        match self.changes {
            [] if self.names.len() > 3 => format!("{} rule sets compared", self.names.len()),
            [] => self.names.join(" against "),
            _ => format!("{}, before and after", self.contenders[0].analysis.rules.name()),
        }
    }

    /// A sentence without its full stop.
    fn changes_made(&self) -> Option<String> {
        let number = |side: usize, name: &str| {
            let file = &self.contenders[side].analysis.rules.file;
            let param = file.params.iter().find(|(param, _)| param == name).map(|(_, it)| *it);
            param.or(file.number(name).map(|it| it.value))
        };
        let change = |(name, value): &(String, String)| match [0, 1].map(|side| number(side, name))
        {
            [Some(old), Some(new)] => (old != new).then(|| format!("{name} from {old} to {new}")),
            _ => Some(format!("{name} to {}", printable(value.trim()))),
        };
        // Of two settings of one name, the later stands.
        let standing = self.changes.iter().rev().unique_by(|(name, _)| name).collect_vec();
        let changes = listed(standing.into_iter().rev().filter_map(change));
        (!changes.is_empty()).then(|| format!("The change takes {changes}"))
    }

    pub fn tables(&self) -> [Table<'_>; 2] {
        [self.figures(), self.rolls(usize::MAX)]
    }

    fn figures(&self) -> Table<'static> {
        let with_game = self.contenders.iter().any(|it| it.game.is_some());
        let rows = self.contenders.iter().enumerate().filter_map(|(place, it)| {
            let (throw, turn) = (it.summary.last()?, it.turn.as_ref().ok());
            let mut row = row![
                it.label.as_str(),
                throw.n,
                &throw.mean,
                &throw.bust,
                turn.map(|it| it.0),
                turn.map(|it| it.1.bust),
                self.differing_from_first(place)
            ];
            if with_game {
                let (first_player_wins, turns) = it.solved_game().unzip();
                row.extend(row![first_player_wins, turns]);
            }
            Some(row)
        });
        let game = if with_game { ",first_player_wins,expected_turns" } else { "" };
        Table::new(
            TABLES[0],
            &format!("rules,n,mean,bust,turn_points,turn_bust,differing{game}"),
            rows,
        )
    }

    fn rolls(&self, most: usize) -> Table<'_> {
        let row = |_, (roll, scores): &(Roll, Vec<i64>)| {
            row![roll.len(), *roll]
                .into_iter()
                .chain(scores.iter().map(|it| Cell::from(*it)))
                .collect()
        };
        let rolls = &self.differing[..most.min(self.differing.len())];
        let mut table = Table::of_items(TABLES[1], "n,dice", rolls, row);
        table.columns.extend(self.contenders.iter().map(|it| it.label.clone()));
        table
    }

    /// How many rolls a rule set scores otherwise than the first does.
    fn differing_from_first(&self, place: usize) -> usize {
        self.differing.iter().filter(|(_, scores)| scores[place] != scores[0]).count()
    }

    /// A sentence without its full stop.
    fn verdict(&self) -> String {
        let common = counted(self.common, "roll");
        match grouped(self.differing.len()) {
            _ if self.common == 0 => "They have no rolls in common".into(),
            _ if self.differing.is_empty() => {
                format!("They give the same score on all {common} that they have in common")
            }
            count => {
                format!("They score {count} of the {common} that they have in common differently")
            }
        }
    }

    fn overviews(&self) -> impl Iterator<Item = String> {
        self.named().filter_map(|(name, it)| overview(name, it))
    }

    fn problems(&self) -> impl Iterator<Item = String> {
        self.contenders.iter().flat_map(|it| {
            let errors = [
                ("turn", it.turn.as_ref().err()),
                ("game", it.game.as_ref().and_then(|game| game.as_ref().err())),
            ];
            let one_throw = it
                .analysis
                .rules
                .turn
                .is_none()
                .then(|| format!("{} has no [turn], so its turn is one throw.", it.label));
            let unsolved = errors.into_iter().filter_map(|(what, error)| {
                Some(format!("The {what} of {} is not solved: {}.", it.label, error?.on_one_line()))
            });
            one_throw.into_iter().chain(unsolved)
        })
    }

    pub fn answer(&self) -> Answer<'_> {
        let differing = self.differing.len();
        let verdict = self.verdict()
            + match differing {
                0 => ".",
                1..=ROLLS_SHOWN => ":",
                _ => ". --out writes them all; the first are:",
            };
        let mut blocks = self.overviews().map(Block::Sentences).collect_vec();
        blocks.push(Block::Table(self.figures()));
        blocks.extend(self.problems().chain([verdict]).map(Block::Sentences));
        blocks.extend((differing > 0).then(|| Block::Table(self.rolls(ROLLS_SHOWN))));
        let [csv, rolls] = self.tables();
        let findings = blocks.iter().filter_map(Block::words).collect_vec();
        let json = json!({
            "rules": csv.to_json(),
            "findings": findings,
            "compared": self.common,
            "differing": differing,
        });
        Answer { blocks, csv, json: Json::Ending(json, "differences", rolls) }
    }

    pub fn charts(&self) -> [Chart; 2] {
        let series = |mark, points: &dyn Fn(&Contender) -> Vec<(f64, f64)>| {
            self.named().map(|(name, it)| Series::new(name, mark, points(it))).collect()
        };
        let by_dice = |y, value: fn(&Summary) -> f64| Panel {
            x: Axis::new("Dice thrown", Scale::Whole),
            y,
            series: series(Mark::Line, &|it| {
                it.summary.iter().map(|it| (it.n as f64, value(it))).collect()
            }),
        };
        let summary = vec![
            by_dice(Axis::new("Mean score (points)", Scale::Linear), |it| it.mean.to_f64()),
            by_dice(Axis::new("Chance of a bust", Scale::Percent), |it| it.bust.to_f64()),
        ];
        let tails = |what, rarest, chances: &dyn Fn(&Contender) -> Vec<(i64, f64)>| {
            Panel::tails(what, self.named().map(|(name, it)| (name, chances(it))).collect(), rarest)
        };
        let throw = |it: &Contender| it.analysis.chances();
        let turn =
            |it: &Contender| it.turn.iter().flat_map(|(_, ending)| ending.totals.clone()).collect();
        let chart = |name, title: &str, note: &str, panels| Chart {
            name,
            subject: self.subject(),
            title: title.into(),
            note: note.to_string()
                + &self.changes_made().map_or(String::new(), |it| format!(". {it}")),
            plot: Plot::Panels(panels),
        };
        [
            chart(
                CHARTS[0],
                "mean score and bust chance",
                "One throw, at its optimal score",
                summary,
            ),
            chart(
                CHARTS[1],
                "a throw and a turn",
                "One throw of all dice, and the turn that scores most",
                vec![tails("Throw", 0.0, &throw), tails("Turn", turn::RAREST_DRAWN, &turn)],
            ),
        ]
    }
}

fn overview(name: &str, contender: &Contender) -> Option<String> {
    let throw = contender.summary.last()?;
    let turn = contender.analysis.rules.turn.zip(contender.turn.as_ref().ok());
    let lead = turn.map_or("a".into(), |(rules, (points, ending))| {
        let net = if rules.penalty.is_some() { ", net of penalties" } else { "" };
        let (bust, points) = (percent(ending.bust), rounded(*points));
        format!("the best turn busts {bust} of the time, and scores {points} on average{net}. A")
    });
    let mut text = format!(
        "{name}: {lead} throw of {} scores {} on average and busts {} of the time.",
        counted(throw.n, "die"),
        rounded(throw.mean.to_f64()),
        percent(throw.bust.to_f64()),
    );
    if let Some((first, turns)) = contender.solved_game() {
        let (first, turns) = (percent(first), rounded(turns));
        text += &format!(
            " Of two who play their best, the first wins {first} of games, and a game lasts \
             {turns} turns, both players' together."
        );
    }
    Some(text)
}
