//! One game at the terminal: what is asked of whom, and what their answers do.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use hotdice::{
    Computer, Context, ErrorKind, Format, GameLog, Match, Next, Report, SolvedGame, Strategy,
};

use super::super::{Console, Failure, Result};
use super::screen;

pub(super) struct Sitting<'a> {
    game: Match,
    names: Vec<String>,
    computers: Vec<Option<Computer>>,
    /// It is solved when it is first needed.
    solved: Option<SolvedGame>,
    file: Option<PathBuf>,
    has_real_dice: bool,
    /// How many steps have been told.
    told: usize,
    console: &'a Console,
    context: Context,
}

impl<'a> Sitting<'a> {
    pub fn new(
        game: Match,
        (file, has_real_dice): (Option<PathBuf>, bool),
        console: &'a Console,
        context: Context,
    ) -> Result<Self> {
        let seats = game.participants().to_vec();
        let (names, told) =
            (seats.iter().map(|seat| seat.name.clone()).collect(), game.steps()?.len());
        let mut sitting = Self {
            game,
            names,
            computers: Vec::new(),
            solved: None,
            file,
            has_real_dice,
            told,
            console,
            context,
        };
        sitting.save()?;
        for seat in &seats {
            let computer =
                seat.strategy.as_ref().map(|strategy| sitting.computer(strategy)).transpose()?;
            sitting.computers.push(computer);
        }
        Ok(sitting)
    }

    fn computer(&mut self, strategy: &Strategy) -> Result<Computer> {
        if let Some(known) =
            self.computers.iter().flatten().find(|known| known.strategy() == strategy)
        {
            return Ok(known.clone());
        }
        let computer = match strategy {
            Strategy::Optimal if self.game.scores().len() > 2 => {
                Computer::new(&self.game, strategy, &self.context)
            }
            Strategy::Optimal | Strategy::AgainstLeader | Strategy::OfStrength(_) => {
                self.solved().and_then(|solved| solved.computer(strategy, &self.context))
            }
            _ => Computer::new(&self.game, strategy, &self.context),
        };
        computer.map_err(|error| {
            let advice = if error.kind() == ErrorKind::Limit {
                "\nhelp: --against max-points needs no solve of a race"
            } else {
                ""
            };
            Failure(Failure::from(error).0 + advice)
        })
    }

    fn solved(&mut self) -> hotdice::Result<SolvedGame> {
        match &self.solved {
            Some(solved) => Ok(solved.clone()),
            None => Ok(self.solved.insert(SolvedGame::of(&self.game, &self.context)?).clone()),
        }
    }

    fn say(&self, text: &str) -> Result<()> {
        self.console.print(|out| writeln!(out, "{text}"))
    }

    fn save(&self) -> Result<()> {
        Ok(self.file.iter().try_for_each(|file| self.game.save(file))?)
    }

    pub fn play(mut self) -> Result<()> {
        self.say(&screen::opening(&self.game, &self.names, &self.computers))?;
        while self.game.next() != Next::Nobody {
            let computer = self.computers[self.game.mover()].clone();
            match (self.game.next(), computer) {
                (Next::Player, Some(computer)) => self.game.apply(computer.choose(&self.game)?)?,
                (Next::Player, _) if self.game.action_count() == 1 => self.game.apply(0)?,
                (Next::Dice, computer) if computer.is_some() || !self.has_real_dice => {
                    self.game.throw()?
                }
                _ if self.ask()? => {}
                _ => return self.say(&screen::parting(self.file.as_deref())),
            }
            self.tell()?;
        }
        self.say(&screen::ending(&self.game, &self.names))?;
        self.review()
    }

    /// Tells the steps that are new, and keeps them.
    fn tell(&mut self) -> Result<()> {
        let steps = self.game.steps()?;
        for step in &steps[self.told.min(steps.len())..] {
            let gap = if step.ends_turn { "\n" } else { "" };
            self.say(&format!("{} {}.{gap}", self.names[step.mover], step.words))?;
        }
        self.told = steps.len();
        self.save()
    }

    /// Asks a person until the game has moved. Says whether they play on.
    fn ask(&mut self) -> Result<bool> {
        let situation = self.game.situation();
        self.say(&screen::question(&situation, &self.names))?;
        loop {
            let Some(line) = self.read_line(&self.names[situation.mover])? else {
                return Ok(false);
            };
            let moved = match line.to_lowercase().as_str() {
                "quit" | "exit" => return Ok(false),
                "help" | "?" => self.say(screen::HELP).map(|()| false),
                "hint" => self.hint().map(|()| false),
                "undo" => self.undo(),
                "" if situation.next == Next::Dice => {
                    self.game.throw().map(|()| true).map_err(Failure::from)
                }
                "" => Ok(false),
                _ if situation.next == Next::Dice => {
                    self.game.roll(&line).map(|()| true).map_err(Failure::from)
                }
                letter => {
                    let action = screen::lettered(&situation, letter)
                        .map_or_else(|| self.game.find(&line), Ok);
                    action
                        .and_then(|action| self.game.apply(action))
                        .map(|()| true)
                        .map_err(Failure::from)
                }
            };
            match moved {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(Failure(why)) => self.say(&format!("No: {why}"))?,
            }
        }
    }

    fn read_line(&self, name: &str) -> Result<Option<String>> {
        self.console.print(|out| write!(out, "{name}> "))?;
        let mut bytes = Vec::new();
        let count = io::stdin()
            .lock()
            .read_until(b'\n', &mut bytes)
            .map_err(|cause| Failure::of("read standard input", cause))?;
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if count == 0 || !io::stdin().is_terminal() {
            self.say(&line.replace(char::is_control, "?"))?;
        }
        Ok((count > 0).then_some(line))
    }

    fn hint(&mut self) -> Result<()> {
        let solved = self.solved()?;
        let (value, values) = (solved.value(&self.game)?, solved.action_values(&self.game)?);
        self.say(&screen::hint(&self.game.situation(), (value, &values), solved.is_of_a_race()))
    }

    /// Goes back to the last thing that a person typed.
    fn undo(&mut self) -> Result<bool> {
        let mut earlier = self.game.clone();
        while earlier.undo()? {
            let is_typed = if earlier.next() == Next::Dice {
                self.has_real_dice
            } else {
                earlier.action_count() > 1
            };
            if is_typed && self.computers[earlier.mover()].is_none() {
                self.game = earlier;
                return self.say("Taken back.").map(|()| true);
            }
        }
        Err(Failure("there is nothing to take back".into()))
    }

    fn review(&mut self) -> Result<()> {
        let log = GameLog::from_iter([self.game.clone()]);
        match self.solved().and_then(|solved| solved.grade_log(&log, &self.context)) {
            Ok(grade) => self
                .console
                .print(|out| Report::from(&grade).write(Format::Table, out, &self.context))?,
            Err(error) => {
                self.console.note(&format!("there is no review: {}", Failure::from(error).0))
            }
        }
        self.file.iter().try_for_each(|_| {
            self.say(
                "\nFor a chart of the game, give its file to `hotdice grade --log FILE --out DIR`.",
            )
        })
    }
}
