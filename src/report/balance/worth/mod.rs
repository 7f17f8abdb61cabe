//! The report on what each combination is worth, and how far each param can move.

mod page;

use itertools::Itertools;
use serde_json::json;

use crate::balance::safe_ranges::{Outside, SafeRange, SafeRanges};
use crate::balance::worth::{Figures, Worth};
use crate::dice::{Fraction, Roll};
use crate::error::Result;
use crate::report::chart::{Axis, Bars, Chart, Plot, Scale};
use crate::report::throw::engines_named;
use crate::report::{Answer, Block, Cell, Json, Table, row};
use crate::rules::{Engine, Rules};
use crate::words::{counted, from_to, grouped, listed, one_in, percent, rounded};

pub(crate) const TABLES: [&str; 2] = ["balance", "safe-ranges"];
pub(crate) const CHART: &str = "balance";
const MOST_BARS: usize = 16;

pub(crate) struct WorthReport<'a> {
    pub rules: &'a Rules,
    pub figures: Figures,
    pub worths: Vec<Worth>,
    pub ranges: Result<Vec<SafeRanges>>,
}

impl WorthReport<'_> {
    /// How the mean, the bust chance and the best turn change without a combination.
    fn changes(&self, worth: &Worth) -> (f64, f64, Option<f64>) {
        let (with, without) = (&self.figures, &worth.without);
        let change = |figure: fn(&Figures) -> &Fraction| {
            Fraction(&figure(without).0 - &figure(with).0).to_f64()
        };
        // Two solves of one turn may differ within their error.
        let turn =
            with.turn_points().zip(without.turn_points()).map(|(with, without)| without - with);
        (
            change(|it| &it.throw.mean),
            change(|it| &it.throw.bust),
            turn.map(|it| if it.abs() < 1e-7 { 0.0 } else { it }),
        )
    }

    /// Each search with each of its safe ranges, or once with none.
    fn each_range(&self) -> impl Iterator<Item = (&SafeRanges, Option<&SafeRange>)> {
        self.ranges.iter().flatten().flat_map(|search| {
            let ranges = search.ranges.iter().map(Some).pad_using(1, |_| None);
            ranges.map(move |range| (search, range))
        })
    }

    pub fn tables(&self) -> [Table<'static>; 2] {
        let rows = self.worths.iter().map(|it| {
            let ((mean, bust, turn), without) = (self.changes(it), &it.without);
            row![
                it.name.as_str(),
                it.available,
                it.used,
                it.pay.map(|pay| pay.mean),
                it.pay.map(|pay| pay.least),
                it.pay.map(|pay| pay.most),
                &without.throw.mean,
                mean,
                &without.throw.bust,
                bust,
                without.turn_points(),
                turn,
                it.never_worth_taking,
                it.outpaid_by.map(|other| self.worths[other].name.as_str()),
            ]
        });
        let columns = "combination,available,used,pays,pays_min,pays_max,mean_without,mean_change,\
             bust_without,bust_change,turn_without,turn_change,never_worth_taking,outpaid_by";
        let ranges = self.each_range().map(|(it, range)| {
            let [below, above] = range.map_or([None; 2], breaking_rolls);
            let (from, to) = range.map(|range| range.values.clone().into_inner()).unzip();
            row![
                it.param.as_str(),
                it.value,
                it.engine.name(),
                from,
                to,
                below,
                above,
                *it.searched.start(),
                *it.searched.end()
            ]
        });
        [
            Table::new(TABLES[0], columns, rows),
            Table::new(
                TABLES[1],
                "param,value,engine,from,to,breaks_below,breaks_above,searched_from,searched_to",
                ranges,
            ),
        ]
    }

    pub fn chart(&self) -> Chart {
        let losses = |it: &Worth| {
            let (mean, _, turn) = self.changes(it);
            (
                it.name.clone(),
                [
                    Some(-mean),
                    self.figures.turn_points().map(|_| turn.map_or(f64::NAN, |turn| -turn)),
                ]
                .into_iter()
                .flatten()
                .collect_vec(),
            )
        };
        let groups = self
            .worths
            .iter()
            .map(losses)
            .sorted_by(|a, b| b.1[0].total_cmp(&a.1[0]))
            .take(MOST_BARS)
            .collect_vec();
        let series = ["a throw", "the best turn"]
            .into_iter()
            .take(groups.first().map_or(0, |it| it.1.len()))
            .map(String::from)
            .collect();
        let bars = Bars {
            axis: Axis::new("Points lost on average without it", Scale::Linear),
            category: "Combination",
            series,
            groups,
        };
        let note = format!("Each left out in turn, with {}", counted(self.rules.dice(), "die"));
        Chart {
            name: CHART,
            subject: self.rules.name().into(),
            title: "what each combination is worth".into(),
            note,
            plot: Plot::Bars(bars),
        }
    }

    /// The combination whose loss moves the best turn most or, with no turn, the mean throw.
    fn most_important(&self) -> Option<String> {
        let by_turn = self.worths.iter().all(|it| self.changes(it).2.is_some());
        let change = |it: &Worth| {
            let (mean, _, turn) = self.changes(it);
            turn.filter(|_| by_turn).unwrap_or(mean)
        };
        let most = self.worths.iter().map(change).max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let tied = self.worths.iter().filter(|it| rounded(change(it)) == rounded(most));
        let names = tied.map(|it| format!("\"{}\"", it.name)).collect_vec();
        let (verb, which) =
            if names.len() > 1 { ("matter", "any one of them") } else { ("matters", "it") };
        let what = if by_turn { "the best turn" } else { "a throw" };
        let way = if most < 0.0 { "less" } else { "more" };
        (most != 0.0).then(|| {
            let (names, points) = (listed(names), rounded(most.abs()));
            format!(
                "{names} {verb} most: without {which}, {what} scores {points} points {way} \
                 on average."
            )
        })
    }

    fn overview(&self) -> String {
        let throw = &self.figures.throw;
        let turn = match &self.figures.turn {
            Some(Ok(points)) => format!(" The best turn scores {}.", rounded(*points)),
            Some(Err(error)) => format!(" The turn is not solved: {}.", error.on_one_line()),
            None => String::new(),
        };
        format!(
            "In {}, a throw of {} scores {} on average and busts {} of the time.{turn}",
            self.rules.name(),
            counted(throw.n, "die"),
            rounded(throw.mean.to_f64()),
            percent(throw.bust.to_f64()),
        )
    }

    pub fn answer(&self) -> Answer<'static> {
        let throw = &self.figures.throw;
        let lead =
            self.overview() + " The last columns say how these change without each combination.";
        let brief = self.worths.iter().map(|it| {
            let ((mean, bust, turn), figure) = (self.changes(it), Cell::Digits);
            let pays = it.pay.map(|pay| figure(from_to(pay.least, pay.most)));
            row![
                it.name.as_str(),
                one_in(it.available),
                pays,
                figure(rounded(mean)),
                figure(percent(bust)),
                turn.map(rounded).map(figure)
            ]
        });
        let leads = self.most_important().into_iter().chain([lead]);
        let mut blocks = leads.map(Block::Sentences).collect_vec();
        blocks.push(Block::Table(Table::new("", "combination,fits,pays,mean,bust,turn", brief)));
        blocks.extend(self.flags().map(Block::Sentences));
        blocks.extend(self.safety());
        let [csv, ranges] = self.tables();
        let json = json!({
            "mean": throw.mean.to_f64(),
            "bust": throw.bust.to_f64(),
            "turn_points": self.figures.turn_points(),
            "findings": blocks.iter().filter_map(Block::words).collect_vec(),
            "combinations": csv.to_json(),
            "safe_ranges": ranges.to_json(),
        });
        Answer { blocks, csv, json: Json::Whole(json) }
    }

    fn flags(&self) -> impl Iterator<Item = String> {
        let idle = self.worths.iter().filter(|it| it.never_worth_taking);
        let idle = idle.map(|it| {
            format!("\"{}\" is never worth taking: nothing is lost without it.", it.name)
        });
        let paid = |it: &Worth| rounded(it.pay.map_or(0.0, |pay| pay.mean));
        let underpaid = self.worths.iter().filter_map(move |it| {
            let other = &self.worths[it.outpaid_by?];
            Some(format!(
                "\"{}\" pays out of line with its rarity: it fits {} and pays {} on average, \
                 while \"{}\" fits {} and pays {}.",
                it.name,
                one_in(it.available),
                paid(it),
                other.name,
                one_in(other.available),
                paid(other),
            ))
        });
        idle.chain(underpaid).pad_using(1, |_| {
            "Every combination is worth taking somewhere, and none pays less than a clearly \
             commoner one."
                .into()
        })
    }

    fn wrong_engines(&self) -> Option<String> {
        let wrong = self.ranges.iter().flatten().filter(|it| it.around_its_value().is_none());
        let wrong = wrong.map(|it| it.engine).unique().collect_vec();
        (!wrong.is_empty()).then(|| {
            format!("{} is wrong on some rolls as the rules stand.", engines_named(&wrong))
        })
    }

    fn safety(&self) -> Vec<Block<'static>> {
        let all = match &self.ranges {
            Ok(all) => all,
            Err(error) => {
                return vec![Block::Sentences(format!(
                    "The safe ranges of params are not searched: {}.",
                    error.on_one_line()
                ))];
            }
        };
        let of_param = |searches: &[SafeRanges]| {
            let ranges = searches.iter().flat_map(|it| {
                let ranges = it.ranges.iter().map(describe).pad_using(1, |_| "none".into());
                ranges.map(|range| (it.engine, range))
            });
            let (first, groups) = (&searches[0], engines_alike(ranges));
            let width = groups.iter().map(|(engines, _)| listed(engines).len()).max().unwrap_or(0);
            let lines = groups.iter().map(|(it, range)| format!("{:width$}  {range}", listed(it)));
            let (from, to) = (grouped(first.searched.start()), grouped(first.searched.end()));
            let sentence = format!(
                "`{}` is {}. The values that keep an engine optimal, from {from} to {to}:",
                first.param,
                grouped(first.value)
            );
            Block::Listing(sentence, lines.collect())
        };
        let wrong = self.wrong_engines().map(Block::Sentences);
        wrong.into_iter().chain(all.chunk_by(|a, b| a.param == b.param).map(of_param)).collect()
    }
}

