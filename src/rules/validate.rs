//! Checks a rule file as a whole.

use itertools::Itertools;

use super::counters::WrittenCounter;
use super::expand::expand;
use super::expression::{Expression, Node};
use super::live::{find_live, unread_counters};
use super::moves::Moves;
use super::section::{Key, at_least, fault, span_of};
use super::source::{Checked, Fault};
use super::trigger::WrittenTrigger;
use super::{
    BankIf, Changes, Combo, Counters, Deed, Fact, Moment, Move, Pick, RuleFile, Rules, Trigger,
};
use crate::base::limits::Limit;
use crate::base::words::counted;
use crate::base::{Result, limits};
use crate::dice::{Die, Faces, Hand};

impl RuleFile {
    /// The rules, with some changes, checked as a whole.
    pub fn rules(&self, changes: &Changes) -> Result<Rules> {
        self.changed(changes)?.validate()
    }

    pub(crate) fn validate(self) -> Result<Rules> {
        self.validate_for_wilds(0)
    }

    /// Provides for rolls with `wilds` wild faces, even if the hand has fewer.
    pub(crate) fn validate_for_wilds(self, wilds: usize) -> Result<Rules> {
        let source = self.source.clone();
        self.check(wilds).map_err(|fault| source.error(fault))
    }

    fn check(self, wilds: usize) -> Checked<Rules> {
        let hand = self.check_hand()?;
        let dice = hand.dice.len();
        let min_dice = size("min_dice", &self.settings.min_dice, 1, limits::DICE)?;
        if min_dice > dice {
            let key = if hand.bag.is_empty() { "dice" } else { "turn.draw" };
            let problem = format!("is above `{key}`, which is {dice}");
            return Err(fault("min_dice", &self.settings.min_dice, &problem));
        }
        let wilds = wilds.max(hand.wilds());
        self.check_ordered(wilds)?;
        let reroll = self.settings.check_reroll()?;
        let times = reroll.map(|section| section.times(&self)).transpose()?;
        let card = self.settings.check_card(&self.combos, &self.params)?;
        let (turn, game) = (self.settings.check_turn()?, self.settings.check_game()?);
        self.check_turn_is_there()?;
        let badges = self.settings.check_badges(&self.params)?;
        let lock = self.settings.check_lock(hand.faces)?;
        let bank_if = self.settings.game.0.as_ref().and_then(|game| game.value.bank_if.as_ref());
        let bank_if = bank_if.map(|formula| BankIf::new(&formula.value, &self));
        let bank_if = bank_if.transpose()?;
        let params = self.params.iter().map(|(_, value)| *value).collect_vec();
        let counters: Vec<_> =
            self.counters.iter().map(|counter| counter.check(&params)).try_collect()?;
        if let Some(counter) =
            self.counters.iter().find(|counter| self.has_card() && counter.starts.len() > 1)
        {
            return Err(Fault::new(
                "a start for each seat cannot go with `[card]`",
                &counter.name.span,
            ));
        }
        let trigger = |written| {
            self.check_place(written).and_then(|()| Trigger::new(written, &params, hand.faces))
        };
        let triggers = self.triggers.iter().map(trigger).try_collect()?;
        let live = find_live(&self, (&counters, triggers), (&params, hand.all().len()));
        let reroll = reroll.zip(times.as_ref());
        let reroll =
            reroll.map(|(turn, times)| turn.check(times, (&counters, &live.changing), &params));
        let (reroll, times_by_counters) = reroll.transpose()?.unzip();
        let (rerolls, start) =
            (reroll.map_or(0, |reroll| reroll.times), Counters::at_the_start(&counters, 0));
        let (moves, mut warnings) = expand(&self, &hand, (wilds, rerolls), start)?;
        limits::TRIGGERS.check(live.triggers.len()).map_err(Fault::at(&None))?;
        warnings.extend(live.warnings);
        warnings.extend(unread_counters(&self, times.as_ref()));
        let conditions = bank_if.iter().map(|bank_if| &bank_if.condition);
        warnings.extend(self.unused_params(conditions.chain(&times)));
        let most_points = self.check_total(&moves, dice)?;
        let warnings = warnings.iter().map(|warning| self.source.explain(warning)).collect();
        Ok(Rules {
            file: self,
            hand,
            min_dice,
            moves,
            most_points,
            wilds,
            turn,
            lock,
            reroll,
            times_by_counters: times_by_counters.flatten(),
            card,
            game,
            bank_if,
            params,
            badges,
            counters,
            changing: live.changing,
            triggers: live.triggers,
            without: Vec::new(),
            warnings,
        })
    }

