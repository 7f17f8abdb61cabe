//! A function for each question, which reads its rules and its dice and calls the library.
//!
//! Plain options need no line here: `Keywords::options` takes them by the names of their fields.

use std::sync::Arc;

use hotdice::{
    Bot, CompareOptions, Context, Format, GameOptions, Progress, Question, Report, ReviewOptions,
    Roll, ScoreOptions, Scorer, SimulateOptions, SolvedGame, Strategy, SweepOptions, TableName,
    TableOptions, TurnOptions,
};
use itertools::Itertools;
use serde_json::Value;

use crate::call::{Call, face};
use crate::{Answer, Failure, Platform, Result};

const HAS_ALL: bool = cfg!(feature = "every-question");

/// Answers the question of a command's name, or `grade_log`. The keywords are an object in JSON, in
/// which the command's arguments have the names `rules`, `roll` and `name`.
///
/// A front end adds two of its own. `bots` is how many functions [`Platform::call_bot`] has, and
/// `matches` is the JSON of each saved match that `grade_log` is to grade.
pub fn ask(
    question: &str,
    keywords: &str,
    platform: &dyn Platform,
    listener: Arc<dyn Progress>,
    context: Context,
) -> Result<Answer> {
    answer(question, Call::new(keywords, platform, listener, context)?)
}

/// Asks `advise`, `grade`, `grade_log` or `export` of a game that is solved, and so gives no `rules`.
pub fn ask_solved(
    solved: &SolvedGame,
    question: &str,
    keywords: &str,
    platform: &dyn Platform,
    listener: Arc<dyn Progress>,
    context: Context,
) -> Result<Answer> {
    let call = Call::new(keywords, platform, listener, context)?;
    answer(question, Call { solved: Some(solved), ..call })
}

fn answer(question: &str, call: Call) -> Result<Answer> {
    let answer = match question {
        "analyze" => analyze,
        "table" => table,
        "score" => score,
        "rules" => presets,
        "check" if HAS_ALL => check,
        "turn" => turn,
        "game" => game,
        "advise" => advise,
        "simulate" if HAS_ALL => simulate,
        "grade" if HAS_ALL => grade,
        "grade_log" => grade_log,
        "export" if HAS_ALL => export,
        "review" => review,
        "balance" if HAS_ALL => balance,
        "compare" => compare,
        "sweep" if HAS_ALL => sweep,
        "loadout" if HAS_ALL => loadout,
        _ => return Err(Failure::input(format!("there is no question {question:?}"))),
    };
    let (listener, context) = (call.listener.clone(), call.context.clone());
    let answer = answer(call)?;
    // The command prints this beside its JSON. Those two have it in their findings and remarks.
    let caveat =
        answer.report().caveat(&context).filter(|_| !["turn", "advise"].contains(&question));
    caveat.iter().for_each(|caveat| listener.note(caveat));
    Ok(answer)
}

fn analyze(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let options = call.keywords.options()?;
    let work = |_, context: &_| hotdice::analyze(&rules, &options, context);
    let (mut result, files) = call.saved(Question::Analyze(&rules), work)?;
    result.files = files;
    let tables = [("summary", result.summary.clone()), ("engines", result.engines.clone())];
    Ok(Answer::with_tables(tables, result))
}

fn table(mut call: Call) -> Result<Answer> {
    let (rules, name) = (call.rules()?, call.keywords.or_default::<TableName>("name")?);
    let options = call.keywords.options::<TableOptions>()?.name(name);
    let work = |_, context: &_| hotdice::table(&rules, &options, context);
    let (table, _) = call.saved(Question::Table(name, Format::Csv), work)?;
    Ok(Answer::with_tables([("", table.clone())], table))
}

fn score(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let roll =
        call.keywords.roll("roll", &rules)?.ok_or_else(|| Failure::of("roll", "it is missing"))?;
    let held = call.keywords.roll("held", &rules)?;
    let options = call.keywords.options::<ScoreOptions>()?.held(held.as_deref());
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(hotdice::score(&rules, &roll, &options, &call.context)?))
}

fn presets(call: Call) -> Result<Answer> {
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(hotdice::presets()?))
}

fn check(mut call: Call) -> Result<Answer> {
    let (rules, by_box) = (call.rules()?, call.keywords.or_default("boxes")?);
    let options = call.keywords.options()?;
    let platform = call.platform;
    let function = |of_box: Option<&str>, rolls: &[Roll]| {
        let faces = |roll: &Roll| Value::from_iter(roll.names().into_iter().map(face));
        let rolls = format!("[{}]", rolls.iter().map(faces).format(","));
        platform.call_scorer(of_box, rolls)
    };
    let scorer = match platform.scorer(by_box, &mut call.keywords)? {
        Some(scorer) => scorer,
        None if by_box => Scorer::batch_by_box(|name, rolls| function(Some(name), rolls)),
        None => Scorer::batch(|rolls| function(None, rolls)),
    };
    call.answer(Question::Check, |_, context| hotdice::check(&rules, scorer, &options, context))
}

