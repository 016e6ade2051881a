//! How each kind of field holds the points that a walk carries, and what its formulas cost.

use super::Step;
use super::packed::{Quads, TwoWalks};
use super::strategy::{Costs, MOST_KEPT};
use crate::curve::XPoint;
use crate::field::lanes::{Lanes, Spread, Vector};
use crate::field::{Field, Fp2, Pack, PrimeField, Quad, tuned};
use crate::secrecy::Wiped;
use std::array::from_fn;

/// One or more walks that advance together.
pub trait Group: Pack {
    type Stack: Stack<Self>;

    /// Lane k gets lane `from[k]`.
    fn rearranged(&self, from: [usize; 8]) -> Self;
    /// For steps of `degree`, when the first and the last walk carry these many points of their own.
    fn costs(degree: u32, own: [usize; 2]) -> Costs;
}

/// Each walk's own points, and above them the points that the strategy keeps.
pub trait Stack<G: Group> {
    fn new(own: &[&[XPoint<G::Element>]]) -> Self;
    fn push(&mut self, point: &XPoint<G>);
    fn pop(&mut self) -> XPoint<G>;
    fn apply(&mut self, step: Step<&XPoint<G>>);
    /// One of the points that each walk came with.
    fn own(&self, index: usize) -> XPoint<G>;

    /// The images of the points that it was made with.
    fn own_points(&self, own: &[&[XPoint<G::Element>]]) -> Vec<Wiped<XPoint<G::Element>>> {
        let rows: Vec<_> = (0..longest(own)).map(|index| self.own(index).lanes()).collect();
        own.iter()
            .enumerate()
            .map(|(lane, points)| rows[..points.len()].iter().map(|row| row[lane]).collect())
            .collect()
    }
}

fn longest<T>(lists: &[&[T]]) -> usize {
    lists.iter().map(|list| list.len()).max().unwrap_or(0)
}

impl<G: Group> Stack<G> for Wiped<XPoint<G>> {
    fn new(own: &[&[XPoint<G::Element>]]) -> Self {
        let most = longest(own);
        let row = |index| XPoint::gather(own, |points| points.get(index).copied().unwrap_or_else(XPoint::infinity));
        let mut stack = Self::with_capacity(most + MOST_KEPT + 1);
        stack.extend((0..most).map(row));
        stack
    }

    fn push(&mut self, point: &XPoint<G>) {
        Vec::push(self, *point);
    }

    fn pop(&mut self) -> XPoint<G> {
        Vec::pop(self).expect("a strategy takes back only what it kept")
    }

    fn apply(&mut self, step: Step<&XPoint<G>>) {
        step.apply(self);
    }

    fn own(&self, index: usize) -> XPoint<G> {
        self[index]
    }
}

/// Costs when every product is paid for: 10 for M and 7 for S, additions included.
fn serial_costs(degree: u32, own: usize) -> Costs {
    let (multiply, codomain, push) = if degree == 3 { (108, 0, 54) } else { (108, 14, 74) };
    Costs { multiply, codomain, push: from_fn(|kept| push * (own + kept)) }
}

impl<F: PrimeField> Group for Fp2<F> {
    type Stack = Wiped<XPoint<Self>>;

    fn rearranged(&self, _from: [usize; 8]) -> Self {
        *self
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        serial_costs(degree, own)
    }
}

impl<F: PrimeField, V: Vector> Group for Fp2<Lanes<F, V>> {
    type Stack = Wiped<XPoint<Self>>;

    fn rearranged(&self, from: [usize; 8]) -> Self {
        let from = from.map(|lane| lane as u64);
        tuned!(Self, Self::new(self.re.shuffle(from), self.im.shuffle(from)))
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        serial_costs(degree, own)
    }
}

/// Pushing `count` packed points. In the costs of spread fields a round of eight products in Fp is 20,
/// one of four products in Fp² is 29, and one of eight is 41.
fn packed_push(degree: u32, count: usize) -> usize {
    let [one, two, four] = if degree == 3 { [54, 72, 110] } else { [72, 99, 150] };
    count / 4 * four + [0, one, two, four][count % 4]
}

impl<F: PrimeField, V: Vector> Group for Spread<F, V, 1> {
    type Stack = Quads<F, V>;

    fn rearranged(&self, _from: [usize; 8]) -> Self {
        *self
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        let (multiply, codomain) = if degree == 3 { (108, 0) } else { (120, 20) };
        Costs { multiply, codomain, push: from_fn(|kept| packed_push(degree, own + kept)) }
    }
}

impl<F: PrimeField, V: Vector> Group for Spread<F, V, 2> {
    type Stack = TwoWalks<F, V>;

    fn rearranged(&self, [a, b, ..]: [usize; 8]) -> Self {
        tuned!(Self, Spread(self.0.shuffle([a, b, a, b])))
    }

    fn costs(degree: u32, own: [usize; 2]) -> Costs {
        let [_, together] = TwoWalks::<F, V>::shares(own);
        let (multiply, codomain) = if degree == 3 { (144, 0) } else { (156, 20) };
        Costs { multiply, codomain, push: from_fn(|kept| packed_push(degree, together + 2 * kept)) }
    }
}
