//! From a parameter set and a back end to the code that runs them.

use super::backend::{Runner, WithEngine};
use super::sets::{Kind, SikeField};
use crate::engine::Engine;
use crate::field::PrimeField;
use crate::params::{P434, P503, P610, P751, SikePrime};
use crate::scheme::{Exchange, Kem, Options, Sidh, Sike};
use std::sync::Arc;

#[derive(Clone)]
pub enum Protocol {
    Kem(Arc<dyn Kem>),
    Exchange(Arc<dyn Exchange>),
}

impl Protocol {
    pub fn new(kind: Kind, runner: Runner, options: Options) -> Self {
        match kind {
            Kind::Sike(field, _) | Kind::Sidh(field, _) => field.dispatch(runner, SikeFamily(kind, options)),
        }
    }
}

impl Kind {
    /// Builds `work` for this set's prime, whatever its family.
    pub(crate) fn dispatch<W, R>(self, runner: Runner, work: W) -> R
    where
        W: WithEngine<P434, Output = R>
            + WithEngine<P503, Output = R>
            + WithEngine<P610, Output = R>
            + WithEngine<P751, Output = R>,
    {
        match self {
            Self::Sike(field, _) | Self::Sidh(field, _) => field.dispatch(runner, work),
        }
    }
}

impl SikeField {
    pub(crate) fn dispatch<W, R>(self, runner: Runner, work: W) -> R
    where
        W: WithEngine<P434, Output = R>
            + WithEngine<P503, Output = R>
            + WithEngine<P610, Output = R>
            + WithEngine<P751, Output = R>,
    {
        match self {
            Self::P434 => runner.dispatch::<P434, W>(work),
            Self::P503 => runner.dispatch::<P503, W>(work),
            Self::P610 => runner.dispatch::<P610, W>(work),
            Self::P751 => runner.dispatch::<P751, W>(work),
        }
    }
}

struct SikeFamily(Kind, Options);

impl<P: SikePrime> WithEngine<P> for SikeFamily {
    type Output = Protocol;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Protocol {
        match self.0 {
            Kind::Sike(_, form) => Protocol::Kem(Arc::new(Sike::<E>::new(form, self.1))),
            Kind::Sidh(_, form) => Protocol::Exchange(Arc::new(Sidh::<E>::new(form, self.1))),
        }
    }
}
