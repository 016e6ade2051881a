//! The counted costs of single steps, which the papers state.

use crate::api::backend::{Runner, WithEngine};
use crate::engine::Engine;
use crate::field::PrimeField;
use crate::field::counting::Counts;
use crate::kernel::Method;
use crate::params::SikePrime;
use crate::{Kernel, Pairing, ParamSet, Party};

/// The cost of one bit of `party`'s kernel generation. `None` unless the set is SIDH or SIKE.
pub fn ladder_step(set: ParamSet, kernel: Kernel, party: Party) -> Option<Counts> {
    Some(set.kind.sike_field()?.dispatch(Runner::COUNTING, LadderStep(kernel.0[party as usize], party)))
}

struct LadderStep(Method, Party);

impl<P: SikePrime> WithEngine<P> for LadderStep {
    type Output = Counts;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Counts {
        crate::kernel::step_cost::<P>(self.0, &if self.1 == Party::Alice { P::SIKE.two() } else { P::SIKE.three() })
    }
}

/// For the four pairings in `party`'s key: the cost of one tripling (Alice) or quadrupling (Bob), and the number
/// of elements of Fp in the table. `None` unless the set is SIDH or SIKE and the loop has a table.
pub fn miller_step_and_table(set: ParamSet, pairing: Pairing, party: Party) -> Option<(Counts, usize)> {
    set.kind.sike_field()?.dispatch(Runner::COUNTING, MillerStep(pairing, party))
}

struct MillerStep(Pairing, Party);

impl<P: SikePrime> WithEngine<P> for MillerStep {
    type Output = Option<(Counts, usize)>;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Self::Output {
        crate::compress::miller_step_and_table::<P>(self.0, if self.1 == Party::Alice { 3 } else { 2 })
    }
}
