//! Naehrig and Renes: push nothing, pull the basis back by the dual isogeny, and pair it on the starting curve.
//!
//! The part of a pulled-back point that lies in the secret kernel must stay secret,
//! so everything between the dual and the final exponentiation is constant-time.

use super::basis3::{Candidate, ENOUGH_CANDIDATES, Flex, are_cubes, differences};
use super::codomain::entangled;
use super::pairing::{final_exponentiation, mirrored, on_starting_curve, order3_flex};
use super::{Compressor, Hint, Pairing, lift_bases};
use crate::curve::{Affine, XPoint, y_squared};
use crate::engine::{Ext, Point, SikeEngine};
use crate::field::{Complex, Element, Field, Fp2, Pack, square_roots};
use crate::isogeny::{DualJob, Walked, pull_back};
use crate::observer::Phase;
use crate::params::Scalar;
use itertools::izip;

/// For each key, the hint for a basis, and the image of that basis on the starting curve.
type PulledBack<E> = (Vec<Hint>, Vec<[Affine<Ext<E>>; 2]>);

const ON_CURVE: &str = "candidates lie on their curve";

/// A key's candidates in one round. A single walk pushes this many at once, and they hold a basis 19 times in 20.
const MOST_CANDIDATES: usize = 4;

/// A candidate that has been pulled back to E₀, and which of the four lines of E₀/3E₀ it lies on.
struct Classified<F> {
    candidate: Candidate<F>,
    image: Affine<F>,
    line: u8,
}

