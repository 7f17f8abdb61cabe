//! The states at which a turn of a two-player game starts.

use std::ops::RangeInclusive;

/// Scores are in steps above the lowest score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// Who is to move, where the two players differ.
    pub side: usize,
    pub mine: usize,
    pub theirs: usize,
    pub my_busts: usize,
    pub their_busts: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    /// 1 if the players are alike, else 2.
    pub sides: usize,
    /// The score of no points.
    pub zero: usize,
    /// The least score that reaches the goal, and so the number of scores short of it.
    pub goal: usize,
    pub bust_counts: usize,
    /// In steps, or 0 if there is none.
    pub penalty: usize,
}

impl Board {
    pub fn len(&self) -> usize {
        self.sides * (self.bust_counts * self.goal).pow(2)
    }

    /// The opponent's score comes last, so that the states after each bank lie in a row.
    #[inline]
    pub fn index(&self, state: State) -> usize {
        let plane =
            (state.side * self.bust_counts + state.my_busts) * self.bust_counts + state.their_busts;
        (plane * self.goal + state.mine) * self.goal + state.theirs
    }

    /// The start of a game in which the second player is `head_start` steps ahead.
    pub fn start(&self, side: usize, head_start: usize) -> State {
        State { side, mine: self.zero, theirs: self.zero + head_start, my_busts: 0, their_busts: 0 }
    }

    /// The opponent's turn, once the mover has this score and so many busts in a row.
    #[inline]
    pub fn hand_over(&self, state: State, score: usize, busts: usize) -> State {
        let side = self.sides - 1 - state.side;
        State {
            side,
            mine: state.theirs,
            theirs: score,
            my_busts: state.their_busts,
            their_busts: busts,
        }
    }

    #[inline]
    pub fn after_bust(&self, state: State) -> State {
        match state.my_busts + 1 < self.bust_counts {
            true => self.hand_over(state, state.mine, state.my_busts + 1),
            false => self.hand_over(state, state.mine.saturating_sub(self.penalty), 0),
        }
    }

    /// Banking always raises the sum of the two scores.
    pub fn sums(&self) -> RangeInclusive<usize> {
        0..=2 * (self.goal - 1)
    }

    /// The states with these sums of scores and of bust counts, by side and then by own score.
    pub fn states(&self, sum: usize, busts: usize) -> Vec<State> {
        let splits = |sum: usize, bound: usize| sum.saturating_sub(bound - 1)..=sum.min(bound - 1);
        let all = itertools::iproduct!(
            0..self.sides,
            splits(sum, self.goal),
            splits(busts, self.bust_counts)
        );
        all.map(|(side, mine, my_busts)| State {
            side,
            mine,
            theirs: sum - mine,
            my_busts,
            their_busts: busts - my_busts,
        })
        .collect()
    }
}