    /// A warning for each, since setting it would change nothing and the user might not see why.
    fn unused_params<'a>(
        &'a self,
        of_settings: impl Iterator<Item = &'a Expression>,
    ) -> impl Iterator<Item = Fault> {
        let mut is_used = vec![false; self.params.len()];
        let expressions = (self.combos.iter().flat_map(Combo::expressions))
            .chain(self.counters.iter().flat_map(WrittenCounter::expressions))
            .chain(self.triggers.iter().flat_map(WrittenTrigger::expressions));
        for part in expressions.chain(of_settings).flat_map(Expression::parts) {
            if let Node::Param(param) = part.node {
                is_used[param] = true;
            }
        }
        let unused = self.params.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        unused.map(|((name, _), _)| Fault::new(format!("nothing uses the param `{name}`"), &None))
    }

    fn check_hand(&self) -> Checked<Hand> {
        let (size, faces) =
            (size("dice", &self.settings.dice, 1, limits::DICE)?, self.check_faces()?);
        let mut dice = Vec::with_capacity(size);
        for listed in &self.dice {
            if listed.count > size - dice.len() {
                let message = format!("more dice are listed than `dice`, which is {size}");
                return Err(Fault::new(message, &listed.name.span));
            }
            dice.extend(std::iter::repeat_n(listed.check(faces)?, listed.count));
        }
        dice.resize(size, Die::fair(faces));
        match at_least("turn.draw", self.settings.draw(), 1)? {
            Some(draw) if draw > size as i64 => Err(fault(
                "turn.draw",
                self.settings.draw(),
                &format!("is above `dice`, which is {size}"),
            )),
            Some(draw) => Ok(Hand::from_a_bag(faces, dice, draw as usize)),
            None => Ok(Hand { faces, dice, bag: Vec::new() }),
        }
    }

    fn check_faces(&self) -> Checked<Faces> {
        match (&self.faces, &self.settings.sides) {
            (Some(faces), Some(_)) => {
                Err(Fault::new("`faces` stands in place of `sides`; give only one", &faces.span))
            }
            (Some(faces), None) => Ok(faces.value),
            (None, sides) => size("sides", sides, 6, limits::SIDES).map(Faces::numbered),
        }
    }

    /// Effects and `held` mean something only in a turn of pressing one's luck.
    fn check_turn_is_there(&self) -> Checked<()> {
        for combo in self.combos.iter().filter(|_| self.settings.turn.0.is_none()) {
            if let Some(effect) = &combo.effect {
                return Err(Fault::new("an `effect` needs `[turn]`", &effect.span));
            }
            if let Some(held) =
                combo.expressions().flat_map(Expression::parts).find(|part| part.is_held())
            {
                let message = "`held` needs `[turn]`, as without it no dice ever leave the hand";
                return Err(Fault::new(message, &held.span));
            }
        }
        Ok(())
    }

    /// Refuses a trigger that needs a part of a game which these rules lack.
    fn check_place(&self, trigger: &WrittenTrigger) -> Checked<()> {
        let (moment, has_turn) = (&trigger.moment, self.settings.turn.0.is_some());
        let parts = trigger.expressions().flat_map(Expression::parts).collect_vec();
        let part = |is_wanted: fn(&Expression) -> bool| parts.iter().find(|part| is_wanted(part));
        let of_a_turn = part(|part| part.is_held() || matches!(part.node, Node::Fact(Fact::Left)));
        let of_dice = part(Expression::is_of_dice);
        let of_dice = trigger
            .patterns
            .first()
            .map(|pattern| &pattern.span)
            .or(of_dice.map(|part| &part.span));
        let moves_dice = trigger
            .deed
            .as_ref()
            .filter(|deed| matches!(deed.value, Deed::Add(_) | Deed::Release(_)));
        let wins = trigger.deed.as_ref().filter(|deed| matches!(deed.value, Deed::Win));
        let (message, span) = match moment.value {
            Moment::Bust | Moment::Keep | Moment::End if self.has_card() => {
                ("a card has only the moments `throw` and `bank`", &moment.span)
            }
            _ if self.has_card()
                && let Some(deed) = wins =>
            {
                ("a card is won by its final score, so no trigger can `win`", &deed.span)
            }
            Moment::Keep if !has_turn => {
                ("`keep` needs `[turn]`, as without it no dice are set aside", &moment.span)
            }
            Moment::End if self.settings.game.0.is_none() => {
                ("`end` needs `[game]`, as without it there are no scores", &moment.span)
            }
            _ if !has_turn && let Some(part) = of_a_turn => {
                ("this needs `[turn]`, as without it no dice ever leave the hand", &part.span)
            }
            Moment::Bank if has_turn && let Some(span) = of_dice => (
                "with `[turn]`, `bank` has no dice of its own; `held(face)` counts those set aside",
                span,
            ),
            _ if self.settings.draw().is_some()
                && let Some(deed) = moves_dice =>
            {
                (
                    "this cannot go with `turn.draw`, as it is not clear what becomes of the bag",
                    &deed.span,
                )
            }
            _ => return Ok(()),
        };
        Err(Fault::new(message, span))
    }

    fn check_ordered(&self, wilds: usize) -> Checked<()> {
        let Some(combo) = self.combos.iter().find(|combo| combo.ordered.value) else {
            return Ok(());
        };
        let message = match (self.settings.pick(), wilds) {
            (Pick::Many, _) => "an ordered combination needs `pick = \"one\"`",
            _ if self.settings.turn.0.is_some() => "an ordered combination cannot go with `[turn]`",
            (_, 1..) => "rules with an ordered combination cannot have wild faces",
            _ => return Ok(()),
        };
        Err(Fault::new(message, &combo.ordered.span))
    }

    /// The most that a partition pays. Refusing an overflow here spares every later sum a check.
    pub(super) fn check_total(&self, moves: &Moves, dice: usize) -> Checked<i64> {
        if self.settings.pick() == Pick::One {
            return Ok(moves.all().map(|fit| fit.points).max().unwrap_or(0));
        }
        let mut richest: Vec<Option<&Move>> = vec![None; dice + 1];
        for fit in moves.all() {
            let best = &mut richest[fit.dice.len()];
            *best = Some(best.filter(|best| best.points >= fit.points).unwrap_or(fit));
        }
        let mut most = vec![0_i64; dice + 1];
        for n in 1..=dice {
            most[n] = most[n - 1];
            for fit in richest[..=n].iter().flatten() {
                let total = most[n - fit.dice.len()].checked_add(fit.points).ok_or_else(|| {
                    let message = format!(
                        "overflow: {} scores {}, and with more combinations {} can pass 64 bits",
                        fit.dice,
                        fit.points,
                        counted(n, "die"),
                    );
                    Fault::new(message, &self.combos[fit.combo].score.span)
                })?;
                most[n] = most[n].max(total);
            }
        }
        Ok(most[dice])
    }
}

fn size(name: &str, key: &Key<i64>, default: usize, limit: Limit) -> Checked<usize> {
    let Some(size) = at_least(name, key, 1)? else { return Ok(default) };
    limit.check(size).map_err(Fault::at(&span_of(key)))?;
    Ok(size as usize)
}
