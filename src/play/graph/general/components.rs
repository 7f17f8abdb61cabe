//! The strongly connected components of a graph, by Gabow's path-based method.
//!
//! It needs no copy of the graph and no recursion, as a graph may have ten million edges.

use std::ops::Range;

pub(crate) struct Components {
    /// Every vertex. Each comes after all that it leads to, unless those lead back to it.
    pub order: Vec<u32>,
    /// The places in that order of each component that has a cycle.
    pub cycles: Vec<Range<usize>>,
}

const UNSEEN: u32 = u32::MAX;
const DONE: u32 = u32::MAX - 1;

impl Components {
    /// `starts` must list all `count` vertices. Those that lead nowhere keep their order if they come first.
    pub fn new<Successors: Iterator<Item = u32>>(
        count: usize,
        starts: impl IntoIterator<Item = u32>,
        successors: impl Fn(u32) -> Successors,
    ) -> Self {
        let mut found = Self { order: Vec::with_capacity(count), cycles: Vec::new() };
        // The vertices that have no component yet, the place of each among them, and the places at
        // which a component may begin, with whether an edge leads back there.
        let (mut open, mut places) = (Vec::new(), vec![UNSEEN; count]);
        let mut beginnings: Vec<(u32, bool)> = Vec::new();
        let mut path: Vec<(u32, Successors)> = Vec::new();
        let mut starts = starts.into_iter();
        loop {
            let next = match path.last_mut() {
                Some((_, onward)) => onward.find(|next| places[*next as usize] != DONE),
                None => starts.find(|start| places[*start as usize] == UNSEEN),
            };
            match next.map(|next| (next, places[next as usize])) {
                Some((next, UNSEEN)) => {
                    places[next as usize] = open.len() as u32;
                    beginnings.push((open.len() as u32, false));
                    open.push(next);
                    path.push((next, successors(next)));
                }
                Some((_, place)) => {
                    beginnings.truncate(beginnings.partition_point(|(first, _)| *first <= place));
                    beginnings.last_mut().into_iter().for_each(|(_, is_cyclic)| *is_cyclic = true);
                }
                None => {
                    let Some((vertex, _)) = path.pop() else { return found };
                    let begins = |(first, _): &mut (u32, bool)| *first == places[vertex as usize];
                    let Some((first, is_cyclic)) = beginnings.pop_if(begins) else { continue };
                    let before = found.order.len();
                    // Vertices that were found later tend to come later in play.
                    found.order.extend(open.drain(first as usize..).rev());
                    found.order[before..].iter().for_each(|vertex| places[*vertex as usize] = DONE);
                    found.cycles.extend(is_cyclic.then_some(before..found.order.len()));
                }
            }
        }
    }

    /// Each component in order, and whether it has a cycle.
    pub fn all(&self) -> impl Iterator<Item = (&[u32], bool)> {
        let (mut cycles, mut place) = (self.cycles.iter().peekable(), 0);
        std::iter::from_fn(move || {
            let cycle = cycles.next_if(|cycle| cycle.start == place);
            let places = cycle.cloned().unwrap_or(place..place + 1);
            place = places.end;
            Some((self.order.get(places)?, cycle.is_some()))
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_component_is_the_vertices_that_reach_each_other() {
        const COUNT: usize = 9;
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut edges = || (0..COUNT as u32).filter(|_| random.u8(..7) == 0).collect_vec();
            let edges = (0..COUNT).map(|_| edges()).collect_vec();
            let mut reaches = [[false; COUNT]; COUNT];
            for (via, from, to) in itertools::iproduct!(0..COUNT, 0..COUNT, 0..COUNT) {
                let step = |a: usize, b: usize| reaches[a][b] || edges[a].contains(&(b as u32));
                reaches[from][to] = step(from, to) || (step(from, via) && step(via, to));
            }
            let found = Components::new(COUNT, 0..COUNT as u32, |from| {
                edges[from as usize].iter().copied()
            });
            let mut numbers = [(usize::MAX, false); COUNT];
            for (number, (vertices, is_cyclic)) in found.all().enumerate() {
                vertices.iter().for_each(|vertex| numbers[*vertex as usize] = (number, is_cyclic));
            }
            for (a, b) in (0..COUNT).cartesian_product(0..COUNT) {
                assert_eq!(
                    numbers[a] == numbers[b] && numbers[a].1,
                    reaches[a][b] && reaches[b][a]
                );
                assert!(!reaches[a][b] || numbers[a].0 >= numbers[b].0, "{edges:?}");
            }
        }
    }
}
