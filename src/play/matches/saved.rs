//! A match as JSON: its rules, and each throw and action in words that no release will change.

use serde::{Deserialize, Serialize};

use super::arena::{Arena, Contest};
use super::game::{Match, Participant, Taken};
use super::typed::Wanted;
use crate::base::{Context, Error, Result};
use crate::rules::{Changes, RuleFile, Rules};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMatch {
    hotdice_match: u32,
    players: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    participants: Vec<Participant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<usize>,
    /// As text, since JavaScript would round a number of 64 bits.
    seed: String,
    rules: SavedRules,
    steps: Vec<SavedStep>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRules {
    name: String,
    text: String,
    set: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a `roll`, or an action with its `keep`"
)]
enum SavedStep {
    Dice { roll: String },
    Action(Wanted),
}

impl SavedRules {
    pub fn of(rules: &Rules) -> Self {
        let (name, text) = (rules.name().into(), rules.file.text().into());
        Self { name, text, set: rules.file.settings_made.to_vec() }
    }

    pub fn read(&self) -> Result<Rules> {
        let file = RuleFile::parse(&format!("{}.toml", self.name), &self.text)?;
        let set = |file: RuleFile, (name, value): &(String, String)| {
            file.changed(&Changes::default().set(name, value))
        };
        self.set.iter().try_fold(file, set)?.rules(&Changes::default())
    }
}

impl Match {
    /// The rules and every step so far, which [`Self::from_json`] of any later release reads.
    pub fn to_json(&self) -> Result<String> {
        let (arena, mut steps) = (&self.arena, Vec::new());
        self.replay(|step| {
            steps.push(match step.taken {
                Taken::Dice(thrown) => {
                    SavedStep::Dice { roll: arena.spell_throw(&step.before.turn, thrown) }
                }
                Taken::Action(menu, action) => {
                    let all = menu.all_shown(arena.rulebook(), &step.before.standings);
                    SavedStep::Action(Wanted::exactly(action, &all, arena.rules())?)
                }
            });
            Ok(())
        })?;
        let saved = SavedMatch {
            hotdice_match: FORMAT,
            players: arena.seats,
            participants: self.participants().into(),
            rounds: arena.contest.rounds(),
            seed: self.seed.to_string(),
            rules: SavedRules::of(arena.rules()),
            steps,
        };
        serde_json::to_string(&saved).map_err(|cause| Error::input(cause.to_string()))
    }

    /// Reads a saved match, and checks each of its steps against its rules.
    pub fn from_json(json: &str) -> Result<Self> {
        let mut all = Self::all_from_json(json)?;
        match all.len() {
            1 => Ok(all.swap_remove(0)),
            count => Err(Error::input(format!("this JSON holds {count} matches, and not one"))),
        }
    }

    /// The same for any number of them, in a list or one after another.
    pub fn all_from_json(json: &str) -> Result<Vec<Self>> {
        let unreadable = |cause: serde_json::Error| {
            Error::input(format!("this is no saved match: {cause}")).caused_by(cause)
        };
        let mut values = Vec::new();
        for value in
            serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}')).into_iter()
        {
            match value.map_err(unreadable)? {
                serde_json::Value::Array(items) => values.extend(items),
                value => values.push(value),
            }
        }
        let (count, mut all, mut last) = (values.len(), Vec::<Self>::new(), None);
        for (number, value) in (1..).zip(values) {
            let read = || {
                check_format(&value)?;
                let saved = SavedMatch::deserialize(value).map_err(unreadable)?;
                let terms = Some((saved.rules.clone(), saved.players, saved.rounds));
                let like =
                    all.last().filter(|_| std::mem::replace(&mut last, terms.clone()) == terms);
                let game = saved.read(like)?;
                last = terms;
                Ok(game)
            };
            let game: Result<Self> = { read }();
            all.push(game.map_err(|error| {
                if count > 1 { error.at(format!("game {number}")) } else { error }
            })?);
        }
        Ok(all)
    }
}

fn check_format(value: &serde_json::Value) -> Result<()> {
    match value.get("hotdice_match").and_then(serde_json::Value::as_u64) {
        Some(format) if format == u64::from(FORMAT) => Ok(()),
        Some(format) => Err(Error::input(format!("this match is saved in format {format}"))
            .help(format!("this release reads format {FORMAT}, so get a later one"))),
        None => Err(Error::input("this is no saved match, as it lacks `hotdice_match`")),
    }
}

impl SavedMatch {
    /// `like` is a match under the same terms, if one was read.
    fn read(self, like: Option<&Match>) -> Result<Match> {
        let seed = self.seed.parse().map_err(|_| Error::input("the `seed` is no whole number"))?;
        let arena = match like {
            Some(like) => like.arena.clone(),
            None => {
                let rules = self.rules.read()?;
                let contest = Contest::of(&rules, self.rounds)?;
                Arena::new(&rules, contest, self.players, &Context::default())?.into()
            }
        };
        let mut game = Match::in_arena(arena, seed);
        for (number, step) in (1..).zip(&self.steps) {
            let taken = match step {
                SavedStep::Dice { roll } => game.roll(roll),
                SavedStep::Action(wanted) => {
                    game.find_wanted(wanted).and_then(|action| game.apply(action))
                }
            };
            taken.map_err(|error| error.at(format!("step {number}")))?;
        }
        if self.participants.is_empty() { Ok(game) } else { game.seated(self.participants) }
    }
}
