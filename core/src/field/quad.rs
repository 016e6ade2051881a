//! Four elements of Fp² that are computed side by side, as the four pairings of a key are.

use super::{Field, Fp2, Mask, Pack, PrimeField, operators};
use std::array::from_fn;

/// A pack of four elements of Fp² whose lanes can be rearranged.
pub trait Quad: Pack<Element = Fp2<Self::Base>> {
    type Base: PrimeField;
    /// An element of Fp in the form that tables store.
    type Constant: Copy + Send + Sync + 'static;

    fn constants(values: &[Self::Base]) -> Vec<Self::Constant>;
    /// Lane k gets the real and imaginary parts `parts[k]`. `None` is zero.
    fn load(parts: [[Option<&Self::Constant>; 2]; 4]) -> Self;
    /// Multiplies lane k by `factors[k]`. Costs 2m a lane.
    fn scale(self, factors: [&Self::Constant; 4]) -> Self;
    /// Lane k gets lane `from[k]`.
    fn shuffle(self, from: [usize; 4]) -> Self;
    fn conjugate(self) -> Self;
    fn times_i(self) -> Self;

    /// z², for z of norm 1.
    #[inline(always)]
    fn unitary_square(self) -> Self {
        self.square()
    }

    /// z³, for z of norm 1.
    fn unitary_cube(self) -> Self;

    /// Replaces the lanes in `lanes`, a public mask, by those of `other`.
    #[inline(always)]
    fn with(self, lanes: u8, other: Self) -> Self {
        Self::select(Mask::public(lanes), self, other)
    }
}

/// The scalar back ends' quad: four elements, one after the other.
#[derive(Clone, Copy)]
pub struct Four<F>(pub [Fp2<F>; 4]);

impl<F: PrimeField> Four<F> {
    #[inline(always)]
    fn map(&self, operation: impl Fn(Fp2<F>) -> Fp2<F>) -> Self {
        Self(from_fn(|k| operation(self.0[k])))
    }
}

operators!([F: PrimeField] Four<F>);

impl<F: PrimeField> Field for Four<F> {
    fn zero() -> Self {
        Self([Fp2::zero(); 4])
    }

    fn one() -> Self {
        Self([Fp2::one(); 4])
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k] + other.0[k]))
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Self(from_fn(|k| self.0[k] - other.0[k]))
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        Self(from_fn(|k| F::complex_mul(&self.0[k], &other.0[k])))
    }

    fn squared(&self) -> Self {
        self.map(Fp2::square)
    }

    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        Self(from_fn(|k| Fp2::select(Mask(mask.0 >> k), clear.0[k], set.0[k])))
    }
}

impl<F: PrimeField> Pack for Four<F> {
    type Element = Fp2<F>;
    const LANES: usize = 4;

    fn pack(elements: &[Fp2<F>]) -> Self {
        Self(from_fn(|k| elements[k.min(elements.len() - 1)]))
    }

    fn unpack(self, out: &mut [Fp2<F>]) {
        out.copy_from_slice(&self.0[..out.len()]);
    }
}

impl<F: PrimeField> Quad for Four<F> {
    type Base = F;
    type Constant = F;

    fn constants(values: &[F]) -> Vec<F> {
        values.to_vec()
    }

    #[inline(always)]
    fn load(parts: [[Option<&F>; 2]; 4]) -> Self {
        let part = |constant: Option<&F>| constant.copied().unwrap_or_else(F::zero);
        Self(from_fn(|k| Fp2::new(part(parts[k][0]), part(parts[k][1]))))
    }

    fn scale(self, factors: [&F; 4]) -> Self {
        Self(from_fn(|k| self.0[k].scale(*factors[k])))
    }

    #[inline(always)]
    fn shuffle(self, from: [usize; 4]) -> Self {
        Self(from_fn(|k| self.0[from[k]]))
    }

    fn conjugate(self) -> Self {
        self.map(Fp2::conjugate)
    }

    fn times_i(self) -> Self {
        self.map(Fp2::times_i)
    }

    /// (2a² − 1) + ((a + b)² − 1)i. Costs 2s.
    fn unitary_square(self) -> Self {
        self.map(|z| Fp2::new(z.re.square().double() - F::one(), (z.re + z.im).square() - F::one()))
    }

    /// a(4a² − 3) + b(4a² − 1)i. Costs 2m + 1s.
    fn unitary_cube(self) -> Self {
        let two = F::one().double();
        self.map(|z| {
            let t = z.re.double().square() - F::one();
            Fp2::new(z.re * (t - two), z.im * t)
        })
    }

    #[inline(always)]
    fn with(self, lanes: u8, other: Self) -> Self {
        Self(from_fn(|k| if lanes >> k & 1 == 1 { other.0[k] } else { self.0[k] }))
    }
}
