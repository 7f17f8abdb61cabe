//! A scorer written in Rust.

use super::{CheckOptions, Scorer, Verdict, check};
use crate::base::{Context, Library, Result, Spelling};
use crate::dice::Roll;
use crate::rules::Rules;

/// Checks a scorer against the optimum, on every roll that any part of the hand can show.
///
/// The scorer gets the pips of the dice, with 0 for a wild face, and returns any integer type.
/// It gets every order of every roll, or seeded shuffles where there would be over 120,000.
///
/// ```
/// use hotdice::{Check, Rules};
///
/// fn score(dice: &[u8]) -> u32 {
///     let points = |face: u8, triple: u32, single: u32| {
///         let count = dice.iter().filter(|die| **die == face).count() as u32;
///         count / 3 * triple + count % 3 * single
///     };
///     let others: u32 = [2, 3, 4, 6].map(|face| points(face, 100 * u32::from(face), 0)).iter().sum();
///     points(1, 1000, 100) + points(5, 500, 50) + others
/// }
///
/// Check::new(&Rules::preset("greed-koans")?).assert(score);
///
/// let verdict = Check::new(&Rules::preset("greed-straight")?).run(score)?;
/// assert!(verdict.to_string().contains("\"straight\" is never scored"));
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is checked until `assert` or `run`"]
pub struct Check<'a> {
    rules: &'a Rules,
    as_keeps: bool,
}

impl<'a> Check<'a> {
    /// A check of the scores of whole rolls.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, as_keeps: false }
    }

    /// Checks the scores of keeps instead: every die must score, and an illegal keep is 0.
    pub fn keeps(self) -> Self {
        Self { as_keeps: true, ..self }
    }

    /// Runs the scorer. If it panics, the error names the roll.
    pub fn run<Score: TryInto<i64>>(self, scorer: impl FnMut(&[u8]) -> Score) -> Result<Verdict> {
        self.judge(Scorer::function(scorer))
    }

    /// Runs the scorer inside a test.
    ///
    /// # Panics
    ///
    /// With the diagnosis, unless the scorer is right on every roll.
    #[track_caller]
    pub fn assert<Score: TryInto<i64>>(self, scorer: impl FnMut(&[u8]) -> Score) {
        assert_right(self.run(scorer));
    }

    /// As [`Self::run`], for rules that list their `faces`. The scorer gets the [`Roll`], and
    /// reads its [`names`](Roll::names) or its [`values`](Roll::values).
    pub fn run_with_faces<Score: TryInto<i64>>(
        self,
        scorer: impl FnMut(&Roll) -> Score,
    ) -> Result<Verdict> {
        self.judge(Scorer::with_faces(scorer))
    }

    /// Runs such a scorer inside a test.
    ///
    /// ```
    /// let rules = hotdice::Rules::from_toml(r#"
    ///     dice = 3
    ///     faces = ["coin", "weed"]
    ///     combo = [{ name = "coin", dice = "coin", score = 1 }]
    /// "#)?;
    /// hotdice::Check::new(&rules)
    ///     .assert_with_faces(|roll| roll.names().iter().filter(|name| *name == "coin").count());
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// With the diagnosis, unless the scorer is right on every roll.
    #[track_caller]
    pub fn assert_with_faces<Score: TryInto<i64>>(self, scorer: impl FnMut(&Roll) -> Score) {
        assert_right(self.run_with_faces(scorer));
    }

    /// As [`Self::run_with_faces`], for a scorer that is given the name of a box as well.
    pub fn run_by_box<Score: TryInto<i64>>(
        self,
        scorer: impl FnMut(&str, &Roll) -> Score,
    ) -> Result<Verdict> {
        self.judge(Scorer::by_box(scorer))
    }

    /// Runs such a scorer inside a test.
    ///
    /// ```
    /// let rules = hotdice::Rules::from_toml(r#"
    ///     dice = 3
    ///     pick = "one"
    ///     combo = [{ name = "1s", dice = "1{1,}", score = "n" }, { name = "6s", dice = "6{1,}", score = "n" }]
    /// "#)?;
    /// hotdice::Check::new(&rules).assert_by_box(|name, roll| {
    ///     roll.names().iter().filter(|face| name.starts_with(*face)).count()
    /// });
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// With the diagnosis, unless the scorer is right on every roll in every box.
    #[track_caller]
    pub fn assert_by_box<Score: TryInto<i64>>(self, scorer: impl FnMut(&str, &Roll) -> Score) {
        assert_right(self.run_by_box(scorer));
    }

    fn judge(self, scorer: Scorer) -> Result<Verdict> {
        let options = CheckOptions::default().keep(self.as_keeps);
        check(self.rules, scorer, &options, &Context::default().spelling(&Methods))
    }
}

#[track_caller]
fn assert_right(verdict: Result<Verdict>) {
    match verdict {
        Ok(verdict) => assert!(verdict.is_right(), "{verdict}"),
        Err(error) => panic!("{error}"),
    }
}

/// Spells advice as the methods of [`Check`] and [`Rules`].
struct Methods;

impl Spelling for Methods {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match name {
            "keep" => "`keeps()`".into(),
            "boxes" => "`run_by_box`".into(),
            "set" => Library.option("Rules::with", value),
            _ => Library.option(name, value),
        }
    }
}
