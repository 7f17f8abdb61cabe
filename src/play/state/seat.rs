//! The players, by the order in which they move.

use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);

    /// The seats of so many players, who are within the limit on players.
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats as u8).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Who moves next, among so many.
    #[inline]
    pub fn next(self, seats: usize) -> Self {
        if self.index() + 1 >= seats { Self::FIRST } else { Self(self.0 + 1) }
    }

    /// The seats in the order in which they move after this one, round and round.
    pub fn onwards(self, seats: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.next(seats)), move |seat| Some(seat.next(seats)))
    }
}

/// Something for each seat, or a single one that all seats share.
#[derive(Clone, Hash)]
pub(crate) struct BySeat<T>(Vec<T>);

impl<T> BySeat<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        self.0.get(seat.index()).unwrap_or_else(|| &self.0[0])
    }
}

impl<T> FromIterator<T> for BySeat<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}
