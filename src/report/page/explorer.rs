//! The roll explorer: its controls, and the table in which its script looks up each roll.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::dice::{draw_die, pieces};
use super::link;
use crate::analysis::{Analysis, EngineComparison};
use crate::base::words::{counted, one_in, percent};
use crate::dice::Roll;
use crate::score::Partition;

/// The table takes all rolls of one die, of two dice and so on, while it stays within these.
const MOST_ROLLS: usize = 6_000;
const MOST_BYTES: usize = 250_000;
const ROLLS: &str = "rolls.csv";

/// Texts that many rolls share, each stored once and then known by its place.
#[derive(Clone, Default)]
struct Pool {
    places: FxHashMap<String, usize>,
    bytes: usize,
}

impl Pool {
    fn place(&mut self, text: String) -> usize {
        let next = self.places.len();
        *self.places.entry(text).or_insert_with_key(|text| {
            self.bytes += text.len();
            next
        })
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.places.iter().sorted_by_key(|(_, place)| **place).map(|(text, _)| text.as_str())
    }
}

/// What `explorer.js` reads, and describes.
#[derive(Clone, Default)]
struct RollLookup {
    dice: usize,
    rolls: Map<String, Value>,
    roll_bytes: usize,
    chances: Pool,
    partitions: Pool,
    pieces: Pool,
}

impl RollLookup {
    fn new(analysis: &Analysis, engines: &[EngineComparison]) -> Self {
        let mut lookup = Self::default();
        for n in 1..=analysis.rules.dice() {
            let mut rows = analysis.space.level(n);
            if rows.end > MOST_ROLLS {
                break;
            }
            let mut larger = Self { dice: n, ..lookup.clone() };
            if !rows.all(|row| larger.add(analysis, engines, row) <= MOST_BYTES) {
                break;
            }
            lookup = larger;
        }
        lookup
    }

    /// Adds a roll that some of the dice can show, and returns the size of the table.
    fn add(&mut self, analysis: &Analysis, engines: &[EngineComparison], row: usize) -> usize {
        let roll = analysis.scored(row);
        if analysis.rules.can_show(&roll.dice) {
            let chance = roll.probability.to_f64();
            let words =
                format!("{}, or {} ({})", percent(chance), one_in(chance), roll.probability);
            let mut places = vec![self.chances.place(format!("{chance:e}|{words}"))];
            places.push(self.place(&roll.optimal));
            places.extend(engines.iter().map(|engine| self.place(&engine.partition(&roll.dice))));
            let (dice, places) = (roll.dice.to_string(), Value::from(places));
            self.roll_bytes += dice.len() + places.to_string().len();
            self.rolls.insert(dice, places);
        }
        self.roll_bytes + self.chances.bytes + self.partitions.bytes + self.pieces.bytes
    }

    fn place(&mut self, partition: &Partition) -> usize {
        let pieces = pieces(partition).map(|piece| self.pieces.place(piece.0)).join(" ");
        self.partitions.place(format!("{} {pieces}", partition.points()))
    }
}

pub(crate) fn explorer(analysis: &Analysis, engines: &[EngineComparison]) -> Markup {
    let (rules, lookup) = (&analysis.rules, RollLookup::new(analysis, engines));
    // It opens on a roll that an engine gets wrong, or else on the richest.
    let largest = || analysis.space.level(lookup.dice).filter(|row| analysis.odds.can_occur(*row));
    let telling = engines.iter().find_map(|engine| largest().find(|row| engine.gap(*row) != 0));
    let start = telling.or(largest().max_by_key(|row| analysis.scores.optimal(*row)));
    // The rule file's only text in here is the names of faces, which cannot end a script element.
    let table = json!({
        "dice": lookup.dice,
        "least": if rules.min_dice <= lookup.dice { rules.min_dice } else { 1 },
        "ordered": rules.is_ordered(),
        "start": start.map_or(Roll::EMPTY, |row| analysis.space.roll(row)).to_string(),
        "rolls": lookup.rolls,
        "chances": lookup.chances.texts().collect_vec(),
        "partitions": lookup.partitions.texts().collect_vec(),
    });
    let scorers =
        ["optimal"].into_iter().chain(engines.iter().map(|engine| engine.engine().name()));
    html! {
        p.without-script { "The explorer needs JavaScript. Every roll is in " (link(ROLLS)) "." }
        div.explorer hidden {
            p {
                "Pick faces or type them to make a roll, and pick a die to take it away. Past "
                (counted(lookup.dice, "die")) ", the oldest makes room."
                @if rules.is_ordered() { " Under these rules, the order of the dice matters." }
            }
            div.controls {
                div.faces role="group" aria-label="Faces" {
                    @for face in rules.hand.possible_faces() {
                        button type="button" value=(face) aria-label={ "Add a " (face) } {
                            (draw_die(&face))
                        }
                    }
                }
                input type="text" inputmode=[(rules.wilds == 0 && rules.hand.faces.are_digits()).then_some("numeric")] autocomplete="off" placeholder="Type a roll" aria-label="Type a roll";
                button.throw type="button" { "Throw" }
                button.clear type="button" { "Clear" }
            }
            div.roll.ordered[rules.is_ordered()] role="group" aria-label="The roll" {}
            div.answer aria-live="polite" {
                p.chance {}
                dl.scorings {
                    @for scorer in scorers {
                        div { dt { (scorer) " " em {} } dd { span.partition { b {} " " span {} } } }
                    }
                }
            }
            template { @for piece in lookup.pieces.texts() { (PreEscaped(piece)) } }
            script type="application/json" { (PreEscaped(table.to_string())) }
        }
        @if lookup.dice < rules.dice() {
            p.note {
                "To keep this page small, the explorer stops at " (counted(lookup.dice, "die"))
                ". Larger rolls are only in " (link(ROLLS)) "."
            }
        }
        script type="module" { (PreEscaped(include_str!("explorer.js"))) }
    }
}
