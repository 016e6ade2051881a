//! Montgomery arithmetic in radix 2^52, eight residues at a time.
//!
//! Digits are signed and carry nothing until they are multiplied, so a sum is one instruction a digit.
//! A product has *weight* 1: its value lies within ±1.5p and its digits within ±80·2^52. Weights add up
//! in sums. A factor of weight up to `HEADROOM` is made positive with a multiple of p and then carried.

use super::vector::{DIGIT_BITS, DIGIT_MASK, Vector};
use crate::field::{negated_inverse, power_of_two, unrolled};
use crate::params::{Array, Prime, Uint};
use crypto_bigint::U64;
use std::marker::PhantomData;

const MOST_DIGITS: usize = 20;
pub type Constant = [u64; MOST_DIGITS];
type Digits<P, V> = <P as Prime>::Digits<V>;

/// Sixteen times 80·2^52 still fits a signed word, with room for Karatsuba's sums.
pub const DIGIT_HEADROOM: u32 = 16;

pub struct Radix52<P, V>(PhantomData<(P, V)>);

impl<P: Prime, V: Vector> Radix52<P, V> {
    pub const N: usize = Digits::<P, V>::LEN;
    const R_BITS: u32 = DIGIT_BITS * Self::N as u32;
    const SPARE_BITS: u32 = Self::R_BITS - P::BITS;
    /// The largest weight w with terms·(3wp)²/R ≤ p/2. Only primes with room to spare have two terms (Fp²).
    pub const HEADROOM: u32 = {
        let terms = if Self::SPARE_BITS < 12 { 1 } else { 2 };
        ((1u64 << Self::SPARE_BITS) / (18 * terms)).isqrt() as u32
    };
    const OFFSET: Constant =
        digits(&P::P.resize::<17>().wrapping_mul(&U64::from_u32((3 * Self::HEADROOM).div_ceil(2))));
    /// The low digits of p + 1 that are zero, and so need no multiplication.
    const ZEROS: usize = (P::P.trailing_ones_vartime() / DIGIT_BITS) as usize;
    const MODULUS: Constant = digits(&P::P.wrapping_add(&Uint::from_u8((Self::ZEROS > 0) as u8)));
    const NEGATED_INVERSE: u64 = negated_inverse(&P::P) & DIGIT_MASK;

    const WORD_BITS: u32 = 64 * P::Words::LEN as u32;
    pub const ONE: Constant = digits(&power_of_two(Self::R_BITS, &P::P));
    /// The factors that turn the scalar back ends' Montgomery form into this one, and back.
    pub const FROM_WORDS: Constant = digits(&power_of_two(2 * Self::R_BITS - Self::WORD_BITS, &P::P));
    pub const TO_WORDS: Constant = digits(&power_of_two(Self::WORD_BITS, &P::P));

    #[inline(always)]
    pub fn collect(mut digit: impl FnMut(usize) -> V) -> Digits<P, V> {
        let mut out = Digits::<P, V>::filled(V::splat(0));
        for j in 0..Self::N {
            out[j] = digit(j);
        }
        out
    }

    /// The digits of a + `multiples`·OFFSET. Bits from 52 up are left over: the multiplier ignores them.
    #[inline(always)]
    pub fn factor(a: &Digits<P, V>, multiples: u64) -> Digits<P, V> {
        let mut out = *a;
        for j in 0..Self::N {
            out[j] = a[j].add(V::splat(multiples * Self::OFFSET[j]));
            if j > 0 {
                out[j] = out[j].add(out[j - 1].carry());
            }
        }
        out
    }

    /// The same value, with every digit but the top one in [0, 2^52).
    #[inline(always)]
    pub fn carried(a: &Digits<P, V>) -> Digits<P, V> {
        let mut out = *a;
        for j in 1..Self::N {
            out[j] = out[j].add(out[j - 1].carry());
            out[j - 1] = out[j - 1].digit();
        }
        out
    }

    /// Adds `a`·b to `t` from digit `i` on, where b has the digits `b(from..N)`.
    #[inline(always)]
    fn add_row(t: &mut [V; 2 * MOST_DIGITS], i: usize, a: V, from: usize, b: impl Fn(usize) -> V) {
        for j in from..Self::N {
            t[i + j] = t[i + j].add_low(a, b(j));
            t[i + j + 1] = t[i + j + 1].add_high(a, b(j));
        }
    }

    /// Clears digit `i` of `t` by adding a multiple of p.
    #[inline(always)]
    fn clear_digit(t: &mut [V; 2 * MOST_DIGITS], i: usize) {
        // If p ≡ −1 the quotient digit is the one it clears, and t + q·p = t − q + q·(p + 1).
        let quotient = if Self::ZEROS > 0 { t[i] } else { V::splat(0).add_low(t[i], V::splat(Self::NEGATED_INVERSE)) };
        Self::add_row(
            t,
            i,
            quotient,
            Self::ZEROS,
            #[inline(always)]
            |j| V::splat(Self::MODULUS[j]),
        );
        t[i + 1] = t[i + 1].add(t[i].carry());
    }

