//! Actions as people type and log them, and why one is not legal.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::game::Match;
use crate::base::words::{grouped, listed, shortened, unknown};
use crate::base::{Error, Result};
use crate::dice::Roll;
use crate::play::state::{Action, Freedom, LegalAction};
use crate::rules::Rules;

/// The most actions that a refusal lists.
const MOST_LISTED: usize = 8;

const WORDS: [(&str, Action); 12] = [
    ("bank", Action::Bank),
    ("b", Action::Bank),
    ("stop", Action::Bank),
    ("throw", Action::Throw),
    ("t", Action::Throw),
    ("roll", Action::Throw),
    ("r", Action::Throw),
    ("reroll", Action::Reroll),
    ("re-roll", Action::Reroll),
    ("score", Action::Score),
    ("bust", Action::Bust),
    ("win", Action::Win),
];

/// What is known of an action. It is also how a saved match holds one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wanted {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub of_box: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picked: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<bool>,
    /// Its place among the actions that all of this fits, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
}

impl Wanted {
    /// All that it takes to find a legal action again.
    pub(super) fn exactly(action: usize, all: &[LegalAction], rules: &Rules) -> Result<Self> {
        let legal = &all[action];
        let wanted = Self {
            keep: Some(legal.keep.to_string()),
            action: Some(legal.action),
            of_box: legal.of_box.clone(),
            hand: legal.hand.clone(),
            triggers: legal.triggers.clone(),
            picked: legal.picked.map(|dice| dice.to_string()),
            offer: legal.offer,
            nth: None,
        };
        let alike = wanted.among(all, rules)?;
        let nth = alike.iter().position(|other| other.index == action).filter(|_| alike.len() > 1);
        Ok(Self { nth, ..wanted })
    }

