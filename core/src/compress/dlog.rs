//! Four or eight discrete logarithms at once, among the ℓ^e-th roots of unity (Pohlig–Hellman).
//!
//! Inversion is conjugation, so digits are signed and a table holds only the positive ones
//! (Hutchinson, Karabina and Pereira).

use super::leaves::Leaves;
use crate::field::{Complex, Element, Field, Fp2, Mask, Quad, invert_all, tuned};
use crate::params::{Scalar, Torsion};
use crate::tables::{Table, table};
use std::array::from_fn;

/// How a root of unity z is held.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// As itself. A last digit is found by looking z up, so windows can be wide.
    Unitary,
    /// As any w with z = w/w̄. A table entry is then α + i: half the size, and 2m to multiply by.
    /// A last digit takes a product for each candidate, so this pays only for narrow windows and without lanes.
    Torus,
}

pub struct LogTable<Q: Quad> {
    ring: Torsion,
    form: Form,
    /// Each digit stands for this many in base ℓ. The lowest has `padding` fewer.
    window: u32,
    padding: u32,
    /// Row k holds the powers 1, 2, … of g^(ℓ^(window·k − padding)), in one or two parts each. Row 0 holds those of g.
    rows: Vec<Vec<Q::Constant>>,
    /// The last row again, to compare with.
    leaves: Leaves<Q::Base>,
    /// With n digits to find, how many of the low ones are found first.
    splits: Vec<usize>,
    zero_and_one: Vec<Q::Constant>,
}

impl<Q: Quad> Table for LogTable<Q> {
    fn bytes(&self) -> usize {
        self.rows.iter().map(|row| size_of_val(row.as_slice())).sum()
    }
}

