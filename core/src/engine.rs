//! A back end at the level of points. It takes a list of independent jobs and decides how they share
//! its lanes, so the schemes above are written once for single operations and for batches.

use crate::curve::{Ladder, Slope, XPoint};
use crate::field::lanes::{LaneQuad, Lanes, Repeated, Spread, Vector};
use crate::field::{BaseField, Four, Fp2, Pack, PrimeField, Quad, power};
use crate::isogeny::{Group, Strategy, Walk, Walked, walk};
use crate::params::{Scalar, SikePrime, Torsion, Uint};
use std::marker::PhantomData;
use std::ops::Range;

/// The field Fp² of an engine, and a point over it.
pub type Ext<E> = Fp2<<E as Engine>::Fp>;
pub type Point<E> = XPoint<Ext<E>>;

/// A curve, with x(P), x(Q) and x(P − Q).
type Basis<F> = (Slope<F>, [XPoint<F>; 3]);

pub trait Engine: Sized + Send + Sync + 'static {
    type Fp: PrimeField;
    /// As many elements of Fp as the engine computes at once.
    type Wide: BaseField + Pack<Element = Self::Fp>;
    /// Fp for one job on its own.
    type Solo: Pack<Element = Self::Fp>;
    /// The four pairings of one key, and those of as many keys as the engine computes at once.
    type Quad: Quad<Base = Self::Fp, Single = Self::Quad>;
    type Quads: Quad<Base = Self::Fp, Single = Self::Quad, Constant = <Self::Quad as Quad>::Constant>;
    /// Fp² for one job on its own, and for two if the engine has lanes.
    type Single: Pack<Element = Ext<Self>>;
    type Couple: Pack<Element = Ext<Self>>;

    /// Runs the jobs `0..count` of a task, in groups.
    fn distribute<T: Task<Self>>(count: usize, task: &T) -> Vec<T::Output>;

    fn walk(torsion: &Torsion, official: Option<&Strategy>, walks: &[Walk<Ext<Self>>]) -> Vec<Walked<Ext<Self>>> {
        Self::distribute(walks.len(), &Walks { torsion, official, walks })
    }

    /// x([ℓ^times]P) for each point on its curve.
    fn multiply_by_power(ell: u32, times: u32, points: &[(Slope<Ext<Self>>, Point<Self>)]) -> Vec<Point<Self>> {
        Self::distribute(points.len(), &Multiples { ell, times, points })
    }

    /// x(P + [k]Q) for each scalar and its basis.
    fn ladder(ladder: Ladder, bases: &[Basis<Ext<Self>>]) -> Vec<Point<Self>> {
        Self::distribute(bases.len(), &Ladders { ladder, bases })
    }

    /// x([k]P) on E₆, for each scalar and its affine x(P).
    fn multiply_on_e6(ladder: Ladder, points: &[Ext<Self>]) -> Vec<Point<Self>> {
        Self::distribute(points.len(), &MultiplesOnE6 { ladder, points })
    }

    /// Raises each element to one public power.
    fn raise(bases: &mut [Self::Fp], exponent: &Uint) {
        for group in bases.chunks_mut(Self::Wide::LANES) {
            if let [base] = group {
                *base = power(*base, exponent);
            } else {
                power(Self::Wide::pack(group), exponent).unpack(group);
            }
        }
    }
}

/// An engine for one of SIKE's primes.
pub trait SikeEngine: Engine<Fp: PrimeField<Prime: SikePrime>> {}

impl<E: Engine<Fp: PrimeField<Prime: SikePrime>>> SikeEngine for E {}

/// Independent jobs that can run in any group.
pub trait Task<E: Engine> {
    type Output;
    fn run<G: Group<Element = Ext<E>>>(&self, jobs: Range<usize>) -> Vec<Self::Output>;
}

/// One job after the other, on the scalar field `F`.
pub struct Serial<F>(PhantomData<F>);

impl<F: PrimeField> Engine for Serial<F> {
    type Fp = F;
    type Wide = F;
    type Solo = F;
    type Quad = Four<F>;
    type Quads = Four<F>;
    type Single = Fp2<F>;
    type Couple = Fp2<F>;

