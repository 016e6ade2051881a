//! Fp on the scalar back ends.

use super::counting::Operation;
use super::montgomery::{Montgomery, Multiplier};
use super::{BaseField, Element, Field, Fp2, Mask, Pack, PrimeField, gcd, operators};
use crate::params::{Array, Prime, Uint};
use ctutils::Choice;
use std::marker::PhantomData;

/// A scalar back end.
pub trait Arithmetic: Multiplier {
    #[inline(always)]
    fn record(_operation: Operation, _times: u64) {}
}

/// A residue modulo `P`, in Montgomery form.
#[derive(Clone, Copy)]
pub struct Fp<P: Prime, A>(P::Words, PhantomData<A>);

impl<P: Prime, A: Arithmetic> Fp<P, A> {
    #[inline(always)]
    fn new(words: P::Words) -> Self {
        Self(words, PhantomData)
    }

    #[inline(always)]
    fn counted(operation: Operation, words: P::Words) -> Self {
        A::record(operation, 1);
        Self::new(words)
    }

    /// The product, not counted.
    #[inline(never)]
    fn product(&self, other: &Self) -> Self {
        Self::new(Montgomery::<P, A>::mul(&self.0, &other.0))
    }

    fn times_r(words: &P::Words) -> P::Words {
        Self::new(*words).product(&Self::new(Montgomery::<P, A>::words(&Montgomery::<P, A>::R_SQUARED))).0
    }
}

operators!([P: Prime, A: Arithmetic] Fp<P, A>);

impl<P: Prime, A: Arithmetic> Field for Fp<P, A> {
    #[inline(always)]
    fn zero() -> Self {
        Self::new(P::Words::filled(0))
    }

    #[inline(always)]
    fn one() -> Self {
        Self::new(Montgomery::<P, A>::words(&Montgomery::<P, A>::R))
    }

    // Sums stay out of line: inlined into every formula they cost more in code size than a call does.
    #[inline(never)]
    fn plus(&self, other: &Self) -> Self {
        Self::counted(Operation::Add, Montgomery::<P, A>::add(&self.0, &other.0))
    }

    #[inline(never)]
    fn minus(&self, other: &Self) -> Self {
        Self::counted(Operation::Add, Montgomery::<P, A>::sub(&self.0, &other.0))
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        A::record(Operation::Mul, 1);
        self.product(other)
    }

    #[inline(never)]
    fn squared(&self) -> Self {
        Self::counted(Operation::Sqr, Montgomery::<P, A>::square(&self.0))
    }

    #[inline(never)]
    fn plus_minus(&self, other: &Self) -> [Self; 2] {
        let [sum, difference] = Montgomery::<P, A>::plus_minus(&self.0, &other.0);
        [Self::counted(Operation::Add, sum), Self::counted(Operation::Add, difference)]
    }

    #[inline(never)]
    fn two_products([a, b]: [&Self; 2], [c, d]: [&Self; 2]) -> Self {
        A::record(Operation::Mul, 2);
        Self::counted(Operation::Add, Montgomery::<P, A>::two_products([&a.0, &b.0], [&c.0, &d.0]))
    }

    #[inline(never)]
    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        let mask = mask.word(0);
        Self::new(Montgomery::<P, A>::collect(|i| clear.0[i] ^ (mask & (clear.0[i] ^ set.0[i]))))
    }
}

impl<P: Prime, A: Arithmetic> BaseField for Fp<P, A> {
    #[inline(never)]
    fn complex_mul(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        A::record(Operation::Mul, 3);
        A::record(Operation::Add, 5);
        let [re, im] = Montgomery::<P, A>::complex_mul([&a.re.0, &a.im.0], [&b.re.0, &b.im.0]);
        Fp2::new(Self::new(re), Self::new(im))
    }

    #[inline(never)]
    fn complex_square(a: &Fp2<Self>) -> Fp2<Self> {
        A::record(Operation::Mul, 2);
        A::record(Operation::Add, 3);
        let [re, im] = Montgomery::<P, A>::complex_square([&a.re.0, &a.im.0]);
        Fp2::new(Self::new(re), Self::new(im))
    }

    #[inline(never)]
    fn complex_add(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        A::record(Operation::Add, 2);
        Fp2::new(
            Self::new(Montgomery::<P, A>::add(&a.re.0, &b.re.0)),
            Self::new(Montgomery::<P, A>::add(&a.im.0, &b.im.0)),
        )
    }

