//! Validated rules.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use itertools::Itertools;

use super::combo::Combo;
use super::counters::Counter;
use super::listed_die::ListedDie;
use super::moves::Moves;
use super::reroll::TimesByCounters;
use super::{
    BankIf, CardRules, Changes, Effect, Engine, GameRules, Move, PRESETS, Pick, RerollRules,
    RuleFile, Trigger, TurnRules,
};
use crate::base::words::{plain_with_digits, unknown};
use crate::base::{Error, Result, limits, message, option};
use crate::dice::{Die, Face, Hand, Multisets, Odds, Roll, Space, no_such_face, parse_roll};

/// The rules of a game, checked and ready to score with.
///
/// ```
/// use hotdice::Rules;
///
/// let rules = Rules::preset("greed")?.with("straight", 1500)?;
/// assert_eq!(rules.score(&rules.roll("1 2 3 4 5 6")?)?.points(), 1500);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(crate) file: RuleFile,
    pub(crate) hand: Hand,
    pub(crate) min_dice: usize,
    pub(crate) moves: Moves,
    /// No partition pays more.
    pub(crate) most_points: i64,
    /// The most wild faces in a roll that `moves` provides for.
    pub(crate) wilds: usize,
    pub(crate) turn: Option<TurnRules>,
    /// The faces whose dice are not thrown again, whether or not they are kept.
    pub(crate) lock: Vec<Face>,
    pub(crate) reroll: Option<RerollRules>,
    /// Present if turns differ in their re-rolls.
    pub(crate) times_by_counters: Option<TimesByCounters>,
    pub(crate) card: Option<CardRules>,
    pub(crate) game: Option<GameRules>,
    pub(crate) bank_if: Option<BankIf>,
    /// The value of each.
    pub(crate) params: Vec<i64>,
    /// The places of the params of which a player may have one above 0.
    pub(crate) badges: Vec<usize>,
    pub(crate) counters: Vec<Counter>,
    /// The places of the counters that can change.
    pub(crate) changing: Vec<usize>,
    /// Those that can fire, in file order.
    pub(crate) triggers: Vec<Trigger>,
    /// The places of the combinations that were taken out, to see what they are worth.
    pub(crate) without: Vec<usize>,
    pub(crate) warnings: Vec<String>,
}

impl Rules {
    /// The built-in rules of that name.
    pub fn preset(name: &str) -> Result<Self> {
        RuleFile::preset(name)?.validate()
    }

    /// The names of the built-in rules.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// Reads the text of a rule file.
    pub fn from_toml(text: &str) -> Result<Self> {
        RuleFile::from_toml(text)?.validate()
    }

