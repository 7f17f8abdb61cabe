//! What a turn of re-rolls scores for a player whose every decision is given.

use super::scored::ScoredTurn;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::Set;

/// What a player does with a whole hand: each hold, or `None` to stop, with its chance.
pub(crate) type Holds = Vec<(Option<Set>, f64)>;

impl ScoredTurn {
    /// The mean score and the chance of a bust. `decide` gets the re-rolls made, and the hand with
    /// the chance of coming to it. It is not asked once no re-roll is left.
    pub fn follow(
        &self,
        mut decide: impl FnMut(usize, (Set, f64), &mut Holds),
        context: &Context,
    ) -> Result<(f64, f64)> {
        let (model, mut holds) = (&self.model, Holds::new());
        let (mut hands, mut mean, mut bust) = (model.first_throw.clone(), 0.0, 0.0);
        for rerolls in 0..=model.rules.times {
            let mut held = vec![0.0; model.sets.len];
            for (hand, chance) in hands {
                context.check()?;
                match rerolls < model.rules.times {
                    true => decide(rerolls, (hand, chance), &mut holds),
                    false => holds.push((None, 1.0)),
                }
                for (hold, share) in holds.drain(..) {
                    match (hold, self.score(rerolls, model.roll(hand))) {
                        (Some(hold), _) => held[model.row(hold).0 as usize] += chance * share,
                        (None, Some(score)) => mean += chance * share * score as f64,
                        (None, None) => bust += chance * share,
                    }
                }
            }
            hands = model.throw(held);
        }
        Ok((mean, bust))
    }
}