    /// Reads words such as `use fortune on 2 3`, `1 5 bank`, `hold 6 6` or `full house`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        let (mut wanted, mut text) = (Self::default(), text.trim());
        while let Some(rest) = after_word(text, "use") {
            let names = || {
                rules
                    .triggers
                    .iter()
                    .filter(|trigger| trigger.is_optional())
                    .map(|trigger| trigger.name())
            };
            let rest = rest.trim_start_matches('"');
            let named = names().filter_map(|name| Some((name, after_word(rest, name)?)));
            let Some((name, rest)) = named.max_by_key(|(name, _)| name.len()) else {
                let typed = rest.split([',', '"']).next().unwrap_or(rest);
                return Err(Error::input(unknown("optional trigger", typed, names().dedup())));
            };
            wanted.triggers.push(name.into());
            text = rest;
        }
        if let Some(rest) = after_word(text, if wanted.triggers.is_empty() { "pick" } else { "on" })
        {
            let is_a_die = |word: &&str| rules.roll(word.trim_end_matches(',')).is_ok();
            let words = rest.split_inclusive(' ').take_while(is_a_die);
            let end = words.take_while_inclusive(|word| !word.contains(", ")).map(str::len).sum();
            wanted.picked = Some(rest[..end].trim_end_matches([',', ' ']).into());
            text = rest[end..].trim();
        }
        let offers =
            [("take the offer", true), ("take", true), ("start afresh", false), ("afresh", false)];
        if let Some((_, takes)) = offers.iter().find(|(words, _)| text.eq_ignore_ascii_case(words))
        {
            return Ok(Self { offer: Some(*takes), ..wanted });
        }
        if rules.card.is_some() {
            let named = after_word(text, "fill").map(|name| name.trim_matches('"'));
            // A box may be called "1s", but dice alone are a hold.
            let is_a_box =
                |name: &&str| rules.roll(name).is_err() && rules.find_combo(name).is_ok();
            if let Some(name) = named.or(Some(text).filter(is_a_box)) {
                return Ok(Self { of_box: Some(name.into()), ..wanted });
            }
        }
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let (mut dice, mut names_a_keep) = (Vec::new(), false);
        for word in words {
            let is = |other: &str| word.eq_ignore_ascii_case(other) && rules.roll(word).is_err();
            match WORDS.iter().find(|(other, _)| is(other)) {
                Some((_, action)) if wanted.action.replace(*action).is_some() => {
                    return Err(Error::input("that names two things to do"));
                }
                // "reroll 2 3" could name the dice to hold as well as those to throw.
                Some((_, Action::Throw | Action::Reroll)) if dice.is_empty() && !names_a_keep => {
                    if text.split_whitespace().nth(1).is_some() {
                        return Err(Error::input(
                            "name the dice that stay first, as in `keep 1 5, throw`",
                        ));
                    }
                }
                Some(_) => {}
                None if ["keep", "hold", "nothing", "none"].into_iter().any(is) => {
                    names_a_keep = true
                }
                None if is("and") => {}
                None => dice.push(word),
            }
        }
        let holds_nothing = rules.reroll.is_some() && wanted.action.is_some_and(goes_on);
        if names_a_keep || holds_nothing || !dice.is_empty() {
            wanted.keep = Some(dice.join(" "));
        }
        Ok(wanted)
    }

    /// The actions that it fits.
    fn among<'a>(&self, all: &'a [LegalAction], rules: &Rules) -> Result<Vec<&'a LegalAction>> {
        let dice = |text: &Option<String>| {
            text.as_ref().map(|text| rules.roll(text).map(Roll::sorted)).transpose()
        };
        let (keep, picked) = (dice(&self.keep)?, dice(&self.picked)?);
        let of_box = self.of_box.as_ref().map(|name| rules.find_combo(name)).transpose()?;
        let is_same = |wanted: Option<Roll>, dice: Roll| {
            wanted.is_none_or(|wanted| wanted.faces() == dice.sorted().faces())
        };
        let fits = |legal: &&LegalAction| {
            is_same(keep, legal.keep)
                && is_same(picked, legal.picked.unwrap_or(Roll::EMPTY))
                && self.action.is_none_or(|action| is_like(action, legal.action))
                && of_box
                    .is_none_or(|of_box| legal.of_box.as_deref() == Some(rules.combo_name(of_box)))
                && (self.hand.is_none() || self.hand == legal.hand)
                && (self.offer.is_none() || self.offer == legal.offer)
                && self.triggers == legal.triggers
        };
        let mut fitting = all.iter().filter(fits).collect_vec();
        // Where the dice have an order, that in which they are named tells keeps apart.
        let typed = self.keep.as_ref().map(|text| rules.roll(text)).transpose()?;
        let is_as_typed =
            |legal: &&LegalAction| typed.is_some_and(|typed| typed.faces() == legal.keep.faces());
        if rules.is_ordered() && fitting.iter().any(is_as_typed) {
            fitting.retain(is_as_typed);
        }
        Ok(fitting)
    }
}

fn goes_on(action: Action) -> bool {
    matches!(action, Action::Throw | Action::Reroll)
}

/// People say "throw" for a re-roll, and "bank" or "stop" for any end that they choose.
fn is_like(wanted: Action, legal: Action) -> bool {
    let ends = |action| matches!(action, Action::Bank | Action::Score | Action::Win);
    wanted == legal || (goes_on(wanted) && goes_on(legal)) || (ends(wanted) && ends(legal))
}

/// The rest of a text that starts with some whole words, in any letter case.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let is_whole = !rest.starts_with(char::is_alphanumeric);
    (start.eq_ignore_ascii_case(word) && is_whole).then(|| rest.trim_start_matches([' ', ',', '"']))
}

impl Match {
    /// The index of an action that is typed as it displays, or more briefly: `keep 1 5, bank`,
    /// `1 5 throw`, `hold 6 6`, `full house` or `use fortune on 2 3`.
    ///
    /// One that is not legal is refused with the reason, and so are words that fit several.
    pub fn find(&self, action: &str) -> Result<usize> {
        self.choices()?;
        self.find_wanted(&Wanted::parse(action, self.rules())?)
    }

    pub(crate) fn find_wanted(&self, wanted: &Wanted) -> Result<usize> {
        self.choices()?;
        let all = self.actions();
        let fitting = wanted.among(&all, self.rules())?;
        match (&fitting[..], wanted.nth.and_then(|nth| fitting.get(nth))) {
            ([only], _) | (_, Some(only)) => Ok(only.index),
            ([], _) => Err(self.refusal(wanted, &all)?),
            (several, _) => {
                let count = several.len();
                Err(Error::input(format!("that fits {count} actions")).help(choose_from(several)))
            }
        }
    }