    /// Reads a rule file, in UTF-8, UTF-16 or a legacy encoding such as Windows-1252.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        RuleFile::read(path)?.validate()
    }

    /// These rules with a param, or a setting such as `dice` or `game.goal`, changed.
    pub fn with(&self, name: &str, value: impl fmt::Display) -> Result<Self> {
        self.file.rules(&Changes::default().set(name, value))
    }

    /// The name of the game.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The number of dice in hand at the start of a turn. With a bag, it is the number drawn.
    pub fn dice(&self) -> usize {
        self.hand.dice.len()
    }

    /// Each face that some die of the hand can show, as it is typed in a roll.
    pub fn faces(&self) -> Vec<String> {
        self.hand.possible_faces().map(|face| face.to_string()).collect()
    }

    /// Whether the faces are drawn as pips, and not written.
    pub fn has_pips(&self) -> bool {
        self.hand.faces.are_numbered() && self.hand.faces.sides <= 6
    }

    /// Whether `game.badges` lists some for [`loadout`](crate::loadout) to choose among.
    pub fn has_badges(&self) -> bool {
        !self.badges.is_empty()
    }

    /// What is allowed but probably not meant, such as a combination that can never match.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Reads dice typed as `1 1 5`, `1,1,5`, `[1, 1, 5]` or, up to nine sides, `115`. `w` is wild.
    ///
    /// Named faces are typed by name, in any letter case.
    pub fn roll(&self, text: &str) -> Result<Roll> {
        Ok(self.arrange(parse_roll(text, self.hand.faces)?))
    }

    /// The roll with these pips, where 0 is a wild face. A named face is its place in the list.
    ///
    /// Rules that have a face 0 are refused, as that would be unclear. [`Self::roll`] serves them.
    ///
    /// ```
    /// let rules = hotdice::Rules::preset("kcd")?;
    /// assert_eq!(rules.roll_of(&[5, 0, 1])?, rules.roll("1 5 w")?);
    /// assert!(rules.roll_of(&[7]).is_err());
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn roll_of(&self, pips: &[u8]) -> Result<Roll> {
        limits::DICE.check(pips.len())?;
        let faces = self.hand.faces;
        let face = |pips: &u8| match pips {
            0 if faces.with_value(0).is_some() => Err(Error::input("0 could be a face or a wild")),
            0 => Ok(Face::WILD),
            _ => faces
                .with_value((*pips).into())
                .ok_or_else(|| no_such_face(&pips.to_string(), faces)),
        };
        pips.iter().map(face).process_results(|dice| self.arrange(Roll::of(faces, dice)))
    }

    /// Sorts a roll, unless its order matters.
    pub(crate) fn arrange(&self, roll: Roll) -> Roll {
        if self.is_ordered() { roll } else { roll.sorted() }
    }

    pub(crate) fn is_ordered(&self) -> bool {
        self.combos().iter().any(|combo| combo.ordered.value)
    }

    pub(crate) fn pick(&self) -> Pick {
        self.file.settings.pick()
    }

    pub(crate) fn combos(&self) -> &[Combo] {
        &self.file.combos
    }

    pub(crate) fn has_effect(&self, effect: Effect) -> bool {
        self.moves.all().any(|fit| self.effect(fit) == Some(effect))
    }

    pub(crate) fn effect(&self, fit: &Move) -> Option<Effect> {
        self.combos()[fit.combo].effect()
    }

    /// The moves that count in a throw of so many dice, after these were set aside.
    pub(crate) fn moves_in(&self, thrown: usize, held: &Roll) -> impl Iterator<Item = &Move> {
        let Moves { scoring, busting, with_held, .. } = &self.moves;
        let others =
            scoring.iter().chain(busting).filter(|fit| !self.combos()[fit.combo].reads_held);
        let with_held = with_held.iter().filter(move |(when, _)| when.hold_in(thrown, held));
        others.filter(move |fit| fit.counts_in(thrown)).chain(with_held.map(|(_, fit)| fit))
    }

    /// Whether a turn has choices, and is more than one throw.
    pub(crate) fn has_turn(&self) -> bool {
        self.turn.is_some() || self.reroll.is_some() || !self.has_regular_turn()
    }

    /// The section that would let a turn be more than one throw.
    pub(crate) fn turn_section(&self) -> &'static str {
        if self.card.is_some() { "[reroll]" } else { "[turn]" }
    }

    /// These rules as they score a roll after so many re-rolls.
    pub(crate) fn after_rerolls(&self, rerolls: usize) -> Cow<'_, Self> {
        if rerolls == 0 {
            return Cow::Borrowed(self);
        }
        let Moves { scoring, with_rerolls, .. } = &self.moves;
        let others = scoring.iter().filter(|fit| !self.combos()[fit.combo].reads_rerolls);
        let now = with_rerolls.iter().filter(|(count, _)| *count == rerolls).map(|(_, fit)| fit);
        let scoring = others.merge_by(now, |a, b| a.combo <= b.combo).cloned().collect();
        Cow::Owned(Self { moves: Moves { scoring, ..Moves::default() }, ..self.clone() })
    }

    /// Whether what a roll scores can depend on the re-rolls that led to it.
    pub(crate) fn reads_rerolls(&self) -> bool {
        self.reroll.is_some_and(|reroll| reroll.times > 0)
            && self.combos().iter().any(|combo| combo.reads_rerolls)
    }

    pub(crate) fn combo_name(&self, combo: usize) -> &str {
        &self.combos()[combo].name.value
    }

    /// Finds a name as written or, failing that, as people and programs spell it: `TwoPair` or
    /// `Category.FULL_HOUSE`. A spelling that fits two names finds neither.
    pub(crate) fn find_combo(&self, typed: &str) -> Result<usize> {
        let names = || self.combos().iter().map(|combo| combo.name.value.as_str());
        let singular = |name: &str| plain_with_digits(name).trim_end_matches('s').into();
        let spellings: [&dyn Fn(&str) -> String; 3] =
            [&str::to_string, &plain_with_digits, &singular];
        let unqualified = typed.rsplit(['.', ':']).next().unwrap_or(typed);
        let mut tries = [typed, unqualified].into_iter().cartesian_product(spellings);
        let found = tries.find_map(|(typed, spell)| {
            let typed = Some(spell(typed)).filter(|typed| !typed.is_empty())?;
            names().positions(|name| spell(name) == typed).exactly_one().ok()
        });
        found.ok_or_else(|| Error::input(unknown("combination", typed, names())))
    }

    /// These rules with one combination alone.
    pub(crate) fn in_combo(&self, chosen: usize) -> Result<Self> {
        if self.combos()[chosen].busts() {
            let name = self.combo_name(chosen);
            return Err(Error::input(format!("`{name}` makes a throw a bust, and has no score")));
        }
        let combos = vec![Combo { joker: None, ..self.combos()[chosen].clone() }].into();
        let bust = format!("no {}", self.combo_name(chosen));
        let mut file = RuleFile { combos, bust, ..self.file.clone() };
        file.settings.card.0 = None;
        file.validate_for_wilds(self.wilds)
    }

    /// The engines to compare: those that were chosen, or else the file's.
    pub(crate) fn engines(&self, chosen: &[Engine]) -> Vec<Engine> {
        let engines = if chosen.is_empty() { &self.file.engines } else { chosen };
        engines.iter().copied().unique().collect()
    }

    /// The numbers of dice that tables cover.
    pub(crate) fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        self.min_dice..=self.dice()
    }

    /// The rows of these rules' tables, if there are few enough to fill.
    pub(crate) fn space(&self) -> Result<Space> {
        let (faces, wild) = (self.hand.faces, self.wilds > 0);
        let space = Space::new(faces, wild, self.dice(), self.is_ordered()).map_err(|error| {
            error.at(self.hand.describe(self.dice())).help(message!["use fewer ", option("dice")])
        })?;
        let fits = |fit: &Move| {
            let dice = fit.thrown.map_or(self.dice(), usize::from);
            Multisets::count(space.multisets.kinds, dice.saturating_sub(fit.dice.len()))
        };
        limits::FITS.check(self.moves.all().filter(|fit| !fit.ordered).map(fits).sum::<u128>())?;
        Odds::check_size(&space, &self.hand)?;
        Ok(space)
    }

    /// These rules, widened if need be to a roll of more dice or more wilds than the hand has, and
    /// that roll as they arrange it. It may come from other rules.
    pub(crate) fn fitted_to(&self, roll: &Roll) -> Result<(Cow<'_, Self>, Roll)> {
        let faces = self.hand.faces;
        let roll = roll.among(faces).map_err(|label| no_such_face(&label.to_string(), faces))?;
        Ok((self.widened(roll.len(), roll.count(Face::WILD))?, self.arrange(roll)))
    }

    pub(crate) fn widened(&self, dice: usize, wilds: usize) -> Result<Cow<'_, Self>> {
        if dice <= self.dice() && wilds <= self.wilds {
            return Ok(Cow::Borrowed(self));
        }
        let mut file = self.file.clone();
        file.set_dice(dice.max(self.hand.all().len()) as i64);
        if self.has_a_bag() {
            file.set("turn.draw", &dice.max(self.dice()).to_string())?;
        }
        Ok(Cow::Owned(file.validate_for_wilds(wilds)?))
    }

    /// These rules with other dice listed. Fair ones fill the hand.
    pub(crate) fn with_dice(&self, dice: &[Die]) -> Result<Self> {
        let dice = dice.iter().map(|die| ListedDie::of(die, self.hand.faces)).collect();
        RuleFile { dice, ..self.file.clone() }.validate()
    }

    /// Whether some part of the hand can show a roll.
    pub(crate) fn can_show(&self, roll: &Roll) -> bool {
        if !self.is_ordered() {
            return self.hand.can_show(roll);
        }
        let mut dice = self.hand.dice.iter();
        roll.faces().iter().all(|face| dice.any(|die| die.weight(*face) > 0))
    }

    /// These rules with only the combinations for which `keep` holds.
    pub(crate) fn only(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut rules = self.clone();
        rules.moves.retain(|fit| keep(fit.combo));
        rules.without.extend((0..self.combos().len()).filter(|combo| !keep(*combo)));
        rules
    }
}

impl AsRef<RuleFile> for Rules {
    fn as_ref(&self) -> &RuleFile {
        &self.file
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = f.debug_struct("Rules");
        rules.field("name", &self.name()).field("dice", &self.dice()).finish_non_exhaustive()
    }
}