impl<E: SikeEngine> Compressor<'_, E> {
    pub(super) fn dual(
        &self,
        pairing: Pairing,
        curves: &[Ext<E>],
        walked: &[Walked<Ext<E>>],
    ) -> Vec<(Hint, [Scalar; 4])> {
        let (hints, bases) = if self.torsion.ell == 2 {
            self.pull_back_basis2(curves, walked)
        } else {
            self.pull_back_basis3(curves, walked)
        };
        self.observer.phase(Phase::Pairing);
        let mut values = on_starting_curve::<E>(pairing, self.torsion, &bases);
        final_exponentiation::<E>(self.cofactor, &mut values);
        hints.into_iter().zip(self.reverse_decomposition(&values)).collect()
    }

    /// The images of all the jobs' points, in order.
    fn pull_back(&self, jobs: &[DualJob<Ext<E>>]) -> Vec<Point<E>> {
        self.observer.phase(Phase::Isogeny);
        let images = pull_back(jobs);
        self.observer.phase(Phase::Basis);
        images
    }

    /// Goes on from E₆ to E₀, by x ↦ (x + 1)²/4ix.
    fn pull_back_to_e0(&self, jobs: &[DualJob<Ext<E>>]) -> Vec<Point<E>> {
        let further = |p: Point<E>| XPoint { x: (p.x + p.z).square(), z: (p.x.double() * p.z.double()).times_i() };
        self.pull_back(jobs).into_iter().map(further).collect()
    }

    fn pull_back_basis2(&self, curves: &[Ext<E>], walked: &[Walked<Ext<E>>]) -> PulledBack<E> {
        let (mut hints, mut jobs) = (Vec::new(), Vec::new());
        for (&a, walked) in curves.iter().zip(walked) {
            let (hint, basis) = entangled::<E>(a);
            hints.push(hint);
            jobs.push((walked.dual(), basis.to_vec()));
        }
        (hints, lift_bases::<E>(&vec![Fp2::from_u64(6); curves.len()], &self.pull_back(&jobs)))
    }

    fn pull_back_basis3(&self, curves: &[Ext<E>], walked: &[Walked<Ext<E>>]) -> PulledBack<E> {
        let found = self.descent(curves, walked);
        // The relative sign is defined on the codomain, so the difference has to be pulled back too.
        let pairs: Vec<_> = found.iter().flatten().map(|point| point.candidate.point).collect();
        let job = |(walked, difference): (_, Option<_>)| (Walked::dual(walked), vec![difference.expect(ON_CURVE)]);
        let jobs: Vec<_> = walked.iter().zip(differences::<E>(curves, &pairs)).map(job).collect();
        izip!(&found, self.pull_back_to_e0(&jobs))
            .map(|(found, difference)| {
                let (first, second) = (found[0].image, found[1].image);
                let y = Fp2::choose(first.differs_by(&second, Fp2::zero(), &difference), -second.y, second.y);
                (Candidate::hint(&found[0].candidate, &found[1].candidate), [first, Affine { y, ..second }])
            })
            .unzip()
    }

    /// The first two candidates on each curve that are independent modulo 3.
    fn descent(&self, curves: &[Ext<E>], walked: &[Walked<Ext<E>>]) -> Vec<Vec<Classified<Ext<E>>>> {
        let mut found: Vec<Vec<Classified<Ext<E>>>> = curves.iter().map(|_| Vec::with_capacity(2)).collect();
        let mut supplies: Vec<_> = curves.iter().map(|&a| Candidate::all_vartime(a)).collect();
        loop {
            let (mut candidates, mut jobs) = (Vec::new(), Vec::new());
            let unfinished: Vec<_> = (0..curves.len()).filter(|&job| found[job].len() < 2).collect();
            for &job in &unfinished {
                // Idle lanes take spare candidates, which make another round unlikely.
                let count = (E::Wide::LANES / unfinished.len()).clamp(2 - found[job].len(), MOST_CANDIDATES);
                let fresh: Vec<_> = (0..count).map(|_| supplies[job].next().expect(ENOUGH_CANDIDATES)).collect();
                jobs.push((walked[job].dual(), fresh.iter().map(|fresh| fresh.point).collect()));
                candidates.extend(fresh.into_iter().map(|candidate| (job, candidate)));
            }
            if candidates.is_empty() {
                return found;
            }
            let images = self.pull_back_to_e0(&jobs);
            for ((job, candidate), (image, line)) in candidates.into_iter().zip(self.classify(&images)) {
                let wanted = |line: &u8| found[job].len() < 2 && found[job].iter().all(|first| first.line != *line);
                if let Some(line) = line.filter(wanted) {
                    found[job].push(Classified { candidate, image, line });
                }
            }
        }
    }

    /// Lifts each point of E₀, and finds its line modulo 3 from its two pairings of order 3. A multiple of 3 has none.
    fn classify(&self, points: &[Point<E>]) -> Vec<(Affine<Ext<E>>, Option<u8>)> {
        let xs = XPoint::normalize_all(points);
        let ys = square_roots(&xs.iter().map(|&x| y_squared(Fp2::zero(), x)).collect::<Vec<_>>(), E::raise);
        let points: Vec<_> = xs.into_iter().zip(ys).map(|(x, y)| Affine { x, y }).collect();
        let flex: &Flex<Ext<E>> = order3_flex::<E::Fp>();
        let pairs: Vec<_> = points.iter().map(|point| [flex.at(point), flex.at(&mirrored(point))]).collect();
        let test = |values: &[Ext<E>]| are_cubes::<E>(self.cofactor, self.torsion, values);
        let products = pairs.iter().map(|[first, second]| *first * *second);
        // The product decides only if neither factor is a cube, so it waits unless lanes are idle.
        let early = products.clone().filter(|_| E::Wide::LANES > 1);
        let cubes = test(&pairs.as_flattened().iter().copied().chain(early).collect::<Vec<_>>());
        let line = |(k, product): (usize, Ext<E>)| match [cubes[2 * k], cubes[2 * k + 1]] {
            [true, true] => None,
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => Some(2 + u8::from(cubes.get(2 * pairs.len() + k).copied().unwrap_or_else(|| test(&[product])[0]))),
        };
        points.into_iter().zip(products.enumerate().map(line)).collect()
    }
}
