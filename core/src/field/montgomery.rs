//! Montgomery arithmetic in radix 2^64, for any prime, on top of one row multiplier.
//!
//! With four spare bits, residues are kept below 2p and a product needs no final subtraction.
//! A tighter prime keeps them below p.

use super::{negated_inverse, power_of_two, unrolled};
use crate::params::{Array, Prime, Uint};
use std::hint::black_box;
use std::marker::PhantomData;

/// The most words that a multiplier keeps in registers.
pub const WINDOW: usize = 8;

/// The one operation in which scalar back ends differ.
pub trait Multiplier: Copy + Send + Sync + 'static {
    /// Computes window + a·b + low over `a.len()` words. Returns the lowest word, and leaves the rest in `window`.
    fn row(window: &mut [u64; WINDOW], a: &[u64], b: u64, low: u64) -> u64;
}

/// A product before reduction. Only the first 2N words are used.
type Wide = [u64; 32];

pub struct Montgomery<P, M>(PhantomData<(P, M)>);

impl<P: Prime, M: Multiplier> Montgomery<P, M> {
    const N: usize = P::Words::LEN;
    const LOOSE: bool = 64 * Self::N as u32 - P::BITS >= 4;
    const P: &'static [u64; 16] = P::P.as_words();
    /// Every residue is below this multiple of p.
    const BOUND: &'static [u64; 16] = P::P.shl_vartime(Self::LOOSE as u32).as_words();
    const P_PLUS_ONE: &'static [u64; 16] = P::P.wrapping_add(&Uint::ONE).as_words();
    /// The low words of p + 1 that are zero, and so need no multiplication.
    const ZEROS: usize = P::P.trailing_ones_vartime() as usize / 64;
    const NEGATED_INVERSE: u64 = negated_inverse(&P::P);
    /// Longer operands are multiplied in two strips, of this many words and of the rest.
    const STRIP: usize = if Self::N <= WINDOW { Self::N } else { Self::N.div_ceil(2) };
    pub const R: Uint = power_of_two(64 * Self::N as u32, &P::P);
    pub const R_SQUARED: Uint = Self::R.square_mod_vartime(&crypto_bigint::NonZero::<Uint>::new_unwrap(P::P));

    #[inline(always)]
    pub fn words(n: &Uint) -> P::Words {
        Self::collect(|i| n.as_words()[i])
    }

    #[inline(always)]
    pub fn collect(mut word: impl FnMut(usize) -> u64) -> P::Words {
        let mut out = P::Words::filled(0);
        for i in 0..Self::N {
            out[i] = word(i);
        }
        out
    }

    /// a + b, without the carry.
    #[inline(always)]
    fn sum(a: &[u64], b: &[u64]) -> P::Words {
        let mut carry = false;
        Self::collect(|i| add_word(a[i], b[i], &mut carry))
    }

    /// a − b, plus `modulus` if that is negative.
    #[inline(always)]
    fn difference(a: &[u64], b: &[u64], modulus: &[u64]) -> P::Words {
        let mut borrow = false;
        let raw = Self::collect(|i| sub_word(a[i], b[i], &mut borrow));
        Self::add_if(borrow, raw.as_ref(), modulus)
    }

    #[inline(always)]
    fn add_if(condition: bool, a: &[u64], b: &[u64]) -> P::Words {
        let mask = black_box(u64::from(condition).wrapping_neg());
        // The barrier has all the masking done first: in between, it would break the carry chain.
        let masked = Self::collect(|i| b[i] & mask);
        Self::sum(a, black_box(&masked).as_ref())
    }

    #[inline(always)]
    pub fn add(a: &P::Words, b: &P::Words) -> P::Words {
        Self::difference(Self::sum(a.as_ref(), b.as_ref()).as_ref(), Self::BOUND, Self::BOUND)
    }

    #[inline(always)]
    pub fn sub(a: &P::Words, b: &P::Words) -> P::Words {
        Self::difference(a.as_ref(), b.as_ref(), Self::BOUND)
    }

    /// Takes a value below 2p to [0, p).
    #[inline(always)]
    pub fn canonical(a: &P::Words) -> P::Words {
        Self::difference(a.as_ref(), Self::P, Self::P)
    }

    pub fn half(a: &P::Words) -> P::Words {
        let even = Self::add_if(a[0] & 1 == 1, a.as_ref(), Self::P);
        Self::collect(|i| (even[i] >> 1) | if i + 1 < Self::N { even[i + 1] << 63 } else { 0 })
    }

    #[inline(always)]
    fn product(a: &P::Words, b: &P::Words) -> Wide {
        let mut t = [0; 32];
        let (low, high) = a.as_ref().split_at(Self::STRIP);
        let mut window = [0; WINDOW];
        unrolled!(i in Self::N => { t[i] = M::row(&mut window, low, b[i], 0); });
        t[Self::N..][..low.len()].copy_from_slice(&window[..low.len()]);
        if const { Self::STRIP < Self::N } {
            window = [0; WINDOW];
            unrolled!(i in Self::N => { t[Self::STRIP + i] = M::row(&mut window, high, b[i], t[Self::STRIP + i]); });
            t[Self::N + Self::STRIP..][..high.len()].copy_from_slice(&window[..high.len()]);
        }
        t
    }

    /// Adds a window of `width` words to `t` at word N + `offset`.
    #[inline(always)]
    fn flush(t: &mut Wide, offset: usize, window: &[u64; WINDOW], width: usize) {
        let mut carry = false;
        for i in 0..Self::N - offset {
            let at = Self::N + offset + i;
            t[at] = add_word(t[at], if i < width { window[i] } else { 0 }, &mut carry);
        }
    }

