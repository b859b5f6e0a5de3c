//! Shows on standard error how far a run over many deals has got.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::cli::show::words::grouped;

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
const FIRST_LOG_LINE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);
const STEPS: u64 = 1000;

/// A terminal gets a bar. A log gets a line each time that the wait has doubled, and at least every ten minutes.
pub struct Bar {
    start: Instant,
    due: Duration,
    drawn: Option<ProgressBar>,
}

impl Bar {
    pub fn new() -> Bar {
        let style = ProgressStyle::with_template("[{bar:12}] {wide_msg}").expect("the template is sound");
        let drawn = io::stderr().is_terminal().then(|| ProgressBar::new(STEPS).with_style(style.progress_chars("=> ")));
        Bar { start: Instant::now(), due: if drawn.is_some() { QUIET_START } else { FIRST_LOG_LINE }, drawn }
    }

    pub fn show(&mut self, done: u64, total: u128, remark: impl FnOnce() -> String) {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return;
        }
        let share = done as f64 / total as f64;
        let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share - 1.0)).ok();
        let left = left.filter(|left| left.as_secs() < 1 << 40);
        let left = left.map(|left| format!(", {} left", HumanDuration(left))).unwrap_or_default();
        let total = grouped(total.try_into().unwrap_or(u64::MAX));
        let line = format!("{} of {total}{}{left}", grouped(done), remark());
        if let Some(bar) = &self.drawn {
            bar.set_message(line);
            bar.set_position((share * STEPS as f64) as u64);
            self.due = elapsed + REDRAW;
        } else {
            let _ = writeln!(io::stderr(), "{line}");
            self.due = elapsed + elapsed.min(LONGEST_SILENCE);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.drawn.iter().for_each(ProgressBar::finish_and_clear);
    }
}
