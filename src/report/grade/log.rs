//! The report on games that were played.

use std::io::{self, Write};

use itertools::Itertools;

use super::amount;
use crate::analysis::{Finding, Table, row};
use crate::base::Context;
use crate::base::words::{counted, grouped, percent, rounded};
use crate::questions::{DiceTest, FaceCount, GradedDecision, LogGrade, Measure, PlayerGrade};
use crate::report::chart::{Axis, Chart, Mark, Panel, Plot, Scale, Series};
use crate::report::format::json;
use crate::report::page::{Entry, Grid, Page, Section};
use crate::report::{Answer, Block, Document};

pub(in crate::report) const TABLES: [&str; 3] = ["log-players", "log-decisions", "log-dice"];
pub(in crate::report) const CHART: &str = "log-course";

/// So many mistakes are listed in a terminal, and so many on a page.
const COSTLIEST: [usize; 2] = [5, 200];

impl Answer for LogGrade {
    fn blocks(&self, _: &Context) -> Vec<Block<'_>> {
        let line = |decision: &GradedDecision| {
            let (cost, GradedDecision { player, chosen, best, .. }) =
                (amount(self.measure, decision.cost), decision);
            format!(
                "{cost}: {player} in {}, with {}: `{chosen}`, and not `{best}`",
                when(self, decision),
                seen(decision)
            )
        };
        let lines = costliest(self).take(COSTLIEST[0]).map(line).collect_vec();
        let mistakes = (!lines.is_empty())
            .then(|| Finding::with_lines("These mistakes cost most:".into(), lines));
        let sentences = findings(self).into_iter().map(Block::sentences);
        sentences
            .chain(mistakes.map(Block::Text))
            .chain([Block::sentences(on_the_dice(&self.dice))])
            .collect()
    }

    fn csv(&self) -> Table<'_> {
        let row = |decision: &GradedDecision| {
            let GradedDecision { game, round, player, advise, chosen, best, value, cost, .. } =
                decision;
            row![
                *game as i64,
                *round as i64,
                player.as_str(),
                advise.as_str(),
                chosen.to_string(),
                best.to_string(),
                *value,
                *cost
            ]
        };
        Table::of_items(
            TABLES[1],
            "game,round,player,situation,chosen,best,value,cost",
            &self.decisions[..],
            row,
        )
    }

    fn write_json(&self, out: &mut dyn Write, _: &Context) -> io::Result<()> {
        json::write(self, out)
    }

    fn caveat(&self, _: &Context) -> Option<String> {
        self.against_the_leader.then(|| AGAINST_THE_LEADER.into())
    }

    fn sections(&self, _: &Context) -> Vec<Section> {
        let mistakes = costliest(self).next().map(|_| mistakes_grid(self));
        vec![
            Section::new("Luck and skill")
                .with(findings(self))
                .with([chart(self)])
                .with([players_grid(self)]),
            Section::new("Mistakes").with(mistakes),
            Section::new("Dice").with([on_the_dice(&self.dice)]).with([dice_grid(&self.dice)]),
        ]
    }

    fn documents(&self, context: &Context) -> Vec<Document<'_>> {
        let tables = [
            Table::of_records(
                TABLES[0],
                "player,games,decisions,mistakes,cost,expected,luck,skill,result",
                &self.players,
            ),
            self.csv(),
            Table::of_records(
                TABLES[2],
                "player,die,face,count,thrown,chance,p_value,could_show",
                &self.dice.faces,
            ),
        ];
        let (rules, mut sections) = (&self.played.0, self.sections(context));
        sections.push(Section::files(TABLES));
        let title = format!("{} of {}", counted(self.games, "game"), rules.name());
        Document::all(tables, [chart(self)], Some(Page::about(rules, title, sections)))
    }
}

const AGAINST_THE_LEADER: &str = "With more than two players, each is graded as if the leader were the only \
    opponent. So the costs are a guide, and luck and skill do not add up to the result.";

