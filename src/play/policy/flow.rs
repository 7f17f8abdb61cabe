//! The exact figures of a policy: chances flow forward through a turn, until what is left is negligible.

use std::collections::VecDeque;

use super::chooser::Policy;
use crate::base::{Context, Result, limits};
use crate::play::graph::{Node, Spot, Walk};

/// A chance too small to move any figure that is reported.
pub(crate) const NEGLIGIBLE: f64 = 1e-22;

/// A turn that has been followed up to some level.
#[derive(Clone)]
pub(crate) struct Flow {
    level: i64,
    /// The chance of a throw from each place, at that level and those above. A level that nothing
    /// has come to is empty.
    ahead: VecDeque<Vec<f64>>,
    places: usize,
    negligible: f64,
}

impl Flow {
    /// The start of a turn. Throws of no more than a `negligible` chance will be passed over.
    pub fn new(walk: &impl Walk, negligible: f64) -> Self {
        let mut flow = Self { level: 0, ahead: VecDeque::new(), places: walk.places(), negligible };
        flow.add(Spot::START, 1.0);
        flow
    }

    pub fn is_over(&self) -> bool {
        self.ahead.is_empty()
    }

    #[inline(always)]
    pub fn add(&mut self, spot: Spot, chance: f64) {
        let above = (spot.level - self.level) as usize;
        if self.ahead.len() <= above {
            self.ahead.resize(above + 1, Vec::new());
        }
        let row = &mut self.ahead[above];
        if row.is_empty() {
            row.resize(self.places, 0.0);
        }
        row[spot.place] += chance;
    }
}

impl<Choose> Policy<Choose> {
    /// Follows a turn up to just below a level. `hear` gets each throw in order, once, with its whole
    /// chance. It gets each end as often as some throw leads there.
    pub fn follow<W: Walk>(
        &self,
        walk: &W,
        (flow, until): (&mut Flow, i64),
        mut hear: impl FnMut(Node<W::Choice>, f64),
        context: &Context,
    ) -> Result<()>
    where
        Choose: Fn(W::Choice) -> Node<W::Choice>,
    {
        /// An outcome of a throw has about so many keeps to weigh.
        const KEEPS: u64 = 3;
        let mut work = 0;
        while flow.level < until && !flow.is_over() {
            for place in 0..flow.ahead[0].len() {
                let (spot, chance) = (Spot { level: flow.level, place }, flow.ahead[0][place]);
                if chance <= flow.negligible {
                    continue;
                }
                context.check()?;
                hear(Node::Throw(spot), chance);
                self.throw(walk, spot, |node, share| {
                    work += KEEPS;
                    match node {
                        Node::Throw(next) => flow.add(next, chance * share),
                        end => hear(end, chance * share),
                    }
                });
            }
            if work > limits::TURN_WORK.most {
                return Err(limits::TURN_WORK
                    .passed()
                    .help("a strategy hardly ever banks or busts"));
            }
            flow.ahead.pop_front();
            flow.level += 1;
        }
        Ok(())
    }

    /// Gives `arrive` the next throws and the ends that one throw leads to, each with its chance.
    #[inline(always)]
    pub fn throw<W: Walk>(&self, walk: &W, spot: Spot, mut arrive: impl FnMut(Node<W::Choice>, f64))
    where
        Choose: Fn(W::Choice) -> Node<W::Choice>,
    {
        for (index, chance) in walk.chances(walk.odds_at(spot)).enumerate() {
            if chance <= 0.0 {
                continue;
            }
            let mut node = walk.outcome(spot, index);
            if self.mistakes.are_made() {
                self.spread(walk, node, chance, &mut arrive);
                continue;
            }
            while let Node::Choice(choice) = node {
                node = (self.choose)(choice);
            }
            arrive(node, chance);
        }
    }

    /// Shares a chance among the options of each choice, as the mistakes do.
    fn spread<W: Walk>(
        &self,
        walk: &W,
        node: Node<W::Choice>,
        chance: f64,
        arrive: &mut dyn FnMut(Node<W::Choice>, f64),
    ) where
        Choose: Fn(W::Choice) -> Node<W::Choice>,
    {
        let Node::Choice(choice) = node else { return arrive(node, chance) };
        let (meant, options) = ((self.choose)(choice), walk.options(choice));
        for option in &options {
            let share = self.mistakes.chance(*option == meant, options.len());
            if share > 0.0 {
                self.spread(walk, *option, chance * share, arrive);
            }
        }
    }
}