impl<Q: Quad> LogTable<Q> {
    /// The table for a fixed base, with the cheapest order of work.
    pub fn stored(ring: &Torsion, base: impl FnOnce() -> Fp2<Q::Base>) -> &'static Self {
        table([ring.ell as usize, 0, 0], || {
            // The costs are those of a product, and of an ℓ-th power.
            let (form, window, product, power) = match (ring.ell, Q::IN_LANES) {
                (2, false) => (Form::Torus, 4, 2, 2),
                (2, true) => (Form::Unitary, 8, 5, 2),
                (_, false) => (Form::Unitary, 4, 3, 3),
                (_, true) => (Form::Unitary, 5, 5, 4),
            };
            let splits = optimal_splits(ring.e.div_ceil(window) as usize, window as usize * power, product);
            Self::new(ring, base(), form, window, splits)
        })
    }

    /// The powers g^(ℓ^k) of a base that is used once, and the nested windows of Costello et al.
    pub fn for_one_key(ring: &Torsion, base: Fp2<Q::Base>) -> Self {
        let windows = if ring.ell == 2 { [84, 21, 5, 1] } else { [61, 15, 3, 1] };
        let splits =
            (0..=ring.e as usize).map(|n| windows.into_iter().find(|&window| window < n).unwrap_or(0)).collect();
        Self::new(ring, base, Form::Unitary, 1, splits)
    }

    fn new(ring: &Torsion, mut base: Fp2<Q::Base>, form: Form, window: u32, splits: Vec<usize>) -> Self {
        let digits = ring.e.div_ceil(window);
        let padding = digits * window - ring.e;
        let (mut powers, mut lengths) = (Vec::new(), Vec::new());
        for row in 0..digits {
            let width = if row == 0 { window - padding } else { window };
            lengths.push(ring.ell.pow(width) as usize / 2);
            powers.push(base);
            (1..lengths[row as usize]).for_each(|_| powers.push(powers[powers.len() - 1] * base));
            base = (0..width).fold(base, |z, _| if ring.ell == 2 { z.unitary_square() } else { z.unitary_cube() });
        }
        let parts = if form == Form::Torus {
            // α = (a + 1)/b for a + bi, and 0 for −1.
            let mut inverses: Vec<_> = powers.iter().map(|z| Element::choose(z.im.is_zero(), z.im, z.re)).collect();
            invert_all(&mut inverses);
            powers.iter_mut().zip(inverses).for_each(|(z, inverse)| z.re = (z.re + Field::one()) * inverse);
            powers.iter().map(|z| z.re).collect::<Vec<_>>()
        } else {
            powers.iter().flat_map(|z| [z.re, z.im]).collect()
        };
        let last = powers.len() - lengths[lengths.len() - 1];
        let leaves = if form == Form::Torus {
            Leaves::Torus(parts[last..].to_vec())
        } else {
            Leaves::unitary::<Q>(&powers[last..])
        };
        let (mut constants, per_power) = (Q::constants(&parts).into_iter(), parts.len() / powers.len());
        let rows = lengths.into_iter().map(|length| constants.by_ref().take(length * per_power).collect()).collect();
        let zero_and_one = Q::constants(&[Field::zero(), Field::one()]);
        Self { ring: *ring, form, window, padding, rows, leaves, splits, zero_and_one }
    }

    /// The logarithms of one power of the base for each lane of `R`.
    pub fn logarithms_vartime<R: Quad<Base = Q::Base, Constant = Q::Constant>>(
        &self,
        values: &[Fp2<Q::Base>],
    ) -> Vec<Scalar> {
        let to_torus = |&z: &Fp2<Q::Base>| {
            let w = z + Fp2::one();
            if w.is_zero_vartime() { z.times_i() } else { w }
        };
        let values = if self.form == Form::Torus { R::gather(values, to_torus) } else { R::pack(values) };
        self.assemble(&self.digits(values), R::LANES)
    }

    fn assemble(&self, digits: &[[i32; 8]], lanes: usize) -> Vec<Scalar> {
        let ring = &self.ring;
        let logarithm = |lane: usize| {
            // Wrapping arithmetic, then one multiple of the order to make the sum positive.
            let mut sum = Scalar::ZERO;
            for (k, digit) in digits.iter().enumerate().rev() {
                let radix = ring.ell.pow(if k == 0 { self.window - self.padding } else { self.window });
                let digit = self.in_row(k, digit[lane]);
                let size = Scalar::from_u32(digit.unsigned_abs());
                sum = sum.wrapping_mul(&crypto_bigint::U64::from_u32(radix));
                sum = if digit < 0 { sum.wrapping_sub(&size) } else { sum.wrapping_add(&size) };
            }
            ring.reduce(&sum.wrapping_add(&ring.order))
        };
        (0..lanes).map(logarithm).collect()
    }

    /// A digit as a power of a row's generator.
    fn in_row(&self, row: usize, digit: i32) -> i32 {
        if row == 0 { digit / self.ring.ell.pow(self.padding) as i32 } else { digit }
    }

    /// The digits of each lane, lowest first.
    fn digits<R: Quad<Base = Q::Base, Constant = Q::Constant>>(&self, values: R) -> Vec<[i32; 8]> {
        let total = self.rows.len();
        let mut digits = Vec::with_capacity(total);
        // Values set aside, with how many digits they have left and how many of those are being found elsewhere.
        let mut pending: Vec<(R, usize, usize)> = Vec::new();
        let (mut z, mut unknown) = (values, total);
        tuned!(
            R,
            loop {
                while unknown > 1 {
                    let low = self.splits[unknown];
                    pending.push((z, unknown, low));
                    for _ in 0..(unknown - low) as u32 * self.window {
                        z = match (self.ring.ell, self.form) {
                            (2, Form::Torus) => z.squared(),
                            (2, Form::Unitary) => z.unitary_square(),
                            _ => z.unitary_cube(),
                        };
                    }
                    unknown = low;
                }
                digits.push(self.leaves.find_vartime(&z));
                let Some((kept, before, low)) = pending.pop() else { break };
                z = kept;
                for (k, digit) in digits[digits.len() - low..].iter().enumerate() {
                    z = self.divide(&z, total - before + k, digit);
                }
                unknown = before - low;
            }
        );
        digits
    }

    /// Divides each lane by its digit's entry in `row`.
    #[inline(always)]
    fn divide<R: Quad<Constant = Q::Constant>>(&self, z: &R, row: usize, digits: &[i32; 8]) -> R {
        let (entries, [zero, positive]) = self.entries(row, digits);
        if !R::IN_LANES && self.form == Form::Torus {
            let (scaled, turned) = (z.scale(from_fn(|lane| entries[lane][0])), z.times_i());
            R::select(zero, scaled + R::select(positive, turned, -turned), *z)
        } else {
            let factor = R::load(&entries);
            z.times(&R::select(positive, factor, factor.conjugate()))
        }
    }

    /// The entry in `row` for the size of each digit, and the lanes whose digit is zero and positive.
    fn entries(&self, row: usize, digits: &[i32; 8]) -> ([[&Q::Constant; 2]; 8], [Mask; 2]) {
        let (parts, [zero, one]) = (&self.rows[row], [&self.zero_and_one[0], &self.zero_and_one[1]]);
        let entry = |digit: i32| match (self.in_row(row, digit).unsigned_abs() as usize, self.form) {
            (0, _) => [one, zero],
            (size, Form::Torus) => [&parts[size - 1], one],
            (size, Form::Unitary) => [&parts[2 * size - 2], &parts[2 * size - 1]],
        };
        let lanes = |sign: i32| Mask::public((0..8).map(|k| u8::from(digits[k].signum() == sign) << k).sum());
        (digits.map(entry), [lanes(0), lanes(1)])
    }
}

/// For each number of digits, the split that minimises C(n) = C(t) + C(n − t) + (n − t)·power + t·product.
fn optimal_splits(digits: usize, power: usize, product: usize) -> Vec<usize> {
    let mut best = vec![(0, 0); digits + 1];
    for n in 2..=digits {
        let cost = |t: usize| (best[t].0 + best[n - t].0 + (n - t) * power + t * product, t);
        best[n] = (1..n).map(cost).fold((usize::MAX, 0), Ord::min);
    }
    best.into_iter().map(|(_, split)| split).collect()
}
