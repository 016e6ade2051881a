//! The points of one or two walks, packed into vectors and pushed four at a time.

use super::pair::Packed;
use super::strategy::MOST_KEPT;
use super::{Stack, Step};
use crate::curve::XPoint;
use crate::field::lanes::{LaneQuad, Spread, Vector};
use crate::field::{Fp2, Pack, PrimeField, Quad, tuned};
use crate::secrecy::Wiped;

/// Two points to a quad, as X, Z, X, Z. A last point that is alone fills both halves.
pub struct Quads<F: PrimeField, V: Vector> {
    quads: Wiped<LaneQuad<F, V>>,
    count: usize,
}

/// The points in the two lanes of a spread field, as one quad.
#[inline(always)]
fn interleave<F: PrimeField, V: Vector, const COUNT: usize>(point: &XPoint<Spread<F, V, COUNT>>) -> LaneQuad<F, V> {
    point.x.0.shuffle([0, 0, 1, 1]).with(0b1010, point.z.0.shuffle([0, 0, 1, 1]))
}

/// The inverse of [`interleave`].
fn separate<F: PrimeField, V: Vector>(quad: &LaneQuad<F, V>) -> XPoint<Spread<F, V, 2>> {
    tuned!(V, XPoint { x: Spread(quad.shuffle([0, 2, 0, 2])), z: Spread(quad.shuffle([1, 3, 1, 3])) })
}

impl<F: PrimeField, V: Vector> Quads<F, V> {
    fn from_points(points: &[XPoint<Fp2<F>>]) -> Self {
        let mut quads = Wiped::with_capacity(points.len().div_ceil(2) + MOST_KEPT + 1);
        quads.extend(points.chunks(2).map(|two| {
            let last = two[two.len() - 1];
            LaneQuad::pack(&[two[0].x, two[0].z, last.x, last.z])
        }));
        Self { quads, count: points.len() }
    }

    fn point(&self, index: usize) -> XPoint<Spread<F, V, 1>> {
        let (quad, x) = (&self.quads[index / 2], index % 2 * 2);
        tuned!(V, XPoint { x: Spread(quad.shuffle([x; 4])), z: Spread(quad.shuffle([x + 1; 4])) })
    }

    #[inline(never)]
    fn map(&mut self, step: &Step<Packed<LaneQuad<F, V>>>) {
        let is_alone = self.count % 2 == 1;
        let (fours, rest) = self.quads.as_chunks_mut::<2>();
        if !fours.is_empty() {
            tuned!(V, {
                let step = step.map(
                    #[inline(always)]
                    |pair| Packed(LaneQuad::join(&pair.0, &pair.0)),
                );
                for quads in fours {
                    *quads = LaneQuad::split(&step.as_ref().image(&Packed(LaneQuad::join(&quads[0], &quads[1]))).0);
                }
            });
        }
        match rest {
            [quad] if is_alone => {
                tuned!(
                    V,
                    *quad = step
                        .map(
                            #[inline(always)]
                            |pair| Packed(Spread::<F, V, 2>(pair.0))
                        )
                        .as_ref()
                        .image(&Packed(Spread(*quad)))
                        .0
                        .0
                );
            }
            [quad] => tuned!(V, *quad = step.as_ref().image(&Packed(*quad)).0),
            _ => {}
        }
    }
}

impl<F: PrimeField, V: Vector> Stack<Spread<F, V, 1>> for Quads<F, V> {
    fn new(own: &[&[XPoint<Fp2<F>>]]) -> Self {
        Self::from_points(own[0])
    }

    fn push(&mut self, point: &XPoint<Spread<F, V, 1>>) {
        tuned!(
            V,
            match self.quads.last_mut() {
                Some(last) if self.count % 2 == 1 => *last = last.with(0b1100, interleave(point)),
                _ => self.quads.push(interleave(point)),
            }
        );
        self.count += 1;
    }

    fn pop(&mut self) -> XPoint<Spread<F, V, 1>> {
        self.count -= 1;
        let (point, last) = (self.point(self.count), &mut self.quads[self.count / 2]);
        tuned!(V, *last = last.shuffle([0, 1, 0, 1]));
        self.quads.truncate(self.count.div_ceil(2));
        point
    }

    fn apply(&mut self, step: Step<&XPoint<Spread<F, V, 1>>>) {
        tuned!(
            V,
            self.map(&step.map(
                #[inline(always)]
                |pair| Packed(interleave(pair))
            ))
        );
    }

    fn own(&self, index: usize) -> XPoint<Spread<F, V, 1>> {
        self.point(index)
    }
}

/// Two walks' points, with one of each in a quad.
pub struct TwoWalks<F: PrimeField, V: Vector> {
    both: Quads<F, V>,
    /// The first walk's own points if it has several and the second has none, as in encapsulation.
    first_only: Option<Quads<F, V>>,
}

impl<F: PrimeField, V: Vector> TwoWalks<F, V> {
    /// How many points of their own are kept apart, and how many are kept with the strategy's.
    pub fn shares(own: [usize; 2]) -> [usize; 2] {
        match own {
            [first, 0] if first > 1 => [first, 0],
            [first, second] => [0, 2 * first.max(second)],
        }
    }
}

impl<F: PrimeField, V: Vector> Stack<Spread<F, V, 2>> for TwoWalks<F, V> {
    fn new(own: &[&[XPoint<Fp2<F>>]]) -> Self {
        let own = [own[0], own.get(1).copied().unwrap_or_default()];
        let [apart, together] = Self::shares(own.map(<[_]>::len));
        let point = |k: usize| own[k % 2].get(k / 2).copied().unwrap_or_else(XPoint::infinity);
        Self {
            both: Quads::from_points(&(0..together).map(point).collect::<Wiped<_>>()),
            first_only: (apart > 0).then(|| Quads::from_points(own[0])),
        }
    }

    fn push(&mut self, point: &XPoint<Spread<F, V, 2>>) {
        tuned!(V, self.both.quads.push(interleave(point)));
        self.both.count += 2;
    }

    fn pop(&mut self) -> XPoint<Spread<F, V, 2>> {
        self.both.count -= 2;
        let point = separate(&self.both.quads[self.both.count / 2]);
        self.both.quads.truncate(self.both.count / 2);
        point
    }

    fn apply(&mut self, step: Step<&XPoint<Spread<F, V, 2>>>) {
        tuned!(V, {
            let step = step.map(
                #[inline(always)]
                |pair| Packed(interleave(pair)),
            );
            if let Some(points) = &mut self.first_only {
                points.map(&step.map(
                    #[inline(always)]
                    |pair| Packed(pair.0.shuffle([0, 1, 0, 1])),
                ));
            }
            self.both.map(&step);
        });
    }

    fn own(&self, index: usize) -> XPoint<Spread<F, V, 2>> {
        match &self.first_only {
            Some(points) => points.point(index).map(|part| Spread(part.0)),
            None => separate(&self.both.quads[index]),
        }
    }
}