fn turn(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [hand] = call.inventories(["hand"], &rules)?;
    let options = call.keywords.options::<TurnOptions>()?.hand(hand);
    call.take_limits()?;
    call.answer(Question::Turn(&rules), |is_saved, context| {
        hotdice::turn(&rules, &options.cheat_sheet(is_saved).strategy_file(is_saved), context)
    })
}

fn game(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [hand, versus] = call.inventories(["hand", "versus"], &rules)?;
    let options = call.keywords.options::<GameOptions>()?;
    let options = options.hand(hand).versus(versus);
    call.take_limits_and_cache()?;
    // A race's chart comes with its solve, but that of a card's targets takes a longer one.
    let is_a_race = rules.pieces().boxes.is_empty();
    call.answer(Question::Game(&rules), |is_saved, context| {
        hotdice::game(&rules, &options.win_chances(is_a_race || is_saved), context)
    })
}

fn advise(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let (roll, options) = call.keywords.situation(&rules)?;
    call.take_limits_and_cache()?;
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(match call.solved {
        Some(solved) => solved.advise(&roll, &options, &call.context),
        None => hotdice::advise(&rules, &roll, &options, &call.context),
    }?))
}

fn simulate(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [hand] = call.inventories(["hand"], &rules)?;
    let (options, bots) = (call.keywords.options::<SimulateOptions>()?.hand(hand), call.bots()?);
    call.take_limits_and_cache()?;
    call.answer(Question::Simulate, |_, context| {
        hotdice::simulate_with_bots(&rules, bots, &options, context)
    })
}

fn grade(mut call: Call) -> Result<Answer> {
    let (rules, options, solved) = (call.rules()?, call.keywords.options()?, call.solved);
    let named = call.keywords.take::<Strategy>("player")?.map(Bot::from);
    let Ok(bot) = call.bots()?.into_iter().chain(named).exactly_one() else {
        return Err(Failure::of("bot", "give either a bot, or a strategy as `player`"));
    };
    call.take_limits_and_cache()?;
    call.answer(Question::Grade, |_, context| match solved {
        Some(solved) => solved.grade(bot, &options, context),
        None => hotdice::grade(&rules, bot, &options, context),
    })
}

fn grade_log(mut call: Call) -> Result<Answer> {
    call.take_limits_and_cache()?;
    let (log, solved) = (call.log()?, call.solved);
    call.answer(Question::GradeLog, |_, context| match solved {
        Some(solved) => solved.grade_log(&log, context),
        None => hotdice::grade_log(&log, context),
    })
}

fn export(mut call: Call) -> Result<Answer> {
    let (rules, options, solved) = (call.rules()?, call.keywords.options()?, call.solved);
    call.take_limits_and_cache()?;
    call.answer(Question::Export, |_, context| match solved {
        Some(solved) => solved.export(&options, context),
        None => hotdice::export(&rules, &options, context),
    })
}

fn review(mut call: Call) -> Result<Answer> {
    let (files, changes) = (call.files()?, call.changes()?);
    call.read.extend(files.iter().map(|file| file.changed(&changes).unwrap_or(file.clone())));
    let options = call.keywords.options::<ReviewOptions>()?.changes(changes);
    call.take_limits_and_cache()?;
    let platform = call.platform;
    call.answer(Question::Review, |_, context| {
        let see = |so_far: &_| platform.see_so_far(Report::from(so_far), context);
        hotdice::review_step_by_step(&files, &options, see, context)
    })
}

fn balance(mut call: Call) -> Result<Answer> {
    let (rules, options) = (call.rules()?, call.keywords.options()?);
    call.take_limits_and_cache()?;
    call.answer(Question::Balance, |_, context| hotdice::balance(&rules, &options, context))
}

fn compare(mut call: Call) -> Result<Answer> {
    let (files, changes) = (call.files()?, call.changes()?);
    call.read.extend(files.iter().map(|file| file.changed(&changes).unwrap_or(file.clone())));
    let games = call.keywords.options_if_given::<SimulateOptions>()?;
    let options = call.keywords.options::<CompareOptions>()?.changes(changes).simulate(games);
    call.take_limits_and_cache()?;
    let work = |_, context: &_| hotdice::compare(&files, &options, context);
    let (result, _) = call.saved(Question::Compare, work)?;
    Ok(Answer::with_tables([("differences", result.differences.clone())], result))
}

fn sweep(mut call: Call) -> Result<Answer> {
    let (file, changes) = (call.file()?, call.changes()?);
    let games = call.keywords.options_if_given::<SimulateOptions>()?;
    let options = call.keywords.options::<SweepOptions>()?.changes(changes).simulate(games);
    call.keywords.check_need("full", "game")?;
    call.take_limits()?;
    let sweep = call.platform.sweep(&file, &options, &mut call.keywords, &call.context)?;
    Ok(Answer::with_tables([("", sweep.rows.clone())], sweep))
}

fn loadout(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [inventory] = call.inventories(["inventory"], &rules)?;
    let inventory = inventory.or_else(|| rules.has_badges().then(Default::default));
    let inventory = inventory.ok_or_else(|| Failure::of("inventory", "it is missing"))?;
    let options = call.keywords.options()?;
    call.take_limits()?;
    call.answer(Question::Loadout, |_, context| {
        hotdice::loadout(&rules, &inventory, &options, context)
    })
}