    /// t/R mod p, for t below p·R.
    #[inline(always)]
    fn reduce(mut t: Wide) -> P::Words {
        let mut window = [0; WINDOW];
        if const { Self::ZEROS > 0 } {
            // p ≡ −1, so each quotient word is the word it clears, and t + q·p = t − q + q·(p + 1).
            let top = &Self::P_PLUS_ONE[Self::ZEROS..Self::N];
            unrolled!(i in Self::N => { t[Self::ZEROS + i] = M::row(&mut window, top, t[i], t[Self::ZEROS + i]); });
            Self::flush(&mut t, Self::ZEROS, &window, top.len());
        } else {
            let (low, high) = Self::P[..Self::N].split_at(Self::STRIP);
            let mut quotient = P::Words::filled(0);
            unrolled!(i in Self::N => {
                quotient[i] = t[i].wrapping_add(window[0]).wrapping_mul(Self::NEGATED_INVERSE);
                M::row(&mut window, low, quotient[i], t[i]);
                if const { Self::STRIP < Self::N } && i + 1 == Self::STRIP {
                    // The next quotient words depend on the upper strip of these rows.
                    Self::add_strip(&mut t, Self::STRIP, high, &quotient.as_ref()[..Self::STRIP]);
                }
            });
            Self::flush(&mut t, 0, &window, low.len());
            if const { Self::STRIP < Self::N } {
                Self::add_strip(&mut t, 2 * Self::STRIP, high, &quotient.as_ref()[Self::STRIP..]);
            }
        }
        let result = Self::collect(|i| t[Self::N + i]);
        if Self::LOOSE { result } else { Self::canonical(&result) }
    }

    /// Adds a·b to `t` at word `offset`. The product must reach word N or beyond.
    #[inline(always)]
    fn add_strip(t: &mut Wide, offset: usize, a: &[u64], b: &[u64]) {
        let mut window = [0; WINDOW];
        unrolled!(i in Self::STRIP => {
            if i < b.len() {
                t[offset + i] = M::row(&mut window, a, b[i], t[offset + i]);
            }
        });
        Self::flush(t, offset + b.len() - Self::N, &window, a.len());
    }

    #[inline(never)]
    pub fn mul(a: &P::Words, b: &P::Words) -> P::Words {
        Self::reduce(Self::product(a, b))
    }

    /// Karatsuba's three products, with two reductions.
    #[inline(never)]
    pub fn complex_mul([a, b]: [&P::Words; 2], [c, d]: [&P::Words; 2]) -> [P::Words; 2] {
        assert!(Self::LOOSE, "Fp² needs four spare bits");
        let (ac, bd) = (Self::product(a, c), Self::product(b, d));
        let cross = Self::product(&Self::sum(a.as_ref(), b.as_ref()), &Self::sum(c.as_ref(), d.as_ref()));
        let (im, _) = Self::wide_difference(&Self::wide_difference(&cross, &ac).0, &bd);
        let (mut re, negative) = Self::wide_difference(&ac, &bd);
        let upper = Self::add_if(negative, &re[Self::N..], Self::P);
        re[Self::N..2 * Self::N].copy_from_slice(upper.as_ref());
        [Self::reduce(re), Self::reduce(im)]
    }

    /// (a + b)(a − b) and 2ab. The factors are below 4p.
    #[inline(never)]
    pub fn complex_square([a, b]: [&P::Words; 2]) -> [P::Words; 2] {
        assert!(Self::LOOSE, "Fp² needs four spare bits");
        let (raised, mut borrow) = (Self::sum(a.as_ref(), Self::BOUND), false);
        let minus = Self::collect(|i| sub_word(raised[i], b[i], &mut borrow));
        let (plus, twice) = (Self::sum(a.as_ref(), b.as_ref()), Self::sum(a.as_ref(), a.as_ref()));
        [Self::mul(&plus, &minus), Self::mul(&twice, b)]
    }

    #[inline(always)]
    fn wide_difference(a: &Wide, b: &Wide) -> (Wide, bool) {
        let (mut out, mut borrow) = ([0; 32], false);
        for i in 0..2 * Self::N {
            out[i] = sub_word(a[i], b[i], &mut borrow);
        }
        (out, borrow)
    }
}

cfg_select! {
    // Only the intrinsics compile to one unbroken ADC or SBB chain.
    target_arch = "x86_64" => {
        #[inline(always)]
        pub(super) fn add_word(a: u64, b: u64, carry: &mut bool) -> u64 {
            let mut sum = 0;
            *carry = std::arch::x86_64::_addcarry_u64(u8::from(*carry), a, b, &mut sum) != 0;
            sum
        }

        #[inline(always)]
        fn sub_word(a: u64, b: u64, borrow: &mut bool) -> u64 {
            let mut difference = 0;
            *borrow = std::arch::x86_64::_subborrow_u64(u8::from(*borrow), a, b, &mut difference) != 0;
            difference
        }
    }
    _ => {
        #[inline(always)]
        pub(super) fn add_word(a: u64, b: u64, carry: &mut bool) -> u64 {
            let sum;
            (sum, *carry) = a.carrying_add(b, *carry);
            sum
        }

        #[inline(always)]
        fn sub_word(a: u64, b: u64, borrow: &mut bool) -> u64 {
            let difference;
            (difference, *borrow) = a.borrowing_sub(b, *borrow);
            difference
        }
    }
}