    /// Σ a·b/R over the pairs of factors.
    #[inline(always)]
    pub fn sum_of_products<const TERMS: usize>(terms: [[&Digits<P, V>; 2]; TERMS]) -> Digits<P, V> {
        let mut t = [V::splat(0); 2 * MOST_DIGITS];
        unrolled!(i in Self::N => {
            Self::add_row(&mut t, i, terms[0][0][i], 0, #[inline(always)] |j| terms[0][1][j]);
            if const { TERMS > 1 } {
                Self::add_row(&mut t, i, terms[TERMS - 1][0][i], 0, #[inline(always)] |j| terms[TERMS - 1][1][j]);
            }
            Self::clear_digit(&mut t, i);
        });
        Self::collect(
            #[inline(always)]
            |j| t[Self::N + j],
        )
    }

    #[inline(always)]
    fn add_product(t: &mut [V; 2 * MOST_DIGITS], a: &Digits<P, V>, b: &Digits<P, V>) {
        unrolled!(i in Self::N => { Self::add_row(t, i, a[i], 0, #[inline(always)] |j| b[j]); });
    }

    #[inline(always)]
    fn reduce(mut t: [V; 2 * MOST_DIGITS]) -> Digits<P, V> {
        unrolled!(i in Self::N => { Self::clear_digit(&mut t, i); });
        Self::collect(
            #[inline(always)]
            |j| t[Self::N + j],
        )
    }

    #[inline(always)]
    pub fn mul(a: &Digits<P, V>, b: &Digits<P, V>) -> Digits<P, V> {
        V::outlined(
            #[inline(always)]
            || Self::sum_of_products([[&Self::factor(a, 1), &Self::factor(b, 1)]]),
        )
    }

    /// Each product of two different digits is taken once, and doubled.
    #[inline(always)]
    pub fn square(a: &Digits<P, V>) -> Digits<P, V> {
        V::outlined(
            #[inline(always)]
            || {
                let a = Self::factor(a, 1);
                let mut t = [V::splat(0); 2 * MOST_DIGITS];
                unrolled!(i in Self::N => {
                    Self::add_row(&mut t, i, a[i], i + 1, #[inline(always)] |j| a[j]);
                    t[2 * i] = t[2 * i].add(t[2 * i]).add_low(a[i], a[i]);
                    t[2 * i + 1] = t[2 * i + 1].add(t[2 * i + 1]).add_high(a[i], a[i]);
                });
                Self::reduce(t)
            },
        )
    }

    /// (a + bi)(c + di) by Karatsuba's three products, with two reductions.
    #[inline(always)]
    pub fn complex_mul([a, b]: [&Digits<P, V>; 2], [c, d]: [&Digits<P, V>; 2]) -> [Digits<P, V>; 2] {
        V::outlined(
            #[inline(always)]
            || {
                let zero = V::splat(0);
                let (mut re, mut im) = ([zero; 2 * MOST_DIGITS], [zero; 2 * MOST_DIGITS]);
                Self::add_product(&mut re, &Self::factor(a, 1), &Self::factor(c, 1));
                Self::add_product(&mut im, &Self::factor(b, 1), &Self::factor(d, 1));
                for j in 0..2 * Self::N {
                    (re[j], im[j]) = (re[j].sub(im[j]), zero.sub(re[j].add(im[j])));
                }
                let left = Self::factor(
                    &Self::collect(
                        #[inline(always)]
                        |j| a[j].add(b[j]),
                    ),
                    2,
                );
                let right = Self::factor(
                    &Self::collect(
                        #[inline(always)]
                        |j| c[j].add(d[j]),
                    ),
                    2,
                );
                let re = Self::reduce(re);
                unrolled!(i in Self::N => {
                    Self::add_row(&mut im, i, left[i], 0, #[inline(always)] |j| right[j]);
                    Self::clear_digit(&mut im, i);
                });
                [
                    re,
                    Self::collect(
                        #[inline(always)]
                        |j| im[Self::N + j],
                    ),
                ]
            },
        )
    }
}

/// Digit `j` of an integer given by its words.
#[inline(always)]
pub const fn digit_of(words: &[u64], j: usize) -> u64 {
    let (word, shift) = (j * DIGIT_BITS as usize / 64, j * DIGIT_BITS as usize % 64);
    let low = if word < words.len() { words[word] >> shift } else { 0 };
    let high = if shift > 0 && word + 1 < words.len() { words[word + 1] << (64 - shift) } else { 0 };
    (low | high) & DIGIT_MASK
}

const fn digits<const LIMBS: usize>(n: &crypto_bigint::Uint<LIMBS>) -> Constant {
    let (mut out, mut j) = ([0; MOST_DIGITS], 0);
    while j < MOST_DIGITS {
        out[j] = digit_of(n.as_words(), j);
        j += 1;
    }
    out
}
