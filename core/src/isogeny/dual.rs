//! Pulling points back along a walk, by the duals of its steps (Naehrig and Renes).

use super::{Group, Stack, Step};
use crate::curve::XPoint;
use crate::field::Element;
use crate::params::Torsion;
use crate::secrecy::Wiped;
use std::array::from_fn;
use std::rc::Rc;

/// The duals of a group's steps. They stay in the group's lanes.
pub struct Trail<G: Group> {
    /// Each holds an index into `pairs`. A whole step has room for two pairs, and a dual needs one.
    steps: Vec<Step<usize>>,
    pairs: Wiped<XPoint<G>>,
}

/// The dual isogeny of one walk: a lane of a trail.
pub struct Dual<E: Element> {
    trail: Rc<dyn PullBack<E>>,
    lane: usize,
}

/// The dual of an isogeny, and points on its codomain.
pub type DualJob<'a, E> = (&'a Dual<E>, Vec<XPoint<E>>);

/// Hides which kind of group took the walk.
trait PullBack<E: Element> {
    fn pull_back(&self, jobs: &[DualJob<E>]) -> Wiped<XPoint<E>>;
}

impl<G: Group> Trail<G> {
    pub fn new(torsion: &Torsion) -> Self {
        Self { steps: Vec::new(), pairs: Wiped::with_capacity(torsion.e as usize) }
    }

    /// Adds the duals that undo one step, in the order that a point meets them.
    pub fn extend(&mut self, duals: &[Step<XPoint<G>>]) {
        let mut store = |pair| {
            self.pairs.extend_from_slice(std::slice::from_ref(pair));
            self.pairs.len() - 1
        };
        self.steps.extend(duals.iter().rev().map(|dual| dual.map(&mut store)));
    }

    /// The dual of each lane's walk.
    pub fn duals(self) -> impl Iterator<Item = Dual<G::Element>> {
        let trail: Rc<dyn PullBack<_>> = Rc::new(self);
        (0..G::LANES).map(move |lane| Dual { trail: trail.clone(), lane })
    }
}

impl<G: Group> PullBack<G::Element> for Trail<G> {
    fn pull_back(&self, jobs: &[DualJob<G::Element>]) -> Wiped<XPoint<G::Element>> {
        // A job takes as many lanes as it can, so that each lane has few points.
        let fits = |&rows: &usize| jobs.iter().map(|job| job.1.len().div_ceil(rows)).sum::<usize>() <= G::LANES;
        let rows = (1..).find(fits).expect("a group has a lane for each of its walks");
        let (lanes, own): (Vec<_>, Vec<_>) =
            jobs.iter().flat_map(|(dual, points)| points.chunks(rows).map(|points| (dual.lane, points))).unzip();
        let is_in_place = lanes.iter().copied().eq(0..lanes.len());
        let from = from_fn(|lane| lanes[lane.min(lanes.len() - 1)]);

        let mut stack = G::Stack::new(&own);
        for step in self.steps.iter().rev().map(|step| step.map(|&index| &self.pairs[index])) {
            if is_in_place {
                stack.apply(step);
            } else {
                stack.apply(step.map(|pair| pair.map(|part| part.rearranged(from))).as_ref());
            }
        }
        stack.own_points(&own).into_iter().flatten().collect()
    }
}

/// The images of all the jobs' points, in order. No two jobs may have the same dual.
pub fn pull_back<E: Element>(jobs: &[DualJob<E>]) -> Vec<XPoint<E>> {
    let groups = jobs.chunk_by(|a, b| Rc::ptr_eq(&a.0.trail, &b.0.trail));
    groups.flat_map(|group| group[0].0.trail.pull_back(group)).collect()
}