    #[inline(never)]
    fn complex_two_products([a, b]: [&Fp2<Self>; 2], [c, d]: [&Fp2<Self>; 2]) -> Fp2<Self> {
        A::record(Operation::Mul, 6);
        A::record(Operation::Add, 12);
        let words = |z: &Fp2<Self>| [z.re.0, z.im.0];
        let [re, im] = Montgomery::<P, A>::complex_two_products(
            [words(a).each_ref(), words(b).each_ref()],
            [words(c).each_ref(), words(d).each_ref()],
        );
        Fp2::new(Self::new(re), Self::new(im))
    }

    #[inline(never)]
    fn complex_plus_minus(a: &Fp2<Self>, b: &Fp2<Self>) -> [Fp2<Self>; 2] {
        A::record(Operation::Add, 4);
        let (re, im) =
            (Montgomery::<P, A>::plus_minus(&a.re.0, &b.re.0), Montgomery::<P, A>::plus_minus(&a.im.0, &b.im.0));
        [Fp2::new(Self::new(re[0]), Self::new(im[0])), Fp2::new(Self::new(re[1]), Self::new(im[1]))]
    }

    #[inline(never)]
    fn complex_sub(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        A::record(Operation::Add, 2);
        Fp2::new(
            Self::new(Montgomery::<P, A>::sub(&a.re.0, &b.re.0)),
            Self::new(Montgomery::<P, A>::sub(&a.im.0, &b.im.0)),
        )
    }
}

impl<P: Prime, A: Arithmetic> Pack for Fp<P, A> {
    type Element = Self;
    const LANES: usize = 1;

    #[inline(always)]
    fn pack(elements: &[Self]) -> Self {
        elements[0]
    }

    #[inline(always)]
    fn unpack(self, out: &mut [Self]) {
        out[0] = self;
    }
}

impl<P: Prime, A: Arithmetic> Element for Fp<P, A> {
    const BYTES: usize = P::BYTES;

    fn encode(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_uint().to_le_bytes()[..P::BYTES]);
    }

    fn decode_canonical(bytes: &[u8]) -> Option<Self> {
        let is_canonical = bytes.len() == P::BYTES && Uint::from_le_slice_truncated(bytes, Uint::BITS) < P::P;
        is_canonical.then(|| Self::decode(bytes))
    }

    fn from_u64(n: u64) -> Self {
        Self::from_uint(&Uint::from_u64(n))
    }

    fn is_zero(self) -> Choice {
        let words = Montgomery::<P, A>::canonical(&self.0);
        Choice::from_u64_eq(words.as_ref().iter().fold(0, |all, word| all | word), 0)
    }

    fn invert(self) -> Self {
        // The integer inverse of x·R lacks two factors of R.
        let inverse = gcd::invert::<P>(&Montgomery::<P, A>::canonical(&self.0));
        Self::counted(Operation::Inv, Self::times_r(&Self::times_r(&inverse)))
    }

    fn is_square_vartime(self) -> bool {
        A::record(Operation::Inv, 1);
        // R is a square.
        gcd::is_square_vartime::<P>(&Montgomery::<P, A>::canonical(&self.0))
    }
}

impl<P: Prime, A: Arithmetic> PrimeField for Fp<P, A> {
    type Prime = P;

    fn from_uint(n: &Uint) -> Self {
        Self::new(Self::times_r(&Montgomery::<P, A>::words(n)))
    }

    fn to_uint(self) -> Uint {
        let plain = self.product(&Self::new(Montgomery::<P, A>::words(&Uint::ONE))).0;
        let mut words = [0; Uint::LIMBS];
        words[..P::Words::LEN].copy_from_slice(Montgomery::<P, A>::canonical(&plain).as_ref());
        Uint::from_words(words)
    }

    #[inline]
    fn same_vartime(self, other: Self) -> bool {
        // Residues are below 2p, so equal ones differ by 0 or p.
        let (gap, p) = (self.0[0].wrapping_sub(other.0[0]), P::P.as_words()[0]);
        [0, p, p.wrapping_neg()].contains(&gap)
            && Montgomery::<P, A>::canonical(&self.0).as_ref() == Montgomery::<P, A>::canonical(&other.0).as_ref()
    }

    fn half(self) -> Self {
        Self::counted(Operation::Add, Montgomery::<P, A>::half(&self.0))
    }

    #[inline(always)]
    fn montgomery_words(self) -> P::Words {
        self.0
    }

    fn from_montgomery_words(words: P::Words) -> Self {
        Self::new(Montgomery::<P, A>::canonical(&words))
    }
}
