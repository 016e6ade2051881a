//! The best clock that the machine offers: hardware cycles, else time-stamp ticks, else nanoseconds.

use crate::report::ClockLabel;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Reading {
    /// In the clock's own unit.
    pub cycles: u64,
    pub nanoseconds: u64,
    /// How long this thread has had a CPU, where the system tells.
    pub cpu_nanoseconds: Option<u64>,
}

/// The time between two readings.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub cycles: u64,
    pub nanoseconds: u64,
    /// The part of `nanoseconds` for which the thread had a CPU.
    pub cpu_nanoseconds: u64,
}

impl Sample {
    /// `None` if a clock went backwards or stood still.
    fn between(start: Reading, end: Reading) -> Option<Self> {
        let elapsed = |start: u64, end: u64| end.checked_sub(start).filter(|&time| time > 0);
        let nanoseconds = elapsed(start.nanoseconds, end.nanoseconds)?;
        let on_cpu = start.cpu_nanoseconds.zip(end.cpu_nanoseconds).and_then(|(start, end)| elapsed(start, end));
        let cpu_nanoseconds = on_cpu.unwrap_or(nanoseconds).min(nanoseconds);
        Some(Self { cycles: elapsed(start.cycles, end.cycles)?, nanoseconds, cpu_nanoseconds })
    }

    /// Whether the thread lost the CPU for over 1% of the time, and for longer than reading the clocks takes.
    pub fn was_descheduled(&self) -> bool {
        self.nanoseconds.saturating_sub(self.cpu_nanoseconds) > (self.nanoseconds / 100).max(2000)
    }
}

pub trait Clock {
    fn read(&mut self) -> Reading;

    /// Times `work`, and does it again if the clock misbehaves, as after a move to another core.
    fn time(&mut self, mut work: impl FnMut() -> Result<()>) -> Result<Sample> {
        for _ in 0..10 {
            let start = self.read();
            work()?;
            if let Some(sample) = Sample::between(start, self.read()) {
                return Ok(sample);
            }
        }
        bail!("the clock went backwards or stood still ten times running, so nothing can be timed")
    }
}

/// Whose time a clock takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The thread that opens it.
    Thread,
    /// Work on several threads, for which only elapsed time has a meaning.
    Process,
}

pub struct SystemClock {
    scope: Scope,
    epoch: Instant,
    counter: Option<system::CycleCounter>,
}

impl SystemClock {
    pub fn open(scope: Scope) -> Self {
        Self {
            scope,
            epoch: Instant::now(),
            counter: (scope == Scope::Thread).then(system::CycleCounter::open).flatten(),
        }
    }

    pub fn label(&self) -> ClockLabel {
        let (source, unit) = match (&self.counter, time_stamp()) {
            (Some(_), _) => ("perf", "cycles"),
            (None, Some(_)) => ("tsc", "ticks"),
            (None, None) => ("monotonic", "ns"),
        };
        ClockLabel { source: source.to_owned(), unit: unit.to_owned() }
    }

    pub fn cycles(&mut self) -> u64 {
        self.counter.as_mut().map(system::CycleCounter::read).or_else(time_stamp).unwrap_or_else(|| self.nanoseconds())
    }

    fn nanoseconds(&self) -> u64 {
        self.epoch.elapsed().as_nanos() as u64
    }
}

impl Clock for SystemClock {
    fn read(&mut self) -> Reading {
        let cpu_nanoseconds = (self.scope == Scope::Thread).then(system::cpu_nanoseconds).flatten();
        Reading { nanoseconds: self.nanoseconds(), cycles: self.cycles(), cpu_nanoseconds }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn time_stamp() -> Option<u64> {
    use std::arch::x86_64::{_mm_lfence, _rdtsc};
    // SAFETY: every x86-64 CPU has LFENCE and RDTSC, and neither touches memory. The fence lets earlier work finish.
    Some(unsafe {
        _mm_lfence();
        _rdtsc()
    })
}

#[cfg(not(target_arch = "x86_64"))]
fn time_stamp() -> Option<u64> {
    None
}

pub use system::Pinned;

#[cfg(target_os = "linux")]
mod system {
    use perf_event::events::Hardware;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    use rustix::time::{ClockId, clock_gettime};

    pub struct CycleCounter(perf_event::Counter);

    impl CycleCounter {
        pub fn open() -> Option<Self> {
            let mut counter = Self(perf_event::Builder::new().kind(Hardware::CPU_CYCLES).build().ok()?);
            counter.0.enable().ok()?;
            // Some hypervisors offer a counter that never moves.
            (counter.read() < counter.read()).then_some(counter)
        }

        /// A failed read looks like a clock that went backwards, so its sample is dropped.
        pub fn read(&mut self) -> u64 {
            self.0.read().unwrap_or(0)
        }
    }

    pub fn cpu_nanoseconds() -> Option<u64> {
        Some(std::time::Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).ok()?.as_nanos() as u64)
    }

    /// Keeps this thread, and what it starts, on its present CPU until dropped.
    pub struct Pinned(CpuSet);

    impl Pinned {
        pub fn here() -> Option<Self> {
            let (before, mut only) = (sched_getaffinity(None).ok()?, CpuSet::new());
            only.set(Some(sched_getcpu()).filter(|&cpu| cpu < CpuSet::MAX_CPU)?);
            sched_setaffinity(None, &only).ok().map(|()| Self(before))
        }
    }

    impl Drop for Pinned {
        fn drop(&mut self) {
            // A thread that stays pinned is slower at worst.
            let _ = sched_setaffinity(None, &self.0);
        }
    }
}

/// Other systems have no cycle counter, thread clock or pinning here.
#[cfg(not(target_os = "linux"))]
mod system {
    pub enum CycleCounter {}

    impl CycleCounter {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn read(&mut self) -> u64 {
            match *self {}
        }
    }

    pub fn cpu_nanoseconds() -> Option<u64> {
        None
    }

    pub enum Pinned {}

    impl Pinned {
        pub fn here() -> Option<Self> {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives these readings of the cycle counter, while other time passes evenly.
    struct Scripted<I>(I, u64);

    impl<I: Iterator<Item = u64>> Clock for Scripted<I> {
        fn read(&mut self) -> Reading {
            self.1 += 1000;
            Reading { cycles: self.0.next().unwrap(), nanoseconds: self.1, cpu_nanoseconds: None }
        }
    }

    #[test]
    fn a_step_backwards_is_measured_again() {
        let sample = Scripted([500, 100, 200, 200, 300, 370].into_iter(), 0).time(|| Ok(())).unwrap();
        assert_eq!(sample.cycles, 70);
    }

    #[test]
    fn a_clock_that_only_runs_backwards_is_an_error() {
        let error = Scripted((0..1000).rev(), 0).time(|| Ok(())).unwrap_err();
        assert!(error.to_string().contains("backwards"));
    }

    #[test]
    fn time_off_the_cpu_is_noticed() {
        let sample = |cpu_nanoseconds| Sample { cycles: 1, nanoseconds: 1_000_000, cpu_nanoseconds };
        assert!(sample(900_000).was_descheduled());
        assert!(!sample(999_000).was_descheduled());
    }

    #[test]
    fn ticks_are_not_called_cycles() {
        let label = SystemClock::open(Scope::Process).label();
        let expected = if cfg!(target_arch = "x86_64") { ("tsc", "ticks") } else { ("monotonic", "ns") };
        assert_eq!((label.source.as_str(), label.unit.as_str()), expected);
    }
}
