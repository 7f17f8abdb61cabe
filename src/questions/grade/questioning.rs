//! Asks a bot about situations, and about some of them twice, as an exact grade needs fixed answers.

use itertools::Itertools;

use crate::base::{Context, Error, ErrorKind, Result, message, option_with};
use crate::play::matches::{Arena, Ask, Board, Player, Situation};
use crate::play::policy::Random;
use crate::play::state::Menu;

/// So many of the first situations are asked twice, and then one in so many.
const FIRST_REPEATED: usize = 500;
const LATER_REPEATED: usize = 50;

pub(super) struct Questioning<'a, 'b> {
    player: &'a mut Player<'b>,
    /// How many situations, each counted once.
    pub asked: usize,
}

impl<'a, 'b> Questioning<'a, 'b> {
    pub fn new(player: &'a mut Player<'b>) -> Self {
        Self { player, asked: 0 }
    }

    pub fn ask(
        &mut self,
        arena: &Arena,
        decisions: &[(&Board, &Menu)],
        context: &Context,
    ) -> Result<Vec<usize>> {
        let is_repeated = |place: &usize| {
            self.asked + place < FIRST_REPEATED
                || (self.asked + place).is_multiple_of(LATER_REPEATED)
        };
        let repeated = (0..decisions.len()).filter(is_repeated).collect_vec();
        let ask = |(place, number): (usize, u64)| {
            let (board, menu) = decisions[place];
            Ask { board, menu, luck: Random::of_game(self.asked as u64, number) }
        };
        let asks =
            (0..decisions.len()).chain(repeated.iter().copied()).zip(0..).map(ask).collect_vec();
        let mut answers = self.player.choose(arena, &asks, context)?;
        let again = answers.split_off(decisions.len());
        if let Some((place, other)) =
            repeated.into_iter().zip(again).find(|(place, other)| answers[*place] != *other)
        {
            let situation =
                Situation::of(arena, decisions[place].0, Some(decisions[place].1)).quoted();
            let problem = format!(
                "the bot answers at random: it chose action {} and then {other} in\n  {situation}",
                answers[place]
            );
            return Err(Error::new(ErrorKind::Bot, problem).help(message![
                "an exact grade needs one answer to each situation; grade a sample with ",
                option_with("games", 10_000)
            ]));
        }
        self.asked += decisions.len();
        Ok(answers)
    }
}
