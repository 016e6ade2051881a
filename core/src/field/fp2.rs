//! Fp² = Fp(i), with i² = −1, over any back end.

use super::{BaseField, Complex, Element, Field, Mask, Pack, PrimeField, operators, tuned};
use crate::params::{HexPair, hex_constant};
use ctutils::Choice;

#[derive(Clone, Copy)]
pub struct Fp2<F> {
    pub re: F,
    pub im: F,
}

impl<F: BaseField> Fp2<F> {
    #[inline(always)]
    pub fn new(re: F, im: F) -> Self {
        Self { re, im }
    }

    #[inline(always)]
    pub fn real(re: F) -> Self {
        Self::new(re, F::zero())
    }

    /// The product with an element of Fp. Costs 2m.
    #[inline(always)]
    pub fn scale(self, factor: F) -> Self {
        Self::new(self.re * factor, self.im * factor)
    }

    /// Costs 2s.
    #[inline(always)]
    pub fn norm(self) -> F {
        self.re.square() + self.im.square()
    }
}

impl<F: PrimeField> Fp2<F> {
    pub fn constant(digits: &HexPair) -> Self {
        let [re, im] = digits.map(|part| F::from_uint(&hex_constant(part)));
        Self::new(re, im)
    }

    /// Reads the first `BYTES` bytes, and reduces both parts.
    pub fn decode(bytes: &[u8]) -> Self {
        let (re, im) = bytes[..Self::BYTES].split_at(F::BYTES);
        Self::new(F::decode(re), F::decode(im))
    }

    pub fn half(self) -> Self {
        Self::new(self.re.half(), self.im.half())
    }
}

operators!([F: BaseField] Fp2<F>);

impl<F: BaseField> Field for Fp2<F> {
    const HEADROOM: u32 = F::HEADROOM;

    #[inline(always)]
    fn zero() -> Self {
        Self::real(F::zero())
    }

    #[inline(always)]
    fn one() -> Self {
        Self::real(F::one())
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        F::complex_add(self, other)
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        F::complex_sub(self, other)
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        F::complex_mul(self, other)
    }

    #[inline(always)]
    fn squared(&self) -> Self {
        F::complex_square(self)
    }

    #[inline(always)]
    fn plus_minus(&self, other: &Self) -> [Self; 2] {
        F::complex_plus_minus(self, other)
    }

    #[inline(always)]
    fn two_products(first: [&Self; 2], second: [&Self; 2]) -> Self {
        F::complex_two_products(first, second)
    }

    #[inline(always)]
    fn copied(&self) -> Self {
        Self::new(self.re.copied(), self.im.copied())
    }

    #[inline(always)]
    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        Self::new(F::select(mask, clear.re, set.re), F::select(mask, clear.im, set.im))
    }

    #[inline(always)]
    fn reduce(self) -> Self {
        Self::new(self.re.reduce(), self.im.reduce())
    }

    #[inline(always)]
    fn tuned<R>(work: impl FnOnce() -> R) -> R {
        F::tuned(work)
    }
}

impl<F: BaseField> Complex for Fp2<F> {
    #[inline(always)]
    fn conjugate(self) -> Self {
        Self::new(self.re, -self.im)
    }

    #[inline(always)]
    fn times_i(self) -> Self {
        Self::new(-self.im, self.re)
    }

    /// (2a² − 1) + ((a + b)² − 1)i. Costs 2s.
    fn unitary_square(self) -> Self {
        tuned!(F, Self::new(self.re.square().double() - F::one(), (self.re + self.im).square() - F::one()))
    }

    /// a(4a² − 3) + b(4a² − 1)i. Costs 2m + 1s.
    fn unitary_cube(self) -> Self {
        tuned!(F, {
            let t = self.re.double().square() - F::one();
            Self::new(self.re * (t - F::one().double()), self.im * t)
        })
    }
}

impl<F: BaseField + Pack<Element: PrimeField>> Pack for Fp2<F> {
    type Element = Fp2<F::Element>;
    const LANES: usize = F::LANES;

    fn pack(elements: &[Self::Element]) -> Self {
        Self::new(F::gather(elements, |z| z.re), F::gather(elements, |z| z.im))
    }

    fn unpack(self, out: &mut [Self::Element]) {
        let (re, im) = (self.re.lanes(), self.im.lanes());
        for (lane, z) in out.iter_mut().enumerate() {
            *z = Fp2::new(re[lane], im[lane]);
        }
    }
}

impl<F: PrimeField> Element for Fp2<F> {
    const BYTES: usize = 2 * F::BYTES;

    fn encode(self, out: &mut Vec<u8>) {
        self.re.encode(out);
        self.im.encode(out);
    }

    fn decode_canonical(bytes: &[u8]) -> Option<Self> {
        let (re, im) = bytes.split_at_checked(F::BYTES)?;
        Some(Self::new(F::decode_canonical(re)?, F::decode_canonical(im)?))
    }

    fn from_u64(n: u64) -> Self {
        Self::real(F::from_u64(n))
    }

    fn is_zero(self) -> Choice {
        self.re.is_zero() & self.im.is_zero()
    }

    fn invert(self) -> Self {
        self.conjugate().scale(self.norm().invert())
    }

    fn is_square_vartime(self) -> bool {
        self.norm().is_square_vartime()
    }
}
