//! Powers with public exponents, square roots and shared inversions.

use super::{Complex, Element, Field, Fp2, PrimeField};
use crate::params::{Prime, Uint};

/// base^exponent by sliding windows. The time depends on the exponent alone.
pub fn power<F: Field>(base: F, exponent: &Uint) -> F {
    const WIDTH: u32 = 4;
    let square = base.square();
    let odd_powers: Vec<F> = std::iter::successors(Some(base), |&z| Some(z * square)).take(1 << (WIDTH - 1)).collect();
    let (mut result, mut top) = (None::<F>, exponent.bit_width_vartime());
    while top > 0 {
        // The window ends on a set bit, or is a single clear one.
        let ends = top.saturating_sub(WIDTH)..top;
        let end = ends.into_iter().find(|&bit| exponent.bit_vartime(bit)).filter(|_| exponent.bit_vartime(top - 1));
        let bits = end.unwrap_or(top - 1)..top;
        result = result.map(|z| bits.clone().fold(z, |z, _| z.square()));
        if end.is_some() {
            let digit = bits.clone().rev().fold(0, |digit, bit| 2 * digit + usize::from(exponent.bit_vartime(bit)));
            let factor = odd_powers[digit / 2];
            result = Some(result.map_or(factor, |z| z * factor));
        }
        top = bits.start;
    }
    result.unwrap_or_else(F::one)
}

/// Inverts every value with one inversion and 3 products each. If one is zero, all become zero.
pub fn invert_all<F: Element>(values: &mut [F]) {
    let Some((first, rest)) = values.split_first_mut() else { return };
    let mut product = *first;
    let mut prefixes = Vec::with_capacity(rest.len());
    for &value in rest.iter() {
        prefixes.push(product);
        product = product * value;
    }
    let mut inverse = product.invert();
    for (value, prefix) in rest.iter_mut().zip(prefixes).rev() {
        (*value, inverse) = (inverse * prefix, inverse * *value);
    }
    *first = inverse;
}

/// A square root of each value that has one, with two powers in Fp and no inversion (Hamburg's method).
/// `raise` takes each element of a list to one power, so that a back end can use its lanes.
pub fn square_roots<F: PrimeField>(values: &[Fp2<F>], raise: impl Fn(&mut [F], &Uint)) -> Vec<Fp2<F>> {
    let quarter = F::Prime::P.shr_vartime(2);
    let mut moduli: Vec<F> = values.iter().map(|z| z.norm()).collect();
    raise(&mut moduli, &quarter.wrapping_add(&Uint::ONE));
    // t = (re ± |z|)/2 is the square of the root's real part, or minus that of its imaginary part.
    let nonzero_half = |(z, modulus): (&Fp2<F>, F)| {
        let t = (z.re + modulus).half();
        F::choose(t.is_zero(), t, z.re)
    };
    let halves: Vec<F> = values.iter().zip(moduli).map(nonzero_half).collect();
    let mut inverse_roots = halves.clone();
    raise(&mut inverse_roots, &quarter);
    let root = |((z, t), r): ((&Fp2<F>, F), F)| {
        let candidate = Fp2::new(t * r, (z.im * r).half());
        Fp2::choose(candidate.re.square().equals(t), -candidate.times_i(), candidate)
    };
    values.iter().zip(halves).zip(inverse_roots).map(root).collect()
}