fn findings(grade: &LogGrade) -> Vec<String> {
    let terms = match grade.measure {
        Measure::WinChance => {
            "Luck is what the dice did to a player's chance to win, and skill is what the players' choices did to it."
        }
        _ => {
            "Luck is what the dice did to a player's expected score, and skill is what the player's choices did to it."
        }
    };
    let means = (grade.games > 1)
        .then(|| format!(" The figures are means of {}.", counted(grade.games, "game")));
    let unfinished = match (grade.unfinished, grade.games) {
        (0, _) => String::new(),
        (_, 1) => {
            " The game is unfinished, so its result is what it was worth at the last step.".into()
        }
        (count, _) => format!(
            " Unfinished ones, of which there are {}, count as what they were worth at the last step.",
            grouped(count)
        ),
    };
    let opening = format!("{terms}{}{unfinished}", means.unwrap_or_default());
    let players = grade.players.iter().map(|player| on_a_player(player, grade.measure));
    [opening]
        .into_iter()
        .chain(grade.against_the_leader.then(|| AGAINST_THE_LEADER.into()))
        .chain(players)
        .collect()
}

fn signed(measure: Measure, value: f64) -> String {
    // Rounding leaves this much of a figure that is 0.
    let value = if value.abs() < 1e-9 { 0.0 } else { value };
    format!("{}{}", if value > 0.0 { "+" } else { "" }, amount(measure, value))
}

fn on_a_player(player: &PlayerGrade, measure: Measure) -> String {
    let (name, [luck, skill]) =
        (&player.player, [player.luck, player.skill].map(|value| signed(measure, value)));
    let decisions = counted(player.decisions, "decision");
    let mistakes = match player.mistakes {
        _ if player.decisions == 0 => "had no decision to make".into(),
        0 => format!("made no mistake in {decisions}"),
        count => {
            let each = if player.games > 1 { " a game" } else { "" };
            format!(
                "made {} in {decisions}, which cost {}{each}",
                counted(count, "mistake"),
                amount(measure, player.cost)
            )
        }
    };
    let result = if measure == Measure::WinChance {
        percent(player.result)
    } else {
        rounded(player.result).trim_end_matches(".00").into()
    };
    let is_net = measure == Measure::WinChance && (player.skill + player.cost).abs() > 1e-9;
    let net = if is_net { " Skill counts the other side's mistakes as a gain." } else { "" };
    match player.expected.map(|start| amount(measure, start)) {
        Some(start) => format!(
            "{name} {mistakes}. From {start} at the start, luck of {luck} and skill of {skill} led \
             to {result}.{net}"
        ),
        None => format!("{name} {mistakes}, and had luck of {luck}."),
    }
}

fn costliest(grade: &LogGrade) -> impl Iterator<Item = &GradedDecision> {
    let mistakes = grade.decisions.iter().filter(|decision| decision.cost > 0.0);
    mistakes.sorted_by(|a, b| b.cost.total_cmp(&a.cost))
}

fn when(grade: &LogGrade, decision: &GradedDecision) -> String {
    let game = if grade.games > 1 { format!("game {}, ", decision.game) } else { String::new() };
    format!("{game}round {}", decision.round)
}

fn seen(decision: &GradedDecision) -> String {
    let roll = Some(decision.situation.roll.as_str()).filter(|roll| !roll.is_empty());
    let total = decision.situation.total.map(|total| format!(" and a total of {}", grouped(total)));
    format!("{}{}", roll.unwrap_or("an offer"), total.unwrap_or_default())
}

fn on_the_dice(test: &DiceTest) -> String {
    let Some(odd) = test.faces.iter().min_by(|a, b| a.p_value.total_cmp(&b.p_value)) else {
        return "No dice were thrown that could be tested.".into();
    };
    let has_kinds = !test.faces.iter().map(|face| &face.die).all_equal();
    let of_die = |face: &FaceCount| {
        if has_kinds { format!(" of the die \"{}\"", face.die) } else { String::new() }
    };
    let by = odd.player.as_ref().map(|player| format!(" for {player}")).unwrap_or_default();
    let count = format!(
        "The face {}{} came up {} in {}{by}, where {} would be usual.",
        odd.face,
        of_die(odd),
        counted(odd.count, "time"),
        grouped(odd.thrown),
        rounded(odd.chance * odd.thrown as f64)
    );
    let dice = counted(test.thrown, "die");
    let verdict = if test.biased {
        format!(
            "The {dice} thrown do not fit the odds of the rules. {count} Fair dice give so unusual a count in at most {} of logs.",
            percent(test.p_value.max(1e-30))
        )
    } else {
        format!("The test of the {dice} thrown finds no bias.")
    };
    let most_thrown = test.faces.iter().rev().max_by_key(|face| face.thrown).unwrap_or(odd);
    let power = match most_thrown.could_show {
        Some(chance) => format!(
            "A log of this length would show, four times in five, a face{} that comes up {} of the time in place of {}. A smaller bias could pass unseen.",
            of_die(most_thrown),
            percent(chance),
            percent(most_thrown.chance)
        ),
        None if !test.biased => {
            return format!("A test for bias needs more than the {dice} thrown.");
        }
        None => return verdict,
    };
    format!("{verdict} {power}")
}

