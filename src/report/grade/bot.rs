//! The report on a bot's grade.

use std::io::{self, Write};

use super::amount;
use crate::analysis::{Finding, Table, row};
use crate::base::Context;
use crate::base::words::{counted, grouped, percent, rounded};
use crate::questions::{BotGrade, Measure, Mistake};
use crate::report::format::{Format, json};
use crate::report::{Answer, Block, Document};

pub(in crate::report) const TABLES: [&str; 3] = ["grade", "grade-kinds", "grade-mistakes"];

impl Answer for BotGrade {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let mut blocks = vec![Block::sentences(verdict(self))];
        if !self.kinds.is_empty() {
            let lines = self.kinds.iter().map(|kind| {
                let (share, part) =
                    (amount(self.measure, kind.share), percent(kind.share / self.cost));
                format!(
                    "{share} ({part} of it): {}, in {}",
                    kind.kind,
                    counted(kind.situations, "situation")
                )
            });
            blocks.push(Block::Text(Finding::with_lines(
                "The cost by the kind of mistake:".into(),
                lines.collect(),
            )));
        }
        if !self.mistakes.is_empty() {
            blocks.extend([Block::sentences(on_the_list(self)), Block::Table(mistakes(self))]);
        }
        blocks.extend(self.asked.2.zip(self.passed).map(|(most, passed)| {
            let is = if passed { "within" } else { "over" };
            Block::sentences(format!(
                "The cost is {is} the limit of {}.",
                amount(self.measure, most)
            ))
        }));
        blocks
    }

    fn csv(&self) -> Table<'_> {
        let columns = "measure,expected_points,optimal,cost,exact,margin,games,situations";
        Table::of_records(TABLES[0], columns, std::slice::from_ref(self))
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn documents(&self, _: &Context) -> Vec<Document<'_>> {
        let kinds = Table::of_records(TABLES[1], "kind,share,frequency,situations", &self.kinds);
        [self.csv(), kinds, mistakes(self)].map(|table| Document::table(table, Format::Csv)).into()
    }
}

fn verdict(grade: &BotGrade) -> String {
    let ((rules, seat, _), measure) = (&grade.asked, grade.measure);
    let [own, best, cost, margin] =
        [grade.expected_points, grade.optimal, grade.cost, grade.margin]
            .map(|value| amount(measure, value));
    let (figures, unit) = match measure {
        Measure::WinChance => {
            let order = if *seat == 0 { "first" } else { "second" };
            (
                format!(
                    "Moving {order} against the best play of {}, the bot wins {own} of games, where the best play would win {best}.",
                    rules.name()
                ),
                "game",
            )
        }
        Measure::FinalScore => (
            format!(
                "The bot scores {own} on average in a game of {}, and the best play {best}.",
                rules.name()
            ),
            "game",
        ),
        _ => (
            format!(
                "The bot scores {own} points a turn in {}, and the best play {best}.",
                rules.name()
            ),
            "turn",
        ),
    };
    let situations = counted(grade.situations, "situation");
    let method = match grade.games {
        _ if grade.situations == 0 => "It never has a choice to make.".into(),
        None if grade.kinds.is_empty() => {
            format!("It makes no mistake in the {situations} that it comes to.")
        }
        None => format!(
            "Its mistakes cost {cost}. That is exact, as it was asked about all {situations} that it comes to."
        ),
        Some(games) if grade.kinds.is_empty() => format!(
            "It made no mistake in the {situations} of {}.",
            counted(games, &format!("sample {unit}"))
        ),
        Some(games) => format!(
            "Its mistakes cost {cost}, give or take {margin} at 95%. That is from the exact loss of each decision in {}.",
            counted(games, &format!("sample {unit}"))
        ),
    };
    format!("{figures} {method}")
}

fn on_the_list(grade: &BotGrade) -> String {
    let others = (grade.other_mistakes > 0).then(|| {
        let share = if grade.measure == Measure::WinChance {
            percent(grade.other_share)
        } else {
            rounded(grade.other_share)
        };
        format!(" The other {} cost {share} together.", grouped(grade.other_mistakes))
    });
    format!(
        "These situations cost most. Each share is how often one comes up, times what it loses, and each \
         situation is as `advise` takes it.{}",
        others.unwrap_or_default()
    )
}

fn mistakes(grade: &BotGrade) -> Table<'_> {
    let row = |mistake: &Mistake| {
        let (chosen, best) = (mistake.chosen.to_string(), mistake.best.to_string());
        row![mistake.share, mistake.frequency, mistake.loss, chosen, best, mistake.advise.as_str()]
    };
    Table::of_items(
        TABLES[2],
        "share,frequency,loss,chosen,best,situation",
        &grade.mistakes[..],
        row,
    )
}
