//! Plays turns of re-rolls with real dice.

use super::random::Random;
use super::sampler::DieSampler;
use crate::play::game::{Racer, RerollRace};
use crate::play::model::RerollModel;
use crate::play::reroll::TurnPass;
use crate::play::strategy::Mistakes;

/// A die of each of a model's kinds.
pub(super) struct HandSampler(Vec<DieSampler>);

/// What a race in turns of re-rolls is played with.
pub(super) struct RerollTurns<'a> {
    pub racer: Racer,
    pub dice: HandSampler,
    /// If anyone plays optimally.
    pub solved: Option<&'a RerollRace>,
}

impl HandSampler {
    pub fn new(model: &RerollModel) -> Self {
        Self(model.sets.kinds.iter().map(|kind| DieSampler::new(&kind.die)).collect())
    }

    /// Plays one lane of a solved pass. Gives the re-rolls made, and the last roll.
    #[inline]
    pub fn play(
        &self,
        pass: &TurnPass,
        lane: usize,
        mistakes: Mistakes,
        random: &mut Random,
    ) -> (usize, usize) {
        let (model, mut set, mut rerolls) = (&*pass.model, RerollModel::EMPTY, 0);
        loop {
            while let Some(kind) = model.sets.next_kind(set) {
                set = model.sets.kinds[kind].with_face(set, self.0[kind].draw_place(random));
            }
            let holds = || model.holds_within(set).filter(|_| rerolls < model.rules.times);
            let options = || holds().map(Some).chain([None]);
            let Some(held) = random.with_mistakes(mistakes, pass.hold(lane, rerolls, set), options)
            else {
                return (rerolls, model.roll(set));
            };
            (set, rerolls) = (model.row(held).0, rerolls + 1);
        }
    }
}
