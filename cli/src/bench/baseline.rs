//! The gate between this build and stored reports.

use super::Op;
use super::cases::Group;
use super::counting::count;
use super::gate::{
    Finding, Judgement, Metric, Stored, Threshold, judge_counts, judge_cycles, not_comparable, stored_rows,
};
use super::measure::measure;
use super::plan::{Job, Plan};
use super::workload::Case;
use crate::console::Progress;
use crate::files::hex::Seed;
use crate::report::{Report, row_name};
use crate::switches::{Switch, implied_set, to_names};
use anyhow::{Context, Result};
use rayon::prelude::*;
use sidhtool_core::{Observer, ParamSet};
use std::sync::atomic::{AtomicU64, Ordering};

/// The stored results that are to be measured again.
pub struct Baseline<'a> {
    rows: Vec<Stored<'a>>,
    /// What was asked for, and is not stored.
    missing: Vec<String>,
}

impl<'a> Baseline<'a> {
    /// The results of exactly these cases.
    pub fn of_cases(reports: &'a [Report], cases: &[Case]) -> Self {
        let measures =
            |case: &Case, (report, row): Stored| report.params == case.set.name() && row.is_same_work(&case.to_row());
        let rows: Vec<_> = stored_rows(reports).filter(|&row| cases.iter().any(|case| measures(case, row))).collect();
        let missing =
            cases.iter().filter(|case| !rows.iter().any(|&row| measures(case, row))).map(|case| case.name()).collect();
        Self { rows, missing }
    }

    /// The results that agree with everything that the job names.
    pub fn narrowed(reports: &'a [Report], job: &Job) -> Self {
        let sets: Vec<_> =
            job.params.iter().flat_map(|pattern| pattern.sets()).map(|&set| implied_set(set, job.switches)).collect();
        let has_set = |set: &ParamSet, (report, _): Stored| report.params == set.name();
        let has_op = |named: &Op, (_, row): Stored| row.op.parse().is_ok_and(|op| named.selects(op));
        let has_degree = |degree: &u32, (_, row): Stored| row.degree == Some(u64::from(*degree));
        let switches = to_names(job.switches);
        let is_wanted = |&stored: &Stored| {
            let row = stored.1;
            (sets.is_empty() || sets.iter().any(|set| has_set(set, stored)))
                && (job.ops.is_empty() || job.ops.iter().any(|op| has_op(op, stored)))
                && (job.degrees.is_empty() || job.degrees.iter().any(|degree| has_degree(degree, stored)))
                && switches.iter().all(|(name, value)| row.switches.get(name) == Some(value))
                && job.batch.is_none_or(|batch| batch.0 == row.batch)
                && job.threads.is_none_or(|threads| threads.0 == row.threads)
        };
        let rows: Vec<_> = stored_rows(reports).filter(is_wanted).collect();
        let absent_sets = sets.iter().filter(|set| !rows.iter().any(|&row| has_set(set, row))).map(|set| set.name());
        let absent_ops = job.ops.iter().filter(|op| !rows.iter().any(|&row| has_op(op, row))).map(|op| op.name());
        let absent_degrees = job.degrees.iter().filter(|degree| !rows.iter().any(|&row| has_degree(degree, row)));
        let missing = absent_sets.chain(absent_ops).map(str::to_owned);
        Self { missing: missing.chain(absent_degrees.map(|degree| format!("degree={degree}"))).collect(), rows }
    }

    /// Measures each result again on its own inputs. `plan` gives the budget for cycles.
    pub fn check(&self, plan: &Plan, metric: Metric, threshold: Threshold) -> Vec<Finding> {
        let (progress, done) = (Progress::new("checking"), AtomicU64::new(0));
        let check = |&stored: &Stored| {
            let outcome = match metric {
                Metric::Counts => recount(stored, threshold),
                Metric::Cycles => retime(stored, plan, threshold),
            };
            progress.progress(done.fetch_add(1, Ordering::Relaxed) + 1, self.rows.len() as u64);
            let judgement = outcome.unwrap_or_else(|error| not_comparable(format_args!("{error:#}")));
            Finding::new(row_name(&stored.0.params, stored.1), judgement)
        };
        let mut findings: Vec<_> = match metric {
            Metric::Counts => self.rows.par_iter().with_max_len(1).map(check).collect(),
            Metric::Cycles => self.rows.iter().map(check).collect(),
        };
        findings.extend(
            self.missing.iter().map(|name| Finding::new(name.clone(), not_comparable("missing from the baseline"))),
        );
        findings
    }
}

fn work_of((report, row): Stored) -> Result<(Case, Seed)> {
    Ok((Case::of_row(&report.params, row)?, report.seed.parse().context("the report's seed")?))
}

fn recount(stored: Stored, threshold: Threshold) -> Result<Judgement> {
    let ((case, seed), old) = (work_of(stored)?, stored.1);
    let (verdict, mut detail) =
        judge_counts(&old.counts, &count(case, &seed, old.counts.vector.is_some())?.total, threshold);
    for (name, value) in to_names(case.switches) {
        // Counts do not depend on the back end.
        if old.switches.get(&name) != Some(&value) && name != Switch::Backend.name() {
            detail += &format!("; auto now chooses {name}={value}");
        }
    }
    Ok((verdict, detail))
}

fn retime(stored: Stored, plan: &Plan, threshold: Threshold) -> Result<Judgement> {
    let (case, seed) = work_of(stored)?;
    let (plan, mut new) = (Plan { seed, jobs: Vec::new(), ..*plan }, Vec::new());
    measure(&plan, &[Group { cases: vec![case], compared: None, phases: false, lanes: false }], |reports| {
        new.extend(reports);
        Ok(())
    })?;
    Ok(judge_cycles(stored, (&new[0], &new[0].results[0]), threshold))
}
