//! Advice from a game that is solved already.

use super::situation::Situation;
use super::{AdviseOptions, AdviseResult, Measure};
use crate::base::{Context, Error, Result, message, option, question};
use crate::play::matches::SolvedGame;
use crate::play::solve::Objective;

impl SolvedGame {
    /// What its values are.
    pub fn measure(&self) -> Measure {
        Measure::of(self.values().0)
    }

    /// As [`advise`](crate::advise), for any situation and with no second solve. In a race the options
    /// must give the `scores`.
    pub fn advise(
        &self,
        dice: &str,
        options: &AdviseOptions,
        context: &Context,
    ) -> Result<AdviseResult> {
        let (situation, arena, (objective, values)) =
            (self.situation(dice, options)?, self.arena(), self.values());
        let (state, effect) = situation.state(arena.graph(), context)?;
        situation.advice((&state, effect), arena.menus(), (objective, values, None), context)
    }

    /// The `value` of that advice alone, which is quicker. With no dice, no `left` and no `offer`, the
    /// whole hand is about to be thrown.
    ///
    /// ```
    /// use hotdice::{AdviseOptions, Context, Rules, SolvedGame};
    ///
    /// let solved = SolvedGame::new(&Rules::preset("pig")?, &Context::default())?;
    /// assert!(solved.value_at("", &AdviseOptions::default().scores([90, 50]))? > 0.9);
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn value_at(&self, dice: &str, options: &AdviseOptions) -> Result<f64> {
        if dice.trim().is_empty() && options.left.or(options.offer).is_none() {
            let whole = if self.rules().has_a_bag() { 0 } else { self.rules().dice() };
            return self.value_at("", &options.clone().left(whole));
        }
        let situation = self.situation(dice, options)?;
        self.values().1.value(&situation.state(self.arena().graph(), &Context::default())?.0)
    }

    fn situation<'a>(&'a self, dice: &str, options: &'a AdviseOptions) -> Result<Situation<'a>> {
        let situation = Situation::new(self.rules(), dice, options)?;
        let needs_its_own = |name| {
            message![
                option(name),
                " needs a solve of its own, so ask ",
                question("advise"),
                " itself"
            ]
        };
        Err(Error::input(match (situation.objective(), self.values().0) {
            (asked, solved) if asked == solved => return Ok(situation),
            (Objective::Target(_), _) => {
                message!["a solved game knows nothing of a ", option("target")]
            }
            (Objective::FinalTarget(_), _) => needs_its_own("final_score"),
            (Objective::Fit, _) => needs_its_own("of_box"),
            (Objective::BestReply, Objective::FinalScore) => needs_its_own("their_cards"),
            (Objective::BestReply, Objective::Win) => {
                message![
                    "a race is solved for two, so ask ",
                    question("advise"),
                    " itself about more ",
                    option("scores")
                ]
            }
            (_, Objective::Win) => message!["a race is solved, so give the ", option("scores")],
            _ => message!["only a turn is solved, so give no ", option("scores")],
        }))
    }
}