/// Each thing that is said of an engine, once, with all the engines of which it is said.
fn engines_alike<T: PartialEq>(said: impl Iterator<Item = (Engine, T)>) -> Vec<(Vec<Engine>, T)> {
    let mut groups: Vec<(Vec<Engine>, T)> = Vec::new();
    for (engine, words) in said {
        match groups.iter_mut().find(|(_, other)| *other == words) {
            Some((engines, _)) => engines.push(engine),
            None => groups.push((vec![engine], words)),
        }
    }
    groups
}

/// The first roll that the engine gets wrong just below a range, and just above it.
fn breaking_rolls(range: &SafeRange) -> [Option<Roll>; 2] {
    range.outside.map(|outside| if let Outside::Breaks(roll) = outside { Some(roll) } else { None })
}

fn describe(range: &SafeRange) -> String {
    let (from, to) = range.values.clone().into_inner();
    let breaks = [from.saturating_sub(1), to.saturating_add(1)]
        .into_iter()
        .zip(breaking_rolls(range))
        .filter_map(|(value, roll)| Some(format!("at {} on {}", grouped(value), roll?)));
    let values = match range.outside {
        _ if from == to => format!("at {}", grouped(from)),
        [_, Outside::Unsearched] => format!("from {} up", grouped(from)),
        _ => format!("from {} to {}", grouped(from), grouped(to)),
    };
    match listed(breaks) {
        breaks if breaks.is_empty() => values,
        breaks => format!("{values}; it breaks {breaks}"),
    }
}
