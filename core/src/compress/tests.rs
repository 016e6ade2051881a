//! The basis search past its table, and logarithms at their edges.

use super::basis2::Denominators;
use super::dlog::LogTable;
use super::pairing;
use crate::engine::Serial;
use crate::field::lanes::{LaneQuad, Lanes, Plain};
use crate::field::portable::Portable;
use crate::field::{Complex, Element, Four, Fp, Fp2, PrimeField, power};
use crate::params::{P434, P610, Scalar, SikePrime};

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
