//! A function for each question, which turns keywords into the library's options.

use std::num::NonZeroUsize;
use std::sync::Arc;

use hotdice::{
    AdviseOptions, AnalyzeOptions, BalanceOptions, CheckOptions, CompareOptions, Context, Format,
    GameOptions, LoadoutOptions, Progress, Question, RankBy, Roll, ScoreOptions, Scorer, Shard,
    SweepOptions, TableName, TableOptions, Target, TurnOptions,
};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::call::{Call, face};
use crate::keywords::read;
use crate::{Answer, Failure, Keywords, Platform, Result};

/// Answers the question of a command's name. The keywords are an object in JSON, in which the
/// command's arguments have the names `rules`, `roll` and `name`.
pub fn ask(
    question: &str,
    keywords: &str,
    platform: &dyn Platform,
    listener: Arc<dyn Progress>,
    context: Context,
) -> Result<Answer> {
    let answer = match question {
        "analyze" => analyze,
        "table" => table,
        "score" => score,
        "rules" => presets,
        "check" => check,
        "turn" => turn,
        "game" => game,
        "advise" => advise,
        "simulate" => simulate,
        "balance" => balance,
        "compare" => compare,
        "sweep" => sweep,
        "loadout" => loadout,
        _ => return Err(Failure::input(format!("there is no question {question:?}"))),
    };
    let (keywords, context) = (Keywords::new(keywords)?, context.progress(listener.clone()));
    let call = Call {
        keywords,
        platform,
        listener: &*listener,
        context: context.clone(),
        read: Vec::new(),
    };
    let answer = answer(call)?;
    // The command prints this beside its JSON. Those two have it in their findings and remarks.
    let caveat =
        answer.report().caveat(&context).filter(|_| !["turn", "advise"].contains(&question));
    caveat.iter().for_each(|caveat| listener.note(caveat));
    Ok(answer)
}

fn analyze(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let options = AnalyzeOptions::default()
        .engines(call.engines()?)
        .skip_card(call.keywords.or_default::<bool>("skip_card")?);
    let work = |_, context: &_| hotdice::analyze(&rules, &options, context);
    let (mut result, files) = call.saved(Question::Analyze(&rules), work)?;
    result.files = files;
    let tables = [("summary", result.summary.clone()), ("engines", result.engines.clone())];
    Ok(Answer::with_tables(tables, result))
}

fn table(mut call: Call) -> Result<Answer> {
    let (rules, name) = (call.rules()?, call.keywords.or_default::<TableName>("name")?);
    let options = TableOptions::default().name(name).engines(call.engines()?);
    let work = |_, context: &_| hotdice::table(&rules, &options, context);
    let (table, _) = call.saved(Question::Table(name, Format::Csv), work)?;
    Ok(Answer::with_tables([("", table.clone())], table))
}

fn score(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let roll = call.roll("roll", &rules)?.ok_or_else(|| Failure::of("roll", "it is missing"))?;
    let options = ScoreOptions::default()
        .all(call.keywords.or_default::<bool>("all")?)
        .keep(call.keywords.or_default::<bool>("keep")?)
        .combo(call.keywords.take::<String>("combo")?.as_deref())
        .engines(call.engines()?);
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(hotdice::score(&rules, &roll, &options, &call.context)?))
}

fn presets(call: Call) -> Result<Answer> {
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(hotdice::presets()?))
}

fn check(mut call: Call) -> Result<Answer> {
    let (rules, by_box) = (call.rules()?, call.keywords.or_default("boxes")?);
    let options = CheckOptions::default()
        .keep(call.keywords.or_default::<bool>("keep")?)
        .combo(call.keywords.take::<String>("combo")?.as_deref());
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
    let options = TurnOptions::default()
        .hand(hand)
        .target(call.keywords.take::<i64>("target")?)
        .players(call.keywords.parsed("player", Keywords::words)?);
    call.answer(Question::Turn(&rules), |is_saved, context| {
        hotdice::turn(&rules, &options.cheat_sheet(is_saved).strategy_file(is_saved), context)
    })
}

fn game(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [hand, versus] = call.inventories(["hand", "versus"], &rules)?;
    let options = GameOptions::default()
        .full(call.keywords.or_default::<bool>("full")?)
        .hand(hand)
        .versus(versus)
        .win_chances(true);
    call.take_limits_and_cache()?;
    call.answer(Question::Game(&rules), |_, context| hotdice::game(&rules, &options, context))
}

