//! What a bot makes of a game, by plain iteration over every situation. It uses no loss and no share.

use std::collections::HashMap;

use hotdice::{Match, Next, Situation, SolvedGame};

/// Nothing, if the game has more situations than `most`. In a race, the opponent plays its best.
pub fn value_of(
    bot: impl Fn(&Situation) -> usize,
    solved: &SolvedGame,
    seat: usize,
    most: usize,
) -> Option<f64> {
    let (mut games, mut numbers) = (vec![solved.start(0)], HashMap::new());
    let (mut edges, mut values) = (Vec::new(), Vec::new());
    while let Some(game) = games.get(edges.len()).cloned() {
        let after = |step: &dyn Fn(&mut Match) -> hotdice::Result<()>| {
            let mut next = game.clone();
            step(&mut next).map(|()| next).unwrap()
        };
        let chosen = (game.next() == Next::Player).then(|| {
            if game.mover() == seat { bot(&game.situation()) } else { solved.best(&game).unwrap() }
        });
        let onward = match chosen {
            Some(action) => vec![(after(&|next| next.apply(action)), 1.0)],
            None => (game.outcomes().unwrap().iter())
                .map(|outcome| (after(&|next| next.roll(&outcome.roll)), outcome.chance))
                .collect(),
        };
        values.push(match game.next() {
            Next::Nobody if solved.is_of_a_race() => f64::from(game.winner() == Some(seat)),
            Next::Nobody => game.scores()[0] as f64,
            _ => 0.0,
        });
        let number = |(next, chance): (Match, f64)| {
            // Before a throw, the situation does not say which trigger called for it.
            let by_trigger = chosen.filter(|_| next.next() == Next::Dice);
            let by_trigger = by_trigger.map(|action| game.actions().swap_remove(action).triggers);
            let seen = (serde_json::to_string(&next).unwrap(), by_trigger.unwrap_or_default());
            let add = || {
                games.push(next);
                games.len() - 1
            };
            (*numbers.entry(seen).or_insert_with(add), chance)
        };
        edges.push(onward.into_iter().map(number).collect::<Vec<_>>());
        if games.len() > most {
            return None;
        }
    }
    for _ in 0..20_000 {
        let mut moved = 0.0_f64;
        for (place, onward) in edges.iter().enumerate().rev().filter(|(_, it)| !it.is_empty()) {
            let value: f64 = onward.iter().map(|(next, chance)| chance * values[*next]).sum();
            moved = moved.max((value - std::mem::replace(&mut values[place], value)).abs());
        }
        if moved < 1e-14 {
            return Some(values[0]);
        }
    }
    None
}
