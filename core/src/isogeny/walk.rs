//! Isogenies of degree 2^e and 3^e, in constant time.

use super::{Group, Stack, Step, Strategy};
use crate::curve::{Curve, Slope, XPoint};
use crate::field::{Element, Pack};
use crate::params::Torsion;
use crate::secrecy::Wiped;
use ctutils::Choice;
use itertools::izip;
use std::array::from_fn;

/// An isogeny to compute.
pub struct Walk<E> {
    pub start: Slope<E>,
    pub kernel: XPoint<E>,
    /// The points to push through it.
    pub points: Vec<XPoint<E>>,
    /// Whether to store what the dual needs. For ℓ = 3, the first point must then have order 3
    /// and lie outside the kernel: its images generate the kernels of the duals.
    pub keep_dual: bool,
}

impl<E> Walk<E> {
    pub fn new(start: Slope<E>, kernel: XPoint<E>) -> Self {
        Self { start, kernel, points: Vec::new(), keep_dual: false }
    }
}

pub struct Walked<G: Group> {
    pub curve: Curve<G::Element>,
    pub points: Wiped<XPoint<G::Element>>,
    /// Whether the kernel point had order exactly ℓ^e, and was not above (0, 0).
    pub valid: Choice,
    /// One point for each step, if the dual was asked for.
    trail: Wiped<XPoint<G>>,
}

/// Takes up to `G::LANES` walks at once. Without a strategy it follows the optimal one.
pub fn walk<G: Group>(
    torsion: &Torsion,
    strategy: Option<&Strategy>,
    walks: &[Walk<G::Element>],
) -> Vec<Walked<G::Single>> {
    let (ell, e) = (torsion.ell, torsion.e as usize);
    let (degree, per_step) = if ell == 2 { (4, 2) } else { (3, 1) };
    let own: Vec<_> = walks.iter().map(|walk| walk.points.as_slice()).collect();
    let costs = G::costs(degree, [own[0].len(), own[own.len() - 1].len()]);
    let mut decisions = strategy.unwrap_or_else(|| Strategy::optimal(e / per_step, &costs)).0.iter();

    let mut stack = G::Stack::new(&own);
    let start = Slope::<G>::gather(walks, |walk| walk.start);
    let mut curve = start.curve();
    let mut point = XPoint::<G>::gather(walks, |walk| walk.kernel);
    let mut trails: Vec<_> =
        walks.iter().map(|walk| Wiped::with_capacity(if walk.keep_dual { e / per_step + 1 } else { 0 })).collect();
    let mut of_order_ell = None;
    let mut take_step =
        |degree: u32, kernel: &XPoint<G>, stack: &mut G::Stack, curve: &mut Curve<G>, needs_codomain: bool| {
            of_order_ell.get_or_insert_with(|| curve.multiply_by_power(2, usize::from(degree == 4), kernel));
            stack.apply(&Step::new(degree, kernel, needs_codomain.then_some(curve)));
            for (lane, trail) in trails.iter_mut().enumerate().filter(|(lane, _)| walks[*lane].keep_dual) {
                trail.push(&if ell == 3 { stack.own(lane, 0) } else { kernel.map(|part| part.single(lane)) });
            }
        };

    // The steps that each kept point still stands for.
    let (mut pending, mut remaining) = (Vec::with_capacity(16), e / per_step);
    let mut is_at_start = true;
    loop {
        while remaining > 1 {
            let &b = decisions.next().expect("a strategy has a decision for every step but one");
            stack.push(&point);
            pending.push(b);
            point = if is_at_start {
                start.multiply_by_power(ell, b * per_step, &point)
            } else {
                curve.multiply_by_power(ell, b * per_step, &point)
            };
            remaining -= b;
        }
        if is_at_start && e % per_step == 1 {
            // An odd exponent starts with a 2-isogeny. Every point so far has twice the order that the strategy expects.
            stack.push(&point);
            take_step(2, &start.multiply_by_power(2, 2, &point), &mut stack, &mut curve, true);
            point = stack.pop();
        }
        take_step(degree, &point, &mut stack, &mut curve, pending.last() != Some(&1));
        let Some(next) = pending.pop() else { break };
        (point, remaining, is_at_start) = (stack.pop(), next, false);
    }

    let first_kernels = of_order_ell.expect("a walk has a step").lanes();
    izip!(0.., walks, curve.lanes(), first_kernels, trails)
        .map(|(lane, walk, curve, kernel, trail)| Walked {
            curve,
            points: own_points::<G>(&stack, lane, walk.points.len()),
            valid: walk.start.curve().has_order(ell, &kernel) & !kernel.x.is_zero(),
            trail,
        })
        .collect()
}

/// Points of a codomain, and the walk that led there. It must have kept its dual.
pub struct Dual<'a, G: Group> {
    pub walked: &'a Walked<G>,
    pub points: Vec<XPoint<G::Element>>,
}

/// Maps the points of up to `G::LANES` walks to their domains, by the dual isogenies.
pub fn pull_back<G: Group>(torsion: &Torsion, jobs: &[Dual<G::Single>]) -> Vec<Wiped<XPoint<G::Element>>> {
    let mut stack = G::Stack::new(&jobs.iter().map(|job| job.points.as_slice()).collect::<Vec<_>>());
    for index in (0..jobs[0].walked.trail.len()).rev() {
        let kernels: [_; 8] = from_fn(|lane| &jobs[lane.min(jobs.len() - 1)].walked.trail[index]);
        let kernel = &XPoint { x: G::from_singles(kernels.map(|k| &k.x)), z: G::from_singles(kernels.map(|k| &k.z)) };
        if torsion.ell == 3 {
            stack.apply(&Step::new(3, kernel, None));
        } else if index == 0 && torsion.e % 2 == 1 {
            stack.apply(&Step::dual_of_two(kernel));
        } else {
            Step::dual_of_four(kernel).iter().for_each(|step| stack.apply(step));
        }
    }
    jobs.iter().enumerate().map(|(lane, job)| own_points::<G>(&stack, lane, job.points.len())).collect()
}

fn own_points<G: Group>(stack: &G::Stack, lane: usize, count: usize) -> Wiped<XPoint<G::Element>> {
    (0..count).map(|index| stack.own(lane, index).map(|part| part.first())).collect()
}
