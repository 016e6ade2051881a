//! The basis search past its table, and logarithms at their edges.

use super::basis2::Denominators;
use super::dlog::LogTable;
use super::leaves::Leaves;
use super::pairing;
use crate::engine::Serial;
use crate::field::lanes::{LaneQuad, Lanes, Plain};
use crate::field::portable::Portable;
use crate::field::{Complex, Element, Field, Four, Fp, Fp2, Pack, PrimeField, power};
use crate::params::{P434, P503, P610, P751, Scalar, SikePrime, Torsion};
use std::iter::successors;

#[test]
fn a_table_of_one_entry_finds_the_same_bases() {
    type F = Fp<P434, Portable>;
    let (short, stored) = (Denominators::<F>::new(1), Denominators::<F>::stored());
    let mut longest = 0;
    for k in 1..300 {
        let a = Fp2::new(F::from_u64(k).invert(), F::from_u64(k + 1));
        let (square, counter) = stored.search_vartime(a);
        assert_eq!(short.search_vartime(a), (square, counter));
        for counter in [counter, k as u8] {
            let [expected, found] = [stored, &short].map(|table| table.basis(a, square, counter).0);
            assert!(expected.iter().zip(found).all(|(expected, found)| expected.equals_finite(&found).to_bool()));
        }
        longest = longest.max(counter);
    }
    assert!(longest >= 5);
}

fn logarithms_hold<F: PrimeField<Prime: SikePrime>>() {
    let (two, three) = (F::Prime::SIKE.two(), F::Prime::SIKE.three());
    for (ring, cofactor) in [(two, three), (three, two)] {
        let base = pairing::base::<Serial<F>>(&ring, &cofactor);
        let (half, last) = (ring.order.shr_vartime(1), ring.neg(&Scalar::ONE));
        let mixed = ring.reduce(&Scalar::from_le_slice(&[0xa7; 48]));
        let ell = Scalar::from_u32(ring.ell);
        for logarithms in
            [[Scalar::ZERO, Scalar::ONE, last, half], [ring.add(&half, &Scalar::ONE), mixed, ell, ring.neg(&ell)]]
        {
            let values = logarithms.map(|k| power(base, &k.resize()));
            assert_eq!(LogTable::<Four<F>>::stored(&ring, || base).logarithms_vartime::<Four<F>>(&values), logarithms);
            assert_eq!(
                LogTable::<Four<F>>::for_one_key(&ring, base).logarithms_vartime::<Four<F>>(&values),
                logarithms
            );
            let table = LogTable::<LaneQuad<F, Plain>>::stored(&ring, || base);
            assert_eq!(table.logarithms_vartime::<LaneQuad<F, Plain>>(&values), logarithms);
            let eight = [values, values.map(Complex::conjugate)].concat();
            let expected = [logarithms, logarithms.map(|k| ring.neg(&k))].concat();
            assert_eq!(table.logarithms_vartime::<Fp2<Lanes<F, Plain>>>(&eight), expected);
        }
    }
}

#[test]
fn logarithms_of_zero_one_and_the_largest_residue_are_found() {
    logarithms_hold::<Fp<P434, Portable>>();
    logarithms_hold::<Fp<P610, Portable>>();
}

fn leaves_are_told_apart<F: PrimeField<Prime: SikePrime>>() {
    let (two, three) = (F::Prime::SIKE.two(), F::Prime::SIKE.three());
    for (ring, cofactor, window) in [(two, three, 8), (three, two, 5)] {
        let exponent = Torsion::new(ring.ell, ring.e - window).order.resize();
        let root = power(pairing::base::<Serial<F>>(&ring, &cofactor), &exponent);
        let powers: Vec<_> =
            successors(Some(root), |&z| Some(z * root)).take(ring.ell.pow(window) as usize / 2).collect();
        let leaves = Leaves::unitary::<LaneQuad<F, Plain>>(&powers);
        for (&z, size) in powers.iter().zip(1..) {
            let values = LaneQuad::<F, Plain>::pack(&[z, z.conjugate(), Fp2::one()]);
            // Another representative of the same values, with a greater weight.
            for values in [values, values.double() - values * LaneQuad::one()] {
                let negated = if z.im.is_zero_vartime() { size } else { -size };
                assert_eq!(leaves.find_vartime(&values)[..3], [size, negated, 0]);
            }
        }
    }
}

#[test]
fn every_leaf_is_found_with_its_sign() {
    leaves_are_told_apart::<Fp<P434, Portable>>();
    leaves_are_told_apart::<Fp<P503, Portable>>();
    leaves_are_told_apart::<Fp<P610, Portable>>();
    leaves_are_told_apart::<Fp<P751, Portable>>();
}

#[test]
fn a_residue_that_is_no_unit_spoils_no_other_inverse() {
    for ring in [P434::SIKE.two(), P434::SIKE.three()] {
        let values = [5, 6, 7, 0, 11].map(Scalar::from_u8);
        let mut inverses = values;
        ring.invert_all(&mut inverses);
        assert_eq!([0, 2, 4].map(|k| ring.mul(&values[k], &inverses[k])), [Scalar::ONE; 3]);
    }
}
