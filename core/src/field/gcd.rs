//! Inverses and Legendre symbols by division steps (Bernstein and Yang), 62 at a time on the lowest words.

use super::negated_inverse;
use crate::params::{Array, Prime};
use std::hint::black_box;

const STEPS: u32 = 62;
const MASK: i64 = (1 << STEPS) - 1;

/// An integer in radix 2^62. Only the top limb in use is signed.
type Limbs = [i64; 17];

/// 2^62 times the map that 62 steps apply to (f, g). The sizes in a row add up to at most 2^62.
type Matrix = [[i64; 2]; 2];

/// The limbs that hold ±2p.
const fn length<P: Prime>() -> usize {
    (P::BITS as usize + 2).div_ceil(STEPS as usize)
}

fn limbs(words: &[u64]) -> Limbs {
    let word = |i: usize| u128::from(words.get(i).copied().unwrap_or(0));
    std::array::from_fn(|j| {
        let (i, shift) = (j * STEPS as usize / 64, j * STEPS as usize % 64);
        ((word(i + 1) << 64 | word(i)) >> shift) as i64 & MASK
    })
}

/// Replaces (a, b) by (matrix·(a, b) + multiples·p)/2^62. The division must be exact.
#[inline(always)]
fn transform(length: usize, matrix: Matrix, [a, b]: [&mut Limbs; 2], multiples: [i64; 2], p: &Limbs) {
    let times = |x: i64, y: i64| i128::from(x) * i128::from(y);
    let mut sums = [0; 2];
    for j in 0..length {
        for row in 0..2 {
            sums[row] += times(matrix[row][0], a[j]) + times(matrix[row][1], b[j]) + times(multiples[row], p[j]);
        }
        if j > 0 {
            (a[j - 1], b[j - 1]) = (sums[0] as i64 & MASK, sums[1] as i64 & MASK);
        }
        sums = [sums[0] >> STEPS, sums[1] >> STEPS];
    }
    (a[length - 1], b[length - 1]) = (sums[0] as i64, sums[1] as i64);
}

/// Steps in constant time. `zeta` is −δ − ½, for a δ that starts at ½.
fn steps(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let [[mut u, mut v], [mut q, mut r]] = [[1i64, 0], [0, 1i64]];
    // The compiler must not learn that these masks are all ones or all zeros, or it may branch on them.
    let sign_bit = black_box(63);
    for _ in 0..STEPS {
        let (negative, odd) = (*zeta >> sign_bit, (g << 63) >> sign_bit);
        let add = |sum: i64, term: i64| sum.wrapping_add((term ^ negative).wrapping_sub(negative) & odd);
        (g, q, r) = (add(g, f), add(q, u), add(r, v));
        let swap = negative & odd;
        *zeta = (*zeta ^ swap) - 1;
        (f, u, v) = (f.wrapping_add(g & swap), (u + (q & swap)) << 1, (v + (r & swap)) << 1);
        g >>= 1;
    }
    [[u, v], [q, r]]
}

/// 1/x mod p, or 0 for 0, in constant time. `x` must be below p.
pub fn invert<P: Prime>(x: &P::Words) -> P::Words {
    let (n, p) = (length::<P>(), &limbs(P::P.as_words()));
    let (mut f, mut g, mut zeta) = (*p, limbs(x.as_ref()), -1);
    // d·x ≡ f and e·x ≡ g. Both stay between −2p and p.
    let (mut d, mut e) = (Limbs::default(), limbs(&[1]));
    let sign = |a: &Limbs| black_box(a[n - 1] >> 63);
    // Wuille's bound on the steps until g = 0.
    for _ in 0..const { ((45907 * P::BITS + 30179) / 19929).div_ceil(STEPS) } {
        let matrix = steps(&mut zeta, f[0], g[0]);
        transform(n, matrix, [&mut f, &mut g], [0; 2], p);
        // The multiple of p lifts negative operands, and then clears the lowest limb.
        let signs = [sign(&d), sign(&e)];
        let multiple = |[u, v]: [i64; 2]| {
            let lift = (u & signs[0]) + (v & signs[1]);
            let lowest = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0])).wrapping_add(lift.wrapping_mul(p[0]));
            lift - (lowest.wrapping_mul(const { negated_inverse(&P::P).wrapping_neg() as i64 }) & MASK)
        };
        let multiples = [multiple(matrix[0]), multiple(matrix[1])];
        transform(n, matrix, [&mut d, &mut e], multiples, p);
    }
    // Now f = ±1, unless x = 0 and d = 0. Three passes take f·d to [0, p).
    for factor in [1, sign(&f) | 1, 1] {
        let (scale, negative) = (factor << STEPS, sign(&d));
        transform(n, [[scale, 0], [0; 2]], [&mut d, &mut e], [scale & negative, 0], p);
    }
    let mut words = P::Words::filled(0);
    for i in 0..P::Words::LEN {
        let (j, shift) = (64 * i / STEPS as usize, 64 * i % STEPS as usize);
        words[i] = (d[j] as u64) >> shift | (d[j + 1] as u64) << (STEPS as usize - shift);
    }
    words
}

/// Steps that add where the others subtract, so that f and g stay positive and quadratic reciprocity applies.
/// They need the lowest 64 bits, and flip bit 0 of `flips` whenever the symbol (g | f) changes its sign.
fn positive_steps_vartime(eta: &mut i64, flips: &mut u64, mut f: u64, mut g: u64) -> Matrix {
    let ([[mut u, mut v], [mut q, mut r]], mut left) = ([[1u64, 0], [0, 1u64]], STEPS);
    loop {
        let zeros = (g | 1 << left).trailing_zeros();
        (g, u, v, left) = (g >> zeros, u << zeros, v << zeros, left - zeros);
        *eta -= i64::from(zeros);
        *flips ^= u64::from(zeros) & (f >> 1 ^ f >> 2);
        if left == 0 {
            return [[u as i64, v as i64], [q as i64, r as i64]];
        }
        if *eta < 0 {
            (*eta, f, g, u, v, q, r) = (-*eta, g, f, q, r, u, v);
            *flips ^= (f & g) >> 1;
        }
        // f(f² − 2) is −1/f modulo 64, so one multiple of f clears up to six bits.
        let bits = (*eta + 1).min(i64::from(left.min(6)));
        let multiple = g.wrapping_mul(f).wrapping_mul(f.wrapping_mul(f).wrapping_sub(2)) & ((1 << bits) - 1);
        (g, q, r) = (g.wrapping_add(multiple.wrapping_mul(f)), q + multiple * u, r + multiple * v);
    }
}

/// Whether `x`, which must be below p, is a square. Zero is one.
pub fn is_square_vartime<P: Prime>(x: &P::Words) -> bool {
    let (mut f, mut g) = (limbs(P::P.as_words()), limbs(x.as_ref()));
    let (mut n, mut eta, mut flips) = (length::<P>(), -1, 0);
    let is = |a: &Limbs, small: i64| a[0] == small && a[1..].iter().all(|&limb| limb == 0);
    // The larger of f and g keeps falling, for about three steps a bit.
    while !is(&f, 1) && !is(&g, 0) {
        let lowest = |a: &Limbs| (a[0] | a[1] << STEPS).cast_unsigned();
        let matrix = positive_steps_vartime(&mut eta, &mut flips, lowest(&f), lowest(&g));
        transform(n, matrix, [&mut f, &mut g], [0; 2], &[0; _]);
        n -= usize::from(n > 1 && f[n - 1] | g[n - 1] == 0);
    }
    flips & 1 == 0
}
