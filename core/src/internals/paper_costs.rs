//! The counted costs of the parts of key compression that the papers tabulate. All are `None` unless the set is
//! SIDH or SIKE.

use crate::api::backend::{Runner, WithEngine};
use crate::compress::{Denominators, on_starting_curve};
use crate::curve::XPoint;
use crate::engine::{Engine, Serial};
use crate::field::counting::Counts;
use crate::field::portable::Portable;
use crate::field::{Element, Fp, Fp2, PrimeField};
use crate::isogeny::Step;
use crate::kernel::compressed_basis2;
use crate::params::SikePrime;
use crate::{Pairing, ParamSet, Party};

/// One point through the dual of an isogeny of degree 2, 3 or 4, once that dual is known.
pub fn dual_evaluation(set: ParamSet, degree: u32) -> Option<Counts> {
    Part::Dual(degree).cost(set).filter(|_| (2..=4).contains(&degree))
}

/// x(S₁), x(S₂) and x(S₁ − S₂) for the 2^e2-torsion, from a key's hints.
pub fn entangled_basis(set: ParamSet) -> Option<Counts> {
    Part::EntangledBasis.cost(set)
}

/// The four Miller loops in `party`'s key, without their final exponentiations.
pub fn miller_loops(set: ParamSet, pairing: Pairing, party: Party) -> Option<Counts> {
    Part::MillerLoops(pairing, party).cost(set)
}

enum Part {
    Dual(u32),
    EntangledBasis,
    MillerLoops(Pairing, Party),
}

impl Part {
    fn cost(self, set: ParamSet) -> Option<Counts> {
        Some(set.kind.sike_field()?.dispatch(Runner::COUNTING, self))
    }

    /// None of them branches on its input, so any will do.
    fn count<P: SikePrime>(self) -> Counts {
        let points = compressed_basis2::<Fp<P, Portable>>();
        match self {
            Self::Dual(degree) => {
                let [kernel, point] = points.map(|point| XPoint::affine(point.x));
                let steps = match degree {
                    2 => vec![Step::dual_of_two(&kernel)],
                    3 => vec![Step::new(3, &kernel, None)],
                    _ => Step::dual_of_four(&kernel).into(),
                };
                Counts::of(|| steps.iter().for_each(|step| step.as_ref().apply(&mut [point])))
            }
            Self::EntangledBasis => {
                let (denominators, a) = (Denominators::<Fp<P, Portable>>::stored(), Fp2::from_u64(6));
                Counts::of(|| denominators.basis(a, true, 0))
            }
            Self::MillerLoops(pairing, party) => {
                let torsion = if party == Party::Alice { P::SIKE.three() } else { P::SIKE.two() };
                Counts::of(|| on_starting_curve::<Serial<Fp<P, Portable>>>(pairing, &torsion, &[points]))
            }
        }
    }
}

impl<P: SikePrime> WithEngine<P> for Part {
    type Output = Counts;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Counts {
        self.count::<P>()
    }
}
