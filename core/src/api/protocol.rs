//! From a parameter set and a back end to the code that runs them.

use super::backend::{Runner, WithEngine};
use super::sets::{CsidhField, Kind, SikeField};
use crate::engine::Engine;
use crate::field::PrimeField;
use crate::params::{Bsidh256, Csidh512, Csidh1024, CsidhPrime, Csurf512, P434, P503, P610, P751, SikePrime};
use crate::scheme::{Bsidh, Csidh, Exchange, Form, Kem, Options, Sidh, Sike};
use std::sync::Arc;

#[derive(Clone)]
pub enum Protocol {
    Kem(Arc<dyn Kem>),
    Exchange(Arc<dyn Exchange>),
}

impl Protocol {
    pub fn new(kind: Kind, runner: Runner, options: Options) -> Self {
        match kind {
            Kind::Sike(field, form) => field.dispatch(runner, SikeFamily { is_kem: true, form, options }),
            Kind::Sidh(field, form) => field.dispatch(runner, SikeFamily { is_kem: false, form, options }),
            Kind::Csidh(field) => field.dispatch(runner, CsidhFamily(options)),
            Kind::Bsidh => runner.dispatch::<Bsidh256, _>(BsidhFamily(options)),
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
            + WithEngine<P751, Output = R>
            + WithEngine<Csidh512, Output = R>
            + WithEngine<Csidh1024, Output = R>
            + WithEngine<Csurf512, Output = R>
            + WithEngine<Bsidh256, Output = R>,
    {
        match self {
            Self::Sike(field, _) | Self::Sidh(field, _) => field.dispatch(runner, work),
            Self::Csidh(field) => field.dispatch(runner, work),
            Self::Bsidh => runner.dispatch::<Bsidh256, W>(work),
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

impl CsidhField {
    fn dispatch<W, R>(self, runner: Runner, work: W) -> R
    where
        W: WithEngine<Csidh512, Output = R> + WithEngine<Csidh1024, Output = R> + WithEngine<Csurf512, Output = R>,
    {
        match self {
            Self::Csidh512 => runner.dispatch::<Csidh512, W>(work),
            Self::Csidh1024 => runner.dispatch::<Csidh1024, W>(work),
            Self::Csurf512 => runner.dispatch::<Csurf512, W>(work),
        }
    }
}

struct SikeFamily {
    is_kem: bool,
    form: Form,
    options: Options,
}

impl<P: SikePrime> WithEngine<P> for SikeFamily {
    type Output = Protocol;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Protocol {
        if self.is_kem {
            Protocol::Kem(Arc::new(Sike::<E>::new(self.form, self.options)))
        } else {
            Protocol::Exchange(Arc::new(Sidh::<E>::new(self.form, self.options)))
        }
    }
}

struct CsidhFamily(Options);

impl<P: CsidhPrime> WithEngine<P> for CsidhFamily {
    type Output = Protocol;

    fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> Protocol {
        Protocol::Exchange(Arc::new(Csidh::<E>::new(self.0)))
    }
}

struct BsidhFamily(Options);

impl WithEngine<Bsidh256> for BsidhFamily {
    type Output = Protocol;

    fn build<E: Engine<Fp: PrimeField<Prime = Bsidh256>>>(self) -> Protocol {
        Protocol::Exchange(Arc::new(Bsidh::<E>::new(self.0)))
    }
}
