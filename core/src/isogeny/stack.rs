//! How each kind of field holds the points that a walk carries, and what its formulas cost.

use super::Step;
use super::strategy::{Costs, MOST_KEPT};
use crate::curve::XPoint;
use crate::field::lanes::{LaneQuad, Lanes, Spread, Vector};
use crate::field::{Field, Fp2, Pack, PrimeField, tuned};
use crate::secrecy::Wiped;
use std::array::from_fn;

/// One or more walks that advance together.
pub trait Group: Pack {
    /// The same back end's field for one walk.
    type Single: Group<Element = Self::Element, Single = Self::Single>;
    type Stack: Stack<Self>;

    fn single(&self, lane: usize) -> Self::Single;
    /// For steps of `degree`, when the first and the last walk carry these many points of their own.
    fn costs(degree: u32, own: [usize; 2]) -> Costs;
}

/// Each walk's own points, and above them the points that the strategy keeps.
pub trait Stack<G: Group> {
    fn new(own: &[&[XPoint<G::Element>]]) -> Self;
    fn push(&mut self, point: XPoint<G>);
    fn pop(&mut self) -> XPoint<G>;
    fn apply(&mut self, step: &Step<G>);
    /// One of the points that a walk came with.
    fn own(&self, lane: usize, index: usize) -> XPoint<G::Single>;
}

impl<G: Group> Stack<G> for Wiped<XPoint<G>> {
    fn new(own: &[&[XPoint<G::Element>]]) -> Self {
        let most = own.iter().map(|points| points.len()).max().unwrap_or(0);
        let row = |index| XPoint::gather(own, |points| points.get(index).copied().unwrap_or_else(XPoint::infinity));
        let mut stack = Self::with_capacity(most + MOST_KEPT + 1);
        stack.extend((0..most).map(row));
        stack
    }

    fn push(&mut self, point: XPoint<G>) {
        Vec::push(self, point);
    }

    fn pop(&mut self) -> XPoint<G> {
        Vec::pop(self).expect("a strategy takes back only what it kept")
    }

    fn apply(&mut self, step: &Step<G>) {
        step.apply(self);
    }

    fn own(&self, lane: usize, index: usize) -> XPoint<G::Single> {
        self[index].map(|part| part.single(lane))
    }
}

/// Costs when every product is paid for: 10 for M and 7 for S, additions included.
fn serial_costs(degree: u32, own: usize) -> Costs {
    let (multiply, codomain, push) = if degree == 3 { (105, 41, 54) } else { (108, 14, 74) };
    Costs { multiply, codomain, push: from_fn(|kept| push * (own + kept)) }
}

impl<F: PrimeField> Group for Fp2<F> {
    type Single = Self;
    type Stack = Wiped<XPoint<Self>>;

    fn single(&self, _lane: usize) -> Self {
        *self
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        serial_costs(degree, own)
    }
}

impl<F: PrimeField, V: Vector> Group for Fp2<Lanes<F, V>> {
    type Single = Spread<F, V, 1>;
    type Stack = Wiped<XPoint<Self>>;

    fn single(&self, lane: usize) -> Self::Single {
        tuned!(Self, Spread::from_repeated(LaneQuad::broadcast(self, lane)))
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        serial_costs(degree, own)
    }
}

/// Pushing `count` points two at a time. In the costs of spread fields, a round of eight products in Fp
/// is 2, and a round of four products in Fp² is 3.
fn paired_push(degree: u32, count: usize) -> usize {
    let (two, one) = if degree == 3 { (8, 6) } else { (11, 8) };
    count / 2 * two + count % 2 * one
}

impl<F: PrimeField, V: Vector> Group for Spread<F, V, 1> {
    type Single = Self;
    type Stack = Paired<F, V>;

    fn single(&self, _lane: usize) -> Self {
        *self
    }

    fn costs(degree: u32, [own, _]: [usize; 2]) -> Costs {
        let (multiply, codomain) = if degree == 3 { (11, 4) } else { (12, 2) };
        Costs { multiply, codomain, push: from_fn(|kept| paired_push(degree, own + kept)) }
    }
}

