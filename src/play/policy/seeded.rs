//! Plays one turn of a policy with seeded dice.

use super::chooser::Policy;
use super::random::{Random, Sampler};
use crate::base::{Result, limits};
use crate::play::graph::{Node, Spot, Walk};
use crate::play::state::TurnEnd;

impl<Choose> Policy<Choose> {
    /// Plays from a throw to the end of the turn. Gives that end, its place, and the throws made.
    #[inline(always)]
    pub fn play<W: Walk>(
        &self,
        (walk, sampler): (&W, &Sampler),
        start: Spot,
        random: &mut Random,
    ) -> Result<(TurnEnd, usize, usize)>
    where
        Choose: Fn(W::Choice) -> Node<W::Choice>,
    {
        let mut spot = start;
        for throws in 1..=limits::SIMULATED_THROWS.most as usize {
            let mut node = walk.land(spot, |odds| sampler.draw(odds, random));
            loop {
                match node {
                    Node::Throw(next) => break spot = next,
                    Node::End(end, place) => return Ok((end, place, throws)),
                    Node::Choice(choice) => {
                        node = (self.choose)(choice);
                        if self.mistakes.are_made()
                            && random.happens(self.mistakes.rate(|| walk.options(choice).len()))
                        {
                            node = other_than(node, walk.options(choice), random);
                        }
                    }
                }
            }
        }
        Err(limits::SIMULATED_THROWS.passed().help("a strategy neither banks nor busts"))
    }
}

#[cold]
fn other_than<T: Copy + PartialEq>(meant: T, mut options: Vec<T>, random: &mut Random) -> T {
    options.retain(|option| *option != meant);
    options.get(random.below(options.len())).copied().unwrap_or(meant)
}
