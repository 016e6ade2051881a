//! What the constant-time check needs to run under Valgrind.

pub use crate::secrecy::{DECLASSIFIER, Public};

use crate::Scheme;
use crate::api::backend::{Runner, WithEngine};
use crate::engine::Engine;
use crate::field::PrimeField;
use crate::params::Prime;

/// The same scheme on the `adx` back end, whatever CPUID says: Valgrind runs ADX code, but hides the flag.
///
/// # Safety
/// The CPU must have BMI2 and ADX.
#[allow(unsafe_code)]
pub unsafe fn assume_adx(scheme: &Scheme) -> Scheme {
    // SAFETY: the caller vouches for the CPU.
    scheme.rebuilt(unsafe { Runner::assume_adx() }, scheme.options.clone())
}

/// The name of the type that does the scheme's arithmetic, as the dispatcher chooses it.
pub fn engine_name(scheme: &Scheme) -> &'static str {
    struct Name;

    impl<P: Prime> WithEngine<P> for Name {
        type Output = &'static str;

        fn build<E: Engine<Fp: PrimeField<Prime = P>>>(self) -> &'static str {
            std::any::type_name::<E>()
        }
    }

    scheme.set().kind.dispatch(scheme.runner, Name)
}