fn advise(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let (roll, held) = (call.roll("roll", &rules)?, call.roll("held", &rules)?);
    let keywords = &mut call.keywords;
    // The opponent's count does not bear on points, and may be left out.
    let busts = match keywords.each("busts")?[..] {
        [] => [0, 0],
        [mine] => [mine, 0],
        [mine, theirs] => [mine, theirs],
        _ => return Err(Failure::of("busts", "expected your count, or both players'")),
    };
    let entry = |(name, points)| Ok::<_, Failure>((name, read::<i64>("card", points)?));
    let card: Vec<_> =
        keywords.or_default::<Map<_, _>>("card")?.into_iter().map(entry).try_collect()?;
    // Advice gives places with commas between them, and must be able to take them back.
    let places = keywords.parsed::<usize>("hand", |keywords, name| {
        Ok(keywords
            .words(name)?
            .iter()
            .flat_map(|it| it.split(','))
            .map(|it| it.trim().into())
            .collect())
    })?;
    let (scores, seat) = (keywords.take::<[i64; 2]>("scores")?, keywords.take::<usize>("seat")?);
    if seat.is_some() && scores.is_none() {
        return Err(Failure::of("seat", "it needs `scores`"));
    }
    let options = AdviseOptions::default()
        .total(keywords.or_default::<i64>("total")?)
        .left(keywords.take::<usize>("left")?)
        .target(keywords.take::<i64>("target")?)
        .scores(scores)
        .busts(busts)
        .places(places)
        .held(held.as_deref())
        .rerolls(keywords.or_default::<usize>("rerolls")?)
        .card(card)
        .repeats(keywords.or_default::<usize>("repeats")?)
        .seat(seat)
        .offer(keywords.take::<usize>("offer")?);
    call.take_limits_and_cache()?;
    call.keywords.refuse_the_rest()?;
    Ok(Answer::new(hotdice::advise(&rules, &roll.unwrap_or_default(), &options, &call.context)?))
}

fn simulate(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [hand] = call.inventories(["hand"], &rules)?;
    let options = (call.players()?.unwrap_or_default())
        .even_seats(call.keywords.or_default::<bool>("even_seats")?)
        .hand(hand);
    call.take_limits_and_cache()?;
    call.answer(Question::Simulate, |_, context| hotdice::simulate(&rules, &options, context))
}

fn balance(mut call: Call) -> Result<Answer> {
    let (rules, options) = (call.rules()?, BalanceOptions::default().engines(call.engines()?));
    call.take_limits_and_cache()?;
    call.answer(Question::Balance, |_, context| hotdice::balance(&rules, &options, context))
}

fn compare(mut call: Call) -> Result<Answer> {
    let (files, changes) = (call.files()?, call.changes()?);
    call.read.extend(files.iter().map(|file| file.changed(&changes).unwrap_or(file.clone())));
    let options = CompareOptions::default()
        .changes(changes)
        .game(call.keywords.or_default("game")?)
        .simulate(call.players()?)
        .skip_card(call.keywords.or_default("skip_card")?);
    call.take_limits_and_cache()?;
    let work = |_, context: &_| hotdice::compare(&files, &options, context);
    let (result, _) = call.saved(Question::Compare, work)?;
    Ok(Answer::with_tables([("differences", result.differences.clone())], result))
}

fn sweep(mut call: Call) -> Result<Answer> {
    let (file, changes, players) = (call.file()?, call.changes()?, call.players()?);
    let keywords = &mut call.keywords;
    let (game, full) = (keywords.or_default::<bool>("game")?, keywords.or_default::<bool>("full")?);
    if full && !game {
        return Err(Failure::of("full", "it needs `game`"));
    }
    let options = SweepOptions::default()
        .vary(keywords.parsed("vary", Keywords::assignments)?)
        .changes(changes)
        .game(game)
        .full(full)
        .simulate(players)
        .target(keywords.parsed_once::<Target>("target", Keywords::assignments)?)
        .shard(keywords.parsed_once::<Shard>("shard", Keywords::words)?.unwrap_or_default());
    call.take_limits()?;
    let sweep = call.platform.sweep(&file, &options, &mut call.keywords, &call.context)?;
    Ok(Answer::with_tables([("", sweep.rows.clone())], sweep))
}

fn loadout(mut call: Call) -> Result<Answer> {
    let rules = call.rules()?;
    let [inventory] = call.inventories(["inventory"], &rules)?;
    let inventory = inventory.ok_or_else(|| Failure::of("inventory", "it is missing"))?;
    let keywords = &mut call.keywords;
    let options = LoadoutOptions::default()
        .by(keywords.take::<RankBy>("by")?)
        .fair(keywords.or_default("fair")?)
        .shortlist(keywords.take("shortlist")?.map(NonZeroUsize::get));
    let options =
        keywords.take("top")?.map(NonZeroUsize::get).into_iter().fold(options, LoadoutOptions::top);
    call.take_limits()?;
    call.answer(Question::Loadout, |_, context| {
        hotdice::loadout(&rules, &inventory, &options, context)
    })
}