impl<F: PrimeField, V: Vector> Group for Spread<F, V, 2> {
    type Single = Spread<F, V, 1>;
    type Stack = TwoWalks<F, V>;

    fn single(&self, lane: usize) -> Self::Single {
        tuned!(Self, self.element(lane))
    }

    fn costs(degree: u32, [first, second]: [usize; 2]) -> Costs {
        let (multiply, codomain) = if degree == 3 { (17, 7) } else { (16, 2) };
        Costs { multiply, codomain, push: from_fn(|kept| paired_push(degree, first + second + 2 * kept)) }
    }
}

/// One walk's points, two to a vector.
pub struct Paired<F: PrimeField, V: Vector> {
    pairs: Wiped<XPoint<Spread<F, V, 2>>>,
    odd: Option<XPoint<Spread<F, V, 1>>>,
}

impl<F: PrimeField, V: Vector> Stack<Spread<F, V, 1>> for Paired<F, V> {
    fn new(own: &[&[XPoint<Fp2<F>>]]) -> Self {
        let (pairs, rest) = own[0].as_chunks::<2>();
        let mut stack = Self {
            pairs: Wiped::with_capacity(pairs.len() + MOST_KEPT / 2 + 1),
            odd: rest.first().map(|p| XPoint::gather(&[p], |p| **p)),
        };
        stack.pairs.extend(pairs.iter().map(|pair| XPoint::gather(pair, |p| *p)));
        stack
    }

    fn push(&mut self, point: XPoint<Spread<F, V, 1>>) {
        tuned!(
            V,
            match self.odd.take() {
                Some(odd) => self.pairs.push(XPoint { x: odd.x.beside(point.x), z: odd.z.beside(point.z) }),
                None => self.odd = Some(point),
            }
        );
    }

    fn pop(&mut self) -> XPoint<Spread<F, V, 1>> {
        self.odd.take().unwrap_or_else(|| {
            let pair = Stack::pop(&mut self.pairs);
            self.odd = Some(pair.map(|part| part.single(0)));
            pair.map(|part| part.single(1))
        })
    }

    fn apply(&mut self, step: &Step<Spread<F, V, 1>>) {
        if !self.pairs.is_empty() {
            tuned!(V, step.map(|part| part.twice()).apply(&mut self.pairs));
        }
        step.apply(self.odd.as_mut_slice());
    }

    fn own(&self, _lane: usize, index: usize) -> XPoint<Spread<F, V, 1>> {
        match (self.pairs.get(index / 2), self.odd) {
            (None, Some(odd)) => odd,
            _ => self.pairs.own(index % 2, index / 2),
        }
    }
}

/// Two walks' points. When only the first has points of its own, as in encapsulation, they share vectors.
pub struct TwoWalks<F: PrimeField, V: Vector> {
    first_only: Option<Paired<F, V>>,
    both: Wiped<XPoint<Spread<F, V, 2>>>,
}

impl<F: PrimeField, V: Vector> Stack<Spread<F, V, 2>> for TwoWalks<F, V> {
    fn new(own: &[&[XPoint<Fp2<F>>]]) -> Self {
        match own {
            [first, []] if !first.is_empty() => Self { first_only: Some(Paired::new(own)), both: Stack::new(&[]) },
            _ => Self { first_only: None, both: Stack::new(own) },
        }
    }

    fn push(&mut self, point: XPoint<Spread<F, V, 2>>) {
        self.both.push(point);
    }

    fn pop(&mut self) -> XPoint<Spread<F, V, 2>> {
        Stack::pop(&mut self.both)
    }

    fn apply(&mut self, step: &Step<Spread<F, V, 2>>) {
        if let Some(points) = &mut self.first_only {
            points.apply(&step.map(|part| part.single(0)));
        }
        step.apply(&mut self.both);
    }

    fn own(&self, lane: usize, index: usize) -> XPoint<Spread<F, V, 1>> {
        self.first_only.as_ref().map_or_else(|| self.both.own(lane, index), |points| points.own(lane, index))
    }
}