/// The last game, step by step.
fn chart(grade: &LogGrade) -> Chart {
    let (course, names) = (&grade.course[grade.games - 1], &grade.played.1[grade.games - 1]);
    let is_a_race = grade.measure == Measure::WinChance;
    let line = |(seat, name): (usize, &String)| {
        let points = course.iter().enumerate().map(|(step, worths)| (step as f64, worths[seat]));
        Series::new(name, Mark::Steps, points.collect())
    };
    let (title, y) = match (is_a_race, grade.against_the_leader) {
        (true, false) => ("the chance to win", Axis::new("Chance to win", Scale::Percent)),
        (true, true) => {
            ("the chance to win", Axis::new("Chance against the leader", Scale::Percent))
        }
        (false, _) => ("the final score to expect", Axis::new("Mean final score", Scale::Linear)),
    };
    let which = if grade.games > 1 { format!("Game {}; ", grade.games) } else { String::new() };
    let panel = Panel {
        x: Axis::new("Throws and actions so far", Scale::Whole),
        y,
        series: names.iter().enumerate().map(line).collect(),
    };
    Chart {
        name: CHART,
        subject: grade.played.0.name().into(),
        title: title.into(),
        note: format!("{which}with the best play from each step on"),
        plot: Plot::Panels(vec![panel]),
    }
}

fn players_grid(grade: &LogGrade) -> Grid {
    let figure = |value: f64| Entry::figure(value, &amount(grade.measure, value));
    let change = |value: f64| Entry::figure(value, &signed(grade.measure, value));
    let row = |player: &PlayerGrade| {
        vec![
            Entry::text(&player.player),
            player.expected.map(figure).into(),
            change(player.luck),
            change(player.skill),
            figure(player.result),
            Entry::whole(player.mistakes),
            figure(player.cost),
        ]
    };
    let columns = ["Player", "At the start", "Luck", "Skill", "Result", "Mistakes", "Their cost"];
    Grid::new("Each player", columns, grade.players.iter().map(row)).cards()
}

fn mistakes_grid(grade: &LogGrade) -> Grid {
    let row = |decision: &GradedDecision| {
        let texts = [
            when(grade, decision),
            seen(decision),
            decision.chosen.to_string(),
            decision.best.to_string(),
        ];
        let cost = Entry::figure(decision.cost, &amount(grade.measure, decision.cost));
        [Entry::text(&decision.player), cost]
            .into_iter()
            .chain(texts.iter().map(|text| Entry::text(text)))
            .collect()
    };
    let columns = ["Player", "Cost", "When", "Roll", "Chosen", "Best"];
    Grid::new("Mistakes, costliest first", columns, costliest(grade).take(COSTLIEST[1]).map(row))
        .part_of(costliest(grade).count(), TABLES[1])
        .cards()
}

fn dice_grid(test: &DiceTest) -> Grid {
    let row = |face: &FaceCount| {
        vec![
            Entry::text(face.player.as_deref().unwrap_or("All")),
            Entry::text(&face.die),
            Entry::text(&face.face),
            Entry::whole(face.count),
            Entry::decimal(face.chance * face.thrown as f64),
        ]
    };
    Grid::new(
        "Each face",
        ["Thrown by", "Die", "Face", "Count", "Usual count"],
        test.faces.iter().map(row),
    )
    .foldable(false)
}
