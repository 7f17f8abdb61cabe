//! What a solve is expected to take, whether that is allowed, and whether it is worth keeping.

use std::hash::Hash;
use std::io;

use xxhash_rust::xxh3::Xxh3;

use crate::base::{Cache, Context, Error, ErrorKind, Result, limits, lock, message, option};

/// Raise it with any change that moves a solved figure, or the order in which they are stored.
pub(crate) const SOLVER_VERSION: u32 = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub bytes: f64,
    /// Keeps or holds weighed.
    pub work: f64,
}

/// How a solve is known in the cache.
pub(super) struct Cached<Model, Len, Check> {
    /// All that the solve reads, so that rules which play alike share it.
    pub model: Model,
    /// Counts its numbers. It is not asked of a game whose count could overflow.
    pub len: Len,
    /// Whether so many numbers could be its result.
    pub is_sound: Check,
}

impl Size {
    /// `reason` says what makes the game as large as it is, and `advice` what would shrink it.
    pub fn check(self, reason: &str, advice: &str, context: &Context) -> Result<()> {
        context.limits.check_game(self.bytes, self.work).map_err(|error| {
            error.help(reason).help(message![advice, "; ", option("limits"), " lifts this limit"])
        })?;
        limits::MACHINE_BYTES.check(self.bytes as u128).map_err(|error| error.help(reason))
    }

    /// Says so if a solve that starts now is likely to take over a minute.
    pub fn note_if_long(self, advice: &str, context: &Context) {
        /// The work of one thread in a minute, on most games. Some go up to seven times as fast.
        const A_MINUTE: f64 = 3e11;
        if self.work > A_MINUTE * rayon::current_num_threads() as f64 && !context.is_quiet() {
            context.note(format!("this solve may take over a minute; to shrink it, {advice}"));
        }
    }

    /// Reads a solve from the cache, whatever the limits, or else solves it and keeps it there.
    pub fn load_or_solve(
        self,
        Cached { model, len, is_sound }: Cached<
            impl Hash,
            impl Fn() -> usize,
            impl Fn(&[f64]) -> bool,
        >,
        solve: impl FnOnce() -> Result<Vec<f64>>,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let cache =
            context.cache.as_deref().filter(|cache| self.is_worth_keeping_in(*cache, context));
        let tape = context.tape.as_ref().filter(|_| self.bytes < limits::MACHINE_BYTES.most as f64);
        if cache.is_none() && tape.is_none() {
            return solve();
        }
        let mut hasher = Xxh3::new();
        (SOLVER_VERSION, model).hash(&mut hasher);
        let (key, len) = (hasher.digest128(), len());
        let is_sound = |numbers: &[f64]| numbers.len() == len && is_sound(numbers);
        let taped = || tape.map(|tape| lock(tape));
        let known = taped().and_then(|tape| tape.get(&key).cloned());
        let numbers = match (known.filter(|numbers| is_sound(numbers)), cache) {
            (Some(numbers), _) => return Ok(numbers),
            (None, Some(cache)) => through(cache, (key, len), is_sound, solve, context)?,
            (None, None) => solve()?,
        };
        if let Some(mut tape) = taped() {
            tape.insert(key, numbers.clone());
        }
        Ok(numbers)
    }

    pub fn will_be_cached(self, context: &Context) -> bool {
        context.cache.as_deref().is_some_and(|cache| self.is_worth_keeping_in(cache, context))
    }

    /// Work of 1e9 takes a tenth of a second at most. Where it is one solve among many, as in a sweep,
    /// it must be ten times that.
    fn is_worth_keeping_in(self, cache: &dyn Cache, context: &Context) -> bool {
        (self.work >= if context.is_quiet() { 1e10 } else { 1e9 } || cache.keeps_small_solves())
            && self.bytes < limits::MACHINE_BYTES.most as f64
    }
}

fn through(
    cache: &dyn Cache,
    (key, len): (u128, usize),
    is_sound: impl Fn(&[f64]) -> bool,
    solve: impl FnOnce() -> Result<Vec<f64>>,
    context: &Context,
) -> Result<Vec<f64>> {
    let checked = |numbers: Option<Vec<f64>>| match numbers {
        Some(numbers) if !is_sound(&numbers) => {
            Err(io::Error::other("the cached numbers are no solved game"))
        }
        numbers => Ok(numbers),
    };
    match cache.load(key, len).and_then(checked) {
        Ok(Some(numbers)) => return Ok(numbers),
        Ok(None) => {}
        Err(cause) => context.note(format!("{cause}, so the game is solved again")),
    }
    let numbers = solve()?;
    if let Err(cause) = cache.save(key, &numbers) {
        context.warn(format!("the solution is not cached: {cause}"));
    }
    Ok(numbers)
}

/// So many copies of a value and room for one more, or an error if the memory is not to be had.
pub(super) fn allocate<T: Clone>(len: usize, value: T, context: &Context) -> Result<Vec<T>> {
    /// Touching this much new memory takes some milliseconds.
    const AT_ONCE: usize = 1 << 20;
    let mut values = Vec::new();
    values
        .try_reserve_exact(len + 1)
        .map_err(|_| Error::new(ErrorKind::Limit, "there is not enough memory for this game"))?;
    while values.len() < len {
        context.check()?;
        values.resize(len.min(values.len() + AT_ONCE), value.clone());
    }
    Ok(values)
}