    fn refusal(&self, wanted: &Wanted, all: &[LegalAction]) -> Result<Error> {
        let (rules, situation) = (self.rules(), self.situation());
        let with_the_keep = Wanted { action: None, ..wanted.clone() }.among(all, rules)?;
        let keep =
            wanted.keep.as_ref().map(|keep| rules.roll(keep).map(Roll::sorted)).transpose()?;
        let (roll, goes_on) = (situation.roll, wanted.action.is_some_and(goes_on));
        let has_triggers = |legal: &&LegalAction| legal.triggers == wanted.triggers;
        let reason = match (keep, &wanted.of_box, with_the_keep.first()) {
            _ if !all.iter().any(|legal| has_triggers(&legal)) => {
                format!(
                    "{} cannot be used here",
                    listed(wanted.triggers.iter().map(|name| format!("\"{name}\"")))
                )
            }
            _ if wanted.offer.is_some() && all[0].offer.is_none() => "nothing is offered".into(),
            (_, Some(name), None) => {
                let name = rules.combo_name(rules.find_combo(name)?);
                match situation.cards.get(situation.mover) {
                    None => "these rules have no card".into(),
                    Some(card) if card.contains_key(name) => {
                        format!("the box \"{name}\" is filled")
                    }
                    Some(_) if keep.is_some() && keep != Some(roll.sorted()) => {
                        format!("a box takes the whole roll, {roll}")
                    }
                    Some(_) => format!("this roll is a joker, and may not go into \"{name}\""),
                }
            }
            (Some(keep), ..)
                if wanted.triggers.is_empty() && roll.sorted().without(&keep).is_none() =>
            {
                format!("the roll {roll} does not have {keep}")
            }
            _ if situation.rerolls_left == Some(0) && (goes_on || keep.is_some()) => {
                "no re-roll is left".into()
            }
            (Some(keep), _, None) if rules.turn.is_some() && keep.is_empty() => {
                "some dice that score must be kept".into()
            }
            (Some(keep), _, None) if rules.turn.is_some() => {
                format!("{keep} is no legal keep of {roll}")
            }
            (Some(_), _, None) if situation.held.is_some() || rules.reroll.is_some() => {
                "the rules do not allow that hold".into()
            }
            (.., Some(legal)) if rules.turn.is_some() => self.why_not(legal, goes_on)?,
            _ => "that is not legal here".into(),
        };
        let near = if with_the_keep.is_empty() { all.iter().collect() } else { with_the_keep };
        Ok(Error::input(reason).help(choose_from(&near)))
    }

    /// Why a keep may not be followed by a throw, or by a bank.
    fn why_not(&self, legal: &LegalAction, goes_on: bool) -> Result<String> {
        let (rulebook, standings) = (self.arena.rulebook(), &self.board.standings);
        let freedom = self.choices()?.way(legal.index).gate.map(|gate| gate.freedom);
        let least = rulebook.banks.aim(standings.of_the_mover(), None).least;
        let (total, least) = (legal.total, rulebook.step().points(least));
        Ok(match freedom {
            _ if legal.overshoots => format!("a total of {} passes the goal", grouped(total)),
            _ if goes_on => "the turn must end after that keep".into(),
            Some(Freedom::MustThrow) => "the dice must be thrown again after that keep".into(),
            _ if total < least => {
                format!("{} may not be banked, as it takes {}", grouped(total), grouped(least))
            }
            _ => format!("{} may not be banked from this score", grouped(total)),
        })
    }
}

fn choose_from(actions: &[&LegalAction]) -> String {
    let spell = |legal: &&LegalAction| match &legal.hand_names {
        Some(names) if goes_on(legal.action) => format!("`{legal}` ({})", shortened(names, 60)),
        _ => format!("`{legal}`"),
    };
    let more = if actions.len() > MOST_LISTED { " and more" } else { "" };
    format!("choose from {}{more}", actions.iter().take(MOST_LISTED).map(spell).join(", "))
}
