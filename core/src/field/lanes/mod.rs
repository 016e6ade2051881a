//! Eight residues side by side in the lanes of a vector.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod neighbours;
mod quad;
mod radix52;
mod repeated;
mod spread;
mod two_quads;
mod vector;
mod weight;

#[cfg(target_arch = "x86_64")]
pub use avx512::Avx512;
pub use neighbours::Neighbours;
pub use quad::LaneQuad;
pub use repeated::Repeated;
pub use spread::Spread;
pub use vector::{Plain, Vector};

use super::{BaseField, Field, Fp2, Mask, Pack, PrimeField, operators, tuned, unrolled};
use crate::params::{Array, Prime};
use radix52::{DIGIT_HEADROOM, Radix52, digit_of, digits, each, inlined};
use vector::DIGIT_BITS;
use weight::Weight;

type Digits<F, V> = <<F as PrimeField>::Prime as Prime>::Digits<V>;
type Kernel<F, V> = Radix52<<F as PrimeField>::Prime, V>;

/// A multiplier: see [`Vector::outlined`].
macro_rules! outlined {
    ($first:expr, $second:expr, |$a:pat_param, $b:pat_param| $body:expr) => {
        V::outlined(
            $first,
            $second,
            #[inline(always)]
            |$a, $b| $body,
        )
    };
}
use outlined;

/// The operations that a wrapper leaves to the field inside it.
macro_rules! forward_to {
    ($inner:ty) => {
        #[inline(always)]
        fn zero() -> Self {
            Self(<$inner>::zero())
        }

        #[inline(always)]
        fn plus(&self, other: &Self) -> Self {
            Self(self.0.plus(&other.0))
        }

        #[inline(always)]
        fn minus(&self, other: &Self) -> Self {
            Self(self.0.minus(&other.0))
        }

        #[inline(always)]
        fn copied(&self) -> Self {
            Self(self.0.copied())
        }

        #[inline(always)]
        fn reduce(self) -> Self {
            Self(self.0.reduce())
        }

        #[inline(always)]
        fn tuned<R>(work: impl FnOnce() -> R) -> R {
            V::tuned(work)
        }
    };
}
use forward_to;

/// Eight elements of the scalar field `F`.
#[derive(Clone, Copy)]
pub struct Lanes<F: PrimeField, V: Vector> {
    digits: Digits<F, V>,
    weight: Weight,
}

impl<F: PrimeField, V: Vector> Lanes<F, V> {
    /// With this much room, a value can grow through any polynomial product, and only its digits need carrying.
    const ROOMY: bool = Kernel::<F, V>::HEADROOM >= 1 << 24;

    #[inline(always)]
    fn product(digits: Digits<F, V>) -> Self {
        Self { digits, weight: Weight::PRODUCT }
    }

    #[inline(always)]
    fn constant(digits: &[u64]) -> Self {
        Self::product(Kernel::<F, V>::splat(digits))
    }

    /// Sets the lanes in `lanes`, a public mask, to a constant.
    #[inline(always)]
    fn overlay(self, lanes: u8, digits: &[u64]) -> Self {
        Self::select(Mask::public(lanes), self, Self::constant(digits))
    }

    /// The digits, which must be fit to multiply.
    #[inline(always)]
    fn checked(&self) -> &Digits<F, V> {
        self.weight.check(Kernel::<F, V>::HEADROOM);
        &self.digits
    }

    /// The product, for use inside a multiplier.
    #[inline(always)]
    fn times_inline(&self, other: &Self) -> Self {
        Self::product(Kernel::<F, V>::multiply(self.checked(), other.checked()))
    }

    /// Lane k gets lane `from[k]`.
    #[inline(always)]
    pub fn shuffle(&self, from: [u64; 8]) -> Self {
        let from = V::load(from);
        Self { digits: digits!(F::Prime, j => self.digits[j].shuffle(from)), weight: self.weight }
    }

    /// The 52-bit digits of each lane of a product.
    fn digit_rows(&self) -> Digits<F, [u64; 8]> {
        let carried = tuned!(V, Kernel::<F, V>::carried(&self.digits));
        let mut rows = Digits::<F, [u64; 8]>::filled([0; 8]);
        (0..Kernel::<F, V>::N).for_each(|j| rows[j] = carried[j].store());
        rows
    }
}

operators!([F: PrimeField, V: Vector] Lanes<F, V>);

impl<F: PrimeField, V: Vector> Field for Lanes<F, V> {
    const HEADROOM: u32 =
        if Kernel::<F, V>::HEADROOM < DIGIT_HEADROOM { Kernel::<F, V>::HEADROOM } else { DIGIT_HEADROOM };

