//! What a comparison shows, in plain sentences.

use itertools::Itertools;

use super::{CompareResult, Contender};
use crate::analysis::Finding;
use crate::base::Context;
use crate::base::words::{
    busts, capitalized, counted, grouped, listed, percent, printable, rounded,
};
use crate::rules::Scope;

/// So many of the differing rolls follow the last finding.
pub(crate) const ROLLS_SHOWN: usize = 10;

impl CompareResult {
    /// A finding for each rule set, then the problems, and last the verdict.
    pub(super) fn describe(&self, context: &Context) -> Vec<Finding> {
        let verdict = match self.differing {
            0 => Finding::new(self.verdict() + "."),
            1..=ROLLS_SHOWN => Finding::new(self.verdict() + ":"),
            _ => Finding::new(self.verdict() + ".")
                .with_hint(context.spelling.all_rows("differences") + "; the first are:"),
        };
        let overviews =
            self.names.iter().zip(&self.rules).map(|(name, contender)| overview(name, contender));
        let problems = self.rules.iter().flat_map(problems);
        overviews.chain(problems).map(Finding::new).chain([verdict]).collect()
    }

    /// A sentence without its full stop.
    pub(crate) fn verdict(&self) -> String {
        let common = counted(self.compared, "roll");
        match grouped(self.differing) {
            _ if self.compared == 0 => "They have no rolls in common".into(),
            _ if self.differing == 0 => {
                format!("They give the same score on all {common} that they have in common")
            }
            count => {
                format!("They score {count} of the {common} that they have in common differently")
            }
        }
    }
}

fn problems(contender: &Contender) -> impl Iterator<Item = String> {
    let (label, solved) = (&contender.rules, &contender.solved);
    let unsolved = solved.problems.iter();
    let unsolved =
        unsolved.map(move |(what, cause)| format!("The {what} of {label} is not solved: {cause}."));
    let rules = &solved.analysis.rules;
    let one_throw = format!("{label} has no {}, so its turn is one throw.", rules.turn_section());
    let left_out = rules
        .left_out(Scope::RollAndTurn)
        .map(|sentence| format!("{} ({label}).", sentence.trim_end_matches('.')));
    (!rules.has_turn()).then_some(one_throw).into_iter().chain(left_out).chain(unsolved)
}

fn overview(name: &str, contender: &Contender) -> String {
    let rules = &contender.solved.analysis.rules;
    let turn = contender.turn_points.zip(contender.turn_bust).filter(|_| rules.has_turn());
    let lead = turn.map_or("a".into(), |(points, bust)| {
        let has_penalty = rules.turn.is_some_and(|turn| turn.penalty.is_some());
        let net = if has_penalty { ", net of penalties" } else { "" };
        format!("the best turn {}, and scores {} on average{net}. A", busts(bust), rounded(points))
    });
    let lead = match contender.card_points {
        Some(points) => {
            format!("the card scores {points:.4} with the best play. {}", capitalized(&lead))
        }
        None => lead,
    };
    let mut text = format!(
        "{name}: {lead} throw of {} scores {} on average and {}.",
        counted(contender.n, "die"),
        rounded(contender.mean),
        busts(contender.bust),
    );
    if let Some((points, bust)) = contender.opening_points.zip(contender.opening_bust) {
        text +=
            &format!(" Before opening, a turn {}, and scores {}.", busts(bust), rounded(points));
    }
    if let Some((first, turns)) = contender.solved_game() {
        let (first, turns) = (percent(first), rounded(turns));
        text += &format!(
            " Of two who play their best, the first wins {first} of games, and a game lasts \
             {turns} turns, both players' together."
        );
    }
    text
}

/// How some settings turn the first contender into the second, as a sentence with no full stop.
pub(super) fn describe_change(
    settings: &[(String, String)],
    contenders: &[Contender],
) -> Option<String> {
    let number =
        |place: usize, name: &str| contenders[place].solved.analysis.rules.file.whole(name);
    let change = |(name, value): &(String, String)| match [0, 1].map(|side| number(side, name)) {
        [Some(old), Some(new)] => (old != new).then(|| format!("{name} from {old} to {new}")),
        _ => Some(format!("{name} to {}", printable(value.trim()))),
    };
    // Of two settings of one name, the later stands.
    let standing = settings.iter().rev().unique_by(|(name, _)| name).collect_vec();
    let changes = listed(standing.into_iter().rev().filter_map(change));
    (!changes.is_empty()).then(|| format!("The change takes {changes}"))
}
