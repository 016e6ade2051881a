//! The cycle gate: two builds take turns on one CPU until their ratio is known well enough.

use super::clock::{Pinned, Sample};
use super::gate::{Finding, Judgement, Threshold, Verdict, describe_ratio, not_comparable};
use super::sampler::{Budget, Sampler};
use super::worker::Worker;
use super::workload::Case;
use crate::console::Progress;
use crate::files::hex::Seed;
use anyhow::{Context, Result, ensure};
use sidhtool_core::Observer;
use std::path::Path;
use std::time::Duration;

/// Where a process lands in memory makes it a little faster or slower for life, so each build runs as several.
const PROCESSES: usize = 4;
/// The chance that one look at the interval misleads. There are about a dozen looks at most.
const RISK_PER_LOOK: f64 = 0.001;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The most to spend on one result. A plan's own budget is sized for a table, and too small for a verdict.
pub fn budget(samples: Option<usize>, time: Option<Duration>) -> Budget {
    samples.map_or(Budget::Time(time.unwrap_or(DEFAULT_TIME)), Budget::Samples)
}

pub fn check(old: &Path, cases: &[Case], seed: &Seed, budget: Budget, threshold: Threshold) -> Result<Vec<Finding>> {
    // A bare file name would be looked up on the PATH, where another sidhtool may well be.
    let old = if old.exists() { std::path::absolute(old)? } else { old.to_owned() };
    let (new, progress) = (std::env::current_exe()?, Progress::new("taking turns"));
    let check = |(k, &case): (usize, &Case)| {
        progress.progress(k as u64, cases.len() as u64);
        // The workers inherit the CPU.
        let _pinned = (case.threads == 1).then(Pinned::here);
        let pairs = (0..PROCESSES).map(|_| Ok([Worker::start(&old)?, Worker::start(&new)?])).collect::<Result<_>>()?;
        let judgement = take_turns(pairs, case, seed, budget, threshold);
        Ok(Finding::new(case.name(), judgement.unwrap_or_else(|error| not_comparable(format_args!("{error:#}")))))
    };
    cases.iter().enumerate().map(check).collect()
}

fn take_turns(
    mut pairs: Vec<[Worker; 2]>,
    case: Case,
    seed: &Seed,
    budget: Budget,
    threshold: Threshold,
) -> Result<Judgement> {
    const BUILDS: [&str; 2] = ["the old build", "this build"];
    let mut counts_cycles = false;
    for [old, new] in &mut pairs {
        ensure!(old.build.debug_assertions == new.build.debug_assertions, "only one build has debug assertions");
        let clocks = [old.prepare(case, seed).context(BUILDS[0])?, new.prepare(case, seed).context(BUILDS[1])?];
        counts_cycles = clocks.iter().all(|clock| clock.source == "perf");
    }
    // Hardware cycles and the thread's CPU clock both stop while another program has the CPU. Ticks do not.
    let cost: fn(&Sample) -> u64 = if counts_cycles { |sample| sample.cycles } else { |sample| sample.cpu_nanoseconds };
    let take =
        |build: usize, round: usize| pairs[round % PROCESSES][build].sample(round / PROCESSES).context(BUILDS[build]);
    decide(Sampler::new(2, take), PROCESSES * case.inputs(), cost, budget, threshold)
}

/// Samples until the interval lies on one side of the threshold, looking at it each time the rounds have doubled.
fn decide(
    mut sampler: Sampler<impl FnMut(usize, usize) -> Result<Sample>>,
    cycle: usize,
    cost: fn(&Sample) -> u64,
    budget: Budget,
    threshold: Threshold,
) -> Result<Judgement> {
    /// The fewest rounds that give an interval at this risk, rounded up to a round for each process.
    const FEWEST_ROUNDS: usize = 12;
    let mut next_look = 4 * cycle;
    loop {
        sampler.round()?;
        let rounds = sampler.rounds();
        let is_spent = match budget {
            Budget::Samples(samples) => rounds >= samples,
            Budget::Time(time) => sampler.spent >= 2 * time && rounds >= FEWEST_ROUNDS,
        };
        if rounds < next_look && !is_spent {
            continue;
        }
        next_look *= 2;
        let ratios = sampler.series[1].ratios_to(&sampler.series[0], cost);
        let Some(interval) = ratios.median_interval(RISK_PER_LOOK) else {
            return Ok((
                Verdict::Inconclusive,
                format!("{rounds} samples are too few; use --samples {FEWEST_ROUNDS} or more"),
            ));
        };
        let detail = format!("{} in {rounds} rounds", describe_ratio(ratios.median(), interval));
        match threshold.judge(interval) {
            Verdict::Inconclusive if !is_spent => {}
            Verdict::Inconclusive => return Ok((Verdict::Inconclusive, detail + "; raise --seconds or --samples")),
            verdict => return Ok((verdict, detail)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::sampler::tests::drifting;

    fn verdict(new_cost: f64, budget: Budget) -> Verdict {
        decide(Sampler::new(2, drifting([1.0, new_cost])), 32, |sample| sample.cycles, budget, "3%".parse().unwrap())
            .unwrap()
            .0
    }

    #[test]
    fn the_verdict_follows_the_threshold_under_drift() {
        let (pass, fail) = (Verdict::Pass, Verdict::Regression);
        for (cost, expected) in [(0.5, pass), (1.0, pass), (1.029, pass), (1.031, fail), (1.05, fail)] {
            assert_eq!(verdict(cost, Budget::Samples(100_000)), expected, "{cost}");
        }
    }

    #[test]
    fn a_spent_budget_is_no_pass() {
        assert_eq!(verdict(1.03, Budget::Time(Duration::from_millis(500))), Verdict::Inconclusive);
        assert_eq!(verdict(1.0, Budget::Samples(3)), Verdict::Inconclusive);
    }
}
