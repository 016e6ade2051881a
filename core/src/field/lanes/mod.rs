//! Eight residues side by side in the lanes of a vector.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod quad;
mod radix52;
mod spread;
mod vector;
mod weight;

#[cfg(target_arch = "x86_64")]
pub use avx512::Avx512;
pub use quad::LaneQuad;
pub use spread::Spread;
pub use vector::{Plain, Vector};

use super::{BaseField, Field, Fp2, Mask, Pack, PrimeField, operators};
use crate::params::{Array, Prime};
use radix52::{Constant, DIGIT_HEADROOM, Radix52, digit_of};
use vector::DIGIT_BITS;
use weight::Weight;

type Digits<F, V> = <<F as PrimeField>::Prime as Prime>::Digits<V>;
type Kernel<F, V> = Radix52<<F as PrimeField>::Prime, V>;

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
    fn build(weight: Weight, digit: impl FnMut(usize) -> V) -> Self {
        Self {
            digits: V::tuned(
                #[inline(always)]
                || Kernel::<F, V>::collect(digit),
            ),
            weight,
        }
    }

    #[inline(always)]
    fn product(digits: Digits<F, V>) -> Self {
        Self { digits, weight: Weight::PRODUCT }
    }

    #[inline(always)]
    fn constant(digits: &Constant) -> Self {
        Self::build(
            Weight::PRODUCT,
            #[inline(always)]
            |j| V::splat(digits[j]),
        )
    }

    /// The digits, for use as a factor.
    #[inline(always)]
    fn checked(&self) -> &Digits<F, V> {
        self.weight.check(Kernel::<F, V>::HEADROOM);
        &self.digits
    }

    /// Lane k gets lane `from[k]`.
    #[inline(always)]
    pub fn shuffle(&self, from: [usize; 8]) -> Self {
        let from = V::load(from.map(
            #[inline(always)]
            |lane| lane as u64,
        ));
        Self::build(
            self.weight,
            #[inline(always)]
            |j| self.digits[j].shuffle(from),
        )
    }

    /// The 52-bit digits of each lane of a product.
    fn digit_rows(&self) -> <F::Prime as Prime>::Digits<[u64; 8]> {
        let carried = V::tuned(
            #[inline(always)]
            || Kernel::<F, V>::carried(&self.digits),
        );
        let mut rows = <F::Prime as Prime>::Digits::<[u64; 8]>::filled([0; 8]);
        for j in 0..Kernel::<F, V>::N {
            rows[j] = carried[j].store();
        }
        rows
    }
}

operators!([F: PrimeField, V: Vector] Lanes<F, V>, |a, b|
    add: Self::build(a.weight.plus(b.weight), #[inline(always)] |j| a.digits[j].add(b.digits[j])),
    sub: Self::build(a.weight.plus(b.weight), #[inline(always)] |j| a.digits[j].sub(b.digits[j])),
    mul: Self::product(Kernel::<F, V>::mul(a.checked(), b.checked())),
    neg: Self::build(a.weight, #[inline(always)] |j| V::splat(0).sub(a.digits[j])),
);

impl<F: PrimeField, V: Vector> Field for Lanes<F, V> {
    const HEADROOM: u32 =
        if Kernel::<F, V>::HEADROOM < DIGIT_HEADROOM { Kernel::<F, V>::HEADROOM } else { DIGIT_HEADROOM };

    #[inline(always)]
    fn zero() -> Self {
        Self::build(
            Weight::ZERO,
            #[inline(always)]
            |_| V::splat(0),
        )
    }

    #[inline(always)]
    fn one() -> Self {
        Self::constant(&Kernel::<F, V>::ONE)
    }

    #[inline(always)]
    fn square(self) -> Self {
        Self::product(Kernel::<F, V>::square(self.checked()))
    }

    #[inline(always)]
    fn select(mask: Mask, clear: Self, set: Self) -> Self {
        Self::build(
            clear.weight.max(set.weight),
            #[inline(always)]
            |j| V::select(mask, clear.digits[j], set.digits[j]),
        )
    }

    #[inline(always)]
    fn reduce(self) -> Self {
        if Self::ROOMY {
            Self {
                digits: V::tuned(
                    #[inline(always)]
                    || Kernel::<F, V>::carried(&self.digits),
                ),
                weight: self.weight.carried(),
            }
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
        let [re, im] = Kernel::<F, V>::complex_mul([a.re.checked(), a.im.checked()], [b.re.checked(), b.im.checked()]);
        Fp2::new(Self::product(re), Self::product(im))
    }

    #[inline(always)]
    fn complex_square(a: &Fp2<Self>) -> Fp2<Self> {
        Fp2::new((a.re + a.im) * (a.re - a.im), a.re.double() * a.im)
    }

    #[inline(always)]
    fn complex_add(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        Fp2::new(a.re + b.re, a.im + b.im)
    }

    #[inline(always)]
    fn complex_sub(a: &Fp2<Self>, b: &Fp2<Self>) -> Fp2<Self> {
        Fp2::new(a.re - b.re, a.im - b.im)
    }
}

impl<F: PrimeField, V: Vector> Pack for Lanes<F, V> {
    type Element = F;
    const LANES: usize = 8;

    #[inline(never)]
    fn pack(elements: &[F]) -> Self {
        let words: [_; 8] = std::array::from_fn(|lane| elements[lane.min(elements.len() - 1)].montgomery_words());
        let digit = |j| V::load(std::array::from_fn(|lane| digit_of(words[lane].as_ref(), j)));
        Self::build(Weight::PRODUCT.plus(Weight::PRODUCT), digit) * Self::constant(&Kernel::<F, V>::FROM_WORDS)
    }

    #[inline(never)]
    fn unpack(self, out: &mut [F]) {
        // A product of two factors is not negative, and is below 2p.
        let rows = (self * Self::constant(&Kernel::<F, V>::TO_WORDS)).digit_rows();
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