    #[inline(always)]
    fn zero() -> Self {
        Self { digits: Array::filled(V::ZERO), weight: Weight::ZERO }
    }

    #[inline(always)]
    fn one() -> Self {
        Self::constant(&Kernel::<F, V>::ONE)
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self {
            digits: digits!(F::Prime, j => self.digits[j].add(other.digits[j])),
            weight: self.weight.plus(other.weight),
        }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Self {
            digits: digits!(F::Prime, j => self.digits[j].sub(other.digits[j])),
            weight: self.weight.plus(other.weight),
        }
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        outlined!(self, other, |a, b| a.times_inline(b))
    }

    #[inline(always)]
    fn squared(&self) -> Self {
        outlined!(self, self, |a, _| Self::product(Kernel::<F, V>::square(a.checked())))
    }

    #[inline(always)]
    fn copied(&self) -> Self {
        // The compiler would turn a loop into a call that copies memory.
        let digits = inlined!({
            let mut digits = Digits::<F, V>::filled(V::ZERO);
            unrolled!(j in Kernel::<F, V>::N => { digits[j] = V::load(self.digits[j].store()); });
            digits
        });
        Self { digits, weight: self.weight }
    }

    #[inline(always)]
    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        let digits = digits!(F::Prime, j => V::select(mask, clear.digits[j], set.digits[j]));
        Self { digits, weight: clear.weight.max(set.weight) }
    }

    #[inline(always)]
    fn reduce(self) -> Self {
        if Self::ROOMY {
            Self { digits: Kernel::<F, V>::carried(&self.digits), weight: self.weight.carried() }
        } else {
            self * Self::one()
        }
    }

    #[inline(always)]
    fn tuned<R>(work: impl FnOnce() -> R) -> R {
        V::tuned(work)
    }
}

impl<F: PrimeField, V: Vector> BaseField for Lanes<F, V> {
    #[inline(always)]
    fn complex_mul(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        outlined!(a, b, |a, b| {
            let [re, im] =
                Kernel::<F, V>::complex_mul([a.re.checked(), a.im.checked()], [b.re.checked(), b.im.checked()]);
            Fp2::new(Self::product(re), Self::product(im))
        })
    }

    #[inline(always)]
    fn complex_square(a: &Fp2<Self>) -> Fp2<Self> {
        outlined!(a, a, |a, _| {
            a.re.weight.plus(a.re.weight.max(a.im.weight)).check(Kernel::<F, V>::HEADROOM);
            let [re, im] = Kernel::<F, V>::complex_square([&a.re.digits, &a.im.digits]);
            Fp2::new(Self::product(re), Self::product(im))
        })
    }

    #[inline(always)]
    fn complex_add(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        Fp2::new(a.re.plus(&b.re), a.im.plus(&b.im))
    }

    #[inline(always)]
    fn complex_sub(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        Fp2::new(a.re.minus(&b.re), a.im.minus(&b.im))
    }
}

impl<F: PrimeField, V: Vector> Pack for Lanes<F, V> {
    type Element = F;
    const LANES: usize = 8;

    #[inline(never)]
    fn pack(elements: &[F]) -> Self {
        let mut rows = Digits::<F, [u64; 8]>::filled([0; 8]);
        for lane in 0..8 {
            let words = elements[lane.min(elements.len() - 1)].montgomery_words();
            (0..Kernel::<F, V>::N).for_each(|j| rows[j][lane] = digit_of(words.as_ref(), j));
        }
        let weight = Weight::PRODUCT.plus(Weight::PRODUCT);
        tuned!(
            V,
            Self { digits: digits!(F::Prime, j => V::load(rows[j])), weight }
                * Self::constant(&Kernel::<F, V>::FROM_WORDS)
        )
    }

    #[inline(never)]
    fn unpack(self, out: &mut [F]) {
        // A product of two factors is not negative, and is below 2p.
        let rows = tuned!(V, self * Self::constant(&Kernel::<F, V>::TO_WORDS)).digit_rows();
        for (lane, element) in out.iter_mut().enumerate() {
            let mut words = <F::Prime as Prime>::Words::filled(0);
            for j in 0..Kernel::<F, V>::N {
                let (word, shift) = (j * DIGIT_BITS as usize / 64, j * DIGIT_BITS as usize % 64);
                let placed = u128::from(rows[j][lane]) << shift;
                for (at, part) in [(word, placed as u64), (word + 1, (placed >> 64) as u64)] {
                    if at < words.as_ref().len() {
                        words[at] |= part;
                    }
                }
            }
            *element = F::from_montgomery_words(words);
        }
    }
}
