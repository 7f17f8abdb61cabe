//! The steps that the rules take by themselves: each moment's triggers, and what follows them.

use itertools::Itertools;

use super::decision::{Decision, Freedom};
use super::hands::TableDie;
use super::machine::State;
use super::rulebook::TurnRulebook;
use super::steps::Steps;
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::{Result, limits};
use crate::dice::{Face, Roll};
use crate::rules::{Deed, Effect, Fact, Moment, Scene, Trigger};

impl<'a> State<'a> {
    /// The trigger that is being asked or used.
    pub fn trigger(&self) -> &'a Trigger {
        &self.rulebook.rules.triggers[self.turn.trigger]
    }

    fn next_trigger(&self, moment: Moment) -> Option<usize> {
        let triggers = &self.rulebook.rules.triggers;
        (self.turn.trigger..triggers.len()).find(|place| triggers[*place].moment == moment)
    }

    /// Whether the next step is one that the rules take by themselves.
    pub fn is_unsettled(&self) -> bool {
        matches!(self.turn.phase, Phase::Afresh | Phase::Losing | Phase::Moment(_) | Phase::Firing)
    }

    /// Whether that step depends on the total. Any other step at most adds to it.
    pub fn reads_total(&self) -> bool {
        match self.turn.phase {
            Phase::Afresh | Phase::Losing => true,
            Phase::Firing => self.trigger().touches_total,
            Phase::Moment(moment) => {
                self.next_trigger(moment).map_or(moment == Moment::Bank, |next| {
                    self.rulebook.rules.triggers[next].condition_reads_total
                })
            }
            _ => false,
        }
    }

    pub(super) fn settled(mut self) -> Result<Self> {
        while self.is_unsettled() {
            self.step()?;
        }
        Ok(self)
    }

    /// Takes one step, if the state [is unsettled](Self::is_unsettled).
    pub fn step(&mut self) -> Result<()> {
        match self.turn.phase {
            Phase::Afresh => self.turn = self.rulebook.fresh_turn(self.turn.counters),
            Phase::Losing => {
                self.turn.total = self.turn.total.max(Steps::ZERO);
                self.begin(Moment::Keep);
            }
            Phase::Moment(moment) => {
                let Some(next) = self.next_trigger(moment) else { return self.close(moment) };
                self.turn.trigger = next;
                match self.rulebook.rules.fit(self.trigger(), &self.scene())? {
                    None => self.pass_over(),
                    Some(_) if self.trigger().is_optional() => self.turn.phase = Phase::Asked,
                    Some(_) => self.turn.phase = Phase::Firing,
                }
            }
            Phase::Firing => self.fire()?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn begin(&mut self, moment: Moment) {
        (self.turn.phase, self.turn.trigger) = (Phase::Moment(moment), 0);
    }

    /// The moment goes on with its later triggers.
    pub(super) fn go_on(&mut self) {
        self.turn.phase = Phase::Moment(self.trigger().moment);
        self.turn.trigger += 1;
    }

    /// The same after a trigger that is not used, and so is not asked again.
    pub(super) fn pass_over(&mut self) {
        let copies = self.trigger().copies_after;
        self.go_on();
        self.turn.trigger += copies;
    }

    fn scene(&self) -> Scene {
        let (turn, trigger, faces) = (&self.turn, self.trigger(), self.rulebook.rules.hand.faces);
        let keep = turn.last_keep.as_deref();
        let shown = || Roll::of(faces, turn.dice.iter().filter_map(|die| die.face)).sorted();
        let mut scene = Scene {
            dice: trigger.reads_dice.then(|| keep.map_or_else(shown, |keep| keep.dice)),
            held: Some(turn.held(faces)),
            thrown: keep.map_or(turn.dice.len(), |keep| keep.thrown),
            rerolls: turn.rerolls,
            counters: turn.counters,
            ..Scene::default()
        };
        scene.facts[Fact::Total] = self.rulebook.step().points(turn.total);
        scene.facts[Fact::Points] = keep.map_or(0, |keep| keep.points);
        scene.facts[Fact::Left] = turn.dice.len() as i64;
        scene
    }

    fn fire(&mut self) -> Result<()> {
        let (rulebook, trigger, mut scene) = (self.rulebook, self.trigger(), self.scene());
        let found = rulebook.rules.fit(trigger, &scene)?.unwrap_or_default();
        rulebook
            .rules
            .assign((trigger, &found), &mut scene, |_, _| [rulebook.least_total, i64::MAX])?;
        self.turn.counters = scene.counters;
        self.turn.total = rulebook.step().steps(scene.facts[Fact::Total]);
        self.fired.push(self.turn.trigger);
        match (trigger.deed, trigger.moment) {
            (None, _) => self.go_on(),
            (Some(Deed::Win), _) if rulebook.race().has_goal() => self.finish(TurnEnd::Win),
            (Some(Deed::Win), _) => self.turn.trigger = usize::MAX,
            (Some(Deed::Throw), Moment::Keep) => self.offer_a_bank(Some(Freedom::MustThrow)),
            (Some(Deed::Throw), _) => self.throw_again(),
            (Some(Deed::Bank), _) => self.offer_a_bank(Some(Freedom::MustStop)),
            (Some(Deed::Bust), Moment::Throw) => self.begin(Moment::Bust),
            (Some(Deed::Bust), _) => self.finish(TurnEnd::Bust),
            (Some(Deed::Add(count)), _) => {
                limits::DICE.check(self.turn.dice.len() + self.turn.aside.len() + count)?;
                self.turn.dice.extend(vec![TableDie::more_of(rulebook.hands.fair); count]);
                (self.turn.phase, self.turn.trigger) = (Phase::Throw, self.turn.trigger + 1);
            }
            (Some(_), _) if self.picks()?.is_empty() => self.go_on(),
            (Some(_), _) => self.turn.phase = Phase::Picking,
        }
        // With no game to win, that does no more than end the moment's triggers.
        if self.turn.phase == Phase::Firing {
            self.turn.phase = Phase::Moment(trigger.moment);
        }
        Ok(())
    }

    /// The dice that the trigger lets the player pick, by their indices on the table or aside.
    pub(super) fn picks(&self) -> Result<Vec<Decision>> {
        let picks = match self.trigger().deed {
            Some(Deed::Reroll(most)) => self.turn.pick_ups(most, &[]),
            Some(Deed::Change(_) | Deed::ChangeBy(())) => {
                let can_turn = |picked: Vec<usize>| Ok(self.new_face(picked[0])?.map(|_| picked));
                self.turn
                    .pick_ups(1, &[])
                    .into_iter()
                    .map(can_turn)
                    .flatten_ok()
                    .collect::<Result<_>>()?
            }
            Some(Deed::Release(face)) => {
                let aside =
                    self.turn.aside.iter().enumerate().filter(|(_, die)| die.face == Some(face));
                aside.dedup_by(|a, b| a.1 == b.1).map(|(index, _)| vec![index]).collect()
            }
            _ => Vec::new(),
        };
        Ok(picks.into_iter().map(Decision::Pick).collect())
    }

    fn new_face(&self, index: usize) -> Result<Option<Face>> {
        let turned = |old| self.rulebook.rules.new_face(self.trigger(), self.turn.counters, old);
        self.turn.dice[index].face.map_or(Ok(None), turned)
    }

    pub(super) fn pick(&mut self, picked: &[usize]) -> Result<()> {
        let (deed, mut new_face) = (self.trigger().deed, None);
        if let Some(Deed::Change(_) | Deed::ChangeBy(())) = deed {
            new_face = self.new_face(picked[0])?;
        }
        self.go_on();
        for index in picked.iter().copied() {
            match deed {
                _ if new_face.is_some() => self.turn.dice[index].face = new_face,
                Some(Deed::Release(_)) => {
                    let die = self.turn.aside.remove(index);
                    self.turn.dice.push(TableDie::more_of(die.kind));
                    self.turn.sort_dice(&self.rulebook.hands);
                }
                _ => (self.turn.dice[index].face, self.turn.phase) = (None, Phase::Throw),
            }
        }
        Ok(())
    }

    fn throw_again(&mut self) {
        self.turn.dice.iter_mut().filter(|die| !die.stays).for_each(|die| die.face = None);
        (self.turn.phase, self.turn.trigger, self.turn.wipes) = (Phase::Throw, 0, false);
    }

    /// What follows a moment that none of its triggers has cut short.
    fn close(&mut self, moment: Moment) -> Result<()> {
        match moment {
            Moment::Throw => return self.judge_the_throw(),
            // The player is left with no dice, and so must cross out a box.
            Moment::Bust if self.rulebook.boxes.is_some() => {
                self.turn = TurnState::cleared(Phase::Stopped, self.turn.counters);
            }
            Moment::Bust => {
                self.finish(if self.turn.wipes { TurnEnd::Wipe } else { TurnEnd::Bust })
            }
            Moment::Keep => self.offer_a_bank(None),
            Moment::Bank | Moment::End => self.finish(TurnEnd::Bank(self.turn.total)),
        }
        Ok(())
    }

    /// Where there is no game to win, a winning throw is like any other.
    fn judge_the_throw(&mut self) -> Result<()> {
        (self.turn.phase, self.turn.trigger) = (Phase::Landed, 0);
        if let TurnRulebook::OneThrow = self.rulebook.turn
            && self.rulebook.last_roll(&self.turn)?.is_none()
        {
            self.begin(Moment::Bust);
        }
        match self.rulebook.listing(&self.turn)? {
            Some(listing)
                if listing.effect == Some(Effect::Win) && self.rulebook.race().has_goal() =>
            {
                self.finish(TurnEnd::Win);
            }
            Some(listing) if listing.keeps.is_empty() => {
                self.turn.wipes = listing.effect == Some(Effect::Wipe);
                self.begin(Moment::Bust);
            }
            _ => {}
        }
        Ok(())
    }

    /// The player banks or throws on. `demand` is what a trigger asks for.
    fn offer_a_bank(&mut self, demand: Option<Freedom>) {
        let calls = self.turn.last_keep.take().is_some_and(|keep| keep.calls_for_a_throw);
        self.turn.dice.iter_mut().for_each(|die| die.face = None);
        let freedom = self.rulebook.freedom(&self.turn, calls, demand);
        (self.turn.phase, self.turn.trigger, self.turn.wipes) = (Phase::Kept(freedom), 0, false);
    }
}
