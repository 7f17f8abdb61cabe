//! The line that shows, on a terminal, what is being worked on and how far that has come.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hotdice::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

const UNNAMED: &str = "Working";
/// Work that is over sooner shows no line.
const PATIENCE: Duration = Duration::from_millis(250);
/// The first moments of a task say little about the rest.
const LEAST_TO_JUDGE_BY: Duration = Duration::from_secs(2);
/// The most by which a task's pace may have changed, as a share, for its end to be foretold.
const STEADY: f64 = 0.2;

/// It hears of progress from any thread, and shows it only when it is told to draw.
#[derive(Debug)]
pub struct ProgressLine {
    started: Instant,
    /// The steps of the present task that are done. Every worker counts here, so it has no lock.
    done: AtomicU64,
    shown: Mutex<(ProgressBar, Task)>,
}

#[derive(Debug)]
struct Task {
    name: String,
    /// It is 0 if they cannot be counted.
    steps: u64,
    started: Instant,
    /// The share of the steps that was done at each time.
    history: Vec<(Duration, f64)>,
}

impl Task {
    fn new(name: &str, steps: u64) -> Self {
        Self { name: name.into(), steps, started: Instant::now(), history: Vec::new() }
    }
}

impl Default for ProgressLine {
    fn default() -> Self {
        let shown = Mutex::new((ProgressBar::hidden(), Task::new(UNNAMED, 0)));
        Self { started: Instant::now(), done: 0.into(), shown }
    }
}

impl Progress for ProgressLine {
    fn begin(&self, name: &str, steps: u64) {
        let (_, task) = &mut *self.shown();
        self.done.store(0, Ordering::Relaxed);
        *task = Task::new(name, steps);
    }

    fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Ordering::Relaxed);
    }
}

impl ProgressLine {
    fn shown(&self) -> MutexGuard<'_, (ProgressBar, Task)> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// Draws the line on standard error, and gives the time left if that can be trusted.
    pub fn draw(&self) -> Option<Duration> {
        let (bar, task) = &mut *self.shown();
        let (started, done) = (self.started, self.done());
        if started.elapsed() < PATIENCE {
            return None;
        }
        let is_counted = done < task.steps;
        task.history
            .extend(is_counted.then(|| (task.started.elapsed(), done as f64 / task.steps as f64)));
        let left = time_left(&task.history).filter(|_| is_counted);
        let time = match left {
            Some(left) => format!("about {:#} left in this step", HumanDuration(left)),
            None => format!("{}s so far", started.elapsed().as_secs()),
        };
        let template = match task.steps {
            _ if is_counted => format!("{} [{{wide_bar}}] {{percent:>3}}%, {time}", task.name),
            0 => format!("{}: {time}", task.name),
            // What follows the last step is no longer this task.
            _ => format!("{UNNAMED}: {time}"),
        };
        bar.set_style(ProgressStyle::with_template(&template).ok()?.progress_chars("=> "));
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.update(|bar| {
            bar.set_len(task.steps);
            bar.set_pos(done);
        });
        left
    }

    /// Takes the line away until it is next drawn.
    pub fn hide(&self) {
        std::mem::replace(&mut self.shown().0, ProgressBar::hidden()).finish_and_clear();
    }
}

/// It is known once the later half of the time so far went at about the pace of the whole.
fn time_left(history: &[(Duration, f64)]) -> Option<Duration> {
    let &(now, done) = history.last().filter(|(now, _)| *now >= LEAST_TO_JUDGE_BY)?;
    let &(then, before) = history.get(history.partition_point(|(time, _)| *time < now / 2))?;
    let (pace, of_late) = (done / now.as_secs_f64(), (done - before) / (now - then).as_secs_f64());
    let left = Duration::try_from_secs_f64((1.0 - done) / of_late).ok();
    left.filter(|_| (of_late / pace - 1.0).abs() <= STEADY)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(seconds: u64, done: impl Fn(f64) -> f64) -> Option<f64> {
        let at = |tick| (Duration::from_millis(100 * tick), done(tick as f64 / 10.0));
        time_left(&Vec::from_iter((1..=10 * seconds).map(at)))
            .map(|wait| wait.as_secs_f64().round())
    }

    #[test]
    fn time_left_needs_a_steady_pace() {
        assert_eq!(seconds_left(10, |time| time / 100.0), Some(90.0));
        assert_eq!(seconds_left(1, |time| time / 100.0), None);
        assert_eq!(seconds_left(10, |_| 0.0), None);
        assert_eq!(seconds_left(10, |time| (time / 60.0).powi(3)), None);
        assert_eq!(seconds_left(10, |time| (time / 60.0).sqrt()), None);
    }
}
