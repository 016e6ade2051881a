//! Isogenies of degree 2^e and 3^e, in constant time.

use super::dual::Trail;
use super::strategy::MOST_KEPT;
use super::{Dual, Group, Stack, Step, Strategy};
use crate::curve::{Curve, Slope, XPoint};
use crate::field::Element;
use crate::params::Torsion;
use crate::secrecy::Wiped;
use ctutils::Choice;
use itertools::izip;
use std::slice;

/// An isogeny to compute.
pub struct Walk<E> {
    pub start: Slope<E>,
    pub kernel: XPoint<E>,
    /// The points to push through it.
    pub points: Vec<XPoint<E>>,
    /// Whether to store what the dual needs.
    pub keep_dual: bool,
}

impl<E> Walk<E> {
    pub fn new(start: Slope<E>, kernel: XPoint<E>) -> Self {
        Self { start, kernel, points: Vec::new(), keep_dual: false }
    }
}

pub struct Walked<E: Element> {
    pub curve: Curve<E>,
    pub points: Wiped<XPoint<E>>,
    /// Whether the kernel point had order exactly ℓ^e, and was not above (0, 0).
    pub valid: Choice,
    dual: Option<Dual<E>>,
}

impl<E: Element> Walked<E> {
    pub fn dual(&self) -> &Dual<E> {
        self.dual.as_ref().expect("the walk was asked to keep its dual")
    }
}

/// Takes up to `G::LANES` walks at once, by the optimal strategy.
///
/// Given the `official` strategy for ℓ = 3, it takes the official formulas too, and so has the official projective
/// coordinates. The kernels of its duals are then the images of each walk's first point, which must have order 3.
pub fn walk<G: Group>(
    torsion: &Torsion,
    official: Option<&Strategy>,
    walks: &[Walk<G::Element>],
) -> Vec<Walked<G::Element>> {
    let (ell, e) = (torsion.ell, torsion.e as usize);
    let (degree, per_step) = if ell == 2 { (4, 2) } else { (3, 1) };
    let own: Vec<_> = walks.iter().map(|walk| walk.points.as_slice()).collect();
    let costs = G::costs(degree, [own[0].len(), own[own.len() - 1].len()]);
    let strategy = official.unwrap_or_else(|| Strategy::optimal(e / per_step, &costs));

    let start = Slope::<G>::gather(walks, |walk| walk.start);
    let mut walker = Walker {
        decisions: strategy.0.iter(),
        pending: Vec::with_capacity(MOST_KEPT),
        point: XPoint::gather(walks, |walk| walk.kernel),
        stack: G::Stack::new(&own),
        curve: start.curve(),
        trail: walks.iter().any(|walk| walk.keep_dual).then(|| Trail::new(torsion)),
        is_official: official.is_some(),
    };
    walker.descend(e / per_step, &mut |b, point| start.multiply_by_power(ell, b * per_step, point));
    let of_order_ell = start.multiply_by_power(ell, e % per_step + per_step - 1, &walker.point);
    if e % per_step == 1 {
        // An odd exponent starts with a 2-isogeny. Every point so far has twice the order that the strategy expects.
        walker.stack.push(&walker.point);
        walker.point = of_order_ell;
        walker.take_step(2, true);
        walker.point = walker.stack.pop();
    }
    walker.finish(ell, per_step);

    let mut duals = walker.trail.into_iter().flat_map(Trail::duals);
    izip!(walks, walker.curve.lanes(), walker.stack.own_points(&own), of_order_ell.lanes())
        .map(|(walk, curve, points, kernel)| Walked {
            curve,
            points,
            valid: walk.start.curve().has_order(ell, &kernel) & !kernel.x.is_zero(),
            dual: duals.next(),
        })
        .collect()
}

/// A group's walks, under way.
struct Walker<'a, G: Group> {
    decisions: slice::Iter<'a, usize>,
    /// The steps that each kept point still stands for.
    pending: Vec<usize>,
    point: XPoint<G>,
    stack: G::Stack,
    curve: Curve<G>,
    trail: Option<Trail<G>>,
    is_official: bool,
}

impl<G: Group> Walker<'_, G> {
    /// Multiplies the point, which stands for `remaining` steps, until it is the kernel of one.
    fn descend(&mut self, mut remaining: usize, multiply: &mut dyn FnMut(usize, &XPoint<G>) -> XPoint<G>) {
        while remaining > 1 {
            let &b = self.decisions.next().expect("a strategy has a decision for every step but one");
            self.stack.push(&self.point);
            self.pending.push(b);
            (self.point, remaining) = (multiply(b, &self.point), remaining - b);
        }
    }

    /// The step whose kernel is the point.
    fn take_step(&mut self, degree: u32, needs_codomain: bool) {
        self.stack.apply(Step::new(degree, &self.point, needs_codomain.then_some(&mut self.curve)).as_ref());
        let Some(trail) = &mut self.trail else { return };
        match degree {
            2 => trail.extend(&[Step::dual_of_two(&self.point)]),
            3 if self.is_official => trail.extend(&[Step::new(3, &self.stack.own(0), None)]),
            3 => trail.extend(&[Step::dual_of_three(&self.point)]),
            _ => trail.extend(&Step::dual_of_four(&self.point)),
        }
    }

    /// Every step after the first descent.
    fn finish(&mut self, ell: u32, per_step: usize) {
        let (degree, by_round_trips) = (ell.pow(per_step as u32), ell == 3 && !self.is_official);
        let mut traveller = G::Stack::new(&[&[]]);
        while let Some(remaining) = self.pending.pop() {
            self.take_step(degree, remaining > 1 && !by_round_trips);
            if remaining == 1 {
                self.point = self.stack.pop();
            } else if by_round_trips {
                // The step's dual and then the step are a tripling. That costs 8M + 4S, and needs no codomain.
                let round_trip = [&Step::dual_of_three(&self.point), &Step::new(3, &self.point, None)];
                self.point = self.stack.pop();
                self.descend(remaining, &mut |b, point| {
                    traveller.push(point);
                    (0..2 * b).for_each(|k| traveller.apply(round_trip[k % 2].as_ref()));
                    traveller.pop()
                });
            } else {
                let curve = self.curve;
                self.point = self.stack.pop();
                self.descend(remaining, &mut |b, point| curve.multiply_by_power(ell, b * per_step, point));
            }
        }
        self.take_step(degree, true);
    }
}