    fn distribute<T: Task<Self>>(count: usize, task: &T) -> Vec<T::Output> {
        (0..count).flat_map(|job| task.run::<Fp2<F>>(job..job + 1)).collect()
    }
}

/// The lanes of `V`, with `F` for what is left over.
pub struct Vectorised<F, V>(PhantomData<(F, V)>);

impl<F: PrimeField, V: Vector> Engine for Vectorised<F, V> {
    type Fp = F;
    type Wide = Lanes<F, V>;
    type Solo = Repeated<F, V>;
    type Quad = LaneQuad<F, V>;
    type Quads = Fp2<Lanes<F, V>>;
    type Single = Spread<F, V, 1>;
    type Couple = Spread<F, V, 2>;

    fn distribute<T: Task<Self>>(count: usize, task: &T) -> Vec<T::Output> {
        let mut outputs = Vec::with_capacity(count);
        while outputs.len() < count {
            let first = outputs.len();
            // A vector of eight jobs takes as long as three pairs.
            outputs.extend(match count - first {
                1 => task.run::<Spread<F, V, 1>>(first..first + 1),
                2..=5 => task.run::<Spread<F, V, 2>>(first..first + 2),
                _ => task.run::<Fp2<Lanes<F, V>>>(first..count.min(first + 8)),
            });
        }
        outputs
    }
}

struct Walks<'a, F> {
    torsion: &'a Torsion,
    official: Option<&'a Strategy>,
    walks: &'a [Walk<F>],
}

impl<E: Engine> Task<E> for Walks<'_, Ext<E>> {
    type Output = Walked<Ext<E>>;

    fn run<G: Group<Element = Ext<E>>>(&self, jobs: Range<usize>) -> Vec<Self::Output> {
        walk::<G>(self.torsion, self.official, &self.walks[jobs])
    }
}

struct Multiples<'a, F> {
    ell: u32,
    times: u32,
    points: &'a [(Slope<F>, XPoint<F>)],
}

impl<E: Engine> Task<E> for Multiples<'_, Ext<E>> {
    type Output = Point<E>;

    fn run<G: Group<Element = Ext<E>>>(&self, jobs: Range<usize>) -> Vec<Point<E>> {
        let jobs = &self.points[jobs];
        let (curve, point) = (Slope::<G>::gather(jobs, |job| job.0), XPoint::gather(jobs, |job| job.1));
        curve.multiply_by_power(self.ell, self.times as usize, &point).lanes()[..jobs.len()].to_vec()
    }
}

struct MultiplesOnE6<'a, F> {
    ladder: Ladder<'a>,
    points: &'a [F],
}

impl<E: Engine> Task<E> for MultiplesOnE6<'_, Ext<E>> {
    type Output = Point<E>;

    fn run<G: Group<Element = Ext<E>>>(&self, jobs: Range<usize>) -> Vec<Point<E>> {
        let ladder = Ladder { scalars: &self.ladder.scalars[jobs.clone()], ..self.ladder };
        ladder.montgomery(&Slope::E6, &G::pack(&self.points[jobs.clone()]))[0].lanes()[..jobs.len()].to_vec()
    }
}

struct Ladders<'a, F> {
    ladder: Ladder<'a>,
    bases: &'a [Basis<F>],
}

impl<E: Engine> Task<E> for Ladders<'_, Ext<E>> {
    type Output = Point<E>;

    fn run<G: Group<Element = Ext<E>>>(&self, jobs: Range<usize>) -> Vec<Point<E>> {
        let scalars: &[Scalar] = &self.ladder.scalars[jobs.clone()];
        let jobs = &self.bases[jobs];
        let slope = Slope::<G>::gather(jobs, |job| job.0);
        let basis = [0, 1, 2].map(|k| XPoint::gather(jobs, |job| job.1[k]));
        Ladder { scalars, ..self.ladder }.three_point(&slope, &basis).lanes()[..jobs.len()].to_vec()
    }
}
